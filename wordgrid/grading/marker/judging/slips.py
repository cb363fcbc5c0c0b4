"""When two lines differ only by slips, and when an extra line is more than a slip."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from decimal import Decimal
from functools import lru_cache

from wordgrid.grading.marker.assignment import Slip

WITHIN_A_LINE = (
    *(Slip.TRAILING_SPACES, Slip.ROUNDING, Slip.SPACING),
    *(Slip.CAPITALS, Slip.NUMBERS, Slip.LABELS),
)

_NUMBER = re.compile(r"(-?[0-9]{1,400}(?:\.[0-9]{1,400})?(?:e[+-]?[0-9]{1,3}\b)?)")
_THOUSANDS = re.compile(r"(?<![\d,.])[1-9]\d{0,2}(,\d{3})+(?!,?\d)")  # 90,000,000
_PADDED = re.compile(r"\.\d+0$")  # 0.30, which only a format would print
# "Total: " or "x = ", with something after it
_LABEL = re.compile(r"(?m)^(?P<label>[^\d:=\n]{1,200})[:=][ \t]*(?=\S)")
# 1 23 and 12 3 are other numbers, so a space between digits is never only spacing.
_MERE_SPACE = re.compile(r"(?<!\d) | (?!\d)")
# A float's error shows in its 16th digit or so, as in 0.30000000000000004.
_NOISY_DIGITS, _NOISE = 15, Decimal("1e-12")


def agree(ours: str, theirs: str, slips: Collection[Slip], tolerance: Decimal) -> bool:
    """Tell whether two lines are the same, but for some slips."""
    if ours == theirs:
        return True
    ours, theirs = _plain(ours, slips), _plain(theirs, slips)
    if ours == theirs or _have_same_numbers(ours, theirs, slips, tolerance):
        return True
    if Slip.NUMBERS not in slips or "," not in ours + theirs:
        return False
    return _have_same_numbers(_ungrouped(ours), _ungrouped(theirs), slips, tolerance)


def _plain(line: str, slips: Collection[Slip]) -> str:
    """Return a line without whatever some slips could have changed, numbers aside."""
    text = line.rstrip(" ")
    trailing = "" if Slip.TRAILING_SPACES in slips else line[len(text) :]
    if Slip.LABELS in slips:
        text = _LABEL.sub("", text)
    if Slip.SPACING in slips:
        text = _MERE_SPACE.sub("", " ".join(text.split()))
    if Slip.CAPITALS in slips:
        text = text.casefold()
    return text + trailing


def _ungrouped(line: str) -> str:
    return _THOUSANDS.sub(lambda number: number[0].replace(",", ""), line)


def _have_same_numbers(
    ours: str, theirs: str, slips: Collection[Slip], tolerance: Decimal
) -> bool:
    our_pieces, their_pieces = _NUMBER.split(ours), _NUMBER.split(theirs)
    if our_pieces[0::2] != their_pieces[0::2]:
        return False
    numbers = zip(our_pieces[1::2], their_pieces[1::2])
    return all(a == b or _is_same_number(a, b, slips, tolerance) for a, b in numbers)


def _is_same_number(
    ours: str, theirs: str, slips: Collection[Slip], tolerance: Decimal
) -> bool:
    # As floats, 10**20 and 10**20 + 1 would be equal.
    right, given = Decimal(ours), Decimal(theirs)
    if tolerance and Slip.ROUNDING in slips and abs(right - given) <= tolerance:
        return True
    if right == given:
        return Slip.NUMBERS in slips
    is_well_written = Slip.NUMBERS in slips or not _PADDED.search(ours)
    return Slip.ROUNDING in slips and is_well_written and _is_noise(right, given)


def _is_noise(right: Decimal, given: Decimal) -> bool:
    """Tell whether two numbers differ as one sum does, worked out in two orders."""
    fractions = [x for x in (right, given) if x != x.to_integral_value()]
    if not any(len(x.as_tuple().digits) >= _NOISY_DIGITS for x in fractions):
        return False
    size = max(abs(right), abs(given)) if right and given else 1
    return abs(right - given) <= _NOISE * size


def labels_in(texts: Iterable[str]) -> set[str]:
    """Return the labels that start any line of some texts."""
    found = {label for text in texts for label in _LABEL.findall(text)}
    return {label.strip().casefold() for label in found}


def shape(line: str, drops_label: bool) -> str:
    """Return what kind of line one is: "Total: 5" and "total:7.50" are of a kind."""
    text = _LABEL.sub("", line) if drops_label else line
    return "".join(_NUMBER.sub("#", _ungrouped(text)).split()).casefold()


@lru_cache(maxsize=8)  # A whole class has the same answers.
def shapes_of_lines(texts: tuple[str, ...], drops_label: bool) -> set[str]:
    """Return the shape of each line of some texts."""
    lines = {line for text in texts for line in text.split("\n")}
    return {shape(line, drops_label) for line in lines}


@lru_cache(maxsize=64)
def shapes_in_input(given: bytes) -> set[str]:
    """Return the shape of each line, and of each word, that a program was given."""
    text = given.decode("utf-8-sig", "replace")
    return {shape(x, drops_label=False) for x in {*text.splitlines(), *text.split()}}
