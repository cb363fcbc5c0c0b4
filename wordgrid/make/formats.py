"""A new puzzle as text: for `wordgrid solve`, or for either course's program."""

from __future__ import annotations

from collections.abc import Sequence

from wordgrid.make.spelling import Word
from wordgrid.solve import layout
from wordgrid.solve.reading.reader import WordSearch

CPE101, CSCI1040 = "cpe101", "csci1040"  # the names of the courses' file formats
CPE101_SIDE = 10
CSCI1040_SHORTEST = 3  # letters in a word


def text(search: WordSearch, shown: Sequence[str]) -> str:
    """Return the title, the grid, and the words or whatever is `shown` for them."""
    grid = "".join(" ".join(row) + "\n" for row in search.board.rows)
    if shown != search.words:
        return "\n".join(filter(None, [_lines([search.title]), grid, _lines(shown)]))
    # A colon marks a title that would otherwise pass for a row or for words.
    headings = [f"{search.title}\n\n", f"{search.title}:\n\n"] if search.title else [""]
    for heading in headings:
        saved = f"{heading}{grid}\n{_lines(shown)}"
        if _reads_back(saved, search):
            return saved
    raise ValueError("this title or list would not read back; reword it")


def _lines(texts: Sequence[str]) -> str:
    return "".join(f"{each}\n" for each in texts if each)


def _reads_back(saved: str, search: WordSearch) -> bool:
    try:
        again = layout.parse(saved)
    except ValueError:
        return False
    return again.board.rows == search.board.rows and again.words == search.words


def check_for_course(word: Word, shortest: int) -> None:
    """Refuse a word that a course's program could not find."""
    if not "".join(word.cells).isalpha():
        raise word.error("is not plain letters, as the course's grids are")
    if len(word.cells) < shortest:
        raise word.error(f"is under the course's {shortest} letters")


def cpe101(search: WordSearch, words: Sequence[Word]) -> str:
    """Return input for word_finder.py."""
    letters = "".join(map("".join, search.board.rows))
    return f"{letters}\n{' '.join(''.join(word.cells) for word in words)}\n"


def csci1040(search: WordSearch) -> str:
    """Return a word puzzle's file for puzzle.py."""
    rows = search.board.rows
    return "\n".join([f"{len(rows)} {len(rows[0])}", *map(" ".join, rows), ""])
