"""Run unit tests in rounds: as they are, and then with each planted bug.

A round is made of steps. A step is a test, or something between tests.

    main        sets the run up, and goes through the rounds
    frameworks  finds the steps in a script, in unittest and in pytest
    recorder    notes how each step ends, and stops one that goes on too long
    describing  says how one of the staff's own tests has failed
    planting    puts a bug into a module as it is imported
    spoiling    makes a value wrong
    tidying     undoes what a round has left behind

This folder is copied into the student's, and runs there under the usual limits. So
it imports nothing else of ours. Tests may patch anything, even sorted() or
os.write(), so a module that runs among them first takes its own names for those.
"""
