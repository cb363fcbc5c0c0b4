"""The dialogue that the handout makes of some replies and solutions."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from wordgrid.grading.courses.csci1040 import handout
from wordgrid.grading.courses.csci1040.answers.dialogue import Turn
from wordgrid.grading.courses.csci1040.answers.scripts import Script
from wordgrid.grading.courses.csci1040.handout import ASK_MORE, ASK_PUZZLE, NO, YES


def transcript(replies: Script, count: int, turns: Sequence[Turn]) -> str:
    """Return the handout's dialogue for some turns and a dictionary of `count` words.

    Each turn shows its `given` solution. A file beyond the turns fails to open.
    """
    text = handout.ASK_DICTIONARY + handout.LOADED.format(count) + "\n"
    choices = (reply for reply, _ in replies.choices)
    for turn in turns:
        text += f"{ASK_PUZZLE}\n{_solved(turn)}\n{ASK_MORE}"
        while next(choices, NO[0]) not in YES + NO:
            text += ASK_MORE
    if len(replies.files) > len(turns):
        text += ASK_PUZZLE + handout.NO_FILE.format(replies.files[len(turns)]) + "\n"
    return text


def _solved(turn: Turn) -> str:
    words, capitals, product = turn.given
    lines = [handout.TITLE, *_spaced(turn.grid), ""]
    if turn.is_math:
        lines += [handout.SOLVED_TITLE, str(product)]
    else:
        lines += [handout.WORDS_TITLE, *map(str, words), ""]
        lines += [handout.SOLVED_TITLE, *_spaced(capitals)]
    return "".join(f"{line}\n" for line in lines)


def _spaced(rows: Iterable[Iterable[str]]) -> list[str]:
    return [" ".join(row) + " " for row in rows]
