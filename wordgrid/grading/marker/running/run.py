"""What goes into a run, and what comes out.

The runner, the cache's key, the watcher and the pasted command each take a run whole.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

Files = dict[str, bytes]  # by their paths from the program's folder
EVERY_NEW_FILE = ("*",)  # for `read_back`: all that are made or changed


class Run(NamedTuple):
    """All that starts a program."""

    program: str  # the file to start
    sources: Files = {}  # that and its modules; a case's run has none yet
    folder: str = ""  # in which it lies; it is empty, or ends in a slash
    arguments: tuple[str, ...] = ()
    stdin: bytes = b""
    files: Files = {}  # that come with this one case
    data: Files = {}  # that come with the assignment, so students have them too
    packages: tuple[str, ...] = ()  # that it may import, as in a requirements.txt
    read_back: tuple[str, ...] = ()  # the files that are wanted afterwards


class Prompt(NamedTuple):
    """A call of input()."""

    start: int  # in the output, in characters
    text: str
    typed: str | None = None  # the line that it read, if there was one and it is known

    @property
    def stop(self) -> int:
        """Where the output goes on."""
        return self.start + len(self.text)


class Outcome(NamedTuple):
    """What a program did. Its status is None if it had to be stopped."""

    status: int | None
    stdout: bytes = b""
    stderr: str = ""  # the end of it
    flooded: bool = False  # whether it was stopped for what it printed
    overfilled: bool = False  # or for what it wrote to files
    blocked: bool = False  # whether it crashed on something that the sandbox refuses
    seconds: float = 0  # that it took
    prompts: Sequence[Prompt] = ()
    written: Files = {}  # those of `read_back` that are there

    @property
    def ran_out_of_time(self) -> bool:
        """Whether it was stopped for its time alone."""
        return self.status is None and not (self.flooded or self.overfilled)


def as_text(output: bytes) -> str:
    """Return an output as it is judged. A byte that is no UTF-8 shows as its escape."""
    return output.decode(errors="backslashreplace")
