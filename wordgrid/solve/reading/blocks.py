"""What a block is, and the questions about lines that all of step 2 asks."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from enum import IntEnum
from math import isqrt
from typing import NamedTuple

from wordgrid.solve.reading import shapes
from wordgrid.solve.reading.decoration import Line, Style


class Looks(IntEnum):
    """How a block compares, by its layout alone, with others cut from its lines."""

    UNLIKELY = -1
    POSSIBLE = 0
    LIKELY = 1


class Block(NamedTuple):
    """Some lines, given by their indexes, read as a grid.

    Its `reach` is the number of cells in all the lines that it was cut from. Five
    rows of six, with or without the first, thus have one reach, and compete on
    their looks rather than their size. A reach of 0 wins only on evidence.
    """

    span: range
    rows: shapes.Rows
    reach: int
    looks: Looks = Looks.POSSIBLE
    broken: Line | None = None  # a row in its midst that has the wrong width

    @property
    def area(self) -> int:
        """Its number of cells."""
        return len(self.rows) * len(self.rows[0])

    def outside(self, lines: list[Line]) -> list[Line]:
        """Return all the lines but its own."""
        return lines[: self.span.start] + lines[self.span.stop :]


def uncut(span: range, rows: shapes.Rows) -> Block:
    """Return a block that is no part of a larger one."""
    return Block(span, rows, reach=len(rows) * len(rows[0]))


def exactly(lines: list[Line], span: range) -> Block:
    """Return the lines that the user has named as the grid."""
    chosen = [
        line if line.cells else line._replace(cells=line.letters)
        for line in lines[span.start : span.stop]
    ]
    rows = shapes.rectangle(chosen)
    if not rows:
        usual = shapes.usual_width([len(line.row) for line in chosen])
        odd = next(line for line in chosen if len(line.row) != usual)
        raise odd.error(f"has {len(odd.row)} cells instead of {usual}")
    if len(rows) == 1 and chosen[0].style != Style.SPACED:
        rows = square(rows[0]) or rows
    return uncut(span, rows)


def runs(lines: Sequence[Line], kind: Callable[[Line], object]) -> list[range]:
    """Return the stretches of touching lines of one kind. A false kind is none."""
    return _runs(list(map(kind, lines)), [line.is_set_off for line in lines])


def runs_across_gaps(
    lines: Sequence[Line], kind: Callable[[Line], object]
) -> list[range]:
    """Return the same, but let a stretch go on past blank lines and rules."""
    return _runs(list(map(kind, lines)), [False] * len(lines))


def _runs(kinds: list[object], has_gap_above: list[bool]) -> list[range]:
    starts = [
        index
        for index, kind in enumerate(kinds)
        if index == 0 or has_gap_above[index] or kind != kinds[index - 1]
    ]
    stops = [*starts[1:], len(kinds)]
    return [range(start, stop) for start, stop in zip(starts, stops) if kinds[start]]


def touches(lines: list[Line], index: int) -> bool:
    """Tell whether a line exists and has one directly above it."""
    return 0 < index < len(lines) and not lines[index].is_set_off


def stand_apart(lines: list[Line], start: int, stop: int) -> bool:
    """Tell whether nothing touches some lines, from above or from below."""
    return not (touches(lines, start) or touches(lines, stop))


def square(cells: Sequence[str]) -> shapes.Rows | None:
    """Return one line's cells as a square of at least 2x2, if they make one."""
    side = isqrt(len(cells))
    if side < 2 or side * side != len(cells):
        return None
    return [cells[start : start + side] for start in range(0, len(cells), side)]


def is_copy(rows: shapes.Rows, other: shapes.Rows) -> bool:
    """Tell whether one grid repeats another, perhaps with dots for unused letters."""
    if len(rows) < 2 or len(rows) != len(other) or len(rows[0]) != len(other[0]):
        return False
    return all(
        cell.lower() == copied.lower()
        for row, other_row in zip(rows, other)
        for cell, copied in zip(row, other_row)
        if copied.isalnum()
    )
