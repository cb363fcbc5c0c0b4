"""The parts of a rubric that are read from a student's source, without running it."""

from __future__ import annotations

import ast
import warnings
from typing import NamedTuple

from wordgrid.handouts import FUNCS, course_of
from wordgrid.marker.handed_in.sources import Sources
from wordgrid.marker.running.runner import PYTHON
from wordgrid.marker.running.verdict import Program

_MOST_PARSED = 2**20  # bytes; a tree takes a hundred times the memory of its source
_LEAST_LOGIC = 1 / 2  # the size of funcs.py, against that of the program


class Credit(NamedTuple):
    """The share of a part that is earned, and why any of it is lost."""

    share: float
    why: str
    notice: str = ""  # for the staff too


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


def files(program: Program) -> Credit:
    """CPE 101: the three files, a `main`, and the logic in funcs.py."""
    companions = course_of(program.name).companions
    faults = [f"{own} should be {name}" for name, own in program.misnamed.items()]
    if missing := [name for name in companions if name not in program.sources]:
        faults.append(f"{' and '.join(missing)} missing")
    naming = ", ".join(faults)
    try:
        driver = parse(program.sources, program.name)
    except UnreadableError as error:  # Of the three checks, only the names can be made.
        return Credit(0, f"{naming}; {error}") if faults else Credit(1 / 3, str(error))
    try:
        has_logic = _has_logic_in_funcs(program, driver)
        why_no_logic = f"the logic is not in {FUNCS}"
    except UnreadableError as error:
        has_logic, why_no_logic = False, str(error)
    return _credit(
        {
            naming: not faults,
            f"{program.name} defines no main": "main" in _functions(driver),
            why_no_logic: has_logic,
        }
    )


def _has_logic_in_funcs(program: Program, driver: ast.Module) -> bool:
    """Tell whether the driver uses funcs.py, which has a fair share of the code."""
    if FUNCS not in program.sources:
        return False
    funcs = parse(program.sources, FUNCS)
    # A misspelled import is a crash, and has cost enough. The calls show what is meant.
    borrowed = _functions(funcs).keys() - _functions(driver).keys()
    module = program.misnamed.get(FUNCS, FUNCS).removesuffix(".py")
    is_used = module in imported(driver) or not borrowed.isdisjoint(mentioned(driver))
    return is_used and _size(funcs) >= _LEAST_LOGIC * _size(driver)


def _size(tree: ast.Module) -> int:
    return len(list(ast.walk(tree)))


def classes(program: Program) -> Credit:
    """CSCI1040: an abstract Puzzle, whose two subclasses override solve()."""
    tree = parse(program.sources, program.name)
    base = _describe(tree, "Puzzle")
    is_abstract = "abstractmethod" in base.solve_decorators and bool(
        base.parents & {"ABC", "ABCMeta"}
    )
    checks = {"there is no Puzzle(ABC) with an @abstractmethod solve()": is_abstract}
    for name in ("WordPuzzle", "MathPuzzle"):
        child = _describe(tree, name)
        overrides = "Puzzle" in child.parents and child.has_solve
        checks[f"there is no {name}(Puzzle) that overrides solve()"] = overrides
    return _credit(checks)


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

    node = defined[name]
    solve = _functions(node).get("solve")
    return _Class(
        parents=real_names(node.bases + [keyword.value for keyword in node.keywords]),
        has_solve=solve is not None,
        solve_decorators=real_names(solve.decorator_list if solve else []),
    )


def _functions(parent: ast.Module | ast.ClassDef) -> dict[str, ast.FunctionDef]:
    return {n.name: n for n in parent.body if isinstance(n, ast.FunctionDef)}


def _credit(checks: dict[str, bool]) -> Credit:
    """Return an equal share for each check, given the complaint if it fails."""
    complaints = [complaint for complaint, passed in checks.items() if not passed]
    return Credit(1 - len(complaints) / len(checks), "; ".join(complaints))
