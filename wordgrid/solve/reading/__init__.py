"""Read a word search: layout proposes the grid, words break ties and choose the list.

1. decoration, labels          strip each line, and see what row it could be
2. blocks, shapes, choice      list the possible grids, and take the best
   damage                      refuse it if a row has gone wrong
3. entries, listing, words     choose the word list on the same evidence
4. titles, (here)              say which lines were left out
"""

from __future__ import annotations

from typing import NamedTuple

from wordgrid.lists import entries
from wordgrid.solve.board import Board
from wordgrid.solve.reading import (
    blocks,
    damage,
    decoration,
    grid_choice,
    list_choice,
    structured,
    titles,
)
from wordgrid.solve.reading.decoration import Line, Style
from wordgrid.solve.reading.grid_choice import Choice
from wordgrid.solve.reading.items import Item, is_borne_out


class WordSearch(NamedTuple):
    """A puzzle as it was typed, with notes on any doubtful reading of it."""

    title: str
    board: Board
    words: list[str]
    notes: list[str]


class Hints(NamedTuple):
    """What is known from outside a puzzle's file. The ranges are of line numbers."""

    words_elsewhere: bool = False
    other_text: str = ""  # where those words are
    grid_lines: range | None = None
    word_lines: range | None = None


def puzzle(text: str, hints: Hints) -> tuple[WordSearch, list[int]]:
    """Return the puzzle in a text, and the numbers of the lines that were left out."""
    data = None if hints.grid_lines or hints.word_lines else structured.parsed(text)
    if data is not None:
        title, board, listed = structured.puzzle(data)
        return WordSearch(titles.printable(title), board, listed, []), []

    lines = decoration.lines(decoration.uncommented(text))
    if not lines:
        raise ValueError("the input is empty; expected a grid and words")
    grid = find_grid(lines, hints)
    span = grid.block.span
    above = lines[: span.start]
    below = [  # The rows of an answer key are marked as rows, and so are not words.
        line._replace(style=Style.SPACED) if index in grid.copies else line
        for index, line in enumerate(lines[span.stop :], span.stop)
    ]
    below[:1] = [line._replace(apart=True) for line in below[:1]]
    is_one_line = len(grid.block.rows) > len(span)  # CPE 101's, with its spaced list
    if hints.word_lines:
        items = _named(above + below, hints.word_lines, grid.board)
    else:
        elsewhere = hints.words_elsewhere
        items = _list_around(above, below, grid.board, is_one_line, elsewhere)

    first_used = min([lines[span.start].number, *(item.line.number for item in items)])
    heading = titles.among([line for line in above if line.number < first_used])
    title = titles.printable(" ".join(line.text.lstrip("# ") for line in heading))
    used = {line.number for line in lines[span.start : span.stop]}
    used |= {item.line.number for item in items if item.is_whole}
    used |= {line.number for line in heading[:1] if line.bare}
    left_out = sorted({line.number for line in lines} - used)
    return WordSearch(
        title, grid.board, list_choice.listed(items), grid.notes
    ), left_out


def word_list(
    text: str, board: Board, numbers: range | None = None
) -> tuple[list[str], list[int]]:
    """Return the words in a file of their own, and the lines that were left out."""
    if not numbers and (data := structured.parsed(text)) is not None:
        return structured.word_list(data, board), []
    lines = decoration.lines(text)
    if numbers:
        items = _named(lines, numbers, board)
    else:
        items = list_choice.chosen(
            *list_choice.read(lines, board, False), board.has_digits
        )
    left_out = {x.number for x in lines} - {i.line.number for i in items if i.is_whole}
    return list_choice.listed(items), sorted(left_out)


def find_grid(lines: list[Line], hints: Hints) -> Choice:
    """Return the grid among some lines, having checked it for damage."""
    others = decoration.lines(hints.other_text[:20_000])
    known = [word for line in others for word in entries.probes(line)]
    if hints.grid_lines:
        named = _indexes(lines, hints.grid_lines, "--grid-lines")
        span = [index for index in named if lines[index].bare] or named
        block = blocks.exactly(lines, range(span[0], span[-1] + 1))
        grid = grid_choice.best(lines, [block], known)
        damage.check_cells(lines, grid)
        return grid
    if hints.word_lines:  # They are evidence, but neither rows nor neighbours of rows.
        listed = set(_indexes(lines, hints.word_lines, "--word-lines"))
        known += [word for index in listed for word in entries.probes(lines[index])]
        lines = list(lines)
        for index in listed:
            lines[index] = Line(lines[index].number, "", Style.NONE, (), "", True)
    elsewhere = hints.words_elsewhere or bool(hints.word_lines)
    grid = grid_choice.best(lines, blocks.candidates(lines, elsewhere), known)
    # One search, remembered by the board, answers all the later questions.
    outside = lines[: grid.block.span.start] + lines[grid.block.span.stop :]
    grid.board.present(known + list_choice.probes(outside))
    notes = list(damage.doubts(lines, grid, elsewhere))
    if grid.tie:
        raise ValueError(grid.tie)
    damage.check_cells(lines, grid)
    gaps = [lines[index].number for index in grid.block.span[1:] if lines[index].apart]
    joined = [f"joined the rows across the blank line above line {n}" for n in gaps[:1]]
    return grid._replace(notes=(notes or grid.notes) + joined)


def _indexes(lines: list[Line], numbers: range, flag: str) -> list[int]:
    indexes = [index for index, line in enumerate(lines) if line.number in numbers]
    if not indexes:
        raise ValueError(f"{flag} {numbers[0]}-{numbers[-1]} names no line with text")
    return indexes


def _named(lines: list[Line], numbers: range, board: Board) -> list[Item]:
    """Return the items of all the lines that the user has named as the list."""
    named = [lines[index] for index in _indexes(lines, numbers, "--word-lines")]
    paragraphs, _ = list_choice.read(named, board, spaces=False)
    return [item for paragraph in paragraphs for item in paragraph if item.entries]


def _list_around(
    above: list[Line], below: list[Line], board: Board, spaces: bool, elsewhere: bool
) -> list[Item]:
    """Return the items of the list, which lies on either side of the grid or both."""
    paragraphs, found = list_choice.read(above + below, board, spaces)
    last_above = above[-1].number if above else 0
    every = [item for paragraph in paragraphs for item in paragraph]
    if above and titles.is_first(every, above, found, elsewhere):
        paragraphs[0] = paragraphs[0][1:]

    items = list_choice.chosen(paragraphs, found, board.has_digits)
    upper = [item for item in items if item.line.number <= last_above]
    lower = [item for item in items if item.line.number > last_above]
    if not any(is_borne_out(item.entries, found) for item in upper):
        upper = [] if lower or elsewhere else upper
    is_proven = any(is_borne_out(item.entries, found) for item in lower)
    return upper + lower if is_proven or not elsewhere else upper
