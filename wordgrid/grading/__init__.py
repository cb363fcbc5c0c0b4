"""Grading first-year Python. The words, each with one meaning:

    assignment  what students are asked to write: its files, and what may vary
    run         all that starts a program: its code, its input and its files
    outcome     what a run did
    case        a run, and what it must do
    verdict     what the judge makes of an outcome, given its case
    attempt     a case, an outcome and the verdict, together
    plan        an assignment with its cases and its rubric; the marker is handed one

A student's work goes through four stages:

    submission  what one student or team handed in: a folder, a clone or an upload
    version     its files as they stood at one time. Each is marked, and the best counts
    copy        one place in a version where the program may be. Likewise
    program     a copy that is ready to run

A person is a row of a roster. A revision is a commit, or an attempt on a course site,
from which a version may be taken.

    marker/     marks one version, and names no course
    courses/    the two courses that come with wordgrid
    prepare/    before the hand-in: generate, checker and autograder
    grade/      after it: a whole class, its tables and its review page
    gradebook/  from the scores to a course site

    loading, case_files       a case folder, read into a plan
    own_layout, settings      a lecturer's own folder, and its assignment.ini
    arguments, case_warnings  what the commands that take --cases share
"""
