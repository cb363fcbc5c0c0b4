"""Set the tests up, and go through the rounds. Its settings come on standard input."""

from __future__ import annotations

import ast
import os
import sys
import unittest
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from os import _exit
from time import monotonic
from types import SimpleNamespace
from typing import Any

from .frameworks import PytestListener, Script, count_rows
from .planting import Planter
from .recorder import CONTROL, MISSED, PASSED, Ending, Recorder
from .tidying import Snapshot

_PYTEST_OPTIONS = [
    *("-c", os.devnull, "--rootdir=.", "--confcutdir=.", "--tb=line"),
    *("-p", "no:cacheprovider", "-p", "no:faulthandler"),
]
_PATIENCE = 5  # seconds, after which any further round is left to a fresh process


def main() -> None:
    """Run the tests, once the password is out of their reach."""
    password = sys.stdin.readline().strip()
    settings = ast.literal_eval(sys.stdin.read())
    with open(os.path.join(os.environ["HOME"], "stdin"), "w"):
        pass
    recorder = Recorder(**settings["recorder"], password=password)
    planter = Planter()
    rounds = _Rounds(recorder, _framework(recorder, **settings["framework"]))
    if settings["first_round"]:
        recorder.passed = settings["first_round"]["passed"]
        recorder.not_passing = set(settings["first_round"]["not_passing"])
    else:
        rounds.first()
        # Bugs can share this process only if the tests pass in it a second time.
        can_share = not (recorder.checks_file or rounds.is_worn_out())
        if not (can_share and rounds.later(CONTROL) == MISSED):
            _exit(0)
    for key, bug in settings["bugs"].items():
        planter.plant(**bug)
        rounds.later(key)
        if rounds.is_worn_out():
            break
    _exit(0)  # A thread that a test has left running must not hold up the end.


class _Rounds:
    """Runs the tests again and again, each time from the same start."""

    def __init__(self, recorder: Recorder, run_tests: Callable[[], object]) -> None:
        self._recorder, self._run_tests = recorder, run_tests
        self._snapshot, self._started = Snapshot(), monotonic()
        self._files: dict[str, int] | None = None  # as the first round here left them

    def first(self) -> None:
        self._run(is_first=True)

    def later(self, key: str) -> str:
        """Report, and return, what becomes of the bug that is planted."""
        self._recorder.report(key=key, outcome="began", is_round=True)
        self._run(is_first=False)
        fate, error = self._recorder.fate, self._recorder.error
        self._recorder.report(key=key, outcome=fate, error=error, is_round=True)
        return fate

    def is_worn_out(self) -> bool:
        """Tell whether the next round had better have a process of its own."""
        is_late = monotonic() > self._started + _PATIENCE
        return is_late or self._snapshot.files() != self._files

    def _run(self, is_first: bool) -> None:
        self._snapshot.restore()
        if random := sys.modules.get("random"):  # No test must fail by chance.
            random.seed(0)
        self._recorder.start_round(is_first)
        self._run_tests()
        self._snapshot.restore()
        if self._files is None:
            self._files = self._snapshot.files()


def _framework(
    recorder: Recorder,
    tests_file: str,
    package_folders: list[str],
    bare_tests: list[str] | None,
    used_modules: list[str],
) -> Callable[[], object]:
    """Return what runs the tests: pytest, unless there is a list of bare tests."""
    if package_folders:
        sys.path += package_folders
        for folder in package_folders:  # A run starts with only some of what is there.
            sys.path_importer_cache.pop(folder, None)
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        pytest = __import__("pytest")
        run_pytest = pytest.main
        _stand_in(pytest, "main", 0)
    _enter_folder(used_modules)
    sys.path.insert(0, os.path.dirname(os.path.abspath(tests_file)))
    count_rows(recorder)
    if "random" in used_modules:  # Each round seeds it.
        __import__("random")
    if "doctest" in used_modules:
        _count_doctests(recorder)
    if bare_tests is not None:
        return Script(recorder, tests_file, bare_tests).run
    _stand_in(unittest, "main", SimpleNamespace(result=unittest.TestResult()))
    _stand_in(unittest.TextTestRunner, "run", unittest.TestResult())
    # Only rewritten asserts tell what they compared, but they are slower to load.
    asserts = "--assert=rewrite" if recorder.checks_file else "--assert=plain"
    options = [tests_file, asserts, *_PYTEST_OPTIONS]
    return partial(run_pytest, options, [PytestListener(recorder)])


def _stand_in(owner: object, name: str, result: object) -> None:
    """Replace a runner that a file may start itself, so that each test runs once."""
    setattr(owner, name, lambda *_, **__: result)


def _count_doctests(recorder: Recorder) -> None:
    """Have each example count as a row, since testmod() only prints its failures."""

    def row(ending: Ending) -> Any:
        return lambda *_: recorder.end_row(ending)

    runner = __import__("doctest").DocTestRunner
    runner.report_success = row(PASSED)
    runner.report_failure = row(Ending("failed", "a doctest differs", objects=True))
    runner.report_unexpected_exception = row(Ending("failed", "a doctest crashes"))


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
