"""Decide whether a submission passes a case, and explain why not."""

from __future__ import annotations

import os
import re
import time
from enum import Enum
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from wordgrid.cases import Case, Trial, trials
from wordgrid.console import printable as printable
from wordgrid.grade.handed_in import contents
from wordgrid.grade.handed_in.sources import Missing, Sources, around, lack, sources
from wordgrid.grade.running import runner

_SHOWN = 100  # characters of a line
_READ_OF_FLOOD = 8_192  # bytes, beyond twice the expected output
_NO_FUNCS = "No module named 'funcs'"


class Unmarked(ValueError):
    """A failure of ours with one submission, which must not become its mark."""


class Kind(str, Enum):
    """How a case ended. Each is also the text that reports show for it."""

    PASSED = ""
    WHITESPACE = "whitespace or line ends only"
    WRONG_ANSWER = "wrong answer"
    CRASH = "crash"
    TIME_OUT = "time-out"
    FLOOD = "too much output"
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

    @property
    def printed(self) -> str:
        """The program's output."""
        return self.outcome.stdout.decode(errors="replace")

    @property
    def finished(self) -> bool:
        """Whether the program came to its own end, rightly or not."""
        return self.verdict.kind in (Kind.PASSED, Kind.WHITESPACE, Kind.WRONG_ANSWER)


class Program:
    """One program of a submission, ready to be tried on any input."""

    def __init__(self, files: contents.Listing, name: str, limits: runner.Limits):
        self.name, self.limits = name, limits
        self.files: contents.Listing = {}  # all that are in its folder
        self.sources: Sources = {}
        self.fault = Kind.PASSED
        self.reason = ""  # why it cannot be run, if it cannot
        try:
            self.files = around(files, name)
            self.sources = sources(self.files, name)
        except contents.Unusable as error:
            missing = isinstance(error, Missing)
            self.fault = Kind.MISSING_FILE if missing else Kind.COULD_NOT_RUN
            self.reason = printable(str(error))[:500]
        except OSError as error:
            raise Unmarked(f"{error.filename}: {error.strerror}") from None

    def attempt(self, trial: Trial) -> Attempt:
        """Run a trial. Whatever the program does, only that trial fails."""
        if self.reason:
            return _skipped(trial, self.fault, self.reason)
        if runner.cancelled.is_set() or time.monotonic() > self.limits.deadline:
            return _skipped(trial, Kind.NOT_RUN, "the time for all cases ran out")
        outcome = runner.execute(self.sources, trial, self.limits)
        if outcome.status and outcome.stderr.rstrip().endswith(_NO_FUNCS):
            reason = f"{_NO_FUNCS}, as {lack(self.files, 'funcs.py')}"
            return _skipped(trial, Kind.MISSING_FILE, printable(reason)[:500])
        if outcome.flooded:
            start = outcome.stdout[: 2 * len(trial.expected) + _READ_OF_FLOOD]
            outcome = outcome._replace(stdout=start)
        seconds = self.limits.seconds
        return Attempt(trial, outcome, _verdict(trial, outcome, seconds), seconds)


def _skipped(trial: Trial, kind: Kind, reason: str) -> Attempt:
    """Return the attempt at a trial that was never run."""
    nothing = runner.Outcome(None, b"", "", False)
    return Attempt(trial, nothing, Verdict(trial.name, kind, reason))


def judge(
    submission: Path, case: Case, seconds: float, user: int | None = None
) -> Verdict:
    """Return the verdict on one case of a submission's folder."""
    files = contents.of_folder(submission, follow_links=user is None)
    program = Program(files, case.program, runner.Limits(seconds, user))
    return program.attempt(trials([case])[0]).verdict


def _verdict(trial: Trial, outcome: runner.Outcome, seconds: float) -> Verdict:
    expected = _as_judged(trial, trial.expected)
    actual = _as_judged(trial, outcome.stdout)
    last_line = trial.expected.removesuffix(b"\n").rpartition(b"\n")[2]
    any_status = (
        bool(trial.course.giving_up) and trial.course.giving_up.encode() in last_line
    )
    details = [] if actual == expected else _difference(expected, actual)

    if outcome.flooded:
        kind = Kind.FLOOD
    elif outcome.status is None:
        kind = Kind.TIME_OUT
        details.append(f"stopped after {seconds:g} s")
    elif outcome.status != 0 and not (any_status and not details):
        # A sys.exit(1) is allowed here, so it is the output that is at fault.
        meant = any_status and outcome.status > 0 and 'File "' not in outcome.stderr
        kind = _mismatch(expected, actual) if meant else Kind.CRASH
        details.append(f"exit status {outcome.status}")
        details += [printable(line)[:150] for line in outcome.stderr.splitlines()[-6:]]
    else:
        kind = _mismatch(expected, actual) if details else Kind.PASSED
    return Verdict(trial.name, kind, "\n".join(details))


def same_output(trial: Trial, actual: bytes) -> bool:
    """Tell whether an output is what a trial expects, as its handout judges."""
    return _as_judged(trial, actual) == _as_judged(trial, trial.expected)


def _as_judged(trial: Trial, output: bytes) -> bytes:
    """Return an output less its trailing spaces, if the handout allows them."""
    if not trial.course.allows_trailing_spaces:
        return output
    return b"\n".join(line.rstrip(b" ") for line in output.split(b"\n"))


def _mismatch(expected: bytes, actual: bytes) -> Kind:
    ink = {"".join(x.decode(errors="replace").split()) for x in (expected, actual)}
    return Kind.WHITESPACE if len(ink) == 1 else Kind.WRONG_ANSWER


def _difference(expected: bytes, actual: bytes) -> list[str]:
    """Describe the first line at which two outputs differ."""
    sides = [re.findall(rb"[^\n]*\n|[^\n]+", data) for data in (expected, actual)]
    pairs = enumerate(zip_longest(*sides, fillvalue=b""), 1)
    number, lines = next((n, pair) for n, pair in pairs if pair[0] != pair[1])
    start = max(len(os.path.commonprefix(lines)) - _SHOWN * 3 // 4, 0)
    return [
        f"first difference at line {number} (· is a space)",
        f"expected: {_visible(lines[0], start)}",
        f"actual:   {_visible(lines[1], start)}",
    ]


def _visible(line: bytes, start: int) -> str:
    if not line:
        return "(end of output)"
    part = line[start : start + _SHOWN].decode(errors="backslashreplace")
    before, after = "..." * (start > 0), "..." * (len(line) > start + _SHOWN)
    return before + printable(part).replace(" ", "·") + after
