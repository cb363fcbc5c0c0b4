"""A grid being filled, which never lets a word be spelled a second time."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from wordgrid.course import funcs
from wordgrid.dice import Dice
from wordgrid.make.spelling import Word
from wordgrid.solve.board import AXES, Board

_FREE = "\U000f0000"  # no cell's code
_MOST_SPOTS = 30  # tried for one word in one direction
_RUDE = """anal anus arse ass bitch boob cock coon crap cum cunt damn dick dyke fag fuck
nazi nigga nigger paki penis piss porn rape sex shit slut tit turd twat wank whore"""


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
        self.cells = [""] * (size[0] * size[1])
        self._coded = [_FREE] * len(self.cells)
        alphabet = Board([list(letters)])
        self._code = dict(zip(letters, alphabet.grid[0]))
        self._lines = {way: list(funcs.lines(*size, way)) for way in {*ways, *AXES}}
        self._used = Counter(dict.fromkeys(ways, 0))
        self._through: list[list[range]] = [[] for _ in self.cells]
        for line in (line for axis in AXES for line in self._lines[axis]):
            for index in line:
                self._through[index].append(line)
        listed = {self._read(word): word.entry for word in words}
        rude = (text for word in _RUDE.split() for text in alphabet.spellings(word))
        # A failure to keep a rude word out is told as one to fit a listed word in.
        watched = {text: words[0].entry for text in rude if "\0" not in text} | listed
        self._entries = {t[::step]: e for t, e in watched.items() for step in (1, -1)}
        self._lengths = {len(text) for text in self._entries}
        unique = (self._read(word) for word in words if not word.host)
        self._barred = {text[::step] for text in unique for step in (1, -1)}
        self._barred.update(self._entries if is_strict else ())
        self.is_clean = True  # of rude words, and of spare copies of nested ones

    def put(self, word: Word, dice: Dice) -> None:
        """Add a word, in a little-used direction and across others if it can be."""
        ways = sorted(dice.shuffled(self._used), key=self._used.__getitem__)
        even = [way for way in ways if self._used[way] <= self._used[ways[0]] + 1]
        wishes = [(way, 1) for way in even] + [(way, 0) for way in ways]
        for way, crossings in wishes:
            for spot in self._spots(word, way, crossings, dice):
                if not self._write(spot, word.cells):
                    self._used[way] += 1
                    return
        raise NoRoomError(word.entry)

    def fill(self, alphabets: Sequence[Sequence[str]], dice: Dice) -> None:
        """Give each free cell a letter, from the first alphabet with a harmless one."""
        for index in (index for index, cell in enumerate(self.cells) if not cell):
            for letter in _choices(alphabets, dice):
                if not (repeated := self._write(range(index, index + 1), [letter])):
                    break
            else:
                raise NoRoomError(repeated)

    def _read(self, word: Word) -> str:
        return "".join(self._code[cell] for cell in word.cells)

    def _spots(self, word: Word, way: str, least: int, dice: Dice) -> list[range]:
        """Return where a word fits with `least` crossings or more, the most first."""
        choices = "".join(f"[{re.escape(code)}{_FREE}]" for code in self._read(word))
        spots: dict[int, list[range]] = {}
        for line in self._lines[way]:
            text = "".join([self._coded[index] for index in line])
            for fit in re.finditer(f"(?=({choices}))", text):
                crossings = len(fit[1]) - fit[1].count(_FREE)
                if least <= crossings < len(fit[1]):  # not wholly within another word
                    spots.setdefault(crossings, []).append(line[slice(*fit.span(1))])
        ranked = (dice.shuffled(spots[count]) for count in sorted(spots, reverse=True))
        return [spot for group in ranked for spot in group][:_MOST_SPOTS]

    def _write(self, spot: range, cells: Sequence[str]) -> str:
        """Write cells. If they would spoil a word, take them back and return it."""
        new = [index for index in spot if not self.cells[index]]
        if any(self.cells[index] not in ("", cell) for index, cell in zip(spot, cells)):
            return "".join(cells)  # The solver takes É for E, but a pupil would not.
        for index, cell in zip(spot, cells):
            self.cells[index], self._coded[index] = cell, self._code[cell]
        found = (pair for index in new for pair in self._words_at(index))
        strays = {text for text, place in found if not set(place) <= set(spot)}
        if barred := strays & self._barred:
            for index in new:
                self.cells[index], self._coded[index] = "", _FREE
            return self._entries[min(barred)]
        self.is_clean &= not strays
        return ""

    def _words_at(self, index: int) -> Iterator[tuple[str, range]]:
        """Yield (text, place) for each watched word that is spelled through a cell."""
        for line in self._through[index]:
            text, at = "".join([self._coded[cell] for cell in line]), line.index(index)
            for length in self._lengths:
                last = min(at, len(line) - length)
                for start in range(max(at - length + 1, 0), last + 1):
                    if (part := text[start : start + length]) in self._entries:
                        yield part, line[start : start + length]


def _choices(alphabets: Sequence[Sequence[str]], dice: Dice) -> Iterator[str]:
    yield dice.pick(alphabets[0])  # Nearly always this will do.
    for letters in alphabets:
        yield from dice.shuffled(letters)
