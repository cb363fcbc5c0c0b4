"""Part of step 2: lay some lines out as a rectangle of cells."""

from __future__ import annotations

import re
from collections.abc import Sequence

from wordgrid.solve.board import EMPTY
from wordgrid.solve.reading.decoration import Line, Style

Rows = list[Sequence[str]]
_FILLERS = {"", EMPTY, *".·_*#+-"}  # what people put in a cell that is not used


def rectangle(lines: Sequence[Line]) -> Rows | None:
    """Return the lines' rows if they are as wide as each other, or form a shape."""
    styles = {line.style for line in lines}
    if styles == {Style.DELIMITED} and (rows := _by_field(lines)):
        return rows
    rows = [line.row for line in lines]
    if len(set(map(len, rows))) == 1:
        return rows
    return _by_position(lines) if styles <= {Style.SPACED, Style.PACKED} else None


def usual_width(widths: list[int]) -> int:
    """Return the width that most of the first rows have."""
    return max(widths[:100], key=widths[:100].count)


def tidied(rows: Rows) -> list[list[str]]:
    """Return the rows with one mark for an empty cell, and without empty margins."""
    others = set().union(*rows) - _FILLERS
    symbols = {cell for cell in others if len(cell) == 1 and not cell.isalnum()}
    # Any one symbol will do, but one that stands just once is likelier a slip.
    is_filler = len(symbols) == 1 and sum(row.count(min(symbols)) for row in rows) > 1
    fillers = _FILLERS | symbols if is_filler else _FILLERS
    if all(fillers.isdisjoint(row) for row in rows):
        return [list(row) for row in rows]
    cells = [[EMPTY if cell in fillers else cell for cell in row] for row in rows]
    used = [n for n, column in enumerate(zip(*cells)) if set(column) != {EMPTY}] or [0]
    return [row[used[0] : used[-1] + 1] for row in cells]


def _by_field(lines: Sequence[Line]) -> Rows | None:
    """Return delimited rows in which an empty field is an empty cell."""
    widths = [len(line.cells) for line in lines]
    indented = sum(not line.cells[0] for line in lines)
    # Spreadsheets may leave out the last empty fields, but never the first.
    is_cut_short = 1 < indented < len(lines) and len({len(x.row) for x in lines}) > 1
    if len(set(widths)) > 1 and not is_cut_short:
        return None
    rows: Rows = [[*x.cells, *[""] * (max(widths) - len(x.cells))] for x in lines]
    if "\t" in lines[0].bare.strip():  # Two tabs in every row are only spacing.
        rows = list(zip(*filter(any, zip(*rows))))
    return rows


def _by_position(lines: Sequence[Line]) -> Rows | None:
    """Return spaced rows as they line up on the page, if that makes a shape."""
    starts = [[piece.start() for piece in re.finditer(r"\S+", x.bare)] for x in lines]
    if [len(row) for row in starts] != [len(line.cells) for line in lines]:
        return None
    left = min(row[0] for row in starts)
    pitch = min((b - a for row in starts for a, b in zip(row, row[1:])), default=0)
    if not pitch or any((start - left) % pitch for row in starts for start in row):
        return None
    columns = [[(start - left) // pitch for start in row] for row in starts]
    width = max(row[-1] for row in columns) + 1
    empties = sum(width - len(row) for row in columns)
    # Rows that merely stop short have lost letters, as has one with a single gap.
    if empties < 2 or all(row[-1] == len(row) - 1 for row in columns):
        return None
    placed = (dict(zip(row, line.cells)) for row, line in zip(columns, lines))
    return [[cells.get(column, "") for column in range(width)] for cells in placed]
