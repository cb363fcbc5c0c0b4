"""Put one bug into a module as it is imported. Its file stays as it is."""

from __future__ import annotations

import ast
import builtins
from importlib.machinery import SourceFileLoader
from os.path import abspath
from types import CodeType
from typing import Any

from .spoiling import spoiled

globals().update({n: v for n, v in vars(builtins).items() if not n.startswith("_")})

# The kinds of bug
WRONG_VALUE, NEVER_TRUE, DOES_NOTHING = "wrong value", "never true", "does nothing"
_SPOIL = "__wordgrid_spoil__"


class Planter:
    """Stands between the student's files and Python's compiler."""

    def __init__(self) -> None:
        self._planted: dict[str, CodeType] = {}  # by path
        self._compiled: dict[tuple[str, bytes], CodeType] = {}  # for the next round
        usual = SourceFileLoader.source_to_code

        def source_to_code(
            loader: Any, source: Any, path: Any, *more: Any, **named: Any
        ) -> Any:
            if planted := self._planted.get(abspath(path)):
                return planted
            if (path, source) not in self._compiled:
                self._compiled[path, source] = usual(
                    loader, source, path, *more, **named
                )
            return self._compiled[path, source]

        setattr(builtins, _SPOIL, spoiled)
        SourceFileLoader.source_to_code = source_to_code  # type: ignore[assignment]

    def plant(self, files: list[str], line: int, column: int, kind: str) -> None:
        """Replace any earlier bug. The files are one module, by each of its names."""
        with open(files[0], "rb") as file:
            tree = ast.parse(file.read())
        statements = (node for node in ast.walk(tree) if isinstance(node, ast.stmt))
        _damage(
            next(x for x in statements if (x.lineno, x.col_offset) == (line, column)),
            kind,
        )
        ast.fix_missing_locations(tree)
        self._planted = {
            path: compile(tree, path, "exec", dont_inherit=True)
            for path in map(abspath, files)
        }


def _damage(statement: Any, kind: str) -> None:
    if kind == WRONG_VALUE:
        statement.value = ast.Call(ast.Name(_SPOIL, ast.Load()), [statement.value], [])
    elif kind == NEVER_TRUE:  # The condition is still worked out, as it may have a :=.
        statement.test = ast.BoolOp(ast.And(), [statement.test, ast.Constant(False)])
    else:
        after_docstring = 1 if ast.get_docstring(statement) else 0
        statement.body.insert(after_docstring, ast.Return(None))
