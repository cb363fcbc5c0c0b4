"""Positions in a grid. funcs.py may not be used here."""

from __future__ import annotations

from collections.abc import Sequence

Step = tuple[int, int]  # (rows down, columns right)
Position = tuple[int, int]  # (row, column)
Grid = Sequence[Sequence[str]]


def walk(start: Position, step: Step, length: int) -> list[Position]:
    """Return the positions along a step, whether or not they are in the grid."""
    (row, column), (down, right) = start, step
    return [(row + i * down, column + i * right) for i in range(length)]


def positions(grid: Grid) -> list[Position]:
    """Return every position, in reading order."""
    return [(r, c) for r, row in enumerate(grid) for c in range(len(row))]


def is_inside(grid: Grid, position: Position) -> bool:
    """Tell whether a position is in a grid."""
    row, column = position
    return 0 <= row < len(grid) and 0 <= column < len(grid[row])
