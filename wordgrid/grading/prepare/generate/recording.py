"""The expected outputs of some cases, from running a lecturer's own solution."""

from __future__ import annotations

import shlex
from collections.abc import Callable
from pathlib import Path

from wordgrid.common.console import last_line
from wordgrid.grading.arguments import TIMEOUT
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.cases import Case, is_text
from wordgrid.grading.marker.judging.verdict import Kind
from wordgrid.grading.marker.program import Attempt, Program
from wordgrid.grading.marker.running import jobs, probe, runner
from wordgrid.grading.marker.running.run import Files, Outcome, as_text
from wordgrid.grading.marker.work.copies import Copy

_MOST_SHOWN = 200  # characters of an input


class Recorder:
    """Runs a solution as a submission would be run."""

    def __init__(self, path: Path, copy: Copy, assignment: Assignment) -> None:
        self.path = path
        limits = runner.Limits(TIMEOUT)
        limits = probe.confined_if_possible(limits, [path], assignment.packages)
        runner.rehearse(limits)
        self.program = Program(copy, assignment, limits)
        if self.program.reason:
            raise ValueError(f"{path}: {self.program.reason}")
        # With another order for its sets, as a student's program may have.
        self._again = Program(copy, assignment, limits._replace(hash_seed=1))

    def outcomes(
        self, cases: list[Case], other_fault: Callable[[Attempt], str]
    ) -> list[Outcome]:
        """Return what it does with each case, unless that cannot be right."""

        def outcome(case: Case) -> Outcome:
            attempt = self.program.attempt(case)
            is_stopped = attempt.outcome.status is None
            if fault := (not is_stopped and other_fault(attempt)) or _fault(attempt):
                raise self.refusal(case, fault)
            again = self._again.attempt(case).outcome
            if effects(again) != effects(attempt.outcome):
                verb = "does" if again.stdout == attempt.outcome.stdout else "prints"
                raise self.refusal(case, f"{verb} something else when it is run again")
            return attempt.outcome

        done = jobs.results(cases, outcome)
        first = effects(done[0]), done[0].stderr
        if len(done) > 1 and all((effects(x), x.stderr) == first for x in done):
            raise self.refusal(
                cases[0], "prints just what it does on every other input"
            )
        return done

    def refusal(self, case: Case, fault: str) -> ValueError:
        """Return the error for a fault that shows in one case."""
        lines = [shlex.join(case.run.arguments), *as_text(case.run.stdin).splitlines()]
        given = " / ".join(filter(None, lines)) or "empty"
        return ValueError(
            f"{self.path}: nothing was written, as on {case.name} it {fault}; "
            f"that input is {given[:_MOST_SHOWN]}"
        )


def effects(outcome: Outcome) -> tuple[int | None, bytes, Files]:
    """Return all of an outcome that a case would expect."""
    return outcome.status, outcome.stdout, outcome.written


def _fault(attempt: Attempt) -> str:
    """Return why a run cannot stand as the right answer, if it cannot."""
    outcome = attempt.outcome
    if not attempt.verdict.has_run:
        return f"cannot be run ({attempt.verdict.detail})"
    if outcome.overfilled:
        return "writes too much to files"
    if outcome.flooded:
        return "prints too much"
    if outcome.status is None:
        return f"runs out of time ({TIMEOUT} s)"
    if attempt.verdict.kind == Kind.BLOCKED:
        return f"is stopped by the sandbox ({last_line(outcome.stderr)[:80]})"
    if attempt.verdict.kind == Kind.CRASH:
        error = last_line(outcome.stderr)[:80]
        return f"crashes ({error or f'exit status {outcome.status}'})"
    if b"\r" in outcome.stdout:  # Reading a case turns it into a line end.
        return "prints a carriage return"
    if not is_text(outcome.stdout):
        return "prints something that is not UTF-8 text"
    return ""
