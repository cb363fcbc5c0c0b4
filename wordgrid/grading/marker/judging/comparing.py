"""One output against the expected one, line by line."""

from __future__ import annotations

from itertools import zip_longest
from typing import NamedTuple

from wordgrid.grading.marker.judging import alignment
from wordgrid.grading.marker.judging.outputs import ink


class Row(NamedTuple):
    """A line of each output, by its number and text. One side may have none."""

    expected: tuple[int, str] | None
    printed: tuple[int, str] | None
    is_wrong: bool


class Comparison(NamedTuple):
    """Two outputs side by side."""

    rows: list[Row]


def compare(expected: str, printed: str) -> Comparison:
    """Return the lines of two outputs, each beside the one that it stands for."""
    ours, theirs = (list(enumerate(x.split("\n"), 1)) for x in (expected, printed))
    inks = ([ink(text) for _, text in lines] for lines in (ours, theirs))
    rows = []
    for stretch in alignment.stretches(*inks):
        sides = [ours[at] for at in stretch.ours], [theirs[at] for at in stretch.theirs]
        for our, their in zip_longest(*sides):
            rows.append(Row(our, their, not (our and their and our[1] == their[1])))
    return Comparison(rows)
