"""Marks as text for a student."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from textwrap import indent

from wordgrid.console import printable
from wordgrid.marker.marks import STYLE, Marks
from wordgrid.marker.running.verdict import Verdict


def report(marks: Marks) -> Iterator[str]:
    """Yield what one student is told: mistakes, failed cases, points and a count."""
    yield notices(marks)
    yield from marks.feedback.values()
    yield from failures(marks, marks.verdicts)
    yield from _points(marks)
    if marks.comment:
        yield f"Comment: {marks.comment}\n"
    passed = sum(verdict.passed for verdict in marks.verdicts)
    yield f"{passed} passed, {len(marks.verdicts) - passed} failed\n"


def _points(marks: Marks) -> Iterator[str]:
    if marks.is_rubric:
        for name, score, most, why, _ in marks.parts:
            if name == STYLE and marks.awaits_style:
                yield f"{name}: not marked yet\n"
            else:
                yield f"{name}: {score}/{most}  {why}".rstrip() + "\n"
    yield changes(marks)
    is_just_a_count = all(part.most == 1 for part in marks.parts) and not changes(marks)
    if marks.unmarked:
        yield f"No score, through no fault of yours: {marks.unmarked}\n"
    elif not marks.has_score:
        yield f"Points so far: {marks.score}/{marks.most_so_far}\n"
        if marks.awaits_policy:
            yield "No score yet: the staff are to decide what late work earns.\n"
    elif not is_just_a_count:
        yield f"Score: {marks.score}/{marks.most}\n"


def changes(marks: Marks) -> str:
    """Return a line for each change that the staff have made to the points."""
    late = f"late: {marks.penalty_sum}\n" if marks.penalty_sum else ""
    return f"{late}adjust: {marks.adjust:+}\n" if marks.adjust else late


def notices(marks: Marks) -> str:
    """Return what the student is told of the files that they handed in."""
    counted = f"Marked: {marks.counted}.\n\n" if marks.counted else ""
    return counted + "".join(f"Note: {notice}.\n\n" for notice in marks.notices)


def failures(marks: Marks, verdicts: Sequence[Verdict]) -> Iterator[str]:
    """Yield some cases' FAIL lines, with the detail where no mistake shows it."""
    shown = {finding.case for finding in marks.mistakes if finding.is_explained}
    for name, kind, detail in verdicts:
        if kind:
            below = "" if name in shown else f"{indent(detail, '  ')}\n"
            yield f"FAIL {printable(name)}: {kind}\n{below}"
