"""Which of a student's commits, attempts or repositories are marked."""

from __future__ import annotations

import shutil
from datetime import datetime, timezone
from hashlib import sha256

from wordgrid.common.console import Notes, abridged
from wordgrid.grading.grade.collecting import clones
from wordgrid.grading.grade.collecting.submission import Revision, Submission, Version
from wordgrid.grading.grade.due import days_late
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.program import Unmarked
from wordgrid.grading.marker.work import contents, copies
from wordgrid.grading.marker.work.contents import Entry, Listing
from wordgrid.grading.marker.work.sources import WORK_ENDINGS

_MOST_MARKED = 5  # versions that are on time, and as many that are late

_Content = frozenset[tuple[str, str]]  # the same for any two with the same work


def with_versions(
    submissions: list[Submission],
    usual: datetime | None,
    assignment: Assignment,
    notes: Notes,
) -> list[Submission]:
    """Return the submissions with their versions, and note any work that is undated."""
    result, undated = [], []
    for submission in submissions:
        if chosen := _as_staff_chose(submission, assignment):
            result.append(chosen)
            continue
        # A person's own date only ever extends, and does so for their whole team.
        dates = [usual, *(person.due for person in submission.people)]
        due = max(filter(None, dates), default=None)
        if usual and due and usual < datetime.now(timezone.utc) < due:
            submission = submission._replace(open_until=due)
        found, left_out = [], []
        try:
            for work in [submission, *submission.spares]:
                its_own, its_rest = _versions(work, due, notes)
                found += its_own
                left_out += its_rest
        except Unmarked as error:
            result.append(submission._replace(fault=str(error)))
            continue
        if due and not submission.is_absent:
            undated += [each.submission for each in found if not each.revision]
        result.append(submission._replace(versions=found, left_out=left_out))
    if undated:
        notes.add(
            "the due date has no commit or Blackboard attempt to go by for "
            f"{len(undated)} ({abridged(undated, 5)}), so that work is graded as it is",
            about=undated if len(undated) < len(submissions) else [],
        )
    return result


def _as_staff_chose(
    submission: Submission, assignment: Assignment
) -> Submission | None:
    """Return a submission with only the folder that the roster names, if any."""
    folders = {person.work.resolve() for person in submission.people if person.work}
    if not folders:
        return None
    if len(folders) > 1:
        raise ValueError(
            f"the roster names several folders as the work of {submission.name}"
        )
    folder = folders.pop()
    files = contents.of_folder(folder)
    if others := copies.exact_paths(files, assignment)[1:]:
        raise ValueError(
            f"{folder}: is named as the work of {submission.name}, but holds several "
            f"copies, such as {others[-1]}; name a folder with just one"
        )
    chosen = Version(submission.name, files, is_staffs_choice=True)
    return submission._replace(versions=[chosen], is_absent=False, is_late=False)


def _versions(
    work: Submission, due: datetime | None, notes: Notes
) -> tuple[list[Version], list[Version]]:
    """Return a submission as it was when due and later, or else as it is.

    The second list holds the versions that are past the limit.
    """
    if not (due and (revisions := list(work.attempts) or clones.commits(work.folder))):
        return [Version(work.name, _as_it_is(work))], []
    if work.folder and (edited := _edited(work.files, _head(revisions).files())):
        notes.add(
            f"{work.name} has edits that are not committed, and so not graded "
            f"({abridged(edited, 5)}); to grade a folder as it is, name it in the "
            "roster's column work",
            about=[work.name],
        )
    if work.folder and clones.has_one_branch(work.folder):
        notes.add(
            f"{work.name} has only one branch's history, so work on any other is not "
            "seen; clone it again, without --depth or --single-branch",
            about=[work.name],
        )
    found = _dated(work, revisions, due)
    in_time = [each for each in found if not each.days_late]
    late = [each for each in found if each.days_late]
    # The earliest lose least to a penalty, and the last may be the best.
    first_late, between = late[: _MOST_MARKED - 1], late[_MOST_MARKED - 1 : -1]
    last_late = late[len(first_late) + len(between) :]
    marked = in_time[:_MOST_MARKED] + first_late + last_late
    return marked, in_time[_MOST_MARKED:] + between


