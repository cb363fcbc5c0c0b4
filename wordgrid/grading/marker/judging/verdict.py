"""Decide whether a submission passes a case, and explain why not."""

from __future__ import annotations

import io
import os
import re
import time
from enum import Enum
from itertools import zip_longest
from typing import NamedTuple

from wordgrid.common.console import last_line, printable, visible
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.cases import Trial
from wordgrid.grading.marker.judging.outputs import ink
from wordgrid.grading.marker.running import cache, runner
from wordgrid.grading.marker.work.copies import Copy
from wordgrid.grading.marker.work.sources import Missing, Sources, base_name, lack

_SHOWN = 100  # characters of a line
_SHOWN_BEFORE = 75  # of those, before its first difference
_LONGEST_REASON = 500  # characters
_PYTHONS_ERROR = re.compile(r'File "|^SyntaxError: ')  # A bad encoding has no frame.
# How an action fails when the sandbox refuses it.
_REFUSAL = re.compile(
    r"PermissionError"  # a file, a process or a socket
    r"|(socket\.)?gaierror"  # looking up a host
    r"|(urllib\.error\.)?URLError"  # either of those last two, under urlopen()
)
SANDBOX_RULE = (
    "while it is graded, code may not start or signal a process, use the network, "
    "or open a file outside its own folder"
)


class Unmarked(ValueError):
    """A failure of ours with one submission, which must not become its mark."""


class Kind(str, Enum):
    """How a case ended. Each is also the text that reports show for it."""

    PASSED = ""
    WHITESPACE = "whitespace or line ends only"
    WRONG_ANSWER = "wrong answer"
    CRASH = "crash"
    BLOCKED = "stopped by the sandbox"
    TIME_OUT = "time-out"
    FLOOD = "too much output"
    OVERFILLED = "too much written to files"
    MISSING_FILE = "missing file"
    COULD_NOT_RUN = "could not run"
    NOT_RUN = "not run"

    def __str__(self) -> str:
        return self.value


class Verdict(NamedTuple):
    """How a case went. `kind` is the kind of failure, and empty for a pass."""

    name: str
    kind: Kind = Kind.PASSED
    detail: str = ""

    @property
    def passed(self) -> bool:
        """Whether the case earns its point."""
        return not self.kind

    @property
    def has_run(self) -> bool:
        """Whether the program was started. If it was not, `detail` says why."""
        return self.kind not in (Kind.MISSING_FILE, Kind.COULD_NOT_RUN, Kind.NOT_RUN)


class Attempt(NamedTuple):
    """A trial, what a program did with it, and the verdict on that."""

    trial: Trial
    outcome: runner.Outcome
    verdict: Verdict
    seconds: float = 0  # that it was allowed
    file: str = ""  # the program, by the name that the student gave it

    @property
    def printed(self) -> str:
        """The program's output."""
        return self.outcome.stdout.decode(errors="replace")

    @property
    def finished(self) -> bool:
        """Whether the program came to its own end, rightly or not."""
        return self.verdict.kind in (Kind.PASSED, Kind.WHITESPACE, Kind.WRONG_ANSWER)

    @property
    def was_stopped(self) -> bool:
        """Whether the program had to be ended, for its time or for what it wrote."""
        return self.verdict.kind in (Kind.TIME_OUT, Kind.FLOOD, Kind.OVERFILLED)


class Program:
    """One copy of a submission's program, ready to be tried on any input."""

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

    def was_blocked(self, error: str) -> bool:
        """Tell whether the error that ends a traceback is the sandbox's doing."""
        return bool(self.limits.sandbox and _REFUSAL.match(error))

    def attempt(self, trial: Trial) -> Attempt:
        """Run a trial. Whatever the program does, only that trial fails."""
        limits = self.limits
        if self.reason:
            is_missing = isinstance(self.copy.fault, Missing)
            kind = Kind.MISSING_FILE if is_missing else Kind.COULD_NOT_RUN
            return _skipped(trial, kind, self.reason)
        if runner.cancelled.is_set() or time.monotonic() > limits.deadline:
            return _skipped(trial, Kind.NOT_RUN, "the time for all cases ran out")
        file = self.own(self.name)
        own = trial._replace(program=file)
        outcome = cache.outcome_of(runner.execute, self.sources, own, limits)
        module = self.assignment.module
        no_module = f"No module named {module.removesuffix('.py')!r}"
        if outcome.status and module and outcome.stderr.rstrip().endswith(no_module):
            why = lack(self.copy.files, module)
            if self.own(module) != module:
                why = f"it is not beside {file}; move {self.own(module)} if that is it"
            reason = printable(f"{no_module}, as {why}")
            return _skipped(trial, Kind.MISSING_FILE, reason[:_LONGEST_REASON])
        verdict = _verdict(trial, outcome, limits.seconds)
        if verdict.kind == Kind.CRASH and self.was_blocked(last_line(outcome.stderr)):
            verdict = verdict._replace(kind=Kind.BLOCKED)
        return Attempt(trial, outcome, verdict, limits.seconds, file)


