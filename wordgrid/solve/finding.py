"""Which lines of a puzzle file are the grid.

A packed row looks like a word, so shape alone cannot always tell. The grid is
the best evidence: a line whose words are found in it is not one of its rows.
A doubt that remains becomes an error or a note; docs/solve.md has the exceptions.
"""

from __future__ import annotations

import re
from functools import cached_property
from itertools import groupby, islice, takewhile
from math import isqrt
from statistics import median_low
from typing import NamedTuple

from wordgrid.course import funcs
from wordgrid.solve import board, wordlist

PACKED, SEPARATED, TEXT = "packed", "separated", "text"
_MOST_LINES = funcs.MAX_CELLS + funcs.MAX_WORDS
_PAST_CELLS = f"is past the limit of {funcs.MAX_CELLS:,} cells"


class Line(NamedTuple):
    """A line that is not blank, and the kind of row that it could be."""

    number: int
    text: str
    kind: str
    width: int
    apart: bool  # whether a blank line sets it off from the line before

    def error(self, cause: str) -> ValueError:
        """Return the error that names this line."""
        return funcs.bad_line(self.number, self.text, cause)

    def cells(self) -> list[str]:
        """Return the line's cells, as a row."""
        if self.kind == SEPARATED:
            return funcs.split_cells(self.text)
        return board.split(self.text.replace(" ", ""))


