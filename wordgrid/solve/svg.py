"""A printable answer key."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape
from itertools import cycle
from unicodedata import east_asian_width

from wordgrid.solve import Position, Solution
from wordgrid.solve.board import EMPTY

_CELL = 32
_MARGIN = 24
_LINE = 24  # the height of a line of the word list
_COLOURS = ("#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#0072b2", "#d55e00", "#8c6bd1")
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


def draw(solution: Solution, answers: bool = True) -> Iterator[str]:
    """Yield an SVG picture of the grid, the list, and perhaps the answers."""
    title, words = solution.search.title, solution.search.words
    labels = [w if solution.is_found(w) else f"{w} (not found)" for w in words]
    column_width = 36 + max((_extent(label, 15) for label in labels), default=0)
    grid_width, grid_height = solution.width * _CELL, solution.height * _CELL
    inner = max(grid_width + 8, column_width, _extent(title, 22))
    columns = inner // column_width
    list_rows = -(-len(words) // columns)

    left = _MARGIN + (inner - grid_width) // 2
    top = _MARGIN + (40 if title else 0)
    list_top = top + grid_height + 36
    width, height = inner + 2 * _MARGIN, list_top + list_rows * _LINE

    def centre(position: Position) -> Position:
        row, column = position
        return left + column * _CELL + _CELL // 2, top + row * _CELL + _CELL // 2

    yield (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'width="{width}" height="{height}" font-family="sans-serif">\n'
        f'<rect width="{width}" height="{height}" fill="white"/>\n'
        f'<rect x="{left - 4}" y="{top - 4}" width="{grid_width + 8}" '
        f'height="{grid_height + 8}" rx="8" fill="none" stroke="#555"/>\n'
    )
    if title:
        style = ' font-size="22" text-anchor="middle"'
        yield _text(width // 2, _MARGIN + 16, title, style)

    yield '<g stroke-width="24" stroke-linecap="round" stroke-opacity="0.45">\n'
    for word, colour in zip(words if answers else [], cycle(_COLOURS)):
        for _, start, end in solution.matches(word):
            (x1, y1), (x2, y2) = centre(start), centre(end)
            yield f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{colour}"/>\n'

    yield '</g>\n<g font-size="18" text-anchor="middle">\n'
    for row, cells in enumerate(solution.marked_rows()):
        for column, (cell, used) in enumerate(cells):
            x, y = centre((row, column))
            style = ' font-weight="bold"' if used else ' fill="#666"'
            if cell != EMPTY:
                yield _text(x, y + 6, cell, style if answers else "")

    yield '</g>\n<g font-size="15">\n'
    for index, (word, colour) in enumerate(zip(words, cycle(_COLOURS))):
        column, row = divmod(index, list_rows)
        x, y = _MARGIN + column * (inner // columns), list_top + row * _LINE
        paint = f'fill="{colour}" fill-opacity="0.6"'
        if not (answers and solution.is_found(word)):
            paint = 'fill="none" stroke="#999"'
        yield f'<circle cx="{x + 8}" cy="{y - 5}" r="7" {paint}/>\n'
        yield _text(x + 22, y, labels[index])
    yield "</g>\n</svg>\n"


def _text(x: int, y: int, text: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}"{style}>{escape(_NOT_XML.sub(" ", text))}</text>\n'


def _extent(text: str, size: int) -> int:
    """Return a generous guess at a text's width, as the font is the viewer's."""
    wide = [c in "MWmw" or east_asian_width(c) in "WF" for c in text]
    ems = sum(1 if w else 0.75 if c.isupper() else 0.6 for c, w in zip(text, wide))
    return round(ems * size)
