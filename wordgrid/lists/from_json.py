"""A list in JSON: of words, of objects or of rows, or one object keyed by terms."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from wordgrid.common.console import abridged
from wordgrid.lists import columns, json_lists, tables
from wordgrid.lists.list_lines import MOST_LINES, Reading, Record, Request
from wordgrid.lists.tables import TableRow

_REACH = 100_000  # characters searched for a string, as escapes may hide it


def read(data: Any, text: str, request: Request) -> Reading:
    """Read the list that is named, else the longest, else the largest object."""
    values = json_lists.values(data)
    objects = [value for value in values if isinstance(value, dict)]
    lists = [
        (key, held) for each in objects for key, held in each.items() if _size(held)
    ]
    name, _, rest = (request.column or "").partition(",")
    named = [held for key, held in lists if key.casefold() == name.casefold()]
    of_words = [held for key, held in lists if columns.is_term_heading(key)]
    taken = max(named or of_words or values, key=_rank)
    names = list(dict.fromkeys(key for key, _ in lists))
    reading = _reading(taken, text, request._replace(column=rest) if named else request)
    if not reading:
        known = f"its lists have one of {abridged(names, 20)} for a name"
        cause = known if names else "the list has no columns"
        raise ValueError(f"--column {request.column}: {cause}")

    keys = [key for key, held in lists if held is taken]
    if keys and len(names) > 1:
        note = f"took one list of the JSON, {keys[0][:40]!r}; --column picks another"
        return reading._replace(notes=[note, *reading.notes])
    terms = " ".join(record.term for record in reading.records)
    if reading.notes or re.findall(r"\w+", str(data)) == re.findall(r"\w+", terms):
        return reading
    return reading._replace(notes=["left out all but one list of the JSON"])


def _reading(value: Any, text: str, request: Request) -> Reading | None:
    """Return a value's records, unless it lacks a column that is asked for."""
    header, cells = _table(value)
    if cells:
        lines = _lines_of([row[0] for row in cells], text)
        rows = [TableRow(line, row) for line, row in zip(lines, cells[:MOST_LINES])]
        if header:
            return tables.from_rows(
                [TableRow(1, header), *rows], request, has_header=True
            )
        has_header = tables.starts_with_header(rows, request)
        if reading := tables.from_rows(rows, request, has_header):
            return reading
    if request.column:
        return None
    terms = (_strings(value) or [cell for row in cells for cell in row])[:MOST_LINES]
    lines = _lines_of(terms, text)
    return Reading([Record(term, "", line) for term, line in zip(terms, lines)], [], [])


def _size(value: Any) -> int:
    return len(_strings(value) or _table(value)[1])


def _rank(value: Any) -> tuple[bool, int]:
    """Return how likely a value is to be the list. An object may be mere settings."""
    return isinstance(value, list) and _size(value) > 0, _size(value)


def _strings(value: Any) -> list[str]:
    return max(json_lists.string_lists(value), key=len, default=[])


def _texts(value: Any) -> dict[str, str]:
    """Return the part of an object whose values are strings."""
    pairs = value.items() if isinstance(value, dict) else []
    return {key: text for key, text in pairs if isinstance(text, str)}


def _table(value: Any) -> tuple[list[str], list[list[str]]]:
    """Return any header and the rows, if a value can be seen as a table."""
    if isinstance(value, list):
        # [["cat", "a pet"]]
        if all(row and _strings(row) == row for row in value):
            return [], value
        return _of_objects(list(map(_texts, value)))  # [{"word": "cat"}]
    texts = _texts(value)
    # {"title": "Pets", "words": "cat, dog"}
    if any(map(columns.is_term_heading, texts)):
        return list(texts), [list(texts.values())]
    # {"cat": "a pet", "emu": "a bird"}
    if len(texts) > 1 and texts == value:
        return ["word", "meaning"], list(map(list, texts.items()))
    # {"cat": {"clue": "a pet"}, "emu": {"clue": "a bird"}}
    held = value.values() if isinstance(value, dict) else []
    fields = [tuple(_texts(each)) for each in held]
    if len(fields) > 1 and len(set(fields)) == 1 and fields[0]:
        return _of_objects([{"word": key, **_texts(value[key])} for key in value])
    return [], []


def _of_objects(objects: list[dict[str, str]]) -> tuple[list[str], list[list[str]]]:
    header = list(next(filter(None, objects), {}))
    return header, [[each.get(key, "") for key in header] for each in objects if each]


def _lines_of(texts: list[str], source: str) -> Iterator[int]:
    """Yield the line of each of some strings, which come in the source's order."""
    line, position = 1, 0
    for text in texts:
        start = source.find(f'"{text}"', position, position + _REACH)
        if start >= 0:
            line, position = line + source.count("\n", position, start), start
        yield line
