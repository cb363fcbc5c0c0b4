"""The puzzles in a dialogue and the solutions given, however formatted.

The expected output is read in the same way, as it may be a lecturer's own edition.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from math import prod
from typing import NamedTuple

from wordgrid.grading.courses import cells
from wordgrid.grading.courses.csci1040.answers.scripts import script_of
from wordgrid.grading.courses.csci1040.handout import (
    ASK_PUZZLE,
    DIRECTIONS,
    FACTORS,
    LISTED,
    TITLE,
)
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.judging import outputs

Grid = list[list[str]]

_USUAL_GRID = re.compile(rf"\n{re.escape(TITLE)}\n(?P<rows>(?:.+\n)+)")
# Each kind of answer as the handout words it, and then in any other wording.
_USUAL_WORD = re.compile(r"(row|col) (\d{1,9}): ([^\W\d]+) *$")
_ANY_WORD = re.compile(r"(?i)\b(row|col)[a-z]*\W{0,3}?(-?\d{1,9})\W{1,4}([^\W\d]+)\W*$")
_USUAL_PRODUCT = re.compile(r"\((\d{1,30}), (\d{1,9}), (\d{1,9})\) *$")
_ANY_PRODUCT = re.compile(r"\D*(\d{1,30})\D+?(-?\d{1,9})\D+?(-?\d{1,9})\D*")
_LONGEST_PRODUCT = 200  # characters at the end of a line
_NEW_PUZZLE = re.compile(
    r"(?i)y\s*/\s*n|continue.*[?:]"  # the question after a puzzle
    r"|file\s*name"  # the prompt for the next
    r"|^\s*puzzle\s*:\s*$"  # its title
)
_SOLVED = re.compile(r"(?i)\bsolved\b")


class Listed(NamedTuple):
    """A word, and the line that it is said to be in."""

    label: str  # "row" or "col"
    number: int
    word: str

    def __str__(self) -> str:
        return LISTED.format(*self)


class Result(NamedTuple):
    """What was printed for a puzzle. Parts that were not printed are empty."""

    words: Sequence[Listed] = ()
    capitals: Sequence[str] = ()  # the solved grid's rows, or columns if transposed
    product: tuple[int, ...] = ()  # and its row and column


class Turn(NamedTuple):
    """A puzzle in a dialogue, with the right solution and the program's."""

    case: str
    file: str
    grid: Grid
    right: Result = Result()
    given: Result = Result()

    @property
    def is_math(self) -> bool:
        """Whether the grid holds numbers."""
        return self.grid[0][0].isdigit()

    @property
    def is_answered(self) -> bool:
        """Whether the program got to the end of this puzzle."""
        return bool(self.given.capitals or self.given.product)

    @property
    def has_right_list(self) -> bool:
        """Whether the program lists the right words, in whatever order."""
        same_words = Counter(self.given.words) == Counter(self.right.words)
        return same_words and any(self.given)  # Silence is not a list of no words.

    @property
    def has_right_grid(self) -> bool:
        """Whether the solved grid has the right capitals."""
        return self.given.capitals == self.right.capitals

    @property
    def is_solved(self) -> bool:
        """Whether the program's whole solution is right."""
        has_right_product = self.given.product == self.right.product
        return self.has_right_list and self.has_right_grid and has_right_product


def puzzles(case: Case) -> list[Turn]:
    """Return a case's puzzles, without solutions, up to any that is missing."""
    after_prompts = case.expected_text.split(ASK_PUZZLE)[1:]
    found = []
    for index, file in enumerate(script_of(case).files):
        text = after_prompts[index] if index < len(after_prompts) else ""
        if usual := _USUAL_GRID.match(text):  # The file itself may be untidy.
            rows = usual["rows"].splitlines()
        else:
            lines = case.run.files.get(file, b"").decode(errors="replace").splitlines()
            rows = lines[1:]
        grid = [row.split() for row in rows if row.strip()]
        if not _is_a_grid(grid):
            break
        found.append(Turn(case.name, file, grid))
    return found


def _is_a_grid(grid: Grid) -> bool:
    is_of_one_kind = len({cell.isdecimal() for row in grid for cell in row}) == 1
    return is_of_one_kind and len(set(map(len, grid))) == 1


def turns(case: Case, printed: str = "") -> list[Turn] | None:
    """Return each puzzle with both solutions; None if the right ones cannot be read."""
    as_expected = turns_answered(puzzles(case), case.expected_text)
    if not all(map(_is_true, as_expected)):
        return None
    blank = [turn._replace(right=turn.given, given=Result()) for turn in as_expected]
    return turns_answered(blank, printed)


