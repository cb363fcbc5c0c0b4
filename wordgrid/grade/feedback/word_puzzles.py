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
_REPEATS = "The solved grid has capitals for only the first of a repeated word."
_TRANSPOSED = "The solved grid is left transposed: its columns are printed as rows."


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
    miscased: list[tuple[Finding, list[str]]] = []
    missed_traits, found_traits, excuses = [], [], []
    for turn in turns:
        dictionary = dictionaries[turn.case]
        if mislabelled := _mislabelled(turn):
            yield mislabelled
            continue
        right, given = _placed(turn, turn.right.words), _placed(turn, turn.given.words)
        for index, word in enumerate(right):
            traits = _traits(word, right[:index], right, dictionary)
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
            miscased += _capitals(turn, right)

    traits = telling_traits(missed_traits, found_traits, 2)
    for word, trait in zip(missed, traits):
        which = f": those {trait}" if trait and traits.count(trait) > 1 else ""
        yield word.finding(f"Words are missed{which}.", "should be listed.")
    for word, excuse in zip(invented, best_reasons(excuses)):
        title = f"Words are invented: it lists {excuse or 'words that are not there'}."
        is_there = word.listed in word.turn.right.words
        remark = "is listed too often." if is_there else "should not be listed."
        yield word.finding(title, remark)
    for (finding, _), cause in zip(miscased, best_reasons([c for _, c in miscased])):
        yield finding._replace(title=cause or finding.title)


def capitalised(turn: Turn, words: Sequence[Listed]) -> list[str]:
    """Return a turn's grid with some listed words in capitals."""
    marked = _covered(_placed(turn, words))
    return [
        "".join(x.upper() if (r, c) in marked else x for c, x in enumerate(row))
        for r, row in enumerate(turn.grid)
    ]


def _covered(words: Iterable[_Word]) -> set[Position]:
    return {cell for word in words for cell in word.cells}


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
    has_same_words = [w for _, _, w in right] == [w for _, _, w in given]
    if not has_same_words or sorted(right) == sorted(given):
        return None
    ours, theirs = next(pair for pair in zip(right, given) if pair[0] != pair[1])
    what = "row or col label" if ours[0] != theirs[0] else "line number (count from 0)"
    title = f"It finds the right words, but gives the wrong {what}."
    evidence = contrast(_shown(ours), _shown(theirs))
    return Finding(title, turn.case, evidence, ANSWER, [ours[2]], [turn.file])


def _traits(
    word: _Word, earlier: list[_Word], others: list[_Word], dictionary: list[str]
) -> list[str]:
    label, number, text = word.listed
    line, cells = _line(word.turn, label, number)[1], set(word.cells)
    beside = [other for other in earlier if other.listed[:2] == (label, number)]
    in_rows = _covered(other for other in earlier if other.listed[0] == "row")
    starts, texts = [w.cells[:1] for w in beside], [w.listed[2] for w in earlier]
    lines = "rows" if label == "row" else "columns"
    traits = {
        f"in {lines}": True,
        "that end at the edge of the grid": line[-1] in cells,
        "that start at the edge of the grid": line[0] in cells,
        "in the last row or column": not _line(word.turn, label, number + 1)[1],
        "in the first row or column": number == 0,
        f"in the {lines} that a square grid would not have": number >= len(line),
        "that start where a shorter word starts": word.cells[:1] in starts,
        "that lie inside a longer word": any(cells < set(w.cells) for w in others),
        "that occur for a second time in a line": text in [w.listed[2] for w in beside],
        "that occur for a second time in a grid": text in texts,
        "that overlap an earlier word in their line": cells & _covered(beside),
        "that cross a word found in a row": label == "col" and cells & in_rows,
        "that overlap any earlier word": cells & _covered(earlier),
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
            fact = f"{turn.file}: {_shown(first)!r} belongs above {_shown(second)!r}."
            focus = [first[2], second[2]], [turn.file]
            yield Finding(_ORDER, turn.case, [fact], "", *focus)
            return


def _capitals(turn: Turn, right: list[_Word]) -> Iterator[tuple[Finding, list[str]]]:
    """Yield any fault in the solved grid that no missed word explains, and causes."""
    ours, theirs = turn.right.capitals, turn.given.capitals
    if "\n".join(ours).lower() != "\n".join(theirs).lower():
        evidence = contrast(*(" ".join(rows[0]) for rows in (ours, theirs)))
        yield Finding(_TRANSPOSED, turn.case, evidence, replies=[turn.file]), []
        return
    missed = Counter(turn.right.words) - Counter(turn.given.words)
    excused = _covered(word for word in right if word.listed in missed)
    cells = [(r, c) for r, row in enumerate(ours) for c in range(len(row))]
    wrong = [(r, c) for r, c in cells if ours[r][c] != theirs[r][c]]
    wrong = [cell for cell in wrong if cell not in excused]
    if wrong:
        evidence = [f"{turn.file}: the marked letters are in the wrong case."]
        evidence += picture(theirs, wrong)
        words = [word.listed[2] for word in right if wrong[0] in word.cells]
        firsts = capitalised(turn, list(dict.fromkeys(turn.given.words)))
        causes = [_REPEATS] if firsts == theirs else []
        yield Finding(_CAPITALS, turn.case, evidence, "", words, [turn.file]), causes
