"""What a student's source shows, without being run."""

from __future__ import annotations

import ast
import warnings

from wordgrid.grading.marker.running.runner import PYTHON
from wordgrid.grading.marker.work.sources import Sources

_MOST_PARSED = 2**20  # bytes; a tree takes a hundred times the memory of its source


class UnreadableError(Exception):
    """A file that a part needs is missing, or is not Python."""


def parse(sources: Sources, name: str) -> ast.Module:
    """Return the tree of one of a student's files."""
    if name not in sources:
        raise UnreadableError(f"{name} is missing")
    if len(sources[name]) > _MOST_PARSED:
        raise UnreadableError(f"{name} is over 1 MiB")
    try:
        # Python would warn, on our stderr, of the student's bad escapes.
        warnings.filterwarnings("ignore", module="<submission>")
        return ast.parse(sources[name], "<submission>")
    except SyntaxError as error:
        where = f" at line {error.lineno}" if error.lineno else ""
        cause = f"{name} is not valid {PYTHON}{where}: {error.msg}"
        raise UnreadableError(cause) from None
    except (ValueError, RecursionError, MemoryError):
        raise UnreadableError(f"{name} is not valid {PYTHON}") from None


def last_name(node: ast.AST) -> str:
    """Return the last part of a name such as abc.ABC, or "" for any other code."""
    if isinstance(node, ast.Attribute):
        return node.attr
    return node.id if isinstance(node, ast.Name) else ""


def mentioned(tree: ast.AST) -> set[str]:
    """Return the names that some code uses, each without what it belongs to."""
    return set(map(last_name, ast.walk(tree))) - {""}


def imported(tree: ast.Module) -> set[str]:
    """Return the modules and other names that a file imports."""
    names = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.alias):
            names.add(node.name)
        elif isinstance(node, ast.ImportFrom) and node.module:
            names.add(node.module)
    return names


def functions(parent: ast.Module | ast.ClassDef) -> dict[str, ast.FunctionDef]:
    """Return the functions of a file, or the methods of a class, by name."""
    return {n.name: n for n in parent.body if isinstance(n, ast.FunctionDef)}
