"""Marks as text for a student, and as a table or spreadsheet for staff."""

from __future__ import annotations

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from textwrap import indent

from wordgrid.grade.marks import Marks
from wordgrid.grade.students import Student
from wordgrid.grade.verdict import Verdict, printable

Rows = Sequence[tuple[Student, Marks]]


def report(marks: Marks) -> Iterator[str]:
    """Yield what one student is told: mistakes, failed cases, points and a count."""
    yield from marks.feedback.values()
    yield from failures(marks.verdicts)
    for name, score, most, why in marks.parts if marks.is_rubric else []:
        yield f"{name}: {score}/{most}  {why}".rstrip() + "\n"
    if marks.unmarked:
        yield f"No score, through no fault of yours: {marks.unmarked}\n"
    elif any(part.most != 1 for part in marks.parts):
        yield f"Score: {marks.score}/{marks.most}\n"
    passed = sum(verdict.passed for verdict in marks.verdicts)
    yield f"{passed} passed, {len(marks.verdicts) - passed} failed\n"


def failures(verdicts: Sequence[Verdict]) -> Iterator[str]:
    """Yield the FAIL lines."""
    for name, kind, detail in verdicts:
        if kind:
            yield f"FAIL {name}: {kind}\n{indent(detail, '  ')}\n"


def table(rows: Rows) -> Iterator[str]:
    """Yield a line for each submission: its score and its kinds of failure."""
    lines = [("submission", "score", "failures")]
    for student, marks in rows:
        kinds = Counter(verdict.kind for verdict in marks.verdicts if verdict.kind)
        remarks = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())
        if student.id and _reason(marks):
            remarks += f": {_reason(marks)}"
        remarks += " (late)" if student.is_late else ""
        score = "not marked" if marks.unmarked else f"{marks.score}/{marks.most}"
        lines.append((printable(student.name), score, remarks.lstrip()))
    width = max(len(name) for name, _, _ in lines)
    digits = max(7, *(len(score) for _, score, _ in lines))
    for name, score, remarks in lines:
        yield f"{name:{width}}  {score:>{digits}}  {remarks}".rstrip() + "\n"


def spreadsheet(rows: Rows, columns: Sequence[str]) -> bytes:
    """Return a CSV of each submission's score and of its points in each column."""
    extras = ["id", "late", "note"] if any(student.id for student, _ in rows) else []
    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(["submission", "score", "max_score", *columns, *extras])
    for student, marks in rows:
        points: list[object] = [
            marks.score,
            marks.most,
            *(p.score for p in marks.parts),
        ]
        if marks.unmarked:
            points = [""] * (2 + len(columns))
        details = [student.id, "late" if student.is_late else "", _reason(marks)]
        writer.writerow(
            [_cell(student.name), *points, *map(_cell, details[: len(extras)])]
        )
    # Excel needs the byte-order mark to read accents and other alphabets.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _reason(marks: Marks) -> str:
    """Return why a submission could not be run, if it could not."""
    return next((v.detail for v in marks.verdicts if not v.has_run), marks.unmarked)


def _cell(text: str) -> str:
    """Return a text that no spreadsheet will take for a formula."""
    start = unicodedata.normalize("NFKC", text).lstrip()  # full-width signs count too
    return "'" * start.startswith(("=", "+", "-", "@")) + printable(text)
