"""Run a student's funcs_tests.py, and print a line as each step begins and ends.

A step is a test, or something between tests. A line is a dict of the fields of
`unit_tests._Step`. This file runs in the student's folder, under the usual limits,
and gets the arguments of `_main` on standard input.

Tests may patch anything, so all that is needed later is given a name here first.
"""

from __future__ import annotations

import ast
import builtins
import os
import sys
import unittest
from collections.abc import Callable, Iterator
from faulthandler import cancel_dump_traceback_later, dump_traceback_later
from functools import partial, wraps
from importlib.util import find_spec
from os import _exit, write
from sys import settrace
from time import monotonic
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any
from unittest import SkipTest, TestLoader, TestResult

globals().update({n: v for n, v in vars(builtins).items() if not n.startswith("_")})

_TESTS = "funcs_tests.py"
_LEAST_SECONDS = 0.1  # for a step, however many have run out of time before it
_GRACE = 1  # seconds more, before Python is ended for a step that will not stop
_LINES_PER_LOOK = 10_000  # at the clock
_LONGEST_ERROR = 100  # characters


class _Recorder:
    """Notes the lines that each step runs, and stops a step that goes on too long.

    Each that does so halves the time for the next. Together they thus take twice
    the limit at most, and leave time for the tests that pass.
    """

    def __init__(self, seconds: float, funcs_files: list[str], runaways: list[int]):
        self.seconds, self.runaways = seconds, set(runaways)
        self.in_funcs: set[int] = set()
        self.in_tests: set[int] = set()
        self.by_name = dict.fromkeys(funcs_files, self.in_funcs)
        self.by_name[_TESTS] = self.in_tests
        self.by_path: dict[str, set[int] | None] = {}
        self.number = 0
        self.output = os.dup(1)
        self.nowhere = os.open(os.devnull, os.O_WRONLY)
        for stream in (1, 2):
            os.dup2(self.nowhere, stream)

    def begin(self, name: str) -> None:
        """Start a step."""
        self.number += 1
        self.name, self.lines_run, self.is_late = name, 0, False
        self._report(outcome="began")
        allowed = max(self.seconds / 2 ** len(self.runaways), _LEAST_SECONDS)
        self.deadline = monotonic() + allowed
        # A test may catch our TimeoutError, or loop where no line is traced.
        dump_traceback_later(allowed + _GRACE, file=self.nowhere, exit=True)
        settrace(self._trace)  # A time-out switches it off.

    def end(self, outcome: str, error: str = "", is_test: bool = False) -> None:
        """Report the step that was begun."""
        cancel_dump_traceback_later()
        is_out_of_memory = error.startswith("MemoryError")
        if self.is_late:
            outcome, error = "failed", "it runs too long"
            self.runaways.add(self.number)
        self._report(
            outcome=outcome,
            is_test=is_test,
            error=error.partition("\n")[0][:_LONGEST_ERROR],
            ran_away=self.is_late or is_out_of_memory,
            in_funcs=sorted(self.in_funcs),
            in_tests=sorted(self.in_tests),
        )
        self.in_funcs.clear()
        self.in_tests.clear()
        if is_out_of_memory:  # It may never be freed, so have the run started again.
            _exit(1)

    def _report(self, **fields: object) -> None:
        step = {"number": self.number, "name": self.name, **fields}
        write(self.output, f"{step!a}\n".encode())

    def _trace(self, frame: FrameType, event: str, _: object) -> Any:
        path = frame.f_code.co_filename
        if path not in self.by_path:
            file = path.replace("\\", "/").rpartition("/")[2]
            self.by_path[path] = self.by_name.get(file)
        lines = self.by_path[path]
        if lines is None:
            return None
        if event == "line":
            lines.add(frame.f_lineno)
            self.lines_run += 1
        is_time_to_look = self.lines_run % _LINES_PER_LOOK == _LINES_PER_LOOK - 1
        is_overdue = is_time_to_look and monotonic() > self.deadline
        if is_overdue or self.number in self.runaways:
            self.is_late = True
            raise TimeoutError
        return self._trace


