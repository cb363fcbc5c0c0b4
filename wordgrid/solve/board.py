"""A grid as typed, searched without regard to case, accents or punctuation."""

from __future__ import annotations

import unicodedata
from collections.abc import Iterable
from functools import cache

from wordgrid.course import funcs

_SILENT = set("'`´ʼ\".!?¡¿")
_SILENT_CATEGORIES = {"Zs", "Pd", "Pi", "Pf", "Cf"}  # spaces, dashes, quotes, joiners
_STROKES = str.maketrans("øłđħı", "oldhi")  # Unicode does not split these
_LIGATURES = str.maketrans({"æ": "ae", "œ": "oe"})
# From here on, marks are vowels or make different letters rather than accents.
_DEVANAGARI = "\u0900"


class Board:
    """Cells as typed, and the same cells as one plain character each."""

    def __init__(self, rows: list[list[str]]) -> None:
        self.rows = rows
        plain = {cell: _plain(cell) for cell in set().union(*rows)}
        # A cell may be several characters, so number the different ones.
        keys = sorted(set(plain.values()))
        self._codes = {key: chr(code) for code, key in enumerate(keys, 1)}
        self.grid = ["".join([self._codes[plain[c]] for c in row]) for row in rows]

    def spellings(self, entry: str) -> set[str]:
        """Return how an entry would read in `grid`: with ß as one cell, or as SS."""
        return {
            "".join([self._codes.get(key, "\0") for key in map(_plain, cells) if key])
            for cells in map(split, {entry, entry.casefold().translate(_LIGATURES)})
        }

    def present(self, entries: Iterable[str]) -> set[str]:
        """Return the entries that have a placement."""
        spelled = {e: self.spellings(e) for e in entries if len(e) <= funcs.MAX_LETTERS}
        words = set().union(*spelled.values())
        found = funcs.locate_words(self.grid, words, list(funcs.DIRECTIONS))
        return {entry for entry, ways in spelled.items() if ways & found.keys()}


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
    return len(text) - sum(text.count(c, 1) for c in set(text) if _is_mark(c))


@cache
def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("M")


@cache
def _plain(cell: str) -> str:
    """Return a cell without case or accents; nothing, for what matching skips."""
    if not cell:  # A grid is searched before its cells have been checked.
        return ""
    if cell[0] in _SILENT or unicodedata.category(cell[0]) in _SILENT_CATEGORIES:
        return ""
    parts = funcs.fold(unicodedata.normalize("NFKD", cell)).translate(_STROKES)
    return "".join(c for c in parts if not _is_mark(c) or c >= _DEVANAGARI)
