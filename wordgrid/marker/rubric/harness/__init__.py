"""Run a student's funcs_tests.py, and print a line as each step begins and ends.

A step is a test, or something between tests.

    main        sets the run up
    frameworks  finds the steps in a script, in unittest and in pytest
    recorder    notes the lines that each step runs, and how it ends
    watching    stands between the tests and funcs.py
    spoiling    makes a result wrong, to see whether a test notices

This folder is copied into the student's, and runs there under the usual limits. So
it imports nothing else of ours. Tests may patch anything, even sorted() or
os.write(), so a module that runs among them first takes its own names for those.
"""