def _described(error: BaseException) -> str:
    name = type(error).__name__
    return f"{name}: {error}" if str(error) else name


class _UnittestListener(TestResult):
    """Makes a step of each test that unittest runs, and of what lies between them."""

    def __init__(self, recorder: _Recorder) -> None:
        super().__init__()
        self.recorder = recorder
        self.outcome, self.error = "passed", ""

    def startTestRun(self) -> None:
        self._begin("setting up")

    def startTest(self, test: unittest.TestCase) -> None:
        self.recorder.end(self.outcome, self.error)
        self._begin(test.id().rpartition(".")[2])

    def stopTest(self, test: unittest.TestCase) -> None:
        self.recorder.end(self.outcome, self.error, is_test=True)
        self._begin("setting up")

    def stopTestRun(self) -> None:
        self.recorder.end(self.outcome, self.error)

    def addError(self, test: unittest.TestCase, err: Any) -> None:
        _, exception, _ = err
        self.outcome, self.error = "failed", self.error or _described(exception)

    addFailure = addError

    def addSubTest(self, test: unittest.TestCase, subtest: Any, err: Any) -> None:
        if err:
            self.addError(test, err)

    def addUnexpectedSuccess(self, test: unittest.TestCase) -> None:
        self.outcome, self.error = "failed", "it was expected to fail"

    def addSkip(self, test: unittest.TestCase, reason: Any) -> None:
        if self.outcome == "passed":
            self.outcome = "skipped"

    def addExpectedFailure(self, test: unittest.TestCase, err: Any) -> None:
        self.outcome = "skipped"

    def _begin(self, name: str) -> None:
        self.outcome, self.error = "passed", ""
        self.recorder.begin(name)


class _PytestListener:
    """Makes a step of loading the file, of each test, and of each test's set-up.

    A fixture is thus credited even if the test that first asked for it fails.
    """

    def __init__(self, recorder: _Recorder) -> None:
        self.recorder = recorder

    def pytest_collectstart(self) -> None:
        self.recorder.begin("loading it")

    def pytest_collectreport(self, report: Any) -> None:
        last_line = report.longreprtext.strip().rpartition("\n")[2]
        self.recorder.end(report.outcome, last_line.removeprefix("E ").strip())

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.name = nodeid.rpartition("::")[2][:80]
        self.outcome, self.error = "passed", ""
        self.recorder.begin(self.name)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if not report.passed and self.outcome != "failed":
            crash = getattr(report.longrepr, "reprcrash", None)
            self.outcome, self.error = report.outcome, crash.message if crash else ""
        if report.when == "setup" and report.passed:
            self.recorder.end("passed")
            self.recorder.begin(self.name)
        elif report.when == "teardown":
            self.recorder.end(self.outcome, self.error, is_test=True)


class _Script:
    """Runs a file a statement at a time, so that a failing one costs no other."""

    def __init__(self, recorder: _Recorder, bare_tests: list[str]) -> None:
        self.recorder, self.bare_tests = recorder, bare_tests
        self.module = sys.modules["__main__"] = ModuleType("__main__")
        self.module.__file__ = sys.argv[0] = _TESTS
        self.waiting: dict[str, Callable[[], object]] = {}  # tests not yet called
        self.is_in_test = False

    def run(self) -> None:
        """Run the statements, then each test that they have not run."""
        with open(_TESTS, "rb") as file:
            tree = ast.parse(file.read())
        # All are compiled first, while nothing has been patched.
        statements = [
            (node, compile(ast.Module([node], []), _TESTS, "exec"))
            for node in _statements(tree.body)
        ]
        for node, code in statements:
            self._statement(f"line {node.lineno}", code)
            name = getattr(node, "name", "")
            if name in self.bare_tests and hasattr(self.module, name):
                setattr(self.module, name, self._as_step(name))
        for name in list(self.waiting):
            if name in self.waiting:  # One test may call another.
                self.waiting[name]()

        listener = _UnittestListener(self.recorder)
        listener.startTestRun()
        TestLoader().loadTestsFromModule(self.module).run(listener)
        listener.stopTestRun()

    def _statement(self, name: str, code: Any) -> None:
        self.recorder.begin(name)
        outcome, error, _ = _outcome(partial(exec, code, vars(self.module)))
        # What a file makes of the results of a runner that we stood in for is no test.
        is_our_doing = _stood_in and not self.recorder.in_funcs
        if error.startswith("SystemExit") or is_our_doing:
            outcome, error = "passed", ""
        self.recorder.end(outcome, error)

    def _as_step(self, name: str) -> Callable[..., object]:
        """Return a test function that is a step of its own, whoever calls it."""
        test = getattr(self.module, name)

        @wraps(test)
        def run(*arguments: Any, **keywords: Any) -> object:
            self.waiting.pop(name, None)
            if self.is_in_test:
                return test(*arguments, **keywords)
            caller = self.recorder.name
            self.recorder.end("passed")
            self.recorder.begin(name)
            self.is_in_test = True
            outcome, error, result = _outcome(partial(test, *arguments, **keywords))
            self.is_in_test = False
            self.recorder.end(outcome, error, is_test=True)
            self.recorder.begin(caller)
            return result

        self.waiting[name] = run
        return run


