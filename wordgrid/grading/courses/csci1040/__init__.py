"""CUHK CSCI1040: a dialogue that solves word puzzles and math puzzles."""

from wordgrid.grading.courses.csci1040 import handout
from wordgrid.grading.courses.csci1040.answers import scripts
from wordgrid.grading.courses.csci1040.feedback import diagnosis
from wordgrid.grading.courses.csci1040.rubric import puzzles, source
from wordgrid.grading.marker.assignment import Assignment, Criterion, Feedback
from wordgrid.grading.marker.rubric import credit

ASSIGNMENT = Assignment(
    name="csci1040",
    program="puzzle.py",
    input_prefix="run",
    output_prefix="run",
    allows_trailing_spaces=True,
    ends_with_break=lambda last_line: handout.GIVING_UP in last_line,
    allows_any_status=scripts.gives_up,
    prompts=(handout.ASK_DICTIONARY, handout.ASK_PUZZLE, handout.ASK_MORE),
    messages=(handout.LOADED, handout.NO_FILE),
    rubric={
        "words": Criterion(45, puzzles.words, is_tested=puzzles.has_word_puzzle),
        "math": Criterion(30, puzzles.math, is_tested=puzzles.has_math_puzzle),
        "output": Criterion(10, credit.output),
        "classes": Criterion(10, source.classes),
        "header": Criterion(5, source.opening_comments),
    },
    feedback=Feedback(diagnosis.findings, diagnosis.smaller),
)
