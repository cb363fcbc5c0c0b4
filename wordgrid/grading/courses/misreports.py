"""The ways to find the right thing, and yet report it wrongly."""

from __future__ import annotations

from enum import Enum

from wordgrid.grading.courses.cells import Grid, Position

BY_VALUE = "Is it looked up with find() or index()? Those give the first that is equal."
_TWIN = "It gives the position of {}. " + BY_VALUE


class Slip(Enum):
    """A slip, whose value is what the student is told."""

    SWAPPED = "Row and column are swapped."
    WRONG_END = "It reports the wrong end of a word: give the first letter's position."
    SWAPPED_END = (
        "Row and column are swapped, and it reports the wrong end of the word."
    )
    FROM_ONE = "It counts rows and columns from 1 instead of 0."
    FROM_FAR_SIDE = "It counts a position from the far side of the grid."
    ROW_HIGH = "The row is one too high."
    ROW_LOW = "The row is one too low."
    COLUMN_HIGH = "The column is one too high."
    COLUMN_LOW = "The column is one too low."
    TWIN_ROW = _TWIN.format("an earlier row that is just the same")
    TWIN_COLUMN = _TWIN.format("an earlier column that is just the same")
    TWIN_IN_ROW = _TWIN.format("an equal cell earlier in the row")
    TWIN_IN_COLUMN = _TWIN.format("an equal cell earlier in the column")
    MISNAMED = "It gives a direction the wrong name."
    WRONG_END_OF_RUN = "It reports the wrong end of the four numbers: give the first."
    OTHER_PRODUCT = "The product occurs twice, and the case expects its other place."


def lookup_slips(grid: Grid, position: Position) -> dict[Slip, Position]:
    """Return each wrong position that a lookup by value would give."""
    row, column = position
    rows, columns = [tuple(cells) for cells in grid], list(zip(*grid))
    value = grid[row][column]
    twins = {
        Slip.TWIN_ROW: (rows.index(rows[row]), column),
        Slip.TWIN_COLUMN: (row, columns.index(columns[column])),
        Slip.TWIN_IN_ROW: (row, rows[row].index(value)),
        Slip.TWIN_IN_COLUMN: (columns[column].index(value), column),
    }
    return {slip: twin for slip, twin in twins.items() if twin != position}
