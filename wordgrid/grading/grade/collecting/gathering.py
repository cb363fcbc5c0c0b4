"""Who handed in what: folders, files, zips, and the downloads of course sites."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path

from wordgrid.common.console import Notes, counted
from wordgrid.grading.grade.collecting import downloads
from wordgrid.grading.grade.collecting.downloads import Upload
from wordgrid.grading.grade.collecting.submission import Student
from wordgrid.grading.grade.roster.enrolment import Roster
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.work import contents, copies
from wordgrid.grading.marker.work.contents import Entry, Listing

_MOST_ENTRIES = 500_000  # in a whole download


def submissions_at(
    paths: Sequence[Path],
    assignments: Sequence[Assignment],
    roster: Roster | None,
    notes: Notes,
) -> list[Student]:
    """Return the students at some paths, and note what else was found there."""
    programs = [assignment.program for assignment in assignments]
    uploads: list[Upload] = []
    found: dict[Path, Student] = {}
    skipped: list[str] = []
    for path in {os.path.abspath(path): path for path in paths}.values():
        _check(path, is_alone=len(paths) == 1)
        files = contents.of_path(path, assignments)
        its_uploads, strays = _download(path, files, programs)
        if its_uploads:
            uploads += its_uploads
        elif roster and _holds_a_class(path, files, assignments, roster):
            if path.is_dir():
                members, strays = _members_of_folder(path, files, roster)
            else:
                members, strays = _members_of_zip(path, roster)
            found |= members
        elif _is_a_submission(path, programs, is_alone=len(paths) == 1):
            found[path] = Student("", files, folder=path if path.is_dir() else None)
        elif path.name != "__MACOSX":
            strays = [str(path)]
        skipped += strays

    for name in skipped:
        notes.add(f"{name} is no submission, so it gets no row")
    if len(found) == 1:
        ((path, only),) = found.items()
        is_own = (path / ".git").exists() or (
            roster and roster.by_folder(_own_name(path))
        )
        if not is_own and _has_several_programs(only.files, assignments):
            notes.add(_advice_on_class(path))
    downloaded = _from_sites(uploads, notes)
    students = _with_names(found, [each.name for each in downloaded]) + downloaded
    if not students:
        raise ValueError("none of the paths is a submission")
    return students


def _from_sites(uploads: list[Upload], notes: Notes) -> list[Student]:
    students = []
    for site in dict.fromkeys(upload.site for upload in uploads):
        enrolled = downloads.students([each for each in uploads if each.site == site])
        notes.add(f"a {site} download of {counted(len(enrolled), 'student')}")
        students += enrolled
    return students


def _with_names(found: dict[Path, Student], taken: list[str]) -> list[Student]:
    """Return submissions under their own names, or their paths where names repeat."""
    uses = Counter([*taken, *map(_own_name, found)])
    return [
        student._replace(
            name=str(path) if uses[_own_name(path)] > 1 else _own_name(path)
        )
        for path, student in found.items()
    ]


def _own_name(path: Path) -> str:
    return os.path.basename(os.path.abspath(path))  # That of . is the folder's.


def _is_zip(path: Path) -> bool:
    return path.is_file() and contents.is_zip(path.name)


def _check(path: Path, is_alone: bool) -> None:
    if not path.exists():
        raise ValueError(f"{path}: not a folder or a file")
    if is_alone and _is_zip(path):
        try:
            contents.of_zip(str(path), path)
        except contents.Unusable as error:  # It may be the whole class.
            raise ValueError(error) from None


def _is_a_submission(path: Path, programs: Collection[str], is_alone: bool) -> bool:
    """Tell a submission from a stray file, such as the notes.txt in class/*."""
    if path.name == "__MACOSX":
        return False
    if path.is_dir() or contents.is_zip(path.name) or path.name in programs:
        return True
    if is_alone and path.suffix not in (".py", ".ipynb"):
        raise ValueError(f"{path}: not a folder, a zip or a Python file")
    return is_alone


# --- A course site's download


def _download(
    path: Path, files: Listing, programs: Collection[str]
) -> tuple[list[Upload], list[str]]:
    """Return the uploads at a path and the other files there, if it is a download."""
    name = _own_name(path)
    own = downloads.upload(name, files.get(name, contents.NOTHING))
    if own and path.is_file():  # one entry, as from download/*
        return [own], []
    if own and own.site == downloads.MOODLE:  # one student's folder, likewise
        inside = {f"{name}/{file}": entry for file, entry in files.items()}
        return downloads.uploads_in(inside or {name: contents.NOTHING}, programs)
    if _is_zip(path):
        uploads, strays = downloads.uploads_in(_entries(path), programs)
        _check_undamaged([upload.entry for upload in uploads])
        return uploads, strays
    uploads, strays = downloads.uploads_in(files, programs)
    if uploads:  # Here a link that stays in the folder may still lead to a classmate.
        files = contents.of_folder(path, follow_links=False)
        return downloads.uploads_in(files, programs)
    return uploads, strays


def _entries(path: Path) -> Listing:
    """Return what is in a zip that may hold a class; nothing, if it is damaged."""
    try:
        entries = contents.of_zip(str(path), path)
    except contents.Unusable:
        return {}
    if len(entries) > _MOST_ENTRIES:
        raise ValueError(f"{path}: is past the limit of {_MOST_ENTRIES:,} entries")
    return contents.plain(entries)


def _check_undamaged(entries: list[Entry]) -> None:
    """Refuse damage to a whole class's zip, which is no student's fault."""
    for entry in entries:
        try:
            if entry.size <= contents.MOST_ZIP_BYTES:
                entry.read()
        except contents.Unusable as error:
            raise ValueError(f"{error}; download it again") from None


# --- One folder or zip with a folder or a zip for each student


def _has_several_programs(files: Listing, assignments: Sequence[Assignment]) -> bool:
    """Tell whether folders or zips that lie side by side each hold the program."""
    for assignment in assignments:
        paths = copies.exact_paths(files, assignment)
        depths = [path.count("/") for path in paths]
        if depths.count(min(depths, default=0)) > 1:
            return True
    return False


def _advice_on_class(path: Path) -> str:
    each = path / "*" if path.is_dir() else "what it unpacks to"
    return (
        f"{path} is graded as one student's, by its best copy; if it is a whole class, "
        f"add --roster, or grade {each}"
    )


def _holds_a_class(
    path: Path, files: Listing, assignments: Sequence[Assignment], roster: Roster
) -> bool:
    """Tell a folder or a zip of students from one student's own."""
    if not (path.is_dir() or _is_zip(path)):
        return False
    inside = _entries(path) if _is_zip(path) else files
    if any(each.program in inside for each in assignments):
        return False
    top = _past_wrappers(inside, roster)
    enrolled = [name for name in _children(inside, top) if roster.by_folder(name)]
    # Unless it holds several, otter7.zip is one student's, and so is a clone.
    if roster.by_folder(_own_name(path)) or (path / ".git").exists():
        return len(enrolled) > 1
    return bool(enrolled) or _has_several_programs(files, assignments)


def _children(files: Listing, top: str) -> list[str]:
    """Return the folders and zips below a path, which is empty or ends in a slash."""
    below = (name.removeprefix(top) for name in files if name.startswith(top))
    heads = (name for name in below if "/" in name or contents.is_zip(name))
    return sorted({name.partition("/")[0] for name in heads})


def _past_wrappers(files: Listing, roster: Roster) -> str:
    """Return the path past a lone folder that is nobody's, as p4-submissions/ is."""
    top = ""
    while len(children := _children(files, top)) == 1:
        if contents.is_zip(children[0]) or roster.by_folder(children[0]):
            break
        top += f"{children[0]}/"
    return top


def _members_of_folder(
    path: Path, files: Listing, roster: Roster
) -> tuple[dict[Path, Student], list[str]]:
    """Return the students in a class's folder, and the other files there."""
    top = path / _past_wrappers(files, roster)
    members, strays = {}, []
    for child in sorted(top.iterdir()):
        if child.name.startswith((".", "__MACOSX")):
            continue
        if child.is_dir() or _is_zip(child):
            # Each is listed by itself, so that no link leads from one to another.
            folder = child if child.is_dir() else None
            members[child] = Student("", contents.of_path(child, []), folder=folder)
        else:
            strays.append(str(child))
    return members, strays


def _members_of_zip(
    path: Path, roster: Roster
) -> tuple[dict[Path, Student], list[str]]:
    """Return the students in a class's zip, and the other files there."""
    files = _entries(path)
    _check_undamaged(list(files.values()))
    top = _past_wrappers(files, roster)
    own_files: dict[str, Listing] = {name: {} for name in _children(files, top)}
    strays = []
    for name, entry in files.items():
        child, _, rest = name.removeprefix(top).partition("/")
        if child in own_files and not name.endswith("/"):
            own_files[child][rest or child] = entry
        elif not name.endswith("/"):
            strays.append(name)
    return {path / name: Student("", own) for name, own in own_files.items()}, strays
