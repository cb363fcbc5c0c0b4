"""Fill one column of a course site's own gradebook export."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from wordgrid.gradebook.scores import Score, key
from wordgrid.gradebook.sheets import Sheet, cell, number

_Row = list[str]
_PARTICIPANT = re.compile(r"\D+(\d+)")  # Moodle's, in the teacher's language


class _Site(NamedTuple):
    """Where an export keeps a student's id, and the most points for the column."""

    id_column: int
    id: Callable[[str], str]  # given that column's cell
    most: Callable[[_Row], str]  # given the student's row


def fill(export: Sheet, name: str, scores: dict[str, Score]) -> tuple[int, list[str]]:
    """Put scores in an export's column. Return how many, and notes on the rest."""
    header, *rows = [row for row in export.rows if any(row)] or [[]]
    header = [heading.strip() for heading in header]
    column = _column(header, name)
    site = _site(header, rows, column)
    if column == site.id_column:
        raise ValueError(f"the column {header[column]!r} holds the students' ids")

    notes, matched, filled = [], set(), 0
    for row in rows:
        id = site.id(cell(row, site.id_column))
        if not id:
            continue
        matched.add(key(id))
        student = f"{cell(row, 1 if site.id_column == 0 else 0)} ({id})"
        if key(id) not in scores:
            notes.append(f"only in the gradebook, and left alone: {student}")
        elif cell(row, column).upper() == "EX":
            notes.append(f"excused, and left alone: {student}")
        else:
            row += [""] * (column + 1 - len(row))
            row[column] = _mark(scores[key(id)], site.most(row), header[column])
            filled += 1
    if matched.isdisjoint(scores):
        raise ValueError("none of its ids is among the scores; is it the right class?")
    strangers = [score for id, score in scores.items() if id not in matched]
    return filled, notes + [f"only in the scores: {s.name} ({s.id})" for s in strangers]


def _column(header: _Row, name: str) -> int:
    """Return the column that has a name, or else the only one that starts with it."""
    wanted, folded = name.strip().casefold(), [h.casefold() for h in header]
    found = [index for index, heading in enumerate(folded) if heading == wanted]
    found = found or [
        i for i, heading in enumerate(folded) if heading.startswith(wanted)
    ]
    if len(found) != 1:
        listed = ", ".join(repr(header[i]) for i in found or range(len(header)))
        which = "starts several columns" if found else "starts none of its columns"
        raise ValueError(f"--column {name!r} {which}: {listed[:250]}")
    return found[0]


def _site(header: _Row, rows: list[_Row], column: int) -> _Site:
    """Return the layout of a Canvas, Moodle or Blackboard export."""
    if "ID" in header:
        limits = [row for row in rows if cell(row, 0) == "Points Possible"]
        most = cell(limits[0], column) if limits else ""
        return _Site(header.index("ID"), str, lambda _: most)
    has_column_ids = any(re.search(r"\|\d+$", heading) for heading in header)
    if not has_column_ids and all(_PARTICIPANT.fullmatch(cell(r, 0)) for r in rows):
        # The maximum comes next to the grade.
        return _Site(
            0,
            lambda text: _PARTICIPANT.sub(r"\1", text),
            lambda row: cell(row, column + 1),
        )
    if "Username" in header:
        total = re.search(r"\[Total Pts:\D*([\d.,]+)", header[column])
        return _Site(header.index("Username"), str, lambda _: total[1] if total else "")
    raise ValueError("has no ID, Username or Identifier column to match students by")


def _mark(score: Score, most: str, heading: str) -> str:
    """Return a score as a cell, scaled to a maximum if there is one."""
    scale = number(most)
    if most and scale is None:
        raise ValueError(
            f"the column {heading!r} takes no points: its maximum is {most!r}"
        )
    if re.fullmatch(r"[1-9]\d*,\d{3}", most):
        raise ValueError(f"the maximum {most!r} is ambiguous; take out its comma")
    points = score.points * scale / score.most if scale else score.points
    text = f"{points:.2f}".rstrip("0").rstrip(".")
    return text.replace(".", ",") if "," in most else text
