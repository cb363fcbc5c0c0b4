"""Who handed in what: folders, files, zips, and the downloads of course sites."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from wordgrid.common.console import Notes, counted
from wordgrid.grading.grade.collecting import class_folders, downloads
from wordgrid.grading.grade.collecting.downloads import Upload
from wordgrid.grading.grade.collecting.paths import (
    check_undamaged,
    is_zip_file,
    own_name,
    zip_entries,
)
from wordgrid.grading.grade.collecting.submission import Submission
from wordgrid.grading.grade.roster.enrolment import Roster
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.work import contents
from wordgrid.grading.marker.work.contents import Listing


class _Contents(NamedTuple):
    """What is at one path."""

    uploads: list[Upload] = []  # of a course site's download
    unnamed: dict[Path, Submission] = {}
    strays: list[str] = []


def submissions_at(
    paths: Sequence[Path], assignment: Assignment, roster: Roster | None, notes: Notes
) -> list[Submission]:
    """Return the submissions at some paths, and note what else was found there."""
    distinct = {os.path.abspath(path): path for path in paths}.values()
    is_alone = len(paths) == 1
    found = [_contents(path, assignment, roster, is_alone) for path in distinct]
    found = _less_lookalikes(found, list(distinct))
    uploads = [upload for each in found for upload in each.uploads]
    unnamed = {path: x for each in found for path, x in each.unnamed.items()}

    for name in (name for each in found for name in each.strays):
        notes.add(f"{name} is no submission, so it gets no row")
    downloaded = _from_sites(uploads, assignment, notes)
    named = _with_names(unnamed, [each.name for each in downloaded])
    for path, submission in zip(unnamed, named):
        if doubt := class_folders.doubt(path, submission.files, assignment, roster):
            notes.add(doubt, about=[submission.name])
    submissions = named + downloaded
    if not submissions:
        raise ValueError("none of the paths is a submission")
    return submissions


def _contents(
    path: Path, assignment: Assignment, roster: Roster | None, is_alone: bool
) -> _Contents:
    """Return a path as a download, a class, one submission, or a stray."""
    _check(path, is_alone)
    files = contents.of_path(path, assignment)
    uploads, strays = _download(path, files, assignment)
    if uploads:
        return _Contents(uploads=uploads, strays=strays)
    if roster and class_folders.holds_a_class(path, files, assignment, roster):
        if path.is_dir():
            members, strays = class_folders.members_of_folder(
                path, files, assignment, roster
            )
        else:
            members, strays = class_folders.members_of_zip(path, roster)
        return _Contents(unnamed=members, strays=strays)
    if _is_a_submission(path, assignment.program, is_alone):
        folder = path if path.is_dir() else None
        return _Contents(unnamed={path: Submission("", files, folder=folder)})
    return _Contents(strays=[] if path.name == "__MACOSX" else [str(path)])


def _less_lookalikes(found: list[_Contents], paths: list[Path]) -> list[_Contents]:
    """Take a file such as fade_1_2_3.ppm for a stray, unless it is in a download."""
    uploads = [upload for each in found for upload in each.uploads]
    if not uploads or downloads.hold_work(uploads):
        return found
    return [
        _Contents(strays=[str(path)]) if each.uploads else each
        for each, path in zip(found, paths)
    ]


def _from_sites(
    uploads: list[Upload], assignment: Assignment, notes: Notes
) -> list[Submission]:
    submissions = []
    for site in dict.fromkeys(upload.site for upload in uploads):
        enrolled = downloads.submissions(
            [each for each in uploads if each.site == site], assignment
        )
        notes.add(f"a {site} download of {counted(len(enrolled), 'student')}")
        submissions += enrolled
    return submissions


def _with_names(found: dict[Path, Submission], taken: list[str]) -> list[Submission]:
    """Return submissions under their own names, or their paths where names repeat."""
    uses = Counter([*taken, *map(own_name, found)])
    return [
        submission._replace(
            name=str(path) if uses[own_name(path)] > 1 else own_name(path)
        )
        for path, submission in found.items()
    ]


def _check(path: Path, is_alone: bool) -> None:
    if not path.exists():
        raise ValueError(f"{path}: not a folder or a file")
    if is_alone and is_zip_file(path):
        try:
            contents.of_zip(str(path), path)
        except contents.Unusable as error:  # It may be the whole class.
            raise ValueError(error) from None


def _is_a_submission(path: Path, program: str, is_alone: bool) -> bool:
    """Tell a submission from a stray file, such as the notes.txt in class/*."""
    if path.name == "__MACOSX":
        return False
    if path.is_dir() or contents.is_zip(path.name) or path.name == program:
        return True
    if is_alone and path.suffix not in (".py", ".ipynb"):
        raise ValueError(f"{path}: not a folder, a zip or a Python file")
    return is_alone


# --- A course site's download


def _download(
    path: Path, files: Listing, assignment: Assignment
) -> tuple[list[Upload], list[str]]:
    """Return the uploads at a path and the other files there, if it is a download."""
    name = own_name(path)
    own = downloads.upload(name, files.get(name, contents.NOTHING), assignment)
    if own and path.is_file():  # one entry, as from download/*
        return [own], []
    if own and own.site == downloads.MOODLE:  # one student's folder, likewise
        inside = {f"{name}/{file}": entry for file, entry in files.items()}
        return downloads.uploads_in(inside or {name: contents.NOTHING}, assignment)
    if is_zip_file(path):
        uploads, strays = downloads.uploads_in(zip_entries(path), assignment)
        check_undamaged([upload.entry for upload in uploads])
        return uploads, strays
    uploads, strays = downloads.uploads_in(files, assignment)
    if uploads:  # Here a link that stays in the folder may still lead to a classmate.
        files = contents.of_folder(path, follow_links=False)
        return downloads.uploads_in(files, assignment)
    return uploads, strays
