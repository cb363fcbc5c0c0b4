"""Words for a puzzle that has no list."""

from __future__ import annotations

from wordgrid.common import files
from wordgrid.common.course_files import INPUTS, funcs
from wordgrid.solve import board

OURS = INPUTS / "dict.txt"
_MOST_WORDS = 1_000_000


def has(text: str) -> bool:
    """Tell whether a text is a word of our own dictionary."""
    return text.isalpha() and f"\n{text.lower()}\n" in OURS.read_text("utf-8")


def words_in(grid: board.Board, name: str, shortest: int) -> list[str]:
    """Return the words of a dictionary file that are in a grid, longest first."""
    with files.blame(name):
        words = funcs.dictionary_words(files.read(name), _MOST_WORDS)
    # Matching skips an apostrophe, so "cat's" would only repeat "cats".
    long_enough = (w for w in words if board.length(w) >= shortest and "'" not in w)
    return sorted(grid.present(long_enough), key=lambda w: (-board.length(w), w))
