"""Solve word puzzles and math puzzles (CUHK CSCI1040).

usage: python3 puzzle.py

The program asks for a dictionary file, then for one puzzle file after another.
A dictionary has one word a line. A puzzle is a grid of letters, in which every
dictionary word is found, or of numbers, in which the greatest product is.
For example, answer dict.txt, then word01.txt or math01.txt.
"""

from __future__ import annotations

import errno
import gc
import io
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence

import funcs

MIN_WORD = 3  # length of the shortest word to search for
FACTORS = 4  # how many adjacent numbers make a product

MAX_WORDS = 1_000_000  # in a dictionary
MAX_TRIES = 1_000  # unusable replies to one prompt
MAX_REPLY = 4_096  # characters in a reply

_SCANS = ("FORWARD", "DOWN")  # rows first, then columns
_YES, _NO = ("y", "Y"), ("n", "N")


class Puzzle(ABC):
    """A grid with something to find in it."""

    @abstractmethod
    def solve(self) -> object:
        """Return the solution."""

    @staticmethod
    def print_grid(title: str, rows: Iterable[Iterable[str]]) -> None:
        """Print a title, then the rows with a space after every cell."""
        print(f"\n{title}:")
        print("".join(" ".join(row) + " \n" for row in rows), end="")


class WordPuzzle(Puzzle):
    """Lower-case letters that spell dictionary words across and down."""

    def __init__(self, grid: Sequence[Sequence[str]], dictionary: Collection[str]):
        self.grid = grid
        self.dictionary = dictionary

    def solve(self) -> list[list[str]]:
        """Print each word found, and return the grid with them in capitals."""
        rows = ["".join(row) for row in self.grid]
        return [list(row) for row in funcs.capitalise(rows, self._list_words(rows))]

    def play(self) -> None:
        """Print the grid, the words found and the solved grid."""
        self.print_grid("Puzzle", self.grid)
        print("\nWords found:")
        self.print_grid("Puzzle solved", self.solve())

    def _list_words(self, rows: funcs.Grid) -> Iterator[funcs.Placement]:
        """Yield every word's placement, printing them as the search goes on."""
        for found in funcs.find_words(rows, self.dictionary, _SCANS, MIN_WORD):
            word, direction, row, column = found
            line = f"col {column}" if direction == "DOWN" else f"row {row}"
            sys.stdout.write(f"{line}: {word}\n")
            yield found


class MathPuzzle(Puzzle):
    """Numbers in which some run of FACTORS has the greatest product."""

    def __init__(self, grid: list[list[int]]):
        self.grid = grid

    def solve(self) -> tuple[int, int, int]:
        """Return the greatest product, and the row and column of its start."""
        return funcs.greatest_product(self.grid, FACTORS)

    def play(self) -> None:
        """Print the grid and the solution."""
        solution = self.solve()  # first, so that a refusal prints no grid
        self.print_grid("Puzzle", map(funcs.two_digits, self.grid))
        print(f"\nPuzzle solved:\n{solution}")


def parse_dictionary(text: str) -> list[str]:
    """Return a dictionary's words in lower case. Bad input is a ValueError."""
    return funcs.dictionary_words(text, MAX_WORDS)


def parse_puzzle(
    name: str, text: str, dictionary: Collection[str]
) -> WordPuzzle | MathPuzzle:
    """Return the puzzle in the named file's text. Bad input is a ValueError."""
    if funcs.is_word_puzzle(os.path.basename(name), text):
        return WordPuzzle(funcs.letter_grid(text), dictionary)
    return MathPuzzle(funcs.number_grid(text))


def _replies() -> Iterator[str]:
    """Yield each line of standard input, trimmed."""
    number = 0
    while sys.stdin and (reply := sys.stdin.readline(MAX_REPLY + 1)):
        number += 1
        if "\ufffd" in reply or "\0" in reply:
            raise funcs.bad_line(number, reply, "is not UTF-8 text; save it as UTF-8")
        if len(reply) > MAX_REPLY:
            cause = f"is longer than the limit of {MAX_REPLY:,} characters"
            raise funcs.bad_line(number, reply, cause)
        yield reply.strip()


def _ask(prompt: str, replies: Iterator[str], choices: Sequence[str] = ()) -> str:
    """Return a reply among the choices, or a file name if there are none."""
    try:
        for attempt in range(MAX_TRIES):
            # A blank line in a file of replies must not change the output.
            if attempt == 0 or choices or sys.stdin.isatty():
                print(prompt, end="", flush=True)
            reply = next(replies, "n" if choices else None)
            if reply is None:
                raise ValueError("it ended where a file name is due")
            if reply in choices or (reply and not choices):
                return reply
        raise ValueError(f"reached the limit of {MAX_TRIES:,} unusable replies")
    except ValueError as error:
        sys.exit(f"puzzle.py: standard input: {error}")


def _read(name: str) -> str:
    """Return a file's text; failing to open it ends the program normally."""
    path = name.encode()  # bytes, so that any name opens in any locale
    if not os.path.dirname(path) and not os.path.lexists(path):
        path = os.path.join(os.fsencode(os.path.dirname(__file__)), b"inputs", path)
    try:
        with open(path, "rb") as file:
            return funcs.decode(file.read(funcs.MAX_BYTES + 1))
    except OSError:
        print(f"Failed to open file {name}", flush=True)
        sys.exit(0)


def _dialogue() -> None:
    """Load a dictionary, then solve puzzles until the user has had enough."""
    replies = _replies()
    name = _ask("Enter dictionary file name: ", replies)
    try:
        dictionary = parse_dictionary(_read(name))
        print(f"Dictionary loaded with {len(dictionary)} words")
        while True:
            name = _ask("Enter puzzle file name: ", replies)
            parse_puzzle(name, _read(name), dictionary).play()
            print()
            if _ask("Continue with next puzzle? (y/n): ", replies, _YES + _NO) in _NO:
                return
            gc.collect()
    except ValueError as error:
        sys.exit(f"puzzle.py: {name}: {error}")


def main() -> None:
    """Hold the dialogue in UTF-8, ending quietly if the user walks away."""
    if sys.argv[1:] in (["--help"], ["-h"]):
        print(__doc__, end="")
        return
    if sys.argv[1:]:
        sys.exit("puzzle.py: type file names at the prompts instead; see --help")
    if isinstance(sys.stdin, io.TextIOWrapper):
        sys.stdin.reconfigure(encoding="utf-8-sig", errors="replace", newline=None)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", newline="\n", write_through=False)
    gc.disable()  # Collecting only between puzzles makes large ones faster.
    try:
        _dialogue()
    except KeyboardInterrupt:
        sys.exit(130)
    except MemoryError:
        sys.exit("puzzle.py: out of memory")
    except OSError as error:
        # Discard what is unwritten, or Python complains about it on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        closed_pipe = error.errno in (errno.EPIPE, errno.EINVAL)  # Windows has EINVAL.
        sys.exit(141 if closed_pipe else f"puzzle.py: {error.strerror}")


if __name__ == "__main__":
    main()
