"""The fresh folder in which one run takes place.

stdin, and our module `start`
work/    the student's files, as they lay
"""

from __future__ import annotations

import marshal
import os
import pkgutil
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import MAGIC_NUMBER
from pathlib import Path

from wordgrid.grading.marker.running import disk, processes
from wordgrid.grading.marker.running.run import EVERY_NEW_FILE, Files, Run

START = "_wordgrid_start"
_PYC_HEADER = MAGIC_NUMBER + bytes(12)  # Without its source, a .pyc needs no date.


class Scratch:
    """Made, filled and removed by `fresh`."""

    def __init__(self, top: str, run: Run) -> None:
        self.top, self.stdin = Path(top), os.path.join(top, "stdin")
        self.work = os.path.join(top, "work")
        self.folder = os.path.normpath(os.path.join(self.work, run.folder))
        self._run = run
        self._given = run.sources | run.data | run.files
        self.room = disk.allowance([run.stdin, _start(), *self._given.values()])

    def fill(self, user: int | None) -> None:
        """Write the run's files, as those of any spare user."""
        files = {
            os.path.normpath(os.path.join(self.folder, name)): data
            for name, data in self._given.items()
        }
        for folder in {self.folder, *map(os.path.dirname, files)}:
            os.makedirs(folder, exist_ok=True)
        files[self.stdin] = self._run.stdin
        files[os.path.join(self.top, f"{START}.pyc")] = _start()
        for path, data in files.items():
            with open(path, "wb") as file:
                file.write(data)
        if user is not None:
            for each in [*self.top.rglob("*"), self.top]:
                os.chown(each, user, user)

    def is_overfilled(self) -> bool:
        """Tell whether the run has written more than it may."""
        return disk.holds_more(self.top, self.room)

    def without_paths(self, traceback: str) -> str:
        """Return a traceback with each file's path from the program's folder."""
        above = "../" * self._run.folder.count("/")
        own = traceback.replace(self.folder + os.sep, "")
        return own.replace(self.work + os.sep, above)

    def written(self) -> Files:
        """Return the files that are to be read back, once the run has ended."""
        if self._run.read_back != EVERY_NEW_FILE:
            return self._read(self._run.read_back)
        folder = Path(self.folder)
        every = self._read(x.relative_to(folder).as_posix() for x in folder.rglob("*"))
        return {x: every[x] for x in sorted(every) if every[x] != self._given.get(x)}

    def _read(self, names: Iterable[str]) -> Files:
        found = {}
        for name in names:
            # We can read what the run cannot, so its links must not lead us outside.
            path = Path(os.path.realpath(os.path.join(self.folder, name)))
            is_own = path.is_relative_to(self.top) and os.path.isfile(path)
            if is_own and os.access(path, os.R_OK):
                found[name] = path.read_bytes()
        return found


@contextmanager
def fresh(run: Run, user: int | None) -> Iterator[Scratch]:
    """Yield a folder with a run's files in it."""
    # Resolved, as it will be in a traceback.
    scratch = Scratch(os.path.realpath(tempfile.mkdtemp(prefix="wordgrid-")), run)
    try:
        try:
            scratch.fill(user)
        except OSError as error:
            raise disk.failure(error, scratch.top) from None
        yield scratch
    finally:
        processes.remove(scratch.top)


@cache
def _start() -> bytes:
    """Return `start` compiled, which spares each run a millisecond."""
    source = pkgutil.get_data(__package__, "start.py") or b""
    code = compile(source, "<wordgrid/start>", "exec", dont_inherit=True)
    return _PYC_HEADER + marshal.dumps(code)
