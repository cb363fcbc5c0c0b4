"""The answers of model/, which shares no code with the top-level programs."""

from unittest.mock import patch

from model.cpe101 import funcs
from model.csci1040 import puzzle
from support import sample

EIGHT = {**funcs.STEPS, "UP-LEFT": (-1, -1), "UP-RIGHT": (-1, 1), "DOWN-LEFT": (1, -1)}

_IMPORT = "from funcs import describe, find_word, make_grid\n"
# Each program as one file, so that a test can edit it and hand it in.
SOURCES = {
    "word_finder.py": sample("model/cpe101/funcs.py")
    + sample("model/cpe101/word_finder.py").partition(_IMPORT)[2],
    "puzzle.py": sample("model/csci1040/puzzle.py"),
}

first = funcs.find_word


def placements(grid, word, steps=funcs.STEPS):
    """Return every (direction, row, column) of a word, by direction."""
    cells = [(r, c) for r, row in enumerate(grid) for c in range(len(row))]
    starts = [(r, c) for r, c in cells if grid[r][c] == word[0]]
    places = [(name, *start) for name in steps for start in starts]
    with patch.object(funcs, "STEPS", steps):
        return [place for place in places if funcs.spells(grid, word, place)]


def words_in(grid, dictionary, shortest=3):
    """Return ("row" or "col", its number, start, word) for each word in a grid."""
    solver = puzzle.WordPuzzle(grid, dictionary)
    with patch.object(puzzle, "MIN_WORD", shortest):
        return [
            (label, number, start, word)
            for label, rows in (("row", grid), ("col", puzzle.transpose(grid)))
            for number, row in enumerate(rows)
            for start, word in solver.words_in("".join(row))
        ]


def products(grid, factors=4):
    """Return (product, row, column) for each run in a grid."""
    with patch.object(puzzle, "FACTORS", factors):
        return puzzle.MathPuzzle(grid).runs()
