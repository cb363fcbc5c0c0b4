"""Note how each step ends, and stop one that goes on too long."""

from __future__ import annotations

import builtins
import os
import signal
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from faulthandler import cancel_dump_traceback_later, dump_traceback_later
from opcode import opmap
from os import _exit, write
from sys import settrace
from time import monotonic
from traceback import walk_tb
from types import FrameType
from typing import Any, NamedTuple
from unittest import SkipTest

from .describing import evidence
from .tidying import is_students

globals().update({n: v for n, v in vars(builtins).items() if not n.startswith("_")})

CAUGHT, MISSED, LEFT_OUT = "caught", "missed", "left out"  # what becomes of a bug
CONTROL = "control"  # the key of a second round without one

_LEAST_SECONDS = 0.1  # of CPU for a step, however quick it ought to be
LEAST_FOR_A_CHECK = 0.5  # likewise, however many others have looped
SLOWDOWN = 5  # A step that takes so many times as long with a bug is in a loop.
_MOST_LOOPS = 3  # steps of one round, after which its bug is given up
_BUSY = 3  # seconds on the clock for one of CPU, on a machine that has other work
_GRACE = 1  # seconds more, before Python is ended for a step that will not stop
_LONGEST_ERROR = 100  # characters
_set_timer: Any = getattr(signal, "setitimer", None)  # Windows has none.


class TooLong(BaseException):
    """Raised in a step that has used up its time. `except Exception` lets it pass."""


class Ending(NamedTuple):
    """How a step ends."""

    outcome: str = "passed"  # or "failed", or "skipped"
    error: str = ""
    objects: bool = False  # whether a check has failed, as opposed to a mere crash
    is_in_module: bool = False  # whether the module under test has crashed
    evidence: dict[str, Any] = {}  # for the staff's own tests: see `describing`


PASSED, SKIPPED = Ending(), Ending("skipped")


