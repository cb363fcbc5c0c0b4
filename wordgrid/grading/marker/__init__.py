"""Mark one submission: its files go in, and its points and a report come out.

    assignment  the record that it is handed, as it names no course itself
    cases       the inputs, and what must be printed for each
    handed_in/  which of the files may be the program
    running/    a run of it on a case, and the verdict on that
    rubric/     the share of each part that it earns
    feedback/   what went wrong, in words for the student
    marking     does all that for each copy, and keeps the best
    marks       the points; `report` and `results` show them

The checker and the autograder carry this whole folder, so students can read it. It
must never import our solution, nor anything from `courses/`.
The rubric never imports the feedback, so that no change to a report can move a mark.
"""
