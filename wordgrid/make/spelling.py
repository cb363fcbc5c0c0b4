"""A list's entries, as the cells that they take in a grid."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordgrid.solve import board

MAX_WORDS = 200


class Word(NamedTuple):
    """An entry as it was typed, and its cells."""

    entry: str
    cells: list[str]
    host: str = ""  # another entry that it lies inside, forward or backward


def prepared(entries: Sequence[str], lower: bool) -> tuple[list[Word], list[str]]:
    """Return the words without repeats, and notes on those that are special."""
    if not entries:
        raise ValueError("the word list is empty")
    if len(entries) > MAX_WORDS:
        raise ValueError(f"{len(entries):,} words are past the limit of {MAX_WORDS}")
    spelled = [Word(entry, _cells(entry, lower)) for entry in entries]
    # As one row of a board, the words read just as the solver would read them.
    reader = board.Board([[cell for word in spelled for cell in word.cells]])
    by_reading: dict[str, Word] = {}
    notes = []
    for word in spelled:
        first = by_reading.setdefault(min(reader.spellings("".join(word.cells))), word)
        if first is not word:
            notes.append(f"{word.entry!r} repeats {first.entry!r}, so is listed once")

    words = []
    for reading, word in by_reading.items():
        others = (text for text in by_reading if text != reading)
        hosts = (by_reading[t] for t in others if reading in t or reading in t[::-1])
        if host := next(hosts, None):
            inside = f"{word.entry!r} lies inside {host.entry!r}"
            notes.append(f"{inside}, so it appears more than once")
        words.append(word._replace(host=host.entry if host else ""))
    return words, notes


def alphabets(words: Sequence[Word]) -> list[list[str]]:
    """Return the words' own letters, then others for where none of those will do."""
    own = {cell for word in words for cell in word.cells}
    others = {other for cell in own for other in _neighbours(cell[0])}
    return [sorted(own), sorted(others - own)]


def _neighbours(letter: str) -> Iterator[str]:
    """Yield the letters near one in its own alphabet and case."""

    def kind(character: str) -> tuple[str, str]:
        script = unicodedata.name(character, "").partition(" ")[0]
        return script, unicodedata.category(character)

    near = map(chr, range(ord(letter) - 12, ord(letter) + 13))
    return (other for other in near if kind(other) == kind(letter))


def _cells(entry: str, lower: bool) -> list[str]:
    cells = [cell for cell in board.split(entry.upper()) if not board.is_silent(cell)]
    for cell in cells:
        if not board.is_cell(cell):
            raise ValueError(f"{entry!r} holds {cell!r}, which is no letter or digit")
    if len(cells) < 2:
        raise ValueError(f"{entry!r} is too short to hide; a word needs two letters")
    return [cell.lower() for cell in cells] if lower else cells
