"""`wordgrid autograder`: its arguments, and what it does with them."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from wordgrid.common import saving
from wordgrid.common.console import counted
from wordgrid.grading import arguments
from wordgrid.grading.marker import marks
from wordgrid.grading.prepare.autograder import building

_TIMES = {
    "visible": "at once",
    "after_due_date": "after the due date",
    "after_published": "once you publish the grades",
}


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
        default="after_published",
        help="when students see results; default: %(default)s",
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
    folder, points = arguments.load(options.cases, options.rubric, options.weight)
    cases = folder.plan.cases
    limit = building.time_limit(len(cases), options.timeout, arguments.TIMEOUT)
    by_case = building.visibility_by_case(cases, options.visibility, options.visible)
    archive = building.build(folder, limit, options.visibility, by_case, points)
    arguments.warn_of(folder)
    saving.save(options.out, [archive])
    yield f"Wrote {options.out}: {len(cases)} cases, {limit:g} s for each\n"
    yield from _what_students_see(by_case, options)


def _what_students_see(by_case: dict[str, str], options: Namespace) -> Iterator[str]:
    counts = Counter(by_case.values())
    for when in marks.VISIBILITIES:
        if counts[when]:
            what = f"the results and inputs of {counted(counts[when], 'case')}"
            yield _seen(what, when)
    if options.rubric:
        yield _seen("their points", options.visibility)


def _seen(what: str, when: str) -> str:
    if when == "hidden":
        return f"Students never see {what}\n"
    return f"Students see {what} {_TIMES[when]}\n"
