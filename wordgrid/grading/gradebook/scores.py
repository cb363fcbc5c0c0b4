"""The scores that `wordgrid grade` wrote, as staff may since have edited them."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from wordgrid.common.console import Notes
from wordgrid.common.sheets import (
    NO_SUBMISSION,
    SCORE_COLUMNS,
    Sheet,
    cell,
    key,
    number,
)

_NEEDED = {"submission", "score", "max_score"}
_ROUNDING = 0.011  # by which a sum may differ, as points have two places

_Fields = dict[str, str]  # by column


class Score(NamedTuple):
    """A student's points, out of how many."""

    id: str
    name: str
    points: float
    most: float
    is_late: bool = False
    is_absent: bool = False


def read(sheet: Sheet, notes: Notes) -> dict[str, Score]:
    """Return the scores by the key of their id, and note what is not used."""
    rows = _rows(sheet)
    scores = _scores(rows, notes)
    if not scores:
        why = _why_no_score(list(rows.values()))
        raise ValueError(f"has no score to fill in: {why}")
    for doubt in _doubts_on_sums([row for row in rows.values() if row["score"]]):
        notes.add(doubt)
    return scores


def _rows(sheet: Sheet) -> dict[int, _Fields]:
    """Return the rows that hold anything, by their lines."""
    top, columns = _header(sheet)
    below = zip(sheet.lines[top + 1 :], sheet.rows[top + 1 :])
    return {
        line: {name: cell(cells, at) for name, at in columns.items()}
        for line, cells in below
        if any(cells)
    }


def _scores(rows: dict[int, _Fields], notes: Notes) -> dict[str, Score]:
    scores: dict[str, Score] = {}
    for line, row in rows.items():
        name = row["submission"]
        id = row.get("id", name)
        if not (id and row["score"]):
            if id or name:
                notes.add(f"{name} has no {'score' if id else 'id'}, so is left out")
            continue
        points, most = _points(row, line)
        if key(id) in scores:
            raise ValueError(f"line {line}: the id {id!r} is there twice")
        scores[key(id)] = Score(
            id,
            name,
            points,
            most,
            is_late=bool(row.get("late")),
            is_absent=row.get("note", "").startswith(NO_SUBMISSION),
        )
        if points > most:
            notes.add(f"{name} has a score above max_score, and so above full marks")
    return scores


def _doubts_on_sums(rows: list[_Fields]) -> Iterator[str]:
    """Yield a note for each sign that staff have changed points but not the score."""
    columns = [name for name in rows[0] if name and name not in SCORE_COLUMNS]
    # A case may have any name. But ours come first, and they add up to the scores.
    fits = Counter(count for row in rows for count in _counts_that_add_up(row, columns))
    if columns and not fits:
        yield "in no row do the parts add up to the score; the scores are used"
        return
    count = max(sorted(fits), key=fits.__getitem__, default=0)
    # Of those that follow, a column of zeros may as well be ours.
    for name in columns[count:]:
        if any(row[name] not in ("", "0") for row in rows):
            yield f"the column {name!r} is not counted; add it into score and max_score"
    for row in rows:
        # Staff may have added a column of their own, and added it into the score.
        if count and not {count, len(columns)} & set(_counts_that_add_up(row, columns)):
            total = _sums(row, columns)[count]
            yield (
                f"{row['submission']}'s parts add up to {total:g}, "
                f"but its score is {_value(row, 'score'):g}; the score is used"
            )


def _counts_that_add_up(row: _Fields, columns: list[str]) -> list[int]:
    """Return each count for which the first so many columns give a row's score."""
    sums = enumerate(_sums(row, columns))
    return [n for n, total in sums if abs(total - _value(row, "score")) <= _ROUNDING]


def _sums(row: _Fields, columns: list[str]) -> list[float]:
    """Return the score that follows from no column, from the first, and so on."""
    start = _value(row, "adjust") - _value(row, "penalty")
    totals = accumulate((_value(row, name) for name in columns), initial=start)
    return [max(total, 0) for total in totals]


def _why_no_score(rows: list[_Fields]) -> str:
    marked = [row for row in rows if row["max_score"] and not row["score"]]
    if any(row.get("style") == "" for row in marked):
        return "they wait for style; give that in a roster, and grade again"
    if any(row.get("late_score") for row in marked):
        return "they wait for a late policy; grade again with --late-penalty"
    return "no row has both an id and a score"


def _header(sheet: Sheet) -> tuple[int, dict[str, int]]:
    """Return the index of the header, which may be below a title, and its columns."""
    for index, row in sheet.possible_headers():
        columns: dict[str, int] = {}
        for at, text in enumerate(row):
            # Two cases may differ only in their capitals.
            columns.setdefault(text if text.lower() in columns else text.lower(), at)
        if set(columns) >= _NEEDED:
            return index, columns
    raise ValueError(
        "has no submission, score and max_score columns; is it from --csv?"
    )


def _points(row: _Fields, line: int) -> tuple[float, float]:
    points, most = number(row["score"]), number(row["max_score"])
    if points is None or most is None or most <= 0:
        fault = row["score"] if points is None else row["max_score"]
        raise ValueError(f"line {line}: {fault!r} is not a number of points")
    return points, most


def _value(row: _Fields, column: str) -> float:
    return number(row.get(column, "")) or 0
