"""A finding, and the ways of choosing among explanations."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from typing import NamedTuple, TypeVar

from wordgrid.grading.marker.work.sources import Spot

_Reason = TypeVar("_Reason")

ANSWER = "answer"  # the topic of every wrong answer

# A reason that fits fewer of the faults than this may fit them by chance.
_LEAST_SHARE = 1 / 4


class Side(Enum):
    """Which of the two outputs a line is from."""

    EXPECTED = "expected"
    PRINTED = "printed"


class Quote(NamedTuple):
    """A line of an output, perhaps tidied. A report shows the real one."""

    side: Side
    text: str


class Written(NamedTuple):
    """Where a fault of format is in an output, so that its call can be found."""

    line: str  # as it was printed; with none, the fault is at the very end
    right: str = ""  # what it should have been, unless it is extra
    lacks_something: bool = False  # where the two first differ
    is_blank_above: bool = False
    at: int | None = None  # its very place, where that is known


class Probe(NamedTuple):
    """An input that asks for just one answer."""

    word: str  # as in `Finding.words`
    stdin: bytes
    # Given the output: the kind of claim that it makes, if any, and if it is right.
    judge: Callable[[str], tuple[str, bool]]


class Finding(NamedTuple):
    """One mistake, as it shows in one case.

    Its texts are only ever shown or grouped. What code needs to know is a field.
    """

    title: str  # the broken rule, in the same words wherever it shows
    case: str
    evidence: Sequence[Quote | str] = ()  # lines that show it
    topic: str = ""  # how to know it in a smaller input, if not by its title
    words: Sequence[str] = ()  # those that a smaller input should keep
    replies: Sequence[str] = ()  # likewise, of those that are typed
    place: str = ""  # the kind of line that it is in; each kind gets an example
    general_title: str = ""  # for counting a class, if the title is one student's
    shows_spaces: bool = False  # whether its quotations need a dot for each space
    derails: bool = False  # whether later replies go to the wrong prompts
    stops_start: bool = False  # whether the program cannot even be loaded
    is_of_format: bool = False
    slip: str = ""  # its name, if it is one
    cost: float = 1  # as a share of its case
    written: Written | None = None
    is_a_false_claim: bool = False  # as opposed to a miss, which no line is run for
    spot: Spot | None = None  # that its title names
    is_explained: bool = True  # or else only the case's own detail shows it


def expected(text: str) -> Quote:
    """Return a quotation from the right output."""
    return Quote(Side.EXPECTED, text)


def printed(text: str) -> Quote:
    """Return a quotation from the program's output."""
    return Quote(Side.PRINTED, text)


def contrast(right: str, wrong: str) -> list[Quote | str]:
    """Return evidence that sets the right text above the program's."""
    return [expected(right), printed(wrong)]


def that_hold(claims: dict[str, object]) -> list[str]:
    """Return the claims whose conditions are true."""
    return [claim for claim, holds in claims.items() if holds]


def best_reasons(candidates: Sequence[Sequence[_Reason]]) -> list[_Reason | None]:
    """Return one of its candidate reasons for each fault, or None if it has none.

    A reason that explains more of the faults wins; then the one listed first. One
    that fits under a quarter of them, or just one of several, may be chance.
    """
    chosen: list[_Reason | None] = [None] * len(candidates)
    least = max(_LEAST_SHARE * len(candidates), 2 if len(candidates) > 2 else 1)
    while True:
        unexplained = [index for index, reason in enumerate(chosen) if not reason]
        votes = Counter(reason for index in unexplained for reason in candidates[index])
        if not votes:
            return chosen
        best, _ = votes.most_common(1)[0]
        if sum(best in reasons for reasons in candidates) < least:
            return chosen
        for index in unexplained:
            if best in candidates[index]:
                chosen[index] = best


def telling_traits(
    missed: Sequence[Sequence[str]], found: Iterable[Sequence[str]], most: int
) -> list[str]:
    """Return for each missed thing a trait that no found thing has.

    They are all "" unless `most` traits cover everything missed, since with
    enough traits anything at all could be explained.
    """
    innocent = {trait for traits in found for trait in traits}
    suspects = [[t for t in traits if t not in innocent] for traits in missed]
    chosen = [trait or "" for trait in best_reasons(suspects)]
    if all(chosen) and len(set(chosen)) <= most:
        return chosen
    return [""] * len(chosen)
