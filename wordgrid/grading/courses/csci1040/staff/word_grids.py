"""CSCI1040 letter grids. Each plan is used across, then transposed to run down.

A plan's numbers are only places at which its words fit and stay clear of each other.
"""

from __future__ import annotations

from wordgrid.common.course_files import funcs
from wordgrid.common.dice import Dice
from wordgrid.grading.courses.csci1040.handout import MIN_WORD

_SCATTERED = 3  # extra words across, and as many down
_FILLER = "aaabcddeeeefghhiiijkllmnnooopqrrsstttuvwxyz"


class _Canvas:
    """A grid being filled. A letter that has been put down stays."""

    def __init__(self, words: list[str], dice: Dice) -> None:
        self.words, self.dice = words, dice
        self.height, self.width = dice.between(7, 9), dice.between(11, 14)
        self.letters: dict[int, str] = {}

    def word(self, shortest: int, longest: int) -> str:
        """Return a word of the dictionary."""
        return self.dice.pick([w for w in self.words if shortest <= len(w) <= longest])

    def scatter(self) -> None:
        """Add a few words anywhere, across or down."""
        for _ in range(_SCATTERED):
            if self.width >= MIN_WORD:
                word = self.word(2, self.width)
                row = self.dice.between(0, self.height - 1)
                self.put(word, row, self.dice.between(0, self.width - len(word)))
            if self.height >= MIN_WORD:
                word = self.word(2, self.height)
                column = self.dice.between(0, self.width - 1)
                row = self.dice.between(0, self.height - len(word))
                self.put(word, row, column, "DOWN")

    def rows(self) -> list[str]:
        """Return the grid, with random letters in the cells that are left."""
        cells = range(self.height * self.width)
        text = "".join(self.letters.get(n) or self.dice.pick(_FILLER) for n in cells)
        return [text[start : start + self.width] for start in cells[:: self.width]]

    def put(self, text: str, row: int, column: int, way: str = "FORWARD") -> None:
        """Write a text, unless it would change a letter."""
        cells = funcs.cells_of((text, way, row, column), self.width)
        if all(self.letters.get(cell, new) == new for cell, new in zip(cells, text)):
            self.letters.update(zip(cells, text))


def _corners(grid: _Canvas) -> None:
    """Place words at the corners, and the dictionary's first and last."""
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
    return next(word for word in words if len(word) >= MIN_WORD), words[-1]


def _extremes(grid: _Canvas) -> None:
    """Place the shortest word, and the longest, which fills its row."""
    first, last = _first_and_last(grid.words)
    grid.height, grid.width = 4, len(last)
    grid.put(last, 1, 0)
    grid.put(first, 3, 1)
    grid.put(grid.word(11, 13), 2, 2)


def _nested(grid: _Canvas) -> None:
    """Place words that hold others at their start, in their middle and at their end."""
    known = {word for word in grid.words if len(word) >= MIN_WORD}
    parts = [slice(0, -1), slice(1, -1), slice(1, None), slice(0, 3), slice(2, -2)]
    for row, part in enumerate(parts):
        hosts = [w for w in grid.words if MIN_WORD < len(w) <= 10 and w[part] in known]
        grid.put(grid.dice.pick(hosts), row, row % 2)


def _repeats(grid: _Canvas) -> None:
    """Repeat a word in its row, in another and down; and overlap one with itself."""
    word = grid.word(3, 4)
    grid.put(word + word, 0, 1)
    grid.put(word, 1, 2)
    grid.put(word, 3, grid.width - 1, "DOWN")
    echo = grid.dice.pick([w for w in grid.words if len(w) == 3 and w[0] == w[2]])
    grid.put(echo + echo[1:], 4, 1)  # dadad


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
    for row, next_row in ((0, 1), (3, 3)):
        word = grid.word(5, 6)
        grid.put(word[:2], row, grid.width - 2)
        grid.put(word[2:], next_row, 0)
    unfinished = grid.word(5, 6)[:-1]
    grid.put(unfinished, 5, grid.width - len(unfinished))


def _forbidden(grid: _Canvas) -> None:
    """Place words in directions that do not count."""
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


_PLANS = [
    _corners,
    _extremes,
    _nested,
    _repeats,
    _crossing,
    _wrapping,
    _forbidden,
    _one_line,
    _smallest,
]
_WORDLESS = 2 * len(_PLANS)
_TWINS = _WORDLESS + 1


def make(kind: int, words: list[str], dice: Dice) -> list[str]:
    """Return a grid of kind 0 to 19. Kind 18 has no word, and 19 has twin lines."""
    if kind == _WORDLESS:
        return _wordless(words, dice)
    if kind == _TWINS:
        return _twins(words, dice)
    plan, is_transposed = divmod(kind, 2)
    grid = _Canvas(words, dice)
    _PLANS[plan](grid)
    grid.scatter()
    rows = _transposed(grid.rows()) if is_transposed else grid.rows()
    # The handout lets a program assume that no word is longer than a row.
    while any(funcs.find_words(rows, words, ["DOWN"], max(len(rows[0]) + 1, MIN_WORD))):
        rows = [row + dice.pick(_FILLER) for row in rows]
    return rows


def _transposed(rows: list[str]) -> list[str]:
    return ["".join(column) for column in zip(*rows)]


def _wordless(words: list[str], dice: Dice) -> list[str]:
    grid = _Canvas(words, dice)
    grid.height = grid.width = 5
    while True:
        rows = grid.rows()
        if not any(funcs.find_words(rows, words, ("FORWARD", "DOWN"), MIN_WORD)):
            return rows


def _twins(words: list[str], dice: Dice) -> list[str]:
    """Return a grid whose last row and column repeat its first, each with a word.

    A program that looks a line's number up with index() then finds the first.
    """
    while True:
        grid = _Canvas(words, dice)
        grid.height = grid.width = 7
        grid.put(grid.word(3, 4), 0, 2)
        grid.put(grid.word(3, 4), 2, 0, "DOWN")
        rows = [row + row[0] for row in grid.rows()]
        rows.append(rows[0])
        if _ends_stay_twins(rows, words) and _ends_stay_twins(_transposed(rows), words):
            return rows


def _ends_stay_twins(rows: list[str], words: list[str]) -> bool:
    """Tell whether the outer columns are still equal once the rows have capitals."""
    across = funcs.find_words(rows, words, ["FORWARD"], MIN_WORD)
    return all(row[0] == row[-1] for row in funcs.capitalise(rows, across))
