"""A list's terms, as the cells that they take in a grid."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordgrid.course import funcs
from wordgrid.lists.list_lines import Record
from wordgrid.solve import board

MAX_WORDS = 200
MAX_SIDE = 50
_NEAR = 12  # code points each way: half of the Latin alphabet


class Word(NamedTuple):
    """A term as it was typed, and its cells."""

    entry: str
    cells: list[str]
    meaning: str
    line: int
    host: str = ""  # another entry that it lies inside, forward or backward

    def error(self, cause: str) -> ValueError:
        """Return the error that names this word and its line."""
        return funcs.bad_line(self.line, self.entry, cause)


def prepared(records: Sequence[Record], lower: bool) -> tuple[list[Word], list[str]]:
    """Return the words without repeats, and notes on those that are special."""
    if len(records) > MAX_WORDS:
        term, _, line = records[MAX_WORDS]
        raise funcs.bad_line(line, term, f"is past the limit of {MAX_WORDS} words")
    spelled = [_spelled(record, lower) for record in records]
    notes = [
        f"left out {word.entry!r} on line {word.line}, as a word needs two letters"
        for word in spelled
        if len(word.cells) < 2
    ]
    spelled = [word for word in spelled if len(word.cells) >= 2]
    if not spelled:
        raise ValueError("; ".join(["the word list is empty", *notes[:1]]))

    # As one row of a board, the words read just as the solver would read them.
    reader = board.Board([[cell for word in spelled for cell in word.cells]])
    by_reading: dict[str, Word] = {}
    for word in spelled:
        first = by_reading.setdefault(min(reader.spellings("".join(word.cells))), word)
        if first is not word:
            notes.append(f"{word.entry!r} repeats {first.entry!r}, so is listed once")

    words = []
    for reading, word in by_reading.items():
        others = (text for text in by_reading if text != reading)
        hosts = (by_reading[t] for t in others if reading in t or reading in t[::-1])
        if host := next(hosts, None):
            word = word._replace(host=host.entry)
            inside = f"{word.entry!r} lies inside {host.entry!r}"
            notes.append(f"{inside}, so it appears more than once")
        words.append(word)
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

    near = map(chr, range(ord(letter) - _NEAR, ord(letter) + _NEAR + 1))
    return (other for other in near if kind(other) == kind(letter))


def _spelled(record: Record, lower: bool) -> Word:
    typed = board.split(record.term[: funcs.MAX_LETTERS].upper())
    cells = [cell for cell in typed if not board.is_silent(cell)]
    word = Word(record.term, cells, record.meaning, record.line)
    if len(cells) > MAX_SIDE or len(record.term) > funcs.MAX_LETTERS:
        raise word.error(f"is too long even for the limit of {MAX_SIDE}x{MAX_SIDE}")
    for cell in cells:
        if not board.is_cell(cell):
            raise word.error(f"holds {cell[0]!r}, which is no letter or digit")
    return word._replace(cells=[cell.lower() for cell in cells]) if lower else word
