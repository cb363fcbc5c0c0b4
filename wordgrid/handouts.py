"""What each course's handout lays down. The tools take all such facts from here."""

from __future__ import annotations

from typing import NamedTuple

Step = tuple[int, int]  # (rows down, columns right)


class Course(NamedTuple):
    """A course's files, its leniency and its marks. The defaults allow nothing."""

    name: str
    program: str
    input_prefix: str = ""  # A case's input is inputs/PREFIXx,
    output_prefix: str = ""  # and its output is expected/PREFIXx.
    companions: tuple[str, ...] = ()  # the files that are handed in with the program
    title: str = ""  # the line above a printed grid
    directions: dict[str, Step] = {}
    messages: tuple[str, ...] = ()  # its prompts and the like, with {} for what varies
    is_all_lines: bool = False  # whether its output always ends with a newline
    allows_trailing_spaces: bool = False
    giving_up: str = ""  # After a last line that says this, any status will do.
    rubric: dict[str, float] = {}  # the points for each part


# --- Cal Poly CPE 101

FUNCS, FUNCS_TESTS = "funcs.py", "funcs_tests.py"
SIDE = 10  # of a grid
FOUND = "{word}: ({direction}) row: {row} column: {column}"
NOT_FOUND = "{word}: word not found"

CPE101 = Course(
    name="cpe101",
    program="word_finder.py",
    input_prefix="puzzle",
    output_prefix="output",
    companions=(FUNCS, FUNCS_TESTS),
    title="Puzzle:",
    directions={
        "FORWARD": (0, 1),
        "BACKWARD": (0, -1),
        "DOWN": (1, 0),
        "UP": (-1, 0),
        "DIAGONAL": (1, 1),
    },
    is_all_lines=True,
    rubric={"output": 50, "answers": 20, "tests": 20, "files": 10},
)

# --- CUHK CSCI1040

MIN_WORD = 3  # letters in the shortest word that counts
FACTORS = 4  # numbers in a product
ASK_DICTIONARY = "Enter dictionary file name: "
LOADED = "Dictionary loaded with {} words"
ASK_PUZZLE = "Enter puzzle file name: "
ASK_MORE = "Continue with next puzzle? (y/n): "
YES, NO = ("y", "Y"), ("n", "N")  # Any other reply brings the question back.
NO_FILE = "Failed to open file {}"
WORDS_TITLE = "Words found:"
LISTED = "{} {}: {}"  # row 0: bee
SOLVED_TITLE = "Puzzle solved:"

CSCI1040 = Course(
    name="csci1040",
    program="puzzle.py",
    input_prefix="run",
    output_prefix="run",
    title="Puzzle:",
    # These are for products. Words run only right and down.
    directions={
        "right": (0, 1),
        "down": (1, 0),
        "down-right": (1, 1),
        "down-left": (1, -1),
    },
    messages=(ASK_DICTIONARY, LOADED, ASK_PUZZLE, ASK_MORE, NO_FILE),
    allows_trailing_spaces=True,
    giving_up=NO_FILE.format(""),
    rubric={"words": 45, "math": 30, "output": 10, "classes": 10, "header": 5},
)

COURSES = (CPE101, CSCI1040)
INPUT_PREFIXES = tuple(course.input_prefix for course in COURSES)
OUTPUT_PREFIXES = tuple(course.output_prefix for course in COURSES)


def course_of(program: str) -> Course:
    """Return a program's course. One that no handout names is judged exactly."""
    for course in COURSES:
        if course.program == program:
            return course
    return Course(name="", program=program)
