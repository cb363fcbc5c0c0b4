"""The staff's own tests. Each is a case, but those of one file share a run."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from wordgrid.common.console import last_line, printable
from wordgrid.grading.marker.cases import Case, Check
from wordgrid.grading.marker.judging.alignment import common_start
from wordgrid.grading.marker.judging.judge import judge
from wordgrid.grading.marker.program import Attempt, Program
from wordgrid.grading.marker.rubric.structure import last_name, mentioned
from wordgrid.grading.marker.running import cache
from wordgrid.grading.marker.running.run import Outcome, Run
from wordgrid.grading.marker.unit_tests import suite, suite_runs, withholding
from wordgrid.grading.marker.unit_tests.suite_runs import Step
from wordgrid.grading.marker.work.sources import base_name

_IMPORTED = "wordgrid: imported"
_PROBE = "wordgrid-import.py"
_GUARD = 'put the rest of the program under if __name__ == "__main__":'
_NAMES_THE_ANSWER = re.compile(r"(?i)expect|want")
_ADDRESS = re.compile(r" at 0x[0-9a-fA-F]+")  # of an object; it differs in each run
_MOST_LINES = 4  # of a framework's own message
_LONGEST, _SHOWN_BEFORE = 120, 60  # characters of a value, and before its difference

Results = dict[str, dict[str, list[Step]]]  # by test, and then by its row's whole name


class Failure(NamedTuple):
    """What the harness tells of an exception."""

    error: str
    message: str
    line: int  # in the staff's file
    raised_at: str  # in the student's, if it came from there
    values: list[str]  # that were compared


def need_pytest(cases: list[Case]) -> bool:
    """Tell whether any check is in a file for pytest."""
    sources = {case.run.files[case.check.file] for case in cases if case.check}
    return any(suite.is_for_pytest(_tree(source)) for source in sources)


def by_file(cases: list[Case]) -> list[list[Case]]:
    """Return the checks among some cases, in the groups that share a run."""
    groups: dict[str, list[Case]] = {}
    for case in cases:
        if case.check:
            groups.setdefault(case.check.file, []).append(case)
    return list(groups.values())


def source_for(cases: list[Case]) -> bytes:
    """Return the file of one group, less every test that is not in the group."""
    wanted = tuple(x.check for x in cases if x.check)
    return _with_only(cases[0].run.files[wanted[0].file], wanted)


_with_only = lru_cache(maxsize=16)(withholding.with_only)  # A class has the same ones.
_tree = lru_cache(maxsize=16)(lambda source: ast.parse(source))


def attempts(program: Program, cases: list[Case]) -> list[Attempt]:
    """Return a program's attempt at each check of one group."""
    if program.excuse():
        return list(map(program.attempt, cases))
    checks = [case.check for case in cases if case.check]
    outcomes = _outcomes(program, program.run_for(cases[0]), source_for(cases), checks)
    return [Attempt(case, x, judge(case, x)) for case, x in zip(cases, outcomes)]


def _outcomes(
    program: Program, run: Run, source: bytes, checks: list[Check]
) -> list[Outcome]:
    """Return a status of 0 or 1 for each check, or None if no test could begin."""
    for module in checks[0].modules:
        if fault := import_fault(program, run, module):
            return [Outcome(None, stderr=fault)] * len(checks)
    steps = steps_of(program, run, checks[0].file, source, len(checks))
    if fault := loading_fault(steps):
        return [Outcome(None, stderr=f"they cannot be loaded\n{fault}")] * len(checks)

    ran = results(steps)
    steps_by_row = {}
    for test in {check.test for check in checks}:
        # Other rows may have been taken out, so those that ran are matched in order.
        rows = withholding.rows_kept([check for check in checks if check.test == test])
        steps_by_row[test] = dict(zip(rows, ran.get(test, {}).values()))
    own_steps = (steps_by_row[check.test].get(check.row, []) for check in checks)
    faults = (why_failed(own, steps, source) for own in own_steps)
    return [Outcome(1 if fault else 0, stderr=fault) for fault in faults]


def import_fault(program: Program, run: Run, module: str) -> str:
    """Return why a module cannot be imported to be tested, if it cannot."""
    probe = f"import {module}\nprint({_IMPORTED!r}, file=open(1, 'w'), flush=True)\n"
    sources = run.sources | {_PROBE: probe.encode()}
    alone = run._replace(program=_PROBE, sources=sources, files={})
    outcome = cache.outcome_of(alone, program.limits)
    file, error = f"{module}.py", last_line(outcome.stderr)
    if outcome.prompts or error.startswith("EOFError"):
        return f"{file} waits for input as soon as it is imported\n{_GUARD}"
    if _IMPORTED.encode() in outcome.stdout:
        return ""
    if outcome.status is None:
        return f"{file} never finishes being imported\n{_GUARD}"
    if 'File "' not in outcome.stderr:
        return f"{file} ends the program as soon as it is imported\n{_GUARD}"
    own = outcome.stderr.partition(f"import {module}\n")[2] or outcome.stderr
    return "\n".join([f"{file} cannot be imported", *own.splitlines()[-_MOST_LINES:]])


