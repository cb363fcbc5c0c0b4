"""Which of a student's commits, attempts or repositories are marked."""

from __future__ import annotations

import shutil
from datetime import datetime, timedelta
from math import ceil

from wordgrid.console import Notes, abridged
from wordgrid.grade import clones
from wordgrid.grade.student import Candidate, Student, Version
from wordgrid.marker.handed_in.contents import Listing
from wordgrid.marker.running.verdict import Unmarked

_MOST_MARKED = 5  # versions that are on time, and as many that are late
_WORK = (".py", ".py.txt", ".zip", ".ipynb")


def with_candidates(
    students: list[Student], usual: datetime | None, notes: Notes
) -> list[Student]:
    """Return the students with the work to be marked, and note any that is undated."""
    result, undated = [], []
    for student in students:
        # A person's own date only ever extends, and does so for their whole team.
        dates = [usual, *(person.due for person in student.people)]
        due = max(filter(None, dates), default=None)
        own = [student, *student.spares]
        try:
            found = [each for work in own for each in _candidates(work, due)]
        except Unmarked as error:
            result.append(student._replace(fault=str(error)))
            continue
        if due and not student.is_absent:
            undated += [each.submission for each in found if not each.version]
        result.append(student._replace(candidates=found))
    if undated:
        notes.add(
            "the due date has no commit or Blackboard attempt to go by for "
            f"{len(undated)} ({abridged(undated, 5)}), so that work is graded as it is"
        )
    return result


def _candidates(work: Student, due: datetime | None) -> list[Candidate]:
    """Return one submission as it was when due and later, or else as it is."""
    if due and (versions := list(work.attempts) or clones.commits(work.folder)):
        return _dated(work, versions, due)
    if not work.files and shutil.which("git"):  # It may only look empty.
        tips = [version for version in clones.commits(work.folder) if not version.until]
        if any(_holds_work(tip.files()) for tip in tips):
            raise Unmarked("its clone has work, but none of it is checked out")
    return [Candidate(work.name, work.files)]


def _dated(work: Student, versions: list[Version], due: datetime) -> list[Candidate]:
    """Return each line of work as it stood when due, and after each late day."""

    def candidate(version: Version) -> Candidate:
        days_late = _days_late(version.time, due)
        return Candidate(work.name, version.files(), version, days_late)

    newest_first = sorted(versions, key=lambda each: each.time, reverse=True)
    standing = [version for version in newest_first if _ends_its_day(version, due)]
    on_time = [version for version in standing if version.time <= due]
    earliest_late = [version for version in reversed(standing) if version.time > due]
    main = [version for version in on_time if version.is_main][:1]
    if not main and work.folder and clones.is_shallow(work.folder):
        raise Unmarked("its clone lacks the early commits; run git fetch --unshallow")

    # The main line goes first, so that no number of side branches can crowd it out.
    distinct = _distinct([*main, *on_time, *earliest_late])
    # A branch of reports, or a first commit of just a README, holds no work.
    found = [each for each in map(candidate, distinct) if _holds_work(each.files)]
    if not found:  # One is marked all the same, so that its report says what it lacks.
        return [candidate((main or standing)[0])]
    return _few_enough(found)


def _days_late(time: datetime, due: datetime) -> int:
    """Return how many days have started since a due date."""
    return max(ceil((time - due) / timedelta(days=1)), 0)


def _ends_its_day(version: Version, due: datetime) -> bool:
    """Tell whether a version was its line's last when due, or as a late day ended."""
    if not version.until:
        return True
    return _days_late(version.until, due) > _days_late(version.time, due)


def _few_enough(found: list[Candidate]) -> list[Candidate]:
    """Return the first that are on time, and then the first and the last late ones."""
    in_time = [each for each in found if not each.days_late]
    late = [each for each in found if each.days_late]
    # The earliest lose least to a penalty, and the last may be the best.
    if len(late) > _MOST_MARKED:
        late = [*late[: _MOST_MARKED - 1], late[-1]]
    return in_time[:_MOST_MARKED] + late


def _distinct(versions: list[Version]) -> list[Version]:
    """Return the versions less any whose files an earlier one in the list has."""
    by_content: dict[str, Version] = {}
    for version in versions:
        by_content.setdefault(version.content, version)
    return list(by_content.values())


def _holds_work(files: Listing) -> bool:
    return any(name.lower().endswith(_WORK) and files[name].size for name in files)
