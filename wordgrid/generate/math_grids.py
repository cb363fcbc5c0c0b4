"""CSCI1040 number grids, each with one greatest product."""

from __future__ import annotations

from math import prod

from wordgrid.course import funcs
from wordgrid.dice import Dice

_FACTORS = 4
# Kinds 16 to 19, filled freely: (height, width, largest number).
_PLAIN = [(4, 4, 9), (1, 9, 99), (9, 1, 99), (20, 20, 99)]


def make(kind: int, dice: Dice) -> list[list[str]]:
    """Return a grid of kind 0 to 19.

    Kinds 0 to 15 have their answer in each direction at each corner.
    """
    while True:
        if kind < 16:
            numbers, width, target = _aimed(*divmod(kind, 4), dice)
        else:
            height, width, largest = _PLAIN[kind - 16]
            numbers = [dice.between(1, largest) for _ in range(height * width)]
            target = None
        answer = _only_maximum(numbers, width)
        if answer and target in (None, answer):
            cells = [f"{number:02}" for number in numbers]
            return [cells[at : at + width] for at in range(0, len(cells), width)]


def _runs(height: int, width: int, direction: str) -> list[range]:
    """Return the run from every cell, cut short where it meets an edge."""
    lines = funcs.lines(height, width, direction)
    return [line[i : i + _FACTORS] for line in lines for i in range(len(line))]


def _only_maximum(numbers: list[int], width: int) -> range | None:
    """Return the best run, if no other ties with it and no short one beats it.

    The course's sample executable lets short runs compete and the handout does
    not, so a fair grid has the same answer both ways.
    """
    products = [
        (prod(numbers[cell] for cell in run), run)
        for direction in funcs.PRODUCT_DIRECTIONS
        for run in _runs(len(numbers) // width, width, direction)
    ]
    products.sort(key=lambda entry: entry[0])
    (second, _), (best, run) = products[-2:]
    return run if best > second and len(run) == _FACTORS else None


def _aimed(turn: int, corner: int, dice: Dice) -> tuple[list[int], int, range]:
    """Return (numbers, width, answer), with a decoy that a wrong program prefers."""
    short, long = dice.between(6, 8), dice.between(11, 15)
    height, width = (short, long) if (turn + corner) % 2 else (long, short)
    numbers = [dice.between(1, 50) for _ in range(height * width)]
    direction = funcs.PRODUCT_DIRECTIONS[turn]
    down, right = funcs.DIRECTIONS[direction]
    runs = [run for run in _runs(height, width, direction) if len(run) == _FACTORS]
    rows = sorted(run[0] // width for run in runs)
    columns = sorted(run[0] % width for run in runs)
    start = rows[-(corner // 2)] * width + columns[-(corner % 2)]
    answer = next(run for run in runs if run[0] == start)

    row, column = dice.between(0, height - 4), dice.between(3, width - 3)
    edge = width - 2 if right > 0 else 1
    steps = range(_FACTORS)
    values = [dice.between(91, 99) for _ in steps]
    if corner == 0:  # wraps to the other side
        decoy = [(row + i * down) * width + (edge + i * right) % width for i in steps]
    elif corner == 1:  # wraps from the bottom to the top
        decoy = [(i * down - 2) * width + (column + i * right) % width for i in steps]
    elif corner == 2:  # wraps as if the rows were one long list
        decoy = [row * width + edge + i * (down * width + right) for i in steps]
    else:  # has the greater sum
        decoy, values = list(dice.pick(runs)), dice.shuffled([99, 99, 99, 28])
    if corner < 3 and not (down if corner == 1 else right):
        decoy = []  # This direction never meets that edge.
    for cell, value in zip(decoy, values):
        numbers[cell % len(numbers)] = value
    for cell in answer:
        numbers[cell] = dice.between(72, 80)
    if any(cell % len(numbers) in answer for cell in decoy):
        return _aimed(turn, corner, dice)
    return numbers, width, answer
