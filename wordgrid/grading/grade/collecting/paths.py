"""The paths that staff name, and the zips among them that may hold a class."""

from __future__ import annotations

import os
from pathlib import Path

from wordgrid.grading.marker.work import contents
from wordgrid.grading.marker.work.contents import Entry, Listing

_MOST_ENTRIES = 500_000  # in a whole download


def zip_entries(path: Path) -> Listing:
    """Return what is in a zip that may hold a class; nothing, if it is damaged."""
    try:
        entries = contents.of_zip(str(path), path)
    except contents.Unusable:
        return {}
    if len(entries) > _MOST_ENTRIES:
        raise ValueError(f"{path}: is past the limit of {_MOST_ENTRIES:,} entries")
    return contents.plain(entries)


def check_undamaged(entries: list[Entry]) -> None:
    """Refuse damage to a whole class's zip, which is no student's fault."""
    for entry in entries:
        try:
            if entry.size <= contents.MOST_ZIP_BYTES:
                entry.read()
        except contents.Unusable as error:
            raise ValueError(f"{error}; download it again") from None


def own_name(path: Path) -> str:
    return os.path.basename(os.path.abspath(path))  # That of . is the folder's.


def is_zip_file(path: Path) -> bool:
    return path.is_file() and contents.is_zip(path.name)
