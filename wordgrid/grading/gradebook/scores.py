"""The scores that `wordgrid grade` wrote, as staff may since have edited them."""

from __future__ import annotations

from itertools import accumulate
from typing import NamedTuple

from wordgrid.common.console import Notes
from wordgrid.common.sheets import SCORE_COLUMNS, Sheet, cell, key, number
from wordgrid.grading import loading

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


def read(sheet: Sheet, notes: Notes) -> dict[str, Score]:
    """Return the scores by the key of their id, and note what is not used."""
    top, columns = _header(sheet)
    rows = {}
    for line, cells in zip(sheet.lines[top + 1 :], sheet.rows[top + 1 :]):
        if any(cells):
            rows[line] = {name: cell(cells, at) for name, at in columns.items()}
    others = [name for name in columns if name and name not in SCORE_COLUMNS]
    parts = _parts(others, [row for row in rows.values() if row["score"]])
    added = [name for name in others if name not in parts]
    for name in added:
        if any(row[name] not in ("", "0") for row in rows.values()):
            notes.add(
                f"the column {name!r} is not counted; add it into score and max_score"
            )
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
        scores[key(id)] = Score(id, name, points, most, is_late=bool(row.get("late")))
        if points > most:
            notes.add(f"{name} has a score above max_score, and so above full marks")
        # Staff may have added a column of their own, and added it into the score.
        sums = [_sum(row, parts), _sum(row, parts + added)]
        if parts and all(abs(total - points) > _ROUNDING for total in sums):
            notes.add(
                f"{name}'s parts add up to {sums[0]:g}, but its score is {points:g}; "
                "the score is used"
            )
    if not scores:
        raise ValueError(
            f"has no score to fill in: {_why_no_score(list(rows.values()))}"
        )
    return scores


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


def _parts(columns: list[str], rows: list[_Fields]) -> list[str]:
    """Return the columns that `grade` counted, as opposed to any that staff added.

    A case may have any name. But ours come first, and they add up to the scores.
    """
    fits = [0] * (len(columns) + 1)  # how many rows the first so many columns fit
    for row in rows:
        score = number(row["score"]) or 0
        start = _value(row, "adjust") - _value(row, "penalty")
        totals = accumulate((_value(row, name) for name in columns), initial=start)
        for count, total in enumerate(totals):
            fits[count] += abs(max(total, 0) - score) <= _ROUNDING
    count = fits.index(max(fits))
    # If no row adds up, the names that the courses use are all there is to go by.
    known = loading.assignments()
    names = {name for course in known for name in course.rubric}
    if rows and "adjust" in rows[0]:  # It comes from a roster, as our style does.
        names.add("style")
    prefixes = tuple(course.input_prefix for course in known)
    later = [x for x in columns[count:] if x in names or x.startswith(prefixes)]
    return columns[:count] + later


def _points(row: _Fields, line: int) -> tuple[float, float]:
    points, most = number(row["score"]), number(row["max_score"])
    if points is None or most is None or most <= 0:
        fault = row["score"] if points is None else row["max_score"]
        raise ValueError(f"line {line}: {fault!r} is not a number of points")
    return points, most


def _value(row: _Fields, column: str) -> float:
    return number(row.get(column, "")) or 0


def _sum(row: _Fields, columns: list[str]) -> float:
    earned = sum(_value(row, name) for name in columns)
    return max(earned + _value(row, "adjust") - _value(row, "penalty"), 0)
