"""Seeded inputs for the benchmark, written into a folder."""

from __future__ import annotations

import random
from pathlib import Path
from typing import NamedTuple

from wordgrid.grading.courses.csci1040.staff.cases import _dictionary_file, _grid_file

ROOT = Path(__file__).resolve().parents[2]
_BIG_DICTIONARY = 370_103
_LETTERS = "etaoinshrdlcumwfgypbvkjxqz"
# How often each of those occurs in English.
_PER_THOUSAND = [
    *(127, 91, 82, 75, 70, 67, 63, 61, 60, 43, 40, 28, 28),
    *(24, 24, 22, 20, 20, 19, 15, 10, 8, 2, 2, 1, 1),
]


class Work(NamedTuple):
    """One of our programs and its standard input."""

    program: str
    stdin: str


class Workloads:
    """Makes each kind of work, keeping the files that it names in a folder."""

    def __init__(self, folder: Path, dictionary: Path | None) -> None:
        self._folder = folder
        self._rng = random.Random(0)
        self._common = (ROOT / "inputs/dict.txt").read_text().split()[2:]
        self._big = dictionary.resolve() if dictionary else self._make_dictionary()
        self._tiny = self._save("dict.txt", "1 3\ncat\n")

    def words(self, height: int, width: int) -> Work:
        """Return a word puzzle for the big dictionary."""
        rows = [self._letters(width) for _ in range(height)]
        return self._dialogue(self._big, "word", rows)

    def product(self, height: int, width: int, least: int = 1) -> Work:
        """Return a math puzzle of numbers from `least` to 99."""
        numbers = [f"{number:02}" for number in range(least, 100)]
        rows = [self._rng.choices(numbers, k=width) for _ in range(height)]
        return self._dialogue(self._tiny, "math", rows)

    def listed(self, side: int) -> Work:
        """Return a square grid and 1,000 real words to locate."""
        letters = "".join(self._letters(side * side))
        words = " ".join(self._rng.sample(self._common, 1000))
        return Work("word_finder.py", f"{letters}\n{words}\n".upper())

    def most_listed(self) -> Work:
        """Return a million cells, and 100,000 long words that are all in them."""
        letters = "".join(self._letters(1_000_000))
        words = []
        side, longest = 1000, 20
        for _ in range(100_000):
            row = self._rng.randrange(side - longest)
            start = row * side + self._rng.randrange(side - longest)
            step = self._rng.choice([1, side, side + 1])  # across, down or diagonal
            length = self._rng.randint(18, longest)
            words.append(letters[start : start + length * step : step])
        return Work("word_finder.py", f"{letters}\n{' '.join(words)}\n")

    def new_puzzle(self) -> Work:
        """Return 30 real words of up to eight letters, to be hidden in 15x15."""
        words = self._rng.sample([word for word in self._common if len(word) < 9], 30)
        return Work("-m wordgrid make --size 15x15 --seed 1", "\n".join(words))

    def all_a(self, ending: str) -> Work:
        """Return a million A's, and words of up to 60 letters: A's, then the ending."""
        words = ["A" * count + ending for count in range(1, 61 - len(ending))]
        return Work("word_finder.py", "A" * 1_000_000 + "\n" + " ".join(words))

    def _letters(self, count: int) -> list[str]:
        return self._rng.choices(_LETTERS, _PER_THOUSAND, k=count)

    def _make_dictionary(self) -> Path:
        """Write real words, and made-up ones that start and end like real ones."""
        words = set(self._common)
        while len(words) < _BIG_DICTIONARY:
            first, second = self._rng.choices(self._common, k=2)
            words.add(first[: self._rng.randint(2, 8)] + second[-5:])
        ordered = sorted(sorted(words), key=len)
        return self._save("dictbig.txt", _dictionary_file(ordered))

    def _dialogue(self, dictionary: Path, kind: str, rows: list[list[str]]) -> Work:
        name = f"{kind}{len(list(self._folder.iterdir()))}.txt"
        grid = self._save(name, _grid_file(rows))
        return Work("puzzle.py", f"{dictionary}\n{grid}\nn\n")

    def _save(self, name: str, text: str) -> Path:
        (self._folder / name).write_text(text)
        return self._folder / name
