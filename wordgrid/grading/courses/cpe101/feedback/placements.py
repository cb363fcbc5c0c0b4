"""Why a word was missed, misplaced or invented."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from enum import Enum
from typing import NamedTuple

from wordgrid.grading.courses.cells import Position, is_inside, positions, walk
from wordgrid.grading.courses.cpe101.answers import Answer, is_diagonal
from wordgrid.grading.courses.cpe101.handout import DIRECTIONS, SIDE
from wordgrid.grading.courses.misreports import BY_VALUE, Slip, lookup_slips
from wordgrid.grading.courses.pictures import picture
from wordgrid.grading.marker.feedback.finding import (
    ANSWER,
    Finding,
    best_reasons,
    contrast,
    telling_traits,
    that_hold,
)

_EVERY_STEP = [(down, right) for down in (1, -1, 0) for right in (1, -1, 0)]
_FORBIDDEN = [
    step for step in _EVERY_STEP if any(step) and step not in DIRECTIONS.values()
]
_SHORTEST_TELLING = 3  # letters; a shorter word fits almost any story by chance
_LONGEST_SHORT = 7  # No slip misses every word of up to more letters than this.
_MISSES_PER_SKIPPED_LINE = 1.5  # With one miss each, any lines could be blamed.


class _Match(Enum):
    """How a word comes to be given a wrong place. The value is what is told."""

    TWICE = "The word occurs twice, and the case expects its other place."
    PRESENT = (
        "The word is in the grid, yet the case expects it not to be; tell the staff."
    )
    FORBIDDEN_WAY = "It searches in a forbidden direction."
    WRAPS = "A match wraps past an edge: a word must stop there."
    LAST_LETTER = "It accepts a match whose last letter does not fit."
    OVERHANGS = "It accepts a word that runs past the edge of the grid."
    ONE_LETTER = "It accepts a match in which one letter is wrong."


_DIRECTION_MISSED = "A direction is missed: it finds no {} word."
_WRAPPED_TWIN = (
    "It gives the position of a copy of the word that runs past an edge. " + BY_VALUE
)


class Pair(NamedTuple):
    """The right answer for a word, and the program's."""

    case: str
    grid: list[str]
    right: Answer
    given: Answer
    lines: tuple[str, str]  # that say each

    def cells(self) -> list[Position]:
        """Return where the word really lies."""
        word, direction, start = self.right
        return walk(start, DIRECTIONS[direction], len(word)) if start else []

    def finding(self, title: str, marked: list[Position]) -> Finding:
        """Return the finding that shows this word."""
        evidence = contrast(*self.lines)
        evidence += picture(self.grid, marked)
        return Finding(
            title,
            self.case,
            evidence,
            topic=ANSWER,
            words=[self.right.word],
            is_a_false_claim=self.given.start is not None,
        )


def findings(pairs: list[Pair]) -> Iterator[Finding]:
    """Yield a finding for each wrong answer. The right ones are evidence too."""
    present = [pair for pair in pairs if pair.right.start]
    placed = [pair for pair in present if pair.given.start]
    wrong = [pair for pair in placed if pair.given != pair.right]
    slips = _misreported(wrong, placed)
    explained = [(pair, slip) for pair, slip in zip(wrong, slips) if slip]
    unexplained = [pair for pair in pairs if pair.given.start and not pair.right.start]
    unexplained += [pair for pair, slip in zip(wrong, slips) if not slip]

    # A false match in another direction does not show that a word's own is searched.
    found = [pair for pair in placed if pair.given.direction == pair.right.direction]
    found += [pair for pair, slip in explained if slip == Slip.MISNAMED]
    yield from _missed([pair for pair in present if not pair.given.start], found)
    for pair, slip in explained:
        finding = pair.finding(slip.value, pair.cells())
        # A search that has found the right place is not where a name is given.
        yield finding._replace(is_a_false_claim=slip != Slip.MISNAMED)
    habits = _habits(explained, found)
    yield from _invented(
        [_without_habit(pair, habits) for pair in unexplained],
        counted={pair.right.direction for pair in present},
    )


# Words that are there, but were not found


def _missed(missed: list[Pair], found: list[Pair]) -> Iterator[Finding]:
    """Say what the missed words share, and no found word does."""
    lost = [way for way in _ways(missed) if way not in _ways(found)]
    for pair in _going(lost, missed):
        alone = _DIRECTION_MISSED.format(pair.right.direction)
        if len(lost) == 1:
            title = alone
        elif found:
            title = f"Directions are missed: it finds no {_series(lost, 'or')} word."
        else:
            title = alone = "It finds none of the words that are there."
        yield pair.finding(title, pair.cells())._replace(general_title=alone)
    yield from _missed_at_times(_going(_ways(found), missed), found)