def steps_of(
    program: Program, run: Run, file: str, source: bytes, count: int
) -> list[Step]:
    """Run a file of tests, with no other such file, nor a student's conftest.py."""
    helpers = {x: data for x, data in run.files.items() if not holds_tests(x, data)}
    own = {x: data for x, data in run.sources.items() if base_name(x) != "conftest.py"}
    given = run._replace(sources=own, files=helpers | {file: source})
    return suite_runs.run_checks(program, given, file, _tree(source), count)


def holds_tests(name: str, data: bytes) -> bool:
    """Tell a file of tests from one that only serves them, as conftest.py does."""
    return name.endswith(".py") and any(withholding.tests_in(_tree(data)))


def loading_fault(steps: list[Step]) -> str:
    """Return the error that came before any test, if one did."""
    for step in steps:
        if step.test or step.name == "setting up":
            break
        if step.outcome == "failed":
            return printable(step.error or step.name)
    return ""


def results(steps: list[Step]) -> Results:
    """Return the steps of each test that was reached."""
    found: Results = {}
    for step in steps:
        if step.test:
            rows = found.setdefault(step.test.partition("[")[0], {})
            rows.setdefault(step.test, []).append(step)
    return found


def why_failed(own: list[Step], every: list[Step], source: bytes) -> str:
    """Return what a student is told of one check; nothing, if it passed."""
    if not own:
        causes = [
            x.error or x.name for x in every if x.outcome == "failed" and not x.test
        ]
        return printable(": ".join(["it was never reached", *causes[:1]]))
    for step in own:
        if step.evidence:
            lines = _described(Failure(**step.evidence), _tree(source))
            return "\n".join(map(printable, lines))
        if step.outcome != "passed":
            return printable(step.error) or f"it is {step.outcome}"
    return ""


def _described(failure: Failure, tree: ast.Module) -> Iterator[str]:
    statement = _statement_at(failure.line, tree)
    if statement:
        yield ast.unparse(statement).partition("\n")[0][:_LONGEST]
    lines = [
        x.strip()[:_LONGEST] for x in _ADDRESS.sub("", failure.message).splitlines()
    ]
    lines = [line for line in lines if line]
    is_verdict = failure.error in ("AssertionError", "Failed") and not failure.raised_at
    if not is_verdict:
        where = f", at {failure.raised_at}" if failure.raised_at else ""
        yield ": ".join([f"it raises {failure.error}", *lines[:1]]) + where
    elif values := _expected_and_got(
        statement, [_ADDRESS.sub("", x) for x in failure.values]
    ):
        yield f"expected: {values[0]}"
        yield f"got:      {values[1]}"
        yield from (x.removeprefix("+  ") for x in lines if x.startswith("+  where"))
    else:
        yield from lines[:_MOST_LINES]


def _statement_at(line: int, tree: ast.Module) -> ast.stmt | None:
    """Return the innermost statement that a line is part of."""
    statements = (node for node in ast.walk(tree) if isinstance(node, ast.stmt))
    around = [x for x in statements if x.lineno <= line <= (x.end_lineno or 0)]
    return around[-1] if around else None


def _expected_and_got(statement: ast.stmt | None, values: list[str]) -> list[str]:
    """Return two values in that order, if the test shows which is which."""
    sides = _sides(statement)
    if len(sides) != 2 or len(values) != 2:
        return []
    left, right = map(_likeness_to_an_answer, sides)
    if left == right:
        return []
    start = max(common_start(*values) - _SHOWN_BEFORE, 0)
    shown = [("..." if start else "") + x[start : start + _LONGEST] for x in values]
    return shown if left > right else shown[::-1]


def _sides(statement: ast.stmt | None) -> Sequence[ast.expr]:
    """Return the a and b of `assert a == b`, or of `assertEqual(a, b)`."""
    if isinstance(statement, ast.Assert) and isinstance(statement.test, ast.Compare):
        test = statement.test
        is_equality = isinstance(test.ops[0], (ast.Eq, ast.Is))
        return [test.left, *test.comparators] if is_equality else []
    if isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Call):
        return statement.value.args[:2]
    return []


def _likeness_to_an_answer(side: ast.expr) -> int:
    """Rank 4 or `expected` above a plain name, and that above add(2, 2) or jar.size."""
    is_approximate = isinstance(side, ast.Call) and last_name(side.func) == "approx"
    if is_approximate or all(map(_NAMES_THE_ANSWER.search, mentioned(side))):
        return 2
    return 1 if isinstance(side, ast.Name) else 0
