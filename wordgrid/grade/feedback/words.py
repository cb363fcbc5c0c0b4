"""CSCI1040: what is wrong with the solutions of word puzzles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from wordgrid.grade.feedback.dialogue import Listed, Turn
from wordgrid.grade.feedback.finding import (
    ANSWER,
    Finding,
    Position,
    best_reasons,
    contrast,
    picture,
    telling_traits,
)

_ORDER = (
    "Words are out of order: list rows before columns, then go by line, "
    "by where a word starts, and from shorter to longer."
)
_CAPITALS = (
    "The solved grid has wrong capitals: "
    "each letter of a found word is a capital, and no other letter is."
)


class _Word(NamedTuple):
    """A listed word and its cells, of which it has none if it is not there."""

    turn: Turn
    listed: Listed
    cells: list[Position]

    def finding(self, title: str, remark: str) -> Finding:
        evidence = [f"{self.turn.file}: {_shown(self.listed)!r} {remark}"]
        evidence += picture(self.turn.grid, self.cells)
        focus = [self.listed[2]], [self.turn.file]
        return Finding(title, self.turn.case, evidence, ANSWER, *focus)


def findings(
    turns: list[Turn], dictionaries: dict[str, list[str]]
) -> Iterator[Finding]:
    """Yield the faults in some solutions, given each case's dictionary."""
    missed, invented = [], []
    missed_traits, found_traits, excuses = [], [], []
    for turn in turns:
        dictionary = dictionaries[turn.case]
        if mislabelled := _mislabelled(turn):
            yield mislabelled
            continue
        right, given = _placed(turn, turn.right.words), _placed(turn, turn.given.words)
        for index, word in enumerate(right):
            traits = _traits(word, right[:index], right[index + 1 :], dictionary)
            if word.cells in [other.cells for other in given]:
                found_traits.append(traits)
            else:
                missed.append(word)
                missed_traits.append(traits)
        extra = [w for w in given if w.cells not in [other.cells for other in right]]
        invented += extra
        excuses += [_excuses(word, dictionary) for word in extra]
        yield from _order(turn)
        if not extra:
            yield from _capitals(turn, right)

    traits = telling_traits(missed_traits, found_traits, 2)
    for word, trait in zip(missed, traits):
        which = f": those {trait}" if trait and traits.count(trait) > 1 else ""
        yield word.finding(f"Words are missed{which}.", "should be listed.")
    for word, excuse in zip(invented, best_reasons(excuses)):
        title = f"Words are invented: it lists {excuse or 'words that are not there'}."
        yield word.finding(title, "should not be listed.")


def capitalised(turn: Turn, words: Sequence[Listed]) -> list[str]:
    """Return a turn's grid with some listed words in capitals."""
    marked = {cell for word in _placed(turn, words) for cell in word.cells}
    return [
        "".join(x.upper() if (r, c) in marked else x for c, x in enumerate(row))
        for r, row in enumerate(turn.grid)
    ]


def _shown(listed: Listed) -> str:
    return "{} {}: {}".format(*listed)


def _line(turn: Turn, label: str, number: int) -> tuple[str, list[Position]]:
    """Return the letters and the cells of a row or column, if there is such a one."""
    height, width = len(turn.grid), len(turn.grid[0])
    if label == "row":
        cells = [(number, column) for column in range(width) if 0 <= number < height]
    else:
        cells = [(row, number) for row in range(height) if 0 <= number < width]
    return "".join(turn.grid[row][column] for row, column in cells), cells


def _placed(turn: Turn, words: Iterable[Listed]) -> list[_Word]:
    """Return the words with their cells. A repeat takes the next occurrence."""
    placed = []
    searched: dict[Listed, int] = {}
    for listed in words:
        text, cells = _line(turn, *listed[:2])
        start = text.find(listed[2], searched.get(listed, 0))
        searched[listed] = start + 1 if start >= 0 else len(text)
        cells = cells[start : start + len(listed[2])] if start >= 0 else []
        placed.append(_Word(turn, listed, cells))
    return placed


