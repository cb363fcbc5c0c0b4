"""Run a student's funcs_tests.py, and print which lines of each file ran.

This is copied beside the student's files and run under the runner's limits.
"""

from __future__ import annotations

import contextlib
import inspect
import json
import math
import os
import sys
import unittest
from collections.abc import Callable, Iterator
from itertools import product
from types import FrameType, ModuleType, SimpleNamespace
from typing import Any

_TESTS = "funcs_tests.py"
_ran: dict[str, set[int]] = {"funcs.py": set(), _TESTS: set()}


def _trace(frame: FrameType, event: str, _: object) -> Any:
    lines = _ran.get(os.path.basename(frame.f_code.co_filename))
    if lines is None:
        return None
    if event == "line":
        lines.add(frame.f_lineno)
    return _trace


class _Near(float):
    def __eq__(self, other: Any) -> bool:
        return math.isclose(self, other, rel_tol=1e-6, abs_tol=1e-12)


def _parametrize(names: Any, rows: Any, **_: object) -> Callable[[Any], Any]:
    names = names.replace(",", " ").split() if isinstance(names, str) else names
    choices = [dict(zip(names, row if names[1:] else [row])) for row in rows]

    def mark(test: Any) -> Any:
        test.choices = [*getattr(test, "choices", []), choices]
        return test

    return mark


def _stand_in_for_pytest() -> None:
    """Offer pytest's commonest helpers, so that marks do not depend on having it."""
    pytest = sys.modules["pytest"] = ModuleType("pytest")
    vars(pytest).update(
        approx=_Near,
        main=lambda *_: 0,
        mark=SimpleNamespace(parametrize=_parametrize),
        raises=lambda error, match="": unittest.TestCase().assertRaisesRegex(
            error, match or "^"
        ),
    )


def _functions(holder: object) -> Iterator[Any]:
    """Yield the test functions of a module, and the methods of its plain classes."""
    for name, thing in inspect.getmembers(holder):
        if inspect.isclass(thing):
            if name.startswith("Test") and not issubclass(thing, unittest.TestCase):
                yield from _functions(thing())
        elif name.startswith("test") and inspect.isroutine(thing):
            yield thing


def _run_tests() -> None:
    module = sys.modules["__main__"] = ModuleType("__main__")
    module.__file__ = sys.argv[0] = _TESTS
    with open(_TESTS, "rb") as file:
        code = compile(file.read(), _TESTS, "exec")
    try:
        exec(code, vars(module))
    except SystemExit as stop:
        no_test_cases = 5  # unittest.main()'s status, though there may be functions
        if stop.code not in (None, 0, no_test_cases):
            raise AssertionError("a test fails") from None

    result = unittest.TestResult()
    unittest.defaultTestLoader.loadTestsFromModule(module).run(result)
    for case, _ in result.failures + result.errors:
        raise AssertionError(f"{case.id().rpartition('.')[2]} fails")
    for test in sorted(_functions(module), key=lambda f: f.__code__.co_firstlineno):
        for choice in product(*getattr(test, "choices", [])):
            arguments = {name: given[name] for given in choice for name in given}
            try:
                inspect.signature(test).bind(**arguments)
            except TypeError:
                continue  # It needs arguments, so it is a helper.
            test(**arguments)


def _main() -> None:
    _stand_in_for_pytest()
    sys.settrace(_trace)
    with open(os.devnull, "w") as nowhere, contextlib.redirect_stdout(nowhere):
        _run_tests()
    sys.settrace(None)
    print("\n" + json.dumps({name: sorted(lines) for name, lines in _ran.items()}))


if __name__ == "__main__":
    _main()
