"""`wordgrid grade`: its arguments, and what it does with them."""

from __future__ import annotations

import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Iterator
from datetime import datetime
from pathlib import Path

from wordgrid import arguments, console, saving
from wordgrid.cases import Trial
from wordgrid.grade import due, output_files, roster, students, tables
from wordgrid.grade.student import Student
from wordgrid.marker import marks, report, results
from wordgrid.marker.marks import STYLE, Marks, Scheme
from wordgrid.marker.running import jobs, runner, sandbox
from wordgrid.marker.running.verdict import Unmarked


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
    arguments.add_marking(parser)
    add(
        "--roster",
        metavar="FILE",
        help="a CSV of ids and accounts, and of any due, style, adjust and comment",
    )
    add(
        "--due",
        type=_moment,
        metavar="TIME",
        help="grade the last commit or Blackboard attempt by then: '2027-02-28 23:59'",
    )
    add("--results", type=Path, metavar="FILE", help="write Gradescope's results.json")
    add("--csv", type=Path, metavar="FILE", help="write the scores as a spreadsheet")
    add("--feedback", type=Path, metavar="DIR", help="write each student's report")
    add(
        "--sandbox",
        action="store_true",
        help="confine each run with bubblewrap; without this, code has your rights",
    )


def run(options: Namespace) -> Iterator[str]:
    """Yield the output. All that can be checked is checked before anything runs."""
    style_points = _take_style(options)
    to_run, trials, points = arguments.load(options)
    everyone, notes = _everyone(options, trials, style_points)
    present = [student for student in everyone if not student.is_absent]
    _check_outputs(options, present)
    limits = _limits(options)
    report_files = output_files.report_files(options.feedback, present)
    arguments.warn_of(options.cases, to_run, trials, points)
    console.say(notes)

    is_class = len(everyone) > 1 or bool(everyone[0].id or options.roster)
    parts = [*points.points, STYLE] if style_points else list(points.points)
    visible = dict.fromkeys([*parts, *(trial.name for trial in trials)], "visible")
    # Explaining takes more runs, so it is done only where somebody will read it.
    explained = visible if options.feedback or options.results or not is_class else {}
    planned = filter(None, [*report_files.values(), options.results, options.csv])
    saver = output_files.Saver(planned)

    def mark(student: Student) -> Marks:
        marked = _marks(student, trials, limits, points, explained)
        marked = roster.with_own_marks(marked, student.person, style_points)
        is_cut_short = runner.cancelled.is_set() or console.was_interrupted()
        if options.feedback and not is_cut_short:
            saver.save(report_files[student.name], _report(student, marked).encode())
        return marked if len(present) == 1 else _brief(marked)

    try:
        rows = list(zip(present, _marks_of_all(present, mark)))
    except OSError:
        console.say(saver.failures())
        raise
    rows += [(student, Marks([], [])) for student in everyone if student.is_absent]
    first_student, first = rows[0]
    if options.results and not (first.unmarked or first.awaits_style):
        saver.save(options.results, results.document(first, visible).encode())
    if options.csv:
        has_due = bool(options.due) or any(student.person.due for student in everyone)
        sheet = tables.spreadsheet(rows, parts, bool(options.roster), has_due)
        saver.save_scores(options.csv, sheet)

    if is_class:
        yield from tables.table(rows)
        print(end="", flush=True)  # so that the table comes first
        console.say(tables.summary(rows))
    else:
        yield _report(first_student, first)
    _finish(rows, saver)


def _take_style(options: Namespace) -> float:
    """Take --weight style=N out of the weights, if a roster gives it, and return N."""
    if not (options.roster and options.rubric):
        return 0
    points = dict(options.weight).get(STYLE, 0)
    options.weight = [weight for weight in options.weight if weight[0] != STYLE]
    return marks.rounded(points)


def _everyone(
    options: Namespace, trials: list[Trial], style_points: float
) -> tuple[list[Student], list[str]]:
    """Return each student with the files to be graded, and notes on finding them."""
    programs = {trial.program for trial in trials}
    if options.roster:
        people, notes = roster.read(options.roster, style_points)
        found, on_paths = students.gather(options.submissions, programs, people)
        found, on_matching = people.matched(found)
        notes += on_paths + on_matching
    else:
        found, notes = students.gather(options.submissions, programs)
    found, on_dates = due.applied(found, options.due)
    return found, notes + on_dates


def _check_outputs(options: Namespace, present: list[Student]) -> None:
    if options.results and len(present) > 1:
        raise ValueError("--results takes one submission; use --csv for a class")
    inputs = [options.roster] if options.roster else []
    for path, suffix in ((options.results, ".json"), (options.csv, ".csv")):
        if path:
            saving.check_output(path, suffix, inputs)


def _limits(options: Namespace) -> runner.Limits:
    limits = runner.Limits(options.timeout)
    if options.sandbox:
        named = [options.cases, options.feedback, options.roster, *options.submissions]
        secrets = [Path(name) for name in named if name]
        limits = limits._replace(sandbox=sandbox.command(secrets))
    console.say(runner.rehearse(limits))
    return limits


def _marks_of_all(
    students: list[Student], mark: Callable[[Student], Marks]
) -> list[Marks]:
    """Mark every student, showing progress for a class. Any failure ends all runs."""

    def show_progress(count: int) -> None:
        name = console.printable(students[count - 1].name)
        print(f"[{count}/{len(students)}] {name}", file=sys.stderr)

    return jobs.results(students, mark, show_progress if len(students) > 1 else None)


def _marks(
    student: Student,
    trials: list[Trial],
    limits: runner.Limits,
    points: Scheme,
    visibility: dict[str, str],
) -> Marks:
    """Return a student's marks. A failure of ours leaves just that one unmarked."""
    cause = student.fault
    if not cause:
        try:
            return marks.mark(student.files, trials, limits, points, visibility)
        except OSError:  # The machine has failed, and would for everyone.
            raise
        except Exception as error:
            cause = str(error) if isinstance(error, Unmarked) else repr(error)
    return Marks([], [], unmarked=console.printable(cause)[:200])


def _report(student: Student, marked: Marks) -> str:
    """Return a student's report, below a line on which of their work it is about."""
    text = "".join(report.report(marked))
    if not student.graded:
        return text
    about = f"Graded: {student.graded.name}, of {due.shown(student.graded.time)}"
    remark = "late" if student.is_late else student.remark
    return f"{about} ({remark}).\n\n{text}" if remark else f"{about}.\n\n{text}"


def _brief(marked: Marks) -> Marks:
    """Return only what a table needs, so that a class takes little memory."""
    verdicts = [v._replace(detail="") if v.has_run else v for v in marked.verdicts]
    one_of_each = {f.title: f._replace(evidence=()) for f in marked.mistakes}
    return marked._replace(
        verdicts=verdicts, feedback={}, mistakes=list(one_of_each.values())
    )


def _finish(rows: tables.Rows, saver: output_files.Saver) -> None:
    """End with status 1 if any file was not saved or any student was not marked."""
    unsaved = saver.failures()
    console.say(saver.notes + unsaved)
    if unmarked := [f"{s.name}: {m.unmarked}" for s, m in rows if m.unmarked]:
        raise ValueError(f"{len(unmarked)} not marked, such as {unmarked[0]}")
    if unsaved:
        sys.exit(1)


def _moment(text: str) -> datetime:
    try:
        return due.moment(text)
    except ValueError as error:
        raise ArgumentTypeError(str(error)) from None
