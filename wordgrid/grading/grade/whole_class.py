"""Put a whole class through the marker."""

from __future__ import annotations

from typing import NamedTuple

from wordgrid.common import console
from wordgrid.grading.grade.collecting.own_work import OwnWork, Survey
from wordgrid.grading.grade.collecting.submission import Submission, Version
from wordgrid.grading.grade.output_files import Saver
from wordgrid.grading.grade.progress import Progress
from wordgrid.grading.grade.review.folder import Review
from wordgrid.grading.grade.roster.person import Person
from wordgrid.grading.grade.rows import (
    MarkedVersion,
    Row,
    row_of,
    row_of_absent,
    with_places_noted,
    withheld_for,
)
from wordgrid.grading.marker.judging.verdict import Verdict
from wordgrid.grading.marker.marking import mark
from wordgrid.grading.marker.marks import STYLE, Evidence, Marks, Scheme
from wordgrid.grading.marker.plan import Plan
from wordgrid.grading.marker.program import Unmarked
from wordgrid.grading.marker.running import jobs, runner

_MOST_NAMED = 20
_NO_OWN_PROGRAM = (
    "no program is surely their own; to mark one, name its folder in the roster's "
    "column work"
)
_FOR_A_TEAM = (
    "Any marks for style, and any adjustment, are in each member's own report."
)


class Rules(NamedTuple):
    """How everyone is marked."""

    plan: Plan
    limits: runner.Limits
    points: Scheme
    style_points: float
    late_penalty: float | None  # percent for each day
    survey: Survey
    explains: bool  # whether mistakes get their examples

    @property
    def parts(self) -> dict[str, float]:
        """The most points for all that earns any."""
        return self.points.points | (
            {STYLE: self.style_points} if self.style_points else {}
        )

    @property
    def all_visible(self) -> dict[str, str]:
        """The visibility under which every case and part is shown."""
        cases = [case.name for case in self.plan.cases]
        return dict.fromkeys([*self.parts, *cases], "visible")


def rows_of_class(
    everyone: list[Submission], rules: Rules, saver: Saver, review: Review | None
) -> list[Row]:
    """Return each person's row, having saved their reports. The absent come last."""
    present = [submission for submission in everyone if not submission.is_absent]

    def rows_of(submission: Submission) -> list[Row]:
        marked = _marked_versions(submission, rules)
        rows = [
            row_of(person, marked, rules.style_points, rules.late_penalty)
            for person in submission.people or [Person(submission.id)]
        ]
        if submission.is_late:
            rows = [row._replace(is_late=True) for row in rows]
        if not (runner.cancelled.is_set() or console.was_interrupted()):
            _save_reports(submission, rows, marked, rules, saver)
            if review:
                review.add(submission, rows, marked)
        return rows if len(present) == 1 else list(map(_brief, rows))

    progress = Progress([each.name for each in present])
    try:
        with progress:
            done = jobs.results(present, rows_of, progress.show)
    except OSError:
        console.say(saver.failures())
        raise
    absent = [
        row_of_absent(submission, rules.parts)
        for submission in everyone
        if submission.is_absent
    ]
    return with_places_noted([row for rows in done for row in rows]) + absent


def _marked_versions(submission: Submission, rules: Rules) -> list[MarkedVersion]:
    """Return the versions with their marks, less any that could not do better."""
    as_it_is = Version(submission.name, submission.files)
    if submission.open_until:
        return [MarkedVersion(as_it_is, withheld_for(submission.open_until))]
    if submission.fault:
        return [MarkedVersion(as_it_is, _unmarked(submission.fault))]
    marked = []
    with_full_marks: list[Version] = []
    for version in submission.versions:
        # Late work is marked in any case, as the spreadsheet shows what it earns.
        if any(_is_as_early(full, version) for full in with_full_marks):
            continue
        result = _marks(version, rules)
        if left_out := [x.revision.name for x in submission.left_out if x.revision]:
            names = console.abridged(left_out, _MOST_NAMED)
            notice = f"there are too many versions, so these are not marked: {names}"
            result = result._replace(notices=[*result.notices, notice])
        marked.append(MarkedVersion(version, result))
        if result.is_full and not result.withheld:
            with_full_marks.append(version)
    withheld = [each for each in marked if each.marks.withheld]
    others = [each for each in marked if not each.marks.withheld]
    has_own_program = any(
        x.marks.evidence.copy.names or x.marks.unmarked for x in others
    )
    return others if has_own_program or not withheld else withheld[:1]


def _is_as_early(one: Version, other: Version) -> bool:
    """Tell whether both are on time, or both are late and the first is no later."""
    return one.days_late == other.days_late or 0 < one.days_late < other.days_late


def _marks(version: Version, rules: Rules) -> Marks:
    """Return a version's marks. A failure of ours leaves just that one unmarked."""
    try:
        return _of_own_work(version, rules)
    except OSError:  # The machine has failed, and would for everyone.
        raise
    except Exception as error:
        return _unmarked(str(error) if isinstance(error, Unmarked) else repr(error))


def _of_own_work(version: Version, rules: Rules) -> Marks:
    own = OwnWork(version.files, passed_over=[], has_program=True)
    if not version.is_staffs_choice:
        own = rules.survey.own_work(version.files)
    notices = []
    if own.passed_over:
        names = console.printable(console.abridged(own.passed_over, _MOST_NAMED))
        notices.append(f"passed over, as another submission has the same file: {names}")
        if not own.has_program:
            return Marks([], [], notices=notices, withheld=_NO_OWN_PROGRAM)
    visibility = rules.all_visible if rules.explains else {}
    usual = rules.survey.usual[rules.plan.assignment.program]
    marks = mark(own.files, rules.plan, rules.limits, rules.points, visibility, usual)
    return marks._replace(notices=[*notices, *marks.notices])


def _unmarked(cause: str) -> Marks:
    return Marks([], [], unmarked=console.printable(cause)[:200])


def _save_reports(
    submission: Submission,
    rows: list[Row],
    marked: list[MarkedVersion],
    rules: Rules,
    saver: Saver,
) -> None:
    """Save a report for the submission. A team's holds no member's own marks."""
    if submission.open_until:  # It would quote the secret cases.
        saver.withdraw_reports(submission)
        return
    if len(rows) == 1:
        saver.save_report(submission, rows[0].report())
        return
    shared = row_of(Person(comment=_FOR_A_TEAM), marked, 0, rules.late_penalty)
    saver.save_report(submission, shared.report())
    for row in rows:
        saver.save_own_report(submission, row.person, row.report())


def _brief(row: Row) -> Row:
    """Return only what a table needs, so that a class takes little memory."""
    marked = row.marks
    verdicts = [Verdict(v.name, v.kind) if v.has_run else v for v in marked.verdicts]
    one_of_each = {
        (f.title, f.general_title): f._replace(evidence=()) for f in marked.mistakes
    }
    mistakes = list(one_of_each.values())
    return row._replace(
        marks=marked._replace(
            verdicts=verdicts, feedback={}, mistakes=mistakes, evidence=Evidence()
        )
    )
