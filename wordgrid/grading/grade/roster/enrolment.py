"""Whose each submission is."""

from __future__ import annotations

import re

from wordgrid.common import sheets
from wordgrid.common.console import Notes
from wordgrid.grading.grade.collecting.submission import Person, Student

_CLASH = re.compile(r"-[1-9](?=(\.zip)?$)")  # GitHub Classroom's p4-otter-1
_PART_START = re.compile(r"(?<![^\W_])")  # where no letter or digit comes just before

_Team = tuple[Person, ...]  # most often of one


class Roster:
    """The people in a class. Those who share an account are a team."""

    def __init__(self, people: list[Person], is_whole_class: bool = True) -> None:
        self.is_whole_class = is_whole_class  # or else only those who have been marked
        self.people = people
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
        if not self.is_whole_class:  # p4-otter-1 may be anyone who is not in it.
            return self._by_own_name(name)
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

    def enrolment(self, students: list[Student], notes: Notes) -> list[Student]:
        """Return the submissions with their people, and then the absent."""
        teams = [
            self._by_site_id(each.id) if each.site else self.by_folder(each.name)
            for each in students
        ]
        handed_in: dict[Person, list[Student]] = {}
        for student, team in zip(students, teams):
            for person in team:
                handed_in.setdefault(person, []).append(student)

        enrolled = []
        chosen = {person.work.resolve() for person in self.people if person.work}
        for student, team in zip(students, teams):
            if not (team or self.is_whole_class):
                enrolled.append(student._replace(id=student.id or student.name))
                continue
            theirs = max((handed_in[person] for person in team), key=len, default=[])
            if doubt := _doubt(team, theirs):
                if student.folder and student.folder.resolve() in chosen:
                    continue  # It is graded as the work of whoever names it.
                notes.add(f"{student.name} {doubt}, so it is graded without an id")
                enrolled.append(student._replace(id=""))
                continue
            if not (student.site or self._by_own_name(student.name)):
                notes.add(f"{student.name} is taken for a repository of {_names(team)}")
            if student is theirs[0]:
                enrolled.append(student._replace(people=team, spares=theirs[1:]))
                if not all(person.id for person in team):
                    notes.add(f"{student.name} has a row in the roster without an id")

        placed = {person for student in enrolled for person in student.people}
        for person in self.people:
            is_missing = person not in handed_in and not person.is_staff
            if is_missing or (person.work and person not in placed):
                name = person.account or person.id
                enrolled.append(Student(name, {}, people=[person], is_absent=True))
        return enrolled


def _doubt(team: _Team, theirs: list[Student]) -> str:
    """Return why it is not clear that a submission is the one to give a team's mark."""
    if not team:
        return "fits no row of the roster"
    # Only p4-otter, p4-otter-1 and so on are surely for one assignment.
    names = {(each.site, _CLASH.sub("", each.name).casefold()) for each in theirs}
    return f"is one of several submissions of {_names(team)}" if len(names) > 1 else ""


def _names(team: _Team) -> str:
    return " and ".join(person.id or person.account for person in team)
