"""The steps of reading a word search, in order."""

from __future__ import annotations

from typing import NamedTuple

from wordgrid.lists import json_lists
from wordgrid.lists.list_lines import check_lengths
from wordgrid.solve.board import Board
from wordgrid.solve.reading import (
    blocks,
    candidates,
    damage,
    decoration,
    grid_choice,
    list_choice,
    structured,
    titles,
)
from wordgrid.solve.reading.decoration import Line, Style
from wordgrid.solve.reading.grid_choice import Choice
from wordgrid.solve.reading.items import (
    Item,
    in_columns,
    is_borne_out,
    probes,
)

_OTHER_TEXT_SAMPLE = 20_000  # characters of a word file; enough to tell grids apart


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
    data = None if hints.grid_lines or hints.word_lines else json_lists.parsed(text)
    if data is not None:
        title, board, words = structured.puzzle(data)
        return WordSearch(titles.cleaned(title), board, words, notes=[]), []

    lines = decoration.lines(decoration.uncommented(text))
    if not lines:
        raise ValueError("the input is empty; expected a grid and words")
    grid = find_grid(lines, hints)
    span = grid.block.span
    above = [line for line in lines[: span.start] if line is not grid.title]
    rows = lines[span.start : span.stop]
    below = _lines_below(lines, grid)
    if hints.word_lines:
        items = _named_items(above + below, hints.word_lines, grid.board)
    else:
        items = _list_around(above, below, grid, hints.words_elsewhere)

    first_used = min([rows[0].number, *(item.line.number for item in items)])
    heading = titles.among([line for line in above if line.number < first_used])
    heading = heading or grid.title
    used = [heading, *rows] if heading and heading.bare else rows
    search = WordSearch(
        title=titles.cleaned(heading.text.lstrip("# ")) if heading else "",
        board=grid.board,
        words=list_choice.listed(items),
        notes=grid.notes,
    )
    return search, _left_out(lines, used, items)


def word_list(
    text: str, board: Board, numbers: range | None = None
) -> tuple[list[str], list[int]]:
    """Return the words in a file of their own, and the lines that were left out."""
    check_lengths(text)
    data = None if numbers else json_lists.parsed(text)
    if data is not None:
        return structured.word_list(data, board), []
    lines = decoration.lines(text)
    if numbers:
        items = _named_items(lines, numbers, board)
    else:
        paragraphs, found = list_choice.read(lines, board, spaces=False)
        if len(paragraphs) > 1 and (whole := in_columns(lines, found)):
            paragraphs = [whole]  # A table may have a gap after each week.
        items = list_choice.chosen(paragraphs, found, board.has_digits)
    return list_choice.listed(items), _left_out(lines, [], items)


def find_grid(lines: list[Line], hints: Hints) -> Choice:
    """Return the grid among some lines, having checked it for damage."""
    list_lines = decoration.lines(hints.other_text[:_OTHER_TEXT_SAMPLE])
    known = [word for line in list_lines for word in probes(line)]
    if hints.grid_lines:
        return _named_grid(lines, hints.grid_lines, known)
    if hints.word_lines:  # They are evidence, but neither rows nor neighbours of rows.
        lines = list(lines)
        for index in _indexes(lines, hints.word_lines, "--word-lines"):
            known += probes(lines[index])
            list_lines.append(lines[index])
            lines[index] = Line(
                lines[index].number, "", Style.NONE, cells=(), bare="", apart=True
            )
    words_elsewhere = hints.words_elsewhere or bool(hints.word_lines)
    grid = grid_choice.best(lines, candidates.among(lines, words_elsewhere), known)

    # One search, remembered by the board, answers all the later questions.
    outside = grid.block.outside(lines)
    found = grid.board.present(known + list_choice.all_probes(outside))
    looks_like_a_title = titles.tops_the_grid(lines, grid)
    is_spaced = lines[grid.block.span.start].is_separated  # as no title is
    is_over_a_square = not is_spaced and titles.is_over_a_square(grid)
    remarks = []
    if looks_like_a_title or is_over_a_square:
        words = titles.likely_words(found, [*list_lines, *outside])
        if not grid.board.uses_top_row(words):
            if looks_like_a_title and words:
                return _below_title(lines, grid.block.span.start, hints)
            if is_over_a_square:
                remarks.append(_note_on_top_row(lines, grid))
            elif grid.block.span.start == 0:  # There is no list to judge by.
                grid.notes.append(f"took line {lines[0].number} for a row, not a title")
    # A damaged row often causes a tie, and is the better thing to be told.
    doubts = list(damage.doubts(lines, grid, words_elsewhere))
    if grid.tie:
        raise ValueError(grid.tie)
    damage.check_cells(lines, grid)
    remarks += _note_on_joining(lines, grid)
    return grid._replace(notes=(doubts or grid.notes) + remarks)


