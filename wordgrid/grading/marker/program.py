"""A copy of a student's work, put through the runner and the judge."""

from __future__ import annotations

import time
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wordgrid.common.console import printable
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.judging.judge import judge
from wordgrid.grading.marker.judging.verdict import Kind, Verdict
from wordgrid.grading.marker.running import cache, runner
from wordgrid.grading.marker.running.run import Outcome, Run
from wordgrid.grading.marker.work.copies import Copy
from wordgrid.grading.marker.work.sources import Missing, Sources, base_name, lack

_LONGEST_REASON = 500  # characters
_MOST_IN_VAIN = 10  # sequels; if all of the first so many crash too, no more are run


class Unmarked(ValueError):
    """A failure of ours with one submission, which must not become its mark."""


class Attempt(NamedTuple):
    """A case, what a program did with it, and the verdict on that."""

    case: Case
    outcome: Outcome
    verdict: Verdict
    sequels: Sequence[Attempt] = ()  # at the parts of its input that a crash cut off

    @property
    def printed(self) -> str:
        """The program's output."""
        return self.outcome.stdout.decode(errors="replace")

    @property
    def finished(self) -> bool:
        """Whether the program came to its own end, rightly or not."""
        ended_badly = self.verdict.kind in (Kind.CRASH, Kind.BLOCKED)
        return self.verdict.has_run and not (ended_badly or self.was_stopped)

    @property
    def was_stopped(self) -> bool:
        """Whether the program had to be ended, for its time or for what it wrote."""
        return self.verdict.kind in (Kind.TIME_OUT, Kind.FLOOD, Kind.OVERFILLED)


class Program:
    """One copy, ready to be tried on any case."""

    def __init__(
        self, copy: Copy, assignment: Assignment, limits: runner.Limits
    ) -> None:
        self.copy, self.assignment, self.limits = copy, assignment, limits
        self.name = assignment.program
        # The student's name for a file, by ours, where the two differ.
        self.misnamed = {
            name: own for name, own in copy.names.items() if base_name(own) != name
        }
        self.reason = printable(str(copy.fault or ""))[:_LONGEST_REASON]  # not to run
        # Its files may import one another by the right names.
        self.sources: Sources = dict(copy.sources)
        for name, own in self.misnamed.items():
            if own in self.sources and (
                name == assignment.module or name not in self.sources
            ):
                self.sources[name] = self.sources[own]

    def own(self, name: str) -> str:
        """Return the student's path for one of the assignment's files."""
        return self.copy.names.get(name, name)

    def run_for(self, case: Case) -> Run:
        """Return a case's run, with this program in it."""
        return case.run._replace(
            program=self.own(self.name), sources=self.sources, folder=self.copy.folder
        )

    def excuse(self) -> tuple[Kind, str] | None:
        """Return why no case can be run now, if none can."""
        if self.reason:
            is_missing = isinstance(self.copy.fault, Missing)
            return Kind.MISSING_FILE if is_missing else Kind.COULD_NOT_RUN, self.reason
        if runner.cancelled.is_set() or time.monotonic() > self.limits.deadline:
            return Kind.NOT_RUN, "the time for all cases ran out"
        return None

    def attempt(self, case: Case) -> Attempt:
        """Run a case. Whatever the program does, only that case fails."""
        if excuse := self.excuse():
            return _skipped(case, *excuse)
        limits = self.limits._replace(expected_bytes=len(case.expected))
        outcome = cache.outcome_of(self.run_for(case), limits)
        if reason := self._missing_module(outcome):
            return _skipped(case, Kind.MISSING_FILE, reason)
        verdict = judge(case, outcome)
        if verdict.kind == Kind.TIME_OUT:
            stopped = f"stopped after {limits.seconds:g} s"
            verdict = verdict._replace(detail=f"{verdict.detail}\n{stopped}".lstrip())
        return Attempt(case, outcome, verdict)

    def with_sequels(self, attempt: Attempt, cases: Iterable[Case]) -> Attempt:
        """Go on after a crash, for what is left of the case's own time."""
        sequels: list[Attempt] = []
        seconds = attempt.outcome.seconds
        for case in cases:
            sequels.append(self.attempt(case))
            seconds += sequels[-1].outcome.seconds
            is_hopeless = len(sequels) == _MOST_IN_VAIN and not any(
                x.finished for x in sequels
            )
            if seconds > self.limits.seconds or is_hopeless:
                break
        return attempt._replace(sequels=sequels)

    def _missing_module(self, outcome: Outcome) -> str:
        """Return why the assignment's module was not found, if that ended a run."""
        module = self.assignment.module
        error = f"No module named {module.removesuffix('.py')!r}"
        if not (outcome.status and module and outcome.stderr.rstrip().endswith(error)):
            return ""
        taken = [own for name, own in self.copy.names.items() if name != module]
        why = lack(self.copy.files, module, taken)
        if self.own(module) != module:
            program = self.own(self.name)
            why = f"it is not beside {program}; move {self.own(module)} if that is it"
        return printable(f"{error}, as {why}")[:_LONGEST_REASON]


def _skipped(case: Case, kind: Kind, reason: str) -> Attempt:
    """Return the attempt at a case that was never run."""
    return Attempt(case, Outcome(None), Verdict(case.name, kind, reason))
