"""Find the steps in a script, in unittest's tests and in pytest's."""

from __future__ import annotations

import ast
import builtins
import sys
import unittest
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial, wraps
from types import ModuleType, SimpleNamespace
from typing import Any
from unittest import TestCase, TestLoader, TestResult, TestSuite

from .recorder import PASSED, SKIPPED, Ending, Recorder

globals().update({n: v for n, v in vars(builtins).items() if not n.startswith("_")})


def count_rows(recorder: Recorder) -> None:
    """Have each subTest count by itself, under unittest and under pytest."""

    @contextmanager
    def sub_test(*_: object, **__: object) -> Iterator[None]:
        try:
            yield
        except MemoryError:
            raise
        except Exception as error:
            recorder.end_row(recorder.ending(error))
        else:
            recorder.end_row(PASSED)

    TestCase.subTest = sub_test  # type: ignore[method-assign]


class _UnittestListener(TestResult):
    """Makes a step of each test that unittest runs, and of what lies between them."""

    def __init__(self, recorder: Recorder, done: set[str]) -> None:
        super().__init__()
        self.recorder, self.done, self.ending = recorder, done, PASSED

    def startTestRun(self) -> None:
        self.recorder.begin("setting up")

    def startTest(self, test: TestCase) -> None:
        self.testsRun += 1
        self.done.add(test.id())
        *_, owner, name = f".{test.id()}".split(".")
        self._go_on(name, f"{owner}::{name}")

    def stopTest(self, test: TestCase) -> None:
        self._go_on("setting up")
        self.shouldStop = self.recorder.has_seen_enough

    def stopTestRun(self) -> None:
        self.recorder.end(self.ending)

    def addError(self, test: TestCase, err: Any) -> None:
        _, exception, _ = err
        if self.ending.outcome != "failed":
            self.ending = self.recorder.ending(exception)

    addFailure = addError

    def addSubTest(self, test: TestCase, subtest: TestCase, err: Any) -> None:
        # From Python 3.15, DocTestSuite tells of each example so.
        self.recorder.end_row(self.recorder.ending(err[1]) if err else PASSED)

    def addUnexpectedSuccess(self, test: TestCase) -> None:
        self.ending = Ending("failed", "it was expected to fail")

    def addSkip(self, test: TestCase, reason: Any) -> None:
        if self.ending == PASSED:
            self.ending = SKIPPED

    def addExpectedFailure(self, test: TestCase, err: Any) -> None:
        self.ending = SKIPPED

    def _go_on(self, name: str, test: str = "") -> None:
        self.recorder.end(self.ending)
        self.ending = PASSED
        self.recorder.begin(name, test)


class PytestListener:
    """Makes a step of loading the file, of each test, and of each test's set-up."""

    def __init__(self, recorder: Recorder) -> None:
        self.recorder = recorder
        self.raised = PASSED  # the ending that the latest exception gives

    def pytest_sessionstart(self, session: Any) -> None:
        self.session = session

    def pytest_collectstart(self) -> None:
        self.recorder.begin("loading it")

    def pytest_runtest_makereport(self, call: Any) -> None:
        self.raised = (
            self.recorder.ending(call.excinfo.value) if call.excinfo else PASSED
        )

    def pytest_assertrepr_compare(self, left: object, right: object) -> None:
        self.recorder.compared = left, right

    pytest_exception_interact = pytest_runtest_makereport

    def pytest_collectreport(self, report: Any) -> None:
        last_line = report.longreprtext.strip().rpartition("\n")[2]
        error = last_line.removeprefix("E ").strip()
        self.recorder.end(
            Ending(report.outcome, error, report.failed and self.raised.objects)
        )

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.name, self.ending = nodeid.rpartition("::")[2][:80], PASSED
        self.test = nodeid.partition("::")[2]
        self.recorder.begin(self.name, self.test)

    def pytest_runtest_logreport(self, report: Any) -> None:
        ending = (
            self.raised._replace(outcome="failed")
            if report.failed
            else Ending(report.outcome)
        )
        if hasattr(report, "context"):  # from the fixture `subtests`
            self.recorder.end_row(ending)
        elif ending != PASSED and self.ending.outcome != "failed":
            self.ending = ending
        if report.when == "setup" and report.passed:
            self.recorder.end(PASSED)
            self.recorder.begin(self.name, self.test)
        elif report.when == "teardown":
            self.recorder.end(self.ending)
            self.session.shouldfail = self.recorder.has_seen_enough


