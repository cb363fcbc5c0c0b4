"""What can be told of a student's test file without running it.

When in doubt, something counts as a check, and pytest is asked to run it.
"""

from __future__ import annotations

import ast
import re
from collections import Counter
from collections.abc import Iterator

from wordgrid.marker.rubric.structure import last_name, mentioned

# assertEqual, self.fail, pytest.raises, AssertionError or doctest.testmod
_CHECKING_NAME = re.compile(r"(?i)assert|fail|raises|testmod")
_PYTEST_HOOK = re.compile(r"(setup|teardown)_(module|function)")
_SET_UP = re.compile(r"(?i)set_?up|tear_?down|runTest|__")  # run by other names

_Definition = (ast.FunctionDef, ast.ClassDef)
_Code = (ast.expr, ast.stmt)


def checks(tree: ast.AST) -> list[ast.expr | ast.stmt]:
    """Return all that could tell a right result from a wrong one."""
    idle = {
        part for node in ast.walk(tree) if _cannot_fail(node) for part in ast.walk(node)
    }
    found: list[ast.expr | ast.stmt] = []
    for node in ast.walk(tree):
        if isinstance(node, (ast.If, ast.IfExp)) and node.test not in idle:
            found.append(node.test)
        elif isinstance(node, _Code) and node not in idle and _is_a_check(node):
            found.append(node)
    return found


def _is_a_check(node: ast.AST) -> bool:
    if isinstance(node, (ast.Assert, ast.Raise, ast.Compare)):
        return True
    return bool(_CHECKING_NAME.search(last_name(node)))


def _cannot_fail(node: ast.AST) -> bool:
    """Tell whether code is assert True, assertEqual(1, 1) or __name__ == "__main__"."""
    if isinstance(node, ast.Assert):
        return not mentioned(node.test)
    if isinstance(node, ast.Call) and last_name(node.func).startswith("assert"):
        # A mock's assert_called_with("Hi") is about the mock, whatever its arguments.
        is_unittest = "_" not in last_name(node.func)
        claims = [*node.args, *node.keywords]
        return is_unittest and not any(map(mentioned, claims))
    return isinstance(node, ast.Compare) and "__name__" in mentioned(node)


def needs_pytest(tree: ast.Module) -> bool:
    """Tell whether a file has tests that a plain call, or unittest, cannot run."""
    used = mentioned(tree)
    for node in tree.body:
        if isinstance(node, ast.ClassDef):
            if node.name.startswith("Test") and not _is_test_case(node, tree):
                return True
        elif isinstance(node, ast.FunctionDef):
            # If the file calls it, its arguments are no fixtures.
            wants_fixture = not _takes_nothing(node) and node.name not in used
            if _PYTEST_HOOK.fullmatch(node.name) or (_is_test(node) and wants_fixture):
                return True
    return False


def has_pytest_style(tree: ast.Module) -> bool:
    """Tell whether a file has any function or class that pytest would collect."""
    names = (node.name for node in tree.body if isinstance(node, _Definition))
    return any(name.startswith(("test", "Test")) for name in names)


def bare_tests(tree: ast.Module) -> list[str]:
    """Return the test functions that can be called as they are."""
    functions = (node for node in tree.body if isinstance(node, ast.FunctionDef))
    return [node.name for node in functions if _is_test(node) and _takes_nothing(node)]


def never_run(tree: ast.Module) -> Iterator[str]:
    """Yield why each test that its name keeps from running does not run."""
    used = mentioned(tree)
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    for body in [tree.body, *(node.body for node in classes)]:
        tests = [n for n in body if isinstance(n, _Definition) and checks(n)]
        for name, count in Counter(node.name for node in tests).items():
            if count > 1 and name not in used:
                yield f"{count} tests are named {name}, so only the last runs"
        unused = [n for n in tests if n.name not in used and not n.decorator_list]
        for node in unused:
            if isinstance(node, ast.ClassDef):
                if not (node.bases or node.name.startswith("Test")):
                    yield f"{node.name} never runs, as it is no unittest.TestCase"
            elif not (_is_test(node) or _SET_UP.match(node.name)):
                yield f"{node.name} never runs, as its name does not start with test"


def _is_test(node: ast.FunctionDef) -> bool:
    return node.name.startswith("test")


def _takes_nothing(node: ast.FunctionDef) -> bool:
    # A decorator such as @patch supplies an argument.
    return len(node.args.args) <= len(node.args.defaults) + len(node.decorator_list)


def _is_test_case(node: ast.ClassDef, tree: ast.Module) -> bool:
    """Tell whether a class is surely unittest's, itself or by a class above it."""
    bases = set(map(last_name, node.bases))
    parents = (
        other
        for other in tree.body[: tree.body.index(node)]
        if isinstance(other, ast.ClassDef) and other.name in bases
    )
    return "TestCase" in bases or any(_is_test_case(each, tree) for each in parents)