def _as_it_is(work: Submission) -> Listing:
    """Return a submission's files. A clone may only look as if it had none."""
    has_empty_folder = any(name.endswith("/") for name in work.files)
    if not (shutil.which("git") and (has_empty_folder or not work.files)):
        return work.files
    revisions = clones.commits(work.folder)
    if not revisions:
        return work.files
    tips = (revision for revision in revisions if not revision.until)
    if not work.files and any(_work_in(tip.files()) for tip in tips):
        raise Unmarked("its clone has work, but none of it is checked out")
    # Only a commit shows that an empty folder stands for a nested repository.
    committed = _head(revisions).files()
    return {x: entry for x, entry in committed.items() if entry.is_link} | work.files


def _head(revisions: list[Revision]) -> Revision:
    return next(revision for revision in revisions if revision.is_main)


def _edited(on_disk: Listing, committed: Listing) -> list[str]:
    """Return the names of the work in a clone that is not as its last commit has it."""
    now, then = _work_in(on_disk), _work_in(committed)
    try:
        same = {x for x in now if x in then and clones.is_unchanged(now[x], then[x])}
    except OSError as error:
        raise Unmarked(f"{error.filename}: {error.strerror}") from None
    return sorted({*now, *then} - same)


def _dated(work: Submission, revisions: list[Revision], due: datetime) -> list[Version]:
    """Return each line of work as it stood when due, and after each late day."""

    def version(revision: Revision) -> Version:
        return Version(
            work.name, revision.files(), revision, days_late(revision.time, due)
        )

    newest_first = sorted(revisions, key=lambda each: each.time, reverse=True)
    standing = [revision for revision in newest_first if _ends_its_day(revision, due)]
    on_time = [revision for revision in standing if revision.time <= due]
    main = [revision for revision in on_time if revision.is_main][:1]
    if not main and work.folder and clones.is_shallow(work.folder):
        raise Unmarked("its clone lacks the early commits; run git fetch --unshallow")
    by_name = {revision.name: revision for revision in revisions}
    earliest_late = [
        revision
        for revision in reversed(standing)
        if revision.time > due and _has_changed_since(due, revision, by_name)
    ]

    distinct: dict[_Content, Revision] = {}
    # The main line goes first, so that no number of side branches can crowd it out.
    for revision in [*main, *on_time, *earliest_late]:
        distinct.setdefault(_content(revision), revision)
    # A branch of reports, or a first commit of just a README, holds no work.
    found = [revision for content, revision in distinct.items() if content]
    # If none does, one is marked all the same, so that its report says what it lacks.
    return list(map(version, found or (main or standing)[:1]))


def _ends_its_day(revision: Revision, due: datetime) -> bool:
    """Tell whether a version was its line's last when due, or as a late day ended."""
    if not revision.until:
        return True
    return days_late(revision.until, due) > days_late(revision.time, due)


def _has_changed_since(
    due: datetime, late: Revision, by_name: dict[str, Revision]
) -> bool:
    """Tell whether a late version's work differs from what its line had when due."""
    earlier: Revision | None = late
    while earlier and earlier.time > due:
        earlier = by_name.get(earlier.parent)
    return not earlier or _content(earlier) != _content(late)


def _content(revision: Revision) -> _Content:
    work = _work_in(revision.files())
    return frozenset((name, entry.id or _digest(entry)) for name, entry in work.items())


def _digest(entry: Entry) -> str:
    is_too_large = entry.size > contents.MOST_ZIP_BYTES  # to be marked in any case
    return str(entry.size) if is_too_large else sha256(entry.read()).hexdigest()


def _work_in(files: Listing) -> Listing:
    return {
        x: entry
        for x, entry in files.items()
        if x.lower().endswith(WORK_ENDINGS) and entry.size
    }
