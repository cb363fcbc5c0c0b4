"""What is wrong with the solutions of word puzzles."""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from wordgrid.grading.courses.cells import Position, positions
from wordgrid.grading.courses.csci1040.answers.dialogue import Listed, Turn
from wordgrid.grading.courses.csci1040.handout import MIN_WORD
from wordgrid.grading.courses.misreports import BY_VALUE
from wordgrid.grading.courses.pictures import picture
from wordgrid.grading.marker.feedback.finding import (
    ANSWER,
    Finding,
    best_reasons,
    contrast,
    telling_traits,
    that_hold,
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
_CUT_SHORT = (
    "a line's last letters twice, or when they are too few, "
    "as happens if a slice runs past the edge"
)
_TRANSPOSED = "The solved grid is left transposed: its columns are printed as rows."

_Dictionaries = dict[str, list[str]]  # by case


class _Word(NamedTuple):
    """A listed word and its cells, of which it has none if it is not there."""

    turn: Turn
    listed: Listed
    cells: list[Position]

    def finding(self, title: str, remark: str) -> Finding:
        """Return the finding that shows this word."""
        evidence = [f"{self.turn.file}: {str(self.listed)!r} {remark}"]
        evidence += picture(self.turn.grid, self.cells)
        return Finding(
            title,
            self.turn.case,
            evidence,
            topic=ANSWER,
            # A program that reads backward needs the reverse in its dictionary.
            words=[self.listed.word, self.listed.word[::-1]],
            replies=[self.turn.file],
        )


def findings(turns: list[Turn], dictionaries: _Dictionaries) -> Iterator[Finding]:
    """Yield the faults in some solutions. The right ones are evidence too."""
    if all(turn.is_solved and turn.given.words == turn.right.words for turn in turns):
        return
    well_labelled = []
    for turn in turns:
        if mislabelled := _mislabelled(turn):
            yield mislabelled
        else:
            well_labelled.append(turn)
            yield from _out_of_order(turn)
    yield from _missed(well_labelled, dictionaries)
    yield from _invented(well_labelled, dictionaries)
    # An invented word spoils the capitals too, and has been told.
    yield from _miscased([turn for turn in well_labelled if not _extra_words(turn)])


def capitalised(turn: Turn, words: Sequence[Listed]) -> list[str]:
    """Return a turn's grid with some listed words in capitals."""
    marked = _covered(_placed(turn, words))
    return [
        "".join(x.upper() if (r, c) in marked else x for c, x in enumerate(row))
        for r, row in enumerate(turn.grid)
    ]


def _covered(words: Iterable[_Word]) -> set[Position]:
    return {cell for word in words for cell in word.cells}


def _cells(turn: Turn, label: str, number: int) -> list[Position]:
    """Return the cells of a row or a column, or none if there is no such line."""
    height, width = len(turn.grid), len(turn.grid[0])
    if label == "row" and 0 <= number < height:
        return [(number, column) for column in range(width)]
    if label == "col" and 0 <= number < width:
        return [(row, number) for row in range(height)]
    return []


def _letters(turn: Turn, label: str, number: int) -> str:
    return "".join(turn.grid[r][c] for r, c in _cells(turn, label, number))


def _placed(turn: Turn, words: Iterable[Listed]) -> list[_Word]:
    """Return the words with their cells. A repeat takes the next occurrence."""
    placed = []
    search_from: dict[Listed, int] = {}
    for listed in words:
        label, number, word = listed
        start = _letters(turn, label, number).find(word, search_from.get(listed, 0))
        if start >= 0:
            search_from[listed] = start + 1
            cells = _cells(turn, label, number)[start : start + len(word)]
        else:
            cells = []
        placed.append(_Word(turn, listed, cells))
    return placed


# --- The right words, wrongly listed


def _mislabelled(turn: Turn) -> Finding | None:
    """Return the fault of listing just the right words under the wrong labels."""
    right, given = turn.right.words, turn.given.words
    has_same_words = [each.word for each in right] == [each.word for each in given]
    if not has_same_words or sorted(right) == sorted(given):
        return None
    wrong = [(ours, theirs) for ours, theirs in zip(right, given) if ours != theirs]
    if any(ours.label != theirs.label for ours, theirs in wrong):
        fault = "the wrong row or col label."
    elif all(_is_earlier_twin(turn, ours, theirs) for ours, theirs in wrong):
        fault = f"the number of an earlier line that is just the same. {BY_VALUE}"
    elif all(theirs.number == ours.number + 1 for ours, theirs in wrong):
        fault = "the wrong line number (count from 0)."
    else:
        fault = "the wrong line number."
    ours, theirs = wrong[0]
    return Finding(
        f"It finds the right words, but gives {fault}",
        turn.case,
        contrast(str(ours), str(theirs)),
        topic=ANSWER,
        words=[ours.word],
        replies=[turn.file],
    )


def _is_earlier_twin(turn: Turn, ours: Listed, theirs: Listed) -> bool:
    true_line = _letters(turn, ours.label, ours.number)
    named_line = _letters(turn, theirs.label, theirs.number)
    return theirs.number < ours.number and named_line == true_line


def _out_of_order(turn: Turn) -> Iterator[Finding]:
    """Yield the first pair out of order, leaving aside missed and invented words."""
    ours, theirs = Counter(turn.right.words), Counter(turn.given.words)
    right = [word for word in turn.right.words if ours[word] == theirs[word]]
    given = [word for word in turn.given.words if ours[word] == theirs[word]]
    for due, came in zip(right, given):
        if due != came:
            yield Finding(
                _ORDER,
                turn.case,
                [f"{turn.file}: {str(due)!r} belongs above {str(came)!r}."],
                words=[due.word, came.word],
                replies=[turn.file],
            )
            return


# --- Words that are missed


def _missed(turns: list[Turn], dictionaries: _Dictionaries) -> Iterator[Finding]:
    """Say what the missed words share, and no listed word does."""
    missed, suspects, innocent = [], [], []
    for turn in turns:
        right = _placed(turn, turn.right.words)
        given_cells = [word.cells for word in _placed(turn, turn.given.words)]
        for index, word in enumerate(right):
            traits = _traits(word, right[:index], right, dictionaries[turn.case])
            if word.cells in given_cells:
                innocent.append(traits)
            else:
                missed.append(word)
                suspects.append(traits)
    traits = telling_traits(suspects, innocent, most=2)
    for word, trait in zip(missed, traits):
        is_a_pattern = trait and traits.count(trait) > 1
        which = f": those {trait}" if is_a_pattern else ""
        yield word.finding(f"Words are missed{which}.", "should be listed.")


def _traits(
    word: _Word, earlier: list[_Word], every: list[_Word], dictionary: list[str]
) -> list[str]:
    """Return what is true of a word, given those that are listed before it."""
    label, number, text = word.listed
    line, cells = _cells(word.turn, label, number), set(word.cells)
    lines = "rows" if label == "row" else "columns"
    in_rows = [other for other in earlier if other.listed.label == "row"]
    in_its_line = [
        other
        for other in earlier
        if other.listed.label == label and other.listed.number == number
    ]
    shares_its_start = any(other.cells[:1] == word.cells[:1] for other in in_its_line)
    repeats_in_line = any(other.listed.word == text for other in in_its_line)
    repeats_in_grid = any(other.listed.word == text for other in earlier)
    crosses_a_row = label == "col" and cells & _covered(in_rows)
    traits = that_hold(
        {
            f"in {lines}": True,
            "that end at the edge of the grid": line[-1] in cells,
            "that start at the edge of the grid": line[0] in cells,
            "in the last row or column": not _cells(word.turn, label, number + 1),
            "in the first row or column": number == 0,
            f"in the {lines} that a square grid would not have": number >= len(line),
            "that start where a shorter word starts": shares_its_start,
            "that lie inside a longer word": any(cells < set(w.cells) for w in every),
            "that occur for a second time in a line": repeats_in_line,
            "that occur for a second time in a grid": repeats_in_grid,
            "that overlap an earlier word in their line": cells & _covered(in_its_line),
            "that cross a word found in a row": crosses_a_row,
            "that overlap any earlier word": cells & _covered(earlier),
            "that come first in the dictionary": dictionary and text == dictionary[0],
            "that come last in the dictionary": dictionary and text == dictionary[-1],
            f"of {len(text)} letters": True,
        }
    )
    return traits + [f"of more than {n} letters" for n in range(MIN_WORD, len(text))]


# --- Words that are invented


def _extra_words(turn: Turn) -> list[_Word]:
    right_cells = [word.cells for word in _placed(turn, turn.right.words)]
    given = _placed(turn, turn.given.words)
    return [word for word in given if word.cells not in right_cells]


def _invented(turns: list[Turn], dictionaries: _Dictionaries) -> Iterator[Finding]:
    invented = [word for turn in turns for word in _extra_words(turn)]
    kinds = [_wrong_kinds(word, dictionaries[word.turn.case]) for word in invented]
    for word, kind in zip(invented, best_reasons(kinds)):
        title = f"Words are invented: it lists {kind or 'words that do not belong'}."
        if word.listed in word.turn.right.words:
            yield word.finding(title, "is listed too often.")
        else:
            yield word.finding(title, "should not be listed.")


def _wrong_kinds(word: _Word, dictionary: Collection[str]) -> list[str]:
    """Return what kinds of wrong word a listed one is."""
    label, number, text = word.listed
    line = _letters(word.turn, label, number)
    next_line = _letters(word.turn, label, number + 1)
    is_reversed_in_line = text not in line and text[::-1] in line
    is_a_reversed_word = text not in dictionary and text[::-1] in dictionary
    is_in_neither = text not in line and text not in next_line
    wraps = is_in_neither and (text in line + line or text in line + next_line)
    is_short, is_repeated = len(text) < MIN_WORD, word.listed in word.turn.right.words
    return that_hold(
        {
            f"words of fewer than {MIN_WORD} letters": is_short,
            "a word more often than it occurs": is_repeated,
            _CUT_SHORT: line.endswith(text) and (is_short or is_repeated),
            "words that read backward or upward": is_reversed_in_line
            or is_a_reversed_word,
            "words that wrap past an edge": wraps,
            "letters that are no word of the dictionary": text not in dictionary,
            # A lecturer's edition may have a longer shortest word, say.
            "words that the cases do not count": word.cells and text in dictionary,
        }
    )


# --- The solved grid


def _miscased(turns: list[Turn]) -> Iterator[Finding]:
    """Yield any fault in a solved grid that no missed word explains."""
    faulty = [turn for turn in turns if _is_transposed(turn) or _wrong_cells(turn)]
    causes = [[_REPEATS] if _marks_only_firsts(turn) else [] for turn in faulty]
    for turn, cause in zip(faulty, best_reasons(causes)):
        ours, theirs = turn.right.capitals, turn.given.capitals
        if _is_transposed(turn):
            top_rows = contrast(" ".join(ours[0]), " ".join(theirs[0]))
            yield Finding(_TRANSPOSED, turn.case, top_rows, replies=[turn.file])
            continue
        wrong = _wrong_cells(turn)
        right = _placed(turn, turn.right.words)
        evidence = [f"{turn.file}: the marked letters are in the wrong case."]
        yield Finding(
            cause or _CAPITALS,
            turn.case,
            evidence + picture(theirs, wrong),
            words=[word.listed.word for word in right if wrong[0] in word.cells],
            replies=[turn.file],
        )


def _is_transposed(turn: Turn) -> bool:
    """Tell whether the solved grid's letters differ. Only transposed are they read."""
    ours, theirs = turn.right.capitals, turn.given.capitals
    return [row.lower() for row in ours] != [row.lower() for row in theirs]


def _wrong_cells(turn: Turn) -> list[Position]:
    """Return the letters in the wrong case, less those of words that were missed."""
    ours, theirs = turn.right.capitals, turn.given.capitals
    missed = Counter(turn.right.words) - Counter(turn.given.words)
    right = _placed(turn, turn.right.words)
    excused = _covered(word for word in right if word.listed in missed)
    wrong = [(r, c) for r, c in positions(ours) if ours[r][c] != theirs[r][c]]
    return [cell for cell in wrong if cell not in excused]


def _marks_only_firsts(turn: Turn) -> bool:
    without_repeats = list(dict.fromkeys(turn.given.words))
    return capitalised(turn, without_repeats) == turn.given.capitals
