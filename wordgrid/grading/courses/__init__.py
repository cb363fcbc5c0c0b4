"""The courses that come with wordgrid. Each is a folder here, and has these:

    __init__  its `COURSE`, whose fields are in `record`
    handout   the facts that its handout lays down
    answers   what a program printed, read apart from its format
    rubric    the share of each part that those answers earn
    feedback  what went wrong, in words for the student
    staff     fresh cases and their outputs, as `staff_side` asks for them.
              No checker or autograder carries this

`cells`, `pictures`, `shares` and `misreports` serve both courses.
"""
