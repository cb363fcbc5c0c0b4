"""Every placement of a word search's words, as text or JSON."""

from __future__ import annotations

import json
from array import array
from collections.abc import Iterable, Iterator
from functools import cached_property

from wordgrid.course import funcs
from wordgrid.solve.layout import WordSearch

MAX_PLACEMENTS = 1_000_000
_DIRECTIONS = list(funcs.DIRECTIONS)
_HIGHLIGHT = "\x1b[1;7;32m{}\x1b[0m"

Position = tuple[int, int]


class Solution:
    """A word search, and where each of its words lies."""

    def __init__(self, search: WordSearch) -> None:
        self.search = search
        grid = search.board.grid
        self.height, self.width = funcs.size(grid)
        self._spellings = {word: search.board.spellings(word) for word in search.words}
        # Three numbers a placement: a tuple each would take ten times the memory.
        self._places = {
            way: array("i") for way in set().union(*self._spellings.values())
        }
        shortest = min(map(len, self._places), default=1)
        found = funcs.find_words(grid, self._places, _DIRECTIONS, shortest)
        for count, (spelling, way, row, column) in enumerate(funcs.distinct(found)):
            if count == MAX_PLACEMENTS:
                raise ValueError(f"more than the limit of {count:,} placements")
            self._places[spelling].extend((_DIRECTIONS.index(way), row, column))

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
        return "".join(c for row in self.marked_rows() for c, used in row if not used)

    @cached_property
    def _covered(self) -> list[bool]:
        return funcs.covered(self.search.board.grid, self._placements(self._places))

    def _placements(self, spellings: Iterable[str]) -> Iterator[funcs.Placement]:
        for spelling in spellings:
            numbers = iter(self._places[spelling])
            for turn, row, column in sorted(zip(numbers, numbers, numbers)):
                yield spelling, _DIRECTIONS[turn], row, column


def as_text(solution: Solution, colour: bool, leftover: bool) -> Iterator[str]:
    """Yield the answer for people to read, a line at a time."""
    if solution.search.title:
        yield solution.search.title + "\n\n"
    for row in solution.marked_rows():
        if colour:
            cells = [_HIGHLIGHT.format(cell) if used else cell for cell, used in row]
            yield " ".join(cells) + "\n"
        else:  # Brackets show in every alphabet; capitals would not.
            cells = [f"[{cell}]" if used else f" {cell} " for cell, used in row]
            yield "".join(cells).rstrip() + "\n"
    yield "\n"
    for word in solution.search.words:
        for direction, (row_number, column), _ in solution.matches(word):
            yield f"{word}: ({direction}) row: {row_number} column: {column}\n"
    for word in solution.search.words:
        if not solution.is_found(word):
            yield f"{word}: word not found\n"
    if leftover:
        yield f"\nLeftover letters: {solution.leftover() or '(none)'}\n"


def as_json(solution: Solution, leftover: bool) -> Iterator[str]:
    """Yield the answer as one JSON object, a piece at a time."""
    encode = json.JSONEncoder(ensure_ascii=False).encode
    rows = ["".join(row) for row in solution.search.board.rows]
    yield f'{{"grid": {encode(rows)}, "words": ['
    for index, word in enumerate(solution.search.words):
        yield f'{"," if index else ""}\n{{"word": {encode(word)}, "matches": ['
        for count, (direction, start, end) in enumerate(solution.matches(word)):
            match = {"direction": direction, "start": start, "end": end}
            yield (", " if count else "") + encode(match)
        yield "]}"
    yield (
        f'\n], "leftover": {encode(solution.leftover())}}}\n' if leftover else "\n]}\n"
    )
