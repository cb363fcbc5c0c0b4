"""The courses that come with wordgrid. Each is a folder here, and has these:

    __init__  its record, `ASSIGNMENT`, which is all that the marker is handed
    handout   the facts that its handout lays down
    answers   what a program printed, read apart from its format
    rubric    the share of each part that those answers earn
    feedback  what went wrong, in words for the student
    staff     fresh cases and their outputs; no checker or autograder carries this

Any other assignment needs no code: `own` reads its record from a file. The other
modules beside this one serve both courses.
"""
