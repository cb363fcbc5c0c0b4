"""Who handed in what: folders, files, zips, and the downloads of course sites."""

from __future__ import annotations

import contextlib
import os
import re
from collections import Counter
from collections.abc import Collection, Sequence
from pathlib import Path
from statistics import median_high
from typing import NamedTuple

from wordgrid.grade.handed_in import contents, sources
from wordgrid.grade.handed_in.contents import Entry, Listing
from wordgrid.handouts import course_of

_MOST_ENTRIES = 500_000  # in a whole download
_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"

# How each site names the entries of a download. `id` is the student's, `attempt`
# orders their attempts, and `file` is what they handed in, if anything.
_STAMP = r"_[^_/]+_(?P<attempt>\d{4}(-\d\d){5})"  # after "attempt", in any language
_PLUGIN = r"_assignsubmission_[a-z]+(_?/|_|$)"
_UPLOAD = r"_((?P<upload>\d+)_(?P<file>.+)|(?P<typed>text|link)\.html)"
_MORE = re.compile(_UPLOAD.removeprefix("_"))  # where a file's name should be
_SITES = [
    ("Moodle", rf"(?P<name>[^/]+)_(?P<id>\d+){_PLUGIN}(?P<file>.*)"),
    ("Gradescope", r"(?P<name>submission_(?P<id>\d+))/(?P<file>.*)"),
    ("Blackboard", rf"(?P<id>[^/]+?_[^/]+?){_STAMP}(\.txt|_(?P<file>.+))"),
    ("Canvas", rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+){_UPLOAD}"),
    ("Canvas", rf"(?P<name>[^/]*?)(?P<late>_LATE)?_(?P<id>\d+){_UPLOAD}"),
]
_TYPED = {"text": "typed text, not a file", "link": "a link, not a file"}
# Canvas marks a file name that a student has used before.
_CANVAS_MARK = re.compile(rf"-({_UUID}|\d+)(?=\.py$|\.zip$)")


class Student(NamedTuple):
    """A submission. It has an id if it came in a course site's download."""

    name: str
    files: Listing
    id: str = ""
    is_late: bool = False


class _Upload(NamedTuple):
    site: str
    fields: dict[str, str]  # from the entry's name
    entry: Entry


def gather(
    paths: Sequence[Path], programs: Collection[str]
) -> tuple[list[Student], list[str]]:
    """Return the students at some paths, and notes on what was found there."""
    uploads: list[_Upload] = []
    others: dict[Path, Listing] = {}
    skipped: list[str] = []
    for path in {os.path.abspath(path): path for path in paths}.values():
        if not path.exists():
            raise ValueError(f"{path}: not a folder or a file")
        files = _files_at(path, is_alone=len(paths) == 1)
        found, strays = _download(path, files, programs)
        if found:
            uploads += found
            skipped += strays
        elif path.name == "__MACOSX":
            continue
        elif path.is_dir() or contents.is_zip(path.name) or path.name in programs:
            others[path] = files
        elif len(paths) > 1:
            skipped.append(str(path))
        elif path.suffix == ".py":
            others[path] = files
        else:
            raise ValueError(f"{path}: not a folder, a zip or a Python file")

    students = named(others)
    notes = [f"{name} is no submission, so it gets no row" for name in skipped]
    for path, files in others.items():
        if len(others) == 1 and _is_a_class(files, programs):
            notes.append(f"{path} may be a whole class, but is in no known site's form")
    for site in dict.fromkeys(upload.site for upload in uploads):
        enrolled = _students([upload for upload in uploads if upload.site == site])
        count = "1 student" if len(enrolled) == 1 else f"{len(enrolled)} students"
        notes.append(f"a {site} download of {count}")
        students += enrolled
    if not students:
        raise ValueError("none of the paths is a submission")
    return students, notes


def named(submissions: dict[Path, Listing]) -> list[Student]:
    """Return submissions under their own names, or their paths if names repeat."""
    names = [os.path.basename(os.path.abspath(path)) for path in submissions]
    if len(set(names)) < len(names):
        names = [str(path) for path in submissions]
    return [Student(*pair) for pair in zip(names, submissions.values())]


def _is_a_class(files: Listing, programs: Collection[str]) -> bool:
    """Tell whether one submission holds several programs, and none is the clear one."""
    for program in programs:
        try:
            sources.around(files, program)
        except contents.Unusable:
            with contextlib.suppress(contents.Unusable):
                names = contents.opened(files)
                return sum(name.endswith((program, ".zip")) for name in names) > 1
    return False


def files_at(path: Path) -> Listing:
    """Return a folder's files, or a lone file with any companions beside it."""
    if path.is_dir():
        return contents.of_folder(path)
    if path.suffix != ".py" and path.is_file():  # Any link to it is the staff's own.
        return {path.name: Entry(path.stat().st_size, path.read_bytes)}
    files = contents.of_file(path, path.parent)
    for name in course_of(path.name).companions:
        files |= contents.of_file(path.with_name(name), path.parent)
    return files


def _files_at(path: Path, is_alone: bool) -> Listing:
    if is_alone and path.is_file() and contents.is_zip(path.name):
        try:
            contents.of_zip(str(path), path)
        except contents.Unusable as error:  # It may be the whole class.
            raise ValueError(error) from None
    return files_at(path)


