"""`wordgrid generate`: write a folder of cases.

course_cases  fresh ones for a course
own_cases     those of a lecturer's own assignment, for which:
    solution      finds the solution's files
    own_checks    lists the staff's tests, having tried them on it
    exercises     tells which slips are the very exercise
    ledger        writes the folder again, without losing an edit
recording     runs a solution, and refuses one that is plainly broken
"""
