"""The ways to find the right thing, and yet report it wrongly."""

from __future__ import annotations

from wordgrid.marker.answers.cells import Grid, Position
from wordgrid.marker.feedback.finding import BY_VALUE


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
