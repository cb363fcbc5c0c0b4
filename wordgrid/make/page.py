"""One web page that prints as two: the pupil's sheet, then the key."""

from __future__ import annotations

from collections.abc import Iterator
from html import escape

from wordgrid.solve import Solution, svg

# 235 mm is what both A4 and Letter have room for, with a heading.
_STYLE = """
@page { margin: 14mm; }
body { margin: 0; font-family: sans-serif; text-align: center; }
section + section { break-before: page; }
h1 { margin: 0; font-size: 5mm; }
svg { display: block; margin: auto; width: 100%; max-width: 180mm; height: 235mm; }
"""


def draw(solution: Solution) -> Iterator[str]:
    """Yield the page, which needs no other file."""
    title = escape(solution.search.title or "Word search")
    yield '<!DOCTYPE html>\n<html>\n<head>\n<meta charset="utf-8">\n'
    yield f"<title>{title}</title>\n"
    yield f"<style>{_STYLE}</style>\n</head>\n<body>\n<section>\n"
    yield from svg.draw(solution, answers=False)
    yield "</section>\n<section>\n<h1>Answer key</h1>\n"
    yield from svg.draw(solution)
    yield "</section>\n</body>\n</html>\n"