class Finder:
    """A puzzle file's lines. A run is a range of them that have one shape."""

    def __init__(self, text: str, words_elsewhere: bool) -> None:
        self.lines = _classified(text)
        self.notes: list[str] = []
        self._words_elsewhere = words_elsewhere
        self._found: dict[range, set[int]] = {}

    def grid_run(self) -> range:
        """Return the lines of the grid, having checked the lines around them."""
        run = self._likeliest()
        if self.lines[run[0]].kind == SEPARATED:
            self._check_separated(run)
        else:
            run = self._without_words(self._without_title(self._joined(run)))
        if self._area(run) > funcs.MAX_CELLS:
            raise self.lines[run[-1]].error(_PAST_CELLS)
        self._check_beside(run, range(run.start - 1, -1, -1))
        self._check_beside(run, range(run.stop, len(self.lines)))
        above = sum(len(line.text) for line in self.lines[: run.start])
        if above > self._area(run) and not (self.notes or self.found(run)):
            number = self.lines[run.start].number
            self.notes.append(f"took the grid to start at line {number}")
        return run

    def rows(self, run: range) -> list[list[str]]:
        """Return a run's cells. One line may be a whole square, as in CPE 101."""
        rows = [self.lines[index].cells() for index in run]
        width = len(rows[0])
        side = isqrt(width)
        packed = self.lines[run[0]].kind == PACKED
        if len(rows) == 1 and side * side == width and (packed or side == 10):
            return [rows[0][cell : cell + side] for cell in range(0, width, side)]
        return rows

    def found(self, run: range) -> set[int]:
        """Return the lines outside a run that hold a word found in it."""
        if run not in self._found:
            words: list[tuple[int, str]] = []
            for index in (*range(run.start), *range(run.stop, len(self.lines))):
                if len(words) < funcs.MAX_WORDS:
                    words += [(index, word) for word in _readings(self.lines[index])]
            present = board.Board(self.rows(run)).present(word for _, word in words)
            self._found[run] = {index for index, word in words if word in present}
        return self._found[run]

    def _area(self, run: range) -> int:
        return len(run) * self.lines[run[0]].width

    def _gap(self, index: int) -> bool:
        """Tell whether a blank line or an end of the file comes before a line."""
        return index in (0, len(self.lines)) or self.lines[index].apart

    def _is_block(self, run: range) -> bool:
        return self._gap(run.start) and self._gap(run.stop)

    @cached_property
    def _runs(self) -> list[range]:
        """Every run. A blank line ends a packed one, as words may follow."""
        lines = self.lines
        starts = [
            index
            for index, (before, line) in enumerate(zip(lines, lines[1:]), 1)
            if line.width != before.width
            or line.kind != before.kind
            or (line.apart and line.kind == PACKED)
        ]
        bounds = zip([0, *starts], [*starts, len(lines)])
        return [
            range(start, stop) for start, stop in bounds if lines[start].kind != TEXT
        ]

    def _likeliest(self) -> range:
        """Return the run that is large, and in which the other lines are found."""
        runs = sorted(self._runs, key=self._area, reverse=True)
        if not runs:
            raise self.lines[0].error("is no row of letters, nor is any later line")
        for run in runs:
            if len(run) > 1 and self.lines[run[0]].kind == SEPARATED:
                return run

        def is_grid_like(run: range) -> bool:
            return len(run) > 1 and self._is_block(run)

        largest = self._area(runs[0])
        rivals = [r for r in runs if 4 * self._area(r) >= largest or is_grid_like(r)]
        if len(rivals) == 1 or self._words_elsewhere:
            return runs[0]
        rivals = [run for run in rivals if self._area(run) <= funcs.MAX_CELLS][:4]
        most = max((len(self.found(run)) for run in rivals), default=0)
        best = [run for run in rivals if len(self.found(run)) == most]
        # With next to no evidence, size and position decide.
        fluke = most == 1 and best[0] != runs[0] and not self._is_block(best[0])
        if fluke or not most:
            best = [run for run in runs[:4] if 2 * self._area(run) >= largest]
        best.sort(key=lambda run: (not is_grid_like(run), run.start))
        if len(best) > 1 and is_grid_like(best[0]) == is_grid_like(best[1]):
            first, other = (self.lines[run[0]].number for run in best[:2])
            self.notes.append(f"took the grid to start at line {first}, not {other}")
        return best[0]

    def _check_separated(self, run: range) -> None:
        """Refuse separated letters outside the grid, but for a title set apart."""
        width = self.lines[run[0]].width
        for index in (run.start - 1, run.stop):
            side = self.lines[: run.start] if index < run.start else self.lines[index:]
            if not side or (index == 0 and self._gap(run.start)):
                continue
            line = self.lines[index]
            if line.kind == SEPARATED:
                raise line.error(f"has {line.width} cells instead of {width}")
            if any((other.kind, other.width) == (SEPARATED, width) for other in side):
                raise line.error(f"lies among the rows, but is not {width} cells")

    def _joined(self, run: range) -> range:
        """Return a packed run with any rows that blank lines cut off from it."""
        first = self.lines[run[0]]
        pieces = [
            other
            for other in self._runs
            if self._is_block(other) and _look(self.lines[other[0]]) == _look(first)
        ]
        start, stop = run.start, run.stop
        for later, earlier in zip(pieces, reversed(pieces)):
            stop = later.stop if later.start == stop else stop
            start = earlier.start if earlier.stop == start else start
        whole = range(start, stop)

        if whole == run or self._area(whole) > funcs.MAX_CELLS:
            return run
        if self.found(run).intersection(whole):
            return run
        if not (self._words_elsewhere or self.found(whole)):
            return run  # There are no other words, so these are the words.
        if len(run) == first.width == len(whole) - 1:
            return run  # a title or a word, beside a complete square
        maybe_title = run.start == 1 and len(run) > 1
        if len(whole) == first.width or (self._words_elsewhere and not maybe_title):
            return whole
        stray = self.lines[whole.start if whole.start < run.start else run.stop]
        raise stray.error("may be a row; if it is, remove the blank lines in the grid")

    def _without_title(self, run: range) -> range:
        """Return a packed run less a title that is as long as its rows."""
        top = self.lines[run[0]]
        if len(run) > 2 and top.width > 1 and top.text.istitle():
            rest = "".join(self.lines[index].text for index in run[1:])
            if rest.isupper():
                return run[1:]
            if rest.islower():
                raise top.error("may be a title; if it is, put a blank line after it")
        return run

    def _without_words(self, run: range) -> range:
        """Return a packed run less any words that no blank line parts from it."""
        width = self.lines[run[0]].width
        if min(len(run), width) == 1 or len(run) == width or self._words_elsewhere:
            return run
        if self._area(run) > funcs.MAX_CELLS:
            return run
        below = self.lines[run.stop :]
        no_words = not below and run.start <= 1 and not self.found(run)
        if no_words or (below and self._is_listed(run.stop, run.stop, len(below))):
            square, shorter, edge = run[:width], run[:-1], run[-1]
        elif run.start > 1 and self._is_listed(run.start - 1, run.start, run.start):
            square, shorter, edge = run[-width:], run[1:], run[0]
        else:
            return run

        extra = set(run) - set(square)
        if extra and extra & self.found(square):
            return square
        if no_words and not extra:
            return run
        line = self.lines[edge]
        odd = all(_look(self.lines[index]) != _look(line) for index in shorter)
        if no_words or len(extra) in (1, 2) or odd or edge in self.found(shorter):
            raise line.error("may be a row or a word; put a blank line between the two")
        self.notes.append(f"took line {line.number} for a row, not a word")
        return run

    def _is_listed(self, index: int, boundary: int, count: int) -> bool:
        """Tell whether a line touches the grid and starts a list of one word a line."""
        line = self.lines[index]
        if self._gap(boundary) or len(wordlist.entries(line.text)) != 1:
            return False
        return line.kind == PACKED or count > 1

    def _check_beside(self, run: range, outward: range) -> None:
        """Refuse a ragged row among the lines that touch one end of the grid."""
        first = self.lines[run[0]]
        if len(run) == 1 and first.width >= funcs.COURSE_CELLS:
            return
        below = outward.step > 0
        touching = list(takewhile(lambda i: not self._gap(i + (not below)), outward))
        found = [index for index in touching if index in self.found(run)]
        # One short row may be found by chance. Two found lines are the word list.
        begun = sum(self.lines[index].kind == PACKED for index in found) > 1
        suspects = touching[: touching.index(found[0])] if begun else touching
        more_text = self._words_elsewhere or len(touching) < len(outward)

        for index in suspects:
            line = self.lines[index]
            if line.text.endswith(":") or (
                first.text.isupper() and line.text.istitle()
            ):
                continue  # a heading
            if not (line.width or any(map(str.isalpha, line.text))):
                continue
            likely = index == outward[0] and line.text.isupper() == first.text.isupper()
            slack = 1 if likely and first.kind == PACKED else 0
            near = abs(len(line.cells()) - first.width) <= slack
            hanging = below and more_text and not found and line.kind == PACKED
            if index not in found and (near or hanging):
                raise line.error(
                    f"is not like the grid's rows of {first.width} cells; "
                    "mend it, or set it off with a blank line if it is no row"
                )
            if slack and line.kind == PACKED and len(run) > 1:
                role = "word" if below else "title or word"
                self.notes.append(f"took line {line.number} for a {role}, not a row")


