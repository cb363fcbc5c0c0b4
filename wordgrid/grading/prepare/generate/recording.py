"""The expected outputs of some cases, from running a lecturer's own solution."""

from __future__ import annotations

from collections.abc import Callable
from pathlib import Path

from wordgrid.common.console import last_line
from wordgrid.grading.arguments import TIMEOUT
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.judging.verdict import Kind
from wordgrid.grading.marker.program import Attempt, Program
from wordgrid.grading.marker.running import jobs, probe, runner
from wordgrid.grading.marker.work import contents
from wordgrid.grading.marker.work.copies import copies

_MOST_SHOWN = 200  # characters of an input
_ALWAYS_READ = 2  # of a case's files


def outputs(
    solution: Path,
    files: contents.Listing,
    cases: list[Case],
    ends_with_break: Callable[[str], bool] = lambda last_line: False,
) -> list[bytes]:
    """Return what a solution prints for each case, run as a submission would be."""
    if not solution.exists():
        raise ValueError(f"{solution}: not a folder or a file")
    limits = probe.confined_if_possible(runner.Limits(TIMEOUT), [solution])
    runner.rehearse(limits)
    assignment = cases[0].assignment
    copy, *others = copies(files, assignment, forgives_names=False).to_mark
    if others and copy.folder:
        raise ValueError(
            f"{solution}: has {copy.label} and {others[0].label}; name one"
        )
    program = Program(copy, assignment, limits)
    if program.reason:
        raise ValueError(f"{solution}: {program.reason}")
    # With another order for its sets, as a student's program may have.
    again = Program(copy, assignment, limits._replace(hash_seed=1))

    def refusal(case: Case, fault: str) -> ValueError:
        typed = " / ".join(case.run.stdin.decode(errors="replace").splitlines())
        return ValueError(
            f"{solution}: nothing was written, as on {case.name} it {fault}; "
            f"that input is {typed[:_MOST_SHOWN]}"
        )

    def output(case: Case) -> bytes:
        attempt = program.attempt(case)
        if fault := _fault(attempt, ends_with_break) or _unopened(attempt, program):
            raise refusal(case, fault)
        if again.attempt(case).printed != attempt.printed:
            raise refusal(case, "prints something else when it is run again")
        return attempt.outcome.stdout

    printed = jobs.results(cases, output)
    if len(printed) > 1 and len(set(printed)) == 1:
        raise refusal(cases[0], "prints just what it does on every other input")
    if cases[0].run.data:
        without = (
            program.attempt(each._replace(run=each.run._replace(data={})))
            for each in cases
        )
        if all(a.outcome.stdout == usual for a, usual in zip(without, printed)):
            raise refusal(cases[0], "prints the same without its data, as on all")
    return printed


def _unopened(attempt: Attempt, program: Program) -> str:
    """Return the fault of giving up on a file that is there, however that is worded."""
    files = attempt.case.run.files
    complaint = last_line(attempt.printed)
    # A complaint may name no file. But every edition must read the first two
    # files, so without either of those it cannot print the same.
    for index, name in enumerate(files):
        is_unused = name in complaint
        if not is_unused and index < _ALWAYS_READ:
            others = {other: files[other] for other in files if other != name}
            without = program.attempt(
                attempt.case.with_input(attempt.case.run.stdin, others, "")
            )
            is_unused = without.printed == attempt.printed
        if is_unused:
            return f"fails to open {name}, which is in the folder where it runs"
    return ""


def _fault(attempt: Attempt, ends_with_break: Callable[[str], bool]) -> str:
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
    if not outcome.stdout:
        return "prints nothing"
    unended = attempt.printed.rpartition("\n")[2]
    if unended and ends_with_break(unended):
        return "does not end its last line"
    return ""
