"""The slips that are the very exercise, as capitals are in lower-casing a line."""

from __future__ import annotations

import re

from wordgrid.grading.marker.assignment import Slip
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.judging.outputs import ink
from wordgrid.grading.marker.running.run import as_text
from wordgrid.grading.own_layout import answers_of

_MOST_LINES, _LONGEST_LINE = 200, 500  # of a case, that are looked at
_LAID_OUT = re.compile(r"^\s+\S|\S(  +|\t)\S")  # "  #", or "tea    3.00"
_WORD = re.compile(r"[^\W\d]{2}")


def exercises(cases: list[Case]) -> dict[Slip, str]:
    """Return each such slip, with what shows it to be one."""
    outputs = [_lines_of(case) for case in cases]
    # A menu may say "Add" whatever is typed, and "add" may be typed.
    fixed = set(outputs[0]).intersection(*outputs) if len(outputs) > 1 else set()
    found: dict[Slip, str] = {}
    for case, lines in zip(cases, outputs):
        own = [line for line in lines if line not in fixed]
        typed = as_text(case.run.stdin).splitlines()[:_MOST_LINES]
        for given in [*typed, *case.run.arguments]:
            for slip in _changes(given[:_LONGEST_LINE], own):
                what = "capitals" if slip == Slip.CAPITALS else "spacing"
                found.setdefault(slip, f"the input comes back with other {what}")
        if any(map(_LAID_OUT.search, lines)):
            found.setdefault(Slip.SPACING, "lines are indented, or set in columns")
    return found


def _lines_of(case: Case) -> list[str]:
    texts = answers_of(case)
    lines = (line for text in texts for line in text.split("\n")[:_MOST_LINES])
    return [line[:_LONGEST_LINE] for line in lines]


def _changes(given: str, lines: list[str]) -> set[Slip]:
    """Return how a line of the input is changed, if it comes back in the output."""
    if not _WORD.search(given) or any(given in line for line in lines):
        return set()
    letters = ink(given).casefold()
    near = [line for line in lines if letters in ink(line).casefold()]
    if not near:
        return set()
    # "no" does not come back in "Nothing", so it must be whole words.
    whole = re.compile(
        r"(?i)(?<!\w)" + r"\s*".join(map(re.escape, ink(given))) + r"(?!\w)"
    )
    changes = set()
    for echo in (found[0] for line in near for found in whole.finditer(line)):
        if ink(echo) != ink(given):
            changes.add(Slip.CAPITALS)
        if echo.casefold() != given.rstrip().casefold():
            changes.add(Slip.SPACING)
    return changes
