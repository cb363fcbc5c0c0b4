"""The scores that `wordgrid grade` wrote, as staff may since have edited them."""

from __future__ import annotations

from typing import NamedTuple

from wordgrid import courses
from wordgrid.console import Notes
from wordgrid.sheets import Sheet, cell, key, number

_NEEDED = {"submission", "score", "max_score"}
_DETAILS = {"id", "late", "note", "comment", "graded", "graded_time"}
_LATENESS = {"late_score", "days_late", "penalty"}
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
    top, header = _header(sheet)
    parts = [name for name in header if _is_part(name, header)]
    known = {"", "adjust", *_NEEDED, *_DETAILS, *_LATENESS, *parts}
    added = [name for name in header if name not in known]
    for name in added:
        notes.add(
            f"the column {name!r} is not counted; add it into score and max_score"
        )
    columns: dict[str, int] = {}
    for index, name in enumerate(header):
        columns.setdefault(name, index)
    scores: dict[str, Score] = {}
    for line, cells in zip(sheet.lines[top + 1 :], sheet.rows[top + 1 :]):
        if not any(cells):
            continue
        row = {name: cell(cells, index) for name, index in columns.items()}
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
    return scores


def _header(sheet: Sheet) -> tuple[int, list[str]]:
    """Return the index and the names of the header, which may be below a title."""
    for index, row in sheet.possible_headers():
        names = [text.lower() for text in row]
        if set(names) >= _NEEDED:
            return index, names
    raise ValueError(
        "has no submission, score and max_score columns; is it from --csv?"
    )


def _is_part(name: str, header: list[str]) -> bool:
    """Tell whether `grade` counted a column into the score."""
    if name == "style":  # Ours comes from a roster, which brings `adjust` too.
        return "adjust" in header
    return any(
        name in each.rubric or name.startswith(each.input_prefix)
        for each in courses.assignments()
    )


def _points(row: _Fields, line: int) -> tuple[float, float]:
    points, most = number(row["score"]), number(row["max_score"])
    if points is None or most is None or most <= 0:
        fault = row["score"] if points is None else row["max_score"]
        raise ValueError(f"line {line}: {fault!r} is not a number of points")
    return points, most


def _sum(row: _Fields, columns: list[str]) -> float:
    def points(name: str) -> float:
        return number(row.get(name, "")) or 0

    return max(sum(map(points, columns)) + points("adjust") - points("penalty"), 0)
