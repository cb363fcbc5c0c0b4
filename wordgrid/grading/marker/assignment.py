"""All that the marker is told of an assignment: its facts, and its own rules."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from wordgrid.grading.marker.cases import Trial
    from wordgrid.grading.marker.feedback.finding import Finding, Probe
    from wordgrid.grading.marker.judging.verdict import Attempt, Program
    from wordgrid.grading.marker.rubric.credit import Credit


class Criterion(NamedTuple):
    """A part of a rubric."""

    points: float
    credit: Callable[[Program, list[Attempt]], Credit]
    is_tested: Callable[[list[Trial]], bool] = bool  # by anything in those cases


class Feedback(NamedTuple):
    """An assignment's own ways to explain. Nothing here can change a mark."""

    findings: Callable[[list[Attempt]], Iterable[Finding]]
    # Smaller trials, those likeliest to show a finding first.
    smaller: Callable[[Trial, Finding], Iterable[Trial]]
    # One for each answer in a trial, to find the function behind a false claim.
    probes: Callable[[Trial], Iterable[Probe]] = lambda trial: ()


class Assignment(NamedTuple):
    """One program that students write. The defaults allow nothing, and add nothing."""

    program: str
    module: str = ""  # the file that holds its functions
    tests: str = ""  # the file that holds the unit tests of those
    name: str = ""  # of a course that comes with wordgrid

    # Its cases
    input_prefix: str = ""  # A case's input is inputs/PREFIXx,
    output_prefix: str = ""  # and its output is expected/PREFIXx.
    # Every run gets the files of this folder. Without one, data lie among the inputs,
    # where they end in .txt, and a run gets those that its input names.
    data_folder: str = ""

    # How an output is judged
    allows_trailing_spaces: bool = False
    # Whether an output with this last line must end in a line break.
    ends_with_break: Callable[[str], bool] = lambda last_line: False
    may_add_last_break: bool = False  # where the expected output ends without one
    allows_any_status: Callable[[Trial], bool] = lambda trial: False

    # What it prints whatever the answers. A prompt ends no line.
    prompts: tuple[str, ...] = ()
    messages: tuple[str, ...] = ()  # with {} for what varies

    rubric: Mapping[str, Criterion] = {}
    feedback: Feedback | None = None

    @property
    def companions(self) -> list[str]:
        """The files that are handed in with the program."""
        return [x for x in (self.module, self.tests) if x and x != self.program]
