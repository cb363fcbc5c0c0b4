"""What each course's handout lays down, as one record for each course."""

from __future__ import annotations

from typing import NamedTuple


class Course(NamedTuple):
    """A course's files, its leniency and its marks. The defaults allow nothing."""

    name: str
    program: str
    input_prefix: str = ""  # A case's input is inputs/PREFIXx,
    output_prefix: str = ""  # and its output is expected/PREFIXx.
    companions: tuple[str, ...] = ()  # the files that are handed in with the program
    allows_trailing_spaces: bool = False
    giving_up: bytes = b""  # After a last line that says this, any status will do.
    rubric: dict[str, float] = {}  # the points for each part


CPE101 = Course(
    name="cpe101",
    program="word_finder.py",
    input_prefix="puzzle",
    output_prefix="output",
    companions=("funcs.py", "funcs_tests.py"),
    rubric={"output": 50, "answers": 20, "tests": 20, "files": 10},
)
CSCI1040 = Course(
    name="csci1040",
    program="puzzle.py",
    input_prefix="run",
    output_prefix="run",
    allows_trailing_spaces=True,
    giving_up=b"Failed to open file ",
    rubric={"words": 45, "math": 30, "output": 10, "classes": 10, "header": 5},
)
COURSES = (CPE101, CSCI1040)
INPUT_PREFIXES = tuple(course.input_prefix for course in COURSES)
OUTPUT_PREFIXES = tuple(course.output_prefix for course in COURSES)


def course_of(program: str) -> Course:
    """Return a program's course. One that no handout names is judged exactly."""
    return next((c for c in COURSES if c.program == program), Course("", program))
