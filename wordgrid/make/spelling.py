"""A list's terms, as the cells that they take in a grid."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from wordgrid.console import Notes
from wordgrid.course import funcs
from wordgrid.lists.list_lines import Record
from wordgrid.solve import board

MAX_WORDS = 200
MAX_SIDE = 50
SHORTEST = 2  # letters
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


def all_words(records: Sequence[Record], lower: bool, notes: Notes) -> list[Word]:
    """Return a word for each record that has two letters."""
    if len(records) > MAX_WORDS:
        term, _, line = records[MAX_WORDS]
        cause = f"is past the limit of {MAX_WORDS} words; --pick 20 takes 20 of them"
        raise funcs.bad_line(line, term, cause)
    words = [spelled(record, lower) for record in records]
    too_short = [
        f"left out {word.entry!r} on line {word.line}, as a word needs two letters"
        for word in words
        if len(word.cells) < SHORTEST
    ]
    if len(too_short) == len(words):
        raise ValueError("; ".join(["the word list is empty", *too_short[:1]]))
    for note in too_short:
        notes.add(note)
    return [word for word in words if len(word.cells) >= SHORTEST]


def by_reading(words: Sequence[Word]) -> dict[str, list[Word]]:
    """Group the words that the solver cannot tell apart, such as T-shirt and tshirt."""
    reader = board.Board([sorted({cell for word in words for cell in word.cells})])
    groups: dict[str, list[Word]] = {}
    for word in words:
        groups.setdefault(min(reader.spellings("".join(word.cells))), []).append(word)
    return groups


def prepared(listed: Sequence[Word], notes: Notes) -> list[Word]:
    """Return the words without repeats, and note those that are special."""
    firsts = {}
    for reading, (first, *repeats) in by_reading(listed).items():
        firsts[reading] = first
        for word in repeats:
            notes.add(f"{word.entry!r} repeats {first.entry!r}, so is listed once")

    words = []
    for reading, word in firsts.items():
        others = (text for text in firsts if text != reading)
        hosts = (firsts[t] for t in others if reading in t or reading in t[::-1])
        if host := next(hosts, None):
            word = word._replace(host=host.entry)
            inside = f"{word.entry!r} lies inside {host.entry!r}"
            notes.add(f"{inside}, so it appears more than once")
        words.append(word)
    return words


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


def spelled(record: Record, lower: bool) -> Word:
    """Return a record as a word. A ValueError says why it cannot be one."""
    typed = board.split(record.term[: funcs.MAX_LETTERS].upper())
    cells = [cell for cell in typed if not board.is_silent(cell)]
    word = Word(record.term, cells, record.meaning, record.line)
    if len(cells) > MAX_SIDE or len(record.term) > funcs.MAX_LETTERS:
        raise word.error(f"is too long even for the limit of {MAX_SIDE}x{MAX_SIDE}")
    for cell in cells:
        if not board.is_cell(cell):
            raise word.error(f"holds {cell[0]!r}, which is no letter or digit")
    return word._replace(cells=[cell.lower() for cell in cells]) if lower else word
