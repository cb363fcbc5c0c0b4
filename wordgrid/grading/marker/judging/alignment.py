"""Which lines of one output stand for which of another's."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import groupby, zip_longest
from typing import NamedTuple

# difflib looks at every two lines that are equal, many times over. With 3,000 lines
# of yes and no that takes half a minute, so past this such lines go by position.
_MOST_EQUAL_PAIRS = 20_000
_MOST_LINES = 2_000


class Stretch(NamedTuple):
    """Some lines of each output, by their indexes."""

    ours: range
    theirs: range
    is_same: bool


def stretches(ours: list[str], theirs: list[str]) -> list[Stretch]:
    """Return both lists cut into stretches that agree, and those between them."""
    head = common_start(ours, theirs)
    tail = common_start(ours[head:][::-1], theirs[head:][::-1])
    our_end, their_end = len(ours) - tail, len(theirs) - tail
    middles = ours[head:our_end], theirs[head:their_end]
    ways = [_by_likeness(*middles, head)] if _is_affordable(*middles) else []
    if our_end == their_end or not ways:
        ways.append(list(_by_position(*middles, head)))
    every = [
        Stretch(range(head), range(head), True),
        *min(ways, key=_differing),
        Stretch(range(our_end, len(ours)), range(their_end, len(theirs)), True),
    ]
    return [each for each in every if each.ours or each.theirs]


def common_start(ours: Sequence[str], theirs: Sequence[str]) -> int:
    """Return how many lines, or characters, are equal before the first that differ."""
    differing = (
        at for at, (our, their) in enumerate(zip(ours, theirs)) if our != their
    )
    return next(differing, min(len(ours), len(theirs)))


def _is_affordable(ours: list[str], theirs: list[str]) -> bool:
    uses = Counter(theirs)
    is_short = max(len(ours), len(theirs)) <= _MOST_LINES
    return is_short and sum(uses[line] for line in ours) <= _MOST_EQUAL_PAIRS


def _by_likeness(ours: list[str], theirs: list[str], first: int) -> list[Stretch]:
    changes = SequenceMatcher(None, ours, theirs, autojunk=False).get_opcodes()
    return [
        Stretch(
            range(first + start, first + stop),
            range(first + their_start, first + their_stop),
            is_same=change == "equal",
        )
        for change, start, stop, their_start, their_stop in changes
    ]


def _by_position(ours: list[str], theirs: list[str], first: int) -> Iterator[Stretch]:
    start = first
    for is_same, group in groupby(a == b for a, b in zip_longest(ours, theirs)):
        stop = start + len(list(group))
        yield Stretch(
            range(start, min(stop, first + len(ours))),
            range(start, min(stop, first + len(theirs))),
            is_same,
        )
        start = stop


def _differing(way: list[Stretch]) -> int:
    return sum(max(len(x.ours), len(x.theirs)) for x in way if not x.is_same)
