"""A class's marks, as a table, a summary or a spreadsheet."""

from __future__ import annotations

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from wordgrid.grade.marking.marks import Marks
from wordgrid.grade.running.verdict import Kind, printable
from wordgrid.grade.staff.students import Student

Rows = Sequence[tuple[Student, Marks]]


def summary(rows: Rows) -> Iterator[str]:
    """Yield a class's commonest mistakes, and the students to look at in person."""
    counts: Counter[str] = Counter()
    in_person = []
    for student, marks in rows:
        if reason := _reason(marks):
            in_person.append(f"look at {student.name}: {reason}")
            continue
        explained = [finding for finding in marks.mistakes if finding.is_explained]
        counts.update(sorted({f.general_title or f.title for f in explained}))
        if {v.kind for v in marks.verdicts if v.kind} == {Kind.WHITESPACE}:
            in_person.append(f"look at {student.name}: every failure is whitespace")
    for title, count in counts.most_common(10):
        yield f"{count} student{'s' * (count > 1)}: {title}"
    yield from in_person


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
        points = [marks.score, marks.most, *(part.score for part in marks.parts)]
        scores = [""] * (2 + len(columns)) if marks.unmarked else points
        details = [student.id, "late" if student.is_late else "", _reason(marks)]
        texts = map(_cell, details[: len(extras)])
        writer.writerow([_cell(student.name), *scores, *texts])
    # Excel needs the byte-order mark to read accents and other alphabets.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _reason(marks: Marks) -> str:
    """Return why a submission could not be run, if it could not."""
    return next((v.detail for v in marks.verdicts if not v.has_run), marks.unmarked)


def _cell(text: str) -> str:
    """Return a text that no spreadsheet will take for a formula."""
    start = unicodedata.normalize("NFKC", text).lstrip()  # full-width signs count too
    return "'" * start.startswith(("=", "+", "-", "@")) + printable(text)
