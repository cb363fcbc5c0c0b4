"""Wrong results. Where it can, each keeps the type and the shape of the right one."""

from __future__ import annotations

import builtins
from collections import deque
from collections.abc import Iterator
from copy import copy
from enum import Enum
from numbers import Number
from string import ascii_lowercase, ascii_uppercase, digits
from typing import Any

globals().update({n: v for n, v in vars(builtins).items() if not n.startswith("_")})

_DEEPEST = 8  # lists within lists; one may hold itself
_NEXT_CHARACTER = {
    ord(character): following
    for series in (ascii_lowercase, ascii_uppercase, digits)
    for character, following in zip(series, series[1:] + series[0])
}


def spoiled(value: Any, depth: int = 0) -> Any:
    """Return another value like this one: ("UP", 3, 2) becomes ("VQ", 4, 3)."""
    if value is None or isinstance(value, bool):
        return not value
    if isinstance(value, Enum):
        return next((other for other in type(value) if other is not value), value)
    if isinstance(value, float):  # by more than any test's tolerance
        return value + max(abs(value), 1)
    if isinstance(value, Number):
        return value + 1  # type: ignore[operator]
    if isinstance(value, str):
        shifted = value.translate(_NEXT_CHARACTER)
        return shifted if shifted != value else "x" + value[1:]
    if isinstance(value, bytes):
        return spoiled(value.decode("latin-1")).encode("latin-1")
    if isinstance(value, range):
        return range(value.start + 1, value.stop + 1, value.step)
    return _with_spoiled_parts(value, depth + 1) if depth < _DEEPEST else value


def _with_spoiled_parts(value: Any, depth: int) -> Any:
    """Return a copy with each part spoiled. An empty collection gains a part."""
    if isinstance(value, (list, tuple, set, frozenset, deque)):
        parts = [spoiled(part, depth) for part in value] or [0]
        is_named_tuple = hasattr(value, "_fields")
        return type(value)(*parts) if is_named_tuple else type(value)(parts)
    if isinstance(value, dict):
        wrong = copy(value)
        wrong.update({key: spoiled(value[key], depth) for key in value} or {0: 0})
        return wrong
    if isinstance(value, Iterator):
        return _spoiled_items(value, depth)
    if getattr(value, "__dict__", None) and not callable(value):
        wrong = copy(value)
        vars(wrong).update(spoiled(vars(value), depth))
        return wrong
    return None


def _spoiled_items(items: Iterator[Any], depth: int) -> Iterator[Any]:
    yield spoiled(next(items, -1), depth)
    yield from (spoiled(item, depth) for item in items)
