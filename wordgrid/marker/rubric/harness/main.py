"""Set up one run of the tests. Its settings come on standard input."""

from __future__ import annotations

import ast
import os
import sys
import unittest
from importlib.util import find_spec
from os import _exit
from types import SimpleNamespace
from typing import Any

from .frameworks import PytestListener, Script, count_rows
from .recorder import PASSED, Ending, Recorder
from .watching import Watcher

_PYTEST_OPTIONS = [
    *("-c", os.devnull, "--rootdir=.", "--confcutdir=.", "--assert=plain", "--tb=line"),
    *("-p", "no:cacheprovider", "-p", "no:faulthandler"),
]


def main() -> None:
    """Run the tests, once the password is out of their reach."""
    password = sys.stdin.readline().strip()
    settings = ast.literal_eval(sys.stdin.read())
    with open("../stdin", "w"):
        pass
    _run(password=password, **settings)
    _exit(0)  # A thread that a test has left running must not hold up the end.


def _run(
    seconds: float,
    package_folders: list[str],
    bare_tests: list[str] | None,
    funcs_files: list[str],
    tests_file: str,
    used_modules: list[str],
    runaways: list[str],
    not_passing: list[str],
    password: str,
    to_spoil: str,
    example: str,
) -> None:
    """Run the tests; under pytest, unless there is a list of bare test functions."""
    if package_folders:
        sys.path += package_folders
        os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
        pytest = __import__("pytest")
        run_pytest = pytest.main
        _stand_in(pytest, "main", 0)
    _enter_folder(used_modules)
    watcher = Watcher(funcs_files, to_spoil, example)
    watcher.install()
    recorder = Recorder(watcher, seconds, runaways, not_passing, password, tests_file)
    count_rows(recorder)
    if "random" in used_modules:  # A test must not pass in one run and fail by chance.
        __import__("random").seed(0)
    if "doctest" in used_modules:
        _count_doctests(recorder)

    recorder.begin("loading it")
    if bare_tests is None:
        recorder.end(PASSED)
        _stand_in(unittest, "main", SimpleNamespace(result=unittest.TestResult()))
        _stand_in(unittest.TextTestRunner, "run", unittest.TestResult())
        run_pytest([tests_file, *_PYTEST_OPTIONS], [PytestListener(recorder)])
    else:
        Script(recorder, bare_tests).run()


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
