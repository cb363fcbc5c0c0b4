"""The expected outputs of a lecturer's own edition, from running its solution."""

from __future__ import annotations

from pathlib import Path

from wordgrid.arguments import TIMEOUT
from wordgrid.cases import Case, Trial
from wordgrid.console import last_line
from wordgrid.marker.handed_in import contents
from wordgrid.marker.running import jobs, probe, runner
from wordgrid.marker.running.verdict import Attempt, Kind, Program, has_crashed

_MOST_SHOWN = 200  # characters of an input


def outputs(
    solution: Path, to_run: list[Case], inputs: dict[str, bytes]
) -> list[bytes]:
    """Return what a solution prints for each case, run as a submission would be."""
    if not solution.exists():
        raise ValueError(f"{solution}: not a folder or a file")
    limits = probe.confined_if_possible(runner.Limits(TIMEOUT), [solution])
    runner.rehearse(limits)
    program = Program(contents.of_path(solution), to_run[0].program, limits)
    if program.reason:
        raise ValueError(f"{solution}: {program.reason}")

    def output(case: Case) -> bytes:
        replies = inputs[case.name].decode().splitlines()
        named = {name: inputs[name] for name in replies if name in inputs}
        trial = Trial(case.name, case.program, inputs[case.name], named, expected=b"")
        attempt = program.attempt(trial)
        if fault := _fault(attempt):
            typed = " / ".join(replies)[:_MOST_SHOWN]
            raise ValueError(
                f"{solution}: nothing was written, as on {case.name} it {fault}; "
                f"that input is {typed}"
            )
        return attempt.outcome.stdout

    return jobs.results(to_run, output)


def _fault(attempt: Attempt) -> str:
    """Return why a run cannot stand as the right answer, if it cannot."""
    outcome = attempt.outcome
    if not attempt.verdict.has_run:
        return f"cannot be run ({attempt.verdict.detail})"
    if outcome.flooded:
        return "prints too much"
    if outcome.status is None:
        return f"runs out of time ({TIMEOUT} s)"
    if attempt.verdict.kind == Kind.BLOCKED:
        return f"is stopped by the sandbox ({last_line(outcome.stderr)[:80]})"
    if has_crashed(attempt.trial, outcome):
        error = last_line(outcome.stderr)[:80]
        return f"crashes ({error or f'exit status {outcome.status}'})"
    if b"\r" in outcome.stdout:  # Reading a case turns it into a line end.
        return "prints a carriage return"
    if not outcome.stdout:
        return "prints nothing"
    if attempt.trial.course.is_all_lines and not outcome.stdout.endswith(b"\n"):
        return "does not end its last line"
    return ""
