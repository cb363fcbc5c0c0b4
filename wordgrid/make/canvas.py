"""A grid being filled, which never lets a word be spelled a second time."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from wordgrid.common.course_files import funcs
from wordgrid.common.dice import Dice
from wordgrid.make.rude import RUDE
from wordgrid.make.spelling import Word
from wordgrid.solve.board import AXES, UNKNOWN, Board

_FREE = "\U000f0000"  # no cell's code
_MOST_SPOTS = 30  # tried for one word in one direction


class NoRoomError(ValueError):
    """A word cannot be fitted in just once. The message is its entry."""


class Canvas:
    """The cells so far, and a copy of them coded as the solver would read them."""

    def __init__(
        self,
        size: tuple[int, int],
        ways: Sequence[str],
        words: Sequence[Word],
        letters: Sequence[str],
        is_strict: bool,
    ) -> None:
        """Start an empty grid, which will hold only the given letters.

        It always refuses a second copy of an ordinary word. A rude word, or a spare
        copy of a nested one, is refused if it `is_strict`, and else only noted.
        """
        self.cells = [""] * (size[0] * size[1])
        self.by_chance: set[str] = set()  # the texts that have been noted
        self.refused_spots = 0
        self._coded = [_FREE] * len(self.cells)
        self._uses = Counter(dict.fromkeys(ways, 0))  # of each direction
        self._lines = {way: list(funcs.lines(*size, way)) for way in {*ways, *AXES}}
        self._lines_through = self._lines_by_cell()

        alphabet = Board([list(letters)])
        self._code = dict(zip(letters, alphabet.grid[0]))
        self._watched = self._texts_to_watch(words, alphabet)
        self._lengths = sorted({len(text) for text in self._watched})
        if is_strict:
            self._barred = set(self._watched)
        else:
            ordinary = {self._read(word) for word in words if not word.host}
            self._barred = ordinary | {text[::-1] for text in ordinary}

    def put(self, word: Word, dice: Dice) -> None:
        """Add a word, in a little-used direction and across others if it can be."""
        ways = sorted(dice.shuffled(self._uses), key=lambda way: self._uses[way])
        fewest_uses = self._uses[ways[0]]
        little_used = [way for way in ways if self._uses[way] <= fewest_uses + 1]
        unused = [way for way in ways if not self._uses[way]]
        wishes = ((1, unused), (0, unused), (1, little_used), (0, ways))
        for least_crossings, allowed in wishes:
            for way in allowed:
                for spot in self._spots(word, way, least_crossings, dice):
                    spoiled = self._write(spot, word.cells)
                    if not spoiled:
                        self._uses[way] += 1
                        return
                    self.refused_spots += 1
        raise NoRoomError(word.entry)

    def is_varied(self) -> bool:
        """Tell whether every direction is used, or else every word has its own."""
        uses = self._uses.values()
        return min(uses) > 0 or max(uses) == 1

    def has_rude_word(self, words: Sequence[Word]) -> bool:
        """Tell whether anything but the listed words has been spelled by chance."""
        listed = set(map(self._read, words))
        return any(listed.isdisjoint({text, text[::-1]}) for text in self.by_chance)

    def fill(self, alphabets: Sequence[Sequence[str]], dice: Dice) -> None:
        """Give each free cell a letter, from the first alphabet with a harmless one."""
        free = [index for index, cell in enumerate(self.cells) if not cell]
        for index in free:
            for letter in _choices(alphabets, dice):
                spoiled = self._write(range(index, index + 1), [letter])
                if not spoiled:
                    break
            if spoiled:
                raise NoRoomError(spoiled)

    def _lines_by_cell(self) -> list[list[range]]:
        """Return the row, the column and the two diagonals through each cell."""
        through: list[list[range]] = [[] for _ in self.cells]
        for axis in AXES:
            for line in self._lines[axis]:
                for index in line:
                    through[index].append(line)
        return through

    def _texts_to_watch(self, words: Sequence[Word], alphabet: Board) -> dict[str, str]:
        """Return the entry to blame for each rude or listed text, either way round."""
        blamed = {}
        for rude in RUDE:
            for text in alphabet.spellings(rude):
                if UNKNOWN not in text:  # A message must not quote the rude word.
                    blamed[text] = words[0].entry
        for word in words:
            blamed[self._read(word)] = word.entry
        watched = {}
        for text, entry in blamed.items():
            watched[text] = watched[text[::-1]] = entry
        return watched

    def _spots(self, word: Word, way: str, least: int, dice: Dice) -> list[range]:
        """Return where a word fits with `least` crossings or more, the most first."""
        # Each cell must be free or hold the word's own letter. Looking ahead finds
        # the fits that overlap, too.
        letters = "".join(f"[{re.escape(code)}{_FREE}]" for code in self._read(word))
        fits = re.compile(f"(?=(?P<cells>{letters}))")
        by_crossings: dict[int, list[range]] = {}
        for line in self._lines[way]:
            for fit in fits.finditer(self._along(line)):
                start, stop = fit.span("cells")
                free = fit["cells"].count(_FREE)
                crossings = len(word.cells) - free
                if free and crossings >= least:  # not wholly within another word
                    by_crossings.setdefault(crossings, []).append(line[start:stop])
        spots = []
        for crossings in sorted(by_crossings, reverse=True):
            spots += dice.shuffled(by_crossings[crossings])
        return spots[:_MOST_SPOTS]

    def _write(self, spot: range, cells: Sequence[str]) -> str:
        """Write cells. If they would spoil a word, take them back and return it."""
        if any(self.cells[index] not in ("", cell) for index, cell in zip(spot, cells)):
            return "".join(cells)  # The solver takes É for E, but a pupil would not.
        new = [index for index in spot if not self.cells[index]]
        for index, cell in zip(spot, cells):
            self.cells[index], self._coded[index] = cell, self._code[cell]
        noted = set()
        for text in self._spelled_by_chance(new, spot):
            if text in self._barred:
                for index in new:
                    self.cells[index], self._coded[index] = "", _FREE
                return self._watched[text]
            noted.add(text)
        self.by_chance |= noted
        return ""

    def _spelled_by_chance(self, new: list[int], spot: range) -> Iterator[str]:
        """Yield the watched texts through some new cells that leave their own spot."""
        own = set(spot)
        for index in new:
            for line in self._lines_through[index]:
                stretch = self._filled_around(line, index)
                if own.issuperset(stretch):
                    continue
                for text, place in self._watched_in(stretch, index):
                    if not own.issuperset(place):
                        yield text

    def _filled_around(self, line: range, index: int) -> range:
        """Return the cells of a line on either side of one, up to the nearest free."""
        start = stop = line.index(index)
        while start > 0 and self.cells[line[start - 1]]:
            start -= 1
        while stop < len(line) and self.cells[line[stop]]:
            stop += 1
        return line[start:stop]

    def _watched_in(self, line: range, index: int) -> Iterator[tuple[str, range]]:
        """Yield (text, place) for each watched word through a cell of a line."""
        text, at = self._along(line), line.index(index)
        for length in self._lengths:
            first_start = max(at - length + 1, 0)
            last_start = min(at, len(line) - length)
            for start in range(first_start, last_start + 1):
                part = text[start : start + length]
                if part in self._watched:
                    yield part, line[start : start + length]

    def _along(self, line: range) -> str:
        return "".join([self._coded[index] for index in line])

    def _read(self, word: Word) -> str:
        return "".join(self._code[cell] for cell in word.cells)


def _choices(alphabets: Sequence[Sequence[str]], dice: Dice) -> Iterator[str]:
    yield dice.pick(alphabets[0])  # Nearly always this will do.
    for letters in alphabets:
        yield from dice.shuffled(letters)
