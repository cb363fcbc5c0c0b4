"""What is known of one submission before it is run."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from wordgrid.marker.handed_in.contents import Listing


class Version(NamedTuple):
    """A commit, or an attempt in Blackboard."""

    name: str
    time: datetime
    files: Callable[[], Listing]


class Person(NamedTuple):
    """A row of a roster."""

    id: str = ""
    account: str = ""
    due: datetime | None = None
    style: float | None = None
    adjust: float = 0
    comment: str = ""


class Student(NamedTuple):
    """A submission. It has an id if a course site or a roster gave it one."""

    name: str
    files: Listing
    id: str = ""
    is_late: bool = False
    site: str = ""  # whose download it came in
    attempts: Sequence[Version] = ()  # Blackboard's, the latest first
    folder: Path | None = None  # if it is one that staff have named, it may be a clone
    person: Person = Person()
    is_absent: bool = False  # whether it stands for a person who handed in nothing
    graded: Version | None = None  # the one that a due date has chosen
    remark: str = ""  # on that choice
    fault: str = ""  # of ours in reading it, after which it gets no score
