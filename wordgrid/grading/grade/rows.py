"""One person's result: which of their work counts, and what the staff add to it."""

from __future__ import annotations

from datetime import datetime
from typing import NamedTuple

from wordgrid.common.console import counted
from wordgrid.common.sheets import NO_SUBMISSION
from wordgrid.grading.grade import due
from wordgrid.grading.grade.collecting.submission import Revision, Submission, Version
from wordgrid.grading.grade.losses import Losses, losses_in
from wordgrid.grading.grade.roster.person import Person
from wordgrid.grading.marker import report
from wordgrid.grading.marker.marks import STYLE, Marks, Part, Standing, rounded
from wordgrid.grading.marker.work.copies import place_of

OFF_MAIN_LINE = "not on the branch that is checked out"


class MarkedVersion(NamedTuple):
    """A version and its marks."""

    work: Version
    marks: Marks


class Row(NamedTuple):
    """A line of the table and of the spreadsheet."""

    name: str  # the submission's
    person: Person
    marks: Marks
    is_absent: bool = False
    is_late: bool = False
    graded: Revision | None = None  # the one that a due date has chosen
    remark: str = ""  # on that choice
    late_score: float | None = None  # of later work, whether or not that counts
    days_late: int | None = None
    version: Version | None = None  # that counted
    losses: Losses = Losses()
    folder: str | None = None  # of the program that counted, unless staff chose it
    look: str = ""  # why that folder needs a look

    @property
    def has_marks(self) -> bool:
        """Whether there are any points to show, final or not."""
        is_left_blank = self.is_absent and self.person.adjust is None
        return not (self.marks.unmarked or self.marks.withheld or is_left_blank)

    @property
    def why_not_run(self) -> str:
        """Why its work could not be run or marked, if it could not."""
        if self.marks.withheld:
            return self.marks.withheld
        if self.is_absent:
            return NO_SUBMISSION
        unrun = (each.detail for each in self.marks.verdicts if not each.has_run)
        return next(unrun, self.marks.unmarked)

    def report(self) -> str:
        """Return the person's report, below a line on which work it is about."""
        text = "".join(report.report(self.marks))
        if not self.graded:
            return f"Graded: {self.remark}.\n\n{text}" if self.remark else text
        about = f"Graded: {self.graded.dated_name}"
        remark = "; ".join(filter(None, ["late" if self.is_late else "", self.remark]))
        return f"{about} ({remark}).\n\n{text}" if remark else f"{about}.\n\n{text}"


def row_of(
    person: Person,
    marked: list[MarkedVersion],
    style_points: float,
    penalty: float | None,
) -> Row:
    """Return a person's row, given their marked work and any percentage a late day."""
    own = [
        MarkedVersion(
            work, _charged(_with_style(marks, person, style_points), work, penalty)
        )
        for work, marks in marked
    ]
    in_time = [each for each in own if not each.work.days_late]
    later = [each for each in own if each.work.days_late]
    on_time = max(in_time, key=_rank, default=None)
    late = max(later, key=_rank, default=None)

    chosen = _choice(on_time, late, penalty)
    work, marks = chosen
    row = Row(
        name=work.submission,
        person=person,
        marks=marks._replace(adjust=person.adjust or 0, comment=person.comment),
        is_late=bool(work.days_late),
        graded=work.revision,
        remark=_remark(chosen, in_time, later),
        version=work,
        folder=_folder_of(chosen),
        losses=losses_in(marks.evidence.attempts),
    )
    if late and not (late.marks.unmarked or late.marks.withheld):
        return row._replace(late_score=late.marks.earned, days_late=late.work.days_late)
    return row


def row_of_absent(absent: Submission, most: dict[str, float]) -> Row:
    """Return the row of someone who handed in nothing. Any `adjust` is their score."""
    (person,) = absent.people
    parts = [Part(part, 0, points) for part, points in most.items()]
    marks = Marks([], parts, adjust=person.adjust or 0, comment=person.comment)
    if absent.open_until:
        marks = withheld_for(absent.open_until)
    return Row(absent.name, person, marks, is_absent=True)


