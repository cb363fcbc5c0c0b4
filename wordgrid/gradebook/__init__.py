"""Fill one column of a course site's own gradebook export."""

from __future__ import annotations

import re

from wordgrid.gradebook import matching
from wordgrid.gradebook.scores import Score
from wordgrid.sheets import Sheet, cell, number

_Row = list[str]
# What Canvas and Blackboard add to a title: (77), or [Total Pts: 20 Score] |77
_ADDED = re.compile(r"\s*(\(\d+\)|(\[[^\[]*\]\s*)?\|\d+|\[Total Pts.*\])$")
_TOTAL = re.compile(r"\[[^\[\]]*:\s*([^\d\]]*)(\d[\d.,]*)[^\[]*$")
_NO_MARK = re.compile(r"(?i)(-|ex|exempt)?$|needs grading|in progress")


def fill(export: Sheet, name: str, scores: dict[str, Score]) -> tuple[int, list[str]]:
    """Put scores in an export's column. Return how many, and notes on the rest."""
    header, *rows = [row for row in export.rows if any(row)] or [[]]
    header = [heading.strip() for heading in header]
    column = header.index(heading_of(export, name))
    reading = matching.best(header, rows, scores)
    if column == reading.id_column:
        raise ValueError(f"the column {header[column]!r} holds the students' ids")
    most = _most(reading.site, header, rows, column)

    notes, filled, oddity = [], set(), ""
    for row, id, score in zip(rows, reading.ids, reading.scores):
        if not id:
            continue
        student = f"{cell(row, 0 if reading.id_column else 1)} ({id})"
        old = cell(row, column)
        if number(old) is None and not _NO_MARK.match(old):
            oddity = old
        if not score:
            notes.append(f"only in the gradebook, and left alone: {student}")
        elif old.casefold() in ("ex", "exempt"):
            notes.append(f"excused, and left alone: {student}")
        else:
            limit = cell(row, column + 1) if reading.site == "Moodle" else most
            row += [""] * (column + 1 - len(row))
            row[column] = _mark(score, limit, header[column])
            filled.add(score)
    if oddity:
        notes.append(f"warning: the column holds {oddity!r}, so it may take no points")
    placed = set(reading.scores)
    strangers = [score for score in scores.values() if score not in placed]
    notes += [f"only in the scores: {s.name} ({s.id})" for s in strangers]
    return len(filled), notes


def heading_of(export: Sheet, name: str) -> str:
    """Return the header with a name as its whole text, its title or its first words."""
    header = [text.strip() for text in next((r for r in export.rows if any(r)), [])]
    wanted = name.strip().casefold()
    start = re.compile(re.escape(wanted) + r"((?<!\w)|(?!\w|[.,]\d))")
    found = (
        [text for text in header if text.casefold() == wanted]
        or [text for text in header if _ADDED.sub("", text).casefold() == wanted]
        or [text for text in header if start.match(text.casefold())]
    )
    if len(found) != 1:
        listed = ", ".join(map(repr, found or header))
        which = "starts several columns" if found else "starts none of its columns"
        raise ValueError(f"--column {name!r} {which}: {listed[:250]}")
    return found[0]


def _most(site: str, header: _Row, rows: list[_Row], column: int) -> str:
    """Return a column's maximum in Canvas or Blackboard. Moodle has one in each row."""
    if site == "Canvas":
        limits = (row for row in rows if cell(row, 0) == "Points Possible")
        return cell(next(limits, []), column)
    total = _TOTAL.search(header[column])
    if total and total[1]:  # "up to", in any language
        raise ValueError(f"the column {header[column]!r} is calculated, not imported")
    return total[2] if total else ""


def _mark(score: Score, most: str, heading: str) -> str:
    """Return a score as a cell, scaled to a maximum if there is one."""
    scale = number(most)
    if most and scale is None:
        cause = f"its maximum is {most!r}"
        raise ValueError(f"the column {heading!r} takes no points: {cause}")
    if re.fullmatch(r"[1-9]\d*,\d{3}", most):
        raise ValueError(f"the maximum {most!r} is ambiguous; take out its comma")
    points = score.points * scale / score.most if scale else score.points
    text = f"{points:.2f}".rstrip("0").rstrip(".")
    return text.replace(".", ",") if "," in most else text
