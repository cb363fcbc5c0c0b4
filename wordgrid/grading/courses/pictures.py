"""A grid as text, with some of its cells marked."""

from __future__ import annotations

from collections.abc import Collection

from wordgrid.grading.courses.cells import Grid, Position

_MOST_ROWS, _MOST_COLUMNS = 10, 40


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
