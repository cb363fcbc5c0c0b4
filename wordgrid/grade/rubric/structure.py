"""The parts of a rubric that are read from a student's source, without running it."""

from __future__ import annotations

import ast
import re
import warnings
from typing import NamedTuple

from wordgrid.grade.handed_in.sources import Sources
from wordgrid.handouts import CPE101, CSCI1040

_MOST_PARSED = 2**20  # bytes; a tree takes a hundred times the memory of its source
_OPENING = re.compile(r"""(?:\s*(?:#.*|"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3}))*""")
_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]+\.[\w.-]+")
_STUDENT_ID = re.compile(
    r"(?i)\d{7}|\b(s?id|number|no)\b[ .:=#(\[{<-]*[a-z]{0,2}\d+(?![\dx])"
)
_NAME_LABEL = re.compile(
    r"(?im)(?:^|[#,;|]|  )[ \t#*\"']*(?:(?:student|full|my|your)[ _]?)?"
    r"(?:name|author|written by|by|姓名)(?: is |[ \t]*[:=：-])[ \t]*([^,;|\n]*)"
)
_UNFILLED = re.compile(r"(?i)todo\b|fill in|(student )?id\b|e-?mail\b|.*\bhere\b|xx")
_PLACEHOLDER = re.compile(r"(?i)[(\[{<].*(\b|_)(your|name|author|student\W*$)")
_NOT_A_NAME = re.compile(
    r"(?i)\b(fill|your|name|student|s?id|e-?mail|mail|assignment|words?|math|puzzles?|"
    r"python|program|course|cuhk|university|department|introduction|todo|the|this|"
    r"and|of|for|in|is|imports?|(solv|find|read|load)\w*|files?|grids?|code|xx+)\b"
)


class Credit(NamedTuple):
    """The share of a part that is earned, and why any of it is lost."""

    share: float
    why: str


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
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        raise UnreadableError(f"{name} is not valid Python") from None


def last_name(node: ast.expr) -> str:
    """Return the last part of a name such as abc.ABC, or "" for any other code."""
    return getattr(node, "attr", getattr(node, "id", ""))


def imported(tree: ast.Module) -> set[str | None]:
    """Return the modules and other names that a file imports."""
    imports = (n for n in ast.walk(tree) if isinstance(n, (ast.alias, ast.ImportFrom)))
    return {n.name if isinstance(n, ast.alias) else n.module for n in imports}


def files(sources: Sources) -> Credit:
    """CPE 101: the three files, a `main`, and the logic in funcs.py."""
    missing = [name for name in CPE101.companions if name not in sources]
    driver = parse(sources, CPE101.program)
    checks = {f"{' and '.join(missing)} missing": not missing}
    checks["word_finder.py defines no main"] = "main" in _named(driver, ast.FunctionDef)
    checks["the logic is not in funcs.py"] = _uses_funcs(sources, driver)
    return _credit(checks)


def classes(sources: Sources) -> Credit:
    """CSCI1040: an abstract Puzzle, whose two subclasses override solve()."""
    tree = parse(sources, CSCI1040.program)
    defined = _named(tree, ast.ClassDef)
    imports = (node for node in ast.walk(tree) if isinstance(node, ast.alias))
    aliases = {node.asname: node.name for node in imports}

    def names(nodes: list[ast.expr]) -> set[str]:
        return {aliases.get(name, name) for name in map(last_name, nodes)}

    def describe(name: str) -> set[str]:
        """Return a class's bases, "solve" if it has one, and that one's decorators."""
        node = defined.get(name)
        if not isinstance(node, ast.ClassDef):
            return set()
        facts = names([*node.bases, *(keyword.value for keyword in node.keywords)])
        solve = _named(node, ast.FunctionDef).get("solve")
        if isinstance(solve, ast.FunctionDef):
            facts |= {"solve", *names(solve.decorator_list)}
        return facts

    base = describe("Puzzle")
    is_abstract = "abstractmethod" in base and bool(base & {"ABC", "ABCMeta"})
    checks = {"there is no Puzzle(ABC) with an @abstractmethod solve()": is_abstract}
    for name in ("WordPuzzle", "MathPuzzle"):
        overrides = {"Puzzle", "solve"} <= describe(name)
        checks[f"there is no {name}(Puzzle) that overrides solve()"] = overrides
    return _credit(checks)


def header(sources: Sources) -> Credit:
    """CSCI1040: opening comments with a name, a student ID and an e-mail address."""
    source = sources[CSCI1040.program][:10_000].decode("utf-8-sig", "replace")
    opening = _OPENING.match(source.replace("\r", "\n"))
    comments = opening[0] if opening else ""
    rest = _EMAIL.sub(",", comments)
    present = {
        "a name": _has_name(rest),
        "a student ID": _STUDENT_ID.search(rest),
        "an e-mail address": _EMAIL.search(comments),
    }
    lacking = [what for what, found in present.items() if not found]
    why = f"the opening comments lack {' and '.join(lacking)}" if lacking else ""
    return Credit(1 - len(lacking) / len(present), why)


def _has_name(comments: str) -> bool:
    """Tell whether a text has a labelled name or, without labels, the look of one."""
    if labelled := _NAME_LABEL.findall(comments):
        values = (v.lstrip("([{< ") for v in labelled if not _PLACEHOLDER.match(v))
        return any(v[:1].isalpha() and not _UNFILLED.match(v) for v in values)
    for phrase in re.split(r"[#\n,;:|/()\[\]{}<>\"]| - |\S*\d\S*", comments):
        words = phrase.split()
        is_short = 2 <= len(words) <= 5 and all(word[0].isalpha() for word in words)
        is_chinese = re.fullmatch(r"\s*[\u4e00-\u9fff]{2,4}\s*", phrase)
        if (is_short or is_chinese) and not _NOT_A_NAME.search(phrase):
            return True
    return False


def _uses_funcs(sources: Sources, driver: ast.Module) -> bool:
    """Tell whether the driver imports funcs.py, which has a fair share of the code."""
    try:
        funcs = parse(sources, "funcs.py")
    except UnreadableError:
        return False
    theirs, drivers = (len(list(ast.walk(tree))) for tree in (funcs, driver))
    return "funcs" in imported(driver) and 2 * theirs >= drivers


def _named(parent: ast.Module | ast.ClassDef, kind: type) -> dict[str, ast.stmt]:
    return {getattr(n, "name", ""): n for n in parent.body if isinstance(n, kind)}


def _credit(checks: dict[str, bool]) -> Credit:
    """Return an equal share for each check, given the complaint if it fails."""
    complaints = [complaint for complaint, passed in checks.items() if not passed]
    return Credit(1 - len(complaints) / len(checks), "; ".join(complaints))
