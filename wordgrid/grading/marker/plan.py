"""All that the marker is told: an assignment, its cases, and any rules of its own."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import NamedTuple

from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.feedback.finding import Finding, Probe
from wordgrid.grading.marker.program import Attempt, Program
from wordgrid.grading.marker.rubric.credit import Credit


class Criterion(NamedTuple):
    """A part of a rubric."""

    points: float
    credit: Callable[[Program, list[Attempt]], Credit]
    is_tested: Callable[[list[Case]], bool] = bool  # by anything in those cases


class Feedback(NamedTuple):
    """A course's own ways to explain. Nothing here can change a mark."""

    findings: Callable[[list[Attempt]], Iterable[Finding]]
    # Smaller cases, those likeliest to show a finding first.
    smaller: Callable[[Case, Finding], Iterable[Case]]
    # One for each answer in a case, to find the function behind a false claim.
    probes: Callable[[Case], Iterable[Probe]] = lambda case: ()


class Plan(NamedTuple):
    """How one assignment is marked."""

    assignment: Assignment
    cases: list[Case]
    rubric: Mapping[str, Criterion] = {}
    feedback: Feedback | None = None
    # A case for each part of the input that a crash kept from being reached
    unreached: Callable[[Attempt], Iterable[Case]] = lambda attempt: ()