def _is_true(turn: Turn) -> bool:
    """Tell whether the grid bears a solution out, and so it has been read rightly."""
    words, capitals, product = turn.given
    if turn.is_math:
        return bool(product) and product[0] in _products_from(turn.grid, product)
    rows = ["".join(row) for row in turn.grid]
    lines = {"row": rows, "col": ["".join(column) for column in zip(*turn.grid)]}
    are_there = all(
        0 <= number < len(lines[label]) and word in lines[label][number]
        for label, number, word in words
    )
    is_same_grid = [row.lower() for row in capitals] == rows
    return are_there and is_same_grid and bool(words) == (list(capitals) != rows)


def _products_from(grid: Grid, answer: tuple[int, ...]) -> Iterator[int]:
    _, row, column = answer
    for step in DIRECTIONS.values():
        run = cells.walk((row, column), step, FACTORS)
        if all(cells.is_inside(grid, cell) for cell in run):
            yield prod(int(grid[r][c]) for r, c in run)


def turns_answered(unanswered: list[Turn], printed: str) -> list[Turn]:
    """Return some turns, each with what an output says of it."""
    result = list(unanswered)
    top_rows = [_cells(" ".join(turn.grid[0])) for turn in result]
    due = 0
    for lines in _sections(printed):
        if due == len(result):
            break
        shown_rows = set(map(_cells, lines))
        shown = [index for index, top in enumerate(top_rows) if top in shown_rows]
        if shown and max(shown) < due:
            continue  # It repeats a puzzle, and so says nothing of the next.
        index = next((index for index in shown if index >= due), due)
        read = _product_in if result[index].is_math else _words_in
        given = read(result[index], lines)
        if any(given):
            result[index] = result[index]._replace(given=given)
            due = index + 1
    return result


def without_answers(text: str, its_turns: list[Turn]) -> str:
    """Return a dialogue less its grids, its listed words and its products."""
    rows = {_cells(" ".join(row)) for turn in its_turns for row in turn.grid}

    def is_answer(line: str) -> bool:
        is_product = _ANY_PRODUCT.fullmatch(line[-_LONGEST_PRODUCT:])
        return bool(is_product or _ANY_WORD.search(line) or _cells(line) in rows)

    return "\n".join(line for line in text.split("\n") if not is_answer(line))


def _sections(printed: str) -> Iterator[list[str]]:
    """Yield the lines between one prompt and the next."""
    lines: list[str] = []
    for whole_line in printed.splitlines():
        line = whole_line[-outputs.LONGEST_LINE :]
        if _NEW_PUZZLE.search(line) and not _ANY_WORD.search(line):
            before_prompt = _NEW_PUZZLE.split(line)[0]
            yield [*lines, before_prompt]
            lines = []
        else:
            lines.append(line)
    yield lines


def _cells(line: str) -> str:
    """Return a row's cells without case, padding or what lies between them."""
    return "".join(cell.lstrip("0") for cell in re.findall(r"\w+", line.lower()))


def _from_heading(lines: list[str]) -> list[str]:
    """Return the lines from the last that says "solved", or none without one."""
    for index in reversed(range(len(lines))):
        if _SOLVED.search(lines[index]) and not _ANY_WORD.search(lines[index]):
            return lines[index:]
    return []


def _product_in(turn: Turn, lines: list[str]) -> Result:
    """Return the last three numbers, in the handout's wording if any are."""
    rows = {_cells(" ".join(row)) for row in turn.grid}
    possible = _from_heading(lines)
    if not possible:
        possible = [line for line in lines if "," in line and _cells(line) not in rows]
    ends = [line[-_LONGEST_PRODUCT:] for line in reversed(possible)]
    for find in (_USUAL_PRODUCT.search, _ANY_PRODUCT.fullmatch):
        if said := next(filter(None, map(find, ends)), None):
            return Result(product=tuple(map(int, said.groups())))
    return Result()


def _words_in(turn: Turn, lines: list[str]) -> Result:
    # If the right words are all there in the handout's wording, then anything else
    # like them, such as "row 3 otterx", is only extra text.
    words = _listed(_USUAL_WORD, lines)
    if not words or not set(words) >= set(turn.right.words):
        words = _listed(_ANY_WORD, lines)
    return Result(words, _solved_grid(turn.grid, lines))


def _listed(pattern: re.Pattern[str], lines: list[str]) -> list[Listed]:
    said = (match.groups() for match in map(pattern.search, lines) if match)
    return [Listed(label.lower(), int(n), word.lower()) for label, n, word in said]


def _solved_grid(grid: Grid, lines: list[str]) -> list[str]:
    """Return the rows of the last grid that is shown, upright or transposed."""
    under_heading = _from_heading(lines)
    for form in (grid, list(zip(*grid))):
        rows = [_cells(" ".join(row)) for row in form]
        known = set(rows)
        shown = [line for line in under_heading or lines if _cells(line) in known]
        is_only_the_puzzle = not under_heading and len(shown) < 2 * len(rows)
        last = shown[-len(rows) :]
        if not is_only_the_puzzle and list(map(_cells, last)) == rows:
            return ["".join(re.findall(r"\w", line)) for line in last]
    return []
