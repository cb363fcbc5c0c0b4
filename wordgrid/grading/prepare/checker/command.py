"""`wordgrid checker`: its arguments, and what it does with them."""

from __future__ import annotations

import tempfile
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from wordgrid.common import saving
from wordgrid.common.dice import random_seed
from wordgrid.grading import arguments
from wordgrid.grading.prepare.checker import building
from wordgrid.grading.prepare.generate import course_cases


def add_arguments(parser: ArgumentParser) -> None:
    """Describe the command line."""
    arguments.add_course(parser)
    add = parser.add_argument
    add(
        "--solution",
        type=Path,
        metavar="DIR",
        help="take their expected outputs from your own solution; default: ours",
    )
    arguments.add_cases(parser, is_required=False)
    arguments.add_timeout(parser)
    arguments.add_marking(parser)
    add(
        "--out", type=Path, required=True, metavar="FILE", help="the .pyz file to write"
    )


def run(options: Namespace) -> Iterator[str]:
    """Write the checker, and yield a line about it."""
    if bool(options.course) == bool(options.cases):
        raise ValueError("give either a course, for fresh cases, or --cases DIR")
    if options.solution and options.cases:
        raise ValueError("--solution is for fresh cases; --cases have their outputs")
    saving.check_output(options.out, ".pyz")
    yield _with_given_cases(options) if options.cases else _with_fresh_cases(options)


def _with_given_cases(options: Namespace) -> str:
    loaded, points = arguments.load(options.cases, options.rubric, options.weight)
    arguments.warn_of(loaded)
    saving.save(options.out, [building.build(loaded, options.timeout, points)])
    count = len(loaded.plan.cases)
    return f"Wrote {options.out}: {count} cases, which students can read\n"


def _with_fresh_cases(options: Namespace) -> str:
    with tempfile.TemporaryDirectory() as scratch:
        folder, seed = Path(scratch), random_seed()
        course_cases.generate(
            options.course, course_cases.FULL_SET, seed, folder, options.solution
        )
        loaded, points = arguments.load(folder, options.rubric, options.weight)
        saving.save(options.out, [building.build(loaded, options.timeout, points)])
    return f"Wrote {options.out}: {len(loaded.plan.cases)} fresh cases\n"
