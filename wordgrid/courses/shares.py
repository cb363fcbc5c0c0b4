"""Partial credit: how the shares of single words and puzzles add up."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

MISPLACED = 1 / 2  # of a word that is found, and whose place alone is wrong


class Earned(NamedTuple):
    """What one word or one puzzle earns, from 0 to 1."""

    has_answer: bool  # or else there is nothing to be found, as with an absent word
    share: float


def overall(earnings: Sequence[Earned]) -> float:
    """Return the mean share.

    Finding nothing takes no work. So where that is the right answer, it counts only
    as far as the program finds what is there in the rest.
    """
    finds = [each.share for each in earnings if each.has_answer]
    blanks = [each.share for each in earnings if not each.has_answer]
    skill = sum(finds) / len(finds) if finds else 1
    return (sum(finds) + skill * sum(blanks)) / len(earnings)


def net(hits: float, false: int, wanted: int) -> Earned:
    """Return the share of some things that are found, less those found falsely."""
    if not wanted:
        return Earned(has_answer=False, share=0 if false else 1)
    return Earned(has_answer=True, share=max(hits - false, 0) / wanted)


def count_wrong(earnings: Sequence[Earned], complaint: str) -> str:
    """Return how many earn less than all, if any do."""
    wrong = sum(each.share < 1 for each in earnings)
    return f"{wrong} of {len(earnings)} {complaint}" if wrong else ""