class Recorder:
    """Prints a password and a dict of the fields of `suite_runs.Step`, for each step.

    That is in the first round, where each step that runs out of time halves the time
    for the next. In later rounds it only works out the `fate` of the round's bug.
    """

    def __init__(
        self,
        seconds: float,
        runaways: list[str],
        modules: list[str],
        password: str,
        checks_file: str,
    ) -> None:
        self.checks_file = checks_file  # if the tests are the staff's
        self.seconds, self.password = seconds, password
        self.runaways = set(runaways)  # by their keys; they fail at once
        self.modules = set(map(_base_name, modules))  # that are under test
        self.passed: dict[str, float] = {}  # the seconds that each step took at first
        self.not_passing: set[str] = set()  # the keys of the others, and of rows
        self.output = os.dup(1)
        self.nowhere = os.open(os.devnull, os.O_WRONLY)
        for stream in (1, 2):
            os.dup2(self.nowhere, stream)
        if _set_timer:
            signal.signal(signal.SIGPROF, self._interrupt)

    def start_round(self, is_first: bool) -> None:
        """Forget the round before."""
        self.is_first, self.fate, self.loops = is_first, MISSED, 0
        # The latest new error, in which the grader looks for a full disk.
        self.error = ""
        self.uses: Counter[str] = Counter()  # of each step's name

    @property
    def has_seen_enough(self) -> bool:
        """Whether the rest of this round can be left out."""
        return self.fate == CAUGHT or self.loops >= _MOST_LOOPS

    def begin(self, name: str, test: str = "") -> None:
        """Start a step. If it is a test's, that may be given in full."""
        self.test = test if self.checks_file else ""
        self.compared: tuple[object, ...] = ()  # by an assert that has failed
        self.name, self.key = name, self._key(name)
        self.is_late = False
        if self.is_first:
            self.report(key=self.key, name=name, test=self.test, outcome="began")
        if self.key in self.passed:
            allowed = _LEAST_SECONDS + SLOWDOWN * self.passed[self.key]
        else:
            least = LEAST_FOR_A_CHECK if self.checks_file else _LEAST_SECONDS
            allowed = max(self.seconds / 2 ** len(self.runaways), least)
        if _set_timer:  # It counts CPU time, so a busy machine costs no test.
            _set_timer(signal.ITIMER_PROF, allowed, _LEAST_SECONDS)
            allowed *= _BUSY
        # A test may sleep, or catch everything.
        dump_traceback_later(allowed + _GRACE, file=self.nowhere, exit=True)
        self.started = monotonic()
        if self.key in self.runaways:
            settrace(self._interrupt_at_once)

    def end(self, ending: Ending) -> None:
        """Finish the step that was begun."""
        if _set_timer:
            _set_timer(signal.ITIMER_PROF, 0)
        cancel_dump_traceback_later()
        if self.key in self.runaways:
            settrace(None)
        is_out_of_memory = ending.error.startswith("MemoryError")
        if self.is_late:
            ending = Ending("failed", "it runs too long")
            if self.is_first:
                self.runaways.add(self.key)
            elif self.key not in self.runaways:
                self.loops += 1
        self._close(self.key, self.name, ending, self.is_late or is_out_of_memory)
        if is_out_of_memory:  # It may never be freed, so have the run started again.
            _exit(1)

    def end_row(self, ending: Ending) -> None:
        """Finish a row of a test's table, which counts whatever the others do."""
        name = f"a row of {self.name}"
        key = self._key(name)
        if ending != PASSED:  # There may be thousands, so the others go unsaid.
            self._close(key, name, ending)

    @contextmanager
    def interlude(self) -> Iterator[None]:
        """Put other steps in the midst of this one."""
        name, test = self.name, self.test
        self.end(PASSED)
        try:
            yield
        finally:
            self.begin(name, test)

    def ending(self, error: BaseException) -> Ending:
        """Return the ending of a step that has raised an exception."""
        if isinstance(error, SkipTest):
            return SKIPPED
        if isinstance(error, SystemExit) and not (error.code or self.checks_file):
            return PASSED
        name = type(error).__name__
        described = f"{name}: {error}" if str(error) else name
        if self.checks_file:
            shown = evidence(error, self.checks_file, self.compared)
            return Ending("failed", described, objects=True, evidence=shown)
        files = (frame.f_code.co_filename for frame, _ in walk_tb(error.__traceback__))
        if any(is_students(x) and _base_name(x) in self.modules for x in files):
            return Ending("failed", described, is_in_module=True)
        return Ending("failed", described, objects=_is_a_failed_check(error))

    def report(self, **fields: object) -> None:
        """Print a line for the grader."""
        write(self.output, f"\n{self.password}{fields!a}\n".encode())

    def _key(self, name: str) -> str:
        """Return what tells a step from the others, in this round and in the next."""
        self.uses[name] += 1
        return f"{self.uses[name]} {name}"

    def _close(
        self, key: str, name: str, ending: Ending, ran_away: bool = False
    ) -> None:
        error = ending.error.partition("\n")[0][:_LONGEST_ERROR]
        if self.is_first:
            seconds = round(monotonic() - self.started, 3)
            if ending == PASSED:
                self.passed[key] = seconds
            else:
                self.not_passing.add(key)
            self.report(
                key=key,
                name=name,
                test=self.test,
                evidence=ending.evidence,
                outcome=ending.outcome,
                error=error,
                ran_away=ran_away,
                seconds=seconds,
            )
        elif ending.outcome == "failed" and self._has_passed(key):
            self.error = error
            if self.fate != CAUGHT:
                self.fate = CAUGHT if ending.objects else LEFT_OUT

    def _has_passed(self, key: str) -> bool:
        """Tell whether a step, or a row of one that ran, passed in the first round."""
        has_run = self.key in self.passed or self.key in self.not_passing
        return has_run and key not in self.not_passing

    def _interrupt(self, _: int, frame: FrameType | None) -> None:
        """Stop the student's code. This class's is let be, as the timer rings again."""
        while frame and frame.f_code.co_filename != __file__:
            if is_students(frame.f_code.co_filename):
                self.is_late = True
                raise TooLong
            frame = frame.f_back

    def _interrupt_at_once(self, frame: FrameType, *_: object) -> None:
        if is_students(frame.f_code.co_filename):
            self.is_late = True
            raise TooLong


def _is_a_failed_check(error: BaseException) -> bool:
    """Tell whether the tests raised an error on purpose, as assert does."""
    trace = error.__traceback__
    is_raised_by_tests = False
    while trace:
        code = trace.tb_frame.f_code
        # Given tuples that differ, assertAlmostEqual raises a TypeError.
        if code.co_name.startswith("assert"):
            return True
        if _base_name(code.co_filename) == "doctest.py" and not trace.tb_next:
            return False  # It only sums up rows, which may merely have crashed.
        is_raise = code.co_code[trace.tb_lasti] == opmap["RAISE_VARARGS"]
        is_raised_by_tests = is_raise and is_students(code.co_filename)
        trace = trace.tb_next
    is_verdict = isinstance(error, (AssertionError, SystemExit))
    is_pytests_verdict = type(error).__name__ == "Failed"
    return is_verdict or is_pytests_verdict or is_raised_by_tests


def _base_name(path: str) -> str:
    return path.replace("\\", "/").rpartition("/")[2]
