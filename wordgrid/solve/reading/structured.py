"""A puzzle saved as JSON, whatever its keys are called."""

from __future__ import annotations

import json
from collections.abc import Iterator
from typing import Any

from wordgrid.course import funcs
from wordgrid.solve import board
from wordgrid.solve.board import EMPTY, Board
from wordgrid.solve.reading import list_choice, shapes

_MOST_CANDIDATES = 20


def parsed(text: str) -> Any:
    """Return the list or object that a text is, or None if it is not JSON."""
    if not text.lstrip().startswith(("{", "[")):
        return None
    try:
        # Escapes may hide what decode() would refuse or tidy away.
        again = json.dumps(json.loads(text), ensure_ascii=False)
    except (ValueError, RecursionError):
        return None
    return json.loads(funcs.decode(again.encode(errors="replace")))


def puzzle(data: Any) -> tuple[str, Board, list[str]]:
    """Return the title, and the grid and the list that fit each other best."""
    values = list(_values(data))
    grids = [(value, rows) for value in values if (rows := _rows(value))]
    grids.sort(key=lambda pair: -sum(map(len, pair[1])))
    readings = []
    for value, rows in grids[:_MOST_CANDIDATES]:
        if sum(map(len, rows)) > funcs.MAX_CELLS:
            raise ValueError(f"its grid is past the limit of {funcs.MAX_CELLS:,} cells")
        if len(set(map(len, rows))) == 1:
            grid = Board(shapes.tidied(rows))
            listed = _best_list([v for v in values if v is not value], grid, value)
            filled = sum(cell != EMPTY for row in grid.rows for cell in row)
            readings.append(((len(grid.present(listed)), filled), rows, grid, listed))
    if not grids:
        raise ValueError("the JSON holds no grid: a list of rows of letters")
    largest = grids[0][1]
    best = max(readings, key=lambda reading: reading[0], default=None)
    widths = [len(row) for row in largest]
    usual = shapes.usual_width(widths)
    odd = next((n for n, width in enumerate(widths, 1) if width != usual), 0)
    # Uneven strings are the list, unless most agree and no other grid has a word.
    is_damaged = odd and 2 * widths.count(usual) > len(widths)
    if not best or (is_damaged and not best[0][0]):
        raise ValueError(f"row {odd} of the JSON grid is not {usual} cells wide")
    _, _, grid, listed = best
    for cell in sorted(set().union(*grid.rows)):
        if not board.is_cell(cell):
            raise ValueError(f"{cell[:30]!r} {board.NO_CELL}")
    title = data.get("title") if isinstance(data, dict) else ""
    return title if isinstance(title, str) else "", grid, listed


def word_list(data: Any, grid: Board | None) -> list[str]:
    """Return the list of words in some JSON."""
    return _best_list(list(_values(data)), grid, None)


def _values(data: Any) -> Iterator[Any]:
    """Yield the data and what it holds, outermost first, but not a grid's own rows."""
    waiting = [data]
    for value in waiting:
        yield value
        if isinstance(value, dict):
            waiting += value.values()
        elif isinstance(value, list):
            waiting += [item for item in value if isinstance(item, dict)]


def _rows(value: Any) -> shapes.Rows | None:
    """Return the rows in a list of lists, a list of strings or a string of lines."""
    if isinstance(value, str) and "\n" in value.strip():
        value = value.strip("\n").splitlines()
    if not (isinstance(value, list) and value and all(value)):
        return None
    if all(isinstance(row, str) for row in value):
        is_spaced = all(set(row[1::2]) == {" "} for row in value)
        return [board.cells(row[::2] if is_spaced else row) for row in value]
    if not all(isinstance(row, list) for row in value):
        return None
    cells = [cell for row in value for cell in row]
    is_text = all(cell is None or isinstance(cell, str) for cell in cells)
    return [[cell or "" for cell in row] for row in value] if is_text else None


def _lists(value: Any) -> Iterator[list[str]]:
    """Yield the strings in a list, or in each field of a list of objects."""
    if isinstance(value, list) and value and isinstance(value[0], dict):
        for key in value[0]:
            yield from _lists([x.get(key) for x in value if isinstance(x, dict)])
    elif isinstance(value, list) and all(isinstance(item, str) for item in value):
        yield [item.strip() for item in value if item.strip()]


def _best_list(values: list[Any], grid: Board | None, grid_value: Any) -> list[str]:
    """Return the list with most words in the grid, or else an object's keys."""
    arrays = [listed for value in values for listed in _lists(value)]
    if grid_value is not None:  # A solution shows the grid's rows again.
        arrays = [a for a in arrays if not _is_grid_again(a, grid_value)]
    loose = [list(value) for value in values[1:] if isinstance(value, dict)]
    texts = (value for value in values if isinstance(value, str) and "," in value)
    loose += [text.replace(",", " ").split() for text in texts]
    arrays, loose = arrays[:_MOST_CANDIDATES], loose[:_MOST_CANDIDATES]
    found = grid.present(w for ws in arrays + loose for w in ws) if grid else set()

    def hits(listed: list[str]) -> int:
        return sum(word in found and len(word) > 1 for word in listed)

    best = max(arrays, key=lambda listed: (hits(listed), len(listed)), default=[])
    if not hits(best):
        likely = (listed for listed in loose if 2 * hits(listed) > len(listed))
        best = max(likely, key=hits, default=best)
    for count, entry in enumerate(best):
        list_choice.check(1, entry, count)
    return best


def _is_grid_again(strings: list[str], grid_value: Any) -> bool:
    rows = _rows(grid_value) or []
    is_same_size = [len(text) for text in strings] == [len(row) for row in rows]
    return is_same_size and len(rows) > 2