def _outcome(action: Callable[[], object]) -> tuple[str, str, object]:
    """Return how an action ends, any error, and its result."""
    try:
        return "passed", "", action()
    except SkipTest:
        return "skipped", "", None
    except BaseException as error:  # pytest.fail() raises no mere Exception.
        return "failed", _described(error), None


def _statements(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    """Yield a file's own statements, and those under `if __name__ == "__main__"`."""
    for node in body:
        if isinstance(node, ast.If) and _is_main_test(node.test):
            yield from node.body
        else:
            yield node


def _is_main_test(test: ast.expr) -> bool:
    is_equality = isinstance(test, ast.Compare) and isinstance(test.ops[0], ast.Eq)
    return is_equality and "__name__" in (getattr(n, "id", "") for n in ast.walk(test))


_stood_in = False


def _stand_in(owner: object, name: str, result: object) -> None:
    """Replace a runner that a file may start itself, so that each test runs once."""

    def do_nothing(*_: object, **__: object) -> object:
        global _stood_in
        _stood_in = True
        return result

    setattr(owner, name, do_nothing)


def _enter_folder(used_modules: list[str]) -> None:
    """Let the student's modules be imported, but for a stray that hides Python's."""
    for file in os.listdir():
        module = file.removesuffix(".py")
        is_unused = module != file and module not in used_modules
        if is_unused and module.isidentifier() and _exists(module):
            os.remove(file)  # It is only a copy.
    sys.path[0] = os.getcwd()


def _exists(module: str) -> bool:
    return module in sys.modules or find_spec(module) is not None


def _main(
    seconds: float,
    pytest_folder: str,
    bare_tests: list[str] | None,
    funcs_files: list[str],
    used_modules: list[str],
    runaways: list[int],
) -> None:
    """Run the tests; under pytest, unless there is a list of bare test functions."""
    _stand_in(unittest, "main", SimpleNamespace(result=TestResult()))
    _stand_in(unittest.TextTestRunner, "run", TestResult())
    if pytest_folder:
        sys.path.append(pytest_folder)
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        pytest = __import__("pytest")
        run_pytest = pytest.main
        _stand_in(pytest, "main", 0)
    _enter_folder(used_modules)
    recorder = _Recorder(seconds, funcs_files, runaways)
    recorder.begin("loading it")
    if bare_tests is None:
        recorder.end("passed")
        options = [
            *("-c", os.devnull, "--rootdir=.", "--confcutdir=.", "--assert=plain"),
            *("-p", "no:cacheprovider", "-p", "no:faulthandler"),
        ]
        run_pytest([_TESTS, *options], [_PytestListener(recorder)])
    else:
        _Script(recorder, bare_tests).run()
    _exit(0)  # A thread that a test has left running must not hold up the end.


if __name__ == "__main__":
    _main(**ast.literal_eval(sys.stdin.read()))
