"""Arguments that the grading commands share, and reading the cases that they name."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from wordgrid import cases
from wordgrid.cases import Case, Trial
from wordgrid.console import say
from wordgrid.grade.marking import marks
from wordgrid.grade.staff import review

TIMEOUT = 10  # seconds for a case, unless staff choose otherwise


def add_cases(parser: ArgumentParser, timeout: float | None = TIMEOUT) -> None:
    """Add --cases and --timeout."""
    add = parser.add_argument
    add("--cases", type=Path, required=True, metavar="DIR", help="a case folder")
    each = f"for each case; default: {TIMEOUT}" + ("" if timeout else ", or what fits")
    add("--timeout", type=_seconds, default=timeout, metavar="SECONDS", help=each)


def add_marking(parser: ArgumentParser) -> None:
    """Add --rubric and --weight."""
    add = parser.add_argument
    add("--rubric", action="store_true", help="mark out of 100, as the handout does")
    about = "the points for a part, or for the cases that match; may be repeated"
    form = "NAME=POINTS"
    add("--weight", type=_weight, action="append", default=[], metavar=form, help=about)


def load(options: Namespace) -> tuple[list[Case], list[Trial], marks.Scheme]:
    """Return the cases, their contents, and the points that they are worth."""
    to_run = cases.load(options.cases)
    trials = cases.trials(to_run)
    return to_run, trials, marks.scheme(trials, options.rubric, options.weight)


def warn_of(
    folder: Path, to_run: list[Case], trials: list[Trial], points: marks.Scheme
) -> None:
    """Say on stderr what looks wrong with a case folder, for giving some points."""
    say(f"warning: {doubt}" for doubt in review.warnings(folder, to_run, trials))
    say(f"warning: {doubt}" for doubt in review.unasked(trials, points.points))


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return -1


def _seconds(text: str) -> float:
    if not 0 < _number(text) < float("inf"):
        raise ArgumentTypeError(f"{text!r} is not a positive number of seconds")
    return float(text)


def _weight(text: str) -> tuple[str, float]:
    name, _, points = text.rpartition("=")
    if not (name and 0 <= _number(points) < 1e9):
        raise ArgumentTypeError(f"{text!r} is not NAME=POINTS, such as tests=30")
    return name, float(points)
