"""Refuse a grid that has a bad cell, or whose neighbour is a damaged row of it.

A row that has lost a letter is no part of the best block, so without these checks
it would pass for a word or a title. In examples, / is a line end.
"""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import groupby

from wordgrid.common.course_files import funcs
from wordgrid.solve import board
from wordgrid.solve.board import EMPTY
from wordgrid.solve.reading.blocks import touches
from wordgrid.solve.reading.decoration import Line, Style
from wordgrid.solve.reading.grid_choice import FLAGS, Choice
from wordgrid.solve.reading.items import SHORTEST_TELLING, probes

_MEND = "mend it, or name the rows with --grid-lines A-B"
_ROW_OR_REMARK = re.compile(r"[\s,;|]+|(?<=\w)(?=[^\w\s,;|])")  # CAT top, or CAT(top)
_MOST_NEIGHBOURS = 500  # lines that are looked at, to keep a huge file quick
_WIDEST_LONE_ROW = 40  # A longer line with words just below it is meant as a square.
_COURSE_SLIP = 10  # So many letters from 100, a line is CPE 101's with a row astray.
_LONGEST_STUB = 3  # letters; a row cut this short may be in the grid by chance


def check_cells(lines: list[Line], grid: Choice) -> None:
    """Refuse a cell that is neither empty nor one letter or digit."""
    rows, span = grid.board.rows, grid.block.span
    odd = {cell for cell in set().union(*rows) if not board.is_cell(cell)}
    if odd:
        index = next(n for n, row in enumerate(rows) if not odd.isdisjoint(row))
        cell = next(cell for cell in rows[index] if cell in odd)
        line = lines[span[min(index, len(span) - 1)]]  # One line may hold every row.
        raise funcs.bad_line(line.number, cell, board.NO_CELL)
    if all(set(row) == {EMPTY} for row in rows):
        raise lines[span[0]].error("is no row of letters")


def doubts(lines: list[Line], grid: Choice, words_elsewhere: bool) -> Iterator[str]:
    """Yield notes on lines that may be damaged rows, and refuse those that are."""
    span = grid.block.span
    first_row = lines[span.start]
    if grid.block.broken:
        raise _ragged(grid.block.broken, len(first_row.row))
    yield from _check_lost_cell(lines, grid)
    if not first_row.is_separated:
        _check_passed_over(lines, grid)
    if len(span) == 1 and first_row.style != Style.SPACED:
        _check_lone_line(lines, grid)
        if len(grid.block.rows) > 1:
            return  # The neighbours of a square on one line are never its rows.

    upward, downward = range(span.start - 1, -1, -1), range(span.stop, len(lines))
    sides = [side for side in (upward, downward) if side]
    # A line beside found words is likelier one of them, so blame the other end first.
    sides.sort(key=lambda side: any(_is_found(x, grid) for x in _touching(lines, side)))
    for side in sides:
        yield from _check_row_with_remark(lines, side, grid)
        if first_row.is_separated:
            _check_beside_separated(lines, side, grid)
        else:
            yield from _check_beside_packed(lines, side, grid, words_elsewhere)


def _touching(lines: list[Line], outward: range) -> list[Line]:
    """Return the lines on one side of the grid, nearest first, up to the first gap."""
    beside = []
    for index in outward[:_MOST_NEIGHBOURS]:
        inward = index - outward.step
        if not touches(lines, max(index, inward)):
            break
        beside.append(lines[index])
    return beside


def _ragged(line: Line, width: int) -> ValueError:
    if line.is_separated:
        return line.error(f"has {len(line.row)} cells instead of {width}; {_MEND}")
    return line.error(f"is not like the grid's rows of {width} cells; {_MEND}")


def _check_lost_cell(lines: list[Line], grid: Choice) -> Iterator[str]:
    """Look at the one row with a gap: a spreadsheet pads a row that lost a letter."""
    rows, span = grid.board.rows, grid.block.span
    gapped = [index for index, row in enumerate(rows) if EMPTY in row]
    if len(gapped) != 1 or len(rows) != len(span) or len(rows) == 1:
        return
    line, row = lines[span[gapped[0]]], rows[gapped[0]]
    if line.style != Style.DELIMITED:
        return
    if EMPTY not in row[: len(line.row)]:  # D,E,
        raise _ragged(line, len(row))
    if row.count(EMPTY) == 1 and "" in line.cells:  # D,,F
        yield f"took the gap in line {line.number} for an empty cell"


def _check_lone_line(lines: list[Line], grid: Choice) -> None:
    """Refuse one packed row that is likelier a square with letters lost or gained."""
    span, rows = grid.block.span, grid.block.rows
    line, width = lines[span.start], len(rows[0])
    if len(rows) > 1 or line.style != Style.PACKED:
        return
    is_long = width > _WIDEST_LONE_ROW and touches(lines, span.stop)
    if is_long or abs(width - funcs.COURSE_CELLS) <= _COURSE_SLIP:
        raise line.error(
            f"has {width} letters, which make no square; "
            "separate its letters with spaces if it is one row"
        )


def _check_passed_over(lines: list[Line], grid: Choice) -> None:
    """Refuse a grid that holds no word, if larger rows of an unknown kind are there.

    In AB CDE F / GH IJK L // abc / hij, the only block is the list.
    """
    others = grid.block.outside(lines)[:_MOST_NEIGHBOURS]
    for length, group in groupby(others, lambda line: len(line.text)):
        alike = [line for line in group if line.bare and not line.text.isalpha()]
        is_larger = len(alike) > 1 and len(alike) * length > grid.block.area
        if is_larger and not any(_is_found(line, grid) for line in others):
            raise alike[0].error(f"may start a grid of an unknown kind; {FLAGS}")


