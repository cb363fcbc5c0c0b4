"""A class's marks, as a table or a spreadsheet."""

from __future__ import annotations

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator

from wordgrid.common.console import printable
from wordgrid.common.sheets import SCORE_COLUMNS
from wordgrid.grading.grade import due
from wordgrid.grading.grade.rows import Row
from wordgrid.grading.marker.marks import STYLE


def table(rows: list[Row]) -> Iterator[str]:
    """Yield a line for each submission: its score and its kinds of failure."""
    lines = [("submission", "score", "failures")]
    rows_by_name = Counter(row.name for row in rows)
    for row in rows:
        is_in_a_team = rows_by_name[row.name] > 1 and row.person.id
        name = printable(f"{row.name} ({row.person.id})" if is_in_a_team else row.name)
        lines.append((name, shown_score(row), remarks_on(row)))
    name_width = max(len(name) for name, _, _ in lines)
    score_width = max(len("100/100"), *(len(score) for _, score, _ in lines))
    for name, score, remarks in lines:
        yield f"{name:{name_width}}  {score:>{score_width}}  {remarks}".rstrip() + "\n"


def shown_score(row: Row) -> str:
    """Return a score as the table has it."""
    marks = row.marks
    if not row.has_marks:
        return "not marked" if marks.unmarked else "-"
    if not marks.has_score:
        return f"{marks.score}/{marks.most_so_far} so far"
    return f"{marks.score}/{marks.most}"


def remarks_on(row: Row) -> str:
    """Return the kinds of failure, and whatever else the table says of a row."""
    kinds = Counter(verdict.kind for verdict in row.marks.verdicts if verdict.kind)
    remarks = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())
    reason = row.why_not_run
    if reason and (row.person.id or row.is_absent or row.marks.withheld):
        remarks = f"{remarks}: {reason}" if remarks else reason
    if row.marks.awaits_style and not row.marks.unmarked:
        remarks += " (needs style)"
    if row.marks.awaits_policy:
        remarks += " (needs --late-penalty)"
    if row.is_late:
        remarks += " (late)"
    if row.remark:
        remarks += f" ({row.remark})"
    return remarks.lstrip()


def spreadsheet(
    rows: list[Row], parts: Iterable[str], has_roster: bool, has_due: bool
) -> bytes:
    """Return a CSV of each submission's score and of its points in each part."""
    has_ids = has_roster or any(row.person.id for row in rows)
    columns = ["submission", "score", "max_score", *map(_heading, parts)]
    if has_ids:
        columns.append("id")
    if has_ids or has_due:
        columns += ["late", "note"]
    elif any(row.look or row.marks.withheld for row in rows):
        columns.append("note")
    if has_roster:
        columns += ["adjust", "comment"]
    if has_due:
        columns += ["graded", "graded_time", "late_score", "days_late"]
    if any(row.marks.penalty for row in rows):
        columns.append("penalty")

    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(map(_cell, columns))
    for row in rows:
        texts = {name: _cell(value) for name, value in _texts(row).items()}
        cells = texts | _numbers(row)
        writer.writerow([cells.get(column, "") for column in columns])
    # Excel needs the byte-order mark to read accents and other alphabets.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _heading(part: str) -> str:
    """Return the heading for a part or a case, which may be named as a column is."""
    return f"case {part}" if part.strip().lower() in SCORE_COLUMNS else part


def _numbers(row: Row) -> dict[str, float]:
    """Return a row's numbers by column. Those that are not known are left out."""
    marks = row.marks
    if not row.has_marks:
        return {}
    numbers = {_heading(part.name): part.score for part in marks.parts}
    numbers |= {"score": marks.score, "max_score": marks.most}
    if marks.adjust:
        numbers["adjust"] = marks.adjust
    if marks.penalty:
        numbers["penalty"] = marks.penalty
    if row.late_score is not None and row.days_late:
        numbers |= {"late_score": row.late_score, "days_late": row.days_late}
    if not marks.has_score:
        del numbers["score"]
    if marks.awaits_style:
        del numbers[STYLE]
    return numbers


def _texts(row: Row) -> dict[str, str]:
    notes = [
        row.why_not_run,
        *row.marks.notices,
        row.look,
        row.remark,
        row.marks.counted,
    ]
    if row.marks.awaits_policy:
        notes.append("needs --late-penalty")
    texts = {
        "submission": row.name,
        "id": row.person.id,
        "late": "late" if row.is_late else "",
        "note": "; ".join(filter(None, notes)),
        "comment": row.person.comment.replace("\n", " "),
    }
    if row.graded:
        texts["graded"] = row.graded.name
        texts["graded_time"] = due.shown(row.graded.time)
    return texts


def _cell(text: str) -> str:
    """Return a text that no spreadsheet will take for a formula."""
    start = unicodedata.normalize("NFKC", text).lstrip()  # full-width signs count too
    guard = "'" if start.startswith(("=", "+", "-", "@")) else ""
    return guard + printable(text)
