"""Writing files without destroying anything."""

from __future__ import annotations

import contextlib
import os
import stat
from collections.abc import Iterable
from pathlib import Path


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
    if not _is_device(path):
        try:
            _draft(path).touch(exist_ok=False)
            _draft(path).unlink()
        except OSError as error:
            raise ValueError(f"{path}: cannot be written: {error.strerror}") from None


def save(path: Path, pieces: Iterable[bytes]) -> None:
    """Write a whole file, or else leave the old one as it was and name it."""
    in_place = _is_device(path)
    draft = path if in_place else _draft(path)
    try:
        with open(draft, "wb" if in_place else "xb") as file:
            file.writelines(pieces)
        if not in_place:
            if path.exists():
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            draft.replace(os.path.realpath(path))
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from None
    finally:
        if not in_place:
            with contextlib.suppress(OSError):
                draft.unlink()


def _is_device(path: Path) -> bool:
    """Tell whether a path is a pipe or the like, which renaming would remove."""
    return path.exists() and (not path.is_file() or path.parent == Path("/dev"))


def _draft(path: Path) -> Path:
    """Return a spare name beside the file that a path leads to."""
    target = Path(os.path.realpath(path))
    return target.with_name(f".{hash(target.name):x}.{os.getpid()}.draft")
