"""Release 1.0's names for finding a grid, as a face on wordgrid.solve.reading."""

from __future__ import annotations

from typing import NamedTuple

from wordgrid.course import funcs
from wordgrid.solve import board, reading
from wordgrid.solve.reading import blocks, decoration, items

PACKED, SEPARATED, TEXT = "packed", "separated", "text"


class Line(NamedTuple):
    """A line that is not blank, and the kind of row that it could be."""

    number: int
    text: str
    kind: str
    width: int
    apart: bool

    def error(self, cause: str) -> ValueError:
        """Return the error that names this line."""
        return funcs.bad_line(self.number, self.text, cause)

    def cells(self) -> list[str]:
        """Return the line's cells, as a row."""
        if self.kind == SEPARATED:
            return funcs.split_cells(self.text)
        return board.split(self.text.replace(" ", ""))


class Finder:
    """A puzzle file's lines. A run is a range of indexes into them."""

    def __init__(self, text: str, words_elsewhere: bool) -> None:
        self._hints = reading.Hints(words_elsewhere)
        self._lines = decoration.lines(text)
        if not self._lines:
            raise ValueError("the input is empty; expected a grid and words")
        self.lines = [_plain(line) for line in self._lines]
        self.notes: list[str] = []

    def grid_run(self) -> range:
        """Return the lines of the grid."""
        grid = reading.find_grid(self._lines, self._hints)
        self.notes += grid.notes
        return grid.block.span

    def rows(self, run: range) -> list[list[str]]:
        """Return a run's cells."""
        return [list(row) for row in blocks.exactly(self._lines, run).rows]

    def found(self, run: range) -> set[int]:
        """Return the lines outside a run that hold a word found in it."""
        others = (index for index in range(len(self._lines)) if index not in run)
        words = {index: items.probes(self._lines[index]) for index in others}
        every = (word for listed in words.values() for word in listed if len(word) > 1)
        present = board.Board(self.rows(run)).present(every)
        return {index for index in words if present.intersection(words[index])}


def _plain(line: decoration.Line) -> Line:
    if line.is_separated:
        kind, width = SEPARATED, len(line.row)
    elif line.style == decoration.Style.PACKED:
        kind, width = PACKED, len(line.row)
    else:
        kind, width = TEXT, 0
    return Line(line.number, line.text, kind, width, line.apart)
