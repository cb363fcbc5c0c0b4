"""Tell a student's own files from hand-outs, and from their classmates'."""

from __future__ import annotations

from collections import Counter
from contextlib import suppress
from typing import NamedTuple

from wordgrid.grading.grade.collecting.clones import id_of
from wordgrid.grading.grade.collecting.submission import Submission
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.program import Unmarked
from wordgrid.grading.marker.work import copies
from wordgrid.grading.marker.work.contents import MIB, Entry, Listing
from wordgrid.grading.marker.work.sources import is_python


class OwnWork(NamedTuple):
    """A version's files, less those that are not the student's."""

    files: Listing
    passed_over: list[str]
    has_program: bool


class _Held(NamedTuple):
    """A file that may be taken for one of the assignment's."""

    role: str
    place: str
    id: str


class Survey:
    """Where a class keeps each of the assignment's files, and which it shares."""

    def __init__(
        self, everyone: list[Submission], assignment: Assignment, forgives_names: bool
    ) -> None:
        self._assignment, self._forgives_names = assignment, forgives_names
        self._holders: Counter[str] = Counter()  # by the id of a file's bytes
        present = [each for each in everyone if each.versions]
        held = [self._look_at(x) for x in present] if len(present) > 1 else []
        self.usual = {
            role: self._usual_place(role, held) for role in assignment.file_names
        }

    def own_work(self, files: Listing) -> OwnWork:
        """Return some files less each that is out of place, and another's too."""
        opened, _ = copies.unzipped(files)
        passed_over: list[str] = []
        while True:  # Once one is gone, a file of a less likely name may be next.
            found = copies.candidates(opened, self._assignment, self._forgives_names)
            borrowed = {
                path
                for paths in found.values()
                for path in paths
                if copies.place_of(path) not in self.usual.values()
                and self._is_shared(_id(opened[path]))
            }
            if not borrowed:
                has_program = bool(found[self._assignment.program])
                return OwnWork(
                    opened if passed_over else files, passed_over, has_program
                )
            passed_over += sorted(borrowed)
            opened = {path: opened[path] for path in opened if path not in borrowed}

    def _look_at(self, submission: Submission) -> set[_Held]:
        """Count a submission's files, and return those that may have a role."""
        ids, held = set(), set()
        for version in submission.versions:
            # What staff have put in its place is a copy of what was handed in.
            files = submission.files if version.is_staffs_choice else version.files
            with suppress(OSError, Unmarked):  # That is told when it is marked.
                opened, _ = copies.unzipped(files)
                own = {x: _id(entry) for x, entry in opened.items() if is_python(x)}
                ids |= set(own.values())
                found = copies.candidates(
                    opened, self._assignment, self._forgives_names
                )
                for role, paths in found.items():
                    held |= {_Held(role, copies.place_of(x), own[x]) for x in paths}
        self._holders.update(ids)
        return held

    def _is_shared(self, id: str) -> bool:
        return bool(id) and self._holders[id] > 1

    def _usual_place(self, role: str, held: list[set[_Held]]) -> str:
        """Return where most have a file of their own; of equals, the least deep."""
        counts = Counter({role: 0})
        for files in held:
            own = (
                x
                for x in files
                if x.role == role and x.id and not self._is_shared(x.id)
            )
            counts.update({file.place for file in own})
        # Right answers to a short exercise may well be the same, so those count once.
        if any(
            x.place == role and self._is_shared(x.id) for files in held for x in files
        ):
            counts[role] += 1
        return min(counts, key=lambda x: (-counts[x], x.count("/"), x != role, x))


def _id(entry: Entry) -> str:
    """Return what is the same for files of the same bytes. An empty file has none."""
    if not 0 < entry.size <= MIB:
        return ""
    try:
        return entry.id or id_of(entry.read())
    except OSError:
        return ""
