"""What staff should know of a class. stderr and the review page both tell it."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wordgrid.common.console import abridged, counted
from wordgrid.grading import settings
from wordgrid.grading.grade.rows import OFF_MAIN_LINE, Row
from wordgrid.grading.loading import CaseFolder
from wordgrid.grading.marker.assignment import Slip
from wordgrid.grading.marker.judging.verdict import Kind

_COMMONEST = 10  # mistakes in a summary


class SlipCost(NamedTuple):
    """What one slip has cost a class."""

    slip: Slip
    students: int
    example: str
    setting: str  # the line that says what it costs, and its file


def lines(rows: list[Row], folder: CaseFolder) -> Iterator[str]:
    """Yield the commonest mistakes, the slips, and the students to look at."""
    for title, count in commonest_mistakes(rows)[:_COMMONEST]:
        yield f"{counted(count, 'student')}: {title}"
    for slip, students, example, setting in slip_costs(rows, folder):
        told = [f"{counted(students, 'student')} lost points by {slip}", example]
        yield "; ".join(filter(None, [*told, f"its cost is {setting}"]))
    yield from doubtful_cases(rows)
    # A team has several rows.
    in_person = {row.name: reasons_to_look(row) for row in rows}
    for name, reasons in in_person.items():
        if reasons:
            yield f"look at {name}: {'; '.join(reasons)}"


def commonest_mistakes(rows: list[Row]) -> list[tuple[str, int]]:
    """Return each mistake's title and how many make it, the commonest first."""
    return Counter(title for row in rows for title in mistakes_of(row)).most_common()


def mistakes_of(row: Row) -> list[str]:
    """Return the titles of a person's mistakes, in the words that a class shares."""
    if row.why_not_run:
        return []
    explained = (
        finding
        for finding in row.marks.mistakes
        if finding.is_explained and not finding.slip
    )
    return sorted({finding.general_title or finding.title for finding in explained})


def reasons_to_look(row: Row) -> list[str]:
    """Return why a person should look at some work, if they should."""
    marks = row.marks
    reasons = [*marks.notices, row.why_not_run, row.look]
    kinds = {verdict.kind for verdict in marks.verdicts}
    if fatal := [finding for finding in marks.mistakes if finding.stops_start]:
        reasons.append(f"it cannot start. {fatal[0].title.removesuffix('.')}")
    elif kinds == {Kind.CRASH}:
        reasons.append("it crashes on every case")
    if Kind.BLOCKED in kinds:
        reasons.append("the sandbox stopped it")
    if kinds - {Kind.PASSED} == {Kind.WHITESPACE}:
        reasons.append("every failure is whitespace")
    if row.graded and not row.graded.is_main:
        reasons.append(f"its best work, {row.graded.name}, is {OFF_MAIN_LINE}")
    return [reason for reason in reasons if reason]


def awaiting_policy(rows: list[Row]) -> Iterator[str]:
    """Yield a line on those whose later work would earn more, if there are any."""
    if names := dict.fromkeys(row.name for row in rows if row.marks.awaits_policy):
        yield (
            f"no score for {', '.join(names)}, whose later work would earn more; add "
            "--late-penalty PERCENT (100 refuses late work, and 0 forgives it), "
            "or give them a later due in the roster"
        )


def slip_costs(rows: list[Row], folder: CaseFolder) -> Iterator[SlipCost]:
    """Yield each slip by which anyone has lost points, the commonest first."""
    counts = Counter(slip for row in rows for slip in row.losses.slips)
    for slip, count in counts.most_common():
        shown = (row for row in rows if row.losses.slips.get(slip))
        examples = (
            f"for example, {row.name} {row.losses.slips[slip]}" for row in shown
        )
        line = f"{slip} = {folder.plan.assignment.slips[slip]:g}"
        setting = f"{line} under [slips] in {folder.path / settings.FILE}"
        yield SlipCost(slip, count, next(examples, ""), setting)


def doubtful_cases(rows: list[Row]) -> Iterator[str]:
    """Yield a line on the cases that nobody passes, and that most fail in one way."""
    ran = list({row.name: row for row in rows if not row.why_not_run}.values())
    passed = {x.name for row in ran for x in row.marks.verdicts if x.passed}
    ways = Counter(each for row in ran for each in row.losses.ways.items())
    alike = [case for (case, _), count in ways.items() if count > max(len(ran) / 2, 1)]
    if doubtful := [case for case in alike if case not in passed]:
        yield (
            f"everyone fails {abridged(doubtful, 10)}, and most in the same way, "
            "so the case may be at fault; look at what it expects"
        )
