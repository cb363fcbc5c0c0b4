"""The lists of strings in some JSON, whatever its keys are called."""

from __future__ import annotations

from typing import Any

from wordgrid.common.course_files import funcs


def parsed(text: str) -> Any:
    """Return the list or object that a text is, or None if it is not JSON."""
    if not text.lstrip().startswith(("{", "[")):
        return None
    import json  # Most runs never need it.

    try:
        # Escapes may hide what decode() would refuse or tidy away.
        unescaped = json.dumps(json.loads(text), ensure_ascii=False)
    except (ValueError, RecursionError):
        return None
    return json.loads(funcs.decode(unescaped.encode(errors="replace")))


def values(data: Any) -> list[Any]:
    """Return the data and what it holds, outermost first, but not a grid's own rows."""
    found = [data]
    for value in found:  # The list grows as it is read.
        if isinstance(value, dict):
            found += value.values()
        elif isinstance(value, list):
            found += [item for item in value if isinstance(item, dict)]
    return found


def string_lists(value: Any) -> list[list[str]]:
    """Return the strings of ["cat", "dog"], or of each field in [{"word": "cat"}]."""
    if not isinstance(value, list):
        return []
    if all(isinstance(item, str) for item in value):
        return [[item.strip() for item in value if item.strip()]]
    if not isinstance(value[0], dict):
        return []
    objects = [item for item in value if isinstance(item, dict)]
    fields = ([each.get(key) for each in objects] for key in value[0])
    return [strings for field in fields for strings in string_lists(field)]
