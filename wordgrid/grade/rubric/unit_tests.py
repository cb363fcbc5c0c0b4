"""CPE 101's `tests`: the share of funcs.py that the passing unit tests run."""

from __future__ import annotations

import ast
import json
import pkgutil
import re
import sys
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from wordgrid.cases import Trial
from wordgrid.console import abridged
from wordgrid.grade.handed_in.sources import data_files
from wordgrid.grade.rubric.structure import Credit, imported, last_name, parse
from wordgrid.grade.running import runner
from wordgrid.grade.running.verdict import Program, Unmarked

_SLOWDOWN = 3  # the time for all tests, as a multiple of that for a test or a case
_CHECK = re.compile("assert|raises$")
_STEP = re.compile(rb'(?m)^\[".*\]\]$')


class _Step(NamedTuple):
    """A test, or with no name something between tests, and the lines that it ran."""

    name: str
    outcome: str
    in_funcs: list[int]
    in_tests: list[int]


def credit(program: Program) -> Credit:
    """Return what a submission's unit tests earn."""
    funcs, tests = (parse(program.sources, n) for n in ("funcs.py", "funcs_tests.py"))
    steps = _run(program, tests)
    passed = [step for step in steps if step.outcome == "passed"]
    failed = [step.name for step in steps if step.outcome == "failed"]
    # Defining a one-line function does not run its assertion.
    defs = {n.lineno for n in ast.walk(tests) if isinstance(n, ast.FunctionDef)}
    in_tests = {n for s in passed for n in s.in_tests if s.name or n not in defs}
    checks = (node for node in ast.walk(tests) if _is_check(node))
    if not any(_has_run(node, in_tests) for node in checks):
        why = _listed("no test passes; these fail", failed)
        return Credit(0, why or "funcs_tests.py asserts nothing")
    statements = _statements(funcs)
    if not statements:
        return Credit(0, "funcs.py is empty")

    ran = {line for step in passed for line in step.in_funcs}
    unrun = {line for line, node in statements.items() if not _has_run(node, ran)}
    never: list[str] = []
    partly: list[str] = []
    for node in ast.walk(funcs):
        if isinstance(node, ast.FunctionDef) and _has_run(node, unrun):
            is_entered = any(_has_run(inner, ran) for inner in node.body)
            (partly if is_entered else never).append(node.name)
    reasons = [_listed("these fail", failed), _listed("no passing test runs", never)]
    reasons.append(_listed("tested only in part", partly))
    if unrun and not never + partly:
        reasons.append("some code outside functions never runs")
    return Credit(1 - len(unrun) / len(statements), "; ".join(filter(None, reasons)))


def pytest_folder() -> str:
    """Return the folder from which this Python imports pytest, if it has one."""
    spec = find_spec("pytest")
    return str(Path(spec.origin).parents[1]) if spec and spec.origin else ""


def _run(program: Program, tests: ast.Module) -> list[_Step]:
    """Return the steps of a run of the tests, which is under pytest if need be."""
    modules = imported(tests)
    may_use_pytest = "pytest" in modules or "conftest.py" in program.sources
    bare_tests = _bare_tests(tests, may_use_pytest)
    needs_pytest = bare_tests is None or "pytest" in modules
    folder = pytest_folder() if needs_pytest else ""
    if needs_pytest and not folder:
        how = f"{Path(sys.executable).name} -m pip install pytest"
        raise Unmarked(f"funcs_tests.py needs pytest; get it with: {how}")

    seconds = program.limits.seconds
    settings = json.dumps([seconds, folder, bare_tests]).encode()
    tracer = {"wordgrid_tracer.py": pkgutil.get_data(__package__, "tracer.py") or b""}
    trial = Trial("tests", "wordgrid_tracer.py", settings, tracer, b"")
    limits = program.limits._replace(seconds=_SLOWDOWN * seconds + 2)  # 2 s to start
    outcome = runner.execute(data_files(program.files) | program.sources, trial, limits)
    steps = [_Step(*json.loads(line)) for line in _STEP.findall(outcome.stdout)]
    if not steps:
        cause = outcome.stderr.strip().rpartition("\n")[2][:150] or "no time was left"
        raise Unmarked(f"the unit tests could not be started: {cause}")
    if outcome.status != 0:
        steps.append(_Step("the rest, which ran too long or crashed", "failed", [], []))
    return steps


def _bare_tests(tests: ast.Module, may_use_pytest: bool) -> list[str] | None:
    """Return the test functions that can be called as they are; None for pytest's."""
    used = {node.id for node in ast.walk(tests) if isinstance(node, ast.Name)}
    bare = []
    for node in tests.body:
        if isinstance(node, ast.ClassDef):
            is_plain = set(map(last_name, node.bases)) <= {"object"}
            if node.name.startswith("Test") and (is_plain or may_use_pytest):
                return None
        elif isinstance(node, ast.FunctionDef):
            if re.fullmatch("(setup|teardown)_(module|function)", node.name):
                return None
            # A decorator such as @patch supplies an argument.
            supplied = len(node.args.defaults) + len(node.decorator_list)
            takes_none = len(node.args.args) <= supplied
            if node.name.startswith("test") and (takes_none or node.name not in used):
                if may_use_pytest or not takes_none:
                    return None
                bare.append(node.name)
    return bare


def _listed(label: str, names: list[str]) -> str:
    return f"{label}: {abridged(list(dict.fromkeys(names)), 8)}" if names else ""


def _has_run(node: ast.AST, lines: set[int]) -> bool:
    span = range(getattr(node, "lineno", 0), getattr(node, "end_lineno", 0) + 1)
    return not lines.isdisjoint(span)


def _statements(tree: ast.Module) -> dict[int, ast.AST]:
    """Return what Python spends a step on, by first line, as coverage.py counts."""
    found: dict[int, ast.AST] = {}
    for node in ast.walk(tree):
        if isinstance(node, (ast.stmt, ast.ExceptHandler)) and not _is_idle(node):
            for part in [node, *getattr(node, "decorator_list", [])]:
                found.setdefault(part.lineno, part)
    return found


def _is_idle(node: ast.AST) -> bool:
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Constant)  # a docstring
    is_declaration = isinstance(node, ast.AnnAssign) and node.value is None
    return is_declaration or isinstance(node, (ast.Global, ast.Nonlocal))


def _is_check(node: ast.AST) -> bool:
    """Tell whether a node asserts something that is not a mere constant."""
    if isinstance(node, ast.Assert):
        claims = [node.test]
    elif isinstance(node, ast.Call) and _CHECK.match(last_name(node.func)):
        # With no arguments, as in a mock's assert_called(), its owner is the claim.
        claims = [*node.args, *(word.value for word in node.keywords)] or [node.func]
    else:
        return False
    return any(isinstance(part, ast.Name) for c in claims for part in ast.walk(c))
