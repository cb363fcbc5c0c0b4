"""Due dates, and which of a student's commits or attempts they choose."""

from __future__ import annotations

import re
from datetime import datetime, timedelta, timezone

from wordgrid.console import Notes, abridged
from wordgrid.grade import clones
from wordgrid.grade.student import Student, Version
from wordgrid.marker.handed_in.contents import Listing
from wordgrid.marker.running.verdict import Unmarked

_MOMENT = re.compile(
    r"(?P<date>\d{4}[-/.]\d\d?[-/.]\d\d?"  # 2027-02-28
    r"|\d\d?[-/.]\d\d?[-/.]\d{4})"  # 2/28/2027, as a spreadsheet may save it
    r"(?:[T ]+(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?"
    r" *(?P<half>[AP]M)?"
    r" *(?P<zone>Z|UTC|[+-]\d\d(?::?\d\d)?)?)?",  # -08:00
    re.IGNORECASE,
)
_EXAMPLE = "2027-02-28 23:59"
_WORK = (".py", ".zip", ".ipynb")


def moment(text: str) -> datetime:
    """Return the last instant that is on time: 23:59 lasts until 23:59:59."""
    typed = _MOMENT.fullmatch(text.strip())
    if not typed:
        raise ValueError(f"{text[:30]!r} is not a date and time, such as {_EXAMPLE}")
    year, month, day = _date(typed["date"])
    hour, minute = int(typed["hour"] or 23), int(typed["minute"] or 59)
    if typed["half"] and hour <= 12:
        hour = hour % 12 + (12 if typed["half"].upper() == "PM" else 0)
    # A spreadsheet adds :00, which must not take the rest of the minute away.
    second = int(typed["second"] or 0) or 59
    try:
        zone = _zone(typed["zone"])
        time = datetime(year, month, day, hour, minute, second, tzinfo=zone)
        return time.astimezone(zone)  # Without a zone, this adds the local one.
    except (ValueError, OverflowError, OSError):
        raise ValueError(f"{text[:30]!r} is no real date and time") from None


def _date(text: str) -> tuple[int, int, int]:
    """Return (year, month, day), unless the day and the month could be either."""
    first, second, third = map(int, re.split("[-/.]", text))
    if first > 31:
        return first, second, third
    if first > 12 or first == second or "." in text:  # Dots follow the day everywhere.
        return third, second, first
    if second > 12:
        return third, first, second
    raise ValueError(
        f"{text!r} may have the day or the month first; write it like {_EXAMPLE}"
    )


def _zone(text: str | None) -> timezone | None:
    if not text:
        return None
    if text.isalpha():
        return timezone.utc
    digits = text[1:].replace(":", "")
    offset = timedelta(hours=int(digits[:2]), minutes=int(digits[2:] or 0))
    return timezone(-offset if text.startswith("-") else offset)


def work_when_due(
    students: list[Student], usual: datetime | None, notes: Notes
) -> list[Student]:
    """Return each student's work as it was when due, and note any that is undated."""
    result, undated = [], []
    for student in students:
        due = student.person.due or usual
        if due and not student.is_absent:
            try:
                versions = list(student.attempts) or clones.commits(student.folder)
                if versions:
                    student = _as_of(student, versions, due)
                else:
                    undated.append(student.name)
            except Unmarked as error:
                student = student._replace(fault=str(error))
        result.append(student)
    if undated:
        notes.add(
            "the due date has no commit or Blackboard attempt to go by for "
            f"{len(undated)} ({abridged(undated, 5)}), so that work is graded as it is"
        )
    return result


def _as_of(student: Student, latest_first: list[Version], due: datetime) -> Student:
    latest = latest_first[0]
    on_time = next((each for each in latest_first if each.time <= due), None)
    if on_time:
        files = on_time.files()
        if on_time is latest:
            return student._replace(files=files, graded=on_time)
        # A repository starts with the staff's own commit, which is no work of theirs.
        if _holds_work(files):
            remark = f"later work was passed over, up to {shown(latest.time)}"
            return student._replace(files=files, graded=on_time, remark=remark)
    elif student.folder and clones.is_shallow(student.folder):
        raise Unmarked("its clone lacks the early commits; run git fetch --unshallow")
    return student._replace(files=latest.files(), graded=latest, is_late=True)


def _holds_work(files: Listing) -> bool:
    return any(name.lower().endswith(_WORK) and files[name].size for name in files)


def shown(time: datetime) -> str:
    """Return a time as it is in this zone, such as 2027-02-28 23:59:00-08:00."""
    try:
        return time.astimezone().isoformat(" ")
    except (ValueError, OverflowError, OSError):  # A commit can claim any date.
        return time.isoformat(" ")
