"""The part `tests`: the share of the module that the unit tests run and check.

A statement counts if a passing test ran it under a function that is checked. To find
out whether one is, the tests are run again with its results spoiled.
"""

from __future__ import annotations

import ast

from wordgrid.console import abridged
from wordgrid.marker.rubric import suite
from wordgrid.marker.rubric.credit import Credit
from wordgrid.marker.rubric.structure import (
    last_name,
    parse,
)
from wordgrid.marker.rubric.suite_runs import Runs, Step
from wordgrid.marker.running.verdict import SANDBOX_RULE, Attempt, Program

_MOST_NAMED = 8
_ENOUGH_CHECKED = 1 / 2  # of what the tests call; a hollow one may check a helper


def credit(program: Program, _: list[Attempt]) -> Credit:
    """Return what a submission's unit tests earn."""
    module = program.own(program.assignment.module)
    funcs, tests = (
        parse(program.sources, module),
        parse(program.sources, program.own(program.assignment.tests)),
    )
    statements = _statements(funcs)
    if not statements:
        return Credit(0, f"{module} is empty")
    runs = Runs(program, tests)
    failed = [step for step in runs.steps if step.outcome == "failed"]
    never_run = list(suite.never_run(tests, {step.name for step in runs.steps}))
    faults = [_failures(failed), *never_run[:_MOST_NAMED]]
    was_blocked = any(program.was_blocked(step.error) for step in failed)

    lines_under = _lines_by_function(runs.steps)
    on_import = lines_under.pop("", set())
    checked = _checked_lines(lines_under, runs)
    in_calls: set[int] = set().union(*lines_under.values())
    ran = on_import | in_calls
    unchecked = _unchecked(funcs, in_calls, checked)
    if not checked:
        idle = "no test passes" if failed else f"no test calls a function of {module}"
        return _credit(0, [unchecked or idle, *faults], was_blocked)
    unrun = {line for line, node in statements.items() if not _spans_any(node, ran)}
    reasons = [*faults, unchecked, *_gaps(funcs, ran, unrun)]
    return _credit(
        _share(statements, on_import, in_calls, checked), reasons, was_blocked
    )


def _share(
    statements: dict[int, ast.AST],
    on_import: set[int],
    in_calls: set[int],
    checked: set[int],
) -> float:
    """Return the share of the statements that count, given which lines ran and how.

    Any import runs each def. So those count for less if hardly anything is checked.
    """
    imported = on_import.intersection(statements)
    called = [
        node
        for line, node in statements.items()
        if line not in imported and _spans_any(node, in_calls | on_import)
    ]
    counted = sum(_spans_any(node, checked | on_import) for node in called)
    trust = min(counted / len(called) / _ENOUGH_CHECKED, 1) if called else 1
    return (counted + trust * len(imported)) / len(statements)


def _credit(share: float, reasons: list[str], was_blocked: bool) -> Credit:
    notice = f"the sandbox stopped a unit test: {SANDBOX_RULE}" if was_blocked else ""
    return Credit(share, "; ".join(filter(None, reasons)), notice)


def _lines_by_function(steps: list[Step]) -> dict[str, set[int]]:
    """Return the lines that passing steps ran, by the function that they called."""
    lines_under: dict[str, set[int]] = {}
    for step in steps:
        for function, line in step.lines:
            lines_under.setdefault(function, set()).add(line)
    return lines_under


def _checked_lines(lines_under: dict[str, set[int]], runs: Runs) -> set[int]:
    """Return the lines under each function whose spoiled results the tests notice."""
    checked: set[int] = set()
    # Each try is a run. A caller goes first, so that its helpers may need none.
    for function in sorted(lines_under, key=lambda name: -len(lines_under[name])):
        if not lines_under[function] <= checked and runs.notice(function):
            checked |= lines_under[function]
    return checked


def _unchecked(funcs: ast.Module, ran: set[int], checked: set[int]) -> str:
    """Return what is said of the code that runs, but earns nothing."""
    names = [
        node.name for node in _functions(funcs) if _is_entered(node, ran - checked)
    ]
    if not names:
        return ""
    return (
        f"run but not checked, as no test fails if the result is wrong: {_names(names)}"
    )


def _failures(failed: list[Step]) -> str:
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
    incomplete = [node for node in _functions(funcs) if _spans_any(node, unrun)]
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
    return any(_spans_any(statement, lines) for statement in function.body)


def _spans_any(node: ast.AST, lines: set[int]) -> bool:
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
