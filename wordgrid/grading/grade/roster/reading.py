"""The staff's own list of students, with their due dates and marks. It is only read."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from wordgrid.common import files, sheets, workbooks
from wordgrid.common.console import Notes, abridged, printable
from wordgrid.grading.grade import due
from wordgrid.grading.grade.roster.edits import FIELDS, Edit
from wordgrid.grading.grade.roster.enrolment import Roster
from wordgrid.grading.grade.roster.person import Person
from wordgrid.grading.marker.marks import MOST_POINTS, STYLE, rounded

_T = TypeVar("_T")
_Columns = dict[str, int]  # the index of each that the roster has, by our name for it

# The headings that a column may have, as _gist() gives them. The first found is used.
_HEADINGS = {
    "id": ("id", "identifier", "email", "username", "studentid", "emailaddress"),
    "account": (
        *("github", "githubusername", "username"),
        *("githubaccount", "githubuser", "githublogin", "githubhandle", "account"),
    ),
    "due": ("due", "duedate", "deadline", "extension"),
    STYLE: (STYLE,),
    "adjust": ("adjust", "adjustment"),
    "comment": ("comment", "feedback"),  # but not notes, which may be private
    "role": ("role",),
    "work": ("work",),
}
_EXTRA_WORDS = re.compile(
    r"""
      [(\[] .* | / \s* \d+                # Style (out of 20), or Style /20
    | \b (points? | pts | marks? | score) \b  # Style points
    | \b (new | extended) \b              # New due date
    | (?<=ment) s \b                      # Comments
    """,
    re.VERBOSE,
)
_STAFF = re.compile(
    r"(?i)teach|instruct|lectur|prof|tutor|assist|staff|grader|admin|owner|\bh?ta\b"
)
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d\.\d{3}Z")
_SAVED_AT = re.compile(r"-(20\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)\b")  # in a file's name
_ONLY_A_PLACE = re.compile(r"(?m)^\S[^\n]*\.py line \d+:$\n?")  # from a stray click
_MERGED = ("account", "due", STYLE, "adjust", "comment", "work")
_GUARD = re.compile(r"^'(?='*\s*[-=+@＝＋－＠])")  # against being taken for a formula
_ROUNDED_ID = re.compile(r"\d[.,]\d+E\+\d+")  # 1.155E+09


class Staffs(NamedTuple):
    """All that the files of --roster say."""

    people: list[Person]
    edits: list[Edit]  # which only add marks, and so are kept apart


def read(names: Sequence[str], style_points: float, notes: Notes) -> Staffs:
    """Return what is in some files. Of rosters, a later one's filled cells win."""
    people: list[Person] = []
    edits: list[Edit] = []
    for name in names:
        with files.blame(name):
            sheet = _sheet(name, notes)
            top, header, columns = _header(sheet)
            rows = _people(sheet, top, columns, style_points, Path(name).parent)
            if _is_from_review(header):
                edits += _edits(name, sheet, top, rows)
                continue
        used = set(columns.values())
        if unused := [
            text for at, text in enumerate(header) if text and at not in used
        ]:
            notes.add(f"{name}: these columns are not used: {abridged(unused, 20)}")
        people = _merged(people, list(rows.values()), name, notes)
    has_style = any(x.style is not None for x in people) or any(
        x.field == STYLE and x.value is not None for x in edits
    )
    if has_style and not style_points:
        notes.add(f"{STYLE} is not counted without --weight {STYLE}=POINTS")
    if style_points and names and not has_style:
        notes.add(f"no roster has any {STYLE} yet, so every score is left blank")
    return Staffs(people, edits)


def _sheet(name: str, notes: Notes) -> sheets.Sheet:
    if files.is_workbook(name):
        return workbooks.as_sheet(files.read_bytes(name), notes, name)
    return sheets.parse(files.read(name))


def _is_from_review(header: list[str]) -> bool:
    """Tell a file that the page has saved. In its first format, it has no times."""
    headings = [text.lower() for text in header if text]
    return headings == ["id", *FIELDS] or any(f"{x}_time" in headings for x in FIELDS)


def _edits(
    name: str, sheet: sheets.Sheet, top: int, rows: dict[int, Person]
) -> Iterator[Edit]:
    """Yield each box that was edited. A blank with a time is one that was emptied."""
    headings = [text.strip().lower() for text in sheet.rows[top]]
    saved = _SAVED_AT.search(Path(name).name)
    when_saved = "{}-{}-{}T{}:{}:{}.000Z".format(*saved.groups()) if saved else ""
    for index, person in rows.items():
        cells = {x: sheets.cell(sheet.rows[index], at) for at, x in enumerate(headings)}
        for field in FIELDS:
            typed, value = cells.get(f"{field}_time", ""), getattr(person, field)
            time = _TIME.search(typed)
            if typed and not time:
                place = f"line {sheet.lines[index]}: {field}_time"
                raise ValueError(f"{place}: {typed[:30]!r} is not as the page saved it")
            if time or value not in (None, ""):
                when = time[0] if time else when_saved
                yield Edit(
                    person.id, field, value, when, name, cells.get("assignment", "")
                )


def _merged(
    people: list[Person], rows: list[Person], file: str, notes: Notes
) -> list[Person]:
    """Return some people with a later file's rows laid over them."""
    if not people:
        return rows
    earlier = Roster(people)
    merged = {person: person for person in people}
    for row in rows:
        if person := earlier.by_row(row):
            merged[person] = _overlaid(merged[person], row, file, notes)
            continue
        merged[row] = row
        if earlier.has_accounts:
            who = row.id or row.account
            notes.add(f"{file}: {who} is in no earlier roster", about=[who])
    return list(merged.values())


def _overlaid(person: Person, row: Person, file: str, notes: Notes) -> Person:
    filled = {}
    for column in _MERGED:
        old, new = getattr(person, column), getattr(row, column)
        if new in (None, "") or new == old:
            continue
        filled[column] = new
        if old not in (None, ""):
            who, before, after = person.id or person.account, str(old), str(new)
            notes.add(
                f"{file}: {who}'s {column} is {after!r}, in place of {before!r}",
                about=[who],
            )
    id = person.id or (row.id if row.account else "")
    return person._replace(id=id, is_staff=person.is_staff or row.is_staff, **filled)


def _header(sheet: sheets.Sheet) -> tuple[int, list[str], _Columns]:
    """Return the header's index, its cells and its columns. It may be below a title."""
    for index, header in sheet.possible_headers():
        if set(map(_gist, header)).intersection(_HEADINGS["id"]):
            with files.blame(f"line {sheet.lines[index]}"):
                return index, header, _columns(header)
    raise ValueError("has no column named any of id, identifier, email, username")


def _columns(header: list[str]) -> _Columns:
    gists = list(map(_gist, header))
    columns = {}
    for column, headings in _HEADINGS.items():
        present = [gist for gist in headings if gist in gists]
        # A student may have several kinds of id, but only one due date.
        if column in ("id", "account"):
            present = present[:1]
        found = [at for at, gist in enumerate(gists) if gist in present]
        found = [at for at in found if header[at].lower() == column] or found
        if len(found) > 1:
            both = " and ".join(repr(header[at][:30]) for at in found[:2])
            raise ValueError(f"the column {column} is there twice, as {both}")
        if found:
            columns[column] = found[0]
    return columns


def _gist(heading: str) -> str:
    """Return GitHub Username as githubusername, and Style (20 points) as style."""
    words = _EXTRA_WORDS.sub("", heading.lower().replace("_", " "))
    return "".join(filter(str.isalpha, words))


def _people(
    sheet: sheets.Sheet, top: int, columns: _Columns, style_points: float, home: Path
) -> dict[int, Person]:
    """Return the people by their rows. One who is there twice must not differ."""
    width = len(sheet.rows[top])
    seen: dict[tuple[str, str], tuple[int, Person]] = {}
    for index, row in enumerate(sheet.rows[top + 1 :], top + 1):
        line = sheet.lines[index]
        if not any(map(str.strip, row)):
            continue
        with files.blame(f"line {line}"):
            if beyond := [text for text in row[width:] if text.strip()]:
                raise ValueError(
                    f"{beyond[0][:30]!r} has no column; is a comma unquoted?"
                )
            person = _person(row, columns, style_points, home)
        key = _as_compared(person)
        who = ("id", key.id) if person.id else ("account", key.account)
        earlier, first = seen.setdefault(who, (index, person))
        if _as_compared(first) != key:
            first_line = sheet.lines[earlier]
            name = (person.id or person.account)[:60]
            raise ValueError(
                f"line {first_line} and line {line} both have the {who[0]} {name!r}, "
                "but do not agree"
            )
    if not seen:
        raise ValueError("has no students below its header")
    return dict(seen.values())


def _as_compared(person: Person) -> Person:
    return person._replace(id=sheets.key(person.id), account=person.account.casefold())


def _person(
    row: list[str], columns: _Columns, style_points: float, home: Path
) -> Person:
    def cell(name: str) -> str:
        return sheets.cell(row, columns[name]) if name in columns else ""

    def parsed(name: str, parse: Callable[[str], _T]) -> _T | None:
        with files.blame(name):
            return parse(cell(name)) if cell(name) else None

    person = Person(
        id=cell("id").removeprefix("'"),
        account=cell("account").removeprefix("@"),
        due=parsed("due", due.moment),
        style=parsed(STYLE, _points),
        adjust=parsed("adjust", _points),
        comment=_comment(row[columns["comment"]]) if cell("comment") else "",
        is_staff=bool(_STAFF.search(cell("role"))),
        work=parsed("work", partial(_folder, home)),
    )
    if not (person.id or person.account):
        raise ValueError("has neither an id nor an account")
    if _ROUNDED_ID.fullmatch(person.id):
        raise ValueError(f"the id {person.id!r} has been rounded by a spreadsheet")
    if style_points and not 0 <= (person.style or 0) <= style_points:
        raise ValueError(f"{STYLE}: {person.style} is not from 0 to {style_points}")
    return person


def _comment(text: str) -> str:
    """Return a comment with its indents, as it may hold Python."""
    lines = _GUARD.sub("", text).expandtabs(4).splitlines()
    plain = "\n".join(printable(re.sub(r"\s", " ", line).rstrip()) for line in lines)
    kept = _ONLY_A_PLACE.sub("", plain).strip("\n")
    return kept if "\n" in kept else kept.strip()


def _folder(home: Path, text: str) -> Path:
    folder = home / text.replace("\\", "/")  # as it is typed on Windows
    if not os.path.isdir(folder):
        raise ValueError(f"{text[:100]!r} is not a folder, seen from the roster's own")
    return folder


def _points(text: str) -> float:
    plain = text.removeprefix("'").removeprefix("+").replace("\N{MINUS SIGN}", "-")
    points = sheets.number(plain)
    if points is None or abs(points) >= MOST_POINTS:
        raise ValueError(f"{text[:30]!r} is not a number of points")
    return rounded(points)
