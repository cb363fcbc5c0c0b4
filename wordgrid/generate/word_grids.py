"""CSCI1040 letter grids. Each plan is used across, then transposed to run down."""

from __future__ import annotations

from wordgrid.course import funcs
from wordgrid.dice import Dice

_FILLER = "aaabcddeeeefghhiiijkllmnnooopqrrsstttuvwxyz"


class _Canvas:
    """A grid being filled. A letter that has been put down stays."""

    def __init__(self, words: list[str], dice: Dice) -> None:
        self.words, self.dice = words, dice
        self.height, self.width = dice.between(7, 9), dice.between(11, 14)
        self.letters: dict[int, str] = {}

    def word(self, shortest: int, longest: int) -> str:
        return self.dice.pick([w for w in self.words if shortest <= len(w) <= longest])

    def put(self, text: str, row: int, column: int, way: str = "FORWARD") -> None:
        """Write a text, unless it would change a letter."""
        cells = funcs.cells_of((text, way, row, column), self.width)
        if all(self.letters.get(cell, new) == new for cell, new in zip(cells, text)):
            self.letters.update(zip(cells, text))

    def scatter(self) -> None:
        """Add a few words anywhere, across or down."""
        ways = [("FORWARD", self.width, self.height), ("DOWN", self.height, self.width)]
        for way, room, lines in 3 * ways:
            if room >= 3:
                word = self.word(2, room)
                line = self.dice.between(0, lines - 1)
                start = self.dice.between(0, room - len(word))
                row, column = (line, start) if way == "FORWARD" else (start, line)
                self.put(word, row, column, way)

    def rows(self) -> list[str]:
        """Return the grid, with random letters in the cells that are left."""
        cells = range(self.height * self.width)
        text = "".join(self.letters.get(n) or self.dice.pick(_FILLER) for n in cells)
        return [text[start : start + self.width] for start in cells[:: self.width]]


def _corners(grid: _Canvas) -> None:
    grid.height, grid.width = 12, 14  # Line numbers reach two digits.
    for row in (0, 2, 10, 11):
        grid.put(grid.word(3, 7), row, 0)
        grid.put(grid.word(3, 3), row, grid.width - 3)
    grid.put(grid.word(10, 10), 5, 4)
    first, last = _first_and_last(grid.words)
    grid.put(first, 7, 1)
    grid.put(last, 8, 1)


def _first_and_last(words: list[str]) -> tuple[str, str]:
    """Return the ends of a dictionary, less any words that are too short to count."""
    return next(word for word in words if len(word) >= 3), words[-1]


def _extremes(grid: _Canvas) -> None:
    first, last = _first_and_last(grid.words)
    grid.height, grid.width = 4, len(last)
    grid.put(last, 1, 0)
    grid.put(first, 3, 1)
    grid.put(grid.word(11, 13), 2, 2)


def _nested(grid: _Canvas) -> None:
    """Place words that hold others at their start, in their middle and at their end."""
    known = {word for word in grid.words if len(word) >= 3}
    for row, (start, end) in enumerate([(0, -1), (1, -1), (1, None), (0, 3), (2, -2)]):
        hosts = [w for w in grid.words if 3 < len(w) <= 10 and w[start:end] in known]
        grid.put(grid.dice.pick(hosts), row, row % 2)


def _repeats(grid: _Canvas) -> None:
    word = grid.word(3, 4)
    grid.put(word + word, 0, 1)
    grid.put(word, 1, 2)
    grid.put(word, 3, grid.width - 1, "DOWN")
    echo = grid.dice.pick([w for w in grid.words if len(w) == 3 and w[0] == w[2]])
    grid.put(echo + echo[1:], 4, 1)


def _crossing(grid: _Canvas) -> None:
    """Cross words, and place ones that are too short to count."""
    word = grid.word(7, 8)
    grid.put(word, 2, 1)
    for column, letter in enumerate(word, 1):
        crossers = [w for w in grid.words if 3 <= len(w) <= 5 and w[1] == letter]
        if crossers and column % 2:
            grid.put(grid.dice.pick(crossers), 1, column, "DOWN")
    grid.put(grid.word(2, 2), 0, 0)
    grid.put(grid.word(2, 2), 6, grid.width - 2)


def _wrapping(grid: _Canvas) -> None:
    """Break words over an edge: to the next row, to the same row, to nowhere."""
    for row, next_row in ((0, 1), (3, 3), (5, None)):
        word = grid.word(5, 6)
        kept = 2 if next_row else len(word) - 1
        grid.put(word[:kept], row, grid.width - kept)
        if next_row:
            grid.put(word[kept:], next_row, 0)


def _forbidden(grid: _Canvas) -> None:
    grid.width = 14
    for way, row, column in [
        ("BACKWARD", 6, 8),
        ("DIAGONAL", 0, 0),
        ("DOWN-LEFT", 0, 8),
        ("UP-RIGHT", 5, 7),
        ("UP-LEFT", 5, 13),
    ]:
        grid.put(grid.word(4, 4), row, column, way)


def _one_line(grid: _Canvas) -> None:
    text = grid.word(3, 6) + grid.word(10, 10)
    grid.height, grid.width = 1, len(text)
    grid.put(text, 0, 0)


def _smallest(grid: _Canvas) -> None:
    grid.height = grid.width = 3
    grid.put(grid.word(3, 3), 2, 0)


_PLANS = [_corners, _extremes, _nested, _repeats, _crossing, _wrapping, _forbidden]
_PLANS += [_one_line, _smallest]


def make(kind: int, words: list[str], dice: Dice) -> list[str]:
    """Return a grid of kind 0 to 18. The last kind holds no word at all."""
    grid = _Canvas(words, dice)
    plan, transposed = divmod(kind, 2)
    if plan == len(_PLANS):
        grid.height = grid.width = 5
        while any(funcs.find_words(rows := grid.rows(), words, ("FORWARD", "DOWN"), 3)):
            pass
        return rows
    _PLANS[plan](grid)
    grid.scatter()
    rows = grid.rows()
    if transposed:
        rows = ["".join(column) for column in zip(*rows)]
    # The handout lets a program assume that no word is longer than a row.
    while any(funcs.find_words(rows, words, ["DOWN"], max(len(rows[0]) + 1, 3))):
        rows = [row + dice.pick(_FILLER) for row in rows]
    return rows
