"""Collect what a process prints, until it stops or prints too much.

It goes down pipes and not into files, so that a full disk cannot pass for a crash.
"""

from __future__ import annotations

import os
import select
import sys
import threading
import time

from wordgrid.grading.marker.running.processes import Process

_CHUNK, _SMALL_CHUNK = 65_536, 4_096  # bytes
_TALKATIVE = 8_192  # bytes, after which it would be slow to wake for every print()
_LAST_WORDS = 2  # seconds; a child that has left its group may hold a pipe open


class Pipes:
    """A process's standard output and its standard error."""

    def __init__(self, process: Process, most: int) -> None:
        self.is_flooded = False
        self._most = most
        self._open = [process.stdout, process.stderr]
        self._data = {number: bytearray() for number in self._open}
        if sys.platform == "win32":  # It has no way to wait on two pipes at once.
            for number in self._data:
                threading.Thread(target=self._drain, args=[number], daemon=True).start()

    def are_open(self) -> bool:
        """Tell whether more may come."""
        return bool(self._open) and not self.is_flooded

    def read_for(self, seconds: float) -> None:
        """Take in what has come, waiting no longer than this for it."""
        if sys.platform == "win32":
            time.sleep(0.002)
        else:
            ready, _, _ = select.select(self._open, [], [], seconds)
            for number in ready:
                self._read(number)

    def results(self) -> list[bytes]:
        """Return both, once the process has ended, with plain line ends."""
        deadline = time.monotonic() + _LAST_WORDS
        while self.are_open() and time.monotonic() < deadline:
            self.read_for(_LAST_WORDS)
        if sys.platform != "win32":  # There, a thread may still be reading.
            for number in self._open:
                os.close(number)
        return [
            bytes(x).replace(os.linesep.encode(), b"\n") for x in self._data.values()
        ]

    def _drain(self, number: int) -> None:
        while number in self._open and not self.is_flooded:
            self._read(number)
        if number in self._open:
            os.close(number)

    def _read(self, number: int) -> None:
        chunk, data = os.read(number, _CHUNK), self._data[number]
        data += chunk
        if len(data) > self._most:
            self.is_flooded = True
        elif not chunk:
            self._open.remove(number)
            os.close(number)
        elif len(data) > _TALKATIVE and len(chunk) < _SMALL_CHUNK:
            time.sleep(0.001)
