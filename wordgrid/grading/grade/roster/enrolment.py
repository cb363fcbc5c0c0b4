"""Whose each submission is."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import NamedTuple

from wordgrid.common import sheets
from wordgrid.common.console import Notes
from wordgrid.grading.grade.collecting.submission import Submission
from wordgrid.grading.grade.roster.person import Person

_CLASH = re.compile(r"-[1-9](?=(\.zip)?$)")  # GitHub Classroom's p4-otter-1
_PART_START = re.compile(r"(?<![^\W_])")  # where no letter or digit comes just before

_Team = tuple[Person, ...]  # most often of one


class _Claim(NamedTuple):
    """A submission, and those whose it seems to be."""

    submission: Submission
    team: _Team


class Roster:
    """The people in a class. Those who share an account are a team."""

    def __init__(self, people: list[Person]) -> None:
        self.people = people
        self._named_work = {person.work.resolve() for person in people if person.work}
        self._by_id = {sheets.key(person.id): person for person in people if person.id}
        self._by_account: dict[str, list[Person]] = {}
        for person in people:
            if person.account:
                self._by_account.setdefault(person.account.casefold(), []).append(
                    person
                )
        self._by_username = {
            sheets.key(account): team for account, team in self._by_account.items()
        }

    @property
    def has_accounts(self) -> bool:
        """Whether anyone has an account."""
        return bool(self._by_account)

    def by_row(self, row: Person) -> Person | None:
        """Return whom another file's row is about: by its id, or else its account."""
        if person := self._by_id.get(sheets.key(row.id)):
            return person
        team = self._by_account.get((row.account or row.id).casefold(), [])
        return team[0] if len(team) == 1 and not (row.id and team[0].id) else None

    def by_folder(self, name: str) -> _Team:
        """Return those whose folder or zip has a name, perhaps after a clash."""
        return self._by_own_name(name) or self._by_own_name(_CLASH.sub("", name))

    def _by_own_name(self, name: str) -> _Team:
        """Return whoever has a name as their id, or the longest account that ends it.

        That must be a whole part of the name: p4-klee is not lee's.
        """
        with_id = self._by_id.get(sheets.key(name))
        name = name.casefold().removesuffix(".zip")
        with_id = with_id or self._by_id.get(sheets.key(name))
        if with_id and name not in self._by_account:
            return (with_id,)
        for start in _PART_START.finditer(name):
            if team := self._by_account.get(name[start.end() :]):
                return tuple(team)
        return ()

    def _by_site_id(self, id: str) -> _Team:
        """Return those who have a course site's id as theirs, or else as an account."""
        if with_id := self._by_id.get(sheets.key(id)):
            return (with_id,)
        return tuple(self._by_username.get(sheets.key(id), ()))

    def enrolment(
        self, submissions: list[Submission], notes: Notes
    ) -> list[Submission]:
        """Return the submissions with their people, and then the absent."""
        claims = [_Claim(each, self._team_of(each)) for each in submissions]
        handed_in: dict[Person, list[Submission]] = {}
        for submission, team in claims:
            for person in team:
                handed_in.setdefault(person, []).append(submission)
        placed = (self._placed(claim, handed_in, notes) for claim in claims)
        enrolled = [submission for submission in placed if submission]
        return enrolled + self._absent(enrolled, handed_in)

    def _team_of(self, submission: Submission) -> _Team:
        if submission.site:
            return self._by_site_id(submission.id)
        return self.by_folder(submission.name)

    def _placed(
        self, claim: _Claim, handed_in: dict[Person, list[Submission]], notes: Notes
    ) -> Submission | None:
        """Return a submission with its people; None, if it is graded with another."""
        submission, team = claim
        name = submission.name
        theirs = max((handed_in[person] for person in team), key=len, default=[])
        if doubt := _doubt(team, theirs):
            if submission.folder and submission.folder.resolve() in self._named_work:
                return None
            notes.add(f"{name} {doubt}, so it is graded without an id", about=[name])
            return submission._replace(people=[Person()])
        if not (submission.site or self._by_own_name(name)):
            notes.add(
                f"{name} is taken for a repository of {_names(team)}", about=[name]
            )
        if submission is not theirs[0]:
            return None
        if not all(person.id for person in team):
            notes.add(f"{name} has a row in the roster without an id", about=[name])
        return submission._replace(people=team, spares=theirs[1:])

    def _absent(
        self, enrolled: list[Submission], handed_in: Collection[Person]
    ) -> list[Submission]:
        """Return an empty submission for each person who needs a row and has none."""
        placed = {person for submission in enrolled for person in submission.people}
        absent = []
        for person in self.people:
            is_missing = person not in handed_in and not person.is_staff
            if is_missing or (person.work and person not in placed):
                name = person.account or person.id
                absent.append(Submission(name, {}, people=[person], is_absent=True))
        return absent


def _doubt(team: _Team, theirs: list[Submission]) -> str:
    """Return why it is not clear that a submission is the one to give a team's mark."""
    if not team:
        return "fits no row of the roster"
    # Only p4-otter, p4-otter-1 and so on are surely for one assignment.
    names = {(each.site, _CLASH.sub("", each.name).casefold()) for each in theirs}
    return f"is one of several submissions of {_names(team)}" if len(names) > 1 else ""


def _names(team: _Team) -> str:
    return " and ".join(person.id or person.account for person in team)
