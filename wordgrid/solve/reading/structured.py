"""A puzzle saved as JSON, whatever its keys are called."""

from __future__ import annotations

from typing import Any, NamedTuple

from wordgrid.common.course_files import funcs
from wordgrid.lists import entries, from_json, json_lists
from wordgrid.lists.list_lines import Request
from wordgrid.solve import board
from wordgrid.solve.board import EMPTY, Board
from wordgrid.solve.reading import shapes

_MOST_CANDIDATES = 20  # lists or grids that are weighed, to keep a huge file quick


class _Contents(NamedTuple):
    """One value taken for the grid, and the list that fits it best."""

    grid: Board
    words: list[str]
    found: int  # of those words
    filled: int  # cells, of which a key with dots has fewer


def puzzle(data: Any) -> tuple[str, Board, list[str]]:
    """Return the title, and the grid and the list that fit each other best."""
    values = json_lists.values(data)
    grids = [(value, rows) for value in values if (rows := _rows(value))]
    if not grids:
        raise ValueError("the JSON holds no grid: a list of rows of letters")
    grids.sort(key=lambda grid: -_area(grid[1]))
    _, largest = grids[0]
    if _area(largest) > funcs.MAX_CELLS:
        raise ValueError(f"its grid is past the limit of {funcs.MAX_CELLS:,} cells")

    readings = [
        _reading(rows, [other for other in values if other is not value])
        for value, rows in grids[:_MOST_CANDIDATES]
        if len(set(map(len, rows))) == 1
    ]
    best = max(readings, key=lambda each: (each.found, each.filled), default=None)
    # Uneven strings are the list, unless most agree and no other grid has a word.
    if not best or (_is_nearly_even(largest) and not best.found):
        raise _ragged(largest)
    for cell in sorted(set().union(*best.grid.rows)):
        if not board.is_cell(cell):
            raise ValueError(f"{cell[:30]!r} {board.NO_CELL}")
    title = data.get("title") if isinstance(data, dict) else ""
    return title if isinstance(title, str) else "", best.grid, best.words


def word_list(data: Any, grid: Board) -> list[str]:
    """Return the list in some JSON that `make` would take, or one that fits better."""
    usual = from_json.read(data, "", Request()).records
    return _best_list(
        [[term for term, _, _ in usual], *json_lists.values(data)], grid, []
    )


def _area(rows: shapes.Rows) -> int:
    return sum(map(len, rows))


def _is_nearly_even(rows: shapes.Rows) -> bool:
    widths = [len(row) for row in rows]
    usual_rows = widths.count(shapes.usual_width(widths))
    return len(rows) / 2 < usual_rows < len(rows)


def _ragged(rows: shapes.Rows) -> ValueError:
    usual = shapes.usual_width([len(row) for row in rows])
    odd = next(number for number, row in enumerate(rows, 1) if len(row) != usual)
    return ValueError(f"row {odd} of the JSON grid is not {usual} cells wide")


def _reading(rows: shapes.Rows, other_values: list[Any]) -> _Contents:
    grid = Board(shapes.tidied(rows))
    words = _best_list(other_values, grid, rows)
    filled = sum(cell != EMPTY for row in grid.rows for cell in row)
    return _Contents(grid, words, len(grid.present(words)), filled)


def _rows(value: Any) -> shapes.Rows | None:
    """Return the rows in a list of lists, a list of strings or a string of lines."""
    if isinstance(value, str) and "\n" in value.strip():
        value = value.strip("\n").splitlines()
    if not (isinstance(value, list) and value and all(value)):
        return None
    if all(isinstance(row, str) for row in value):
        is_spaced = all(set(row[1::2]) == {" "} for row in value)  # "C A T"
        return [board.cells(row[::2] if is_spaced else row) for row in value]
    if not all(isinstance(row, list) for row in value):
        return None
    if all(cell is None or isinstance(cell, str) for row in value for cell in row):
        return [[cell or "" for cell in row] for row in value]
    return None


def _best_list(values: list[Any], grid: Board, rows: shapes.Rows) -> list[str]:
    """Return the list with most words in the grid, whose rows as typed are given."""
    arrays = [
        strings
        for value in values
        for strings in json_lists.string_lists(value)
        if not _is_grid_again(strings, rows)
    ][:_MOST_CANDIDATES]
    loose = _loose_lists(values)[:_MOST_CANDIDATES]
    found = grid.present(word for words in arrays + loose for word in words)

    def hits(words: list[str]) -> int:
        return sum(word in found and len(word) > 1 for word in words)

    best = max(arrays, key=lambda words: (hits(words), len(words)), default=[])
    if not hits(best):
        mostly_found = [words for words in loose if hits(words) > len(words) / 2]
        best = max(mostly_found, key=hits, default=best)
    for count, entry in enumerate(best):
        entries.check(1, entry, count)
    return best


def _loose_lists(values: list[Any]) -> list[list[str]]:
    """Return what may be a list without being an array: {"cat": 1} or "cat, dog"."""
    keys = [list(value) for value in values[1:] if isinstance(value, dict)]
    texts = [value for value in values if isinstance(value, str) and "," in value]
    return keys + [text.replace(",", " ").split() for text in texts]


def _is_grid_again(strings: list[str], rows: shapes.Rows) -> bool:
    """Tell whether strings are a key. Just two of a row's width may well be words."""
    is_same_size = [len(text) for text in strings] == [len(row) for row in rows]
    return is_same_size and len(rows) > 2
