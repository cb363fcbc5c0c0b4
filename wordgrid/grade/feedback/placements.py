"""CPE 101: why a word was missed, misplaced or invented."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from wordgrid.grade.feedback.answers import STEPS, Answer
from wordgrid.grade.feedback.finding import (
    ANSWER,
    Finding,
    Position,
    best_reasons,
    contrast,
    is_inside,
    picture,
    telling_traits,
    walk,
)

_FORBIDDEN = [(1, -1), (-1, 1), (-1, -1)]
_SWAPPED = "Row and column are swapped."
_WRONG_END = "It reports the wrong end of a word: give the first letter's position."
_TWICE = "The word occurs twice, and the case expects its other place."
_PRESENT = "The word is in the grid, yet the case expects it not to be; tell the staff."
_BOTH = "Row and column are swapped, and it reports the wrong end of the word."


class Pair(NamedTuple):
    """The right answer for a word, and the program's."""

    case: str
    grid: list[str]
    right: Answer
    given: Answer

    def cells(self) -> list[Position]:
        """Return where the word really lies."""
        word, direction, start = self.right
        return walk(start, STEPS[direction], len(word)) if start else []

    def finding(self, title: str, marked: list[Position]) -> Finding:
        """Return the finding that shows this word."""
        evidence = contrast(str(self.right), str(self.given))
        evidence += picture(self.grid, marked)
        return Finding(title, self.case, evidence, ANSWER, [self.right.word])


def findings(pairs: list[Pair]) -> Iterator[Finding]:
    """Yield a finding for each wrong answer. The right ones are evidence too."""
    present = [pair for pair in pairs if pair.right.start]
    found = [pair for pair in present if pair.given.start]
    yield from _missed([pair for pair in present if not pair.given.start], found)

    unexplained = [pair for pair in pairs if pair.given.start and not pair.right.start]
    wrong = [pair for pair in found if pair.given != pair.right]
    for pair, title in zip(wrong, _misreported(wrong, found)):
        if title:
            yield pair.finding(title, pair.cells())
        else:
            unexplained.append(pair)

    causes = [dict(_false_matches(pair)) for pair in unexplained]
    titles = best_reasons([list(cause) for cause in causes])
    # A short word fits almost any story by chance, so it cannot start one.
    proven = {t for t, pair in zip(titles, unexplained) if len(pair.right.word) > 2}
    for pair, cause, title in zip(unexplained, causes, titles):
        if title and title in proven:
            yield pair.finding(title, cause[title])
        elif pair.right.start:
            yield pair.finding("It gives a word's place wrongly.", pair.cells())
        else:
            title = "It gives a place for a word that is not in the grid."
            yield pair.finding(title, _claimed(pair))


# Words that are there, but were not found


def _missed(missed: list[Pair], found: list[Pair]) -> Iterator[Finding]:
    titles = {}
    for direction in STEPS:
        if all(pair.right.direction != direction for pair in found):
            titles[direction] = f"A direction is missed: it finds no {direction} word."
    if not found and len({pair.right.direction for pair in missed}) > 1:
        titles = dict.fromkeys(STEPS, "It finds none of the words that are there.")

    rest = [pair for pair in missed if pair.right.direction not in titles]
    lengths = telling_traits(list(map(_lengths, rest)), map(_lengths, found), 1)
    for direction in {pair.right.direction for pair in rest}:
        if len(rest) > 2 and lengths[0]:
            titles[direction] = f"It misses words {lengths[0]}."
            continue
        lost = [pair for pair in rest if pair.right.direction == direction]
        kept = [pair for pair in found if pair.right.direction == direction]
        titles[direction] = f"It finds only some {direction} words{_which(lost, kept)}."
    for pair in missed:
        yield pair.finding(titles[pair.right.direction], pair.cells())


def _lengths(pair: Pair) -> list[str]:
    length = len(pair.right.word)
    longer = [f"of more than {n} letters" for n in range(2, length)]
    shorter = [f"of fewer than {n} letters" for n in range(7, length, -1)]
    return [f"of {length} letters", *longer, *shorter]


def _which(missed: list[Pair], found: list[Pair]) -> str:
    """Return what sets a direction's missed words apart, if anything clearly does."""
    if len(missed) < 2:
        return ""
    if trait := telling_traits(list(map(_traits, missed)), map(_traits, found), 1)[0]:
        return f": it misses those {trait}"
    lines = sorted(set(map(_line, missed)))
    if len(missed) < 1.5 * len(lines) or set(lines) & set(map(_line, found)):
        return ""
    down, right = STEPS[missed[0].right.direction]
    if down and right:
        searched = set(map(_line, found))
        which = "all but the main diagonal" if searched == {0} else "whole diagonals"
    else:
        which = ("column " if down else "row ") + ", ".join(map(str, lines))
    return f": it searches only some of their lines, and skips {which}"


