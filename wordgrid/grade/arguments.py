"""Arguments that the grading commands share, and reading the cases that they name."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Mapping
from pathlib import Path

from wordgrid import cases
from wordgrid.console import say
from wordgrid.grade import review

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
    add(
        "--weight",
        type=_weight,
        action="append",
        default=[],
        metavar="NAME=POINTS",
        help=about,
    )


def warn_of(
    folder: Path,
    to_run: list[cases.Case],
    trials: list[cases.Trial],
    parts: Mapping[str, float],
) -> None:
    """Say on stderr what looks wrong with a case folder, for marking some parts."""
    doubts = [*review.warnings(folder, to_run, trials), *review.unasked(trials, parts)]
    say(f"warning: {doubt}" for doubt in doubts)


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
