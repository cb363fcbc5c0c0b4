"""How a failed run ended: with a crash, by being stopped, or in silence."""

from __future__ import annotations

import re
from collections.abc import Iterator

from wordgrid.grade.feedback.finding import Finding
from wordgrid.grade.running.verdict import Attempt, Kind

_TIME_OUT = "It runs out of time: a loop never ends, or the search is too slow."
_FLOOD = "It prints far too much, as a loop that never ends would."
_UNKNOWN = "The output differs from the expected one; see the FAIL lines below."

_SHOWN_LINES, _SHOWN_CHARACTERS = 4, 150  # of a traceback's end, and of each line
# A frame in one of the student's own files, which a traceback names without a folder.
_FRAME = re.compile(r'File "(?P<file>[^"/\\]+)", line (?P<line>\d+)')
_ERROR_NAME = re.compile(r"[\w.]+(?=:|$)")  # at the start of IndexError: list index
_OUT_OF_STEP = re.compile("EOFError|FileNotFound")


def findings(attempt: Attempt, others: list[Finding]) -> Iterator[Finding]:
    """Yield how a failed run ended, unless its other findings account for that."""
    case, kind, detail = attempt.verdict
    if kind == Kind.CRASH:
        # Once a dialogue is off its track, the replies run out or make no sense.
        is_derailed = any(finding.derails for finding in others)
        if not (is_derailed and _OUT_OF_STEP.search(_last_error(attempt))):
            yield _crash(attempt)
    elif kind == Kind.TIME_OUT:
        yield Finding(_TIME_OUT, case, [f"stopped after {attempt.seconds:g} s"])
    elif kind == Kind.FLOOD:
        yield Finding(_FLOOD, case)
    elif not attempt.finished:
        yield Finding(f"It was not run: {detail}.", case)
    elif not attempt.outcome.stdout:
        yield Finding("It prints nothing. Is main() ever called?", case)
    elif not others:
        yield Finding(_UNKNOWN, case, is_explained=False)


def _errors(attempt: Attempt) -> list[str]:
    lines = attempt.outcome.stderr.splitlines()
    return [line[:_SHOWN_CHARACTERS] for line in lines if line.strip()][-_SHOWN_LINES:]


def _last_error(attempt: Attempt) -> str:
    errors = _errors(attempt)
    return errors[-1] if errors else ""


def _crash(attempt: Attempt) -> Finding:
    frames = _FRAME.findall(attempt.outcome.stderr)
    name = _ERROR_NAME.match(_last_error(attempt))
    if not (frames and name):
        title = f"It ends with exit status {attempt.outcome.status} instead of 0."
        return Finding(title, attempt.trial.name, _errors(attempt))
    file, line = frames[-1]
    return Finding(
        f"It crashes with {name[0]} at line {line} of {file}.",
        attempt.trial.name,
        _errors(attempt),
        general_title=f"It crashes with {name[0]}.",
    )
