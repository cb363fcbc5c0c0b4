"""Refuse a grid that has a bad cell, or whose neighbour is a damaged row of it."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import groupby

from wordgrid.course import funcs
from wordgrid.lists import entries
from wordgrid.solve import board
from wordgrid.solve.board import EMPTY
from wordgrid.solve.reading.blocks import touches
from wordgrid.solve.reading.decoration import Line, Style
from wordgrid.solve.reading.grid_choice import FLAGS, Choice

_MEND = "mend it, or name the rows with --grid-lines A-B"


def check_cells(lines: list[Line], grid: Choice) -> None:
    """Refuse a cell that is neither empty nor one letter or digit."""
    rows, span = grid.board.rows, grid.block.span
    if odd := {cell for cell in set().union(*rows) if not board.is_cell(cell)}:
        index, cell = next((i, c) for i, r in enumerate(rows) for c in r if c in odd)
        number = lines[span[min(index, len(span) - 1)]].number
        raise funcs.bad_line(number, cell, board.NO_CELL)
    if all(set(row) == {EMPTY} for row in rows):
        raise lines[span[0]].error("is no row of letters")


def doubts(lines: list[Line], grid: Choice, words_elsewhere: bool) -> Iterator[str]:
    """Yield notes on lines that may be damaged rows, and refuse those that are."""
    span, broken = grid.block.span, grid.block.broken
    first = lines[span.start]
    if broken:
        raise _ragged(broken, len(first.row))
    yield from _lost_cell(lines, grid)
    if not first.is_separated:
        _check_passed_over(lines, grid)
    if len(span) == 1 and first.style != Style.SPACED:
        _check_lone_line(lines, grid)
        if len(grid.block.rows) > 1:
            return
    sides = [range(span.start - 1, -1, -1), range(span.stop, len(lines))]
    ends = [(side, list(_touching(lines, side))) for side in sides]
    # A line beside found words is likelier one of them, so blame the other end first.
    ends.sort(key=lambda end: any(_is_found(line, grid) for line in end[1]))
    for side, beside in ends:
        if side and first.is_separated:
            near = [lines[i] for i in side[:2] if i not in grid.copies]
            is_title = side.step < 0 and not any(x.is_separated for x in near[1:])
            if near and (beside or not is_title):
                _check_separated(near, grid, is_touching=bool(beside))
        elif beside and _is_like(beside[0], first):
            is_hanging = side.step > 0 and (words_elsewhere or len(beside) < len(side))
            yield from _check_packed(beside, first, grid, is_hanging)


def _touching(lines: list[Line], outward: range) -> Iterator[Line]:
    """Yield the lines on one side of the grid, up to the first gap."""
    for index in outward[:500]:
        if not touches(lines, max(index, index - outward.step)):
            return
        yield lines[index]


def _ragged(line: Line, width: int) -> ValueError:
    if line.is_separated:
        return line.error(f"has {len(line.row)} cells instead of {width}; {_MEND}")
    return line.error(f"is not like the grid's rows of {width} cells; {_MEND}")


def _lost_cell(lines: list[Line], grid: Choice) -> Iterator[str]:
    """A spreadsheet pads a row that has lost a letter, which makes it a shape."""
    rows = grid.board.rows
    gapped = [index for index, row in enumerate(rows) if EMPTY in row]
    if len(gapped) == 1 and len(rows) == len(grid.block.span) > 1:
        line, row = lines[grid.block.span[gapped[0]]], rows[gapped[0]]
        if line.style == Style.DELIMITED and EMPTY not in row[: len(line.row)]:
            raise _ragged(line, len(row))
        if line.style == Style.DELIMITED and row.count(EMPTY) == 1 and "" in line.cells:
            yield f"took the gap in line {line.number} for an empty cell"


def _check_lone_line(lines: list[Line], grid: Choice) -> None:
    """Refuse one packed row that is likelier a broken square, or a mere word."""
    span, rows = grid.block.span, grid.block.rows
    line, width = lines[span.start], len(rows[0])
    is_long = width > 40 and touches(lines, span.stop)
    if len(rows) == 1 and (is_long or abs(width - funcs.COURSE_CELLS) <= 10):
        advice = "separate its letters with spaces if it is one row"
        if line.style == Style.PACKED:
            raise line.error(f"has {width} letters, which make no square; {advice}")


def _check_passed_over(lines: list[Line], grid: Choice) -> None:
    """Refuse a grid without words, if larger rows of an unknown kind are there."""
    others = (lines[: grid.block.span.start] + lines[grid.block.span.stop :])[:500]
    for length, group in groupby(others, lambda line: len(line.text)):
        alike = [line for line in group if not line.text.isalpha() and line.bare]
        is_larger = len(alike) > 1 and len(alike) * length > grid.block.area
        if is_larger and not any(_is_found(line, grid) for line in others):
            raise alike[0].error(f"may start a grid of an unknown kind; {FLAGS}")


def _check_separated(near: list[Line], grid: Choice, is_touching: bool) -> None:
    """Refuse separate letters next to the grid, or a line that cuts it in two."""
    width, line = len(grid.board.rows[0]), near[0]
    if line.is_separated and any(map(str.isalnum, line.row)):
        raise _ragged(line, width)
    pieces = line.bare.split()
    is_among = any(other.is_separated and len(other.row) == width for other in near[1:])
    has_letter = any(len(piece) == 1 and piece.isalpha() for piece in pieces)
    is_cramped = has_letter and len("".join(pieces)) in (1, width)
    is_row = is_touching and pieces and (is_among or is_cramped)
    if is_row and not _is_found(line, grid):
        raise _ragged(line, width)


def _check_packed(
    beside: list[Line], row: Line, grid: Choice, is_hanging: bool
) -> Iterator[str]:
    """Refuse a touching line that is more like a row than like a word or a title.

    It `is_hanging` if it is below the grid, and yet the list is somewhere else.
    """
    line, width = beside[0], len(row.cells)
    is_below, is_packed = line.number > row.number, line.style == Style.PACKED
    length = len("".join(line.bare.split()))
    found = [_is_found(other, grid, min(3, width - 2)) for other in beside]
    unfound = beside[: found.index(True)] if any(found) else beside
    is_near = abs(length - width) <= 1 and (is_packed or is_below)
    has_rows = any(len(x.cells) == width and _is_like(x, row) for x in unfound[1:])
    is_cause_of_tie = is_packed and bool(grid.tie)
    is_stray = is_hanging and is_packed and not any(found)
    is_row = is_near or has_rows or is_stray or is_cause_of_tie
    if length == 1 < width or (unfound and is_row):
        raise _ragged(line, width)
    is_doubtful = (unfound or length < 4) and (is_packed or length == width)
    if is_doubtful and len(grid.block.span) > 1:
        role = "word" if is_below else "title or word"
        yield f"took line {line.number} for a {role}, not a row"


def _is_like(line: Line, row: Line) -> bool:
    """Tell whether a line is typed like a row: in its case, without punctuation."""
    letters = "".join(line.bare.split())
    is_heading = line.text.istitle() and not row.text.istitle() and len(letters) > 1
    is_mixed = not (row.text.isupper() or row.text.islower())
    same_case = is_mixed or line.text.isupper() == row.text.isupper()
    same_marks = all((mark in line.text) <= (mark in row.text) for mark in ",;:")
    is_plain = any(map(str.isalnum, letters)) and line.is_numbered == row.is_numbered
    return is_plain and same_case and same_marks and not is_heading


def _is_found(line: Line, grid: Choice, shortest: int = 3) -> bool:
    words = [word for word in entries.probes(line) if len(word) >= shortest]
    return bool(grid.board.present(words))
