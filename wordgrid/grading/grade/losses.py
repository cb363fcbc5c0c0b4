"""The little of each student's runs that is kept, to see how a whole class fails."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from wordgrid.grading.marker.assignment import Slip
from wordgrid.grading.marker.feedback import differences
from wordgrid.grading.marker.judging.lines import Marked, without_prompts
from wordgrid.grading.marker.judging.outputs import ink
from wordgrid.grading.marker.program import Attempt
from wordgrid.grading.marker.running.run import as_text

_AROUND = 30  # characters on each side of a difference


class Losses(NamedTuple):
    """Where one student lost points."""

    slips: Mapping[Slip, str] = {}  # each with an example
    # For each case that came to its own end: equal for all who fail it in one way
    ways: Mapping[str, int] = {}


def losses_in(attempts: Sequence[Attempt]) -> Losses:
    """Return the slips that cost something, and the way in which each case failed."""
    slips: dict[Slip, str] = {}
    for attempt in attempts:
        for slip in attempt.verdict.slips:
            slips[slip] = slips.get(slip) or _example(attempt, slip)
    failed = (each for each in attempts if each.finished and not each.verdict.passed)
    return Losses(slips, {each.case.name: _way(each) for each in failed})


def _example(attempt: Attempt, slip: Slip) -> str:
    shown = differences.example(attempt, slip)
    if not shown:
        return ""
    row = shown[1]
    if slip != Slip.PROMPTS:  # What was typed is beside the point.
        ours, theirs = (
            x and x._replace(asides=()) for x in (row.expected, row.printed)
        )
        row = row._replace(expected=ours, printed=theirs)
    right, given = map(_quoted, row.on_screen())
    return f"has {given} for {right} in case {attempt.case.name}"


def _quoted(line: Marked | None) -> str:
    if not line:
        return "no line"
    return repr(line.before[-_AROUND:] + (line.within + line.after)[: 2 * _AROUND])


def _way(attempt: Attempt) -> int:
    outcome = attempt.outcome
    if attempt.case.check:
        return hash(outcome.stderr)
    answers = without_prompts(as_text(outcome.stdout), outcome.prompts).text
    return hash(
        (ink(answers).casefold(), bool(outcome.status), *outcome.written.values())
    )
