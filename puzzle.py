"""Solve word puzzles and math puzzles (CUHK CSCI1040).

usage: python3 puzzle.py

The program asks for a dictionary file, then for one puzzle file after another.
A dictionary has one word a line. A puzzle is a grid of letters, in which every
dictionary word is found, or of numbers, in which the greatest product is.
For example, answer dict.txt, then word01.txt or math01.txt.
"""

from __future__ import annotations

import gc
import io
import os
import sys
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import islice

from funcs import (
    MAX_BYTES,
    MAX_CELLS,
    MAX_LETTERS,
    Grid,
    Placement,
    bad_line,
    capitalise,
    decode,
    find_words,
    fold,
    greatest_product,
    numbered_lines,
    split_cells,
)

MIN_WORD = 3  # length of the shortest word to search for
FACTORS = 4  # how many adjacent numbers make a product

MAX_WORDS = 1_000_000  # in a dictionary
MAX_TRIES = 1_000  # unusable replies to one prompt
MAX_REPLY = 4_096  # characters in a reply

_LABELS = {"FORWARD": "row", "DOWN": "col"}  # where words are searched for
_YES, _NO = ("y", "Y"), ("n", "N")
_BATCH = 5_000  # lines printed at a time

# Lookups are several times faster than int() and format() on a large grid.
_PADDED = {number: f"{number:02}" for number in range(100)}
_NUMBERS = {text: n for n, padded in _PADDED.items() for text in (str(n), padded)}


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
        return [list(row) for row in capitalise(rows, self._list_words(rows))]

    def play(self) -> None:
        """Print the grid, the words found and the solved grid."""
        self.print_grid("Puzzle", self.grid)
        print("\nWords found:")
        self.print_grid("Puzzle solved", self.solve())

    def _list_words(self, rows: Grid) -> Iterator[Placement]:
        """Yield every word's placement, printing them as the search goes on."""
        found = find_words(rows, self.dictionary, list(_LABELS), MIN_WORD)
        while batch := list(islice(found, _BATCH)):
            listing = [
                f"{_LABELS[way]} {column if way == 'DOWN' else row}: {word}\n"
                for word, way, row, column in batch
            ]
            sys.stdout.write("".join(listing))
            yield from batch


class MathPuzzle(Puzzle):
    """Numbers in which some run of FACTORS has the greatest product."""

    def __init__(self, grid: list[list[int]]):
        self.grid = grid

    def solve(self) -> tuple[int, int, int]:
        """Return the greatest product, and the row and column of its start."""
        return greatest_product(self.grid, FACTORS)

    def play(self) -> None:
        """Print the grid and the solution."""
        solution = self.solve()  # first, so that a refusal prints no grid
        rows = ([_PADDED.get(n) or str(n) for n in row] for row in self.grid)
        self.print_grid("Puzzle", rows)
        print(f"\nPuzzle solved:\n{solution}")


# The file formats


def parse_dictionary(text: str) -> list[str]:
    """Return a dictionary's words in lower case. Bad input is a ValueError."""
    for separator in ',;"\t':
        text = text.replace(separator, " ")
    _, top = next(numbered_lines(text[:MAX_REPLY]), (0, ""))
    if _is_header(top.split()):
        text = text.replace(top, "", 1)
    words = fold(text).split(None, MAX_WORDS)
    if not words:
        raise ValueError("the dictionary is empty")
    if len(words) > MAX_WORDS:
        raise ValueError(f"more than the limit of {MAX_WORDS:,} words")

    # Going line by line is slow, so do it only if there may be a line to name.
    if " " in text or max(map(len, words)) > MAX_LETTERS:
        for number, line in numbered_lines(text):
            if " " in line:
                cause = "is not one word; a dictionary has one word a line"
                raise bad_line(number, line, cause)
            if len(line) > MAX_LETTERS:
                cause = f"is longer than the limit of {MAX_LETTERS:,} letters"
                raise bad_line(number, line, cause)
    return words


