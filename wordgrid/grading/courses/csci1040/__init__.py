"""CUHK CSCI1040: a dialogue that solves word puzzles and math puzzles."""

from wordgrid.grading.courses.csci1040 import handout
from wordgrid.grading.courses.csci1040.answers import scripts
from wordgrid.grading.courses.csci1040.feedback import diagnosis
from wordgrid.grading.courses.csci1040.rubric import puzzles, source
from wordgrid.grading.courses.record import Course
from wordgrid.grading.marker.assignment import Assignment, Slip
from wordgrid.grading.marker.plan import Criterion, Feedback
from wordgrid.grading.marker.rubric import credit

COURSE = Course(
    name="csci1040",
    assignment=Assignment(
        program="puzzle.py",
        input_prefix="run",
        slips={Slip.TRAILING_SPACES: 0},
        prompts=(handout.ASK_DICTIONARY, handout.ASK_PUZZLE, handout.ASK_MORE),
        messages=(handout.LOADED, handout.NO_FILE),
    ),
    output_prefix="run",
    ends_with_break=lambda last_line: handout.GIVING_UP in last_line,
    ending=scripts.ending,
    rubric={
        "words": Criterion(45, puzzles.words, is_tested=puzzles.has_word_puzzle),
        "math": Criterion(30, puzzles.math, is_tested=puzzles.has_math_puzzle),
        "output": Criterion(10, credit.output),
        "classes": Criterion(10, source.classes),
        "header": Criterion(5, source.opening_comments),
    },
    feedback=Feedback(diagnosis.findings, diagnosis.smaller),
)
