"""Decide whether a submission passes a case, and explain why not."""

from __future__ import annotations

import os
import re
from enum import Enum
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from wordgrid.cases import Case
from wordgrid.grade import runner

_SHOWN = 100  # characters of a line
_MISSING_FILE_CASE = re.compile(rb"Failed to open file [^\n]*\n?\Z")


class Kind(str, Enum):
    """How a case ended. Each is also the text that reports show for it."""

    PASSED = ""
    WHITESPACE = "whitespace or line ends only"
    WRONG_ANSWER = "wrong answer"
    CRASH = "crash"
    TIME_OUT = "time-out"
    FLOOD = "too much output"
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

    @property
    def passed(self) -> bool:
        """Whether the case earns its point."""
        return not self.kind


def judge(
    submission: Path, case: Case, seconds: float, user: int | None = None
) -> Verdict:
    """Run one case. Whatever the submission does, only that case fails."""
    try:
        outcome = runner.run(submission, case, seconds, user)
    except FileNotFoundError as error:
        return Verdict(case.name, Kind.MISSING_FILE, printable(str(error))[:500])
    except (OSError, RecursionError) as error:
        return Verdict(case.name, Kind.COULD_NOT_RUN, printable(str(error))[:500])

    expected, actual = case.expected.read_bytes(), outcome.stdout
    any_status = False
    if case.program == "puzzle.py":  # Its handout is more lenient.
        any_status = bool(_MISSING_FILE_CASE.search(expected))
        expected, actual = _trimmed(expected), _trimmed(actual)
    details = [] if actual == expected else _difference(expected, actual)

    if outcome.flooded:
        kind = Kind.FLOOD
    elif outcome.status is None:
        kind = Kind.TIME_OUT
        details.append(f"stopped after {seconds:g} s")
    elif outcome.status != 0 and not (any_status and not details):
        # A sys.exit(1) is allowed here, so it is the output that is at fault.
        meant = any_status and outcome.status > 0 and "Traceback" not in outcome.stderr
        kind = _mismatch(expected, actual) if meant else Kind.CRASH
        details.append(f"exit status {outcome.status}")
        details += [printable(line)[:150] for line in outcome.stderr.splitlines()[-6:]]
    else:
        kind = _mismatch(expected, actual) if details else Kind.PASSED
    return Verdict(case.name, kind, "\n".join(details))


def printable(text: str) -> str:
    """Return a text with escapes for whatever could upset a terminal."""
    return "".join(c if c.isprintable() else ascii(c)[1:-1] for c in text)


def _trimmed(output: bytes) -> bytes:
    return b"\n".join(line.rstrip(b" ") for line in output.split(b"\n"))


def _mismatch(expected: bytes, actual: bytes) -> Kind:
    ink = {
        "".join(data.decode(errors="replace").split()) for data in (expected, actual)
    }
    return Kind.WHITESPACE if len(ink) == 1 else Kind.WRONG_ANSWER


def _difference(expected: bytes, actual: bytes) -> list[str]:
    """Describe the first line at which two outputs differ."""
    sides = [re.findall(rb"[^\n]*\n|[^\n]+", data) for data in (expected, actual)]
    number, lines = next(
        (number, lines)
        for number, lines in enumerate(zip_longest(*sides, fillvalue=b""), 1)
        if lines[0] != lines[1]
    )
    start = max(len(os.path.commonprefix(lines)) - _SHOWN * 3 // 4, 0)
    return [
        f"first difference at line {number} (· is a space)",
        f"expected: {_visible(lines[0], start)}",
        f"actual:   {_visible(lines[1], start)}",
    ]


def _visible(line: bytes, start: int) -> str:
    if not line:
        return "(end of output)"
    part = line[start : start + _SHOWN].decode(errors="backslashreplace")
    before, after = "..." * (start > 0), "..." * (len(line) > start + _SHOWN)
    return before + printable(part).replace(" ", "·") + after
