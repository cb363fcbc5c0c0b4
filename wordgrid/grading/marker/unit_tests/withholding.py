"""Cut a file of the staff's tests down to some of them.

A student's code can read the file that it is tested by. So a run whose results are
shown at once is given no other test, no other row, and no table that only those use.
"""

from __future__ import annotations

import ast
from collections.abc import Iterator, Sequence

from wordgrid.grading.marker.cases import Check
from wordgrid.grading.marker.rubric.structure import last_name, mentioned

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


def tests_in(
    parent: ast.Module | ast.ClassDef, path: str = ""
) -> Iterator[tuple[str, ast.FunctionDef | ast.AsyncFunctionDef, list[ast.stmt]]]:
    """Yield each test's name as pytest gives it, its code, and the body it is in."""
    for node in list(parent.body):
        if isinstance(node, ast.ClassDef):
            yield from tests_in(node, f"{path}{node.name}::")
        elif isinstance(node, _FUNCTIONS):
            is_fixture = any("fixture" in mentioned(x) for x in node.decorator_list)
            if node.name.startswith("test") and not is_fixture:
                yield path + node.name, node, parent.body


def with_only(source: bytes, wanted: Sequence[Check]) -> bytes:
    """Return a file of just some checks. A ValueError says if they cannot be parted."""
    tree = ast.parse(source)
    whole, used_before = ast.dump(tree), _used(tree)
    tests = list(tests_in(tree))
    defined = {path for path, _, _ in tests}
    for path, test, body in tests:
        # A class may have inherited its test from another.
        own = [
            check
            for check in wanted
            if check.test == path
            or (check.test not in defined and check.test.endswith(f"::{test.name}"))
        ]
        rows = rows_kept(own)
        if not own:
            body[body.index(test)] = ast.Pass()
        elif len(rows) < own[0].rows:
            _keep_rows(test, rows, own[0], tree)
    _drop_unused(tree, used_before)
    return source if ast.dump(tree) == whole else ast.unparse(tree).encode()


def rows_kept(of_one_test: Sequence[Check]) -> list[int]:
    """Return the rows that a test is left with, by their places in its whole table."""
    return sorted({row for x in of_one_test for row in (x.row, *x.skipped)})


def _keep_rows(
    test: ast.FunctionDef | ast.AsyncFunctionDef,
    rows: list[int],
    check: Check,
    tree: ast.Module,
) -> None:
    """Leave some rows of a table that is written out, in the decorator or by name."""
    calls = [each for each in test.decorator_list if isinstance(each, ast.Call)]
    for call in calls:
        if last_name(call.func) == "parametrize" and len(call.args) == 2:
            table = _value_of(call.args[1], tree)
            if (
                isinstance(table, (ast.List, ast.Tuple))
                and len(table.elts) == check.rows
            ):
                call.args[1] = ast.List([table.elts[row] for row in rows], ast.Load())
                call.keywords = [each for each in call.keywords if each.arg != "ids"]
                return
    raise ValueError(
        f"the rows of {check.test} are not one written-out list, so a run that is "
        "given some would be given all; show all of them or none"
    )


def _value_of(node: ast.expr, tree: ast.Module) -> ast.expr:
    for statement in tree.body:
        is_named = isinstance(node, ast.Name) and node.id in _names_bound(statement)
        if is_named and isinstance(statement, ast.Assign):
            return statement.value
    return node


def _drop_unused(tree: ast.Module, used_before: set[str]) -> None:
    """Take out the tables, helpers and fixtures that only the other tests used."""
    while True:
        orphans = used_before - _used(tree)
        bound = [(statement, _names_bound(statement)) for statement in tree.body]
        kept = [statement for statement, names in bound if not names or names - orphans]
        if len(kept) == len(tree.body):
            return
        tree.body = kept


def _names_bound(statement: ast.stmt) -> set[str]:
    if isinstance(statement, ast.Assign):
        return {last_name(target) for target in statement.targets}
    if isinstance(statement, ast.AnnAssign):
        return {last_name(statement.target)}
    return {statement.name} if isinstance(statement, _FUNCTIONS) else set()


def _used(tree: ast.Module) -> set[str]:
    """Return the names that some code reads. A fixture is asked for as an argument."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            names.add(node.id)
        elif isinstance(node, ast.arg):
            names.add(node.arg)
    return names
