"""Mark one version of a submission: files go in, and points and a report come out.

    assignment, cases, plan   what it is handed, as it names no course itself
    work/        which of the files may be the program
    running/     a run, within limits
    judging/     the verdict on what the run did
    program      puts a copy through those two
    rubric/      the share of each part that it earns
    unit_tests/  tests of its functions
    feedback/    what went wrong, in words for the student
    marking      does all that for each copy, and keeps the best
    marks        the points; `report` and `results` show them

The checker and the autograder carry this whole folder, so students can read it. It
must never import our solution, nor anything from `courses/`.
The rubric never imports the feedback, so that no change to a report can move a mark.
"""
