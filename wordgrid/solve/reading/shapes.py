"""Part of step 2: lay some lines out as a rectangle of cells."""

from __future__ import annotations

import re
from collections.abc import Sequence

from wordgrid.solve.board import EMPTY
from wordgrid.solve.reading.decoration import Line, Style

Rows = list[Sequence[str]]
_FILLERS = {"", EMPTY, *".·_*#+-"}  # what people put in a cell that is not used
_SAMPLE = 100  # rows that show a grid's usual width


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
    sample = widths[:_SAMPLE]
    return max(sample, key=sample.count)


def padded(row: Sequence[str], width: int) -> Sequence[str]:
    """Return a row cut to a width, or filled to it with empty fields."""
    return list(row[:width]) + [""] * (width - len(row))


def tidied(rows: Rows) -> list[list[str]]:
    """Return the rows with one mark for an empty cell, and without empty margins."""
    fillers = _FILLERS | _own_filler(rows)
    if all(fillers.isdisjoint(row) for row in rows):
        return [list(row) for row in rows]
    cells = [[EMPTY if cell in fillers else cell for cell in row] for row in rows]
    used = [n for n, column in enumerate(zip(*cells)) if set(column) != {EMPTY}]
    left, right = min(used, default=0), max(used, default=0)
    return [row[left : right + 1] for row in cells]


def _own_filler(rows: Rows) -> set[str]:
    """Return the grid's one other symbol, such as @. A lone one is likelier a slip."""
    others = set().union(*rows) - _FILLERS
    symbols = {cell for cell in others if len(cell) == 1 and not cell.isalnum()}
    if len(symbols) != 1:
        return set()
    (symbol,) = symbols
    return symbols if sum(row.count(symbol) for row in rows) > 1 else set()


def _by_field(lines: Sequence[Line]) -> Rows | None:
    """Return delimited rows in which an empty field is an empty cell."""
    widths = {len(line.cells) for line in lines}
    if len(widths) > 1 and not _is_shape_cut_short(lines):
        return None
    rows = [padded(line.cells, max(widths)) for line in lines]
    if "\t" in lines[0].bare.strip():  # Two tabs in every row are only spacing.
        columns = [column for column in zip(*rows) if any(column)]
        return list(zip(*columns))
    return rows


def _is_shape_cut_short(lines: Sequence[Line]) -> bool:
    """Tell whether unequal rows are a shape, as ,,A / ,B,C,D / E,F,G,H,I is.

    A spreadsheet may leave out the last empty fields of a row, but never the first.
    """
    indented = sum(not line.cells[0] for line in lines)
    differ_in_letters = len({len(line.row) for line in lines}) > 1
    return 1 < indented < len(lines) and differ_in_letters


def _by_position(lines: Sequence[Line]) -> Rows | None:
    """Return spaced rows as they line up on the page, if that makes a shape."""
    columns = _columns_of_cells(lines)
    if not columns:
        return None
    width = max(row[-1] for row in columns) + 1
    empty_cells = sum(width - len(row) for row in columns)
    # Rows that merely stop short have lost letters, as has one with a single gap.
    merely_stop_short = all(row[-1] == len(row) - 1 for row in columns)
    if merely_stop_short or empty_cells < 2:
        return None
    rows: Rows = []
    for line, its_columns in zip(lines, columns):
        cell_at = dict(zip(its_columns, line.cells))
        rows.append([cell_at.get(column, "") for column in range(width)])
    return rows


def _columns_of_cells(lines: Sequence[Line]) -> list[list[int]] | None:
    """Return the column of each cell in each line, if they are evenly spaced."""
    starts = [[cell.start() for cell in re.finditer(r"\S+", x.bare)] for x in lines]
    if [len(row) for row in starts] != [len(line.cells) for line in lines]:
        return None
    left = min(row[0] for row in starts)
    gaps = (after - before for row in starts for before, after in zip(row, row[1:]))
    pitch = min(gaps, default=0)  # characters from one column to the next
    if not pitch or any((start - left) % pitch for row in starts for start in row):
        return None
    return [[(start - left) // pitch for start in row] for row in starts]
