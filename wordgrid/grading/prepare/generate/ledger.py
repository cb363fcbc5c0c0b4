"""Write a case folder again, without losing what staff have edited in it."""

from __future__ import annotations

import contextlib
import json
import os
from hashlib import sha256
from pathlib import Path

from wordgrid.common import saving
from wordgrid.grading.marker.running.run import Files

_FILE = ".wordgrid_recorded"  # the digest of each file as we last wrote it


class Ledger:
    """Knows which of a folder's files are still as `generate` wrote them."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._digests: dict[str, str] = {}
        with contextlib.suppress(FileNotFoundError, ValueError, TypeError):
            self._digests = dict(json.loads((folder / _FILE).read_bytes()))

    def holds(self, name: str, data: bytes) -> bool:
        """Tell whether a file is there with just some bytes."""
        path = self._folder / name
        return path.is_file() and path.read_bytes() == data

    def is_edited(self, name: str) -> bool:
        """Tell whether something is there that we did not write."""
        path = self._folder / name
        if not path.is_file():
            return os.path.lexists(path)
        return _digest(path.read_bytes()) != self._digests.get(name)

    def update(self, files: Files, outdated: list[str]) -> None:
        """Write some files and delete others. None of them may be edited."""
        new = [name for name in files if not (self._folder / name).exists()]
        try:
            for name, data in files.items():
                if not self.holds(name, data):
                    (self._folder / name).parent.mkdir(parents=True, exist_ok=True)
                    saving.write(self._folder / name, [data])
                self._digests[name] = _digest(data)
            for name in outdated:
                (self._folder / name).unlink()
                del self._digests[name]
        except (OSError, KeyboardInterrupt):  # Part of a set would pass for the whole.
            for name in new:
                with contextlib.suppress(OSError):
                    (self._folder / name).unlink()
            raise
        finally:
            if self._folder.is_dir():
                saving.write(self._folder / _FILE, [json.dumps(self._digests).encode()])


def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()
