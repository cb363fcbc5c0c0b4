"""Read a word search from the files that a user names."""

from __future__ import annotations

from wordgrid.common import files
from wordgrid.common.console import abridged
from wordgrid.solve.reading import reader
from wordgrid.solve.reading.reader import Hints, WordSearch


def parse(text: str) -> WordSearch:
    """Return the puzzle in one file's text. Bad input is a ValueError."""
    search, _ = reader.puzzle(text, Hints())
    return search


def load_with(
    puzzle_file: str, words_file: str | None, hints: Hints
) -> tuple[WordSearch, list[str]]:
    """Return the puzzle in some files, and which lines of each were left out."""
    with files.blame(puzzle_file):
        text = files.read(puzzle_file)
        if words_file is None:
            search, skipped = reader.puzzle(text, hints)
            return search, [_ranges(skipped)] if skipped else []
    with files.blame(words_file):
        other_text = files.read_list(words_file)
    with files.blame(puzzle_file):
        for_grid = Hints(
            words_elsewhere=True, other_text=other_text, grid_lines=hints.grid_lines
        )
        search, skipped = reader.puzzle(text, for_grid)
    with files.blame(words_file):
        words, unused = reader.word_list(other_text, search.board, hints.word_lines)
        if not words:
            raise ValueError(
                "the word list is empty; name its lines with --word-lines A-B"
            )
    search.words.extend(words)
    pairs = ((puzzle_file, skipped), (words_file, unused))
    return search, [f"{_ranges(lines)} of {name}" for name, lines in pairs if lines]


def _ranges(numbers: list[int]) -> str:
    """Return some line numbers in brief, as in "lines 1, 4-6"."""
    known = set(numbers)
    starts = [number for number in numbers if number - 1 not in known]
    ends = [number for number in numbers if number + 1 not in known]
    parts = [f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends)]
    shown = abridged(parts, 20)
    return f"line {shown}" if len(numbers) == 1 else f"lines {shown}"
