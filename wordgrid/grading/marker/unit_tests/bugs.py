"""The bugs that can be planted in a student's module."""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar

from wordgrid.grading.marker.program import Program
from wordgrid.grading.marker.rubric.structure import UnreadableError, parse
from wordgrid.grading.marker.unit_tests.harness.planting import (
    DOES_NOTHING,
    NEVER_TRUE,
    WRONG_VALUE,
)

_T = TypeVar("_T")

_MOST_BUGS = 40  # in returns and ifs
_MOST_EMPTIED = 10  # functions that return nothing
_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)


class Bug(NamedTuple):
    """A statement, and what is done to it."""

    file: str
    line: int
    column: int
    kind: str

    @property
    def is_optional(self) -> bool:
        """Whether it counts only if caught, as few test a function that just prints."""
        return self.kind == DOES_NOTHING


def modules(program: Program) -> dict[str, ast.Module]:
    """Return the module that is tested, and the student's others that it imports."""
    first = program.own(program.assignment.module)
    trees = {first: parse(program.sources, first)}
    others = set(program.copy.sources) - {program.own(program.assignment.tests)}
    waiting = [first]
    while waiting:
        file = waiting.pop()
        for path in _imported_paths(file, trees[file]):
            if path in others and path not in trees:
                with suppress(UnreadableError):
                    trees[path] = parse(program.sources, path)
                    waiting.append(path)
    return trees


def _imported_paths(file: str, tree: ast.Module) -> Iterator[str]:
    """Yield each path at which a file's imports could be."""
    for node in ast.walk(tree):
        if not isinstance(node, (ast.Import, ast.ImportFrom)):
            continue
        package = getattr(node, "module", None) or ""
        for alias in node.names:
            parts = f"{package}.{alias.name}".strip(".").split(".")
            for folder in ("", posixpath.dirname(file)):
                for count in range(1, len(parts) + 1):
                    path = posixpath.join(folder, *parts[:count])
                    yield from (f"{path}.py", f"{path}/__init__.py")


def to_plant(trees: dict[str, ast.Module]) -> list[Bug]:
    """Return the bugs for some modules, or an even spread of them if they are many."""
    every = sorted({bug for file in trees for bug in _bugs_in(file, trees[file])})
    counted = [bug for bug in every if not bug.is_optional]
    optional = [bug for bug in every if bug.is_optional]
    return spread(counted, _MOST_BUGS) + spread(optional, _MOST_EMPTIED)


def _bugs_in(file: str, tree: ast.Module) -> Iterator[Bug]:
    for function in ast.walk(tree):
        if not isinstance(function, _FUNCTIONS):
            continue
        nodes = list(ast.walk(function))
        returns = [x for x in nodes if isinstance(x, ast.Return) and x.value]
        ifs = [x for x in nodes if isinstance(x, ast.If)]
        yield from (Bug(file, x.lineno, x.col_offset, WRONG_VALUE) for x in returns)
        yield from (Bug(file, x.lineno, x.col_offset, NEVER_TRUE) for x in ifs)
        if not returns:  # It prints, yields, raises or changes something instead.
            yield Bug(file, function.lineno, function.col_offset, DOES_NOTHING)


def spread(things: Sequence[_T], most: int) -> list[_T]:
    """Return up to so many of some things, evenly spaced."""
    count = min(most, len(things))
    return [things[index * len(things) // count] for index in range(count)]
