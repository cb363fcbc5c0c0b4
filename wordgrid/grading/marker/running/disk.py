"""Keep a run from filling the disk, and a full disk from becoming a mark."""

from __future__ import annotations

import errno
import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path

MOST_MIB = 32  # that a run may write, beyond the files that it is given
_MOST_BYTES = MOST_MIB * 2**20
_BLOCK = 4_096  # bytes; even an empty file or folder takes up room
_NEXT_TO_NOTHING = 16 * _BLOCK
# How Python words it, here and on Windows
_NO_ROOM = re.compile(rf"\[(Errno ({errno.ENOSPC}|{errno.EDQUOT})|WinError 112)\]")


def allowance(contents: list[bytes]) -> int:
    """Return how large a folder may grow that starts with some files."""
    return _MOST_BYTES + sum(len(data) + 2 * _BLOCK for data in contents)


def largest_file(contents: Iterable[bytes] = ()) -> int:
    """Return the size at which the system stops one file, just past the allowance."""
    return _MOST_BYTES + 2**20 + max(map(len, contents), default=0)


def holds_more(folder: Path, most: int) -> bool:
    """Tell whether a folder has passed a size, or has been made impossible to weigh."""
    size, waiting = 0, [str(folder)]
    while waiting and size <= most:
        try:
            with os.scandir(waiting.pop()) as entries:
                for entry in entries:
                    size += _BLOCK + _size_of(entry)
                    if entry.is_dir(follow_symlinks=False):
                        waiting.append(entry.path)
        except (FileNotFoundError, NotADirectoryError):  # The run has just deleted it.
            continue
        except OSError:
            return os.name == "posix"  # Windows also refuses what is being deleted.
    return size > most


def _size_of(entry: os.DirEntry[str]) -> int:
    try:
        return entry.stat(follow_symlinks=False).st_size
    except FileNotFoundError:
        return 0


def complains(text: str) -> bool:
    """Tell whether a text has the error for a full disk. Any program can print that."""
    return bool(_NO_ROOM.search(text))


def check_has_room(folder: Path, has_complained: bool) -> None:
    """Raise an OSError if the disk had no room for what a run is allowed to write."""
    try:
        if shutil.disk_usage(folder).free < _NEXT_TO_NOTHING:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        if has_complained:  # A quota shows only when it is met.
            with tempfile.TemporaryFile(dir=folder.parent) as file:
                file.write(os.urandom(_MOST_BYTES))
    except OSError as error:
        raise failure(error, folder) from None


def failure(error: OSError, folder: Path) -> OSError:
    """Return an error in a run's folder as one of the place where those are made."""
    return OSError(error.errno, error.strerror, f"the temporary folder {folder.parent}")
