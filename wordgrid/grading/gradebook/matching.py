"""Which score, if any, belongs to each row of a course site's export."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from wordgrid.common.sheets import cell, key, number
from wordgrid.grading.gradebook.scores import Score

_Cells = list[str]
_Scores = dict[str, Score]  # by the key of their id

_PARTICIPANT = re.compile(r"\D+(?P<number>\d+)")  # Participant 11, in any language
BLACKBOARD_COLUMN = re.compile(r"\|\d+$")  # Project 4 [Total Pts: 20 Score] |77
_CANVAS_IDS = ("ID", "SIS Login ID", "SIS User ID")
_MOODLE_IDS = ("username", "id number")
_MOODLE_NAME = 1  # the index of that column, which follows the participant's


class Site(Enum):
    """Whose export it is, which tells where a column's maximum stands."""

    CANVAS = "Canvas"
    BLACKBOARD = "Blackboard"
    MOODLE = "Moodle"


class Pairing(NamedTuple):
    """One way to read an export: each row's id, and the score that it gets."""

    site: Site
    id_column: int
    ids: list[str]
    scores: list[Score | None]


def best(header: _Cells, rows: list[_Cells], scores: _Scores, marks: int) -> Pairing:
    """Return the pairing that places most scores, whatever language the headers use.

    `marks` is the column that is to be filled.
    """
    pairings = list(_pairings(header, rows, scores, marks))
    if not pairings:
        raise ValueError(
            "has no ID, Username or Identifier column to match students by"
        )
    pairing = max(pairings, key=lambda each: len(set(filter(None, each.scores))))
    if any(pairing.scores):
        return pairing
    if any(key(id) in scores for each in pairings for id in each.ids):
        raise ValueError(
            "its ids belong to other names than in the scores; "
            "a group's scores need the worksheet with a column for the group"
        )
    raise ValueError("none of its ids is among the scores; is it the right class?")


def _pairings(
    header: _Cells, rows: list[_Cells], scores: _Scores, marks: int
) -> Iterator[Pairing]:
    def by_column(site: Site, column: int) -> Pairing:
        ids = [cell(row, column) for row in rows]
        return Pairing(site, column, ids, [scores.get(key(id)) for id in ids])

    # A worksheet may have a Username column too, so Moodle is told by its first.
    if _is_moodle(header, rows):
        by_group = _by_groups(header, rows, scores, marks)
        yield from by_group or [_by_participant(rows, scores)]
        for column in range(_MOODLE_NAME + 1, len(header)):
            if _holds_accounts(header[column], [cell(row, column) for row in rows]):
                yield by_column(Site.MOODLE, column)
        if header[0] == "ID":  # as in German, or else a bare list of ids such as s11
            yield by_column(Site.CANVAS, 0)
        return
    for heading in _CANVAS_IDS:
        if heading in header:
            yield by_column(Site.CANVAS, header.index(heading))
    if "Username" in header:
        yield by_column(Site.BLACKBOARD, header.index("Username"))


def _is_moodle(header: _Cells, rows: list[_Cells]) -> bool:
    if header[:1] == ["Username"] or any(map(BLACKBOARD_COLUMN.search, header)):
        return False
    return all(_PARTICIPANT.fullmatch(cell(row, 0)) for row in rows)


def _holds_accounts(heading: str, cells: list[str]) -> bool:
    """Tell whether a column could be of e-mail addresses or usernames.

    In another language that shows only in its cells: all differ, and none is a mark.
    """
    filled = [text for text in cells if text]
    are_names = all(" " not in text and number(text) is None for text in filled)
    is_unique = len(set(filled)) == len(filled)
    return heading.casefold() in _MOODLE_IDS or (are_names and is_unique)


def _participants(rows: list[_Cells]) -> list[str]:
    return [_PARTICIPANT.sub(r"\g<number>", cell(row, 0)) for row in rows]


def _by_participant(rows: list[_Cells], scores: _Scores) -> Pairing:
    """Match by number and name, as a group's number may be a stranger's too."""
    ids = _participants(rows)
    own = []
    for row, id in zip(rows, ids):
        score = scores.get(key(id))
        own.append(score if score and _is_named(row, score) else None)
    return Pairing(Site.MOODLE, 0, ids, own)


def _by_groups(
    header: _Cells, rows: list[_Cells], scores: _Scores, marks: int
) -> list[Pairing]:
    """Return a pairing for each column in which any score's name is a group's."""
    # Two with one name are a team from a roster, and each has a mark of their own.
    uses = Counter(_as_file_name(score.name) for score in scores.values())
    groups = {_as_file_name(score.name): score for score in scores.values()}
    groups = {name: groups[name] for name in groups if name and uses[name] == 1}
    if "Group" in header:
        columns = [header.index("Group")]
    else:  # In another language it is one of those between the name and the mark.
        columns = list(range(_MOODLE_NAME + 1, marks))
        groups = {name: score for name, score in groups.items() if not name.isdigit()}
    pairings = []
    for column in columns:
        members = [groups.get(_as_file_name(cell(row, column))) for row in rows]
        if any(members):
            pairings.append(Pairing(Site.MOODLE, 0, _participants(rows), members))
    return pairings


def _is_named(row: _Cells, score: Score) -> bool:
    """Tell whether a score bears the whole name in a row, or none at all."""
    theirs = _words(score.name)
    is_anonymous = "".join(theirs) == "".join(_words(cell(row, 0)))  # Participant_11
    if score.name in (score.id, "") or is_anonymous:
        return True
    name = _words(cell(row, _MOODLE_NAME))
    # Older versions of Moodle put the group's name before each member's.
    return bool(name) and (set(name) <= set(theirs) or "".join(name) == "".join(theirs))


def _words(name: str) -> list[str]:
    """Return a name's words without case, accents or digits."""
    letters = unicodedata.normalize("NFKD", name).casefold()
    return re.findall(r"[^\W\d_]+", letters)


def _as_file_name(group: str) -> str:
    """Return a group's name less what Moodle leaves out of a folder's."""
    kept = re.sub(r"[&<>\"`|':\\/]", "", unicodedata.normalize("NFC", group))
    return " ".join(kept.replace("_", " ").split())
