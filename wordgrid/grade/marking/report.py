"""Marks as text for a student."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from textwrap import indent

from wordgrid.grade.marking.marks import Marks
from wordgrid.grade.running.verdict import Verdict


def report(marks: Marks) -> Iterator[str]:
    """Yield what one student is told: mistakes, failed cases, points and a count."""
    yield notices(marks)
    yield from marks.feedback.values()
    yield from failures(marks, marks.verdicts)
    if marks.is_rubric:
        for name, score, most, why in marks.parts:
            yield f"{name}: {score}/{most}  {why}".rstrip() + "\n"
    if marks.unmarked:
        yield f"No score, through no fault of yours: {marks.unmarked}\n"
    elif any(part.most != 1 for part in marks.parts):
        yield f"Score: {marks.score}/{marks.most}\n"
    passed = sum(verdict.passed for verdict in marks.verdicts)
    yield f"{passed} passed, {len(marks.verdicts) - passed} failed\n"


def notices(marks: Marks) -> str:
    """Return what the student is told of the files that they handed in."""
    return "".join(f"Note: {notice}.\n\n" for notice in marks.notices)


def failures(marks: Marks, verdicts: Sequence[Verdict]) -> Iterator[str]:
    """Yield some cases' FAIL lines, with the detail where no mistake shows it."""
    shown = {finding.case for finding in marks.mistakes if finding.is_explained}
    for name, kind, detail in verdicts:
        if kind:
            below = "" if name in shown else f"{indent(detail, '  ')}\n"
            yield f"FAIL {name}: {kind}\n{below}"