def _look(line: Line) -> tuple[str, int, bool]:
    """Return what the rows of one grid usually have in common."""
    return line.kind, line.width, line.text.isupper()


def _readings(line: Line) -> list[str]:
    """Return a line's entries, and the longer words within those."""
    whole = wordlist.entries(line.text)
    parts = [word for e in whole if " " in e for word in e.split(None, 1000)[:1000]]
    return [word for word in whole + parts if len(word) > 1]


def _classified(text: str) -> list[Line]:
    """Return the lines that are not blank."""
    lines = list(islice(funcs.numbered_lines(text), _MOST_LINES + 1))
    if not lines:
        raise ValueError("the input is empty; expected a grid and words")
    if len(lines) > _MOST_LINES:
        raise funcs.bad_line(*lines[-1], f"is past the limit of {_MOST_LINES:,} lines")
    for _, group in groupby(lines, lambda line: len(line[1])):
        alike = list(group)  # More of them than there can be words must be rows.
        if len(alike) > funcs.MAX_WORDS:
            width = _shape(alike[0][1], False)[1]
            if len(alike) * width > funcs.MAX_CELLS:
                raise funcs.bad_line(*alike[funcs.MAX_CELLS // width], _PAST_CELLS)
    gaps = [0, *(b[0] - a[0] for a, b in zip(lines, lines[1:]))]
    # Where every other line is blank, only a wider gap sets anything off.
    usual = min(median_low(gaps), 2) if len(lines) > 4 else 1
    return [
        Line(number, line, *_shape(line, gap == 0), gap > usual)
        for (number, line), gap in zip(lines, gaps)
    ]


def _shape(line: str, first: bool) -> tuple[str, int]:
    """Return the kind of row that a line could be, and its width as one."""
    if line.isalpha():
        return PACKED, len(line)
    if not any(map(str.isalnum, line)) or (first and re.fullmatch(r"\d+ \d+", line)):
        return TEXT, 0  # a rule, or the header of a CSCI1040 grid
    cells = funcs.split_cells(line)
    if len(cells) == 1:
        return PACKED, board.length(line)
    sizes = [board.length(cell) for cell in cells[:1000]]
    if 2 * sizes.count(1) > len(sizes):
        return SEPARATED, len(cells)
    if first and len(cells) > 4 and set(sizes) == {len(cells)} and "," not in line:
        return PACKED, len(cells) ** 2  # a CPE 101 grid with spaces between its rows
    return TEXT, 0
