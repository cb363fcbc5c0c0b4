"""A new puzzle as text: for `wordgrid solve`, or for either course's program."""

from __future__ import annotations

from collections.abc import Sequence

from wordgrid.make.spelling import Word
from wordgrid.solve import layout
from wordgrid.solve.layout import WordSearch


def text(search: WordSearch) -> str:
    """Return the title, the grid and the list, in a form that is read back the same."""
    grid = "\n".join(map(" ".join, search.board.rows))
    # A colon marks a title that would otherwise pass for a row or for words.
    headings = [f"{search.title}\n\n", f"{search.title}:\n\n"] if search.title else [""]
    for heading in headings:
        saved = f"{heading}{grid}\n\n" + "".join(f"{word}\n" for word in search.words)
        try:
            again = layout.parse(saved)
        except ValueError:
            continue
        if (again.board.rows, again.words) == (search.board.rows, search.words):
            return saved
    raise ValueError("this title or list would not read back; reword it")


def cpe101(search: WordSearch, words: Sequence[Word]) -> str:
    """Return input for word_finder.py."""
    letters = "".join(map("".join, search.board.rows))
    return f"{letters}\n{' '.join(''.join(word.cells) for word in words)}\n"


def csci1040(search: WordSearch) -> str:
    """Return a word puzzle's file for puzzle.py."""
    rows = search.board.rows
    return "\n".join([f"{len(rows)} {len(rows[0])}", *map(" ".join, rows), ""])


def check_for_course(words: Sequence[Word], shortest: int) -> None:
    """Refuse a word that a course's program could not find."""
    for entry, cells, _ in words:
        if not "".join(cells).isalpha():
            cause = "is not plain letters, as the course's grids are"
            raise ValueError(f"{entry!r} {cause}")
        if len(cells) < shortest:
            raise ValueError(f"{entry!r} is under the course's {shortest} letters")
