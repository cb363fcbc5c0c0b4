"""What the staff say of one person."""

from __future__ import annotations

from datetime import datetime
from pathlib import Path
from typing import NamedTuple


class Person(NamedTuple):
    """A row of a roster."""

    id: str = ""
    account: str = ""
    due: datetime | None = None
    style: float | None = None
    adjust: float | None = None
    comment: str = ""
    is_staff: bool = False
    work: Path | None = None  # to be graded in place of whatever is found
    edited: tuple[tuple[str, str], ...] = ()  # fields from the review page, with times
