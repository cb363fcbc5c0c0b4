"""The scores that `wordgrid grade` wrote, as staff may since have edited them."""

from __future__ import annotations

import re
from typing import NamedTuple

from wordgrid.handouts import COURSES, INPUT_PREFIXES
from wordgrid.sheets import Sheet, cell, number

_OWN_COLUMNS = {"submission", "score", "max_score", "id", "late", "note"}
_OWN_COLUMNS |= {part for course in COURSES for part in course.rubric}


class Score(NamedTuple):
    """A student's points, out of how many."""

    id: str
    name: str
    points: float
    most: float


def key(id: str) -> str:
    """Return an id less what a spreadsheet may change: case, zeros and a guard."""
    id = id.removeprefix("'").casefold()
    id = re.sub(r"^(\d+)\.0+$", r"\1", id)
    return id.lstrip("0") if id.strip("0").isdecimal() else id


def read(sheet: Sheet) -> tuple[dict[str, Score], list[str]]:
    """Return the scores by the key of their id, and notes on what is not used."""
    lowered = ([text.strip().lower() for text in row] for row in sheet.rows)
    needed = {"submission", "score", "max_score"}
    headers = ((index, row) for index, row in enumerate(lowered) if needed <= set(row))
    top, header = next(headers, (0, []))
    if not header:
        lacking = "submission, score and max_score columns"
        raise ValueError(f"has no {lacking}; is it from --csv?")
    id_column = "id" if "id" in header else "submission"
    columns = [id_column, "submission", "score", "max_score"]
    notes = [
        f"the column {name!r} is not counted; add it into score and max_score"
        for name in header
        if name and name not in _OWN_COLUMNS and not name.startswith(INPUT_PREFIXES)
    ]
    scores: dict[str, Score] = {}
    for line, row in enumerate(sheet.rows[top + 1 :], top + 2):
        id, name, *typed = (cell(row, header.index(column)) for column in columns)
        if not (id or name):
            continue
        if not (id and typed[0]):
            notes.append(f"{name} has no {'score' if id else 'id'}, so is left out")
            continue
        points, most = map(number, typed)
        if points is None or not most or most < 0:
            fault = typed[0] if points is None else typed[1]
            raise ValueError(f"line {line}: {fault!r} is not a number of points")
        if key(id) in scores:
            raise ValueError(f"line {line}: the id {id!r} is there twice")
        if points > most:
            notes.append(f"{name} has a score above max_score, and so above full marks")
        scores[key(id)] = Score(id, name, points, most)
    return scores, notes
