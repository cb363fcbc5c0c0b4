"""CSCI1040: what a case types, and the dialogue that the handout makes of it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from wordgrid import handouts
from wordgrid.cases import Trial
from wordgrid.handouts import ASK_MORE, ASK_PUZZLE, NO, YES

if TYPE_CHECKING:
    from wordgrid.marker.answers.dialogue import Turn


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


def script_of(trial: Trial) -> Script:
    """Return what each of a trial's replies is for."""
    return script(trial.stdin.decode(errors="replace").splitlines())


def dictionary_of(trial: Trial) -> list[str]:
    """Return the words of a trial's dictionary, without its header's numbers."""
    data = trial.files.get(script_of(trial).dictionary, b"")
    return [w for w in data.decode(errors="replace").split() if not w.isdigit()]


def transcript(replies: Script, count: int, turns: Sequence[Turn]) -> str:
    """Return the handout's dialogue for some turns and a dictionary of `count` words.

    Each turn shows its `given` solution. A file beyond the turns fails to open.
    """
    text = handouts.ASK_DICTIONARY + handouts.LOADED.format(count) + "\n"
    choices = (reply for reply, _ in replies.choices)
    for turn in turns:
        text += f"{ASK_PUZZLE}\n{_solved(turn)}\n{ASK_MORE}"
        while next(choices, NO[0]) not in YES + NO:
            text += ASK_MORE
    if len(replies.files) > len(turns):
        text += ASK_PUZZLE + handouts.NO_FILE.format(replies.files[len(turns)]) + "\n"
    return text


def _solved(turn: Turn) -> str:
    words, capitals, product = turn.given
    lines = [handouts.CSCI1040.title, *_spaced(turn.grid), ""]
    if turn.is_math:
        lines += [handouts.SOLVED_TITLE, str(product)]
    else:
        lines += [handouts.WORDS_TITLE, *map(str, words), ""]
        lines += [handouts.SOLVED_TITLE, *_spaced(capitals)]
    return "".join(f"{line}\n" for line in lines)


def _spaced(rows: Iterable[Iterable[str]]) -> list[str]:
    return [" ".join(row) + " " for row in rows]
