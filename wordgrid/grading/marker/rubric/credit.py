"""What a part of a rubric earns, and the parts that any assignment may have."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wordgrid.grading.marker.program import Attempt, Program
from wordgrid.grading.marker.work.sources import Spot


class Credit(NamedTuple):
    """The share of a part that is earned, and why any of it is lost."""

    share: float
    why: str
    notice: str = ""  # for the staff too
    details: Sequence[str] = ()  # a line each
    spots: Sequence[Spot] = ()  # that those point at


def output(_: Program, attempts: list[Attempt]) -> Credit:
    """Return the share of the cases that pass."""
    matches = (attempt.verdict.passed for attempt in attempts)
    return share_right(matches, "cases do not match exactly")


def files(program: Program, _: list[Attempt]) -> Credit:
    """Return an equal share for each file that is there under its right name."""
    checks = {}
    for name in (program.name, *program.assignment.companions):
        if name in program.misnamed:
            checks[f"{program.misnamed[name]} should be {name}"] = False
        else:
            checks[f"{name} is missing"] = name in program.copy.names
    return share_of_checks(checks)


def share_right(results: Iterable[bool], complaint: str) -> Credit:
    """Return the share of some things that are right, given what is said of others."""
    rights = list(results)
    wrong = rights.count(False)
    why = f"{wrong} of {len(rights)} {complaint}" if wrong else ""
    return Credit(sum(rights) / len(rights), why)


def share_of_checks(checks: dict[str, bool]) -> Credit:
    """Return an equal share for each check, given the complaint if it fails."""
    complaints = [complaint for complaint, passed in checks.items() if not passed]
    return Credit(1 - len(complaints) / len(checks), "; ".join(complaints))
