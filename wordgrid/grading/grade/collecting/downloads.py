"""The downloads of course sites: whose each file is, by the way that it is named."""

from __future__ import annotations

import os
import re
from collections import Counter
from collections.abc import Iterable
from datetime import datetime
from difflib import SequenceMatcher
from statistics import median_high
from typing import NamedTuple

from wordgrid.grading.grade.collecting.submission import Revision, Submission
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.work import contents
from wordgrid.grading.marker.work.contents import Entry, Listing
from wordgrid.grading.marker.work.sources import (
    LEAST_LIKENESS,
    WORK_ENDINGS,
    base_name,
    gist,
)

CANVAS, BLACKBOARD, MOODLE, GRADESCOPE = "Canvas", "Blackboard", "Moodle", "Gradescope"

_FOLDERS = r"(?:[^/]*/)*?"  # that a download has been put in
_CANVAS_END = (
    r"((?P<number>\d+)_(?P<file>.+)"  # 501_funcs.py
    r"|(?P<typed>text|link)\.html)"  # text.html
)
_PATTERNS = [
    # Student One_11_assignsubmission_file/funcs.py
    (
        MOODLE,
        r"(?P<name>[^/]+)_(?P<id>\d+)_assignsubmission_[a-z]+(_?/|_|$)(?P<file>.*)",
    ),
    # submission_11/funcs.py
    (GRADESCOPE, r"(?P<name>submission_(?P<id>\d+))/(?P<file>.*)"),
    # Project 4_s11_attempt_2026-03-01-09-00-00_funcs.py, in any language.
    # The receipt has only .txt after the time.
    (
        BLACKBOARD,
        r"(?P<id>[^/]+?_[^/]+?)_[^_/]+_(?P<attempt>\d{4}(-\d\d){5})(\.txt|_(?P<file>.+))",
    ),
    # LATE_anon_7x_501_funcs.py
    (CANVAS, rf"(?P<late>LATE_)?(?P<name>anon)_(?P<id>[^\W_]+)_{_CANVAS_END}"),
    # onestudent_LATE_11_501_funcs.py
    (CANVAS, rf"(?P<name>[^/]*?)(?P<late>_LATE)?_(?P<id>\d+)_{_CANVAS_END}"),
]
_TYPED = {"text": "typed text, not a file", "link": "a link, not a file"}
# Canvas marks a name that a student has used before: funcs-1.py, or puzzle0-UUID.
_UUID = r"[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"
_CANVAS_MARK = re.compile(rf"-({_UUID}|\d+)(?=(\.\w+)?$)")
_LONGEST_GROUP_NUMBER = 3  # digits in the 1 of team_1
_LONGEST_UPLOAD_NUMBER = 9  # digits; a longer one is a student's ID in a file's name
_RECEIPT_NAME = re.compile(r".*\((?P<user>.+?)\)\s*$", re.MULTILINE)  # Name: A B (s11)


class Upload(NamedTuple):
    """An entry of a download, and what its name says."""

    site: str
    entry: Entry
    id: str  # the student's; in Blackboard, after the assignment's title
    name: str = ""  # the student's
    file: str = ""  # what they handed in, if anything
    original: str = ""  # that name, less any mark of Canvas's
    attempt: str = ""  # Blackboard's time
    number: str = ""  # Canvas's for the upload, which grows with time
    typed: str = ""  # Canvas's kind of entry that is no file
    late: str = ""


def upload(name: str, entry: Entry, assignment: Assignment) -> Upload | None:
    """Return what an entry's name says, if any site names its entries so."""
    for site, pattern in _PATTERNS:
        if match := re.fullmatch(_FOLDERS + pattern, name):
            found = Upload(site, entry, **match.groupdict(""))
            # ex_3_1_loops.py may be the very program, and no loops.py of "ex".
            whole, part = (_likeness(x, assignment) for x in (name, found.file))
            is_own = site == CANVAS and whole > part and whole >= LEAST_LIKENESS
            return None if is_own else found
    return None


def _likeness(path: str, assignment: Assignment) -> float:
    """Return how like one of the assignment's own a file's name is, from 0 to 1."""
    names = assignment.file_names
    return max(SequenceMatcher(None, gist(path), gist(x)).ratio() for x in names)


def uploads_in(
    files: Listing, assignment: Assignment
) -> tuple[list[Upload], list[str]]:
    """Return the uploads among some files and the others, if they are a download."""
    if assignment.program in files:
        return [], []
    named = {
        x: up for x, entry in files.items() if (up := upload(x, entry, assignment))
    }
    if not named:
        return [], []
    site, _ = Counter(each.site for each in named.values()).most_common(1)[0]
    uploads = {name: each for name, each in named.items() if each.site == site}
    strays = [name for name in files if name not in uploads and not name.endswith("/")]
    if assignment.program in map(base_name, strays):
        # It may have been unpacked there, but then some upload holds it too.
        likely = (
            _likeness(x.file, assignment) >= LEAST_LIKENESS for x in uploads.values()
        )
        if not (any(likely) or any(map(contents.is_zip, uploads))):
            return [], []
    # Only Canvas's names are plain enough for a student's own file to have by chance.
    if site == CANVAS:
        folder = next(iter(uploads)).rpartition("/")[0] + "/"
        others = {name.removeprefix(folder).partition("/")[0] for name in strays}
        if len(uploads) <= len(others) or not hold_work(uploads.values()):
            return [], []
    return list(uploads.values()), strays


