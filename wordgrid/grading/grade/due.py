"""Due dates, as staff type them and as they are shown."""

from __future__ import annotations

import re
from datetime import datetime, timedelta, timezone
from math import ceil

_MOMENT = re.compile(
    r"(?P<date>\d{4}[-/.]\d\d?[-/.]\d\d?"  # 2027-02-28
    r"|\d\d?[-/.]\d\d?[-/.]\d{4})"  # 2/28/2027, as a spreadsheet may save it
    r"(?:[T ]+(?P<hour>\d\d?):(?P<minute>\d\d)(?::(?P<second>\d\d)(?:\.\d+)?)?"
    r" *(?P<half>[AP]M)?"
    r" *(?P<zone>Z|UTC|[+-]\d\d(?::?\d\d)?)?)?",  # -08:00
    re.IGNORECASE,
)
_EXAMPLE = "2027-02-28 23:59"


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


def days_late(time: datetime, due: datetime) -> int:
    """Return how many days have started since a due date.

    Each ends at the due time on the local clock, so one may have 23 or 25 hours.
    A due date in another zone has only its offset to go by.
    """
    if time <= due:
        return 0
    passed = time - due
    if _offset(due) == due.utcoffset():
        passed += _offset(time) - _offset(due)
    return max(ceil(passed / timedelta(days=1)), 1)


def _offset(time: datetime) -> timedelta:
    return _local(time).utcoffset() or timedelta()


def shown(time: datetime) -> str:
    """Return a time as it is in this zone, such as 2027-02-28 23:59:00-08:00."""
    return _local(time).isoformat(" ")


def _local(time: datetime) -> datetime:
    try:
        return time.astimezone()
    except (ValueError, OverflowError, OSError):  # A commit can claim any date.
        return time
