"""Stand between the tests and funcs.py, and spoil the results of one function.

Only the outermost call is touched. What funcs.py gets from its own helpers stays right.
"""

from __future__ import annotations

import ast
import builtins
import os
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from importlib.machinery import SourceFileLoader
from typing import Any

from .spoiling import has_fields, spoil_in_place, spoiled

globals().update({n: v for n, v in vars(builtins).items() if not n.startswith("_")})

_DECORATOR = "__wordgrid_watch__"
_LONGEST_EXAMPLE = 500  # characters


class _Call(threading.local):
    function = ""  # the one of funcs.py that this thread's test is calling, if any


call = _Call()


class Watcher:
    """Wraps each function of funcs.py as that file is imported."""

    def __init__(self, funcs_files: list[str], to_spoil: str, example: str) -> None:
        """`example` is a result of that function, to be given in place of None."""
        self.files, self.to_spoil = funcs_files, to_spoil
        self.for_none = True
        with suppress(ValueError, SyntaxError):
            self.for_none = ast.literal_eval(example)
        self.examples: dict[str, str] = {}  # a true result of each function

    def install(self) -> None:
        """Have funcs.py compiled with a decorator, which moves none of its lines."""
        usual = SourceFileLoader.source_to_code

        def source_to_code(
            loader: Any, source: Any, path: Any, *more: Any, **named: Any
        ) -> Any:
            if os.path.basename(path) in self.files:
                source = ast.parse(source, path)
                _decorate(source)
            return usual(loader, source, path, *more, **named)

        setattr(builtins, _DECORATOR, self._watched)
        SourceFileLoader.source_to_code = source_to_code  # type: ignore[assignment]
        sys.setrecursionlimit(2 * sys.getrecursionlimit())  # A call takes two frames.

    def _watched(self, function: Any) -> Callable[..., Any]:
        name = function.__qualname__

        @wraps(function)
        def watched(*arguments: Any, **keywords: Any) -> Any:
            if call.function:
                return function(*arguments, **keywords)
            with _within(name):
                if name == self.to_spoil:
                    result = self._spoiled_call(function, arguments, keywords)
                else:
                    result = function(*arguments, **keywords)
                if isinstance(result, Iterator) and not hasattr(result, "read"):
                    return self._items(name, result)
                if (
                    name not in self.examples
                    and result
                    and isinstance(result, (tuple, list, str, int))
                ):
                    self.examples[name] = ascii(result)[:_LONGEST_EXAMPLE]
            return result

        return watched

    def _spoiled_call(self, function: Any, arguments: Any, keywords: Any) -> Any:
        """Spoil what a function returns, prints, raises or changes in place."""
        shared = [
            value
            for name, value in function.__globals__.items()
            if not name.startswith("__")
        ]
        within_reach = [*arguments, *keywords.values(), *shared]
        before = {id(value): (value, _state(value)) for value in within_reach}
        try:
            with _spoiled_printing(function.__globals__):
                result = function(*arguments, **keywords)
        except (Exception, SystemExit) as error:
            # With the wrong arguments, it is Python that raises, not the function.
            if isinstance(error, TimeoutError) or not _has_begun(error):
                raise
            return None
        if function.__name__ != "__init__":
            result = self.for_none if result is None else spoiled(result)
        for value, state in before.values():
            if _state(value) != state:
                spoil_in_place(value)
        return result

    def _items(self, name: str, items: Iterator[Any]) -> Iterator[Any]:
        """Yield a generator's items. Its code runs only now, as they are asked for."""
        count = 0
        while True:
            try:
                with _within(call.function or name):
                    item = next(items)
            except StopIteration:
                break
            except Exception:
                if name != self.to_spoil:
                    raise
                return
            count += 1
            yield spoiled(item) if name == self.to_spoil else item
        if name == self.to_spoil and not count:
            yield 0


def _decorate(node: ast.AST) -> None:
    """Give the innermost decorator to each function that is not within another."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.FunctionDef):
            name = ast.Name(_DECORATOR, ast.Load())
            name.lineno = name.end_lineno = child.lineno
            name.col_offset = name.end_col_offset = 0
            child.decorator_list.append(name)
        elif not isinstance(child, ast.expr):
            _decorate(child)


@contextmanager
def _within(function: str) -> Iterator[None]:
    outer, call.function = call.function, function
    try:
        yield
    finally:
        call.function = outer


def _has_begun(error: BaseException) -> bool:
    """Tell whether an error came from deeper than the frame that has caught it."""
    return bool(error.__traceback__ and error.__traceback__.tb_next)


def _state(value: Any) -> str:
    """Return a text that changes whenever a value is changed in place."""
    if isinstance(value, (list, set, dict)):
        return repr(value)
    return repr(vars(value)) if has_fields(value) else ""


class _SpoiledOutput:
    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def write(self, text: str) -> object:
        return self._stream.write(spoiled(text) if text.strip() else text)

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)


@contextmanager
def _spoiled_printing(module: dict[str, Any]) -> Iterator[None]:
    """Spoil what a module prints, whether a test has replaced stdout or print."""
    stdout, own_print = sys.stdout, module.get("print")
    usual_print = own_print or builtins.print

    def spoiled_print(*values: object, **options: Any) -> object:
        return usual_print(*map(spoiled, values), **options)

    sys.stdout, module["print"] = _SpoiledOutput(stdout), spoiled_print
    try:
        yield
    finally:
        sys.stdout = stdout
        module.pop("print", None)
        if own_print:
            module["print"] = own_print
