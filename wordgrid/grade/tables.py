"""A class's marks, as a table, a summary or a spreadsheet."""

from __future__ import annotations

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence

from wordgrid.console import printable
from wordgrid.grade import due
from wordgrid.grade.student import Student
from wordgrid.marker.marks import STYLE, Marks
from wordgrid.marker.running.verdict import Kind

Rows = Sequence[tuple[Student, Marks]]

_COMMONEST = 10  # mistakes in a summary
_NO_SUBMISSION = "no submission"


def summary(rows: Rows) -> Iterator[str]:
    """Yield a class's commonest mistakes, and the students to look at in person."""
    counts: Counter[str] = Counter()
    in_person = []
    for student, marks in rows:
        reasons = list(marks.notices)
        if reason := _why_not_run(student, marks):
            reasons.append(reason)
        else:
            explained = [finding for finding in marks.mistakes if finding.is_explained]
            counts.update(sorted({f.general_title or f.title for f in explained}))
        kinds = {verdict.kind for verdict in marks.verdicts if verdict.kind}
        if fatal := [finding for finding in marks.mistakes if finding.stops_start]:
            reasons.append(f"it cannot start. {fatal[0].title.removesuffix('.')}")
        elif {verdict.kind for verdict in marks.verdicts} == {Kind.CRASH}:
            reasons.append("it crashes on every case")
        if Kind.BLOCKED in kinds:
            reasons.append("the sandbox stopped it")
        if kinds == {Kind.WHITESPACE}:
            reasons.append("every failure is whitespace")
        if reasons:
            in_person.append(f"look at {student.name}: {'; '.join(reasons)}")
    for title, count in counts.most_common(_COMMONEST):
        students = "1 student" if count == 1 else f"{count} students"
        yield f"{students}: {title}"
    yield from in_person


def table(rows: Rows) -> Iterator[str]:
    """Yield a line for each submission: its score and its kinds of failure."""
    lines = [("submission", "score", "failures")]
    for student, marks in rows:
        name = printable(student.name)
        lines.append((name, _score(student, marks), _remarks(student, marks)))
    name_width = max(len(name) for name, _, _ in lines)
    score_width = max(len("100/100"), *(len(score) for _, score, _ in lines))
    for name, score, remarks in lines:
        yield f"{name:{name_width}}  {score:>{score_width}}  {remarks}".rstrip() + "\n"


def _score(student: Student, marks: Marks) -> str:
    if student.is_absent:
        return "-"
    if marks.unmarked:
        return "not marked"
    return "needs style" if marks.awaits_style else f"{marks.score}/{marks.most}"


def _remarks(student: Student, marks: Marks) -> str:
    kinds = Counter(verdict.kind for verdict in marks.verdicts if verdict.kind)
    remarks = ", ".join(f"{count} {kind}" for kind, count in kinds.most_common())
    reason = _why_not_run(student, marks)
    if reason and (student.id or student.is_absent):
        remarks = f"{remarks}: {reason}" if remarks else reason
    if student.is_late:
        remarks += " (late)"
    if student.remark:
        remarks += f" ({student.remark})"
    return remarks.lstrip()


def spreadsheet(
    rows: Rows, parts: Sequence[str], has_roster: bool, has_due: bool
) -> bytes:
    """Return a CSV of each submission's score and of its points in each part."""
    has_ids = has_roster or any(student.id for student, _ in rows)
    columns = ["submission", "score", "max_score", *parts]
    if has_ids:
        columns.append("id")
    if has_ids or has_due:
        columns += ["late", "note"]
    if has_roster:
        columns += ["adjust", "comment"]
    if has_due:
        columns += ["graded", "graded_time"]

    text = io.StringIO()
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(columns)
    for student, marks in rows:
        texts = {name: _cell(value) for name, value in _texts(student, marks).items()}
        cells = texts | _numbers(student, marks)
        writer.writerow([cells.get(column, "") for column in columns])
    # Excel needs the byte-order mark to read accents and other alphabets.
    return text.getvalue().encode("utf-8" if text.getvalue().isascii() else "utf-8-sig")


def _numbers(student: Student, marks: Marks) -> dict[str, float]:
    """Return a row's numbers by column. Those that are not known are left out."""
    if marks.unmarked or student.is_absent:
        return {}
    numbers = {part.name: part.score for part in marks.parts}
    numbers |= {"score": marks.score, "max_score": marks.most}
    if marks.adjust:
        numbers["adjust"] = marks.adjust
    if marks.awaits_style:
        del numbers["score"], numbers[STYLE]
    return numbers


def _texts(student: Student, marks: Marks) -> dict[str, str]:
    notes = [_why_not_run(student, marks), *marks.notices, student.remark]
    texts = {
        "submission": student.name,
        "id": student.id,
        "late": "late" if student.is_late else "",
        "note": "; ".join(filter(None, notes)),
        "comment": student.person.comment,
    }
    if student.graded:
        texts["graded"] = student.graded.name
        texts["graded_time"] = due.shown(student.graded.time)
    return texts


def _why_not_run(student: Student, marks: Marks) -> str:
    """Return why a submission could not be run or marked, if it could not."""
    if student.is_absent:
        return _NO_SUBMISSION
    return next((v.detail for v in marks.verdicts if not v.has_run), marks.unmarked)


def _cell(text: str) -> str:
    """Return a text that no spreadsheet will take for a formula."""
    start = unicodedata.normalize("NFKC", text).lstrip()  # full-width signs count too
    guard = "'" if start.startswith(("=", "+", "-", "@")) else ""
    return guard + printable(text)
