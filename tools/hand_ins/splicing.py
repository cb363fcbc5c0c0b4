"""Give each course only the part of funcs.py that its program reaches.

`ast` finds the statements, but their text is copied, so that comments survive.
"""

from __future__ import annotations

import ast
import builtins
import re
from collections.abc import Iterable

_IMPORTS = (ast.Import, ast.ImportFrom)
_HEADING = "# --- "  # starts a section of funcs.py or of its tests
_QUALIFIER = re.compile(r"\bfuncs\.(?!py\b)")

_Body = list[ast.stmt]


def trim(program: str, library: str, tests: str) -> tuple[str, str]:
    """Return the library and its tests, less what the program never reaches."""
    about, *body = ast.parse(library).body
    reached = _needed(body, _borrowed(ast.parse(program)))
    available = _defined(reached)

    tests_about, *checks, runner = ast.parse(tests).body
    kept = {
        name
        for name in _defined(checks)
        if name.startswith("test_")
        and _borrowed(ast.Module(_needed(checks, {name}), [])) <= available
    }
    its_tests = [tests_about, *_needed(checks, kept), runner]
    return _source(library, [about, *reached]), _source(tests, its_tests)


def splice(program: str, library: str) -> str:
    """Return a program's source with the parts of funcs.py that it uses inside."""
    tree, module = ast.parse(program), ast.parse(library)
    links = [node for node in tree.body if _is_link(node)]
    own = [node for node in tree.body if node not in links]
    wanted = _needed(module.body, _borrowed(tree))
    _refuse_clashes(own, wanted)

    imports = [node for node in wanted if isinstance(node, _IMPORTS)]
    definitions = [node for node in wanted if node not in imports]
    about = (ast.get_docstring(module) or "").splitlines()
    borrowed = "\n".join(f"# {line}".rstrip() for line in about)
    borrowed += "\n\n" + _source(library, definitions).lstrip("\n")

    # Lines are replaced, not removed, so that their numbers stay true.
    lines = _QUALIFIER.sub("", program).splitlines(keepends=True)
    for link in links:
        for index in range(link.lineno - 1, _end(link)):
            lines[index] = ""
    first_import = next(node for node in tree.body if isinstance(node, _IMPORTS))
    for node in reversed([n for n in imports if _imports([n]) - _imports(own)]):
        is_future = getattr(node, "module", "") == "__future__"  # It must be first.
        index = (first_import if is_future else links[0]).lineno - 1
        lines[index] = f"{ast.unparse(node)}\n{lines[index]}"
    early = _defined(definitions) | _defined(own, ast.FunctionDef)
    users = (i for i, node in enumerate(tree.body) if _run_at_once(node) & early)
    last_before = tree.body[next(users, 0) - 1]
    lines[_end(last_before) - 1] += "\n\n" + borrowed
    return "".join(lines)


def _is_link(node: ast.stmt) -> bool:
    """Tell whether a statement imports funcs.py or something from it."""
    if isinstance(node, ast.ImportFrom):
        return node.module == "funcs"
    return isinstance(node, ast.Import) and node.names[0].name == "funcs"


def _refuse_clashes(own: _Body, wanted: _Body) -> None:
    """Refuse a name in both files, as one meaning would silently replace the other."""
    both_import = {name for _, name in _imports(own) & _imports(wanted)}
    theirs = (_defined(wanted) - both_import) | (_used(wanted) & set(dir(builtins)))
    if clashes := theirs & _defined(own):
        raise ValueError(f"puzzle.py redefines {', '.join(sorted(clashes))}")


def _borrowed(tree: ast.AST) -> set[str]:
    """Return the names that some code takes from funcs.py."""
    names: set[str] = set()
    for node in ast.walk(tree):
        if isinstance(node, ast.ImportFrom) and _is_link(node):
            names.update(alias.name for alias in node.names)
        elif isinstance(node, ast.Attribute) and ast.unparse(node.value) == "funcs":
            names.add(node.attr)
    return names


def _needed(body: _Body, names: set[str]) -> _Body:
    """Return the statements that define the names, or anything that those use."""
    names = names | {"annotations"}  # from __future__
    while True:
        chosen = [node for node in body if _defined([node]) & names]
        if _used(chosen) <= names:
            return chosen
        names |= _used(chosen)


def _imports(body: _Body) -> set[tuple[str, str]]:
    """Return (origin, name) for all that some statements import, under `if` or not."""
    return {
        (f"{getattr(node, 'module', '')}:{item.name}", item.asname or item.name)
        for top in body
        for node in (top.body if isinstance(top, ast.If) else [top])
        if isinstance(node, _IMPORTS)
        for item in node.names
    }


def _defined(body: _Body, kind: type[ast.stmt] = ast.stmt) -> set[str]:
    """Return the names that statements of a kind define, under an `if` or not."""
    names = set()
    for node in (node for node in body if isinstance(node, kind)):
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            names.add(node.name)
        elif isinstance(node, ast.Assign):
            names |= _used(node.targets)
        elif isinstance(node, ast.AnnAssign):
            names |= _used([node.target])
        elif isinstance(node, ast.If):
            names |= _defined(node.body)
        names.update(name for _, name in _imports([node]))
    return names


def _used(nodes: Iterable[ast.AST]) -> set[str]:
    """Return the names in some code, less each function's own variables."""
    names = set()
    for node in nodes:
        inside = list(ast.walk(node))
        mentions = [child for child in inside if isinstance(child, ast.Name)]
        local = set()
        if isinstance(node, (ast.FunctionDef, ast.ClassDef)):
            local = {child.arg for child in inside if isinstance(child, ast.arg)}
            local |= {name.id for name in mentions if isinstance(name.ctx, ast.Store)}
        names |= {name.id for name in mentions} - local
    return names


def _run_at_once(node: ast.stmt) -> set[str]:
    """Return the names that a statement needs as soon as it is reached."""
    if isinstance(node, ast.ClassDef):
        return _used(node.bases).union(*map(_run_at_once, node.body))
    parts: list[ast.AST] = [node]
    if isinstance(node, ast.FunctionDef):
        parts = [*node.decorator_list, *node.args.defaults]
    return _used(parts).union(*map(_borrowed, parts))


def _source(text: str, wanted: _Body) -> str:
    """Return statements as written, each with its comments and section heading."""
    lines = text.splitlines()
    starts = {node.lineno for node in wanted}
    kept: list[str] = []
    heading: list[str] = []
    previous_end = 0
    for node in ast.parse(text).body:
        chunk = lines[previous_end : _end(node)]
        previous_end = _end(node)
        if found := [line for line in chunk if line.startswith(_HEADING)]:
            heading = ["", "", found[0]]
            chunk = chunk[chunk.index(found[0]) + 1 :]
        if node.lineno in starts:
            kept += heading + chunk
            heading = []
    return "\n".join(kept) + "\n"


def _end(node: ast.stmt) -> int:
    return node.end_lineno or node.lineno