def _below_title(lines: list[Line], index: int, hints: Hints) -> Choice:
    """Return the grid, given that the line that looked like its top row is none."""
    title, top_row = lines[index : index + 2]
    lines = list(lines)
    lines[index] = title._replace(style=Style.NONE, cells=(), bare="", text="")
    lines[index + 1] = top_row._replace(apart=True)
    grid = find_grid(lines, hints)
    note = (
        f"took {title.text!r} on line {title.number} for the title, not a row, as it "
        "is an English word that no listed word uses; --grid-lines says otherwise"
    )
    return grid._replace(notes=[note, *grid.notes], title=title)


def _note_on_top_row(lines: list[Line], grid: Choice) -> str:
    top, second, *_, last = (lines[index] for index in grid.block.span)
    return (
        f"line {top.number} may be a title, as no word uses it and the grid is square "
        f"without it; --grid-lines {second.number}-{last.number} leaves it out"
    )


def _note_on_joining(lines: list[Line], grid: Choice) -> list[str]:
    """Mention the first blank line inside the grid, as it may part two grids."""
    for index in grid.block.span[1:]:
        if lines[index].apart:
            number = lines[index].number
            return [f"joined the rows across the blank line above line {number}"]
    return []


def _lines_below(lines: list[Line], grid: Choice) -> list[Line]:
    """Return the lines below the grid, as a new paragraph, with a key's rows marked."""
    below = []
    for index in range(grid.block.span.stop, len(lines)):
        line = lines[index]
        if index in grid.copies:  # A separated line is never taken for a word.
            line = line._replace(style=Style.SPACED)
        below.append(line)
    if below:
        below[0] = below[0]._replace(apart=True)
    return below


def _left_out(lines: list[Line], used: list[Line], items: list[Item]) -> list[int]:
    """Return the numbers of the lines that are neither used nor wholly in the list."""
    numbers = {line.number for line in lines}
    numbers -= {line.number for line in used}
    numbers -= {item.line.number for item in items if item.is_whole}
    return sorted(numbers)


def _indexes(lines: list[Line], numbers: range, flag: str) -> list[int]:
    indexes = [index for index, line in enumerate(lines) if line.number in numbers]
    if not indexes:
        raise ValueError(f"{flag} {numbers[0]}-{numbers[-1]} names no line with text")
    return indexes


def _named_grid(lines: list[Line], numbers: range, known: list[str]) -> Choice:
    """Return the grid on the lines that the user has named, less a count above it."""
    named = _indexes(lines, numbers, "--grid-lines")
    rows = [index for index in named if lines[index].bare] or named
    block = blocks.exactly(lines, range(rows[0], rows[-1] + 1))
    grid = grid_choice.best(lines, [block], known)
    damage.check_cells(lines, grid)
    return grid


def _named_items(lines: list[Line], numbers: range, board: Board) -> list[Item]:
    """Return the items of all the lines that the user has named as the list."""
    named = [lines[index] for index in _indexes(lines, numbers, "--word-lines")]
    paragraphs, _ = list_choice.read(named, board, spaces=False)
    return [item for paragraph in paragraphs for item in paragraph if item.entries]


def _list_around(
    above: list[Line], below: list[Line], grid: Choice, words_elsewhere: bool
) -> list[Item]:
    """Return the items of the list, which lies on either side of the grid or both."""
    # A square on one line is CPE 101's format, in which spaces part the words.
    is_on_one_line = len(grid.block.rows) > len(grid.block.span)
    paragraphs, found = list_choice.read(above + below, grid.board, is_on_one_line)
    every_item = [item for paragraph in paragraphs for item in paragraph]
    if above and titles.is_first(every_item, above, found, words_elsewhere):
        paragraphs[0] = paragraphs[0][1:]

    items = list_choice.chosen(paragraphs, found, grid.board.has_digits)
    last_above = above[-1].number if above else 0
    upper = [item for item in items if item.line.number <= last_above]
    lower = [item for item in items if item.line.number > last_above]

    def is_a_list(side: list[Item]) -> bool:
        return any(is_borne_out(item.entries, found) for item in side)

    # Lines with no word of the grid are the list only for want of any other.
    if (lower or words_elsewhere) and not is_a_list(upper):
        upper = []
    if words_elsewhere and not is_a_list(lower):
        lower = []
    return upper + lower
