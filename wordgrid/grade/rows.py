"""One person's result: which of their work counts, and what the staff add to it."""

from __future__ import annotations

from typing import NamedTuple

from wordgrid.console import counted
from wordgrid.grade import due
from wordgrid.grade.student import Candidate, Person, Version
from wordgrid.marker import report
from wordgrid.marker.marks import STYLE, Marks, Part, rounded


class Marked(NamedTuple):
    """A candidate and its marks."""

    work: Candidate
    marks: Marks


class Row(NamedTuple):
    """A line of the table and of the spreadsheet."""

    name: str  # the submission's
    person: Person
    marks: Marks
    is_absent: bool = False
    is_late: bool = False
    graded: Version | None = None  # the one that a due date has chosen
    remark: str = ""  # on that choice
    late_score: float | None = None  # of later work, whether or not that counts
    days_late: int | None = None

    def report(self) -> str:
        """Return the person's report, below a line on which work it is about."""
        text = "".join(report.report(self.marks))
        if not self.graded:
            return text
        about = f"Graded: {self.graded.name}, of {due.shown(self.graded.time)}"
        remark = "late" if self.is_late else self.remark
        return f"{about} ({remark}).\n\n{text}" if remark else f"{about}.\n\n{text}"


def row_of(
    person: Person, marked: list[Marked], style_points: float, penalty: float | None
) -> Row:
    """Return a person's row, given their marked work and any percentage a late day."""
    own = [
        Marked(work, _charged(_with_style(marks, person, style_points), work, penalty))
        for work, marks in marked
    ]
    in_time = [each for each in own if not each.work.days_late]
    later = [each for each in own if each.work.days_late]
    on_time = max(in_time, key=_rank, default=None)
    late = max(later, key=_rank, default=None)

    chosen = on_time or late
    # The staff's own starter files are always on time, but they solve nothing.
    has_work = any(each.marks.solves_any for each in in_time)
    if on_time and late and _late_counts(on_time, late, has_work, penalty):
        chosen = late
    assert chosen
    work, marks = chosen
    row = Row(
        name=work.submission,
        person=person,
        marks=marks._replace(adjust=person.adjust, comment=person.comment),
        is_late=bool(work.days_late),
        graded=work.version,
        remark="" if work.days_late else _remark(chosen, in_time, later),
    )
    if late and not late.marks.unmarked:
        return row._replace(late_score=late.marks.earned, days_late=late.work.days_late)
    return row


def _with_style(marks: Marks, person: Person, most: float) -> Marks:
    if not most:
        return marks
    parts = [*marks.parts, Part(STYLE, person.style or 0, most)]
    return marks._replace(parts=parts, awaits_style=person.style is None)


def _charged(marks: Marks, work: Candidate, daily: float | None) -> Marks:
    """Return marks less a percentage for each day that the work is late."""
    if not (daily and work.days_late):
        return marks
    percentage = min(daily * work.days_late, 100)
    points = rounded(marks.earned * percentage / 100)
    days = counted(work.days_late, "day")
    return marks._replace(
        penalty=points,
        penalty_sum=f"{days} at {daily:g}% is {percentage:g}%, "
        f"and {marks.earned} - {points} = {rounded(marks.earned - points)}",
    )


def _rank(marked: Marked) -> tuple[bool, float, bool, int]:
    """Return how good some work is. What we failed to mark might have been the best."""
    work, marks = marked
    return bool(marks.unmarked), marks.score, marks.solves_any, -work.days_late


def _late_counts(
    on_time: Marked, late: Marked, has_work: bool, penalty: float | None
) -> bool:
    """Tell whether late work takes the place of what was there in time."""
    if on_time.marks.unmarked or (has_work and penalty is None):
        return False
    gain = late.marks.score - on_time.marks.score
    return bool(late.marks.unmarked) or gain > 0 or (gain == 0 and not has_work)


def _remark(chosen: Marked, in_time: list[Marked], later: list[Marked]) -> str:
    """Return what is said of on-time work that is not simply the student's latest."""
    remarks = []
    if chosen is not in_time[0]:
        remarks.append("the best of several branches or repositories")
    if times := [work.version.time for work, _ in later if work.version]:
        remarks.append(f"later work was passed over, up to {due.shown(max(times))}")
        _, best = max(later, key=_rank)
        if best.penalty_sum:
            remarks.append(best.penalty_sum)
    return "; ".join(remarks)
