"""Marks as text for a student."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from textwrap import indent

from wordgrid.common.console import printable
from wordgrid.grading.marker.judging.verdict import Verdict
from wordgrid.grading.marker.marks import STYLE, Marks

_MOST_NAMED = 4  # cases on one FAIL line


def report(marks: Marks) -> Iterator[str]:
    """Yield what one student is told: mistakes, failed cases, points and a count."""
    yield notices(marks)
    if marks.withheld:
        yield f"No score yet: {marks.withheld}.\n"
        return
    yield from marks.feedback.values()
    yield from failures(marks, marks.verdicts)
    yield from _points(marks)
    if marks.comment:
        yield comment(marks)
    passed = sum(verdict.passed for verdict in marks.verdicts)
    yield f"{passed} passed, {len(marks.verdicts) - passed} failed\n"


def _points(marks: Marks) -> Iterator[str]:
    if marks.is_rubric:
        for part in marks.parts:
            if part.name == STYLE and marks.awaits_style:
                yield f"{part.name}: not marked yet\n"
            else:
                yield (
                    f"{part.name}: {part.score}/{part.most}  {part.why}".rstrip() + "\n"
                )
            yield from (f"  {detail}\n" for detail in part.details)
    yield changes(marks)
    is_just_a_count = all(
        x.most == 1 and x.score in (0, 1) for x in marks.parts
    ) and not changes(marks)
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


def comment(marks: Marks) -> str:
    """Return the staff's comment, with any further lines of it below the first."""
    return "Comment: " + marks.comment.replace("\n", "\n         ") + "\n"


def notices(marks: Marks) -> str:
    """Return what the student is told of the files that they handed in."""
    counted = f"Marked: {marks.counted}.\n\n" if marks.counted else ""
    return counted + "".join(f"Note: {notice}.\n\n" for notice in marks.notices)


def failures(marks: Marks, verdicts: Sequence[Verdict]) -> Iterator[str]:
    """Yield a FAIL line for the cases that mistakes explain, and any other's detail."""
    shown = {finding.case for finding in marks.mistakes if finding.is_explained}
    by_kind: dict[str, list[str]] = {}
    for name, kind, *_ in verdicts:
        if kind and name in shown:
            by_kind.setdefault(str(kind), []).append(printable(name))
    for ending, names in by_kind.items():
        yield f"FAIL {_some_of(names)}: {ending}\n"
    for name, kind, detail, *_ in verdicts:
        if kind and name not in shown:
            yield f"FAIL {printable(name)}: {kind}\n{indent(detail, '  ')}\n"


def _some_of(names: list[str]) -> str:
    if len(names) <= _MOST_NAMED:
        return ", ".join(names)
    shown = names[: _MOST_NAMED - 1]
    return f"{', '.join(shown)} and {len(names) - len(shown)} more"
