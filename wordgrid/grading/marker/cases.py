"""A case: a run, and what it must do."""

from __future__ import annotations

from enum import Enum
from typing import NamedTuple

from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.running.run import Files, Run


class Ending(Enum):
    """The exit status that a case asks for. No case takes a traceback."""

    SUCCESS = "0"
    EITHER = "any"


class Case(NamedTuple):
    """Its texts are as they would be in cleanly saved files."""

    name: str
    assignment: Assignment
    run: Run
    expected: bytes = b""  # the output
    ending: Ending = Ending.SUCCESS

    @property
    def expected_text(self) -> str:
        """What it must print."""
        return self.expected.decode(errors="replace")

    def with_input(self, stdin: bytes, files: Files, expected: str) -> Case:
        """Return a case like this one, for another input."""
        run = self.run._replace(stdin=stdin, files=files)
        return self._replace(run=run, expected=expected.encode())
