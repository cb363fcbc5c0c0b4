"""A grid as typed, searched without regard to case, accents or punctuation."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache
from string import ascii_letters

from wordgrid.common.course_files import funcs

EMPTY = " "  # a cell that lies outside a puzzle's shape
NO_CELL = "in the grid is not a single letter or digit"
UNKNOWN = "\0"  # in a spelling, a letter that the grid does not have
AXES = list(funcs.DIRECTIONS)[::2]  # the first of each pair of opposites
_SILENT = set("'`´ʼ\".!?¡¿")
_SILENT_CATEGORIES = {"Zs", "Pd", "Pi", "Pf", "Cf"}  # spaces, dashes, quotes, joiners
_STROKES = str.maketrans("øłđħ", "oldh")  # Unicode does not split these
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe"})
# From here on, marks are vowels or make different letters rather than accents.
_DEVANAGARI = "\u0900"


class Board:
    """A grid in two forms: `rows` as typed, and `grid` for searching.

    A cell may be several characters, such as an E and its accent. In `grid` each
    cell is one character, its code, which É, E and e all share. If the board
    `keeps_accents`, only E and e do.
    """

    def __init__(self, rows: list[list[str]], keeps_accents: bool = False) -> None:
        self.rows = rows
        self._letter = _caseless if keeps_accents else _plain
        letter_of = {cell: self._letter(cell) for cell in set().union(*rows)}
        letters = sorted(set(letter_of.values()))
        self._codes = {letter: chr(code) for code, letter in enumerate(letters, 1)}
        code_of = {cell: self._codes[letter] for cell, letter in letter_of.items()}
        self.has_accents = any(_caseless(cell) != _plain(cell) for cell in letter_of)
        self.grid = ["".join(map(code_of.__getitem__, row)) for row in rows]
        self.has_digits = any(map(str.isdigit, letters))
        self._ascii_codes = {
            ord(letter): self._codes.get(letter.lower(), UNKNOWN)
            for letter in ascii_letters
        }
        self._is_present: dict[str, bool] = {}

    def spellings(self, entry: str) -> set[str]:
        """Return how an entry would read in `grid`: with ß as one cell, or as SS."""
        if entry.isascii() and entry.isalpha():  # Nearly all are, and this is quick.
            return {entry.translate(self._ascii_codes)}
        spelled_out = entry.casefold().translate(_LIGATURES)
        return {self._coded(text) for text in {entry, spelled_out}}

    def present(self, entries: Iterable[str]) -> set[str]:
        """Return the entries that have a placement. Answers are remembered."""
        asked = {entry for entry in entries if len(entry) <= funcs.MAX_LETTERS}
        new = {e: self.spellings(e) for e in asked - self._is_present.keys()}
        words = {word for each in new.values() for word in each if UNKNOWN not in word}
        # Looking for each word reversed too halves the directions to search.
        words |= {word[::-1] for word in words}
        found = funcs.locate_words(self.grid, words, AXES) if words else {}
        for entry, spellings in new.items():
            self._is_present[entry] = any(
                word in found or word[::-1] in found for word in spellings
            )
        return {entry for entry in asked if self._is_present[entry]}

    def uses_top_row(self, entries: Iterable[str]) -> bool:
        """Tell whether any placement of some entries has a cell in the first row."""
        words = {word for entry in entries for word in self.spellings(entry)}
        words |= {word[::-1] for word in words}
        if not words:
            return False
        within_reach = self.grid[: max(map(len, words))]
        width = len(self.grid[0])
        return any(
            min(funcs.cells_of(placement, width)) < width
            for placement in funcs.find_words(within_reach, words, AXES)
        )

    def _coded(self, text: str) -> str:
        letters = filter(None, map(self._letter, split(text)))
        return "".join([self._codes.get(letter, UNKNOWN) for letter in letters])


def is_cell(text: str) -> bool:
    """Tell whether a text can be a cell: empty, or one letter or digit."""
    return text == EMPTY or (length(text) == 1 and text[0].isalnum())


def is_silent(cell: str) -> bool:
    """Tell whether matching skips a character, as it does spaces and hyphens."""
    return not _plain(cell)


def cells(text: str) -> Sequence[str]:
    """Return split(text), or the text itself if it has no marks."""
    return text if length(text) == len(text) else split(text)


def split(text: str) -> list[str]:
    """Return a text's characters, each with the marks that sit on it."""
    if not any(map(_is_mark, set(text))):
        return list(text)
    cells: list[str] = []
    for character in text:
        if cells and _is_mark(character):
            cells[-1] += character
        else:
            cells.append(character)
    return cells


def length(text: str) -> int:
    """Return len(split(text)), without building the list."""
    if text.isascii():
        return len(text)
    marks = filter(_is_mark, set(text))
    # A mark at the very start has nothing to sit on, so it counts as a cell.
    return len(text) - sum(text.count(mark, 1) for mark in marks)


@cache
def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


@cache
def _caseless(cell: str) -> str:
    """Return a cell without its case; nothing, for what matching skips."""
    if not cell:
        return ""
    if cell[0] in _SILENT or unicodedata.category(cell[0]) in _SILENT_CATEGORIES:
        return ""
    parts = funcs.fold(unicodedata.normalize("NFKD", cell))
    # Which i is the small letter of which I depends on the language.
    return parts.replace("ı", "i").replace("i\N{COMBINING DOT ABOVE}", "i")


@cache
def _plain(cell: str) -> str:
    """Return a cell without its case or its accents."""
    parts = _caseless(cell).translate(_STROKES)
    return "".join(c for c in parts if not _is_mark(c) or c >= _DEVANAGARI)