class Script:
    """Runs a file a statement at a time, so that a failing one costs no other."""

    def __init__(self, recorder: Recorder, file: str, bare_tests: list[str]) -> None:
        self.recorder, self.file, self.bare_tests = recorder, file, bare_tests
        unittest.main = self._instead_of_main  # type: ignore[assignment]
        for owner in (TestSuite, TestCase):
            owner.run = self._with_listener(owner.run)  # type: ignore[method-assign]
        with open(file, "rb") as source:
            tree = ast.parse(source.read())
        # All are compiled first, while nothing has been patched.
        self.statements = [
            (node, compile(ast.Module([node], []), file, "exec"))
            for node in _statements(tree.body)
        ]

    def run(self) -> None:
        """Run the statements, then each test that they have not run."""
        self.module = sys.modules["__main__"] = ModuleType("__main__")
        self.module.__file__ = sys.argv[0] = self.file
        self.waiting: dict[str, Callable[[], object]] = {}  # tests not yet called
        self.done: set[str] = set()  # the ids of unittest's tests that have run
        self.is_in_test = self.has_called_main = False
        for node, code in self.statements:
            if self.recorder.has_seen_enough:
                return
            self._statement(f"line {node.lineno}", code)
            name = getattr(node, "name", "")
            if name in self.bare_tests and hasattr(self.module, name):
                setattr(self.module, name, self._as_step(name))

        self.recorder.begin("setting up")
        for name in list(self.waiting):
            # One test may call another.
            if name in self.waiting and not self.recorder.has_seen_enough:
                self.waiting[name]()
        found = _cases(TestLoader().loadTestsFromModule(self.module))
        TestSuite([test for test in found if test.id() not in self.done]).run(
            TestResult()
        )
        self.recorder.end(PASSED)

    def _statement(self, name: str, code: Any) -> None:
        self.recorder.begin(name)
        ending, _ = self._outcome(partial(exec, code, vars(self.module)))
        # What a file makes of the results of a runner that we stood in for is no test.
        is_our_doing = self.has_called_main and not (
            ending.objects or ending.is_in_module
        )
        self.recorder.end(PASSED if is_our_doing else ending)

    def _instead_of_main(self, *_: object, **__: object) -> object:
        """Leave the tests until the whole file has run, as main() would end it here."""
        self.has_called_main = True
        return SimpleNamespace(result=TestResult())

    def _with_listener(self, run: Any) -> Any:
        """Return unittest's `run` such that we hear of each test, whoever starts it."""

        def run_with_listener(tests: Any, result: Any = None, *more: Any) -> Any:
            if isinstance(result, _UnittestListener):
                return run(tests, result, *more)
            listener = _UnittestListener(self.recorder, self.done)
            with self.recorder.interlude():
                listener.startTestRun()
                run(tests, listener, *more)
                listener.stopTestRun()
            if result is None:
                return listener
            result.testsRun += listener.testsRun
            return result

        return run_with_listener

    def _as_step(self, name: str) -> Callable[..., object]:
        """Return a test function that is a step of its own, whoever calls it."""
        test = getattr(self.module, name)

        @wraps(test)
        def run(*arguments: Any, **keywords: Any) -> object:
            self.waiting.pop(name, None)
            if self.is_in_test:
                return test(*arguments, **keywords)
            with self.recorder.interlude():
                self.recorder.begin(name)
                self.is_in_test = True
                ending, result = self._outcome(partial(test, *arguments, **keywords))
                self.is_in_test = False
                self.recorder.end(ending)
            return result

        self.waiting[name] = run
        return run

    def _outcome(self, action: Callable[[], object]) -> tuple[Ending, object]:
        """Return how an action ends, and its result."""
        try:
            return PASSED, action()
        except BaseException as error:  # pytest.fail() raises no mere Exception.
            return self.recorder.ending(error), None


def _cases(suite: Any) -> Iterator[TestCase]:
    for test in suite:
        yield from _cases(test) if isinstance(test, TestSuite) else [test]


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
