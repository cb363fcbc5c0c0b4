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
    """Return the share of the cases that pass, and what is left of those with slips."""
    verdicts = [each.verdict for each in attempts if not each.case.check]
    passing = share_right((x.passed for x in verdicts), "cases do not match exactly")
    partial = [x.share for x in verdicts if x.share and not x.passed]
    if not partial:
        return passing
    why = f"{passing.why}; {len(partial)} with only slips count {sum(partial):g}"
    return Credit(sum(x.share for x in verdicts) / len(verdicts), why)


def checks(_: Program, attempts: list[Attempt]) -> Credit:
    """Return the share of the staff's own tests that pass."""
    passes = (each.verdict.passed for each in attempts if each.case.check)
    return share_right(passes, "checks fail")


def files(program: Program, _: list[Attempt]) -> Credit:
    """Return an equal share for each file that is there under its right name."""
    present = {}
    for name in program.assignment.file_names:
        if name in program.misnamed:
            present[f"{program.misnamed[name]} should be {name}"] = False
        else:
            present[f"{name} is missing"] = name in program.copy.names
    return share_of_checks(present)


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
