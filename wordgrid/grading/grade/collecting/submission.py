"""What is known of one submission before it is run."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from wordgrid.grading.grade.due import shown
from wordgrid.grading.grade.roster.person import Person
from wordgrid.grading.marker.work.contents import Listing


class Revision(NamedTuple):
    """A commit, or an attempt in Blackboard."""

    name: str
    time: datetime
    files: Callable[[], Listing]
    until: datetime | None = None  # when its line of work moved on, if it has
    is_main: bool = True  # whether it is on the branch that is checked out
    branch: str = ""
    parent: str = ""  # the name of the revision that it was made from

    @property
    def dated_name(self) -> str:
        """Its name and its time, as a report gives them."""
        return f"{self.name}, of {shown(self.time)}"


class Version(NamedTuple):
    """A submission as it stood at one time. It counts if it is the best."""

    submission: str  # the name of what it came in
    files: Listing
    revision: Revision | None = None  # if a due date has chosen it
    days_late: int = 0  # that have started
    is_staffs_choice: bool = False  # by the roster's column `work`


class Submission(NamedTuple):
    """What one student, or one team, handed in."""

    name: str
    files: Listing
    id: str = ""  # that a course site gave it
    is_late: bool = False  # by the site's word
    site: str = ""  # whose download it came in
    attempts: Sequence[Revision] = ()  # Blackboard's, the latest first
    folder: Path | None = None  # if it is one that staff have named, it may be a clone
    # These come from a roster.
    people: Sequence[Person] = ()  # several, for a team
    spares: Sequence[Submission] = ()  # their other repositories, such as p4-otter-1
    is_absent: bool = False  # whether it stands for a person who handed in nothing
    # These come from looking at its versions.
    versions: Sequence[Version] = ()  # of those that tie, the first counts
    left_out: Sequence[Version] = ()  # those past the limit
    fault: str = ""  # of ours in reading it, after which it gets no score
    open_until: datetime | None = None  # by an extension, once the class's date is past
