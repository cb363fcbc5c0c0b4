"""Put the scores into an export."""

from __future__ import annotations

import re
from pathlib import Path
from typing import NamedTuple

from wordgrid.common.console import Notes
from wordgrid.common.sheets import Sheet, cell, number, put
from wordgrid.grading.gradebook import columns, matching
from wordgrid.grading.gradebook.matching import Pairing, Site
from wordgrid.grading.gradebook.reports import Reports
from wordgrid.grading.gradebook.scores import Score

_Cells = list[str]

_EXCUSED = ("ex", "exempt")
_NOT_ASSIGNED = "n/a"
# A blank, or any status
_NO_MARK = re.compile(r"\D*$|(?i:needs grading|in progress|ready to post)")
_OTHER_SCALE = re.compile(r"(?i)[A-F][+-]?|(in)?complete|pass|fail|[\d.,]+ ?%")
# Under Moodle's "Grade can be changed", which is in the teacher's language
_NO = (
    "no",
    "nein",
    "non",
    "nee",
    "não",
    "nej",
    "nei",
    "nie",
    "нет",
    "いいえ",
    "否",
    "아니오",
)


class Upload(NamedTuple):
    """The sheet to give back to the site."""

    sheet: Sheet
    heading: str  # of the column that is filled
    filled: int  # how many scores
    reports: Reports | None = None


def fill(
    export: Sheet,
    name: str,
    scores: dict[str, Score],
    notes: Notes,
    feedback: Path | None = None,
) -> Upload:
    """Put scores and any reports in an export, and note whoever needs a look."""
    top, header = columns.header_of(export, name)
    export = export._replace(rows=export.rows[top:])  # No site imports a title.
    rows = [row for row in export.rows[1:] if any(row)]
    columns.check_is_no_moodle_report(header)
    column = columns.index_of(header, name)
    heading = header[column]
    pairing = matching.best(header, rows, scores, column)
    if column == pairing.id_column:
        raise ValueError(f"the column {heading!r} holds the students' ids")
    is_plain = columns.is_a_plain_list(pairing.site, header, column)
    maximums = _maximums(pairing.site, heading, rows, column)
    if is_plain or pairing.site != Site.BLACKBOARD:  # Its heading has told already.
        _check_holds_points(pairing, [cell(row, column) for row in rows])

    reports = None
    if feedback:
        reports = Reports(feedback, scores.values(), pairing.site, header, column)
    filled = set()
    for row, id, score, most in zip(rows, pairing.ids, pairing.scores, maximums):
        if not _is_a_student(row, id):
            continue
        student = _student(row, id, pairing)
        if not score:
            notes.add(f"only in the gradebook, and left alone: {student}")
        elif why := _why_left_alone(pairing.site, row, column, score):
            notes.add(f"{why}, and left alone: {student}")
        else:
            scale = (
                score.most if is_plain and not most else columns.scale(most, heading)
            )
            new = _as_cell(score.points * scale / score.most, like=most)
            _put(row, column, new, student, notes)
            filled.add(score)
            if reports:
                reports.put(row, score, student, notes)
            if pairing.site == Site.MOODLE and not number(new):
                notes.add(f"Moodle may ignore a 0, so check it there: {student}")
            if score.is_late:
                notes.add(f"late: {student}")
    placed = set(pairing.scores)
    for score in scores.values():
        if score not in placed:
            notes.add(f"only in the scores: {score.name} ({score.id})")

    if pairing.site == Site.MOODLE:
        _guard_backslashes(rows, column)
    if pairing.site == Site.CANVAS and not is_plain:
        export.rows[0][column] = columns.kept_by_canvas(export.rows[0][column], notes)
        export = _with_only(export, columns.for_canvas(header, column))
    return Upload(export, heading, len(filled), reports)


def _maximums(site: Site, heading: str, rows: list[_Cells], column: int) -> list[str]:
    """Return the text of each row's maximum."""
    if site == Site.MOODLE:
        return [cell(row, column + 1) for row in rows]
    if site == Site.CANVAS:
        return [columns.most_in_canvas(rows, column)] * len(rows)
    return [columns.most_in_blackboard(heading)] * len(rows)


def _check_holds_points(pairing: Pairing, cells: list[str]) -> None:
    for id, text in zip(pairing.ids, cells):
        if id and _OTHER_SCALE.fullmatch(text):
            raise ValueError(
                f"the column holds {text[:40]!r}, so it may take no points; "
                "have the site show it as points, and export it again"
            )


def _is_a_student(row: _Cells, id: str) -> bool:
    """Tell a student from Canvas's rows of settings. One may lack an SIS id."""
    return bool(id or (cell(row, 0) and cell(row, 1).isdigit()))


def _student(row: _Cells, id: str, pairing: Pairing) -> str:
    is_name_second = pairing.site == Site.MOODLE or pairing.id_column == 0
    return f"{cell(row, 1 if is_name_second else 0)} ({id or 'no id'})"


def _why_left_alone(site: Site, row: _Cells, column: int, score: Score) -> str:
    """Return why a cell must stay, as the site would drop a mark or lose an excuse."""
    old = cell(row, column).casefold()
    if old in _EXCUSED:
        return "excused"
    if old == _NOT_ASSIGNED:
        return "N/A, where Canvas would discard a mark"
    if site != Site.MOODLE:
        return ""
    # It follows the maximum, or else the state of a marking workflow does so first.
    if any(text.strip().casefold() in _NO for text in row[column + 2 : column + 4]):
        return "a grade that Moodle says cannot be changed"
    if score.points > score.most:
        return "above the maximum, where Moodle would drop the mark"
    return ""


def _as_cell(points: float, like: str) -> str:
    """Return points with a decimal point or comma, as another number has."""
    text = f"{points:.2f}".rstrip("0").rstrip(".")
    return text.replace(".", ",") if "," in like else text


def _put(row: _Cells, column: int, new: str, student: str, notes: Notes) -> None:
    old = cell(row, column)
    if not _NO_MARK.match(old) and number(old) != number(new):
        notes.add(f"changed from {old} to {new}: {student}")
    put(row, column, new)


def _guard_backslashes(rows: list[_Cells], marks: int) -> None:
    """Moodle takes \\" for no end of a cell, and then refuses the whole upload.

    The only free text is in the cells after the marks, which it stores as HTML.
    """
    for row in rows:
        row[marks + 1 :] = [text.replace("\\", "&#92;") for text in row[marks + 1 :]]


def _with_only(sheet: Sheet, kept: list[int]) -> Sheet:
    rows = [[row[at] for at in kept if at < len(row)] for row in sheet.rows]
    return sheet._replace(rows=rows)
