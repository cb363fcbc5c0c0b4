"""What goes into a run, and what comes out.

The runner, the cache's key, the watcher and the pasted command each take a run whole.
"""

from __future__ import annotations

from typing import NamedTuple

Files = dict[str, bytes]  # by their paths from the program's folder


class Run(NamedTuple):
    """All that starts a program."""

    program: str  # the file to start
    sources: Files = {}  # that and its modules; a case's run has none yet
    stdin: bytes = b""
    files: Files = {}  # that come with this one case
    data: Files = {}  # that come with the assignment, so students have them too


class Outcome(NamedTuple):
    """What a program did. Its status is None if it had to be stopped."""

    status: int | None
    stdout: bytes = b""
    stderr: str = ""  # the end of it
    flooded: bool = False  # whether it was stopped for what it printed
    overfilled: bool = False  # or for what it wrote to files
    blocked: bool = False  # whether it crashed on something that the sandbox refuses
    seconds: float = 0  # that it took

    @property
    def ran_out_of_time(self) -> bool:
        """Whether it was stopped for its time alone."""
        return self.status is None and not (self.flooded or self.overfilled)
