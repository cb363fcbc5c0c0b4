"""A list's terms, as the cells that they take in a grid."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from wordgrid.common.console import Notes, abridged
from wordgrid.common.course_files import funcs
from wordgrid.lists.list_lines import Record, counted_entries
from wordgrid.solve import board

MAX_WORDS = 200
MAX_SIDE = 50
SHORTEST = 2  # letters
NAME_THE_FORM = "; if the list was misread, name its form with --form"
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
    """Return the records that a grid can hold, as words, and name the others."""
    if len(records) > MAX_WORDS:
        term, _, line = records[MAX_WORDS]
        cause = f"is past the limit of {MAX_WORDS} words; --pick 20 takes 20 of them"
        raise funcs.bad_line(line, term, cause)
    for record in records:  # So long an entry is a sign that the list was misread.
        _cells(record)
    return usable(records, partial(spelled, lower=lower), notes, most_named=MAX_WORDS)


def usable(
    records: Sequence[Record],
    as_word: Callable[[Record], Word],
    notes: Notes,
    most_named: int,
) -> list[Word]:
    """Return the records that `as_word` accepts, and note why it refuses the rest."""
    words, refusals = [], []
    for record in records:
        try:
            words.append(as_word(record))
        except ValueError as error:
            refusals.append(str(error))
    if not records:
        raise ValueError("the word list is empty")
    if not words:
        first = refusals[0].removesuffix(NAME_THE_FORM)
        raise ValueError(f"no entry can be used; {first}{NAME_THE_FORM}")
    if refusals:
        some = counted_entries(len(refusals))
        named = abridged(refusals, most_named)
        notes.add(f"passed over {some} that cannot be used: {named}")
    return words


def by_reading(words: Sequence[Word]) -> dict[str, list[Word]]:
    """Group the words that the solver cannot tell apart, such as T-shirt and tshirt."""
    groups: dict[str, list[Word]] = {}
    for word, reading in zip(words, _readings(words, keeps_accents=True)):
        groups.setdefault(reading, []).append(word)
    return groups


def prepared(listed: Sequence[Word], notes: Notes) -> list[Word]:
    """Return the words without repeats, and note those that are special."""
    firsts = []
    for first, *repeats in by_reading(listed).values():
        firsts.append(first)
        for word in repeats:
            notes.add(f"{word.entry!r} repeats {first.entry!r}, so is listed once")
    for word, host in zip(firsts, _hosts(firsts, keeps_accents=True)):
        if host:
            notes.add(
                f"{word.entry!r} lies inside {host!r}, so it appears more than once"
            )
    # The canvas is blind to accents, so there año lies inside anotar too.
    hosts = _hosts(firsts, keeps_accents=False)
    return [word._replace(host=host) for word, host in zip(firsts, hosts)]


def _hosts(words: Sequence[Word], keeps_accents: bool) -> Iterator[str]:
    """Yield for each word another's entry that holds it either way round, or ""."""
    readings = _readings(words, keeps_accents)
    for own in readings:
        hosts = (
            word.entry
            for word, other in zip(words, readings)
            if other != own and (own in other or own in other[::-1])
        )
        yield next(hosts, "")


def _readings(words: Sequence[Word], keeps_accents: bool) -> list[str]:
    letters = sorted({cell for word in words for cell in word.cells})
    reader = board.Board([letters], keeps_accents)
    return [min(reader.spellings("".join(word.cells))) for word in words]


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
    cells = _cells(record)
    word = Word(record.term, cells, record.meaning, record.line)
    for cell in cells:
        if not board.is_cell(cell):
            raise word.error(f"holds {cell[0]!r}, which is no letter or digit")
    if len(cells) < SHORTEST:
        raise word.error("is too short, as a word needs two letters")
    return word._replace(cells=[cell.lower() for cell in cells]) if lower else word


def cells_in(text: str) -> list[str]:
    """Return the cells that a text takes up, in capitals."""
    return [cell for cell in board.split(text.upper()) if not board.is_silent(cell)]


def _cells(record: Record) -> list[str]:
    """Return a term's cells, in capitals. One that no grid could hold is refused."""
    cells = cells_in(record.term[: funcs.MAX_LETTERS])
    if len(cells) > MAX_SIDE or len(record.term) > funcs.MAX_LETTERS:
        cause = f"is too long even for the limit of {MAX_SIDE}x{MAX_SIDE}"
        raise funcs.bad_line(record.line, record.term, cause + NAME_THE_FORM)
    return cells
