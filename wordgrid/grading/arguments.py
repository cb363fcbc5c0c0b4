"""Arguments that the grading commands share, and reading the cases that they name."""

from __future__ import annotations

from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence
from pathlib import Path

from wordgrid.common.console import say
from wordgrid.grading import case_warnings, loading, settings
from wordgrid.grading.courses.record import every_course
from wordgrid.grading.loading import CaseFolder
from wordgrid.grading.marker import marks

TIMEOUT = 10  # seconds for a case, unless staff choose otherwise


def add_cases(parser: ArgumentParser, is_required: bool = True) -> None:
    """Add --cases."""
    parser.add_argument(
        "--cases", type=Path, required=is_required, metavar="DIR", help="a case folder"
    )


def add_timeout(parser: ArgumentParser, default: float | None = TIMEOUT) -> None:
    """Add --timeout. Without a default, the command chooses one to fit."""
    parser.add_argument(
        "--timeout",
        type=_seconds,
        default=default,
        metavar="SECONDS",
        help=f"for each case; default: {default or f'{TIMEOUT}, or what fits'}",
    )


def add_course(parser: ArgumentParser) -> None:
    """Add the optional name of a course that comes with wordgrid."""
    courses = list(every_course())
    parser.add_argument(
        "course", nargs="?", choices=courses, help="make fresh cases for it"
    )


def add_marking(parser: ArgumentParser) -> None:
    """Add --rubric and --weight."""
    parser.add_argument(
        "--rubric", action="store_true", help="mark out of 100, as the handout does"
    )
    parser.add_argument(
        "--weight",
        type=_weight,
        action="append",
        default=[],
        metavar="NAME=POINTS",
        help="the points for a part, or for the cases that match; may be repeated",
    )


def load(
    path: Path, is_rubric: bool, weights: Sequence[tuple[str, float]]
) -> tuple[CaseFolder, marks.Scheme]:
    """Return some cases, and the points that they are worth."""
    folder = loading.load(path)
    points = marks.scheme(folder.plan, is_rubric, weights)
    has_checks = any(case.check for case in folder.plan.cases)
    if is_rubric and has_checks and "checks" not in points.points:
        raise ValueError(
            f"{path / settings.FILE}: checks: is missing from [points], "
            "so --rubric would not count them"
        )
    return folder, points


def warn_of(folder: CaseFolder) -> None:
    """Say on stderr what looks wrong with a case folder."""
    say(f"warning: {doubt}" for doubt in case_warnings.warnings(folder))


def _number(text: str) -> float | None:
    try:
        return float(text)
    except ValueError:
        return None


def _seconds(text: str) -> float:
    seconds = _number(text)
    if seconds is None or not 0 < seconds < float("inf"):
        raise ArgumentTypeError(f"{text!r} is not a positive number of seconds")
    return seconds


def _weight(text: str) -> tuple[str, float]:
    name, _, typed = text.rpartition("=")
    points = _number(typed)
    if not name or points is None or not 0 <= points < marks.MOST_POINTS:
        raise ArgumentTypeError(f"{text!r} is not NAME=POINTS, such as tests=30")
    return name, points
