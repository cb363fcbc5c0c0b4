"""Fill one column of a course site's own gradebook export."""

from __future__ import annotations

import re

from wordgrid.gradebook import matching
from wordgrid.gradebook.matching import Reading, Site
from wordgrid.gradebook.scores import Score
from wordgrid.sheets import Sheet, cell, number

_Row = list[str]

# What a site adds to a column's title.
_ADDED = re.compile(
    r"\s*(\(\d+\)"  # Canvas: (77)
    r"|(\[[^\[]*\]\s*)?\|\d+"  # Blackboard: [Total Pts: 20 Score] |77
    r"|\[Total Pts.*\])$"  # or without the id
)
# Blackboard's [Total Pts: up to 20 Score], in any language
_TOTAL = re.compile(
    r"\[[^\[\]]*:\s*(?P<up_to>[^\d\]]*)(?P<points>\d[\d.,]*)(?P<shown_as>[^\[]*)$"
)
_PERCENTAGE = re.compile(r"(?i)%|p(er|ro|or|our)[cz]ent")
_EXCUSED = ("ex", "exempt")
_NO_MARK = re.compile(r"(?i)-?$|needs grading|in progress")
_NOT_ASSIGNED = "n/a"
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d*,\d{3}")  # 1,000 or 7,500


def fill(export: Sheet, name: str, scores: dict[str, Score]) -> tuple[int, list[str]]:
    """Put scores in an export's column. Return how many, and notes on the rest."""
    header, rows = _header_and_rows(export)
    heading = heading_of(export, name)
    column = header.index(heading)
    reading = matching.best(header, rows, scores)
    if column == reading.id_column:
        raise ValueError(f"the column {heading!r} holds the students' ids")
    _check_not_calculated(reading.site, heading)
    warnings = _warnings(reading, heading, [cell(row, column) for row in rows])
    most = _most(reading.site, heading, rows, column)

    notes, filled = [], set()
    for row, id, score in zip(rows, reading.ids, reading.scores):
        if not _is_a_student(row, id):
            continue
        student = _student(row, id, reading)
        old = cell(row, column)
        if not score:
            notes.append(f"only in the gradebook, and left alone: {student}")
            continue
        if old.casefold() in _EXCUSED:
            notes.append(f"excused, and left alone: {student}")
            continue
        limit = cell(row, column + 1) if reading.site == Site.MOODLE else most
        new = _mark(score, limit, heading)
        row += [""] * (column + 1 - len(row))
        row[column] = new
        filled.add(score)
        if not _NO_MARK.match(old) and number(old) != number(new):
            notes.append(f"changed from {old} to {new}: {student}")
        if score.is_late:
            notes.append(f"late: {student}")
    placed = set(reading.scores)
    strangers = [score for score in scores.values() if score not in placed]
    notes += warnings + [f"only in the scores: {s.name} ({s.id})" for s in strangers]
    return len(filled), notes


def heading_of(export: Sheet, name: str) -> str:
    """Return the header with a name as its whole text, its title or its first words."""
    header, _ = _header_and_rows(export)
    wanted = name.strip().casefold()
    # Project 4 starts Project 4 Reflection, but neither Project 40 nor Project 4.1.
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


def _header_and_rows(export: Sheet) -> tuple[_Row, list[_Row]]:
    rows = [row for row in export.rows if any(row)]
    if not rows:
        return [], []
    return [heading.strip() for heading in rows[0]], rows[1:]


def _is_a_student(row: _Row, id: str) -> bool:
    """Tell a student from Canvas's rows of settings. One may lack an SIS id."""
    return bool(id or (cell(row, 0) and cell(row, 1).isdigit()))


def _student(row: _Row, id: str, reading: Reading) -> str:
    is_name_second = reading.site == Site.MOODLE or reading.id_column == 0
    return f"{cell(row, 1 if is_name_second else 0)} ({id or 'no id'})"


def _check_not_calculated(site: Site, heading: str) -> None:
    total = _TOTAL.search(heading)
    if site != Site.CANVAS and total and total["up_to"]:
        raise ValueError(f"the column {heading!r} is calculated, not imported")


def _warnings(reading: Reading, heading: str, cells: list[str]) -> list[str]:
    """Return the signs that a column may not take points."""
    total = _TOTAL.search(heading)
    if total and _PERCENTAGE.search(total["shown_as"]):
        return [
            "warning: the column is shown as a percentage, but is filled with points; "
            "set its display to Score, and export it again"
        ]
    for id, text in zip(reading.ids, cells):
        is_usual = _NO_MARK.match(text) or text.casefold() in (*_EXCUSED, _NOT_ASSIGNED)
        if id and number(text) is None and not is_usual:
            return [f"warning: the column holds {text!r}, so it may take no points"]
    return []


def _most(site: Site, heading: str, rows: list[_Row], column: int) -> str:
    """Return a column's maximum in Canvas or Blackboard. Moodle has one in each row."""
    if site == Site.CANVAS:
        limits = (row for row in rows if cell(row, 0) == "Points Possible")
        return cell(next(limits, []), column)
    total = _TOTAL.search(heading)
    return total["points"] if total else ""


def _mark(score: Score, most: str, heading: str) -> str:
    """Return a score as a cell, scaled to a maximum if there is one."""
    scale = number(most)
    if most and scale is None:
        cause = f"its maximum is {most!r}"
        raise ValueError(f"the column {heading!r} takes no points: {cause}")
    if _MAYBE_THOUSANDS.fullmatch(most):
        raise ValueError(f"the maximum {most!r} is ambiguous; take out its comma")
    points = score.points * scale / score.most if scale else score.points
    text = f"{points:.2f}".rstrip("0").rstrip(".")
    return text.replace(".", ",") if "," in most else text
