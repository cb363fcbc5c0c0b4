"""What our solution prints for a case, and what it shows to be unfair in one."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

from wordgrid.common.course_files import INPUTS, funcs
from wordgrid.grading.courses.csci1040.answers import dialogue
from wordgrid.grading.courses.csci1040.feedback import products
from wordgrid.grading.courses.csci1040.handout import FACTORS
from wordgrid.grading.marker.cases import Case

# Without its __file__, puzzle.py cannot find a missing file in the inputs/ beside it.
_START = """import sys
sys.path[0] = sys.argv.pop(1)
import puzzle
puzzle.__file__ = ""
puzzle.main()
"""


def output(stdin: bytes, folder: Path) -> bytes:
    """Return what our solution prints in a folder. A ValueError says why it refuses."""
    command = [sys.executable, "-E", "-S", "-c", _START, str(INPUTS.parent)]
    run = subprocess.run(command, input=stdin, cwd=folder, capture_output=True)
    if run.returncode:
        raise ValueError(run.stderr.decode(errors="replace").strip())
    return run.stdout


def doubts(case: Case) -> Iterator[tuple[str, str]]:
    """Yield a file's name and what is unfair in it, for each doubt about a case."""
    for turn in dialogue.turns(case) or []:
        for why in _unfair_math(turn) if turn.is_math else _unfair_words(turn):
            yield turn.file, why


def _unfair_words(turn: dialogue.Turn) -> Iterator[str]:
    width = len(turn.grid[0])
    if too_long := [word for _, _, word in turn.right.words if len(word) > width]:
        yield f"{too_long[0]} is longer than a row, so students may leave it out"


def _unfair_math(turn: dialogue.Turn) -> Iterator[str]:
    runs = products.runs(turn)
    if len({run.cells[0] for run in runs if run.product == turn.right.product[0]}) > 1:
        yield "the answer depends on a tie, as the greatest product occurs twice"
    # In a frame of ones, a run that is cut short by an edge counts in full.
    ones = [1] * (FACTORS - 1)
    framed = [ones + list(map(int, row)) + ones for row in turn.grid]
    framed += [[1] * len(framed[0])] * len(ones)
    if funcs.greatest_product(framed, FACTORS)[0] > max(run.product for run in runs):
        yield "a run cut short by an edge would win, as it does in the course's program"
