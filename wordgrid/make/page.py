"""One web page that prints as two: the pupil's sheet, then the key."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from html import escape
from unicodedata import bidirectional

from wordgrid.solve import Solution, svg

# In millimetres. Both A4 and Letter have room for this, with a heading.
_WIDTH, _HEIGHT, _HEIGHT_OVER_CLUES = 180, 235, 140
_SMALLEST_FONT = 2.8  # which is 8 points
_STYLE = f"""
@page {{ margin: 14mm; }}
body {{ margin: 0; font-family: sans-serif; text-align: center; }}
section + section {{ break-before: page; }}
h1 {{ margin: 0; font-size: 5mm; }}
svg {{ display: block; margin: auto; width: 100%; \
max-width: {_WIDTH}mm; height: {_HEIGHT}mm; }}
.clues svg {{ height: {_HEIGHT_OVER_CLUES}mm; }}
ol {{ max-width: 170mm; margin: auto; text-align: start; font-size: 3.8mm; }}
"""


def draw(solution: Solution, shown: Sequence[str]) -> Iterator[str]:
    """Yield the page, whose sheet shows the words, clues for them, or nothing."""
    title = escape(solution.search.title or "Word search")
    has_words = shown == solution.search.words
    clues = [] if has_words else shown
    mirrored = _reads_leftward(solution)
    yield '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n'
    yield f"<title>{title}</title>\n"
    yield f"<style>{_STYLE}</style>\n</head>\n<body>\n"
    yield '<section class="clues">\n' if clues else "<section>\n"
    yield from svg.draw(solution, answers=False, words=has_words, mirrored=mirrored)
    if clues:  # Unlike the picture's own list, this wraps a long line.
        yield '<ol dir="auto">\n'
        yield from (f"<li>{escape(clue)}</li>\n" for clue in clues)
        yield "</ol>\n"
    yield "</section>\n<section>\n<h1>Answer key</h1>\n"
    yield from svg.draw(solution, mirrored=mirrored)
    yield "</section>\n</body>\n</html>\n"


def is_too_small(solution: Solution, shown: Sequence[str]) -> bool:
    """Tell whether the sheet's letters shrink too far, as it is fitted to a page."""
    has_words = shown == solution.search.words
    width, height = svg.size(solution, words=has_words)
    room = _HEIGHT if has_words or not shown else _HEIGHT_OVER_CLUES
    return svg.LETTER_FONT * min(_WIDTH / width, room / height) < _SMALLEST_FONT


def _reads_leftward(solution: Solution) -> bool:
    """Tell whether most of a grid is in a script such as Hebrew or Arabic."""
    cells = [cell for row in solution.search.board.rows for cell in row]
    leftward = sum(bidirectional(cell[0]) in ("R", "AL") for cell in cells)
    return leftward > len(cells) / 2
