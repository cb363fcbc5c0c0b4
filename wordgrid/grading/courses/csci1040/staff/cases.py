"""CSCI1040 cases: two dictionaries, and runs that visit every kind of grid."""

from __future__ import annotations

from collections.abc import Sequence

from wordgrid.common.course_files import INPUTS
from wordgrid.common.dice import Dice
from wordgrid.grading.courses.csci1040 import COURSE
from wordgrid.grading.courses.csci1040.handout import MIN_WORD
from wordgrid.grading.courses.csci1040.staff import math_grids, word_grids

_SMALL, _BIG = "dict.txt", "dictbig.txt"
_TOO_SHORT = "a i am an as at be by do go he if in is it me my no of on or so to up we"
_KINDS = 20  # of word grid, and likewise of math grid
_BATCHES = 4  # of grids, as the handout numbers its files with two digits
_PREFIXES = {"W": "word", "M": "math"}

# The replies of each run. W3 or M3 stands for a fresh grid of that kind.
_RUNS = [
    # These three hold words across and down, and a product in each direction.
    (_SMALL, "W0", "n"),
    (_SMALL, "M0", "y", "M12", "n"),
    (_SMALL, "M4", "y", "W1", "y", "M9", "n"),
    (_BIG, "M1", "y", "M6", "n"),
    (_BIG, "W2", "Y", "W3", "n"),
    (_SMALL, "M2", "y", "M7", "y", "M8", "N"),
    (_BIG, "W5", "y", "M3", "y", "W8", "n"),
    (_SMALL, "W4", "y", "W6", "y", "W19", "n"),
    ("xyz",),
    (_BIG, "W7", "yes", "y", "W9", "n"),
    (_SMALL, "M5", "no", "y", "M10", "n"),
    (_SMALL, "abc"),
    (_SMALL, "W10", "not sure", "maybe", "q", "Y", "M11", "N"),
    (_BIG, "W11", "", "y", "M12", "yn", "n"),
    (_SMALL, "W12", "y", "W12", "y", "M13", "y", "M13", "n"),
    (_BIG, "W13", "y", "word99.txt"),
    (_SMALL, "M14", "y", "W14", "y", "math99.txt"),
    (_BIG, "W15", "y", "M15", "y", "W18", "y", "M16", "No", "n"),
    (_SMALL, "W16", "YES", "Y", "M17", "y", "M18", "n"),
    (_BIG, "M19", "y", "W17", "n"),
]


def inputs(count: int, seed: str) -> dict[str, str]:
    """Return the text of each input file, by name."""
    dictionaries = _dictionaries(Dice(f"csci1040 {seed}"))
    files = {name: _dictionary_file(words) for name, words in dictionaries.items()}
    for index in range(count):
        cycle, plan = divmod(index, len(_RUNS))
        replies = list(_RUNS[plan])
        reuse = Dice(f"csci1040 {seed} {index}")
        for turn, reply in enumerate(replies):
            if not reply[1:].isdigit():
                continue
            prefix, kind = _PREFIXES[reply[0]], int(reply[1:])
            batch = cycle if cycle < _BATCHES else reuse.between(0, _BATCHES - 1)
            name = f"{prefix}{_KINDS * batch + kind + 1:02}.txt"
            dice = Dice(f"csci1040 {seed} {name}")
            if prefix == "word":
                words = dictionaries[replies[0]]
                files[name] = _grid_file(word_grids.make(kind, words, dice))
            else:
                files[name] = _grid_file(math_grids.make(kind, dice))
            replies[turn] = name
        files[f"{COURSE.assignment.input_prefix}{index:02}"] = "\n".join([*replies, ""])
    return files


def _dictionaries(dice: Dice) -> dict[str, list[str]]:
    """Return word lists small enough for the handout's slow method."""
    _, _, *english = (INPUTS / "dict.txt").read_text().split()  # past the header
    words = dice.shuffled(english)
    common = [word for word in words if len(word) <= 10][: dice.between(900, 1200)]
    more = words[: dice.between(3000, 4000)]
    very_long = [word for word in words if len(word) > 16]
    # The grids need words that nest in others, and that overlap themselves: dadad.
    known = set(words)
    nested = [
        word[start:end]
        for word in common[:300]
        for end in range(len(word) + 1)
        for start in range(end)
        if word[start:end] in known
    ]
    echoes = [word for word in words if len(word) == MIN_WORD and word[0] == word[-1]]
    small = common + nested + echoes
    big = small + more + very_long + _TOO_SHORT.split()
    return {_SMALL: _in_order(small), _BIG: _in_order(big)}


def _in_order(words: list[str]) -> list[str]:
    return sorted(set(words), key=lambda word: (len(word), word))


def _dictionary_file(words: Sequence[str]) -> str:
    return "\n".join([f"{len(words)} {len(words[-1])}", *words, ""])


def _grid_file(rows: Sequence[Sequence[str]]) -> str:
    return "\n".join([f"{len(rows)} {len(rows[0])}", *map(" ".join, rows), ""])
