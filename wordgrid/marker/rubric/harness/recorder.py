"""Note the lines of funcs.py that each step runs, and how the step ends."""

from __future__ import annotations

import builtins
import os
import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from faulthandler import cancel_dump_traceback_later, dump_traceback_later
from opcode import opmap
from os import _exit, write
from sys import settrace
from time import monotonic
from types import FrameType
from typing import Any, NamedTuple
from unittest import SkipTest

from .watching import Watcher, call

globals().update({n: v for n, v in vars(builtins).items() if not n.startswith("_")})

_LEAST_SECONDS = 0.1  # for a step, however many have run out of time before it
_GRACE = 1  # seconds more, before Python is ended for a step that will not stop
_LINES_PER_LOOK = 10_000  # at the clock
_LONGEST_ERROR = 100  # characters


class Ending(NamedTuple):
    """How a step ends."""

    outcome: str = "passed"  # or "failed", or "skipped"
    error: str = ""
    objects: bool = False  # whether a check has failed, as opposed to a mere crash


PASSED, SKIPPED = Ending(), Ending("skipped")


class Recorder:
    """Prints each step as a password and a dict of the fields of `suite_runs.Step`.

    It stops a step that goes on too long. Each that does so halves the time for the
    next. Together they thus take twice the limit at most, and leave time for the rest.
    """

    def __init__(
        self,
        watcher: Watcher,
        seconds: float,
        runaways: list[str],
        not_passing: list[str],
        password: str,
        tests_file: str,
    ) -> None:
        self.tests_file = tests_file
        self.watcher, self.seconds, self.password = watcher, seconds, password
        self.runaways = set(runaways)  # by their keys
        self.not_passing = set(not_passing)  # even with nothing spoiled
        self.lines: set[tuple[str, int]] = set()  # (the function called, a line)
        self.credited: set[tuple[str, int]] = set()  # by the steps that have passed
        self.shown: set[str] = set()  # the functions whose examples are reported
        self.files: dict[str, str] = {}  # by path
        self.uses: Counter[str] = Counter()  # of each step's name
        self.output = os.dup(1)
        self.nowhere = os.open(os.devnull, os.O_WRONLY)
        for stream in (1, 2):
            os.dup2(self.nowhere, stream)
        threading.settrace(self._trace)

    def begin(self, name: str) -> None:
        """Start a step."""
        self.name, self.key = name, self._key(name)
        self.lines_run, self.is_late = 0, False
        self._report(key=self.key, name=name, outcome="began")
        allowed = max(self.seconds / 2 ** len(self.runaways), _LEAST_SECONDS)
        self.deadline = monotonic() + allowed
        # A test may catch our TimeoutError, or loop where no line is traced.
        dump_traceback_later(allowed + _GRACE, file=self.nowhere, exit=True)
        # Tracing is slow, and with a result spoiled only the endings matter.
        is_traced = not self.watcher.to_spoil or self.key in self.runaways
        settrace(self._trace if is_traced else None)

    def end(self, ending: Ending) -> None:
        """Report the step that was begun."""
        cancel_dump_traceback_later()
        is_out_of_memory = ending.error.startswith("MemoryError")
        if self.is_late:
            ending = Ending("failed", "it runs too long")
            self.runaways.add(self.key)
        self._close(
            self.key, self.name, ending, ran_away=self.is_late or is_out_of_memory
        )
        if is_out_of_memory:  # It may never be freed, so have the run started again.
            _exit(1)

    def end_row(self, ending: Ending) -> None:
        """Report a row of a test's table, which counts whatever the others do."""
        key = self._key(f"a row of {self.name}")
        if ending != PASSED or self.lines - self.credited:  # There may be thousands.
            self._close(key, f"a row of {self.name}", ending)

    @contextmanager
    def interlude(self) -> Iterator[None]:
        """Put other steps in the midst of this one."""
        name = self.name
        self.end(PASSED)
        try:
            yield
        finally:
            self.begin(name)

    def ending(self, error: BaseException) -> Ending:
        """Return the ending of a step that has raised an exception."""
        if isinstance(error, SkipTest):
            return SKIPPED
        if isinstance(error, SystemExit) and not error.code:
            return PASSED
        name = type(error).__name__
        described = f"{name}: {error}" if str(error) else name
        return Ending("failed", described, self._is_objection(error))

    def _is_objection(self, error: BaseException) -> bool:
        """Tell whether the tests raised an error on purpose, as assert does."""
        is_raised_by_tests = False
        trace = error.__traceback__
        while trace:
            code = trace.tb_frame.f_code
            if self._file(code.co_filename) in self.watcher.files:
                return False
            is_raise = code.co_code[trace.tb_lasti] == opmap["RAISE_VARARGS"]
            is_raised_by_tests = (
                is_raise and self._file(code.co_filename) == self.tests_file
            )
            trace = trace.tb_next
        is_verdict = isinstance(error, (AssertionError, SystemExit))
        is_pytests_verdict = type(error).__name__ == "Failed"
        return is_verdict or is_pytests_verdict or is_raised_by_tests

    def _key(self, name: str) -> str:
        """Return what tells a step from the others, in this run and in the next."""
        self.uses[name] += 1
        return f"{self.uses[name]} {name}"

    def _close(
        self, key: str, name: str, ending: Ending, ran_away: bool = False
    ) -> None:
        lines, self.lines = self.lines, set()
        new = lines - self.credited if ending == PASSED else set()
        self.credited |= new
        examples = self.watcher.examples
        self._report(
            key=key,
            name=name,
            outcome=ending.outcome,
            error=ending.error.partition("\n")[0][:_LONGEST_ERROR],
            objects=ending.objects,
            ran_away=ran_away,
            lines=sorted(new),
            examples={
                function: examples[function]
                for function in examples
                if function not in self.shown
            },
        )
        self.shown = set(examples)
        if self.watcher.to_spoil and ending.objects and key not in self.not_passing:
            _exit(0)  # It has been noticed, which is all that this run is for.

    def _report(self, **fields: object) -> None:
        write(self.output, f"\n{self.password}{fields!a}\n".encode())

    def _file(self, path: str) -> str:
        if path not in self.files:
            self.files[path] = path.replace("\\", "/").rpartition("/")[2]
        return self.files[path]

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        file = self._file(frame.f_code.co_filename)
        is_in_funcs = file in self.watcher.files
        if not is_in_funcs and file != self.tests_file:
            return None
        if event == "line":
            self.lines_run += 1
            if is_in_funcs:
                self.lines.add((call.function, frame.f_lineno))
        is_time_to_look = self.lines_run % _LINES_PER_LOOK == _LINES_PER_LOOK - 1
        is_overdue = is_time_to_look and monotonic() > self.deadline
        if is_overdue or self.key in self.runaways:
            self.is_late = True
            raise TimeoutError
        return self._trace
