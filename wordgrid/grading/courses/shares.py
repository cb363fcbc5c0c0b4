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
    rate = skill(earnings)
    counted = (x.share if x.has_answer else x.share * rate for x in earnings)
    return sum(counted) / len(earnings)


def skill(earnings: Sequence[Earned]) -> float:
    """Return the mean share of those that have something to be found."""
    finds = [each.share for each in earnings if each.has_answer]
    return sum(finds) / len(finds) if finds else 1


def net(hits: float, false: int, wanted: int) -> Earned:
    """Return the share of some things that are found, less those found falsely."""
    if not wanted:
        return Earned(has_answer=False, share=0 if false else 1)
    return Earned(has_answer=True, share=max(hits - false, 0) / wanted)
