"""One web page that prints as two: the pupil's sheet, then the key.

Lengths are in millimetres.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from math import ceil
from typing import NamedTuple
from unicodedata import bidirectional

from wordgrid.common.course_files import funcs
from wordgrid.make.spelling import cells_in
from wordgrid.solve import svg
from wordgrid.solve.solution import Solution

_WIDTH, _HEIGHT = 180, 250  # Both A4 and Letter have room for this.
_TOP = 19  # for the pupil's name, and two lines of directions
_SMALLEST_FONT = 2.8  # which is 8 points
_ROOMY_GRID = 125  # Clues are set closer if they would leave it less.
_LINE_HEIGHT = 1.2
_SHORTEST_BLANK, _LONGEST_BLANK = 12, 24  # underscores, of which a letter needs two
_AS_TEXT = "\N{VARIATION SELECTOR-15}"  # or an arrow may be drawn as an emoji
_WAYS = {  # by the step down, and the step to the right
    (0, 1): "→ right",
    (0, -1): "← left",
    (1, 0): "↓ down",
    (-1, 0): "↑ up",
    (1, 1): f"↘{_AS_TEXT} diagonally down-right",
    (1, -1): f"↙{_AS_TEXT} diagonally down-left",
    (-1, 1): f"↗{_AS_TEXT} diagonally up-right",
    (-1, -1): f"↖{_AS_TEXT} diagonally up-left",
}


class _Columns(NamedTuple):
    """A way to set the clues out."""

    number: int
    width: float  # of the text in each, beside its number
    font: float
    gap: float  # between two clues


_LAYOUTS = (  # The first that leaves room for the grid is used, or else the last.
    _Columns(number=1, width=168, font=3.8, gap=2.5),
    _Columns(number=2, width=77, font=3.5, gap=2.5),
    _Columns(number=2, width=78, font=3.1, gap=0.7),
)

# The picture takes whatever height the rest of its page leaves.
_STYLE = f"""
@page {{ margin: 14mm; }}
body {{ margin: auto; max-width: {_WIDTH}mm; font: 3.4mm/{_LINE_HEIGHT} sans-serif; }}
section {{ display: flex; flex-direction: column; min-height: {_HEIGHT}mm; }}
section + section {{ break-before: page; }}
h1 {{ margin: 0; font-size: 5mm; text-align: center; }}
p {{ margin: 3mm 0 0; }}
span {{ white-space: nowrap; }}
figure {{ flex: 1; position: relative; margin: 0; }}
svg {{ position: absolute; width: 100%; height: 100%; }}
ol {{ margin: 0; padding: 0; column-gap: 4mm; }}
li {{ margin-inline-start: 3em; break-inside: avoid; overflow-wrap: anywhere; }}
"""


class Sheet:
    """A puzzle to hand out, with its words, clues for them, or nothing below it."""

    def __init__(
        self, solution: Solution, shown: Sequence[str], ways: Sequence[str]
    ) -> None:
        self._solution, self._ways = solution, ways
        words = solution.search.words
        self._labels = words if shown == words else []
        self._clues = [] if shown == words else list(shown)
        cells = (cell for row in solution.search.board.rows for cell in row)
        self._is_mirrored = _reads_leftward("".join(cells))
        wanted = max(_ROOMY_GRID, self._least_height())
        roomy = (each for each in _LAYOUTS if self._room(each) >= wanted)
        self._columns = next(roomy, _LAYOUTS[-1])

    def html(self) -> Iterator[str]:
        """Yield the page, in pieces."""
        title = escape(self._solution.search.title or "Word search")
        yield '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n'
        yield f"<title>{title}</title>\n"
        yield f"<style>{_STYLE}</style>\n</head>\n<body>\n<section>\n"
        yield f"<p>Name: {'_' * 40}</p>\n"
        yield f"<p>Words run: {self._directions()}</p>\n"
        least = min(self._least_height(), _HEIGHT - _TOP)
        yield f'<figure style="min-height: {least:.0f}mm">\n'
        yield from svg.draw(
            self._solution, self._labels, answers=False, mirrored=self._is_mirrored
        )
        yield "</figure>\n"
        if self._clues:  # Unlike the picture's own list, this wraps a long line.
            yield from self._clue_list()
        yield "</section>\n<section>\n<h1>Answer key</h1>\n<figure>\n"
        words = self._solution.search.words
        if self._clues:
            words = [f"{number}. {word}" for number, word in enumerate(words, 1)]
        yield from svg.draw(
            self._solution, words, answers=True, mirrored=self._is_mirrored
        )
        yield "</figure>\n</section>\n</body>\n</html>\n"

    def warning(self) -> str:
        """Return what will be wrong with the pupil's page on paper, if anything."""
        width, _ = svg.size(self._solution, self._labels)
        is_too_wide = svg.LETTER_FONT * _WIDTH / width < _SMALLEST_FONT
        if is_too_wide or self._least_height() > _HEIGHT - _TOP:
            return "the sheet's letters would print too small to read"
        if self._least_height() > self._room(self._columns):
            return "the sheet's clues may run on to another page"
        return ""

    def _directions(self) -> str:
        """Return the allowed ways that the words take, as a pupil sees them."""
        words = self._solution.search.words
        taken = {way for word in words for way, _, _ in self._solution.matches(word)}
        # A palindrome that was put in backward is found forward.
        ways = taken.intersection(self._ways) or taken
        sign = -1 if self._is_mirrored else 1
        steps = {
            (down, sign * right)
            for down, right in map(funcs.DIRECTIONS.__getitem__, ways)
        }
        return ", ".join(f"<span>{_WAYS[x]}</span>" for x in _WAYS if x in steps)

    def _clue_list(self) -> Iterator[str]:
        direction = "rtl" if _reads_leftward("".join(self._clues)) else "ltr"
        count, _, font, gap = self._columns
        style = f"columns: {count}; font-size: {font}mm"
        yield f'<ol dir="{direction}" style="{style}">\n'
        for clue, blank in zip(self._clues, self._blanks()):
            text = f"<bdi>{escape(clue)}</bdi> <span>{blank}</span>"
            yield f'<li style="padding-bottom: {gap}mm">{text}</li>\n'
        yield "</ol>\n"

    def _blanks(self) -> Iterator[str]:
        """Yield a line to write each word on, with its letters counted by word."""
        for word in self._solution.search.words:
            counts = [len(cells) for cells in map(cells_in, word.split()) if cells]
            length = min(max(2 * sum(counts), _SHORTEST_BLANK), _LONGEST_BLANK)
            yield f"{'_' * length} ({','.join(map(str, counts))})"

    def _least_height(self) -> float:
        """Return the height at which the picture's letters can just be read."""
        _, height = svg.size(self._solution, self._labels)
        return height * _SMALLEST_FONT / svg.LETTER_FONT

    def _room(self, columns: _Columns) -> float:
        """Return about how much height the clues would leave for the picture."""
        height = 0.0
        for clue, blank in zip(self._clues, self._blanks()):
            lines = ceil(svg.ems(f"{clue} {blank}") * columns.font / columns.width)
            height += lines * columns.font * _LINE_HEIGHT + columns.gap
        return _HEIGHT - _TOP - height / columns.number


def _reads_leftward(text: str) -> bool:
    """Tell whether most of some letters are in a script such as Hebrew or Arabic."""
    kinds = [bidirectional(letter) for letter in text if letter.isalpha()]
    return kinds.count("R") + kinds.count("AL") > len(kinds) / 2
