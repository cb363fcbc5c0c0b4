"""How far the grading of a class has got, on stderr."""

from __future__ import annotations

import sys
import time
from math import ceil

from wordgrid.common.console import printable

_WIDTH = 40  # characters that are wiped


class Progress:
    """On a terminal it is one line, wiped afterwards. A log gets a line for each."""

    def __init__(self, names: list[str]) -> None:
        self._names, self._started = names, time.monotonic()
        self._is_one_line = sys.stderr.isatty() and len(names) > 1

    def __enter__(self) -> None:
        self._overwrite(f"[0/{len(self._names)}]")

    def __exit__(self, *_: object) -> None:
        self._overwrite("")

    def show(self, done: int) -> None:
        """Say that so many are marked."""
        count = len(self._names)
        if self._is_one_line:
            seconds = (time.monotonic() - self._started) / done * (count - done)
            left = (
                f"{ceil(seconds)} s" if seconds < 100 else f"{ceil(seconds / 60)} min"
            )
            self._overwrite(f"[{done}/{count}] about {left} left")
        elif count > 1:
            print(
                f"[{done}/{count}] {printable(self._names[done - 1])}", file=sys.stderr
            )

    def _overwrite(self, text: str) -> None:
        # The cursor is left at the start, so that any message takes the line's place.
        if self._is_one_line:
            print(f"{text:{_WIDTH}}", end="\r", file=sys.stderr, flush=True)
