"""What can be told of a student's test file without running it.

When in doubt, pytest is asked to run it.
"""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator

from wordgrid.grading.marker.rubric.structure import imported, last_name, mentioned

_PYTEST_HOOK = re.compile(r"(setup|teardown)_(module|function)")
_SET_UP = re.compile(r"(?i)set_?up|tear_?down|runTest|__")  # run by other names

_Definition = (ast.FunctionDef, ast.ClassDef)


def _has_assert(node: ast.AST) -> bool:
    """Tell whether some code looks like a test, by an assert or by assertEqual."""
    parts = ast.walk(node)
    return any(
        isinstance(x, ast.Assert) or last_name(x).startswith("assert") for x in parts
    )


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


def is_for_pytest(tree: ast.Module) -> bool:
    """Tell whether the staff's tests are pytest's, as opposed to unittest's alone."""
    return needs_pytest(tree) or bool(bare_tests(tree)) or "pytest" in imported(tree)


def has_pytest_style(tree: ast.Module) -> bool:
    """Tell whether a file has any function or class that pytest would collect."""
    names = (node.name for node in tree.body if isinstance(node, _Definition))
    return any(name.startswith(("test", "Test")) for name in names)


def bare_tests(tree: ast.Module) -> list[str]:
    """Return the test functions that can be called as they are."""
    functions = (node for node in tree.body if isinstance(node, ast.FunctionDef))
    return [node.name for node in functions if _is_test(node) and _takes_nothing(node)]


def never_run(tree: ast.Module, ran: set[str]) -> Iterator[str]:
    """Yield why each test that its name keeps from running does not run."""
    used = mentioned(tree)
    classes = [node for node in tree.body if isinstance(node, ast.ClassDef)]
    for body in [tree.body, *(node.body for node in classes)]:
        tests = [n for n in body if isinstance(n, _Definition) and _has_assert(n)]
        yield from _hidden_by_namesakes(body)
        unused = [n for n in tests if n.name not in used | ran and not n.decorator_list]
        for node in unused:
            if isinstance(node, ast.ClassDef):
                if not (node.bases or node.name.startswith("Test")):
                    yield f"{node.name} never runs, as it is no unittest.TestCase"
            elif not (_is_test(node) or _SET_UP.match(node.name)):
                yield f"{node.name} never runs, as its name does not start with test"


def _hidden_by_namesakes(body: list[ast.stmt]) -> Iterator[str]:
    """Yield each test that another of its name replaces before anything uses it."""
    unused: dict[str, ast.stmt] = {}
    for node in body:
        if not isinstance(node, _Definition):
            unused = {name: unused[name] for name in unused.keys() - mentioned(node)}
            continue
        if earlier := unused.pop(node.name, None):
            yield (
                f"{node.name} at line {earlier.lineno} never runs, "
                f"as line {node.lineno} has another of that name"
            )
        if node.name.lower().startswith("test") or _has_assert(node):
            unused[node.name] = node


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
