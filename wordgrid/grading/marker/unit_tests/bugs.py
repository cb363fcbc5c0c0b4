"""The bugs that can be planted in a student's module."""

from __future__ import annotations

import ast
import posixpath
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple, TypeVar, Union

from wordgrid.grading.marker.program import Program
from wordgrid.grading.marker.rubric.structure import (
    UnreadableError,
    last_name,
    mentioned,
    parse,
)
from wordgrid.grading.marker.unit_tests.harness.planting import (
    DOES_NOTHING,
    NEVER_TRUE,
    WRONG_VALUE,
)

_T = TypeVar("_T")
_Function = Union[ast.FunctionDef, ast.AsyncFunctionDef]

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


def to_plant(trees: dict[str, ast.Module], callers: list[ast.Module]) -> list[Bug]:
    """Return the bugs for some modules, or an even spread of them if they are many.

    The first module is the one to be tested. The `callers` are its program and tests.
    """
    functions = [
        (file, node)
        for file, tree in trees.items()
        for node in ast.walk(tree)
        if isinstance(node, _FUNCTIONS)
    ]
    readers = _readers([function for _, function in functions])
    tested, *helpers = trees
    used = _used([trees[tested], *callers], [trees[file] for file in helpers])
    fit = [
        (file, function)
        for file, function in functions
        if function not in readers and (file == tested or function in used)
    ]
    every = sorted({bug for file, function in fit for bug in _bugs_in(file, function)})
    counted = [bug for bug in every if not bug.is_optional]
    optional = [bug for bug in every if bug.is_optional]
    return spread(counted, _MOST_BUGS) + spread(optional, _MOST_EMPTIED)


def _readers(functions: Sequence[_Function]) -> set[_Function]:
    """Return those that read input, or call one that does. Few test those."""
    calls = {function: _called(function) for function in functions}
    found = {x for x in functions if "input" in calls[x] or "stdin" in mentioned(x)}
    while True:
        names = {function.name for function in found}
        more = {function for function in functions if calls[function] & names} - found
        if not more:
            return found
        found |= more


def _called(function: _Function) -> set[str]:
    return {last_name(x.func) for x in ast.walk(function) if isinstance(x, ast.Call)}


def _used(callers: list[ast.Module], helpers: list[ast.Module]) -> set[ast.AST]:
    """Return all the code in some helper modules that the callers can lead to."""
    statements = [statement for helper in helpers for statement in helper.body]
    spare = [x for x in statements if isinstance(x, (*_FUNCTIONS, ast.ClassDef))]
    reached: list[ast.AST] = [*callers, *(x for x in statements if x not in spare)]
    for code in reached:
        aliases = (x for x in ast.walk(code) if isinstance(x, ast.alias) and x.asname)
        names = mentioned(code) | {alias.name for alias in aliases}
        reached += [definition for definition in spare if definition.name in names]
        spare = [definition for definition in spare if definition.name not in names]
    return {node for code in reached for node in ast.walk(code)}


def _bugs_in(file: str, function: _Function) -> Iterator[Bug]:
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
