"""The staff's own list of students, with their due dates and marks. It is only read."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Callable
from typing import TypeVar

from wordgrid import files, sheets
from wordgrid.console import Notes, printable
from wordgrid.grade import due
from wordgrid.grade.student import Person, Student
from wordgrid.marker.marks import MOST_POINTS, STYLE, Marks, Part, rounded

_T = TypeVar("_T")

# Of each, the first that a roster has is used.
_ID_COLUMNS = ("id", "identifier", "email", "username")
_ACCOUNT_COLUMNS = ("github", "github_username", "username")
_KNOWN_COLUMNS = {*_ID_COLUMNS, *_ACCOUNT_COLUMNS, "due", STYLE, "adjust", "comment"}
_ROUNDED_ID = re.compile(r"\d[.,]\d+E\+\d+")  # 1.155E+09


class Roster:
    """The people in a class, and whose each submission is."""

    def __init__(self, people: list[Person]) -> None:
        self.people = people

    def by_folder(self, name: str) -> list[Person]:
        """Return those with the longest account that ends a folder's or a zip's name.

        It must be a whole part of the name: p4-klee is not lee's.
        """
        name = name.casefold().removesuffix(".zip")

        def fit(person: Person) -> int:
            account = person.account.casefold()
            before = name.removesuffix(account)
            if before != name and not before[-1:].isalnum():
                return len(account)
            return len(name) if person.id and person.id.casefold() == name else 0

        best = max(map(fit, self.people), default=0)
        return [person for person in self.people if best and fit(person) == best]

    def by_site_id(self, id: str) -> list[Person]:
        """Return those who have a course site's id as theirs, or else as an account."""
        wanted = sheets.key(id)
        with_id = [x for x in self.people if sheets.key(x.id) == wanted]
        return with_id or [x for x in self.people if sheets.key(x.account) == wanted]

    def enrolment(self, students: list[Student], notes: Notes) -> list[Student]:
        """Return the submissions with their people, and then the absent."""
        fits = [
            self.by_site_id(student.id)
            if student.site
            else self.by_folder(student.name)
            for student in students
        ]
        claims = Counter(_who(people[0]) for people in fits if len(people) == 1)
        enrolled = []
        for student, people in zip(students, fits):
            if len(people) == 1 and claims[_who(people[0])] == 1:
                student = student._replace(id=people[0].id, person=people[0])
                doubt = "" if student.id else "has a row in the roster without an id"
            else:
                student, doubt = student._replace(id=""), _doubt(people)
            enrolled.append(student)
            if doubt:
                notes.add(f"{student.name} {doubt}, so it is graded without an id")

        present = {_who(person) for people in fits for person in people}
        absent = {_who(x): x for x in self.people if _who(x) not in present}
        for person in absent.values():
            name = person.account or person.id
            enrolled.append(Student(name, {}, person.id, person=person, is_absent=True))
        return enrolled


def _who(person: Person) -> str:
    return sheets.key(person.id or person.account)


def _doubt(people: list[Person]) -> str:
    if not people:
        return "fits no row of the roster"
    names = " and ".join(person.id or person.account for person in people)
    if len(people) > 1:
        return f"fits {names} equally"
    return f"is one of several submissions of {names}"


def with_own_marks(marks: Marks, person: Person, style_points: float) -> Marks:
    """Return a submission's marks with those that staff have given the person."""
    marks = marks._replace(adjust=person.adjust, comment=person.comment)
    if not style_points:
        return marks
    style = Part(STYLE, person.style or 0, style_points)
    return marks._replace(
        parts=[*marks.parts, style], awaits_style=person.style is None
    )


def read(name: str, style_points: float, notes: Notes) -> Roster:
    """Return the roster in a file. A bad cell is a ValueError."""
    with files.blame(name):
        sheet = sheets.parse(files.read(name))
        top, header = _header(sheet)
        people = []
        for number, row in zip(sheet.lines[top + 1 :], sheet.rows[top + 1 :]):
            if any(map(str.strip, row)):
                try:
                    people.append(_person(header, row, style_points))
                except ValueError as error:
                    raise ValueError(f"line {number}: {error}") from None
        if not people:
            raise ValueError("has no students below its header")
    if style_points and STYLE not in header:
        notes.add(f"{name} has no column {STYLE}, so every score is left blank")
    if not style_points and any(person.style is not None for person in people):
        notes.add(f"{name}: {STYLE} is not counted without --weight {STYLE}=POINTS")
    return Roster(people)


def _header(sheet: sheets.Sheet) -> tuple[int, list[str]]:
    """Return the index and the names of the header, which may be below a title."""
    for index, row in enumerate(sheet.rows):
        names = [_column_name(text) for text in row]
        if set(names).intersection(_ID_COLUMNS):
            for name in sorted(_KNOWN_COLUMNS):
                if names.count(name) > 1:
                    line = sheet.lines[index]
                    raise ValueError(f"line {line}: the column {name} is there twice")
            return index, names
    raise ValueError(f"has no column named any of {', '.join(_ID_COLUMNS)}")


def _column_name(heading: str) -> str:
    """Return GitHub Username as github_username, and E-mail as email."""
    return "_".join(heading.lower().replace("-", "").split())


def _person(header: list[str], row: list[str], style_points: float) -> Person:
    if beyond := [text for text in row[len(header) :] if text.strip()]:
        raise ValueError(f"{beyond[0][:30]!r} has no column; is a comma unquoted?")

    def cell(*names: str) -> str:
        column = next((name for name in names if name in header), None)
        return sheets.cell(row, header.index(column)) if column else ""

    def parsed(name: str, parse: Callable[[str], _T]) -> _T | None:
        try:
            return parse(cell(name)) if cell(name) else None
        except ValueError as error:
            raise ValueError(f"{name}: {error}") from None

    person = Person(
        id=cell(*_ID_COLUMNS).removeprefix("'"),
        account=cell(*_ACCOUNT_COLUMNS).removeprefix("@"),
        due=parsed("due", due.moment),
        style=parsed(STYLE, _points),
        adjust=parsed("adjust", _points) or 0,
        comment=printable(" ".join(cell("comment").split())),
    )
    if not (person.id or person.account):
        raise ValueError("has neither an id nor an account")
    if _ROUNDED_ID.fullmatch(person.id):
        raise ValueError(f"the id {person.id!r} has been rounded by a spreadsheet")
    if style_points and not 0 <= (person.style or 0) <= style_points:
        raise ValueError(f"{STYLE}: {person.style} is not from 0 to {style_points}")
    return person


def _points(text: str) -> float:
    plain = text.removeprefix("'").removeprefix("+").replace("\N{MINUS SIGN}", "-")
    points = sheets.number(plain)
    if points is None or abs(points) >= MOST_POINTS:
        raise ValueError(f"{text[:30]!r} is not a number of points")
    return rounded(points)