def withheld_for(extension: datetime) -> Marks:
    """Return the marks of someone who may still hand in."""
    return Marks(
        [], [], withheld=f"their extension is open until {due.shown(extension)}"
    )


def with_places_noted(rows: list[Row]) -> list[Row]:
    """Return the rows, with a note on any whose program is not where most are.

    That goes by what counted, as everyone may also have last week's lab2/main.py.
    """
    scores: dict[str, list[float]] = {}
    for row in {row.name: row for row in rows}.values():  # A team counts once.
        if row.folder is not None:
            scores.setdefault(row.folder, []).append(row.marks.earned)
    usual = max(
        sorted(scores),
        key=lambda folder: (
            len(scores[folder]),
            -folder.count("/"),
            max(scores[folder]),
        ),
        default="",
    )

    def noted(row: Row) -> Row:
        if row.folder is None or row.folder == usual:
            return row
        own, most = (f"in {x}" if x else "at the top" for x in (row.folder, usual))
        return row._replace(look=f"its program is {own}, and most are {most}")

    return list(map(noted, rows))


def _folder_of(chosen: MarkedVersion) -> str | None:
    copy = chosen.marks.evidence.copy
    if chosen.work.is_staffs_choice or not copy.names:
        return None
    return place_of(copy.folder)


def _with_style(marks: Marks, person: Person, most: float) -> Marks:
    if not most or marks.withheld:
        return marks
    parts = [*marks.parts, Part(STYLE, person.style or 0, most)]
    return marks._replace(parts=parts, awaits_style=person.style is None)


def _charged(marks: Marks, work: Version, daily: float | None) -> Marks:
    """Return marks less a percentage for each day that the work is late."""
    if not (daily and work.days_late) or marks.withheld:
        return marks
    percentage = min(daily * work.days_late, 100)
    points = rounded(marks.earned * percentage / 100)
    days = counted(work.days_late, "day")
    return marks._replace(
        penalty=points,
        penalty_sum=f"{days} at {daily:g}% is {percentage:g}%, "
        f"and {marks.earned} - {points} = {rounded(marks.earned - points)}",
    )


def _rank(marked: MarkedVersion) -> tuple[Standing, int]:
    return marked.marks.standing, -marked.work.days_late


def _choice(
    on_time: MarkedVersion | None, late: MarkedVersion | None, penalty: float | None
) -> MarkedVersion:
    """Return the better of the two. Without a penalty, which that is must wait."""
    if not (on_time and late) or penalty == 100:
        chosen = on_time or late
    elif penalty is None and not late.marks.unmarked:
        chosen = on_time
    else:
        chosen = max(on_time, late, key=_rank)
    assert chosen
    to_beat = on_time.marks.score if on_time else 0
    if penalty is None and late and late.marks.score > to_beat:
        return MarkedVersion(
            chosen.work, chosen.marks._replace(awaits_policy=not chosen.marks.unmarked)
        )
    return chosen


def _remark(
    chosen: MarkedVersion, in_time: list[MarkedVersion], later: list[MarkedVersion]
) -> str:
    """Return what is said of work that is not simply the student's latest."""
    work, marks = chosen
    if work.is_staffs_choice:
        return "work that the staff have put in place of what was handed in"
    remarks = []
    if work.revision and not work.revision.is_main:
        remarks.append(OFF_MAIN_LINE)
    elif not work.days_late and work is not in_time[0].work:
        remarks.append("the best of several branches or repositories")
    times = [each.work.revision.time for each in later if each.work.revision]
    if times and not (work.days_late or marks.awaits_policy):
        remarks.append(f"later work was passed over, up to {due.shown(max(times))}")
    return "; ".join(remarks)
