"""The marks that were typed on the review page. Of two for one box, the newer wins."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NamedTuple

from wordgrid.common import sheets
from wordgrid.common.console import Notes
from wordgrid.grading.grade.collecting.submission import Submission
from wordgrid.grading.grade.roster.person import Person

FIELDS = ("style", "adjust", "comment")

_Seat = tuple[int, int]  # the index of a submission, and of one of its people


class Edit(NamedTuple):
    """What one box held from some time on."""

    id: str
    field: str
    value: float | str | None  # None or "", if it was emptied
    time: str  # as 2027-03-01T14:15:00.000Z; or "", if it is not known
    file: str
    assignment: str  # as `identity` gives it; or "", likewise


def applied(
    edits: list[Edit], submissions: list[Submission], notes: Notes
) -> list[Submission]:
    """Return the same submissions, with each person's newest edits in place."""
    teams = [
        list(each.people or [Person(each.id or each.name)]) for each in submissions
    ]
    seats = _seats(submissions, teams)
    # Edits without a time stay in the order of their files.
    for edit in sorted(edits, key=lambda x: (x.time, x.time and str(x.value))):
        seat = seats.get(edit.id) or seats.get(sheets.key(edit.id))
        if not seat:
            line = f"{edit.file}: {edit.id} is not in this class, so is passed over"
            if line not in notes.lines:
                notes.add(line)
            continue
        index, member = seat
        person = teams[index][member]
        old = getattr(person, edit.field)
        if old not in (None, "", edit.value):
            new = "emptied" if edit.value in (None, "") else repr(str(edit.value))
            box = f"{edit.id}'s {edit.field}"
            notes.add(
                f"{edit.file}: {box} is {new}, in place of {str(old)!r}",
                about=[person.id or submissions[index].name],
            )
        changes: dict[str, Any] = {edit.field: edit.value}
        times = dict(person.edited) | {edit.field: edit.time}
        teams[index][member] = person._replace(edited=tuple(times.items()), **changes)
    return [each._replace(people=team) for each, team in zip(submissions, teams)]


def _seats(
    submissions: list[Submission], teams: list[list[Person]]
) -> dict[str, _Seat]:
    """Return whom each id stands for. A spreadsheet may have changed its zeros."""
    names = list(_names(submissions, teams))
    by_key = {sheets.key(name): seat for name, seat in reversed(names) if name}
    return by_key | {name: seat for name, seat in reversed(names) if name}


def _names(
    submissions: list[Submission], teams: list[list[Person]]
) -> Iterator[tuple[str, _Seat]]:
    """Yield every name by which a page may have known someone, the surest first."""
    for index, team in enumerate(teams):
        yield from ((x.id or x.account, (index, at)) for at, x in enumerate(team))
    # The page may have been made without a roster, or with another.
    for index, (submission, team) in enumerate(zip(submissions, teams)):
        if len(team) == 1:
            own = [each.name for each in (submission, *submission.spares)]
            yield from ((x, (index, 0)) for x in (*own, submission.id, team[0].account))
