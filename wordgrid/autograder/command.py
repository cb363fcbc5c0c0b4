"""`wordgrid autograder`: its arguments, and what it does with them."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from wordgrid import arguments, autograder, saving
from wordgrid.marker import marks


def add_arguments(parser: ArgumentParser) -> None:
    """Describe the command line."""
    add = parser.add_argument
    arguments.add_cases(parser)
    arguments.add_timeout(parser, default=None)
    arguments.add_marking(parser)
    add("--out", type=Path, required=True, metavar="FILE", help="the zip to write")
    add(
        "--visibility",
        choices=marks.VISIBILITIES,
        default="visible",
        help="when students see results; default: visible",
    )
    add(
        "--visible",
        action="append",
        default=[],
        metavar="PATTERN",
        help="cases to show at once anyway, such as 'puzzle[0-2]'; may be repeated",
    )


def run(options: Namespace) -> Iterator[str]:
    """Write the zip, and yield a line about it."""
    saving.check_output(options.out, ".zip")
    to_run, trials, points = arguments.load(options.cases, options)
    limit = autograder.time_limit(len(to_run), options.timeout, arguments.TIMEOUT)
    archive = autograder.build(
        to_run, limit, options.visibility, options.visible, points
    )
    arguments.warn_of(options.cases, to_run, trials)
    saving.save(options.out, [archive])
    yield f"Wrote {options.out}: {len(to_run)} cases, {limit:g} s for each\n"
