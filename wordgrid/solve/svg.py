"""A printable answer key. Lengths are in pixels."""

from __future__ import annotations

import re
from collections.abc import Iterator
from html import escape
from itertools import cycle
from math import ceil
from typing import NamedTuple
from unicodedata import east_asian_width

from wordgrid.solve.board import EMPTY
from wordgrid.solve.solution import Position, Solution

_CELL, LETTER_FONT = 32, 18
_MARGIN = 24
_PADDING = 4  # between the cells and their frame
_TITLE_FONT, _TITLE_HEIGHT = 22, 40
_LIST_FONT, _LIST_LINE = 15, 24
_ABOVE_LIST = 36
_BESIDE_LABEL = 36  # for its dot, and a gap before the next column
_COLOURS = ("#e69f00", "#56b4e9", "#009e73", "#cc79a7", "#0072b2", "#d55e00", "#8c6bd1")
_NOT_XML = re.compile("[\x00-\x1f\ufffe\uffff]")


class _Page(NamedTuple):
    """Where the grid and the list go."""

    width: int
    height: int
    grid_left: int
    grid_top: int
    list_top: int
    list_rows: int
    column_width: int
    is_mirrored: bool = False

    def across(self, x: int) -> int:
        """Return the place that is so far from the side where lines start."""
        return self.width - x if self.is_mirrored else x

    def centre(self, position: Position) -> tuple[int, int]:
        """Return the (x, y) of the middle of a cell."""
        row, column = position
        x = self.across(self.grid_left + column * _CELL + _CELL // 2)
        y = self.grid_top + row * _CELL + _CELL // 2
        return x, y


def key(solution: Solution) -> Iterator[str]:
    """Yield an SVG picture of the grid, its answers and its words."""
    labels = [
        word if solution.is_found(word) else f"{word} (not found)"
        for word in solution.search.words
    ]
    return draw(solution, labels, answers=True, mirrored=False)


def draw(
    solution: Solution, labels: list[str], answers: bool, mirrored: bool
) -> Iterator[str]:
    """Yield a picture of the grid, over a label for each word or none at all.

    A `mirrored` one starts at the right, as Hebrew does.
    """
    page = _laid_out(solution, labels)._replace(is_mirrored=mirrored)
    yield from _frame(solution, page)
    yield '<g stroke-width="24" stroke-linecap="round" stroke-opacity="0.45">\n'
    if answers:
        yield from _capsules(solution, page)
    yield f'</g>\n<g font-size="{LETTER_FONT}" text-anchor="middle">\n'
    yield from _letters(solution, page, answers)
    direction = ' direction="rtl"' if mirrored else ""
    yield f'</g>\n<g font-size="{_LIST_FONT}"{direction}>\n'
    yield from _list(solution, page, labels, answers)
    yield "</g>\n</svg>\n"


def size(solution: Solution, labels: list[str]) -> tuple[int, int]:
    """Return the width and the height of the picture."""
    page = _laid_out(solution, labels)
    return page.width, page.height


def _laid_out(solution: Solution, labels: list[str]) -> _Page:
    title = solution.search.title
    grid_width = solution.width * _CELL
    widest_label = max((_extent(label, _LIST_FONT) for label in labels), default=0)
    least_column = widest_label + _BESIDE_LABEL
    inner = max(grid_width + 2 * _PADDING, least_column, _extent(title, _TITLE_FONT))
    columns = inner // least_column
    list_rows = ceil(len(labels) / columns)
    grid_top = _MARGIN + (_TITLE_HEIGHT if title else 0)
    list_top = grid_top + solution.height * _CELL + _ABOVE_LIST
    return _Page(
        width=inner + 2 * _MARGIN,
        height=list_top + list_rows * _LIST_LINE,
        grid_left=_MARGIN + (inner - grid_width) // 2,
        grid_top=grid_top,
        list_top=list_top,
        list_rows=list_rows,
        column_width=inner // columns,
    )


def _frame(solution: Solution, page: _Page) -> Iterator[str]:
    """Yield the picture's start, the box round the grid, and the title."""
    size = f'width="{page.width}" height="{page.height}"'
    yield (
        '<svg xmlns="http://www.w3.org/2000/svg" '
        f'viewBox="0 0 {page.width} {page.height}" {size} font-family="sans-serif">\n'
        f'<rect {size} fill="white"/>\n'
        f'<rect x="{page.grid_left - _PADDING}" y="{page.grid_top - _PADDING}" '
        f'width="{solution.width * _CELL + 2 * _PADDING}" '
        f'height="{solution.height * _CELL + 2 * _PADDING}" '
        'rx="8" fill="none" stroke="#555"/>\n'
    )
    if solution.search.title:
        style = f' font-size="{_TITLE_FONT}" text-anchor="middle"'
        if page.is_mirrored:
            style += ' direction="rtl"'
        yield _text(page.width // 2, _MARGIN + 16, solution.search.title, style)


def _capsules(solution: Solution, page: _Page) -> Iterator[str]:
    for word, colour in zip(solution.search.words, cycle(_COLOURS)):
        for _, start, end in solution.matches(word):
            (x1, y1), (x2, y2) = page.centre(start), page.centre(end)
            yield f'<line x1="{x1}" y1="{y1}" x2="{x2}" y2="{y2}" stroke="{colour}"/>\n'


def _letters(solution: Solution, page: _Page, answers: bool) -> Iterator[str]:
    for row, cells in enumerate(solution.marked_rows()):
        for column, (cell, used) in enumerate(cells):
            if cell != EMPTY:
                x, y = page.centre((row, column))
                baseline = y + 6
                style = ' font-weight="bold"' if used else ' fill="#666"'
                yield _text(x, baseline, cell, style if answers else "")


def _list(
    solution: Solution, page: _Page, labels: list[str], answers: bool
) -> Iterator[str]:
    """Yield each label, after a dot in its word's colour or an empty one to tick."""
    listed = zip(labels, solution.search.words, cycle(_COLOURS))
    for index, (label, word, colour) in enumerate(listed):
        column, row = divmod(index, page.list_rows)
        x = _MARGIN + column * page.column_width
        y = page.list_top + row * _LIST_LINE
        if answers and solution.is_found(word):
            paint = f'fill="{colour}" fill-opacity="0.6"'
        else:
            paint = 'fill="none" stroke="#999"'
        yield f'<circle cx="{page.across(x + 8)}" cy="{y - 5}" r="7" {paint}/>\n'
        yield _text(page.across(x + 22), y, label)


def _text(x: int, y: int, text: str, style: str = "") -> str:
    return f'<text x="{x}" y="{y}"{style}>{escape(_NOT_XML.sub(" ", text))}</text>\n'


def _extent(text: str, font_size: int) -> int:
    return round(font_size * ems(text))


def ems(text: str) -> float:
    """Return a generous guess at a text's width, as the font is the viewer's."""
    return sum(map(_ems, text))


def _ems(character: str) -> float:
    if character in "MWmw" or east_asian_width(character) in ("W", "F"):
        return 1
    return 0.75 if character.isupper() else 0.6
