"""Step 4: tell a title from the first line of the list, and gather its text.

In examples, / is a line end.
"""

from __future__ import annotations

import re

from wordgrid.common.console import without_controls
from wordgrid.common.course_files import funcs
from wordgrid.lists import entries
from wordgrid.solve import dictionary
from wordgrid.solve.reading.decoration import Line
from wordgrid.solve.reading.grid_choice import Choice
from wordgrid.solve.reading.items import SAMPLE, SHORTEST_TELLING, Item, is_borne_out

_LONGEST_TITLE = 120  # characters; a longer line is prose
_SHORTEST_TITLE = 4  # letters; a shorter row is often a word by chance
_FEWEST_ROWS = 4  # with the title


def among(above: list[Line]) -> Line | None:
    """Return the title's line, out of those above both the grid and the list.

    It is the first Markdown heading, or else the first line that is no paragraph.
    """
    # A mere label, such as Grid:, is none.
    titles = [line for line in above if entries.labelled(line.text)[1].strip('"')]
    # Nor are counts or column numbers, though a lone 2026 or 4 6 may be.
    may_be_a_number = len(above) == 1 and len(re.findall(r"\d+", above[0].text)) <= 2
    titles = [line for line in titles if line.bare or may_be_a_number]
    headings = [line for line in titles if line.text.startswith("# ")]
    first_lines = [line for line in titles[:1] if len(line.text) <= _LONGEST_TITLE]
    return next(iter(headings + first_lines), None)


def tops_the_grid(lines: list[Line], grid: Choice) -> bool:
    """Tell whether a grid's top row is a word, such as MAMMALS, and the next is not."""
    span = grid.block.span
    if len(span) < _FEWEST_ROWS:
        return False
    top, second = (lines[index].text for index in span[:2])
    is_long_enough = len(top) >= _SHORTEST_TITLE
    return is_long_enough and dictionary.has(top) and not dictionary.has(second)


def is_over_a_square(grid: Choice) -> bool:
    """Tell whether a grid has just one row more than it has columns."""
    rows = grid.board.rows
    return len(grid.block.span) >= _FEWEST_ROWS and len(rows) == len(rows[0]) + 1


def likely_words(found: set[str], lines: list[Line]) -> set[str]:
    """Return those probes in the grid that may be listed: ox, but not prose's to."""
    short = {probe for probe in found if len(probe) < SHORTEST_TELLING}
    if short:
        for line in lines:
            short -= set(entries.split(entries.labelled(line.text)[1]))
    return found - short


def cleaned(title: str) -> str:
    """Return a title that cannot upset a terminal or a page."""
    return without_controls(title[: funcs.MAX_LETTERS])


def is_first(
    items: list[Item], above: list[Line], found: set[str], words_elsewhere: bool
) -> bool:
    """Tell whether the first line is a title, though its words may be in the grid."""
    first = items[0]
    text = first.line.text
    if entries.split(text) != [text] or first.label:
        return False  # It has commas, a bullet or a label, as a list does.
    rest = [
        item
        for item in items[1:]
        if item.entries and not (item.is_sentence or item.is_annotated)
    ]
    is_absent = not is_borne_out(first.entries, found)
    stands_alone = len(above) == 1 or above[1].is_set_off or above[1].text.endswith(":")
    if not stands_alone:  # Pets / cat / dog, but not emu / cat / dog
        return is_absent and _is_unlike(text, rest)
    if is_absent:  # A lone emu, with no other list, is the list.
        return words_elsewhere or bool(rest) or not text.islower()
    # Cats may be in the grid and yet be its title, if there is a list besides.
    if words_elsewhere or any(is_borne_out(item.entries, found) for item in rest):
        return True
    return bool(rest) and len(above) == 1 and len(first.entries) == 1


def _is_unlike(text: str, rest: list[Item]) -> bool:
    """Tell whether a line is typed unlike all of the list that follows it."""
    listed = [entry for item in rest[:SAMPLE] for entry in item.entries]
    cases = (str.islower, str.isupper, str.istitle)
    is_in_other_case = any(all(map(case, listed)) and not case(text) for case in cases)
    is_over_several = bool(rest) and len(rest[0].entries) > 1  # pets / cat, dog
    has_number = any(map(str.isdigit, text))  # week 3
    return is_in_other_case or is_over_several or has_number