def hold_work(uploads: Iterable[Upload]) -> bool:
    """Tell a class's uploads from pictures that are only named like them."""
    return any(
        x.site != CANVAS or x.typed or x.file.lower().endswith(WORK_ENDINGS)
        for x in uploads
    )


def submissions(uploads: list[Upload], assignment: Assignment) -> list[Submission]:
    """Return a submission for each id in one site's uploads, with its latest files."""
    if uploads[0].site == BLACKBOARD:
        title = _blackboard_title(uploads)
        uploads = [each._replace(id=each.id.removeprefix(title)) for each in uploads]
    elif uploads[0].site == CANVAS:
        usual_digits = _usual_digits(uploads)
        own_names = assignment.file_names
        uploads = [_restored(each, usual_digits, own_names) for each in uploads]
    by_id: dict[str, list[Upload]] = {}
    for each in sorted(uploads, key=lambda each: int(each.number or 0)):
        by_id.setdefault(each.id, []).append(each)

    enrolled = [_student(theirs) for theirs in by_id.values()]
    namesakes = Counter(submission.name for submission in enrolled)
    for index, submission in enumerate(enrolled):
        if namesakes[submission.name] > 1:
            enrolled[index] = submission._replace(
                name=f"{submission.name}_{submission.id}"
            )
    return sorted(enrolled, key=lambda submission: submission.name.casefold())


def _student(theirs: list[Upload]) -> Submission:
    # Blackboard gives a receipt even for an attempt with no file, which is no hand-in.
    with_files = [each for each in theirs if each.file] or theirs
    latest_first = sorted({each.attempt for each in with_files}, reverse=True)
    files = {
        attempt: _files([each for each in theirs if each.attempt == attempt])
        for attempt in latest_first
    }
    attempts: list[Revision] = []
    for stamp in latest_first:
        if time := _time_of(stamp):
            name, until = f"attempt {stamp}", attempts[-1].time if attempts else None
            attempts.append(Revision(name, time, files[stamp].copy, until))
    return Submission(
        name=theirs[0].name or theirs[0].id,
        files=files[latest_first[0]],
        id=theirs[0].id,
        is_late=any(each.late for each in theirs),
        site=theirs[0].site,
        attempts=attempts,
    )


def _time_of(attempt: str) -> datetime | None:
    """Return the time in Blackboard's stamp. It names no zone, so ours is taken."""
    try:
        return datetime.strptime(attempt, "%Y-%m-%d-%H-%M-%S").astimezone()
    except (ValueError, OverflowError, OSError):
        return None


def _files(uploads: list[Upload]) -> Listing:
    """Return some uploads by the names that the student gave them."""
    files = {}
    for each in uploads:
        name = each.file or _TYPED.get(each.typed, "")
        if each.site != CANVAS:
            files[name] = each.entry
            continue
        files[each.original or name] = each.entry
        if not name.endswith((".py", ".zip")):  # Its tests may really open grid-1.txt.
            files[name] = each.entry
    return contents.plain(files)


def _usual_digits(uploads: list[Upload]) -> int:
    """Return how long Canvas's upload numbers are, by the names that are clear."""
    lengths = [
        len(each.number)
        for each in uploads
        if each.number and not re.match(_CANVAS_END, each.file)
    ]
    return median_high(lengths) if lengths else 0


def _restored(each: Upload, usual_digits: int, own_names: list[str]) -> Upload:
    """Return one of Canvas's uploads with the name that the student gave its file."""
    if each.file in own_names:  # It may be lab-3.py, or 3_loops.py.
        return each._replace(original=each.file)
    if _CANVAS_MARK.sub("", each.file) not in own_names:
        each = _regrouped(each, usual_digits)
    is_own = each.file in own_names
    return each._replace(
        original=each.file if is_own else _CANVAS_MARK.sub("", each.file)
    )


def _regrouped(each: Upload, usual_digits: int) -> Upload:
    """Read team_1_13_503_a.py as the upload 503 of team_1, whose id is 13.

    It could also be the file 503_a.py of team, whose id is 1. So the upload's
    number is taken to be the one with more nearly the usual count of digits.
    """
    rest = re.match(_CANVAS_END, each.file)
    may_be_a_group = len(each.id) <= _LONGEST_GROUP_NUMBER and each.name != "anon"
    if not rest or each.late or not may_be_a_group:
        return each
    if rest["number"]:
        first, second = len(each.number), len(rest["number"])
        if usual_digits:
            is_second = abs(second - usual_digits) <= abs(first - usual_digits)
        else:
            is_second = first <= second <= _LONGEST_UPLOAD_NUMBER
        if not is_second:
            return each
    shifted = each._replace(
        name=f"{each.name}_{each.id}",
        id=each.number,
        number=rest["number"] or "",
        file=rest["file"] or "",
        typed=rest["typed"] or "",
    )
    return _regrouped(shifted, usual_digits)


def _blackboard_title(uploads: list[Upload]) -> str:
    """Return the TITLE_ of TITLE_USERNAME, though both may hold underscores."""
    for each in uploads:
        user = "" if each.file else _user_in_receipt(each.entry)
        if user and each.id.endswith(f"_{user}"):
            return each.id.removesuffix(user)
    shared = os.path.commonprefix([each.id for each in uploads])
    return shared[: shared.rfind("_") + 1]


def _user_in_receipt(receipt: Entry) -> str:
    try:
        text = receipt.read() if receipt.size < contents.MIB else b""
    except contents.Unusable:
        return ""
    first_line = _RECEIPT_NAME.match(text.decode(errors="replace"))
    return first_line["user"] if first_line else ""
