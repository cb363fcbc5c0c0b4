"""Tell a title from the first line of the list, and gather its text."""

from __future__ import annotations

import re

from wordgrid.course import funcs
from wordgrid.lists import entries
from wordgrid.solve.reading.decoration import Line
from wordgrid.solve.reading.items import Item, is_borne_out


def among(heading: list[Line]) -> list[Line]:
    """Return the title's lines, out of those above both the grid and the list."""
    titles = [line for line in heading if entries.labelled(line.text)[1].strip('"')]
    if len(heading) > 1 or (heading and len(re.findall(r"\d+", heading[0].text)) > 2):
        return [line for line in titles if line.bare]  # not counts or column numbers
    return titles


def printable(title: str) -> str:
    """Return a title with spaces for whatever could upset a terminal or a page."""
    return "".join(c if c.isprintable() else " " for c in title[: funcs.MAX_LETTERS])


def is_first(
    items: list[Item], above: list[Line], found: set[str], elsewhere: bool
) -> bool:
    """Tell whether the first line is a title, though its words may be in the grid."""
    first = items[0]
    rest = [i for i in items[1:] if i.entries and not (i.is_sentence or i.is_annotated)]
    if entries.split(first.line.text) != [first.line.text] or first.label:
        return False  # It is marked as a list is.
    is_absent = not is_borne_out(first.entries, found)
    if len(above) > 1 and not (above[1].is_set_off or above[1].text.endswith(":")):
        return is_absent and _is_unlike(first.line.text, rest)
    if is_absent:
        return bool(elsewhere or rest or not first.line.text.islower())
    has_list = elsewhere or any(is_borne_out(item.entries, found) for item in rest)
    return has_list or (len(first.entries) == len(above) == 1 and bool(rest))


def _is_unlike(text: str, rest: list[Item]) -> bool:
    """Tell whether a line is typed unlike all of the list that follows it."""
    listed = [entry for item in rest[:100] for entry in item.entries]
    habits = (str.islower, str.isupper, str.istitle)
    is_odd = any(all(map(habit, listed)) and not habit(text) for habit in habits)
    is_over_several = bool(rest) and len(rest[0].entries) > 1
    return is_odd or is_over_several or any(map(str.isdigit, text))