def _missed_at_times(missed: list[Pair], found: list[Pair]) -> Iterator[Finding]:
    """Explain misses in directions that do work. One cause for all is sought first."""
    if len(missed) > 2 and (length := _shared(missed, found, _lengths)):
        for pair in missed:
            yield pair.finding(f"It misses words {length}.", pair.cells())
        return
    common = _which(missed, _going(_ways(missed), found))
    ways_by_cause: dict[str, list[str]] = {}
    for way in _ways(missed):
        cause = common or _which(_going([way], missed), _going([way], found))
        ways_by_cause.setdefault(cause, []).append(way)
    for cause, ways in ways_by_cause.items():
        title = f"It finds only some {_series(ways, 'and')} words{cause}."
        for pair in _going(ways, missed):
            yield pair.finding(title, pair.cells())


def _ways(pairs: list[Pair]) -> list[str]:
    """Return the directions of some words, in the handout's order."""
    directions = {pair.right.direction for pair in pairs}
    return [way for way in DIRECTIONS if way in directions]


def _series(names: list[str], conjunction: str) -> str:
    """Return names as in "UP, DOWN and DIAGONAL"."""
    *others, last = names
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def _going(ways: list[str], pairs: list[Pair]) -> list[Pair]:
    return [pair for pair in pairs if pair.right.direction in ways]


def _shared(
    missed: list[Pair], found: list[Pair], traits: Callable[[Pair], list[str]]
) -> str:
    """Return a trait of every missed word and of no found one, if there is such."""
    return telling_traits(list(map(traits, missed)), map(traits, found), most=1)[0]


def _lengths(pair: Pair) -> list[str]:
    length = len(pair.right.word)
    longer = [f"of more than {n} letters" for n in range(2, length)]
    shorter = [f"of fewer than {n} letters" for n in range(_LONGEST_SHORT, length, -1)]
    return [f"of {length} letters", *longer, *shorter]


def _which(missed: list[Pair], found: list[Pair]) -> str:
    """Return what sets missed words apart from found ones, if anything clearly does."""
    if len(missed) < 2:
        return ""
    if trait := _shared(missed, found, _traits):
        return f": it misses those {trait}"
    skipped, searched = set(map(_line, missed)), set(map(_line, found))
    if skipped & searched or len(missed) < _MISSES_PER_SKIPPED_LINE * len(skipped):
        return ""
    names = []
    for kind in sorted({kind for kind, _ in skipped}, reverse=True):
        numbers = sorted(number for its_kind, number in skipped if its_kind == kind)
        if kind != "diagonal":
            names.append(f"{kind} {', '.join(map(str, numbers))}")
        elif {line for line in searched if kind in line} == {(kind, 0)}:
            names.append("all but the main diagonal")
        else:
            names.append("whole diagonals")
    return f": it searches only some of their lines, and skips {_series(names, 'and')}"


def _line(pair: Pair) -> tuple[str, int]:
    """Return a word's row, column or diagonal, and its number. The main one is 0."""
    row, column = pair.cells()[0]
    down, right = DIRECTIONS[pair.right.direction]
    if down and right:
        return "diagonal", column - row if down == right else column + row - (SIDE - 1)
    return ("column", column) if down else ("row", row)


def _traits(pair: Pair) -> list[str]:
    start, (down, right) = pair.cells()[0], DIRECTIONS[pair.right.direction]
    beyond = walk(start, (down, right), len(pair.right.word) + 1)[-1]
    # The letters of its line that come before it, the nearest first.
    before = _letters(pair.grid, walk(start, (-down, -right), len(pair.grid))[1:])
    first = pair.right.word[0].upper()
    return that_hold(
        {
            "that end at the edge of the grid": not is_inside(pair.grid, beyond),
            "that start at the edge of the grid": not before,
            "whose first letter also comes just before them": before.startswith(first),
            "whose first letter also comes earlier in their line": first in before,
            "that do not start at the edge of the grid": before,
        }
    )


def _letters(grid: list[str], cells: list[Position]) -> str:
    return "".join(grid[r][c] for r, c in cells if is_inside(grid, (r, c))).upper()