def _line(pair: Pair) -> int:
    """Return the number of the row, column or diagonal that a word is on."""
    (row, column), (down, right) = pair.cells()[0], STEPS[pair.right.direction]
    return column - row if down and right else column if down else row


def _traits(pair: Pair) -> list[str]:
    start, (down, right) = pair.cells()[0], STEPS[pair.right.direction]
    beyond = walk(start, (down, right), len(pair.right.word) + 1)[-1]
    before = _letters(pair.grid, walk(start, (-down, -right), len(pair.grid))[1:])
    first = pair.right.word[0].upper()
    traits = {
        "that end at the edge of the grid": not is_inside(pair.grid, beyond),
        "that start at the edge of the grid": not before,
        "whose first letter also comes just before them": before[:1] == first,
        "whose first letter also comes earlier in their line": first in before,
        "that do not start at the edge of the grid": before,
    }
    return [trait for trait, holds in traits.items() if holds]


def _letters(grid: list[str], cells: list[Position]) -> str:
    return "".join(grid[r][c] for r, c in cells if is_inside(grid, (r, c))).upper()


# Words that were found, but reported wrongly


def _slips(pair: Pair) -> dict[str, Answer]:
    """Return the answer that each known slip would give for a word."""
    (row, column), end = pair.cells()[0], pair.cells()[-1]
    down, right = STEPS[pair.right.direction]
    far_row = len(pair.grid) - 1 - row if down < 0 else row
    far_column = len(pair.grid[0]) - 1 - column if right < 0 else column
    starts = {
        _SWAPPED: (column, row),
        _WRONG_END: end,
        _BOTH: end[::-1],
        "It counts rows and columns from 1 instead of 0.": (row + 1, column + 1),
        "It counts a position from the far side of the grid.": (far_row, far_column),
        "The row is one too high.": (row + 1, column),
        "The row is one too low.": (row - 1, column),
        "The column is one too high.": (row, column + 1),
        "The column is one too low.": (row, column - 1),
    }
    slips = {title: pair.right._replace(start=at) for title, at in starts.items()}
    others = (walk((row, column), step, len(pair.cells())) for step in _FORBIDDEN)
    if any(_letters(pair.grid, cells) == pair.right.word.upper() for cells in others):
        return slips  # Another name may be for the word that starts there too.
    renamed = pair.right._replace(direction=pair.given.direction)
    return slips | {"It gives a direction the wrong name.": renamed}


def _misreported(wrong: list[Pair], found: list[Pair]) -> list[str]:
    """Return the slip behind each answer: one that fits most words going its way."""
    balance: Counter[tuple[str, str]] = Counter()
    for pair in found:
        for title, answer in _slips(pair).items():
            if answer != pair.right:
                vote = 1 if answer == pair.given else -1
                balance[title, pair.right.direction] += vote
    candidates = []
    for pair in wrong:
        fits = (title for title, answer in _slips(pair).items() if answer == pair.given)
        candidates.append([t for t in fits if balance[t, pair.right.direction] > 0])
    return best_reasons(candidates)


# Matches that are none


def _claimed(pair: Pair) -> list[Position]:
    word, direction, start = pair.given
    assert start
    length = len(word) if direction in STEPS else 1
    return walk(start, STEPS.get(direction, (0, 0)), length)


def _false_matches(pair: Pair) -> Iterator[tuple[str, list[Position]]]:
    """Yield (title, cells) for each way of taking the word to be where it is not."""
    grid, word = pair.grid, pair.given.word.upper()
    claimed = _claimed(pair)
    inside = [cell for cell in claimed if is_inside(grid, cell)]
    spelled = _letters(grid, claimed)
    if spelled == word:
        yield _TWICE if pair.right.start else _PRESENT, claimed
        return
    everywhere = [(r, c) for r, row in enumerate(grid) for c in range(len(row))]
    for step in _FORBIDDEN:
        for cells in (walk(start, step, len(word)) for start in everywhere):
            if claimed[0] in (cells[0], cells[-1]) and _letters(grid, cells) == word:
                rule = "the only diagonal that counts is down-right"
                yield f"It searches in a forbidden direction: {rule}.", cells
    if len(claimed) < len(word) or len(inside) < 1 or inside[0] != claimed[0]:
        return

    overhangs = len(inside) < len(word) and word.startswith(spelled)
    if overhangs:
        down, right = STEPS[pair.given.direction]
        for row, column in everywhere:
            cells = inside + walk((row, column), (down, right), len(word) - len(inside))
            is_entrance = not is_inside(grid, (row - down, column - right))
            if is_entrance and _letters(grid, cells) == word:
                yield "A match wraps past an edge: a word must stop there.", cells
                break
    if spelled[: len(word) - 1] == word[:-1] and len(word) > 1:
        yield "It accepts a match whose last letter does not fit.", inside
    if overhangs:
        yield "It accepts a word that runs past the edge of the grid.", inside
    if len(inside) == len(word) > 2 and sum(map(str.__ne__, spelled, word)) == 1:
        yield "It accepts a match in which one letter is wrong.", inside
