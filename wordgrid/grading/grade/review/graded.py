"""graded/NAME/ holds a submission's files as graded, and nothing of older work.

A record says what we wrote there. A file that a person has added is let be, and
one that they have edited is moved to kept/.
"""

from __future__ import annotations

import json
import os
import posixpath
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from wordgrid.common import saving
from wordgrid.common.console import say
from wordgrid.grading.grade.rows import Row
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.program import Unmarked
from wordgrid.grading.marker.running.run import Files
from wordgrid.grading.marker.work import copies, sources
from wordgrid.grading.marker.work.copies import Copy

_NOT_OURS = ""  # in place of a digest


def files_of(row: Row, assignment: Assignment) -> tuple[Files, Files]:
    """Return the code that was graded, with the program first; and its tests' data."""
    copy = row.marks.evidence.copy
    try:
        if not copy.sources:  # It could not be graded, so staff will want to see why.
            handed_in, _ = copies.unzipped(row.version.files if row.version else {})
            return sources.python_files(copies.within(handed_in, "")), {}
        data = sources.data_files(copy.files) if assignment.tests else {}
    except (OSError, Unmarked):
        data = {}
    # Another copy below this one would keep the folder from serving as `work`.
    below = [x for x in copy.sources if x.endswith(f"/{assignment.program}")]
    others = tuple(x.removesuffix(assignment.program) for x in below if x[:3] != "../")

    def placed(files: Files, first: Iterable[str] = ()) -> Files:
        names = (x for x in [*first, *sorted(files)] if x in files)
        return {path_of(x, copy): files[x] for x in names if not x.startswith(others)}

    real = {name: data[name] for name in data if not copy.files[name].is_link}
    return placed(copy.sources, first=copy.names.values()), placed(real)


def path_of(name: str, copy: Copy) -> str:
    """Return a file's path from the lowest folder that holds all of a copy."""
    height = max((each.count("../") for each in copy.sources), default=0)
    above = copy.folder.split("/")[:-1][-height:] if height else []
    return posixpath.normpath("/".join([*above, name]))


def update(review: Path, name: str, files: dict[str, bytes], record: Path) -> None:
    """Make a submission's folder hold some files."""
    folder = review / "graded" / name
    _, written = _read(record)
    for path in written.keys() - files.keys():
        _clear(review, folder / path, written[path])
    digests = {}
    for path, data in files.items():
        target = folder / path
        if _holds(target, _digest(data)):  # A person may have made it so.
            digests[path] = written.get(path, _NOT_OURS)
            continue
        _clear(review, target, written.get(path, _NOT_OURS))
        for above in reversed(target.parents):
            is_in_the_way = above.is_symlink() or above.is_file()
            if is_in_the_way and above.is_relative_to(folder):
                _keep(review, above)
        target.parent.mkdir(parents=True, exist_ok=True)
        saving.write(target, [data])
        digests[path] = _digest(data)
    saving.write(record, [json.dumps([name, digests]).encode()])


def remove(review: Path, record: Path) -> None:
    """Take away the files of a submission that is no longer graded."""
    name, _ = _read(record)
    if name:
        update(review, name, {}, record)
        record.unlink()


def _read(record: Path) -> tuple[str, dict[str, str]]:
    """Return a folder's name, and the digest of each file that we wrote in it."""
    try:
        name, digests = json.loads(record.read_bytes())
    except (FileNotFoundError, ValueError):
        return "", {}
    return name, digests


def _clear(review: Path, path: Path, ours: str) -> None:
    """Delete a file if it is as we wrote it, and otherwise keep it elsewhere."""
    if _holds(path, ours):
        path.unlink()
    elif os.path.lexists(path):
        _keep(review, path)
    with suppress(OSError):  # It removes only folders that are empty.
        os.removedirs(path.parent)


def _keep(review: Path, path: Path) -> None:
    kept = saving.free_name(review / "kept" / path.relative_to(review / "graded"))
    kept.parent.mkdir(parents=True, exist_ok=True)
    path.rename(kept)
    say([f"{path} is not as wordgrid wrote it, so it is kept as {kept}"])


def _holds(path: Path, digest: str) -> bool:
    is_plain = path.is_file() and not path.is_symlink()
    return is_plain and _digest(path.read_bytes()) == digest


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