# Words that were found, but reported wrongly


def _slips(pair: Pair) -> dict[Slip, Answer]:
    """Return the answer that each known slip would give for a word."""
    cells = pair.cells()
    (row, column), end = cells[0], cells[-1]
    down, right = DIRECTIONS[pair.right.direction]
    far_row = len(pair.grid) - 1 - row if down < 0 else row
    far_column = len(pair.grid[0]) - 1 - column if right < 0 else column
    starts = {
        Slip.SWAPPED: (column, row),
        Slip.WRONG_END: end,
        Slip.SWAPPED_END: end[::-1],
        Slip.FROM_ONE: (row + 1, column + 1),
        Slip.FROM_FAR_SIDE: (far_row, far_column),
        Slip.ROW_HIGH: (row + 1, column),
        Slip.ROW_LOW: (row - 1, column),
        Slip.COLUMN_HIGH: (row, column + 1),
        Slip.COLUMN_LOW: (row, column - 1),
    }
    starts |= lookup_slips(pair.grid, (row, column))
    word, direction, _ = pair.right
    slips = {slip: Answer(word, direction, at) for slip, at in starts.items()}
    renamed = pair.right._replace(direction=pair.given.direction)
    return slips | {Slip.MISNAMED: renamed}


def _may_name_another_match(pair: Pair) -> bool:
    """Tell whether the word also leaves its first cell in some way that is wrong."""
    start, word = pair.cells()[0], pair.right.word.upper()
    others = (walk(start, step, len(word)) for step in _FORBIDDEN)
    goes_a_forbidden_way = any(_letters(pair.grid, cells) == word for cells in others)
    return goes_a_forbidden_way or _Match.WRAPS in _false_matches(pair)


def _misreported(wrong: list[Pair], found: list[Pair]) -> list[Slip | None]:
    """Return the slip behind each answer: one that fits most words going its way."""
    # For each slip and direction: the words that fit it, less those that do not.
    balance: Counter[tuple[Slip, str]] = Counter()
    for pair in _going(_ways(wrong), found):
        for slip, answer in _slips(pair).items():
            if answer == pair.right:
                continue
            # A word that fits two stories proves neither, but follows the others.
            if not (slip == Slip.MISNAMED and _may_name_another_match(pair)):
                vote = 1 if answer == pair.given else -1
                balance[slip, pair.right.direction] += vote

    def likely_slips(pair: Pair) -> list[Slip]:
        return [
            slip
            for slip, answer in _slips(pair).items()
            if answer == pair.given and balance[slip, pair.right.direction] > 0
        ]

    return best_reasons([likely_slips(pair) for pair in wrong])


def _habits(explained: list[tuple[Pair, Slip]], found: list[Pair]) -> dict[str, Slip]:
    """Return the slip in each direction, where most of its words have that one."""
    counts = Counter((pair.right.direction, slip) for pair, slip in explained)
    totals = Counter(pair.right.direction for pair in found)
    return {
        way: slip for (way, slip), count in counts.items() if count > totals[way] / 2
    }


def _without_habit(pair: Pair, habits: dict[str, Slip]) -> Pair:
    """Return a false match as it was before a slip, such as counting from 1."""
    word, direction, _ = pair.given
    if direction in habits:
        for start in positions(pair.grid):
            meant = Answer(word, direction, start)
            if _slips(pair._replace(right=meant)).get(habits[direction]) == pair.given:
                return pair._replace(given=meant) if meant != pair.right else pair
    return pair


# Matches that are none


def _invented(pairs: list[Pair], counted: set[str]) -> Iterator[Finding]:
    """Yield how each word got a wrong place, given the directions that are counted."""
    possible = [_false_matches(pair) for pair in pairs]
    chosen = best_reasons([list(matches) for matches in possible])
    proven = {
        match
        for match, pair in zip(chosen, pairs)
        if len(pair.right.word) >= _SHORTEST_TELLING
    }
    # A search that wraps finds absent words too. One that never does has found the
    # true word, and only the position is the copy's.
    absent = [its for pair, its in zip(pairs, possible) if not pair.right.start]
    search_wraps = any(_Match.WRAPS in matches for matches in absent)
    # A lecturer's edition may leave a direction out. Just one word is likelier a slip.
    denied = Counter(
        pair.given.direction
        for pair, match in zip(pairs, chosen)
        if match == _Match.PRESENT
    )
    for pair, cells_of, match in zip(pairs, possible, chosen):
        way = pair.given.direction
        if match == _Match.PRESENT and way not in counted and denied[way] > 1:
            title = f"It searches in a direction that the cases do not count: {way}."
            yield pair.finding(title, _claimed(pair))
        elif match is None or match not in proven:
            yield _without_cause(pair)
        elif match == _Match.WRAPS and not search_wraps:
            yield pair.finding(_WRAPPED_TWIN, cells_of[match])
        elif match == _Match.FORBIDDEN_WAY:
            yield pair.finding(_forbidden_way(counted), cells_of[match])
        else:
            yield pair.finding(match.value, cells_of[match])