def _skipped(trial: Trial, kind: Kind, reason: str) -> Attempt:
    """Return the attempt at a trial that was never run."""
    nothing = runner.Outcome(None, b"", "", False)
    return Attempt(trial, nothing, Verdict(trial.name, kind, reason))


def _verdict(trial: Trial, outcome: runner.Outcome, seconds: float) -> Verdict:
    expected = as_judged(trial, trial.expected)
    actual = as_judged(trial, outcome.stdout)
    details = [] if actual == expected else _difference(expected, actual)

    if outcome.overfilled:
        kind = Kind.OVERFILLED
    elif outcome.flooded:
        kind = Kind.FLOOD
    elif outcome.status is None:
        kind = Kind.TIME_OUT
        details.append(f"stopped after {seconds:g} s")
    elif actual == expected and (
        outcome.status == 0 or trial.assignment.allows_any_status(trial)
    ):
        kind = Kind.PASSED
    elif outcome.status == 0:
        kind = _mismatch(expected, actual)
    else:
        kind = (
            Kind.CRASH if has_crashed(trial, outcome) else _mismatch(expected, actual)
        )
        details.append(f"exit status {outcome.status}")
        details += [printable(line)[:150] for line in outcome.stderr.splitlines()[-6:]]
    return Verdict(trial.name, kind, "\n".join(details))


def has_crashed(trial: Trial, outcome: runner.Outcome) -> bool:
    """Tell whether a run ended badly. Some cases allow sys.exit(1)."""
    if not outcome.status:
        return False
    has_traceback = bool(_PYTHONS_ERROR.search(outcome.stderr))
    was_killed = outcome.status < 0
    return has_traceback or was_killed or not trial.assignment.allows_any_status(trial)


def same_output(trial: Trial, actual: bytes) -> bool:
    """Tell whether an output is what a trial expects, as its handout judges."""
    return as_judged(trial, actual) == as_judged(trial, trial.expected)


def as_judged(trial: Trial, output: bytes) -> bytes:
    """Return an output less whatever its assignment allows it to add."""
    # An editor may have dropped the last line break of a file that was typed.
    if trial.assignment.may_add_last_break and not trial.expected.endswith(b"\n"):
        output = output.removesuffix(b"\n")
    if trial.assignment.allows_trailing_spaces:
        output = b"\n".join(line.rstrip(b" ") for line in output.split(b"\n"))
    return output


def _mismatch(expected: bytes, actual: bytes) -> Kind:
    ours, theirs = (ink(text.decode(errors="replace")) for text in (expected, actual))
    return Kind.WHITESPACE if ours == theirs else Kind.WRONG_ANSWER


def _difference(expected: bytes, actual: bytes) -> list[str]:
    """Describe the first line at which two outputs differ."""
    pairs = zip_longest(io.BytesIO(expected), io.BytesIO(actual), fillvalue=b"")
    number, ours, theirs = next(
        (number, ours, theirs)
        for number, (ours, theirs) in enumerate(pairs, 1)
        if ours != theirs
    )
    agreed = len(os.path.commonprefix([ours, theirs]))
    start = max(agreed - _SHOWN_BEFORE, 0)
    return [
        f"first difference at line {number} (· is a space)",
        f"expected: {_visible(ours, start)}",
        f"actual:   {_visible(theirs, start)}",
    ]


def _visible(line: bytes, start: int) -> str:
    if not line:
        return "(end of output)"
    part = line[start : start + _SHOWN].decode(errors="backslashreplace")
    before = "..." if start > 0 else ""
    after = "..." if len(line) > start + _SHOWN else ""
    return before + visible(part).replace(" ", "·") + after
