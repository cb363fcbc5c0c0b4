"""Reading what users name, and writing without destroying anything."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from wordgrid.course import funcs


def read(name: str) -> str:
    """Return a file's text; "-" is standard input."""
    with open(0 if name == "-" else name, "rb", closefd=name != "-") as file:
        return funcs.decode(file.read(funcs.MAX_BYTES + 1))


@contextmanager
def blame(name: str) -> Iterator[None]:
    """Put a file's name in front of any complaint about its contents."""
    try:
        yield
    except ValueError as error:
        shown = "standard input" if name == "-" else name
        raise ValueError(f"{shown}: {error}") from None


def check_output(path: Path, suffix: str, inputs: Iterable[str] = ()) -> None:
    """Refuse to write over an input, or over a file of some other kind."""
    if path.is_dir():
        raise ValueError(f"{path}: is a folder; name a {suffix} file")
    if not path.parent.is_dir():
        raise ValueError(f"{path}: its folder does not exist")
    if path.is_file() and path.stat().st_size:
        if any(os.path.exists(name) and path.samefile(name) for name in inputs):
            raise ValueError(f"{path}: is an input, so it will not be overwritten")
        if path.suffix.lower() != suffix:
            raise ValueError(f"{path}: exists, and only a {suffix} file is overwritten")
