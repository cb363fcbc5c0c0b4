"""`wordgrid checker`: its arguments, and what it does with them."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from wordgrid import arguments, checker, saving


def add_arguments(parser: ArgumentParser) -> None:
    """Describe the command line."""
    arguments.add_cases(parser)
    arguments.add_marking(parser)
    parser.add_argument(
        "--out", type=Path, required=True, metavar="FILE", help="the .pyz file to write"
    )


def run(options: Namespace) -> Iterator[str]:
    """Write the checker, and yield a line about it."""
    saving.check_output(options.out, ".pyz")
    to_run, trials, points = arguments.load(options)
    arguments.warn_of(options.cases, to_run, trials, points)
    saving.save(options.out, [checker.build(to_run, options.timeout, points)])
    yield f"Wrote {options.out}: {len(to_run)} cases, which students can read\n"
