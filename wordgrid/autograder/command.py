"""`wordgrid autograder`: its arguments, and what it does with them."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from wordgrid import autograder, cases, files
from wordgrid.grade import results
from wordgrid.grade.arguments import TIMEOUT, seconds


def add_arguments(parser: ArgumentParser) -> None:
    """Describe the command line."""
    add = parser.add_argument
    add("--cases", type=Path, required=True, metavar="DIR", help="a case folder")
    add("--out", type=Path, required=True, metavar="FILE", help="the zip to write")
    add(
        "--timeout",
        type=seconds,
        metavar="SECONDS",
        help=f"for each case; default: {TIMEOUT}, or what fits",
    )
    when = "when students see results; default: visible"
    add("--visibility", choices=results.VISIBILITIES, default="visible", help=when)
    samples = "cases to show at once anyway, such as 'puzzle[0-2]'; may be repeated"
    add("--visible", action="append", default=[], metavar="PATTERN", help=samples)


def run(options: Namespace) -> Iterable[str]:
    """Return the output, in pieces."""
    files.check_output(options.out, ".zip")
    to_run = cases.load(options.cases)
    limit = autograder.time_limit(len(to_run), options.timeout, TIMEOUT)
    archive = autograder.build(to_run, limit, options.visibility, options.visible)
    options.out.write_bytes(archive)
    return [f"Wrote {options.out}: {len(to_run)} cases, {limit:g} s for each\n"]
