"""`wordgrid grade`: its arguments, and what it does with them."""

from __future__ import annotations

import re
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable, Iterator
from pathlib import Path

from wordgrid import console, grade, saving
from wordgrid.grade.marking import marks, report, results
from wordgrid.grade.running import runner
from wordgrid.grade.running.verdict import Unmarked
from wordgrid.grade.staff import arguments, sandbox, students, tables
from wordgrid.grade.staff.students import Student


def add_arguments(parser: ArgumentParser) -> None:
    """Describe the command line."""
    add = parser.add_argument
    what = "a folder, a zip, a program, or a course site's download"
    add("submissions", type=Path, nargs="+", metavar="SUBMISSION", help=what)
    arguments.add_cases(parser)
    arguments.add_marking(parser)
    add("--results", type=Path, metavar="FILE", help="write Gradescope's results.json")
    add("--csv", type=Path, metavar="FILE", help="write the scores as a spreadsheet")
    add("--feedback", type=Path, metavar="DIR", help="write each student's report")
    confine = "confine each run with bubblewrap; without this, code has your rights"
    add("--sandbox", action="store_true", help=confine)


def run(options: Namespace) -> Iterator[str]:
    """Yield the output. All that can be checked is checked before anything runs."""
    to_run, trials, points = arguments.load(options)
    programs = {trial.program for trial in trials}
    enrolled, notes = students.gather(options.submissions, programs)
    if options.results and len(enrolled) > 1:
        raise ValueError("--results takes one submission; use --csv for a class")
    for path, suffix in ((options.results, ".json"), (options.csv, ".csv")):
        if path:
            saving.check_output(path, suffix)
    limits = _limits(options)
    report_files = _report_files(options.feedback, enrolled)
    arguments.warn_of(options.cases, to_run, trials, points)
    console.say(notes)

    is_class = len(enrolled) > 1 or bool(enrolled[0].id)
    explain = bool(options.feedback or options.results or not is_class)
    visible = dict.fromkeys([*points.points, *(t.name for t in trials)], "visible")
    unsaved: list[OSError] = []

    def save(path: Path, pieces: Iterable[bytes]) -> None:
        try:
            saving.save(path, pieces)
        except OSError as error:  # The scores are printed all the same.
            unsaved.append(error)

    def mark(student: Student) -> marks.Marks:
        shown = visible if explain else {}
        try:
            marked = marks.mark(student.files, trials, limits, points, shown)
        except OSError:  # The machine has failed, and would for everyone.
            raise
        except Exception as error:
            cause = str(error) if isinstance(error, Unmarked) else repr(error)
            marked = marks.Marks([], [], unmarked=console.printable(cause)[:200])
        if options.feedback and not runner.cancelled.is_set():
            save(report_files[student.name], map(str.encode, report.report(marked)))
        return marked if len(enrolled) == 1 else _brief(marked)

    rows = list(zip(enrolled, grade.each(enrolled, mark)))
    first = rows[0][1]
    if options.results and not first.unmarked:
        save(options.results, [results.document(first, visible).encode()])
    if options.csv:
        save(options.csv, [tables.spreadsheet(rows, list(points.points))])
    yield from tables.table(rows) if is_class else report.report(first)
    if is_class:
        print(end="", flush=True)  # so that the table comes first
        console.say(tables.summary(rows))
    if unsaved:
        raise unsaved[-1]
    if unmarked := [f"{s.name}: {m.unmarked}" for s, m in rows if m.unmarked]:
        raise ValueError(f"{len(unmarked)} not marked, such as {unmarked[0]}")


def _limits(options: Namespace) -> runner.Limits:
    limits = runner.Limits(options.timeout)
    if options.sandbox:
        secrets = filter(None, [options.cases, options.feedback, *options.submissions])
        limits = limits._replace(sandbox=sandbox.command(secrets))
    console.say(runner.rehearse(limits))
    return limits


def _report_files(folder: Path | None, enrolled: list[Student]) -> dict[str, Path]:
    """Return a file of its own for each student's report, ready to be written."""
    if folder is None:
        return {}
    folder.mkdir(parents=True, exist_ok=True)
    paths, taken = {}, set()
    for student in enrolled:
        has_id = student.name.endswith(student.id)
        with_id = student.name if has_id else f"{student.name}_{student.id}"
        name = re.sub(r"[^\w .@-]", "_", with_id).lstrip(". ")[-60:]
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        paths[student.name] = folder / f"{name}.txt"
        saving.check_output(paths[student.name], ".txt")
    return paths


def _brief(marked: marks.Marks) -> marks.Marks:
    """Return only what a table needs, so that a class takes little memory."""
    verdicts = [v._replace(detail="") if v.has_run else v for v in marked.verdicts]
    one_of_each = {f.title: f._replace(evidence=()) for f in marked.mistakes}
    return marked._replace(
        verdicts=verdicts, feedback={}, mistakes=list(one_of_each.values())
    )
