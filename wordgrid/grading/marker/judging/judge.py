"""The one judge. The marks, the reports and the review page all go by its verdict."""

from __future__ import annotations

import io
import os
import re
from itertools import zip_longest

from wordgrid.common.console import printable, visible
from wordgrid.grading.marker.cases import Case, Ending
from wordgrid.grading.marker.judging.comparing import compare
from wordgrid.grading.marker.judging.outputs import ink
from wordgrid.grading.marker.judging.verdict import Kind, Verdict
from wordgrid.grading.marker.running.run import Outcome

_SHOWN = 100  # characters of a line
_SHOWN_BEFORE = 75  # of those, before its first difference
_PYTHONS_ERROR = re.compile(r'File "|^SyntaxError: ')  # A bad encoding has no frame.


def judge(case: Case, outcome: Outcome) -> Verdict:
    """Return what an outcome earns, with its lines beside the expected ones."""
    expected, actual = _as_judged(case, case.expected), _as_judged(case, outcome.stdout)
    details, comparisons = [], []
    if actual != expected:
        details = _difference(expected, actual)
        texts = (each.decode(errors="replace") for each in (expected, actual))
        comparisons = [compare(*texts)]

    kind = mishap(case, outcome) or _mismatch(expected, actual)
    if kind and outcome.status:
        details.append(f"exit status {outcome.status}")
        details += [printable(line)[:150] for line in outcome.stderr.splitlines()[-6:]]
    return Verdict(case.name, kind, "\n".join(details), comparisons)


def mishap(case: Case, outcome: Outcome) -> Kind | None:
    """Return how a run ended badly, if it did, whatever it had printed."""
    if outcome.overfilled:
        return Kind.OVERFILLED
    if outcome.flooded:
        return Kind.FLOOD
    if outcome.status is None:
        return Kind.TIME_OUT
    if outcome.status == 0:
        return None
    was_killed = outcome.status < 0
    has_traceback = _PYTHONS_ERROR.search(outcome.stderr)
    if was_killed or has_traceback or case.ending == Ending.SUCCESS:
        return Kind.BLOCKED if outcome.blocked else Kind.CRASH
    return None


def would_pass(case: Case, output: bytes) -> bool:
    """Tell whether a program that printed some output, and ended well, would pass."""
    return judge(case, Outcome(0, output)).passed


def _as_judged(case: Case, output: bytes) -> bytes:
    """Return an output less whatever its assignment allows it to add."""
    # An editor may have dropped the last line break of a file that was typed.
    if case.assignment.may_add_last_break and not case.expected.endswith(b"\n"):
        output = output.removesuffix(b"\n")
    if case.assignment.allows_trailing_spaces:
        output = b"\n".join(line.rstrip(b" ") for line in output.split(b"\n"))
    return output


def _mismatch(expected: bytes, actual: bytes) -> Kind:
    if actual == expected:
        return Kind.PASSED
    ours, theirs = (ink(text.decode(errors="replace")) for text in (expected, actual))
    return Kind.WHITESPACE if ours == theirs else Kind.WRONG_ANSWER


def _difference(expected: bytes, actual: bytes) -> list[str]:
    """Describe the first line at which two outputs differ."""
    pairs = zip_longest(io.BytesIO(expected), io.BytesIO(actual), fillvalue=b"")
    number, ours, theirs = next(
        (number, ours, theirs)
        for number, (ours, theirs) in enumerate(pairs, 1)
        if ours != theirs
    )
    agreed = len(os.path.commonprefix([ours, theirs]))
    start = max(agreed - _SHOWN_BEFORE, 0)
    return [
        f"first difference at line {number} (· is a space)",
        f"expected: {_visible(ours, start)}",
        f"actual:   {_visible(theirs, start)}",
    ]


def _visible(line: bytes, start: int) -> str:
    if not line:
        return "(end of output)"
    part = line[start : start + _SHOWN].decode(errors="backslashreplace")
    before = "..." if start > 0 else ""
    after = "..." if len(line) > start + _SHOWN else ""
    return before + visible(part).replace(" ", "·") + after
