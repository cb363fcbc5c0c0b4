"""Read a word search however it was saved, by one principle:

the grid is the block in which the other lines' words are found.

    1. decoration, labels          strip each line, and see what row it could be
    2. blocks, shapes, choice      list the possible grids, and take the best
       damage                      refuse it if a row has gone wrong
    3. entries, listing, words     choose the word list on the same evidence
    4. (here)                      say which lines were left out
"""

from __future__ import annotations

import re
from typing import NamedTuple

from wordgrid.course import funcs
from wordgrid.solve.board import Board
from wordgrid.solve.reading import (
    blocks,
    choice,
    damage,
    decoration,
    entries,
    structured,
    words,
)
from wordgrid.solve.reading.choice import Choice
from wordgrid.solve.reading.decoration import Line, Style
from wordgrid.solve.reading.listing import Item, is_borne_out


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
        return WordSearch(_printable(title), board, listed, []), []

    lines = decoration.lines(text)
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
        items = _list_around(
            above, below, grid.board, is_one_line, hints.words_elsewhere
        )

    first_used = min([lines[span.start].number, *(item.line.number for item in items)])
    heading = [line for line in above if line.number < first_used]
    titles = [line for line in heading if entries.labelled(line.text)[1].strip('"')]
    if len(heading) > 1 or (heading and len(re.findall(r"\d+", heading[0].text)) > 2):
        titles = [line for line in titles if line.bare]  # not counts or column numbers
    title = _printable(" ".join(line.text.lstrip("# ") for line in titles))
    used = {line.number for line in lines[span.start : span.stop]}
    used |= {item.line.number for item in items}
    used |= {line.number for line in titles[:1] if line.bare}
    left_out = sorted({line.number for line in lines} - used)
    return WordSearch(title, grid.board, words.listed(items), grid.notes), left_out


def word_list(
    text: str, board: Board | None, numbers: range | None = None
) -> tuple[list[str], list[int]]:
    """Return the words in a file of their own, and the lines that were left out."""
    if not numbers and (data := structured.parsed(text)) is not None:
        return structured.word_list(data, board), []
    lines = decoration.lines(text)
    if numbers:
        items = _named(lines, numbers, board)
    else:
        # With no grid to ask, a single line is a list rather than one long phrase.
        spaces = board is None and len([x for x in lines if x.text[-1] != ":"]) == 1
        items = words.chosen(*words.read(lines, board, spaces), _has_digits(board))
    left_out = {line.number for line in lines} - {item.line.number for item in items}
    return words.listed(items), sorted(left_out)


def find_grid(lines: list[Line], hints: Hints) -> Choice:
    """Return the grid among some lines, having checked it for damage."""
    others = decoration.lines(hints.other_text[:20_000])
    known = [word for line in others for word in entries.probes(line)]
    if hints.grid_lines:
        named = _indexes(lines, hints.grid_lines, "--grid-lines")
        span = [index for index in named if lines[index].bare] or named
        block = blocks.exactly(lines, range(span[0], span[-1] + 1))
        grid = choice.best(lines, [block], known)
        damage.check_cells(lines, grid)
        return grid
    if hints.word_lines:  # They are evidence, but neither rows nor neighbours of rows.
        listed = set(_indexes(lines, hints.word_lines, "--word-lines"))
        known += [word for index in listed for word in entries.probes(lines[index])]
        hidden = Line(0, "", Style.NONE, (), "", apart=True)
        lines = [
            hidden._replace(number=x.number) if i in listed else x
            for i, x in enumerate(lines)
        ]
    elsewhere = hints.words_elsewhere or bool(hints.word_lines)
    grid = choice.best(lines, blocks.candidates(lines, elsewhere), known)
    # One search, remembered by the board, answers all the later questions.
    outside = lines[: grid.block.span.start] + lines[grid.block.span.stop :]
    grid.board.present(known + words.probes(outside))
    notes = list(damage.doubts(lines, grid, elsewhere))
    if grid.tie:
        raise ValueError(grid.tie)
    damage.check_cells(lines, grid)
    return grid._replace(notes=notes or grid.notes)


def ranges(numbers: list[int]) -> str:
    """Return some line numbers in brief, as in "lines 1, 4-6"."""
    known = set(numbers)
    starts = [number for number in numbers if number - 1 not in known]
    ends = [number for number in numbers if number + 1 not in known]
    parts = [f"{a}-{b}" if a < b else str(a) for a, b in zip(starts, ends)]
    shown = ", ".join(parts[:20]) + ", ..." * (len(parts) > 20)
    return f"line {shown}" if len(numbers) == 1 else f"lines {shown}"


def _indexes(lines: list[Line], numbers: range, flag: str) -> list[int]:
    indexes = [index for index, line in enumerate(lines) if line.number in numbers]
    if not indexes:
        raise ValueError(f"{flag} {numbers[0]}-{numbers[-1]} names no line with text")
    return indexes


def _named(lines: list[Line], numbers: range, board: Board | None) -> list[Item]:
    """Return the items of all the lines that the user has named as the list."""
    named = [lines[index] for index in _indexes(lines, numbers, "--word-lines")]
    paragraphs, _ = words.read(named, board, spaces=False)
    return [item for paragraph in paragraphs for item in paragraph if item.entries]


def _list_around(
    above: list[Line], below: list[Line], board: Board, spaces: bool, elsewhere: bool
) -> list[Item]:
    """Return the items of the list, which lies on either side of the grid or both."""
    paragraphs, found = words.read(above + below, board, spaces)
    last_above = above[-1].number if above else 0
    every = [item for paragraph in paragraphs for item in paragraph]
    if above and _is_title(every, above, found, elsewhere):
        paragraphs[0] = paragraphs[0][1:]

    items = words.chosen(paragraphs, found, _has_digits(board))
    sides = (
        [item for item in items if item.line.number <= last_above],
        [item for item in items if item.line.number > last_above],
    )
    upper, lower = (any(is_borne_out(i.entries, found) for i in side) for side in sides)
    return [
        *(sides[0] if upper or not (sides[1] or elsewhere) else []),
        *(sides[1] if lower or not elsewhere else []),
    ]


def _is_title(
    items: list[Item], above: list[Line], found: set[str], elsewhere: bool
) -> bool:
    """Tell whether the first line is a title, though its words may be in the grid."""
    first = items[0]
    rest = [i for i in items[1:] if i.entries and not (i.is_sentence or i.is_annotated)]
    if entries.split(first.line.text) != [first.line.text] or first.label:
        return False  # It is marked as a list is.
    is_absent = not is_borne_out(first.entries, found)
    if len(above) > 1 and not (above[1].is_set_off or above[1].text.endswith(":")):
        return is_absent and _stands_out(first.line.text, rest)
    if is_absent:
        return bool(elsewhere or rest or not first.line.text.islower())
    has_list = elsewhere or any(is_borne_out(item.entries, found) for item in rest)
    return has_list or (len(first.entries) == len(above) == 1 and bool(rest))


def _stands_out(text: str, rest: list[Item]) -> bool:
    """Tell whether a line is typed unlike all of the list that follows it."""
    listed = [entry for item in rest[:100] for entry in item.entries]
    habits = (str.islower, str.isupper, str.istitle)
    is_odd = any(all(map(habit, listed)) and not habit(text) for habit in habits)
    return (
        is_odd
        or (bool(rest) and len(rest[0].entries) > 1)
        or any(map(str.isdigit, text))
    )


def _has_digits(board: Board | None) -> bool:
    return bool(board and board.has_digits)


def _printable(text: str) -> str:
    return "".join(c if c.isprintable() else " " for c in text[: funcs.MAX_LETTERS])
