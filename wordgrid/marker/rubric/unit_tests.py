"""CPE 101's `tests`: the share of funcs.py that the passing unit tests run."""

from __future__ import annotations

import ast
import contextlib
import pkgutil
import re
import sys
from pathlib import Path
from typing import NamedTuple

from wordgrid.cases import Trial
from wordgrid.console import abridged, last_line
from wordgrid.handouts import FUNCS, FUNCS_TESTS
from wordgrid.marker.handed_in.sources import data_files
from wordgrid.marker.rubric import suite
from wordgrid.marker.rubric.structure import (
    Credit,
    UnreadableError,
    imported,
    last_name,
    parse,
)
from wordgrid.marker.running import runner
from wordgrid.marker.running.sandbox.paths import pytest_folder
from wordgrid.marker.running.verdict import Program, Unmarked

# In a folder of its own, it cannot import a student's json.py in place of Python's.
_TRACER = "wordgrid-tracer/tracer.py"
_SLOWDOWN = 3  # the time for all tests, as a multiple of that for a test or a case
_START_UP = 10  # seconds more, for pytest on a slow machine
_MOST_RUNS = 20  # each without the step that ended the one before
_MOST_NAMED = 8
_STEP = re.compile(rb"(?m)^\{'number': .*\}$")


class _Step(NamedTuple):
    """A test, or something between tests, as the tracer reports it."""

    number: int
    name: str
    outcome: str  # "began", and then "passed", "failed" or "skipped"
    is_test: bool = False
    error: str = ""
    ran_away: bool = False  # It used up its time or the memory.
    in_funcs: list[int] = []  # the lines that it ran
    in_tests: list[int] = []


def credit(program: Program) -> Credit:
    """Return what a submission's unit tests earn."""
    funcs, tests = parse(program.sources, FUNCS), parse(program.sources, FUNCS_TESTS)
    steps = _run(program, tests)
    passed = [step for step in steps if step.outcome == "passed"]
    failures = _failures([step for step in steps if step.outcome == "failed"])
    ran = {line for step in passed for line in step.in_funcs}
    faults = [failures, *list(suite.never_run(tests))[:_MOST_NAMED]]

    if not any(suite.checks(tree) for tree in [tests, *_helpers(program, tests)]):
        return _credit(0, [f"{FUNCS_TESTS} asserts nothing", *faults])
    # With nothing failing, calls to funcs.py may be checked in a way that we miss.
    may_be_checked = not failures and any(
        _is_entered(f, ran) for f in _functions(funcs)
    )
    if not (_has_passing_test(passed, tests) or may_be_checked):
        return _credit(0, ["no test passes" if failures else "no test runs", *faults])
    statements = _statements(funcs)
    if not statements:
        return Credit(0, f"{FUNCS} is empty")
    unrun = {line for line, node in statements.items() if not _has_run(node, ran)}
    return _credit(1 - len(unrun) / len(statements), faults + _gaps(funcs, ran, unrun))


def _credit(share: float, reasons: list[str]) -> Credit:
    return Credit(share, "; ".join(filter(None, reasons)))


# --- Running the tests


def _run(program: Program, tests: ast.Module) -> list[_Step]:
    """Return the steps that ended. One that ends the whole run costs no other."""
    settings = _settings(program, tests)
    files = data_files(program.files) | program.sources
    tracer = {_TRACER: pkgutil.get_data(__package__, "tracer.py") or b""}
    seconds = _SLOWDOWN * program.limits.seconds + _START_UP
    limits = program.limits._replace(seconds=seconds)
    runaways: dict[int, _Step] = {}  # by number; the next run fails these at once
    for _ in range(_MOST_RUNS):
        stdin = ascii(settings | {"runaways": list(runaways)}).encode()
        trial = Trial("tests", _TRACER, stdin, files=tracer, expected=b"")
        outcome = runner.execute(files, trial, limits)
        steps = _steps(outcome)
        if outcome.status == 0:
            break
        last = steps[-1]
        if last.outcome == "began":
            error = "it never ends, or ends Python"
            steps.append(last._replace(outcome="failed", error=error, ran_away=True))
        new = [step for step in steps if step.ran_away and step.number not in runaways]
        runaways |= {step.number: step for step in new}
        if outcome.status is None or not new:
            rest = "the rest, which ran too long or crashed"
            steps.append(_Step(number=-1, name=rest, outcome="failed"))
            break
    return [runaways.get(s.number, s) for s in steps if s.outcome != "began"]


