"""`wordgrid generate`: its arguments, and what it does with them."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from wordgrid.common.console import Notes, counted, printable
from wordgrid.common.dice import random_seed
from wordgrid.grading import arguments, settings
from wordgrid.grading.courses.record import every_course
from wordgrid.grading.prepare.generate import course_cases, own_cases


def add_arguments(parser: ArgumentParser) -> None:
    """Describe the command line."""
    arguments.add_course(parser)
    add = parser.add_argument
    add(
        "--count",
        type=int,
        metavar="N",
        help=f"default: {course_cases.FULL_SET}, a full set",
    )
    add("--seed", metavar="S", help="any text; keep it from students; default: random")
    add("--out", type=Path, required=True, metavar="DIR", help="where the cases go")
    add(
        "--solution",
        type=Path,
        metavar="PATH",
        help="take the expected outputs from your own solution; default: ours",
    )
    add(
        "--inputs",
        type=Path,
        metavar="DIR",
        help="in place of a course: a file for each case",
    )
    add("--data", type=Path, metavar="DIR", help="files for every run of your own")
    add(
        "--checks",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="your own pytest or unittest file, each test a case; may be repeated",
    )


def run(options: Namespace) -> Iterable[str]:
    """Return the output, in pieces."""
    return [_for_course(options) if options.course else _for_own_assignment(options)]


def _for_course(options: Namespace) -> str:
    if options.inputs or options.data or options.checks:
        raise ValueError(
            "--inputs, --data and --checks are for your own assignment, not a course"
        )
    seed = random_seed() if options.seed is None else options.seed
    count = course_cases.FULL_SET if options.count is None else options.count
    course_cases.generate(options.course, count, seed, options.out, options.solution)
    told = f", with --seed {seed}" if options.seed is None else ""
    return f"Wrote {count} cases to {options.out}{told}\n"


def _for_own_assignment(options: Namespace) -> str:
    is_again = (options.out / settings.FILE).exists()
    if not (options.solution and (options.inputs or options.checks or is_again)):
        courses = " or ".join(every_course())
        raise ValueError(
            f"name a course, {courses}, or give --solution and --inputs or --checks"
        )
    if options.count is not None or options.seed is not None:
        raise ValueError("--count and --seed are for a course's cases, not --inputs")
    given = own_cases.Given(
        options.solution, options.inputs, options.data, options.checks
    )
    notes = Notes()
    changes = own_cases.record(given, options.out, notes)
    notes.say()
    if not (changes.updated or changes.unchanged):
        cases = counted(len(changes.added), "case")
        return f"Wrote {cases} to {options.out}, with settings in {settings.FILE}\n"
    told = [
        f"{verb} {printable(', '.join(names))}"
        for verb, names in (("added", changes.added), ("updated", changes.updated))
        if names
    ]
    told.append(f"{counted(len(changes.unchanged), 'case')} unchanged")
    return f"In {options.out}: {'; '.join(told)}\n"
