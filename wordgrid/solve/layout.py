"""Read a word search: its title, its grid and its words."""

from __future__ import annotations

from typing import NamedTuple

from wordgrid import files
from wordgrid.course import funcs
from wordgrid.solve import board, wordlist
from wordgrid.solve.finding import PACKED, Finder


class WordSearch(NamedTuple):
    """A puzzle as it was typed, with notes on any doubtful reading of it."""

    title: str
    board: board.Board
    words: list[str]
    notes: list[str]


def load(puzzle_file: str, words_file: str | None = None) -> WordSearch:
    """Return the puzzle in the named files; "-" is standard input."""
    with files.blame(puzzle_file):
        search = parse(files.read(puzzle_file), words_file is not None)
    if words_file is not None:
        with files.blame(words_file):
            lines = funcs.numbered_lines(files.read(words_file))
            words = wordlist.read(lines, search.board, spaces=False)
            if not words:
                raise ValueError("the word list is empty")
        search.words.extend(words)
    return search


def parse(text: str, words_elsewhere: bool = False) -> WordSearch:
    """Return the puzzle in one file's text. Bad input is a ValueError."""
    finder = Finder(text, words_elsewhere)
    run = finder.grid_run()
    lines = finder.lines
    for index in run:
        for cell in sorted(set(lines[index].cells())):
            if board.length(cell) != 1 or not cell[0].isalnum():
                cause = "in the grid is not a single letter or digit"
                raise funcs.bad_line(lines[index].number, cell, cause)
    grid = board.Board(finder.rows(run))
    if len(run) == 1 and lines[run[0]].kind == PACKED:
        _check_lone_line(finder, run, len(grid.rows))
    if (
        words_elsewhere
        and lines[run.stop :]
        and max(finder.found(run) | {0}) < run.stop
    ):
        raise lines[run.stop].error("is neither a row of the grid nor a word in it")

    titles = _title_lines(finder, run, grid, words_elsewhere)
    listed = [line[:2] for line in lines[titles : run.start] + lines[run.stop :]]
    words = wordlist.read(listed, grid, spaces=len(grid.rows) > len(run))
    title = " ".join(
        line.text for line in lines[:titles] if wordlist.entries(line.text)
    )
    title = "".join(c if c.isprintable() else " " for c in title)
    return WordSearch(title, grid, words, finder.notes)


def _check_lone_line(finder: Finder, run: range, height: int) -> None:
    """Refuse a packed line that could as well be a square as a single row."""
    line = finder.lines[run[0]]
    followed = any(not below.apart for below in finder.lines[run.stop :][:1])
    advice = "separate its letters with spaces if it is one row"
    if 1 < height < 10 and not followed:
        raise line.error(
            f"may be a {height}x{height} grid; type it as rows, or {advice}"
        )
    nearly = abs(line.width - funcs.COURSE_CELLS) <= 10
    if height == 1 and (nearly or (followed and line.width > 40)):
        raise line.error(f"has {line.width} letters, which make no square; {advice}")


def _title_lines(
    finder: Finder, run: range, grid: board.Board, words_elsewhere: bool
) -> int:
    """Return how many of the lines above the grid are a title rather than words."""
    above = finder.lines[: run.start]
    if not above:
        return 0
    single = len(wordlist.entries(above[0].text)) <= 1
    words_later = words_elsewhere or run.stop < len(finder.lines)
    if len(above) == 1:
        return int(words_later and (single or 0 not in finder.found(run)))
    found = {index for index in finder.found(run) if index < run.start}
    if words_later and found <= {0}:
        return len(above)
    set_off = above[1].apart or len(wordlist.entries(above[1].text)) != 1
    return int(single and set_off and not grid.present([above[0].text]))
