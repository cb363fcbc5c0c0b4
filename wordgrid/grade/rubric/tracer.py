"""Run a student's funcs_tests.py, and print a line of JSON for each step of it.

A line is [name, outcome, lines of funcs.py, lines of funcs_tests.py]. This is copied
beside the student's files, and gets its settings on standard input.
"""

from __future__ import annotations

import ast
import functools
import json
import os
import sys
import time
import unittest
from collections.abc import Callable, Iterator
from itertools import cycle
from types import FrameType, ModuleType
from typing import Any

_TESTS = "funcs_tests.py"


class _Recorder:
    """Notes the lines that each step runs, and stops a step that goes on too long."""

    def __init__(self, seconds: float) -> None:
        self.seconds, self.ticks = seconds, cycle(range(1000))
        self.ran: dict[str, set[int]] = {"funcs.py": set(), _TESTS: set()}
        self.lines_of = functools.cache(lambda n: self.ran.get(os.path.basename(n)))
        self.output = os.fdopen(os.dup(1), "w")
        for stream in (1, 2):
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream)
        self.end_step("", "passed")

    def trace(self, frame: FrameType, event: str, _: object) -> Any:
        lines = self.lines_of(frame.f_code.co_filename)
        if lines is not None and event == "line":
            lines.add(frame.f_lineno)
            if not next(self.ticks) and time.process_time() > self.deadline:
                raise TimeoutError
        return None if lines is None else self.trace

    def end_step(self, name: str, outcome: str) -> None:
        step = [name, outcome, *map(sorted, self.ran.values())]
        print(json.dumps(step), file=self.output, flush=True)
        for lines in self.ran.values():
            lines.clear()
        self.deadline = time.process_time() + self.seconds
        sys.settrace(self.trace)  # A time-out switches it off.


class _Listener(unittest.TestResult):
    """Ends a step for each test that unittest or pytest runs."""

    def __init__(self, recorder: _Recorder) -> None:
        super().__init__()
        self.recorder = recorder
        self.phases: set[str] = set()

    def startTest(self, test: unittest.TestCase) -> None:
        self.stopTest(None)  # What came before it, such as setUpClass, is a step too.

    def stopTest(self, test: unittest.TestCase | None) -> None:
        faults = [case for case, _ in self.failures + self.errors]
        faults += self.unexpectedSuccesses
        is_skipped = self.skipped or self.expectedFailures
        outcome = "failed" if faults else "skipped" if is_skipped else "passed"
        case = faults[0] if faults else test
        name = case.id().split()[0].rpartition(".")[2] if case else ""
        self.recorder.end_step(name, outcome)
        super().__init__()

    def pytest_collectreport(self, report: Any) -> None:
        error = report.longreprtext.rpartition("\n")[2].lstrip("E ")
        name = f"loading it ({error[:80]})" if report.failed else ""
        self.recorder.end_step(name, report.outcome)

    def pytest_runtest_logreport(self, report: Any) -> None:
        self.phases.add(report.outcome)
        if report.when == "teardown":
            worst = min(self.phases, key=["failed", "skipped", "passed"].index)
            self.recorder.end_step(report.nodeid.rpartition("::")[2][:80], worst)
            self.phases.clear()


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


def _run_script(recorder: _Recorder, bare_tests: list[str]) -> None:
    """Run the file a statement at a time, and then each test that it has not run."""
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = sys.argv[0] = _TESTS
    waiting: dict[str, Callable[[], object]] = {}

    def step(action: Callable[[], object], name: str = "", line: int = 0) -> object:
        result, outcome = None, "passed"
        try:
            result = action()
        except unittest.SkipTest:
            outcome = "skipped"
        except (Exception, SystemExit) as error:
            if name or not isinstance(error, SystemExit):
                name = name or f"line {line} ({type(error).__name__})"
                outcome = "failed"
        recorder.end_step(name, outcome)
        return result

    def as_step(test: Any, name: str) -> Any:
        @functools.wraps(test)
        def run(*arguments: Any) -> object:
            waiting.pop(name, None)
            return step(lambda: test(*arguments), name)

        waiting[name] = run
        return run

    with open(_TESTS, "rb") as file:
        tree = ast.parse(file.read())
    for node in _statements(tree.body):
        code = compile(ast.Module([node], []), _TESTS, "exec")
        step(functools.partial(exec, code, vars(module)), line=node.lineno)
        name = node.name if isinstance(node, ast.FunctionDef) else ""
        if name in bare_tests and hasattr(module, name):
            setattr(module, name, as_step(getattr(module, name), name))
    while waiting:
        next(iter(waiting.values()))()
    listener = _Listener(recorder)
    unittest.defaultTestLoader.loadTestsFromModule(module).run(listener)
    listener.stopTest(None)


def _main(seconds: float, pytest_folder: str, bare_tests: list[str] | None) -> None:
    """Run the tests; under pytest, unless there is a list of bare test functions."""
    # A file may start a runner of its own, and each test must run just once.
    for owner, name in ((unittest, "main"), (unittest.TextTestRunner, "run")):
        setattr(owner, name, lambda *_, **__: unittest.TestResult())
    if pytest_folder:
        sys.path.append(pytest_folder)
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        pytest = __import__("pytest")
        run_pytest, vars(pytest)["main"] = pytest.main, lambda *_, **__: 0
    recorder = _Recorder(seconds)
    if bare_tests is None:
        options = "--rootdir=. --confcutdir=. --assert=plain -p no:cacheprovider"
        run_pytest([_TESTS, "-c", os.devnull, *options.split()], [_Listener(recorder)])
    else:
        _run_script(recorder, bare_tests)


if __name__ == "__main__":
    _main(*json.load(sys.stdin))
