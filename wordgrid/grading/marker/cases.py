"""A case: a run, and what it must do."""

from __future__ import annotations

from codecs import BOM_UTF8
from collections.abc import Sequence
from enum import Enum
from typing import NamedTuple

from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.running.run import Files, Prompt, Run


class Ending(Enum):
    """The exit status that a case asks for. No case takes a traceback."""

    SUCCESS = "0"
    FAILURE = "not 0"
    EITHER = "any"


class Check(NamedTuple):
    """One of the staff's own tests, or one row of a parametrised one."""

    file: str
    test: str  # test_add, or TestJar::test_add
    row: int = 0
    rows: int = 1  # that its test has
    skipped: tuple[int, ...] = ()  # those of them that are no cases
    about: str = ""  # the first line of its docstring
    modules: tuple[str, ...] = ()  # of the student's, that must import quietly


class Case(NamedTuple):
    """Its texts are as they would be in cleanly saved files."""

    name: str
    assignment: Assignment
    run: Run
    expected: bytes = b""  # the output
    ending: Ending = Ending.SUCCESS
    prompts: Sequence[Prompt] = ()  # within the expected output, if they are known
    written: Files = {}  # the files that it must leave
    check: Check | None = None  # which stands in place of all that is expected

    @property
    def expected_text(self) -> str:
        """What it must print."""
        return self.expected.decode(errors="replace")

    def with_input(self, stdin: bytes, files: Files, expected: str) -> Case:
        """Return a case like this one, for another input."""
        run = self.run._replace(stdin=stdin, files=files)
        return self._replace(run=run, expected=expected.encode())


def cleaned(text: bytes) -> bytes:
    """Return a text without a byte-order mark, and with plain line ends."""
    return text.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def is_text(data: bytes) -> bool:
    """Tell whether some bytes are UTF-8 text. Those of UTF-16 never are."""
    try:
        return "\0" not in data.decode()
    except UnicodeDecodeError:
        return False
