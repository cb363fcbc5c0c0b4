"""What staff make before the hand-in. Each folder is a command.

generate/    a folder of cases
checker/     check.pyz, with which students try their own work
autograder/  the zip for Gradescope
bundle       what those last two both carry
"""
