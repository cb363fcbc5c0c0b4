"""Build the files that each course takes, under dist/. Run by `make submission`."""

from __future__ import annotations

import ast
import builtins
import os
import shutil
import sys
import zipfile
from pathlib import Path

_ROOT = Path(__file__).resolve().parent.parent
_CPE101_FILES = ("funcs.py", "funcs_tests.py", "word_finder.py")
_HEADER_FIELDS = {"NAME": "Name", "ID": "Student ID", "EMAIL": "E-mail"}
_IMPORTS = (ast.Import, ast.ImportFrom)


def splice(program: str, library: str) -> str:
    """Return puzzle.py's source with the parts of funcs.py that it uses inside."""
    body = ast.parse(program).body
    borrow = next(
        node
        for node in body
        if isinstance(node, ast.ImportFrom) and node.module == "funcs"
    )
    own = [node for node in body if node is not borrow]
    wanted = _needed(ast.parse(library).body, {alias.name for alias in borrow.names})

    # An import that both files make is harmless; any other shared name is not.
    imported = {entry for node in own for entry in _imports(node)}
    wanted = [
        node for node in wanted if not _imports(node) or _imports(node) - imported
    ]
    repeated = {name for node in wanted for _, name in _imports(node) & imported}
    theirs = {name for node in wanted for name in _defined(node)} - repeated
    theirs |= {name for node in wanted for name in _used(node)} & set(dir(builtins))
    clashes = theirs & {name for node in own for name in _defined(node)}
    if clashes:
        raise ValueError(f"puzzle.py redefines {', '.join(sorted(clashes))}")

    imports = [ast.unparse(node) for node in wanted if isinstance(node, _IMPORTS)]
    lines = program.splitlines()
    first_class = next(node for node in body if isinstance(node, ast.ClassDef))
    classes = body[body.index(first_class) - 1].end_lineno
    parts = [
        *lines[: borrow.lineno - 2],
        *imports,
        *lines[borrow.end_lineno : classes],
        _source(library, [node for node in wanted if not isinstance(node, _IMPORTS)]),
        "\n\n# The puzzles",
        *lines[classes:],
    ]
    return "\n".join(parts) + "\n"


def _needed(body: list[ast.stmt], names: set[str]) -> list[ast.stmt]:
    """Return the statements that define the names, or anything that those use."""
    while True:
        chosen = [node for node in body if _defined(node) & names]
        used = {name for node in chosen for name in _used(node)}
        if used <= names:
            return chosen
        names |= used


def _imports(node: ast.stmt) -> set[tuple[str, str]]:
    """Return (origin, name) for all that a statement imports, under `if` or not."""
    if isinstance(node, ast.If):
        return {entry for child in node.body for entry in _imports(child)}
    if not isinstance(node, _IMPORTS):
        return set()
    module = getattr(node, "module", "")
    return {(f"{module}:{item.name}", item.asname or item.name) for item in node.names}


def _defined(node: ast.stmt) -> set[str]:
    if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
        return {node.name}
    if isinstance(node, (ast.Assign, ast.AnnAssign)):
        targets = node.targets if isinstance(node, ast.Assign) else [node.target]
        return {name for target in targets for name in _used(target)}
    return {name for _, name in _imports(node)}


def _used(node: ast.AST) -> set[str]:
    return {child.id for child in ast.walk(node) if isinstance(child, ast.Name)}


def _source(library: str, wanted: list[ast.stmt]) -> str:
    """Return the statements as written, each with the comments above it."""
    lines = library.splitlines()
    module = ast.parse(library)
    about = (ast.get_docstring(module) or "").splitlines()
    text = ["", "", *(f"# {line}".rstrip() for line in about)]
    starts = {node.lineno for node in wanted}
    previous_end = 0
    for node in module.body:
        if node.lineno in starts:
            text += lines[previous_end : node.end_lineno]
        previous_end = node.end_lineno or 0
    return "\n".join(text)


def _header(details: dict[str, str]) -> str:
    """Return the opening comment that CSCI1040 requires."""
    # Python looks for "coding:" in the first two lines, so details come later.
    lines = ["# CSCI1040 Assignment: Word and Math Puzzles", "#"]
    for field, label in _HEADER_FIELDS.items():
        lines.append(f"# {label}: {details[field] or '(fill in)'}")
    return "\n".join(lines) + "\n\n"


def _build(details: dict[str, str]) -> None:
    program, library = (
        (_ROOT / name).read_text("utf-8") for name in ("puzzle.py", "funcs.py")
    )
    single_file = (_header(details) + splice(program, library)).encode()
    dist = _ROOT / "dist"
    for course in ("cpe101", "csci1040"):
        shutil.rmtree(dist / course, ignore_errors=True)
        (dist / course).mkdir(parents=True)
    (dist / "csci1040" / "puzzle.py").write_bytes(single_file)
    with zipfile.ZipFile(dist / "cpe101.zip", "w", strict_timestamps=False) as archive:
        for name in _CPE101_FILES:
            shutil.copyfile(_ROOT / name, dist / "cpe101" / name)
            archive.write(_ROOT / name, name)


def main() -> None:
    """Build dist/, and say which of the student's details are missing."""
    try:
        details = {}
        for field in _HEADER_FIELDS:
            typed = os.fsencode(os.environ.get(f"STUDENT_{field}", "")).decode()
            # A line end would end the comment.
            details[field] = " ".join(typed.split())
        _build(details)
    except (OSError, ValueError) as error:
        sys.exit(f"make submission: {error}")
    missing = [f"{field}=" for field, value in details.items() if not value]
    if missing:
        print(f"Left to fill in atop dist/csci1040/puzzle.py: {' '.join(missing)}")


if __name__ == "__main__":
    main()
