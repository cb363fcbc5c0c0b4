"""The files of a case folder, each read once and only if it is asked for."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from wordgrid.grading.marker.cases import cleaned, is_text
from wordgrid.grading.marker.running.run import Files

_HIDDEN_ELSEWHERE = ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")
_PARTS = ("inputs", "expected", "prompts", "status", "written", "data", "checks")


class CaseFiles:
    """A name is a path from the folder, such as inputs/a."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.paths = {x.name: x for x in folder.glob("*") if x.is_file()}
        for part in _PARTS:
            below = files_below(folder / part)
            self.paths |= {f"{part}/{name}": path for name, path in below.items()}
        self.used: Files = {}  # all that have been read
        self._texts: Files = {}

    def within(self, part: str) -> list[str]:
        """Return the names below a subfolder, each from there."""
        names = (name for name in self.paths if name.startswith(f"{part}/"))
        return in_order(name.removeprefix(f"{part}/") for name in names)

    def data(self, name: str) -> bytes:
        """Return a file byte for byte."""
        if name not in self.used:
            self.used[name] = self.paths[name].read_bytes()
        return self.used[name]

    def text(self, name: str) -> bytes:
        """Return a text as it would be if it were cleanly saved."""
        if name not in self._texts:
            if not is_text(self.data(name)):
                raise ValueError(
                    f"{self.paths[name]}: is not UTF-8 text; save it as UTF-8"
                )
            self._texts[name] = cleaned(self.data(name))
        return self._texts[name]

    def expected(self, name: str, case: str) -> bytes:
        """Return the output that a case must have."""
        if f"expected/{name}" not in self.paths:
            path = self.folder / "expected" / name
            raise ValueError(f"{path}: missing, but {case} needs it")
        return self.text(f"expected/{name}")

    @contextmanager
    def reading(self, name: str) -> Iterator[str]:
        """Yield a text, and put its path before any complaint about it."""
        text = self.text(name).decode()
        try:
            yield text
        except ValueError as error:
            raise ValueError(f"{self.paths[name]}: {error}") from None


def files_below(folder: Path) -> dict[str, Path]:
    """Return the files in a folder and in those below it, less any that are hidden."""
    paths = {x.relative_to(folder).as_posix(): x for x in sorted(folder.rglob("*"))}
    return {
        name: path
        for name, path in paths.items()
        if path.is_file() and not any(map(_is_hidden, name.split("/")))
    }


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in _HIDDEN_ELSEWHERE


def in_order(names: Iterable[str]) -> list[str]:
    """Return names sorted with their numbers taken as numbers."""

    def padded(name: str) -> str:
        return re.sub(r"\d+", lambda number: number[0].zfill(9), name)

    return sorted(names, key=lambda name: (padded(name), name))
