"""CPE 101's `tests`: the share of funcs.py's lines that funcs_tests.py runs."""

from __future__ import annotations

import ast
import json
import pkgutil
import re

from wordgrid.cases import Trial
from wordgrid.grade import runner
from wordgrid.grade.rubric.structure import Credit, parse
from wordgrid.grade.verdict import Program

_SLOWDOWN = 3  # what tracing may cost, as a multiple of the time for a case


def credit(program: Program) -> Credit:
    """Return what a submission's unit tests earn."""
    funcs, tests = (parse(program.sources, n) for n in ("funcs.py", "funcs_tests.py"))
    tracer = pkgutil.get_data(__package__, "tracer.py") or b""
    trial = Trial("tests", "wordgrid_tracer.py", b"", {}, b"")
    limits = program.limits._replace(seconds=_SLOWDOWN * program.limits.seconds)
    outcome = runner.execute(program.sources | {trial.program: tracer}, trial, limits)
    if outcome.status is None:
        return Credit(0, "funcs_tests.py runs too long or prints too much")
    try:
        ran = json.loads(outcome.stdout.splitlines()[-1])
        ran_in_funcs, ran_in_tests = set(ran["funcs.py"]), set(ran["funcs_tests.py"])
    except (IndexError, KeyError, TypeError, ValueError):
        line = re.findall(r'funcs_tests.py", line (\d+)', outcome.stderr)[-1:]
        cause = [f"line {n}" for n in line] + outcome.stderr.splitlines()[-1:]
        return Credit(0, ": ".join(["funcs_tests.py fails", *cause])[:200])

    checks = [node for node in ast.walk(tests) if _is_check(node)]
    if not any(_has_run(node, ran_in_tests) for node in checks):
        return Credit(0, "funcs_tests.py asserts nothing")
    statements = [node for node in ast.walk(funcs) if _does_something(node)]
    if not statements:
        return Credit(0, "funcs.py is empty")
    unrun = sorted(_span(n)[0] for n in statements if not _has_run(n, ran_in_funcs))
    shown = ", ".join(map(str, unrun[:12])) + ", ..." * (len(unrun) > 12)
    why = f"funcs_tests.py never runs these lines of funcs.py: {shown}"
    return Credit(1 - len(unrun) / len(statements), why)


def _span(node: ast.AST) -> range:
    return range(getattr(node, "lineno", 0), getattr(node, "end_lineno", 0) + 1)


def _has_run(node: ast.AST, lines: set[int]) -> bool:
    return not lines.isdisjoint(_span(node))


def _does_something(node: ast.AST) -> bool:
    """Tell whether a node is a statement that Python spends a step on."""
    if isinstance(node, (ast.Expr, ast.AnnAssign)):
        is_docstring = isinstance(node, ast.Expr) and isinstance(
            node.value, ast.Constant
        )
        return node.value is not None and not is_docstring
    return isinstance(node, ast.stmt) and not isinstance(
        node, (ast.Global, ast.Nonlocal)
    )


def _is_check(node: ast.AST) -> bool:
    """Tell whether a node asserts something that is not a mere constant."""
    if isinstance(node, ast.Assert):
        claims = [node.test]
    elif isinstance(node, ast.Call) and re.search(
        r"\bassert|raises$", ast.unparse(node.func)
    ):
        claims = [*node.args, *(keyword.value for keyword in node.keywords)]
    else:
        return False
    return any(isinstance(part, ast.Name) for c in claims for part in ast.walk(c))
