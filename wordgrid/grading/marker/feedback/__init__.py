"""Tell a student what went wrong, from what their program does with some inputs.

Nothing here uses our solution, so all of it can be handed to students.

    explaining            gathers the findings, and lays out the mistakes
    differences           the slips and wrong answers that the judge has found
    formatting            for a course: how the layout differs, answers aside
    endings               why a run crashed or was stopped
    pointing, watcher     which of the student's own lines is behind it
    quoting, reproducing  show a mistake, and a small input for it

Why an answer is wrong can be told only by the assignment's own rules, if it has any.
"""
