"""Every placement of a word search's words."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain

from wordgrid.common.course_files import funcs
from wordgrid.solve.board import AXES, EMPTY, Board
from wordgrid.solve.reading.reader import WordSearch

MAX_PLACEMENTS = 1_000_000
_DIRECTIONS = list(funcs.DIRECTIONS)
_OPPOSITE = dict(zip(AXES, _DIRECTIONS[1::2]))

Position = tuple[int, int]


class _Places:
    """Where some words lie on one board."""

    def __init__(self, board: Board, words: Iterable[str], earlier: int) -> None:
        """Search the board. Some `earlier` placements count towards the limit."""
        self._grid = board.grid
        self._spellings = {word: board.spellings(word) for word in words}
        spellings = set().union(*self._spellings.values())
        # Each placement is three numbers in a row: its direction, row and column.
        # A tuple each would take ten times the memory.
        self._numbers = {spelling: array("i") for spelling in spellings}
        self.count = earlier
        for spelling, way, row, column in self._search():
            if self.count == MAX_PLACEMENTS:
                raise ValueError(f"more than the limit of {self.count:,} placements")
            self.count += 1
            self._numbers[spelling].extend((_DIRECTIONS.index(way), row, column))

    def has(self, word: str) -> bool:
        return any(self._numbers[each] for each in self._spellings.get(word, ()))

    def of(self, word: str) -> Iterator[funcs.Placement]:
        return self._placements(sorted(self._spellings.get(word, ())))

    def every(self) -> Iterator[funcs.Placement]:
        return self._placements(self._numbers)

    def _search(self) -> Iterator[funcs.Placement]:
        """Yield every placement, by reading half the directions for reversals too."""
        texts = {*self._numbers, *(spelling[::-1] for spelling in self._numbers)}
        shortest = min(map(len, texts), default=1)
        _, width = funcs.size(self._grid)
        found = funcs.find_words(self._grid, texts, AXES, shortest)
        for placement in funcs.distinct(found):
            text, way, _, _ = placement
            if text in self._numbers:
                yield placement
            backward = text[::-1]
            if backward != text and backward in self._numbers:
                row, column = divmod(funcs.cells_of(placement, width)[-1], width)
                yield backward, _OPPOSITE[way], row, column

    def _placements(self, spellings: Iterable[str]) -> Iterator[funcs.Placement]:
        for spelling in spellings:
            numbers = self._numbers[spelling]
            ways, rows, columns = numbers[0::3], numbers[1::3], numbers[2::3]
            for way, row, column in sorted(zip(ways, rows, columns)):
                yield spelling, _DIRECTIONS[way], row, column


class Solution:
    """A word search, and where each of its words lies."""

    def __init__(self, search: WordSearch) -> None:
        self.search = search
        board, words, count = search.board, search.words, 0
        self.height, self.width = funcs.size(board.grid)
        self._searches = []
        if board.has_accents:  # A word's exact matches hide those that ignore accents.
            exact = _Places(Board(board.rows, keeps_accents=True), words, count)
            self._searches.append(exact)
            words, count = [word for word in words if not exact.has(word)], exact.count
        self._searches.append(_Places(board, words, count))

    def matches(self, word: str) -> Iterator[tuple[str, Position, Position]]:
        """Yield (direction, start, end), by direction and then in reading order."""
        for places in self._searches:
            for placement in places.of(word):
                _, direction, row, column = placement
                last = funcs.cells_of(placement, self.width)[-1]
                yield direction, (row, column), divmod(last, self.width)

    def is_found(self, word: str) -> bool:
        """Tell whether a listed word has any placement."""
        return any(places.has(word) for places in self._searches)

    def marked_rows(self) -> Iterator[list[tuple[str, bool]]]:
        """Yield each row's cells, with whether a word covers them."""
        marks = iter(self._covered)
        for row in self.search.board.rows:
            yield list(zip(row, marks))

    def leftover(self) -> str:
        """Return the letters that no word covers, in reading order."""
        unused = (cell for row in self.marked_rows() for cell, used in row if not used)
        return "".join(unused).replace(EMPTY, "")

    @cached_property
    def _covered(self) -> list[bool]:
        every = chain.from_iterable(places.every() for places in self._searches)
        return funcs.covered(self.search.board.grid, every)
