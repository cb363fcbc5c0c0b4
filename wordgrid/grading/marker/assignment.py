"""The facts of an assignment."""

from __future__ import annotations

from typing import NamedTuple


class Assignment(NamedTuple):
    """One program that students write. The defaults allow nothing, and add nothing."""

    program: str
    module: str = ""  # the file that holds its functions
    tests: str = ""  # the file that holds the unit tests of those
    input_prefix: str = ""  # how a handout names the files that are sent to its input

    allows_trailing_spaces: bool = False
    may_add_last_break: bool = False  # where the expected output ends without one

    # What it prints whatever the answers. A prompt ends no line.
    prompts: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()  # with {} for what varies

    @property
    def companions(self) -> list[str]:
        """The files that are handed in with the program."""
        return [x for x in (self.module, self.tests) if x and x != self.program]
