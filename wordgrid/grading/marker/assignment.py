"""The facts of an assignment."""

from __future__ import annotations

from collections.abc import Mapping
from decimal import Decimal
from enum import Enum
from typing import NamedTuple


class Slip(str, Enum):
    """A way in which a right answer may be printed otherwise. Each is a key, too."""

    PROMPTS = "prompts"
    TRAILING_SPACES = "trailing_spaces"
    BLANK_LINES = "blank_lines"
    ROUNDING = "rounding"
    SPACING = "spacing"
    CAPITALS = "capitals"
    LABELS = "labels"
    NUMBERS = "numbers"
    EXTRA_LINES = "extra_lines"

    def __str__(self) -> str:
        return self.value


class Assignment(NamedTuple):
    """One program that students write. The defaults allow nothing, and add nothing."""

    program: str
    module: str = ""  # the file that holds its functions
    tests: str = ""  # the file that holds the unit tests of those
    input_prefix: str = ""  # how a handout names the files that are sent to its input

    packages: tuple[str, ...] = ()  # that the grader needs, as in a requirements.txt

    # The slips that the judge looks for, each with the percentage that it costs
    slips: Mapping[Slip, float] = {}
    tolerance: Decimal = Decimal(0)  # within which a number is only rounded otherwise
    answers: tuple[str, ...] = ()  # every case's output, less its prompts
    may_add_last_break: bool = False  # where the expected output ends without one

    # What it prints whatever the answers. A prompt ends no line.
    prompts: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()  # with {} for what varies

    @property
    def companions(self) -> list[str]:
        """The files that are handed in with the program."""
        return [x for x in (self.module, self.tests) if x and x != self.program]

    @property
    def file_names(self) -> list[str]:
        """All that are handed in, with the program first."""
        return [self.program, *self.companions]
