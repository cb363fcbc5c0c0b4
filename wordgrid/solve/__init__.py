"""Every placement of a word search's words."""

from __future__ import annotations

from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property

from wordgrid.course import funcs
from wordgrid.solve.board import AXES, EMPTY
from wordgrid.solve.reading import WordSearch

MAX_PLACEMENTS = 1_000_000
_DIRECTIONS = list(funcs.DIRECTIONS)
_OPPOSITE = dict(zip(AXES, _DIRECTIONS[1::2]))

Position = tuple[int, int]


class Solution:
    """A word search, and where each of its words lies."""

    def __init__(self, search: WordSearch) -> None:
        self.search = search
        grid = search.board.grid
        self.height, self.width = funcs.size(grid)
        self._spellings = {word: search.board.spellings(word) for word in search.words}
        spellings = set().union(*self._spellings.values())
        # Each placement is three numbers in a row: its direction, row and column.
        # A tuple each would take ten times the memory.
        self._places = {spelling: array("i") for spelling in spellings}
        shortest = min(map(len, self._places), default=1)
        for count, (spelling, way, row, column) in enumerate(self._search(shortest)):
            if count == MAX_PLACEMENTS:
                raise ValueError(f"more than the limit of {count:,} placements")
            self._places[spelling].extend((_DIRECTIONS.index(way), row, column))

    def _search(self, shortest: int) -> Iterator[funcs.Placement]:
        """Yield every placement, by reading half the directions for reversals too."""
        texts = {*self._places, *(spelling[::-1] for spelling in self._places)}
        found = funcs.find_words(self.search.board.grid, texts, AXES, shortest)
        for placement in funcs.distinct(found):
            text, way, _, _ = placement
            if text in self._places:
                yield placement
            backward = text[::-1]
            if backward != text and backward in self._places:
                last = funcs.cells_of(placement, self.width)[-1]
                row, column = divmod(last, self.width)
                yield backward, _OPPOSITE[way], row, column

    def matches(self, word: str) -> Iterator[tuple[str, Position, Position]]:
        """Yield (direction, start, end), by direction and then in reading order."""
        for placement in self._placements(sorted(self._spellings[word])):
            _, direction, row, column = placement
            last = funcs.cells_of(placement, self.width)[-1]
            yield direction, (row, column), divmod(last, self.width)

    def is_found(self, word: str) -> bool:
        """Tell whether a listed word has any placement."""
        return any(self._places[spelling] for spelling in self._spellings[word])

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
        return funcs.covered(self.search.board.grid, self._placements(self._places))

    def _placements(self, spellings: Iterable[str]) -> Iterator[funcs.Placement]:
        for spelling in spellings:
            numbers = self._places[spelling]
            ways, rows, columns = numbers[0::3], numbers[1::3], numbers[2::3]
            for way, row, column in sorted(zip(ways, rows, columns)):
                yield spelling, _DIRECTIONS[way], row, column
