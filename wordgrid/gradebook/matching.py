"""Which score, if any, belongs to each row of a course site's export."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from typing import NamedTuple

from wordgrid.gradebook.scores import Score, key
from wordgrid.sheets import cell

_Row = list[str]
_PARTICIPANT = re.compile(r"\D+(\d+)")  # Moodle's, in the teacher's language


class Reading(NamedTuple):
    """One site's way to read an export: each row's id, and the score that it gets."""

    site: str
    id_column: int
    ids: list[str]
    scores: list[Score | None]


def best(header: _Row, rows: list[_Row], scores: dict[str, Score]) -> Reading:
    """Return the reading that places most scores, whatever language the headers use."""
    readings = list(_readings(header, rows, scores))
    if not readings:
        wanted = "ID, Username or Identifier column"
        raise ValueError(f"has no {wanted} to match students by")
    reading = max(readings, key=lambda each: len(set(filter(None, each.scores))))
    if any(reading.scores):
        return reading
    if any(key(id) in scores for each in readings for id in each.ids):
        raise ValueError(
            "its ids belong to other names than in the scores; "
            "a group's scores need the worksheet with a column for the group"
        )
    raise ValueError("none of its ids is among the scores; is it the right class?")


def _readings(
    header: _Row, rows: list[_Row], scores: dict[str, Score]
) -> Iterator[Reading]:
    for site, heading in (("Canvas", "ID"), ("Blackboard", "Username")):
        if heading in header:
            column = header.index(heading)
            ids = [cell(row, column) for row in rows]
            yield Reading(site, column, ids, [scores.get(key(id)) for id in ids])
    has_column_ids = any(re.search(r"\|\d+$", heading) for heading in header)
    if has_column_ids or not all(_PARTICIPANT.fullmatch(cell(r, 0)) for r in rows):
        return

    # In a group's download the number is the group's, and may be a stranger's too.
    ids = [_PARTICIPANT.sub(r"\1", cell(row, 0)) for row in rows]
    found = (scores.get(key(id)) for id in ids)
    own = [s if s and _is_named(row, s) else None for row, s in zip(rows, found)]
    yield Reading("Moodle", 0, ids, own)
    named = (score for score in scores.values() if score.name not in (score.id, ""))
    groups = {_as_file_name(score.name): score for score in named}
    for column in range(2, len(header)):
        members = [groups.get(_as_file_name(cell(row, column))) for row in rows]
        yield Reading("Moodle", 0, ids, members)


def _is_named(row: _Row, score: Score) -> bool:
    """Tell whether a score bears the name in a row, or none at all."""
    label, name, theirs = _words(cell(row, 0)), _words(cell(row, 1)), _words(score.name)
    if score.name in (score.id, "") or "".join(theirs) == "".join(label):  # anonymous
        return True
    ways = ((name, "".join(theirs)), (theirs, "".join(name)))
    return any(words and all(word in other for word in words) for words, other in ways)


def _words(name: str) -> list[str]:
    """Return a name's words without case, accents or digits."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return re.findall(r"[^\W\d_]+", letters)


def _as_file_name(group: str) -> str:
    """Return a group's name less what Moodle leaves out of a folder's."""
    kept = re.sub(r"[&<>\"`|':\\/]", "", unicodedata.normalize("NFC", group))
    return " ".join(kept.replace("_", " ").split())
