"""`wordgrid grade`: its arguments, and what it does with them."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator
from datetime import datetime
from pathlib import Path

from wordgrid.common import console, saving, sheets
from wordgrid.common.console import Notes
from wordgrid.grading import arguments
from wordgrid.grading.grade import due, summary, tables, whole_class
from wordgrid.grading.grade.collecting import gathering, versions
from wordgrid.grading.grade.collecting.own_work import Survey
from wordgrid.grading.grade.collecting.submission import Submission
from wordgrid.grading.grade.output_files import Saver, cache_beside
from wordgrid.grading.grade.review.folder import Review
from wordgrid.grading.grade.review.identity import identity_of
from wordgrid.grading.grade.roster import edits, reading
from wordgrid.grading.grade.roster.enrolment import Roster
from wordgrid.grading.grade.rows import Row
from wordgrid.grading.loading import CaseFolder
from wordgrid.grading.marker import marks, results
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.marks import STYLE
from wordgrid.grading.marker.running import packages, probe, runner


def add_arguments(parser: ArgumentParser) -> None:
    """Describe the command line."""
    add = parser.add_argument
    add(
        "submissions",
        type=Path,
        nargs="+",
        metavar="SUBMISSION",
        help="a folder, a zip, a program, or a course site's download",
    )
    arguments.add_cases(parser)
    arguments.add_timeout(parser)
    arguments.add_marking(parser)
    add(
        "--roster",
        action="append",
        default=[],
        metavar="FILE",
        help="a list of the class, or what the review page saved; may be repeated",
    )
    add(
        "--due",
        type=_moment,
        metavar="TIME",
        help="grade commits or Blackboard attempts as they were: '2027-02-28 23:59'",
    )
    add(
        "--late-penalty",
        type=_percentage,
        metavar="PERCENT",
        help="what each started day costs late work; 100 refuses it, and 0 forgives it",
    )
    add("--results", type=Path, metavar="FILE", help="write Gradescope's results.json")
    add("--csv", type=Path, metavar="FILE", help="write the scores as a spreadsheet")
    add("--feedback", type=Path, metavar="DIR", help="write each student's report")
    add(
        "--review",
        type=Path,
        metavar="DIR",
        help="write a page for reading and marking",
    )
    add("--no-sandbox", action="store_true", help="run students' code with your rights")


def run(options: Namespace) -> Iterator[str]:
    """Yield the output. All that can be checked is checked before anything runs."""
    notes = Notes()
    style_points, weights = _split_style(options)
    folder, points = arguments.load(options.cases, options.rubric, weights)
    plan = folder.plan
    everyone = _everyone(options, folder, style_points, notes)
    _check_outputs(options, everyone)
    review = None
    if options.review:
        review = Review(options.review, options.submissions, everyone, folder)
    packages.check(plan.assignment.packages)
    limits = _limits(options, everyone, plan.assignment)
    saver = Saver(options.feedback, options.results, options.csv, everyone)
    arguments.warn_of(folder)
    notes.say()

    is_class = len(everyone) > 1 or bool(everyone[0].id or options.roster)
    # Explaining takes more runs, so it is done only where somebody will read it.
    explains = bool(options.feedback or options.results or review) or not is_class
    survey = Survey(everyone, plan.assignment, forgives_names=points.is_rubric)
    rules = whole_class.Rules(
        plan, limits, points, style_points, options.late_penalty, survey, explains
    )
    rows = whole_class.rows_of_class(everyone, rules, saver, review)

    _save_scores(options, rows, rules, saver, _has_due(options, everyone))
    if review:
        review.finish(rows, style_points, notes.about)
    if is_class:
        yield from tables.table(rows)
        print(end="", flush=True)  # so that the table comes first
        console.say(summary.lines(rows, folder))
    else:
        yield rows[0].report()
    console.say(summary.awaiting_policy(rows))
    _end(rows, saver.failures() + (review.failures if review else []))


def _split_style(options: Namespace) -> tuple[float, list[tuple[str, float]]]:
    """Return the N of --weight style=N, and the weights for the other parts."""
    if not options.rubric:
        return 0, options.weight
    others = [weight for weight in options.weight if weight[0] != STYLE]
    return marks.rounded(dict(options.weight).get(STYLE, 0)), others


def _everyone(
    options: Namespace, folder: CaseFolder, style_points: float, notes: Notes
) -> list[Submission]:
    """Return each submission, with its people and the versions to be graded."""
    assignment = folder.plan.assignment
    people, saved = reading.read(options.roster, style_points, notes)
    _check_are_for(folder, saved)
    roster = Roster(people) if people else None
    found = gathering.submissions_at(options.submissions, assignment, roster, notes)
    if roster:
        found = roster.enrolment(found, notes)
    if options.roster:
        found = edits.applied(saved, found, notes)
    if options.late_penalty is not None and not _has_due(options, found):
        raise ValueError("--late-penalty needs --due, or due dates in the roster")
    return versions.with_versions(found, options.due, assignment, notes)


def _check_are_for(folder: CaseFolder, saved: list[edits.Edit]) -> None:
    """Refuse marks that were typed for another assignment."""
    files = {edit.assignment: edit.file for edit in saved if edit.assignment}
    for tag, file in files.items():
        if not identity_of(folder).has(tag):
            title = tag.rpartition(" #")[0].removeprefix("'")[:100]
            raise ValueError(
                f"{file}: was saved for {title}, with other cases than these; if it is "
                "for this assignment after all, delete its column assignment"
            )


def _has_due(options: Namespace, everyone: list[Submission]) -> bool:
    """Tell whether the class or any one person has a due date."""
    own_dates = (person.due for submission in everyone for person in submission.people)
    return bool(options.due) or any(own_dates)


def _check_outputs(options: Namespace, everyone: list[Submission]) -> None:
    present = [submission for submission in everyone if not submission.is_absent]
    if options.results and len(present) > 1:
        raise ValueError("--results takes one submission; use --csv for a class")
    inputs = options.roster
    for path, suffix in ((options.results, ".json"), (options.csv, ".csv")):
        if path:
            saving.check_output(path, suffix, inputs)


def _limits(
    options: Namespace, everyone: list[Submission], assignment: Assignment
) -> runner.Limits:
    limits = runner.Limits(options.timeout, cache=cache_beside(options.csv))
    if not options.no_sandbox:
        inputs = [options.cases, *options.roster, *options.submissions]
        inputs += [
            person.work for submission in everyone for person in submission.people
        ]
        outputs = [
            options.feedback,
            options.results,
            options.csv,
            limits.cache,
            options.review,
        ]
        try:
            secrets = map(Path, filter(None, inputs + outputs))
            limits = probe.confined(limits, secrets, assignment.packages)
        except (ValueError, OSError) as error:
            raise ValueError(
                f"nothing was run, as it could not be confined: {error}; "
                "grade elsewhere, or add --no-sandbox to run students' code with "
                "your rights"
            ) from None
    console.say(runner.rehearse(limits))
    return limits


def _save_scores(
    options: Namespace,
    rows: list[Row],
    rules: whole_class.Rules,
    saver: Saver,
    has_due: bool,
) -> None:
    first = rows[0].marks
    if options.results and first.has_score and rows[0].has_marks:
        saver.save(options.results, results.document(first, rules.all_visible).encode())
    if options.csv:
        sheet = tables.spreadsheet(rows, rules.parts, bool(options.roster), has_due)
        saver.save_scores(options.csv, sheet)


def _end(rows: list[Row], unsaved: list[str]) -> None:
    """End with status 1 if any file was not saved or any student was not marked."""
    console.say(unsaved)
    if unmarked := [row for row in rows if row.marks.unmarked]:
        example = f"{unmarked[0].name}: {unmarked[0].marks.unmarked}"
        raise ValueError(f"{len(unmarked)} not marked, such as {example}")
    if unsaved:
        sys.exit(1)


def _moment(text: str) -> datetime:
    try:
        return due.moment(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None


def _percentage(text: str) -> float:
    percentage = sheets.number(text.removesuffix("%").strip())
    if percentage is None or not 0 <= percentage <= 100:
        raise ArgumentTypeError(f"{text!r} is not a percentage from 0 to 100")
    return percentage
