"""CSCI1040 number grids, each with one greatest product.

A grid is built as one list of numbers in reading order. A run is a range of it.
"""

from __future__ import annotations

from math import prod
from typing import NamedTuple

from wordgrid.common.course_files import funcs
from wordgrid.common.dice import Dice
from wordgrid.grading.courses.csci1040.handout import DIRECTIONS, FACTORS

_NAMES = {step: name for name, step in funcs.DIRECTIONS.items()}
_DIRECTIONS = [_NAMES[step] for step in DIRECTIONS.values()]
_CORNERS = _TOP_LEFT, _TOP_RIGHT, _BOTTOM_LEFT, _BOTTOM_RIGHT = range(4)
_AIMED_KINDS = len(_DIRECTIONS) * len(_CORNERS)
# The other kinds are filled freely: (height, width, largest number).
_FREE_KINDS = [(4, 4, 9), (1, 9, 99), (9, 1, 99), (20, 20, 99)]

# The answer beats any filler, and a decoy that wraps beats the answer.
_FILLER, _ANSWER, _DECOY = (1, 50), (72, 80), (91, 99)
_GREATER_SUM = [99, 99, 99, 28]  # more than 4 * 80 added, and mostly less multiplied


class _Grid(NamedTuple):
    numbers: list[int]
    width: int
    answer: range | None = None  # where the greatest product is meant to be

    @property
    def height(self) -> int:
        return len(self.numbers) // self.width


def make(kind: int, dice: Dice) -> list[list[str]]:
    """Return a grid of kind 0 to 19.

    Kinds 0 to 3 have their answer going right, at each corner in turn. Then come
    four each for down, down-right and down-left, and last the free kinds.
    """
    while True:
        if kind < _AIMED_KINDS:
            turn, corner = divmod(kind, len(_CORNERS))
            grid = _aimed(turn, corner, dice)
        else:
            height, width, largest = _FREE_KINDS[kind - _AIMED_KINDS]
            numbers = [dice.between(1, largest) for _ in range(height * width)]
            grid = _Grid(numbers, width)
        if grid and _is_fair(grid):
            cells = [f"{number:02}" for number in grid.numbers]
            starts = range(0, len(cells), grid.width)
            return [cells[start : start + grid.width] for start in starts]


def _runs(grid: _Grid, direction: str) -> list[range]:
    """Return the run from every cell, cut short where it meets an edge."""
    lines = funcs.lines(grid.height, grid.width, direction)
    return [line[i : i + FACTORS] for line in lines for i in range(len(line))]


def _is_fair(grid: _Grid) -> bool:
    """Tell whether one whole run, the intended one if any, beats all the others.

    The course's sample executable lets short runs compete and the handout does
    not, so a fair grid has the same answer both ways.
    """

    def product(run: range) -> int:
        return prod(grid.numbers[cell] for cell in run)

    runs = [run for direction in _DIRECTIONS for run in _runs(grid, direction)]
    *_, second, best = sorted(runs, key=product)
    is_clear = len(best) == FACTORS and product(best) > product(second)
    return is_clear and grid.answer in (None, best)


def _aimed(turn: int, corner: int, dice: Dice) -> _Grid | None:
    """Return a grid with its answer at a corner, and a decoy for wrong programs.

    There is none if the two happen to overlap.
    """
    short, long = dice.between(6, 8), dice.between(11, 15)
    is_wide = (turn + corner) % 2 == 1
    height, width = (short, long) if is_wide else (long, short)
    grid = _Grid([dice.between(*_FILLER) for _ in range(height * width)], width)
    direction = _DIRECTIONS[turn]
    runs = [run for run in _runs(grid, direction) if len(run) == FACTORS]
    answer = _run_at(corner, runs, width)

    decoy = _wrapping_run(grid, direction, corner, dice)
    values = [dice.between(*_DECOY) for _ in range(FACTORS)]
    if corner == _BOTTOM_RIGHT:
        decoy, values = list(dice.pick(runs)), dice.shuffled(_GREATER_SUM)
    for cell, value in zip(decoy, values):
        grid.numbers[cell] = value
    for cell in answer:
        grid.numbers[cell] = dice.between(*_ANSWER)
    twins = _plant_twins(grid, direction, answer) if corner == _BOTTOM_RIGHT else []
    is_decoy_whole = set(decoy).isdisjoint([*answer, *twins])
    return grid._replace(answer=answer) if is_decoy_whole else None


def _plant_twins(grid: _Grid, direction: str, answer: range) -> list[int]:
    """Copy the answer's row to the top and its column to the left; return the copies.

    A program that looks its position up with index() then finds the twin. Copying
    the line that the answer lies along would make a tie, so only its start is.
    """
    height, width = grid.height, grid.width
    down, right = funcs.DIRECTIONS[direction]
    row, column = divmod(answer[0], width)
    to_top = [(row * width + c, c) for c in (range(width) if down else [column])]
    to_left = [
        (r * width + column, r * width) for r in (range(height) if right else [row])
    ]
    # A whole line is copied last, so that it stays a twin.
    copies = to_left + to_top if down else to_top + to_left
    for source, target in copies:
        grid.numbers[target] = grid.numbers[source]
    return [target for _, target in copies]


def _run_at(corner: int, runs: list[range], width: int) -> range:
    """Return the run that starts nearest a corner."""
    rows = [run[0] // width for run in runs]
    columns = [run[0] % width for run in runs]
    row = min(rows) if corner in (_TOP_LEFT, _TOP_RIGHT) else max(rows)
    column = min(columns) if corner in (_TOP_LEFT, _BOTTOM_LEFT) else max(columns)
    return next(run for run in runs if run[0] == row * width + column)


def _wrapping_run(grid: _Grid, direction: str, corner: int, dice: Dice) -> list[int]:
    """Return cells that cross an edge. Each corner's grid has its own way to wrap."""
    height, width = grid.height, grid.width
    down, right = funcs.DIRECTIONS[direction]
    row, column = dice.between(0, height - FACTORS), dice.between(3, width - 3)
    near_side = width - 2 if right > 0 else 1  # two cells from the side that it meets
    steps = range(FACTORS)
    if corner == _TOP_LEFT and right:  # from one side to the other
        cells = [(row + i * down, (near_side + i * right) % width) for i in steps]
    elif corner == _TOP_RIGHT and down:  # from the bottom to the top
        cells = [(height - 2 + i * down, (column + i * right) % width) for i in steps]
    elif corner == _BOTTOM_LEFT and right:  # as if the rows were one long list
        cells = [(row + i * down, near_side + i * right) for i in steps]
    else:
        cells = []
    return [(r * width + c) % len(grid.numbers) for r, c in cells]
