"""The column that is to be filled: which it is, and how many points it takes."""

from __future__ import annotations

import re

from wordgrid.common.console import Notes
from wordgrid.common.sheets import Sheet, cell, number
from wordgrid.grading.gradebook.matching import Site

_Cells = list[str]

# What a site adds to a column's title.
_ADDED = re.compile(
    r"(?i)(\(\d+\)"  # Canvas: (77)
    r"|(\[[^\[]*\]\s*)?\|\d+"  # Blackboard: [Total Pts: 20 Score] |77
    r"|\[Total Pts.*\])$"  # or without the id
)
# Blackboard's [Total Pts: up to 20 Score], in any language
_TOTAL = re.compile(
    r"\[(?P<label>[^\[\]]*):\s*(?P<up_to>[^\d\]]*)(?P<points>\d[\d.,]*)"
    r"(?P<shown_as>[^\[\]]*)\]?[^\[]*$"
)
# Percentage, Letter and Complete/Incomplete, in the languages that we can tell
_NO_SCORE = re.compile(r"(?i)%|/|p(er|ro|or|our)[cz]ent|let(ter|tre|ra)|buchstabe")
_MAYBE_THOUSANDS = re.compile(r"[1-9]\d*,\d{3}")  # 1,000 or 7,500
_ID_HEADINGS = {"ID", "SIS User ID", "SIS Login ID", "Username", "Identifier"}
_FEWEST_HEADINGS = 4  # of a worksheet in another language: id, name, mark and maximum
_MOODLE_REPORT = re.compile(
    r"(?i)^Last downloaded from this course$"
    r"|^[^:]+: .* \((Real|Percentage|Letter)\)$"  # Assignment: P4 (Real)
)
# Canvas drops a column whose heading holds one of these.
_RESERVED = re.compile(r"(?i)(Current|Final|Override) (?=Score|Points|Grade)")
# Canvas's columns that name a student
_OF_STUDENT = (
    *("Student", "LastName", "FirstName", "ID", "SIS User ID", "SIS Login ID"),
    *("Integration ID", "Root Account", "Section"),
)
_USUAL_CAPITALS = {
    heading.casefold(): heading
    for heading in (
        *_ID_HEADINGS,
        *_OF_STUDENT,
        "Group",
        "Feedback to Learner",
        "Feedback Format",
    )
}


def header_of(export: Sheet, name: str) -> tuple[int, _Cells]:
    """Return the index and the cells of the header, which may be below a title."""
    fallback: tuple[int, _Cells] | None = None
    for index, typed in export.possible_headers():
        row = [_USUAL_CAPITALS.get(text.casefold(), text) for text in typed]
        # A title may name the column too, but it fills fewer cells than a header does.
        has_ids = not _ID_HEADINGS.isdisjoint(row)
        if has_ids or (_matches(row, name) and sum(map(bool, row)) >= _FEWEST_HEADINGS):
            return index, row
        fallback = fallback or (index, row)
    return fallback or (0, [])


def check_is_no_moodle_report(header: _Cells) -> None:
    """Refuse Moodle's ordinary export, which states no maximum to scale marks to."""
    if any(map(_MOODLE_REPORT.search, header)):
        raise ValueError(
            "is Moodle's gradebook export, which has no maximum to scale the marks to; "
            "in the assignment, choose Download grading worksheet instead"
        )


def _matches(header: _Cells, name: str) -> list[str]:
    """Return the headings with a name as their whole text, title or first words."""
    wanted = name.strip().casefold()
    # Project 4 starts Project 4 Reflection, but neither Project 40 nor Project 4.1.
    start = re.compile(re.escape(wanted) + r"((?<!\w)|(?!\w|[.,]\d))")
    return (
        [text for text in header if text.casefold() == wanted]
        or [text for text in header if _title(text).casefold() == wanted]
        or [text for text in header if start.match(text.casefold())]
    )


def index_of(header: _Cells, name: str) -> int:
    """Return the one column that a name stands for."""
    found = _matches(header, name)
    if len(found) != 1:
        listed = ", ".join(map(repr, found or header))
        which = "starts several columns" if found else "starts none of its columns"
        raise ValueError(f"--column {name!r} {which}: {listed[:250]}")
    return header.index(found[0])


def _title(heading: str) -> str:
    return _ADDED.sub("", heading).rstrip()


def is_a_plain_list(site: Site, header: _Cells, column: int) -> bool:
    """Tell a list that staff have typed, which has no maximum, from a site's export."""
    if site == Site.MOODLE or _title(header[column]) != header[column]:
        return False
    return site == Site.BLACKBOARD or header[0] not in ("Student", "LastName")


def for_canvas(header: _Cells, column: int) -> list[int]:
    """Return the columns to upload. Any other assignment would undo newer marks."""
    if "Section" in header[:column]:
        return [*range(header.index("Section") + 1), column]
    return [at for at, text in enumerate(header) if text in _OF_STUDENT or at == column]


def kept_by_canvas(heading: str, notes: Notes) -> str:
    """Return a heading that Canvas will import. It finds the column by its (id)."""
    kept = _RESERVED.sub(r"\1-", heading)
    if kept != heading:
        notes.add(f"Canvas would drop {heading!r}, so it is headed {kept!r}")
    return kept


def most_in_canvas(rows: list[_Cells], column: int) -> str:
    """Return a column's cell in the row of maximums, or "" if there is none."""
    for row in rows:
        if "".join(row[:2]).casefold().split() == ["points", "possible"]:
            return cell(row, column)
    return ""


def most_in_blackboard(heading: str) -> str:
    """Return the maximum in a heading, or "". Refuse a column that takes no points."""
    total = _TOTAL.search(heading)
    if not total:
        return ""
    if total["up_to"]:
        raise ValueError(f"the column {heading!r} is calculated, not imported")
    shown_as = total["shown_as"].strip()
    is_english = total["label"].casefold() == "total pts"
    is_no_score = is_english and shown_as.casefold() not in ("", "score")
    if is_no_score or _NO_SCORE.search(shown_as):
        raise ValueError(
            f"the column is shown as {shown_as[:40]!r}, so it may misread points; "
            "have the item graded in points, and download the gradebook again"
        )
    return total["points"]


def scale(most: str, heading: str) -> float:
    """Return a maximum as a number, if a mark can safely be scaled to it."""
    points = number(most)
    if not most:
        raise ValueError(
            f"the column {heading!r} has no maximum, such as Canvas's Points Possible, "
            "to scale the marks to; export it again, and leave that in"
        )
    if not points or points < 0:
        raise ValueError(
            f"the column {heading!r} takes no points: its maximum is {most!r}"
        )
    if _MAYBE_THOUSANDS.fullmatch(most):
        raise ValueError(f"the maximum {most!r} is ambiguous; take out its comma")
    return points
