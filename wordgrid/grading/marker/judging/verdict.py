"""What the judge makes of an outcome."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple

from wordgrid.grading.marker.assignment import Slip
from wordgrid.grading.marker.judging.comparing import Comparison


class Kind(str, Enum):
    """How a case ended. Each is also the text that reports show for it."""

    PASSED = ""
    WHITESPACE = "whitespace or line ends only"
    SLIP = "slip"
    WRONG_STATUS = "wrong exit status"
    FAILED_CHECK = "failed check"
    WRONG_ANSWER = "wrong answer"
    CRASH = "crash"
    BLOCKED = "stopped by the sandbox"
    TIME_OUT = "time-out"
    FLOOD = "too much output"
    OVERFILLED = "too much written to files"
    MISSING_FILE = "missing file"
    COULD_NOT_RUN = "could not run"
    NOT_RUN = "not run"

    def __str__(self) -> str:
        return self.value


class Verdict(NamedTuple):
    """How a case went. `kind` is the kind of failure, and empty for a pass."""

    name: str
    kind: Kind = Kind.PASSED
    detail: str = ""
    comparisons: Sequence[Comparison] = ()  # none, if all is just as expected
    slips: Mapping[Slip, float] = {}  # if only those are wrong: what each one costs

    @property
    def share(self) -> float:
        """How much of the case's points it earns, from 0 to 1."""
        if self.slips:
            return max(100 - sum(self.slips.values()), 0) / 100
        return 1 if self.passed else 0

    @property
    def passed(self) -> bool:
        """Whether the case earns all its points."""
        return not self.kind

    @property
    def has_run(self) -> bool:
        """Whether the program was started. If it was not, `detail` says why."""
        return self.kind not in (Kind.MISSING_FILE, Kind.COULD_NOT_RUN, Kind.NOT_RUN)
