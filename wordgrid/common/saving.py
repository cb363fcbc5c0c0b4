"""Writing files without destroying anything."""

from __future__ import annotations

import contextlib
import os
import re
import stat
from collections.abc import Iterable, Iterator
from itertools import chain, count
from pathlib import Path

from wordgrid.common.console import say

_RECORDS = ".wordgrid_written"
_NOT_IN_A_NAME = re.compile(r'[<>:"/\\|?*\0-\x1f]')  # on one system or another
_LONGEST_NAME = 240  # bytes, of 255; the rest is for its ending and any number


def check_output(path: Path, suffix: str, inputs: Iterable[str] = ()) -> None:
    """Refuse a path that cannot be written, an input, or a file of another kind."""
    if path.is_dir():
        raise ValueError(f"{path}: is a folder; name a {suffix} file")
    if not path.parent.is_dir():
        raise ValueError(f"{path}: its folder does not exist")
    if path.is_file() and path.stat().st_size:
        if any(os.path.exists(name) and path.samefile(name) for name in inputs):
            raise ValueError(f"{path}: is an input, so it will not be overwritten")
        if path.suffix.lower() != suffix:
            raise ValueError(f"{path}: exists, and only a {suffix} file is overwritten")
    if path.exists() and not os.access(path, os.W_OK):
        raise ValueError(f"{path}: is read-only")
    if not is_device(path):
        try:
            _draft(path).touch(exist_ok=False)
            _draft(path).unlink()
        except OSError as error:
            raise ValueError(f"{path}: cannot be written: {error.strerror}") from None


def save(
    path: Path,
    pieces: Iterable[bytes],
    always_keep: bool = False,
    top: Path | None = None,
) -> None:
    """Write a file for the user, having kept any that is not as we last wrote it.

    The record of that is beside the file, or else in `top`, a folder above it.
    """
    if is_device(path):
        write(path, pieces)
        return
    target = Path(os.path.realpath(path))
    record = _record_of(target, top or target.parent)
    with _drafted(path, pieces) as draft:
        new = _digest(draft)
        if target.exists() and target.stat().st_size:
            old = _digest(target)
            is_ours = record.is_file() and record.read_bytes() == old
            if old != new and (always_keep or not is_ours):
                why = (
                    "held something else" if is_ours else "is not as wordgrid wrote it"
                )
                kept = target.rename(free_name(target))
                say([f"{path} {why}, so it is kept as {kept.name}"])
        draft.replace(target)
    with contextlib.suppress(OSError):  # Without its record, a file is merely kept.
        make_own_folder(record.parent)
        write(record, [new])


def withdraw(path: Path) -> None:
    """Delete a file if it is as we saved it. Any other is kept under another name."""
    if not path.is_file():
        return
    target = Path(os.path.realpath(path))
    record = _record_of(target, target.parent)
    if record.is_file() and record.read_bytes() == _digest(target):
        target.unlink()
    else:
        kept = target.rename(free_name(target))
        say([f"{path} is not as wordgrid wrote it, so it is kept as {kept.name}"])


def write(path: Path, pieces: Iterable[bytes]) -> None:
    """Write a whole file, or else leave the old one as it was and name it."""
    if is_device(path):
        with _naming(path), open(path, "wb") as file:
            file.writelines(pieces)
    else:
        with _drafted(path, pieces) as draft:
            draft.replace(os.path.realpath(path))


def as_file_name(name: str) -> str:
    """Return a submission's name as one that a file can have on any system."""
    name = _NOT_IN_A_NAME.sub("_", name).lstrip(". ")
    while len(os.fsencode(name)) > _LONGEST_NAME:
        name = name[1:]  # The account is at its end.
    return name or "_"


def make_own_folder(folder: Path) -> None:
    """Make a folder for our own data, which git will ignore."""
    if not (folder / ".gitignore").exists():
        folder.mkdir(exist_ok=True)
        (folder / ".gitignore").write_text("*\n")


@contextlib.contextmanager
def _drafted(path: Path, pieces: Iterable[bytes]) -> Iterator[Path]:
    """Yield a complete new file beside a path, ready to be renamed over it."""
    draft = _draft(path)
    try:
        with _naming(path):
            with open(draft, "xb") as file:
                file.writelines(pieces)
            if path.exists():
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            yield draft
    finally:
        with contextlib.suppress(OSError):
            draft.unlink()


@contextlib.contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None


def _record_of(target: Path, top: Path) -> Path:
    """Return the file that holds the digest of what we last wrote to a path."""
    from hashlib import sha256  # Most runs save nothing.

    name = os.fsencode(os.path.relpath(target, top))
    return top / _RECORDS / sha256(name).hexdigest()


def _digest(path: Path) -> bytes:
    from hashlib import sha256

    digest = sha256()
    with path.open("rb") as file:
        while chunk := file.read(2**20):
            digest.update(chunk)
    return digest.hexdigest().encode()


def free_name(path: Path) -> Path:
    """Return the first free one of scores.csv, scores.1.csv, scores.2.csv, ..."""
    numbered = (path.with_name(f"{path.stem}.{n}{path.suffix}") for n in count(1))
    return next(name for name in chain([path], numbered) if not os.path.lexists(name))


def is_device(path: Path) -> bool:
    """Tell whether a path is a pipe or the like, which renaming would remove."""
    return path.exists() and (not path.is_file() or path.parent == Path("/dev"))


def _draft(path: Path) -> Path:
    """Return a spare name beside the file that a path leads to."""
    target = Path(os.path.realpath(path))
    return target.with_name(f".{hash(target.name):x}.{os.getpid()}.draft")