def _forbidden_way(counted: set[str]) -> str:
    """Return what is said of a forbidden direction, with the diagonals that count."""
    steps = [
        DIRECTIONS[way] for way in DIRECTIONS if way in counted and is_diagonal(way)
    ]
    names = [
        f"{'down' if down > 0 else 'up'}-{'right' if right > 0 else 'left'}"
        for down, right in steps
    ]
    if not names:
        return _Match.FORBIDDEN_WAY.value
    count = "diagonal that counts is" if len(names) == 1 else "diagonals that count are"
    only = f"the only {count} {_series(names, 'and')}"
    return f"It searches in a forbidden direction: {only}."


def _without_cause(pair: Pair) -> Finding:
    if pair.right.start:
        return pair.finding("It gives a word's place wrongly.", pair.cells())
    title = "It gives a place for a word that is not in the grid in a way that counts."
    return pair.finding(title, _claimed(pair))


def _claimed(pair: Pair) -> list[Position]:
    """Return where the program says that the word lies, in the grid or not."""
    word, direction, start = pair.given
    assert start
    return (
        walk(start, DIRECTIONS[direction], len(word))
        if direction in DIRECTIONS
        else [start]
    )


def _false_matches(pair: Pair) -> dict[_Match, list[Position]]:
    """Return each way of taking the word to be where it is not, with its cells."""
    word, claimed = pair.given.word.upper(), _claimed(pair)
    spelled = _letters(pair.grid, claimed)
    if spelled == word:
        return {_Match.TWICE if pair.right.start else _Match.PRESENT: claimed}
    causes = {}
    if cells := _forbidden_match(pair.grid, word, claimed[0]):
        causes[_Match.FORBIDDEN_WAY] = cells
    if len(claimed) < len(word) or not is_inside(pair.grid, claimed[0]):
        return causes

    inside = [cell for cell in claimed if is_inside(pair.grid, cell)]
    overhangs = len(inside) < len(word) and word.startswith(spelled)
    wrong_letters = sum(ours != theirs for ours, theirs in zip(spelled, word))
    if overhangs and (cells := _wrapped_match(pair, inside)):
        causes[_Match.WRAPS] = cells
    if len(word) > 1 and spelled.startswith(word[:-1]):
        causes[_Match.LAST_LETTER] = inside
    if overhangs:
        causes[_Match.OVERHANGS] = inside
    if inside == claimed and wrong_letters == 1 and len(word) >= _SHORTEST_TELLING:
        causes[_Match.ONE_LETTER] = inside
    return causes


def _forbidden_match(grid: list[str], word: str, end: Position) -> list[Position]:
    """Return the word's cells in a forbidden direction, with either end as given."""
    for down, right in _FORBIDDEN:
        from_end = walk(end, (down, right), len(word))
        to_end = walk(end, (-down, -right), len(word))[::-1]
        for cells in (from_end, to_end):
            if _letters(grid, cells) == word:
                return cells
    return []


def _wrapped_match(pair: Pair, so_far: list[Position]) -> list[Position]:
    """Return cells that reach an edge, and the word's rest at the start of a line."""
    rest = pair.given.word.upper()[len(so_far) :]
    down, right = DIRECTIONS[pair.given.direction]
    for row, column in positions(pair.grid):
        if is_inside(pair.grid, (row - down, column - right)):
            continue  # No line starts here.
        onward = walk((row, column), (down, right), len(rest))
        cells = [cell for cell in onward if is_inside(pair.grid, cell)]
        letters = _letters(pair.grid, cells)
        if letters == rest:
            return so_far + cells
        # It may cross the whole of a short diagonal, and wrap again.
        may_go_on = cells[0] not in so_far and rest.startswith(letters)
        if may_go_on and (match := _wrapped_match(pair, so_far + cells)):
            return match
    return []
