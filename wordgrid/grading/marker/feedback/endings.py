"""How a failed run ended: with a crash, by being stopped, or in silence."""

from __future__ import annotations

import re
from collections.abc import Iterator

from wordgrid.common.console import last_line
from wordgrid.grading.marker.cases import Ending
from wordgrid.grading.marker.feedback.finding import Finding
from wordgrid.grading.marker.judging.verdict import Kind
from wordgrid.grading.marker.program import Attempt
from wordgrid.grading.marker.running import disk
from wordgrid.grading.marker.running.runner import PYTHON, SANDBOX_RULE
from wordgrid.grading.marker.work.sources import Spot

_TIME_OUT = "It runs out of time: a loop never ends, or the program is too slow."
_FLOOD = "It prints far too much, as a loop that never ends would."
_OVERFILLED = f"It was stopped for writing over {disk.MOST_MIB} MiB of files."
_BLOCKED = f"The sandbox stopped it: {SANDBOX_RULE}."
_UNKNOWN = "The output differs from the expected one; see the FAIL lines below."

_SHOWN_LINES, _SHOWN_CHARACTERS = 4, 150  # of a traceback's end, and of each line
# A frame in one of the student's own files, which a traceback names without a folder.
_FRAME = re.compile(r'File "(?P<file>[^"/\\]+)", line (?P<line>\d+)')
_ERROR_NAME = re.compile(r"[\w.]+(?=:|$)")  # at the start of IndexError: list index
_OUT_OF_STEP = re.compile("EOFError|FileNotFound")
_NO_MODULE = re.compile(r"ModuleNotFoundError: No module named '(?P<name>\w+)'")
_NO_FILE = re.compile(r"FileNotFoundError: [^']*'(.*[/\\])?(?P<name>[^'/\\]+)'")
_SYNTAX_ERRORS = ("SyntaxError", "IndentationError", "TabError")
_AT_START = (*_SYNTAX_ERRORS, "ImportError", "ModuleNotFoundError")
# How the versions of Python refuse a source file in Latin-1 or UTF-16.
_NOT_UTF8 = re.compile(
    r"(?m)^SyntaxError: (Non-UTF-8 code .* in file (?P<file>.+?) on line"
    r"|\(unicode error\) 'utf-8' codec)"
    r"|^(SyntaxError|ValueError): source code .*null bytes"
)


def findings(attempt: Attempt, others: list[Finding]) -> Iterator[Finding]:
    """Yield how a failed run ended, unless its other findings account for that."""
    name, kind, detail, *_ = attempt.verdict
    if kind == Kind.CRASH:
        # Once a dialogue is off its track, the replies run out or make no sense.
        is_derailed = any(finding.derails for finding in others)
        if not (is_derailed and _OUT_OF_STEP.search(_last_error(attempt))):
            yield _crash(attempt)
    elif kind == Kind.BLOCKED:
        yield Finding(_BLOCKED, name, _errors(attempt))
    elif kind == Kind.TIME_OUT:
        yield Finding(_TIME_OUT, name, [last_line(detail)])
    elif kind == Kind.FLOOD:
        yield Finding(_FLOOD, name)
    elif kind == Kind.OVERFILLED:
        yield Finding(_OVERFILLED, name)
    elif not attempt.finished:
        yield Finding(f"It was not run: {detail}.", name)
    elif _is_silent(attempt) and attempt.outcome.status and not _must_fail(attempt):
        yield _crash(attempt)
    elif _is_silent(attempt):
        yield Finding("It prints nothing. Is main() ever called?", name)
    elif not others:
        yield Finding(_UNKNOWN, name, is_explained=False)


def _is_silent(attempt: Attempt) -> bool:
    """Tell whether it fails for want of any output."""
    printed = [each for each in attempt.verdict.comparisons if not each.file]
    return not attempt.outcome.stdout and any(each.slips is None for each in printed)


def _must_fail(attempt: Attempt) -> bool:
    return attempt.case.ending == Ending.FAILURE


def _errors(attempt: Attempt) -> list[str]:
    lines = attempt.outcome.stderr.splitlines()
    return [line[:_SHOWN_CHARACTERS] for line in lines if line.strip()][-_SHOWN_LINES:]


def _last_error(attempt: Attempt) -> str:
    errors = _errors(attempt)
    return errors[-1] if errors else ""


def _opens_its_input(attempt: Attempt) -> bool:
    """Tell whether it fails to open a file that is named as a case's input is."""
    missing = _NO_FILE.fullmatch(_last_error(attempt))
    if not missing or missing["name"].encode() in attempt.case.run.stdin:
        return False
    prefix, name = attempt.case.assignment.input_prefix, missing["name"]
    return name == attempt.case.name or bool(prefix and name.startswith(prefix))


def _crash(attempt: Attempt) -> Finding:
    frames = _FRAME.findall(attempt.outcome.stderr)
    named = _ERROR_NAME.match(_last_error(attempt))
    error = named[0] if named else ""
    file, line = frames[-1] if frames else ("", "")
    place = f" at line {line} of {file}" if frames else ""

    # Each title has a gap, for what differs from one student to the next.
    if undecodable := _NOT_UTF8.search(attempt.outcome.stderr):
        # For a file of null bytes, the last frame may be the one that imports it.
        file = undecodable["file"] or (file if error in _SYNTAX_ERRORS else "")
        title = "A source file{} is not saved as UTF-8. Save it again in that encoding."
        place = f", {file}," if file else ""
    elif not (frames and error):
        wanted = "" if _must_fail(attempt) else " instead of 0"
        title = f"It ends with exit status {attempt.outcome.status}{wanted}."
    elif _opens_its_input(attempt):
        title = (
            "It opens its input as a file{}. Read standard input instead, with "
            "input(): the < in the command sends the file there."
        )
    elif error == "EOFError":
        title = "It calls input() once too often{}: nothing is left to read (EOFError)."
    elif module := _NO_MODULE.fullmatch(_last_error(attempt)):
        allowed = (
            ", among the packages that are allowed" if attempt.case.run.packages else ""
        )
        title = (
            f"It crashes with {error}{{}}: {module['name']} is not in the standard "
            f"library of this Python{allowed}, nor is it a file beside the program."
        )
    elif error in _SYNTAX_ERRORS:
        title = f"{PYTHON} cannot read it: {error}{{}}."
    else:
        title = f"It crashes with {error}{{}}."
    is_in_loading = error in _AT_START or bool(undecodable)
    return Finding(
        title.format(place),
        attempt.case.name,
        _errors(attempt),
        general_title=title.format(""),
        spot=Spot(file, int(line)) if file and line and not undecodable else None,
        stops_start=is_in_loading and not attempt.outcome.stdout,
    )
