"""The parts `classes` and `header`."""

from __future__ import annotations

import ast
from typing import NamedTuple

from wordgrid.grading.marker.program import Attempt, Program
from wordgrid.grading.marker.rubric import header
from wordgrid.grading.marker.rubric.credit import Credit, share_of_checks
from wordgrid.grading.marker.rubric.structure import functions, last_name, parse

_TASK_WORDS = ("cuhk", "word", "words", "math", "puzzle", "puzzles", "grid", "grids")


def opening_comments(program: Program, attempts: list[Attempt]) -> Credit:
    """Return what the header earns. "Word Puzzles" is nobody's name."""
    return header.credit(program, attempts, _TASK_WORDS)


def classes(program: Program, _: list[Attempt]) -> Credit:
    """Return a third each for an abstract Puzzle and its two subclasses."""
    tree = parse(program.sources, program.own(program.name))
    base = _describe(tree, "Puzzle")
    is_abstract = "abstractmethod" in base.solve_decorators and bool(
        base.parents & {"ABC", "ABCMeta"}
    )
    checks = {"there is no Puzzle(ABC) with an @abstractmethod solve()": is_abstract}
    for name in ("WordPuzzle", "MathPuzzle"):
        child = _describe(tree, name)
        overrides = "Puzzle" in child.parents and child.has_solve
        checks[f"there is no {name}(Puzzle) that overrides solve()"] = overrides
    return share_of_checks(checks)


class _Class(NamedTuple):
    parents: set[str]  # and any metaclass
    has_solve: bool
    solve_decorators: set[str]


def _describe(tree: ast.Module, name: str) -> _Class:
    defined = {n.name: n for n in tree.body if isinstance(n, ast.ClassDef)}
    if name not in defined:
        return _Class(parents=set(), has_solve=False, solve_decorators=set())
    # as in: from abc import abstractmethod as abstract
    aliases = {n.asname: n.name for n in ast.walk(tree) if isinstance(n, ast.alias)}

    def real_names(nodes: list[ast.expr]) -> set[str]:
        return {aliases.get(each, each) for each in map(last_name, nodes)}

    # A class of the student's own may stand between this one and Puzzle.
    family = [defined[name]]
    parents: set[str] = set()
    for node in family:
        own = real_names(node.bases + [keyword.value for keyword in node.keywords])
        family += [defined[x] for x in own - parents if x in defined]
        parents |= own
    below_puzzle = [x for x in family if x.name == name or x.name != "Puzzle"]
    methods = (functions(node).get("solve") for node in below_puzzle)
    solve = next(filter(None, methods), None)
    return _Class(
        parents=parents,
        has_solve=solve is not None,
        solve_decorators=real_names(solve.decorator_list if solve else []),
    )
