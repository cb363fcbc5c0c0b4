"""What a case types."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple

from wordgrid.grading.courses.csci1040.handout import GIVING_UP, NO, YES
from wordgrid.grading.marker.cases import Case, Ending


class Script(NamedTuple):
    """The replies of a dialogue, by the prompt that takes them."""

    dictionary: str
    files: list[str]
    choices: list[tuple[str, str]]  # each reply to "Continue?", and the file before it


def script(replies: Iterable[str]) -> Script:
    """Return what each reply is for. Blank lines before a file's name are skipped."""
    names: list[str] = []  # the dictionary's, then the puzzles'
    choices = []
    is_asking = False
    for reply in map(str.strip, replies):
        if is_asking:
            choices.append((reply, names[-1]))
            is_asking = reply not in YES + NO
        elif reply:
            names.append(reply)
            is_asking = len(names) > 1
    return Script(names[0] if names else "", names[1:], choices)


def script_of(case: Case) -> Script:
    """Return what each of a case's replies is for."""
    return script(case.run.stdin.decode(errors="replace").splitlines())


def dictionary_of(case: Case) -> list[str]:
    """Return the words of a case's dictionary, without its header's numbers."""
    data = case.run.files.get(script_of(case).dictionary, b"")
    return [w for w in data.decode(errors="replace").split() if not w.isdigit()]


def gives_up(case: Case) -> bool:
    """Tell whether a case ends on a missing file, after which any status will do."""
    last_line = case.expected_text.removesuffix("\n").rpartition("\n")[2]
    # A lecturer's edition may word that line differently, so see the input too.
    last_reply = case.run.stdin.decode(errors="replace").strip().rpartition("\n")[2]
    return GIVING_UP in last_line or last_reply not in (*YES, *NO, *case.run.files)


def ending(case: Case) -> Ending:
    """Return the exit status that a case asks for."""
    return Ending.EITHER if gives_up(case) else Ending.SUCCESS
