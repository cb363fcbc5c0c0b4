"""A finding, and the ways of choosing among explanations."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

Position = tuple[int, int]
ANSWER = "answer"  # the topic of every wrong answer
EXPECTED, PRINTED = "expected: ", "printed:  "


class Finding(NamedTuple):
    """One mistake, as it shows in one case."""

    title: str  # the broken rule, in the same words wherever it shows
    case: str
    evidence: Sequence[str] = ()  # lines that show it
    topic: str = ""  # how to know it in a smaller input, if not by its title
    words: Sequence[str] = ()  # those that a smaller input should keep
    replies: Sequence[str] = ()  # likewise, after the dictionary's name
    place: str = ""  # the kind of line that it is in; each kind gets an example


def best_reasons(candidates: Sequence[Sequence[str]]) -> list[str]:
    """Return one of its candidate reasons for each fault, or "" if it has none.

    A reason that explains more of the faults wins; then the one listed first. One
    that fits under a quarter of them, or just one of several, may be chance.
    """
    chosen = [""] * len(candidates)
    least = max(len(candidates) / 4, 2 if len(candidates) > 2 else 1)
    while votes := Counter(
        reason for rs, taken in zip(candidates, chosen) if not taken for reason in rs
    ):
        best = max(votes, key=votes.__getitem__)
        if sum(best in reasons for reasons in candidates) < least:
            break
        for index, reasons in enumerate(candidates):
            if not chosen[index] and best in reasons:
                chosen[index] = best
    return chosen


def telling_traits(
    missed: Sequence[Sequence[str]], found: Iterable[Sequence[str]], most: int
) -> list[str]:
    """Return for each missed thing a trait that no found thing has.

    They are all "" unless `most` traits cover everything missed, since with
    enough traits anything at all could be explained.
    """
    innocent = {trait for traits in found for trait in traits}
    chosen = best_reasons([[t for t in ts if t not in innocent] for ts in missed])
    return chosen if all(chosen) and len(set(chosen)) <= most else [""] * len(chosen)


def walk(start: Position, step: Position, length: int) -> list[Position]:
    """Return the positions along a step, whether or not they are in the grid."""
    return [(start[0] + i * step[0], start[1] + i * step[1]) for i in range(length)]


def is_inside(grid: Sequence[Sequence[object]], position: Position) -> bool:
    """Tell whether a position is in a grid."""
    return 0 <= position[0] < len(grid) and 0 <= position[1] < len(grid[position[0]])


def picture(grid: Sequence[Sequence[str]], marked: Collection[Position]) -> list[str]:
    """Return up to ten numbered rows, with brackets round the marked cells."""
    if not marked or len(grid[0]) > 40:
        return []
    width = max(len(str(len(grid[0]) - 1)), len(grid[0][0]))
    lines = ["   " + "".join(f" {n:>{width}} " for n in range(len(grid[0])))]
    for row, cells in enumerate(grid):
        if len(grid) > 10 and not min(marked)[0] - 1 <= row <= min(marked)[0] + 8:
            continue
        columns = {column for number, column in marked if number == row}
        shown = [f"[{x}]" if n in columns else f"{x} " for n, x in enumerate(cells)]
        lines.append(f"{row:2} " + "".join(x.rjust(width + 2) for x in shown))
    return [line.rstrip() for line in lines]


def contrast(expected: str, printed: str) -> list[str]:
    """Return two lines that set the right text above the program's."""
    return [EXPECTED + expected, PRINTED + printed]
