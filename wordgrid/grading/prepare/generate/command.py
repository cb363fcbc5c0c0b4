"""`wordgrid generate`: its arguments, and what it does with them."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from wordgrid.common.console import counted
from wordgrid.common.dice import random_seed
from wordgrid.grading import settings
from wordgrid.grading.courses.record import every_course
from wordgrid.grading.prepare.generate import writing


def add_arguments(parser: ArgumentParser) -> None:
    """Describe the command line."""
    add = parser.add_argument
    add(
        "course",
        nargs="?",
        choices=list(every_course()),
        help="make fresh cases for it",
    )
    add(
        "--count",
        type=int,
        metavar="N",
        help=f"default: {writing.FULL_SET}, a full set",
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
    add("--data", type=Path, metavar="DIR", help="with --inputs: files for every run")


def run(options: Namespace) -> Iterable[str]:
    """Return the output, in pieces."""
    return [_for_course(options) if options.course else _for_own_assignment(options)]


def _for_course(options: Namespace) -> str:
    if options.inputs or options.data:
        raise ValueError(
            "--inputs and --data are for your own assignment, not a course"
        )
    seed = random_seed() if options.seed is None else options.seed
    count = writing.FULL_SET if options.count is None else options.count
    writing.generate(options.course, count, seed, options.out, options.solution)
    told = f", with --seed {seed}" if options.seed is None else ""
    return f"Wrote {count} cases to {options.out}{told}\n"


def _for_own_assignment(options: Namespace) -> str:
    if not (options.solution and options.inputs):
        courses = " or ".join(every_course())
        raise ValueError(f"name a course, {courses}, or give --solution and --inputs")
    if options.count is not None or options.seed is not None:
        raise ValueError("--count and --seed are for a course's cases, not --inputs")
    count = writing.record(options.solution, options.inputs, options.data, options.out)
    cases = counted(count, "case")
    return f"Wrote {cases} to {options.out}, with settings in {settings.FILE}\n"