def _mislabelled(turn: Turn) -> Finding | None:
    """Return the fault of listing just the right words under the wrong labels."""
    right, given = turn.right.words, turn.given.words
    if [w for _, _, w in right] != [w for _, _, w in given] or sorted(right) == sorted(
        given
    ):
        return None
    ours, theirs = next(pair for pair in zip(right, given) if pair[0] != pair[1])
    what = "row or col label" if ours[0] != theirs[0] else "line number (count from 0)"
    title = f"It finds the right words, but gives the wrong {what}."
    evidence = contrast(_shown(ours), _shown(theirs))
    return Finding(title, turn.case, evidence, ANSWER, [ours[2]], [turn.file])


def _traits(
    word: _Word, earlier: list[_Word], later: list[_Word], dictionary: list[str]
) -> list[str]:
    label, number, text = word.listed
    height, width = len(word.turn.grid), len(word.turn.grid[0])
    line, cells = _line(word.turn, label, number)[1], set(word.cells)
    beside = [other for other in earlier if other.listed[:2] == (label, number)]
    in_rows = {c for other in earlier if other.listed[0] == "row" for c in other.cells}
    lines = "rows" if label == "row" else "columns"
    traits = {
        f"in {lines}": True,
        "that end at the edge of the grid": line[-1] in cells,
        "that start at the edge of the grid": line[0] in cells,
        "in the last row or column": number + 1
        == (height if label == "row" else width),
        "in the first row or column": number == 0,
        f"in the {lines} that a square grid would not have": number >= len(line),
        "that start where a shorter word starts": any(
            other.cells[:1] == word.cells[:1] for other in beside
        ),
        "that lie inside a longer word": any(
            cells < set(other.cells) for other in earlier + later
        ),
        "that occur for a second time in a line": any(
            other.listed == word.listed for other in beside
        ),
        "that occur for a second time in a grid": any(
            other.listed[2] == text for other in earlier
        ),
        "that overlap an earlier word in their line": any(
            cells.intersection(other.cells) for other in beside
        ),
        "that cross a word found in a row": label == "col" and cells & in_rows,
        "that overlap any earlier word": any(
            cells.intersection(other.cells) for other in earlier
        ),
        "that come first in the dictionary": [text] == dictionary[:1],
        "that come last in the dictionary": [text] == dictionary[-1:],
        f"of {len(text)} letters": True,
    }
    longer = [f"of more than {n} letters" for n in range(3, len(text))]
    return [trait for trait, holds in traits.items() if holds] + longer


def _excuses(word: _Word, dictionary: Collection[str]) -> list[str]:
    """Return what kinds of wrong word a listed one is."""
    label, number, text = word.listed
    line, following = (_line(word.turn, label, n)[0] for n in (number, number + 1))
    is_absent = text not in line
    excuses = {
        "words of fewer than 3 letters": len(text) < 3,
        "a word more often than it occurs": word.listed in word.turn.right.words,
        "words that read backward or upward": (is_absent and text[::-1] in line)
        or (text not in dictionary and text[::-1] in dictionary),
        "words that wrap past an edge": is_absent
        and (text in line + line or text in line + following)
        and text not in following,
        "letters that are no word of the dictionary": text not in dictionary,
    }
    return [excuse for excuse, holds in excuses.items() if holds]


def _order(turn: Turn) -> Iterator[Finding]:
    right, given = turn.right.words, turn.given.words
    ours, theirs = Counter(right), Counter(given)
    due, came = ([w for w in words if ours[w] == theirs[w]] for words in (right, given))
    for first, second in zip(due, came):
        if first != second:
            evidence = [
                f"{turn.file}: {_shown(first)!r} belongs above {_shown(second)!r}."
            ]
            yield Finding(
                _ORDER, turn.case, evidence, "", [first[2], second[2]], [turn.file]
            )
            return


def _capitals(turn: Turn, right: list[_Word]) -> Iterator[Finding]:
    """Yield a finding if capitals are wrong where no missed word accounts for it."""
    missed = Counter(turn.right.words) - Counter(turn.given.words)
    excused = {cell for word in right if word.listed in missed for cell in word.cells}
    wrong = [
        (row, column)
        for row, texts in enumerate(zip(turn.given.capitals, turn.right.capitals))
        for column, (theirs, ours) in enumerate(zip(*texts))
        if theirs != ours and (row, column) not in excused
    ]
    if wrong:
        evidence = [f"{turn.file}: the marked letters are in the wrong case."]
        evidence += picture(turn.given.capitals, wrong)
        words = [word.listed[2] for word in right if wrong[0] in word.cells]
        yield Finding(_CAPITALS, turn.case, evidence, "", words, [turn.file])