def parse_puzzle(
    name: str, text: str, dictionary: Collection[str]
) -> WordPuzzle | MathPuzzle:
    """Return the puzzle in the named file's text. Bad input is a ValueError."""
    lines = list(islice(numbered_lines(text), MAX_CELLS + 2))
    if not lines:
        raise ValueError("the file is empty")
    sample = split_cells(lines[-1][1])
    kind = os.path.basename(name).lower()[:4]
    if kind not in ("word", "math"):
        letters = [cell[:1].isalpha() for cell in sample[:100]]
        kind = "word" if 2 * sum(letters) > len(letters) else "math"

    first = split_cells(lines[0][1])
    claim = [int(cell) for cell in first] if _is_header(first) else []
    if claim and kind == "math" and len(sample) == 2 and len(lines) > 1:
        # Any row of two numbers looks like a header. A real one fits in part.
        claim = claim if 2 in claim or len(lines) - 1 in claim else []
    rows = lines[1:] if claim else lines

    # The header and the first rows vote on the width, so the odd one is blamed.
    votes = [len(split_cells(row)) for _, row in rows[: 2 if claim else 3]] + claim[1:]
    width = sorted(votes)[1] if len(votes) == 3 else votes[0]
    if len(rows) * width > MAX_CELLS:
        cause = f"is past the limit of {MAX_CELLS:,} cells"
        raise bad_line(*rows[MAX_CELLS // width], cause)
    puzzle: WordPuzzle | MathPuzzle
    if kind == "word":
        puzzle = WordPuzzle([_letters(*row, width) for row in rows], dictionary)
    else:
        puzzle = MathPuzzle([_numbers(*row, width) for row in rows])
    if not rows or (claim and claim != [len(rows), width]):
        found = f"{len(rows)} rows of {width}" if rows else "no rows"
        raise bad_line(*lines[0], f"reads as a header, but {found} follow")
    return puzzle


def _is_header(cells: list[str]) -> bool:
    """Tell whether a line holds just two counts."""
    return len(cells) == 2 and all(c.isdecimal() and len(c) < 100 for c in cells)


def _letters(number: int, row: str, width: int) -> str:
    """Return a row of a word puzzle, in lower case."""
    cells = split_cells(row)
    letters = "".join(cells)
    if len(cells) == 1 and len(letters) > 1:
        cause = "is not a row of separate letters; is this a dictionary?"
        raise bad_line(number, row, cause)
    if not (letters.isalpha() and len(letters) == len(cells) and all(cells)):
        cell = next(cell for cell in cells if len(cell) != 1 or not cell.isalpha())
        raise bad_line(number, cell, "is not a single letter")
    if len(cells) != width:
        raise bad_line(number, row, f"has {len(cells)} cells instead of {width}")
    return fold(letters)


def _numbers(number: int, row: str, width: int) -> list[int]:
    """Return a row of a math puzzle."""
    try:
        cells = [_NUMBERS[cell] for cell in split_cells(row)]
    except KeyError as error:
        raise bad_line(number, error.args[0], "is not a number from 0 to 99") from None
    if len(cells) != width:
        raise bad_line(number, row, f"has {len(cells)} cells instead of {width}")
    return cells


# The dialogue


def _replies() -> Iterator[str]:
    """Yield each line of standard input, trimmed."""
    number = 0
    while sys.stdin and (reply := sys.stdin.readline(MAX_REPLY + 1)):
        number += 1
        if "\ufffd" in reply or "\0" in reply:
            raise bad_line(number, reply, "is not UTF-8 text; save it as UTF-8")
        if len(reply) > MAX_REPLY:
            cause = f"is longer than the limit of {MAX_REPLY:,} characters"
            raise bad_line(number, reply, cause)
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
            return decode(file.read(MAX_BYTES + 1))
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
        sys.stdout.reconfigure(encoding="utf-8", newline="\n")
    gc.disable()  # Collecting only between puzzles makes large ones faster.
    try:
        _dialogue()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        # Discard what is unwritten, or Python complains about it on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        closed_pipe = isinstance(error, BrokenPipeError)
        sys.exit(141 if closed_pipe else f"puzzle.py: {error.strerror}")


if __name__ == "__main__":
    main()
