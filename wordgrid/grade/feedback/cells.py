"""Positions in a grid, and a picture of them. funcs.py may not be used here."""

from __future__ import annotations

from collections.abc import Collection, Sequence

from wordgrid.grade.feedback.finding import BY_VALUE
from wordgrid.handouts import Step

Position = tuple[int, int]  # (row, column)
Grid = Sequence[Sequence[str]]

_MOST_ROWS, _MOST_COLUMNS = 10, 40  # in a picture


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


def lookup_slips(grid: Grid, position: Position) -> dict[str, Position]:
    """Return where a lookup by value would go wrong, by the title of that mistake."""
    row, column = position
    rows, columns = [tuple(cells) for cells in grid], list(zip(*grid))
    value = grid[row][column]
    same_row, same_column = rows.index(rows[row]), columns.index(columns[column])
    twins = {
        "an earlier row that is just the same": (same_row, column),
        "an earlier column that is just the same": (row, same_column),
        "an equal cell earlier in the row": (row, rows[row].index(value)),
        "an equal cell earlier in the column": (columns[column].index(value), column),
    }
    return {
        f"It gives the position of {twin}. {BY_VALUE}": found_at
        for twin, found_at in twins.items()
        if found_at != position
    }


def picture(grid: Grid, marked: Collection[Position]) -> list[str]:
    """Return up to ten numbered rows, with brackets round the marked cells."""
    columns = range(len(grid[0]))
    if not marked or len(columns) > _MOST_COLUMNS:
        return []
    rows = range(len(grid))
    if len(rows) > _MOST_ROWS:  # Start just above the first marked cell.
        top = min(row for row, _ in marked) - 1
        rows = range(max(top, 0), min(top + _MOST_ROWS, len(grid)))
    width = max(len(str(columns[-1])), len(grid[0][0]))
    lines = ["   " + "".join(f" {column:>{width}} " for column in columns)]
    for row in rows:
        shown = [
            f"[{cell}]" if (row, column) in marked else f"{cell} "
            for column, cell in enumerate(grid[row])
        ]
        lines.append(f"{row:2} " + "".join(cell.rjust(width + 2) for cell in shown))
    return [line.rstrip() for line in lines]
