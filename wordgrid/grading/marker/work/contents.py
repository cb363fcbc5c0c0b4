"""The files in a folder or a zip, listed without being read or unpacked."""

from __future__ import annotations

import io
import os
import re
import struct
import zipfile
import zlib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from wordgrid.grading.marker.assignment import Assignment

MIB = 2**20
MOST_ZIP_BYTES = 64 * MIB
_MOST_ENTRIES = 20_000  # in all of one student's zips
_MOST_UNPACKED = 256 * MIB  # likewise
# zipfile reports damage, passwords and unknown features in all of these ways.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, struct.error),
    *(EOFError, OSError, OverflowError, RuntimeError, ValueError),
)
_VENV = ("bin", "include", "Include", "lib", "Lib", "lib64", "Scripts", "share")
_NOT_ON_WINDOWS = re.compile(
    r'(?i)[<>:"|?*\0-\x1f]'  # a character that no name may have
    r"|(^|/)(con|prn|aux|nul|com\d|lpt\d)([./]|$)"  # a device, such as aux.py
)
_LONGEST_NAME, _LONGEST_PATH = 255, 767  # bytes; macOS allows 1,024 in all


class Unusable(OSError):
    """A fault in what a student handed in, as opposed to one of the grader's."""


class Entry(NamedTuple):
    """A file's size, and the way to get its bytes."""

    size: int
    read: Callable[[], bytes]
    is_link: bool = False  # that was not followed
    id: str = ""  # git's name for its bytes, if it is from a commit


NOTHING = Entry(0, bytes)


Listing = dict[str, Entry]  # by path, with "/" between folders and after an empty one


def outward_link(name: str) -> Listing:
    """Return the entry for a link that could lead to another student's work."""
    entry = NOTHING._replace(is_link=True)
    return {f"{name} (a link that leaves the folder)": entry}


def unfollowed_link(name: str) -> Listing:
    """Return the entry for any other link that is not taken as a file."""
    return {f"{name} (a link, not a file)": NOTHING._replace(is_link=True)}


def nested_repository(name: str) -> Listing:
    """Return the entry for a folder that had a .git of its own when it was added."""
    why = "pushed only as a nested repository, without its files"
    return {f"{name} ({why})": NOTHING._replace(is_link=True)}


def of_file(path: Path, top: Path, follow_links: bool = True) -> Listing:
    """Return the entry for a file in a student's folder, unless it is a link out."""
    name = path.relative_to(top).as_posix()
    if path.is_symlink():
        if not Path(os.path.realpath(path)).is_relative_to(os.path.realpath(top)):
            return outward_link(name)
        if not (follow_links and os.path.isfile(path)):
            return unfollowed_link(name)
    if not os.path.isfile(path):
        return {}
    return {name: Entry(path.stat().st_size, path.read_bytes)}


def of_folder(top: Path, follow_links: bool = True) -> Listing:
    """Return a folder's files, less hidden folders and virtual environments.

    What cannot be listed or followed is an empty entry, whose name says so.
    """
    listing = {}
    waiting = [top] if top.is_dir() else []
    while waiting:
        folder = waiting.pop()
        if not os.access(folder, os.R_OK | os.X_OK):
            listing[f"{folder.name} (an unreadable folder)"] = NOTHING
            continue
        paths = [
            path
            for path in sorted(folder.iterdir())
            if _is_plain(path.relative_to(top).as_posix())
        ]
        if not paths and folder != top:
            listing[f"{folder.relative_to(top).as_posix()}/"] = NOTHING
        if folder / "pyvenv.cfg" in paths:
            paths = [path for path in paths if path.name not in _VENV]
        for path in paths:
            if os.path.isdir(path) and not path.is_symlink():
                waiting.append(path)
            else:
                listing |= of_file(path, top, follow_links)
    return listing


def of_path(path: Path, assignment: Assignment) -> Listing:
    """Return a folder's files, or a lone file with any companions beside it."""
    if path.is_dir():
        return of_folder(path)
    if path.suffix != ".py" and path.is_file():  # Any link to it is the staff's own.
        return {path.name: Entry(path.stat().st_size, path.read_bytes)}
    files = of_file(path, path.parent)
    if assignment.program == path.name:
        for name in assignment.companions:
            files |= of_file(path.with_name(name), path.parent)
    return files


def of_zip(label: str, file: Path | io.BytesIO) -> Listing:
    """Return every entry of a zip, even those that are not plain."""
    try:
        archive = zipfile.ZipFile(file)  # It stays open for as long as its entries.
    except _DAMAGE:
        raise Unusable(f"{label} is damaged, or is not a zip") from None
    entries = {}
    for item in archive.infolist():
        name = item.filename.replace("\\", "/").removeprefix("./")
        entries[name] = Entry(item.file_size, partial(_unpack, archive, item, label))
    return entries


def with_zips_opened(listing: Listing) -> Listing:
    """Return a student's files with each zip replaced by a folder of its entries."""
    inside = {name: entry for name, entry in listing.items() if not is_zip(name)}
    for label in filter(is_zip, listing):
        if listing[label].size > MOST_ZIP_BYTES:
            raise Unusable(f"{label} is past the limit of {MOST_ZIP_BYTES // MIB} MiB")
        entries = of_zip(label, io.BytesIO(listing[label].read()))
        inside.update({f"{label}/{name}": entry for name, entry in entries.items()})
        if len(inside) > _MOST_ENTRIES:
            raise Unusable(f"{label} is past the limit of {_MOST_ENTRIES:,} entries")
        if sum(entry.size for entry in inside.values()) > _MOST_UNPACKED:
            limit = f"{_MOST_UNPACKED // MIB} MiB"
            raise Unusable(f"{label} unpacks to more than the limit of {limit}")
    return plain(inside)


def plain(listing: Listing) -> Listing:
    """Return a listing less what `of_folder` would pass over, were it unpacked."""
    homes = [n.removesuffix("pyvenv.cfg") for n in listing if n.endswith("pyvenv.cfg")]
    installed = tuple(f"{home}{part}/" for home in homes for part in _VENV)
    own = (name for name in listing if not name.startswith(installed))
    return {name: listing[name] for name in own if _is_plain(name)}


def is_zip(name: str) -> bool:
    """Tell whether a file's name is that of a zip."""
    return name.lower().endswith(".zip")


def _is_plain(name: str) -> bool:
    """Tell whether a path is in plain sight, stays in its folder and can be created."""
    if os.name == "nt" and _NOT_ON_WINDOWS.search(name):
        return False
    parts = name.removesuffix("/").split("/")
    is_hidden = any(part.startswith((".", "__MACOSX")) for part in parts)  # or ..
    fits = all(0 < len(os.fsencode(part)) <= _LONGEST_NAME for part in parts)
    return fits and len(os.fsencode(name)) <= _LONGEST_PATH and not is_hidden


def _unpack(archive: zipfile.ZipFile, item: zipfile.ZipInfo, label: str) -> bytes:
    # Only these two methods can be stopped at the size that the entry claims.
    if item.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Unusable(f"{label} is not compressed in the usual way (deflate)")
    try:
        with archive.open(item) as file:
            return file.read(item.file_size + 1)
    except _DAMAGE:
        raise Unusable(f"{label} is damaged, or needs a password") from None
