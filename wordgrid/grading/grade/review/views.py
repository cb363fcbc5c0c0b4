"""What the review page shows, as values that JSON can hold."""

from __future__ import annotations

import posixpath
import shlex

from wordgrid.common.console import counted, printable
from wordgrid.grading.grade import summary, tables
from wordgrid.grading.grade.rows import MarkedVersion, Row
from wordgrid.grading.loading import CaseFolder
from wordgrid.grading.marker.cases import Case, Ending
from wordgrid.grading.marker.judging.comparing import Comparison
from wordgrid.grading.marker.judging.lines import Line, Marked, on_screen
from wordgrid.grading.marker.marks import Marks
from wordgrid.grading.marker.work.copies import Copy

_View = dict[str, object]

_LONGEST_OUTPUT, _LONGEST_FILE = 20_000, 100_000  # bytes that are shown
_LONGEST_DATA = 2_000  # likewise, of a file that goes with a case
_LONGEST_PIECE = 300  # characters of a line: before a difference, of it, and after it
_MOST_FILES = 30  # of one submission, or of one case


def overview(rows: list[Row], folder: CaseFolder, data_names: dict[str, str]) -> _View:
    """Return the class: a little of each person, and what their rows refer to."""
    plan = folder.plan
    commonest = summary.commonest_mistakes(rows)
    numbers = {title: number for number, (title, _) in enumerate(commonest)}
    people = [
        {
            "id": id_of(row),
            "name": printable(row.name),
            "data": data_names.get(row.name) if not row.is_absent else None,
            "score": row.marks.score if row.has_marks else None,
            "most": row.marks.most_so_far,
            "isPending": row.has_marks and not row.marks.has_score,
            "shown": tables.shown_score(row),
            "remarks": tables.remarks_on(row),
            "mistakes": [numbers[title] for title in summary.mistakes_of(row)],
            "looks": summary.reasons_to_look(row),
            "slips": list(row.losses.slips),
            "failed": [at for at, x in enumerate(row.marks.verdicts) if not x.passed],
            "roster": {
                "style": _typed(row.person.style),
                "adjust": _typed(row.person.adjust),
                "comment": row.person.comment,
            },
        }
        for row in rows
    ]
    return {
        "title": plan.assignment.program,
        "cases": [case.name for case in plan.cases],
        "mistakes": list(numbers),
        "slips": [each._asdict() for each in summary.slip_costs(rows, folder)],
        "doubts": list(summary.doubtful_cases(rows)),
        "people": people,
    }


def id_of(row: Row) -> str:
    """Return the id by which a roster will know a person."""
    return row.person.id or row.person.account or row.name


def case(case: Case) -> _View:
    """Return a case's input, its data and its expected output."""
    data = list((case.run.data | case.run.files).items())[:_MOST_FILES]
    screen = on_screen(case.expected_text, case.prompts)
    return {
        "input": _text(case.run.stdin, _LONGEST_OUTPUT),
        "data": [{"name": name, **_text(text, _LONGEST_DATA)} for name, text in data],
        "arguments": shlex.join(case.run.arguments),
        "expected": _text(screen.encode(), _LONGEST_OUTPUT),
        "written": list(case.written),
        "mustFail": case.ending == Ending.FAILURE,
        "check": case.check and f"{case.check.file}: {case.check.about or case.name}",
    }


def submission(rows: list[Row], marked: list[MarkedVersion]) -> _View:
    """Return one submission. A team has a row, and so a report, for each member."""
    row, marks = rows[0], rows[0].marks
    every_file = list(files(marks).items())
    return {
        "reports": {id_of(each): each.report() for each in rows},
        "counted": _counted(row),
        "others": _others(row, marked),
        "files": [
            {"name": name, **_text(data, _LONGEST_FILE)}
            for name, data in every_file[:_MOST_FILES]
        ],
        "filesLeftOut": len(every_file[_MOST_FILES:]),
        "spots": _spots(marks),
        "runs": {
            attempt.case.name: {
                "verdict": str(attempt.verdict.kind) or "passed",
                "detail": attempt.verdict.detail,
                "comparisons": list(map(_comparison, attempt.verdict.comparisons)),
            }
            for attempt in marks.evidence.attempts
        },
    }


def _comparison(comparison: Comparison) -> _View:
    """Return the judge's rows. Each is its faults, and then its two sides."""
    rows = []
    for row in comparison.rows:
        sides = map(_side, (row.expected, row.printed), row.on_screen())
        rows.append([row.faults, *sides])
    return comparison._asdict() | {"rows": rows}


def _side(line: Line | None, marked: Marked | None) -> list[object] | None:
    """Return a line's number, and its text before a fault, of it, and after it."""
    if not (line and marked):
        return None
    before, within, after = marked
    if len(before) > _LONGEST_PIECE:
        before = "…" + before[-_LONGEST_PIECE:]
    if len(within) > _LONGEST_PIECE:  # Where we cut is no part of the difference.
        within, after = within[:_LONGEST_PIECE], "…"
    if len(after) > _LONGEST_PIECE:
        after = after[:_LONGEST_PIECE] + "…"
    return [line.number, before, within, after]


def files(marks: Marks) -> dict[str, bytes]:
    """Return the files that were graded, with the assignment's own first."""
    copy = marks.evidence.copy
    return {
        _path(name, copy): copy.sources[name]
        for name in [*copy.names.values(), *sorted(copy.sources)]
        if name in copy.sources
    }


def _path(name: str, copy: Copy) -> str:
    """Return a path from the program's folder, or the one above if any is there."""
    if not any(each.startswith("../") for each in copy.sources):
        return name
    return posixpath.normpath(f"{copy.folder.split('/')[-2]}/{name}")


def _spots(marks: Marks) -> list[tuple[str, int]]:
    copy = marks.evidence.copy
    spots = [*marks.spots, *(spot for part in marks.parts for spot in part.spots)]
    return [(_path(copy.names.get(file, file), copy), line) for file, line in spots]


def _counted(row: Row) -> str:
    version = row.graded and row.graded.dated_name
    return printable(
        "; ".join(
            filter(None, [row.name, version, row.marks.evidence.copy.label, row.remark])
        )
    )


def _others(row: Row, marked: list[MarkedVersion]) -> list[tuple[str, float | None]]:
    """Return what each version that did not count earns, before any penalty."""
    others: list[tuple[str, float | None]] = list(row.marks.evidence.other_copies)
    for work, marks in marked:
        if marks.evidence is not row.marks.evidence:
            name = work.revision.name if work.revision else "as it stands"
            lateness = (
                f", {counted(work.days_late, 'day')} late" if work.days_late else ""
            )
            label = printable(f"{work.submission}: {name}{lateness}")
            others.append((label, None if marks.unmarked else marks.earned))
    return others


def _text(data: bytes, most: int) -> _View:
    return {"text": data[:most].decode(errors="replace"), "cut": len(data[most:])}


def _typed(points: float | None) -> str:
    return "" if points is None else str(points)
