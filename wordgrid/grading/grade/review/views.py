"""What the review page shows, as values that JSON can hold."""

from __future__ import annotations

import shlex

from wordgrid.common.console import counted, printable
from wordgrid.grading.grade import due, summary, tables
from wordgrid.grading.grade.collecting.submission import Revision, Submission
from wordgrid.grading.grade.review import graded
from wordgrid.grading.grade.review.identity import identity_of
from wordgrid.grading.grade.rows import MarkedVersion, Row
from wordgrid.grading.loading import CaseFolder
from wordgrid.grading.marker.cases import Case, Ending
from wordgrid.grading.marker.judging.comparing import Comparison
from wordgrid.grading.marker.judging.lines import Line, Marked, on_screen
from wordgrid.grading.marker.marks import STYLE, Marks, rounded
from wordgrid.grading.marker.running.run import Files

_View = dict[str, object]

_LONGEST_OUTPUT, _LONGEST_FILE = 20_000, 100_000  # bytes that are shown
_LONGEST_DATA = 2_000  # likewise, of a file that goes with a case
_LONGEST_PIECE = 300  # characters of a line: before a difference, of it, and after it
_MOST_FILES = 30  # of one submission, or of one case


def overview(
    rows: list[Row],
    folder: CaseFolder,
    data_names: dict[str, str],
    told: dict[str, list[str]],
) -> _View:
    """Return the class: a little of each person, and what their rows refer to."""
    plan, identity = folder.plan, identity_of(folder)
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
            "looks": _looks(row, told),
            "slips": list(row.losses.slips),
            "failed": [at for at, x in enumerate(row.marks.verdicts) if not x.passed],
            "times": dict(row.person.edited),
            "given": {
                "style": _typed(row.person.style),
                "adjust": _typed(row.person.adjust),
                "comment": row.person.comment,
            },
        }
        for row in rows
    ]
    return {
        "title": identity.title,
        "name": identity.name,
        "tag": identity.tag,
        "prints": identity.prints,
        "cases": [case.name for case in plan.cases],
        "mistakes": list(numbers),
        "slips": [each._asdict() for each in summary.slip_costs(rows, folder)],
        "doubts": list(summary.doubtful_cases(rows)),
        "people": people,
    }


def _looks(row: Row, told: dict[str, list[str]]) -> list[str]:
    """Return all that stderr says of one person."""
    notes = [line for name in (row.name, id_of(row)) for line in told.get(name, [])]
    lines = [*summary.reasons_to_look(row), *notes, *summary.awaiting_policy([row])]
    return list(dict.fromkeys(map(printable, lines)))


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


def submission(
    own: Submission, rows: list[Row], marked: list[MarkedVersion], code: Files
) -> _View:
    """Return one submission. A team has a row, and so a report, for each member."""
    row, marks = rows[0], rows[0].marks
    every_file = list(code.items())
    return {
        "reports": {id_of(each): each.report() for each in rows},
        "counted": _counted(row),
        "others": {id_of(each): _others(own, each, marked) for each in rows},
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


def _spots(marks: Marks) -> list[tuple[str, int]]:
    copy = marks.evidence.copy
    spots = [*marks.spots, *(spot for part in marks.parts for spot in part.spots)]
    return [
        (graded.path_of(copy.names.get(file, file), copy), line) for file, line in spots
    ]


def _counted(row: Row) -> str:
    version = row.graded and _named(row.graded)
    return printable(
        "; ".join(
            filter(None, [row.name, version, row.marks.evidence.copy.label, row.remark])
        )
    )


def _others(own: Submission, row: Row, marked: list[MarkedVersion]) -> list[str]:
    """Return what each other copy and version earns, on the score's own scale."""
    style = sum(
        part.score
        for part in row.marks.parts
        if part.name == STYLE and row.marks.is_rubric
    )

    def points(earned: float | None) -> str:
        if earned is None:
            return "not marked"
        so_far = " so far" if row.marks.awaits_style else ""
        return f"{rounded(earned + style)}/{row.marks.most_so_far}{so_far}"

    others = [f"{x}: {points(earned)}" for x, earned in row.marks.evidence.other_copies]
    if not row.has_marks:
        marked = []
    results = {
        id(x.work): x.marks.earned
        for x in marked
        if x.marks.parts and not x.marks.unmarked
    }
    for version in [*own.versions, *own.left_out]:
        if version is not row.version and (version.revision or own.spares):
            name = _named(version.revision) if version.revision else "as it stands"
            late = (
                f", {counted(version.days_late, 'day')} late"
                if version.days_late
                else ""
            )
            earned = points(results.get(id(version)))
            others.append(printable(f"{version.submission}: {name}{late}: {earned}"))
    return others


def _named(revision: Revision) -> str:
    branch = f" on {revision.branch}" if revision.branch else ""
    return f"{revision.name}{branch}, of {due.shown(revision.time)}"


def _text(data: bytes, most: int) -> _View:
    return {"text": data[:most].decode(errors="replace"), "cut": len(data[most:])}


def _typed(points: float | None) -> str:
    return "" if points is None else str(points)
