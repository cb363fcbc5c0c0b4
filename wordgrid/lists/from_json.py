"""A list in JSON: of words, of objects, or one object of terms and meanings."""

from __future__ import annotations

import re
from typing import Any

from wordgrid.lists import json_lists, tables
from wordgrid.lists.list_lines import MOST_LINES, Reading, Record


def read(data: Any, text: str, column: str | None) -> Reading:
    """Read the longest list in some JSON or, if it has none, its largest object."""
    values = json_lists.values(data)
    taken = max(values, key=lambda value: (len(_strings(value)), len(_texts(value))))
    if rows := _rows(taken)[:MOST_LINES]:
        numbered = [(_line_of(row[0], text), row) for row in rows]
        if reading := tables.from_rows(numbered, column, has_header=True):
            return reading
    terms = _strings(taken)[:MOST_LINES]
    records = [Record(term, "", _line_of(term, text)) for term in terms]
    is_whole = re.findall(r"\w+", str(data)) == re.findall(r"\w+", " ".join(terms))
    notes = [] if is_whole else ["left out all but one list of the JSON"]
    return Reading(records, notes, left_out=[])


def _strings(value: Any) -> list[str]:
    return max(json_lists.string_lists(value), key=len, default=[])


def _texts(value: Any) -> dict[str, str]:
    """Return the part of an object whose values are strings."""
    pairs = value.items() if isinstance(value, dict) else []
    return {key: text for key, text in pairs if isinstance(text, str)}


def _rows(value: Any) -> list[list[str]]:
    """Return a header and some rows, if a value can be seen as a table."""
    # [{"word": "cat", "clue": "a pet"}]
    if _strings(value) and _texts(value[0]):
        header = list(_texts(value[0]))
        objects = [texts for texts in map(_texts, value) if texts]
        return [header] + [[each.get(key, "") for key in header] for each in objects]
    texts = _texts(value)
    # {"title": "Pets", "words": "cat, dog"}
    if any(map(tables.is_term_heading, texts)):
        return [list(texts), list(texts.values())]
    # {"cat": "a pet", "emu": "a bird"}
    if len(texts) > 1 and texts == value:
        return [["word", "meaning"], *map(list, texts.items())]
    return []


def _line_of(term: str, text: str) -> int:
    return text.count("\n", 0, max(text.find(f'"{term}"'), 0)) + 1
