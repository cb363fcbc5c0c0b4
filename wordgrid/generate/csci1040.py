"""CSCI1040 cases: two dictionaries, and runs that visit every kind of grid."""

from __future__ import annotations

from collections.abc import Sequence

from wordgrid.course import INPUTS
from wordgrid.dice import Dice
from wordgrid.generate import math_grids, word_grids

_SMALL, _BIG = "dict.txt", "dictbig.txt"
_TOO_SHORT = "a i am an as at be by do go he if in is it me my no of on or so to up we"
_BATCHES = 4  # of 20 grids, as the handout numbers its files with two digits

# The replies of each run. W3 or M3 stands for a fresh grid of that kind.
_RUNS = [
    (_SMALL, "W0", "n"),
    (_SMALL, "M0", "n"),
    (_SMALL, "W1", "y", "W4", "n"),
    (_BIG, "M1", "y", "M6", "n"),
    (_BIG, "W2", "Y", "W3", "n"),
    (_SMALL, "M2", "y", "M7", "y", "M8", "N"),
    (_BIG, "W5", "y", "M3", "y", "W8", "n"),
    (_SMALL, "M4", "y", "W6", "y", "M9", "n"),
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
            if reply[1:].isdigit():
                kind = int(reply[1:])
                prefix = "word" if reply[0] == "W" else "math"
                batch = cycle if cycle < _BATCHES else reuse.between(0, _BATCHES - 1)
                replies[turn] = name = f"{prefix}{20 * batch + kind + 1:02}.txt"
                dice = Dice(f"csci1040 {seed} {name}")
                files[name] = _grid_file(
                    word_grids.make(kind, dictionaries[replies[0]], dice)
                    if prefix == "word"
                    else math_grids.make(kind, dice)
                )
        files[f"run{index:02}"] = "\n".join([*replies, ""])
    return files


def _dictionaries(dice: Dice) -> dict[str, list[str]]:
    """Return word lists small enough for the handout's slow method."""
    words = dice.shuffled((INPUTS / "dict.txt").read_text().split()[2:])
    common = [word for word in words if len(word) <= 10][: dice.between(900, 1200)]
    more = words[: dice.between(3000, 4000)] + [w for w in words if len(w) > 16]
    # Words that nest in these, and that overlap themselves, are always there.
    known = set(words)
    nested = [
        word[start:end]
        for word in common[:300]
        for end in range(len(word) + 1)
        for start in range(end)
        if word[start:end] in known
    ]
    small = common + nested + [w for w in words if len(w) == 3 and w[0] == w[2]]
    lists = {_SMALL: small, _BIG: small + more + _TOO_SHORT.split()}
    return {name: sorted(sorted(set(ws)), key=len) for name, ws in lists.items()}


def _dictionary_file(words: Sequence[str]) -> str:
    return "\n".join([f"{len(words)} {len(words[-1])}", *words, ""])


def _grid_file(rows: Sequence[Sequence[str]]) -> str:
    return "\n".join([f"{len(rows)} {len(rows[0])}", *map(" ".join, rows), ""])