def _download(
    path: Path, files: Listing, programs: Collection[str]
) -> tuple[list[_Upload], list[str]]:
    """Return the uploads at a path and the other files there, if it is a download."""
    own_name = os.path.basename(os.path.abspath(path))
    if upload := _upload(own_name, files.get(own_name, Entry(0, bytes))):
        if path.is_file():  # as from download/*
            return [upload], []
        if upload.site == "Moodle":
            inside = {f"{own_name}/{name}": files[name] for name in files}
            files = inside or {own_name: upload.entry}
    elif path.is_file() and contents.is_zip(path.name):
        try:
            files = contents.of_zip(str(path), path)
        except contents.Unusable:
            return [], []
        if len(files) > _MOST_ENTRIES:
            raise ValueError(f"{path}: is past the limit of {_MOST_ENTRIES:,} entries")
        files = contents.plain(files)
    if any(program in files for program in programs):
        return [], []

    found = {name: _upload(name, entry) for name, entry in files.items()}
    sites = Counter(upload.site for upload in found.values() if upload)
    site = max(sites, key=sites.__getitem__, default="")
    uploads = [upload for upload in found.values() if upload and upload.site == site]
    others = (name for name, up in found.items() if not (up and up.site == site))
    strays = [name for name in others if not name.endswith("/")]
    # A student's own file may look like an upload, as test_1_2_a.py does.
    is_program_astray = any(name.rpartition("/")[2] in programs for name in strays)
    if is_program_astray and len(uploads) <= len(strays):
        return [], []
    for upload in uploads if path.is_file() else []:
        try:  # Damage to a download is no student's fault.
            if upload.entry.size <= contents.MOST_ZIP_BYTES:
                upload.entry.read()
        except contents.Unusable as error:
            raise ValueError(f"{error}; download it again") from None
    return uploads, strays


def _upload(name: str, entry: Entry) -> _Upload | None:
    """Return what an entry's name says, past any folders that the download is in."""
    for site, pattern in _SITES:
        if match := re.fullmatch(r"(?:[^/]*/)*?" + pattern, name):
            return _Upload(site, match.groupdict(""), entry)
    return None


def _students(uploads: list[_Upload]) -> list[Student]:
    """Return a student for each id in one site's uploads, with their latest files."""
    title = _blackboard_title(uploads) if uploads[0].site == "Blackboard" else ""
    if uploads[0].site == "Canvas":
        fields = (upload.fields for upload in uploads)
        clear = [each["upload"] for each in fields if not _MORE.match(each["file"])]
        usual = median_high(map(len, filter(None, clear))) if any(clear) else 0
        uploads = [u._replace(fields=_regrouped(u.fields, usual)) for u in uploads]
    by_id: dict[str, list[_Upload]] = {}
    for upload in uploads:
        by_id.setdefault(upload.fields["id"].removeprefix(title), []).append(upload)

    students = []
    for id, theirs in by_id.items():
        latest = max(upload.fields.get("attempt", "") for upload in theirs)
        theirs.sort(key=lambda upload: int(upload.fields.get("upload") or 0))
        last = (up for up in theirs if up.fields.get("attempt", "") == latest)
        files = {_own_name(up): up.entry for up in last if _own_name(up)}
        name = theirs[0].fields.get("name") or id
        is_late = any(upload.fields.get("late") for upload in theirs)
        students.append(Student(name, contents.plain(files), id, is_late))

    namesakes = Counter(student.name for student in students)
    for index, student in enumerate(students):
        if namesakes[student.name] > 1:
            students[index] = student._replace(name=f"{student.name}_{student.id}")
    return sorted(students, key=lambda student: student.name.casefold())


def _regrouped(fields: dict[str, str], usual: int) -> dict[str, str]:
    """Move a small number from a Canvas id to the name, as in team_1_13_503_a.py.

    A file's own name may start with a number too, so the upload's id is taken to be
    the number whose digits are nearer the `usual` count, if that is known.
    """
    more = _MORE.match(fields["file"])
    if not more or len(fields["id"]) > 3 or fields["late"] or fields["name"] == "anon":
        return fields
    first, second = len(fields["upload"]), len(more["upload"] or "")
    is_nearer = abs(second - usual) <= abs(first - usual)
    if second and not (is_nearer if usual else first <= second < 10):
        return fields
    moved = {"name": f"{fields['name']}_{fields['id']}", "id": fields["upload"]}
    return _regrouped(fields | more.groupdict("") | moved, usual)


def _own_name(upload: _Upload) -> str:
    name = upload.fields["file"] or _TYPED.get(upload.fields.get("typed", ""), "")
    return _CANVAS_MARK.sub("", name) if upload.site == "Canvas" else name


def _blackboard_title(uploads: list[_Upload]) -> str:
    """Return the TITLE_ of TITLE_USERNAME, though both may hold underscores."""
    for upload in uploads:
        if not upload.fields["file"] and upload.entry.size < contents.MIB:
            try:
                receipt = upload.entry.read().decode(errors="replace")
            except contents.Unusable:
                continue
            user = re.match(r".*\((.+?)\)\s*$", receipt, re.MULTILINE)
            if user and upload.fields["id"].endswith(f"_{user[1]}"):
                return upload.fields["id"].removesuffix(user[1])
    shared = os.path.commonprefix([upload.fields["id"] for upload in uploads])
    return shared[: shared.rfind("_") + 1]