def _check_row_with_remark(
    lines: list[Line], side: range, grid: Choice
) -> Iterator[str]:
    """Mention a touching line that starts as a row does: CATXQ - top row."""
    row = lines[grid.block.span.start]
    for line in _touching(lines, side[:1]):
        pieces = _ROW_OR_REMARK.split(line.text, maxsplit=len(row.row))
        count = len(row.row) if row.is_separated else 1
        start, remark = "".join(pieces[:count]), " ".join(pieces[count:])
        is_like_a_row = (
            start.isalnum()
            and len(start) == len(row.row)
            and (start.isupper(), start.islower()) == (row.is_upper, row.text.islower())
        )
        # WORD SEARCH is all in one case, and so is a title even above rows of four.
        is_a_remark = not remark[:1].isalnum() or remark.isupper() != start.isupper()
        is_a_word = grid.board.present([start])  # CAT - a pet
        if remark and is_like_a_row and is_a_remark and not is_a_word:
            yield (
                f"line {line.number} starts like a row, but was not taken for one; "
                "if it is, delete what follows the letters"
            )


def _check_beside_separated(lines: list[Line], side: range, grid: Choice) -> None:
    """Refuse separate letters next to the grid, or a line that cuts it in two."""
    nearest = [lines[index] for index in side[:2] if index not in grid.copies]
    if not nearest:
        return
    line, beyond = nearest[0], nearest[1:]
    is_touching = bool(_touching(lines, side))
    is_above = side.step < 0
    if is_above and not is_touching and not any(x.is_separated for x in beyond):
        return  # P E T S // C A T / D O G has a title.

    width = len(grid.board.rows[0])
    if line.is_separated and any(map(str.isalnum, line.row)):  # A B C / D E
        raise _ragged(line, width)
    pieces = line.bare.split()
    # A B C / oops / D E F
    is_among_rows = any(x.is_separated and len(x.row) == width for x in beyond)
    # A B C / DE F has lost a space, and A B C / D all but a letter.
    has_lone_letter = any(len(piece) == 1 and piece.isalpha() for piece in pieces)
    is_cramped = has_lone_letter and len(line.letters) in (1, width)
    is_row = is_touching and pieces and (is_among_rows or is_cramped)
    if is_row and not _is_found(line, grid):
        raise _ragged(line, width)


def _check_beside_packed(
    lines: list[Line], side: range, grid: Choice, words_elsewhere: bool
) -> Iterator[str]:
    """Refuse a touching line that is more like a row than like a word or a title."""
    row = lines[grid.block.span.start]
    beside = _touching(lines, side)
    if not (beside and _is_like(beside[0], row)):
        return
    line, width = beside[0], len(row.cells)
    length = len(line.letters)
    is_below = line.number > row.number
    is_packed = line.style == Style.PACKED
    if length == 1 and width > 1:  # No word or title is one letter.
        raise _ragged(line, width)

    unfound = _before_first_word(beside, grid, width)
    if unfound:
        # CATSXQ / ZOWLJK / EMUSX
        is_a_letter_out = abs(length - width) <= 1 and (is_packed or is_below)
        # CATSXQ / ZOWLJK / BVW / DOGMNP
        has_rows_beyond = any(
            len(other.cells) == width and _is_like(other, row) for other in unfound[1:]
        )
        # CATSXQ / ZOWLJK / DOG // cat: the list is elsewhere, so what else is DOG?
        list_is_elsewhere = words_elsewhere or len(beside) < len(side)
        has_no_word = len(unfound) == len(beside)
        is_left_over = side.step > 0 and is_packed and list_is_elsewhere and has_no_word
        # A damaged row in the middle leaves two halves, which tie.
        explains_a_tie = is_packed and bool(grid.tie)
        if is_a_letter_out or has_rows_beyond or is_left_over or explains_a_tie:
            raise _ragged(line, width)

    is_unproven = bool(unfound) or length <= _LONGEST_STUB
    is_shaped_like_a_row = is_packed or length == width
    if is_unproven and is_shaped_like_a_row and len(grid.block.span) > 1:
        role = "word" if is_below else "title or word"
        yield f"took line {line.number} for a {role}, not a row"


def _before_first_word(beside: list[Line], grid: Choice, width: int) -> list[Line]:
    """Return the lines before the first that holds a word of the grid."""
    shortest = min(SHORTEST_TELLING, width - 2)  # A narrow grid has short words.
    for count, line in enumerate(beside):
        if _is_found(line, grid, shortest):
            return beside[:count]
    return beside


def _is_like(line: Line, row: Line) -> bool:
    """Tell whether a line is typed like a row: in its case, without punctuation."""
    if not any(map(str.isalnum, line.letters)) or line.is_numbered != row.is_numbered:
        return False
    if any(mark in line.text and mark not in row.text for mark in ",;:"):
        return False
    if line.text.istitle() and not row.text.istitle() and len(line.letters) > 1:
        return False  # Pets, above catx
    row_is_mixed = not (row.is_upper or row.text.islower())
    return row_is_mixed or line.is_upper == row.is_upper


def _is_found(line: Line, grid: Choice, shortest: int = SHORTEST_TELLING) -> bool:
    words = [word for word in probes(line) if len(word) >= shortest]
    return bool(grid.board.present(words))