def _settings(program: Program, tests: ast.Module) -> dict[str, object]:
    """Return the arguments of the tracer's `_main`, but for `runaways`."""
    imports_pytest = "pytest" in imported(tests)
    may_have_fixtures = imports_pytest or "conftest.py" in program.sources
    is_under_pytest = suite.needs_pytest(tests) or (
        may_have_fixtures and suite.has_pytest_style(tests)
    )
    folder = pytest_folder() if is_under_pytest or imports_pytest else ""
    if (is_under_pytest or imports_pytest) and not folder:
        how = f"{Path(sys.executable).name} -m pip install pytest"
        raise Unmarked(f"{FUNCS_TESTS} needs pytest; get it with: {how}")
    modules = {Path(name).stem for name in (program.name, FUNCS, FUNCS_TESTS)}
    for tree in _trees(program, [name for name in program.sources if "/" not in name]):
        modules |= imported(tree)
    return {
        "seconds": program.limits.seconds,
        "pytest_folder": folder,
        "bare_tests": None if is_under_pytest else suite.bare_tests(tests),
        "funcs_files": [FUNCS, program.misnamed.get(FUNCS, FUNCS)],
        "used_modules": sorted(modules),
    }


def _steps(outcome: runner.Outcome) -> list[_Step]:
    lines = _STEP.findall(outcome.stdout)
    if not lines:
        cause = last_line(outcome.stderr)[:150] or "no time was left"
        raise Unmarked(f"the unit tests could not be started: {cause}")
    return [_Step(**ast.literal_eval(line.decode())) for line in lines]


def _trees(program: Program, names: list[str]) -> list[ast.Module]:
    """Return the trees of those of some files that can be read."""
    trees = []
    for name in names:
        with contextlib.suppress(UnreadableError):
            trees.append(parse(program.sources, name))
    return trees


def _helpers(program: Program, tests: ast.Module) -> list[ast.Module]:
    """Return the student's other modules that the tests import, as they may check."""
    tested = {program.name, FUNCS, *program.misnamed.values()}
    names = {module.replace(".", "/") + ".py" for module in imported(tests)}
    return _trees(program, sorted(names - tested))


# --- Judging the steps


def _has_passing_test(passed: list[_Step], tests: ast.Module) -> bool:
    """Tell whether a test passed, or a check that stands outside any."""
    ran = {line for step in passed for line in step.in_tests}
    ran -= {node.lineno for node in _functions(tests)}  # def never(): assert False
    is_checked = any(_has_run(node, ran) for node in suite.checks(tests))
    return is_checked or any(step.is_test for step in passed)


def _failures(failed: list[_Step]) -> str:
    """Return the failing tests, each group followed by the error that they share."""
    by_error: dict[str, list[str]] = {}
    for step in failed:
        by_error.setdefault(step.error, []).append(step.name)
    groups = [
        _names(names) + (f" ({error})" if error else "")
        for error, names in by_error.items()
    ]
    return f"these fail: {abridged(groups, _MOST_NAMED)}" if groups else ""


def _gaps(funcs: ast.Module, ran: set[int], unrun: set[int]) -> list[str]:
    """Return what is said of the code that no passing test runs."""
    incomplete = [node for node in _functions(funcs) if _has_run(node, unrun)]
    never = [node.name for node in incomplete if not _is_entered(node, ran)]
    partly = [node.name for node in incomplete if _is_entered(node, ran)]
    gaps = []
    if never:
        gaps.append(f"no passing test runs: {_names(never)}")
    if partly:
        gaps.append(f"tested only in part: {_names(partly)}")
    if unrun and not incomplete:
        gaps.append("some code outside functions never runs")
    return gaps


def _names(names: list[str]) -> str:
    return abridged(list(dict.fromkeys(names)), _MOST_NAMED)


def _functions(tree: ast.Module) -> list[ast.FunctionDef]:
    return [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]


def _is_entered(function: ast.FunctionDef, lines: set[int]) -> bool:
    return any(_has_run(statement, lines) for statement in function.body)


def _has_run(node: ast.AST, lines: set[int]) -> bool:
    span = range(getattr(node, "lineno", 0), getattr(node, "end_lineno", 0) + 1)
    return not lines.isdisjoint(span)


def _statements(tree: ast.Module) -> dict[int, ast.AST]:
    """Return what Python spends a step on, by first line, as coverage.py counts."""
    found: dict[int, ast.AST] = {}
    excused = _for_type_checkers(tree)
    for node in ast.walk(tree):
        if node in excused or _is_idle(node):
            continue
        if isinstance(node, (ast.stmt, ast.ExceptHandler)):
            for part in [node, *getattr(node, "decorator_list", [])]:
                found.setdefault(part.lineno, part)
    return found


def _for_type_checkers(tree: ast.Module) -> set[ast.AST]:
    """Return each `if TYPE_CHECKING:` and all in its body, which no test can run."""
    nodes: set[ast.AST] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.If) and last_name(node.test) == "TYPE_CHECKING":
            nodes.add(node)
            for statement in node.body:
                nodes.update(ast.walk(statement))
    return nodes


def _is_idle(node: ast.AST) -> bool:
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)  # a docstring
    is_declaration = isinstance(node, ast.AnnAssign) and node.value is None
    return is_declaration or isinstance(node, (ast.Global, ast.Nonlocal))
