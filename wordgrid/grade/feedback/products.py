"""CSCI1040: what is wrong with the solutions of math puzzles."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from wordgrid.grade.feedback.dialogue import Turn
from wordgrid.grade.feedback.finding import (
    ANSWER,
    Finding,
    Position,
    best_reasons,
    contrast,
    is_inside,
    picture,
    telling_traits,
    walk,
)

_FACTORS = 4
_NOT_GREATEST = "It reports a product that is not the greatest."
_TWICE = "The product occurs twice, and the case expects its other place."
_LATE = "if it {} in the last {} rows or columns: the loops stop short"
_STEPS = {"right": (0, 1), "down": (1, 0), "down-right": (1, 1), "down-left": (1, -1)}


class _Run(NamedTuple):
    direction: str
    cells: list[Position]
    product: int


def findings(turns: list[Turn]) -> Iterator[Finding]:
    """Yield the faults in some solutions. The right ones are evidence too."""
    passed_over: list[tuple[Turn, _Run]] = []
    found_traits = []
    odd: list[tuple[Turn, dict[str, list[Position]]]] = []
    for turn in turns:
        every = runs(turn)
        product = turn.given.product[0]
        equal = [run for run in every if run.product == product]
        if len(equal) == 1:
            found_traits.append(_traits(turn, equal[0]))
        if turn.is_solved:
            continue
        if equal and product < turn.right.product[0]:
            better = sorted(every, key=lambda run: -run.product)
            passed_over += [(turn, run) for run in better if run.product > product][:50]
        else:
            causes = _misplaced(turn, equal) if equal else _miscounted(turn)
            odd.append((turn, dict(causes)))

    candidates = [_traits(turn, run) for turn, run in passed_over]
    if len(candidates) == 1:  # One miss shows no rule, so say all that is known of it.
        candidates[0] = [t for t in candidates[0][::-1] if "loops" not in t]
    traits = telling_traits(candidates, found_traits, 2)
    for (turn, run), trait in zip(passed_over, traits):
        if run.product == turn.right.product[0]:
            title = f"A product is missed {trait}." if trait else _NOT_GREATEST
            yield _finding(turn, title, run.cells)

    for (turn, cells), title in zip(odd, best_reasons([list(c) for _, c in odd])):
        if turn.given.product[0] == turn.right.product[0]:
            unknown = "The product is right, but its position is wrong."
        else:
            unknown = "Its answer is not the product of any four adjacent numbers."
        right = turn.right.product
        best = (r.cells for r in runs(turn) if (r.product, *r.cells[0]) == right)
        yield _finding(turn, title or unknown, cells.get(title) or next(best, []))


def _finding(turn: Turn, title: str, cells: list[Position]) -> Finding:
    evidence = contrast(str(turn.right.product), str(turn.given.product))
    evidence += [f"{turn.file}:", *picture(turn.grid, cells)]
    return Finding(title, turn.case, evidence, ANSWER, replies=[turn.file])


def _product(turn: Turn, cells: list[Position]) -> int:
    return prod(int(turn.grid[row][column]) for row, column in cells)


def runs(turn: Turn) -> list[_Run]:
    """Return each run of adjacent numbers in a puzzle."""
    starts = [(r, c) for r, row in enumerate(turn.grid) for c in range(len(row))]
    return [
        _Run(direction, cells, _product(turn, cells))
        for direction, step in _STEPS.items()
        for cells in (walk(start, step, _FACTORS) for start in starts)
        if is_inside(turn.grid, cells[-1])
    ]


def _traits(turn: Turn, run: _Run) -> list[str]:
    """Return what is true of a run, the most general first."""
    rows, columns = zip(*run.cells)
    height, width = len(turn.grid), len(turn.grid[0])
    touches = {
        "top": 0 in rows,
        "bottom": height - 1 in rows,
        "left": 0 in columns,
        "right": width - 1 in columns,
    }
    edges = [edge for edge, holds in touches.items() if holds]
    places = [*edges, " and ".join(edges)] if len(edges) == 2 else edges
    lefts = {"starts": columns[0], "lies": min(columns)}
    late = [
        (verb, count)
        for verb, left in lefts.items()
        for count in (3, 4)
        if rows[0] >= max(height - count, 1) or left >= max(width - count, 1)
    ]
    return [
        f"in a direction: {run.direction}",
        *(f"at an edge: the {edge} one" for edge in edges),
        *(f"at an edge: going {run.direction}, at the {place}" for place in places),
        *(_LATE.format(*pair) for pair in late),
    ]


def _misplaced(turn: Turn, equal: list[_Run]) -> Iterator[tuple[str, list[Position]]]:
    """Yield (title, cells) for each slip that gives a true product this position."""
    for run in equal:
        (row, column), end = run.cells[0], run.cells[-1]
        slips = {
            _TWICE: (row, column),
            "Row and column are swapped.": (column, row),
            "It reports the wrong end of the four numbers: give the first.": end,
            "It counts rows and columns from 1 instead of 0.": (row + 1, column + 1),
        }
        for title, position in slips.items():
            if position == turn.given.product[1:]:
                yield title, run.cells


def _miscounted(turn: Turn) -> Iterator[tuple[str, list[Position]]]:
    """Yield (title, cells) for each wrong run that has the given product."""
    product, row, column = turn.given.product
    height, width = len(turn.grid), len(turn.grid[0])
    for step in _STEPS.values():
        straight = walk((row, column), step, _FACTORS)
        around = [(r % height, c % width) for r, c in straight]
        flat = ((r * width + c) % (height * width) for r, c in straight)
        onward = [divmod(index, width) for index in flat]
        for cells in (around, onward):
            if cells != straight and _product(turn, cells) == product:
                yield "A product wraps past an edge: a run must stop there.", cells
        for count in (2, 3, 5):
            cells = walk((row, column), step, count)
            fits = all(is_inside(turn.grid, cell) for cell in cells)
            if fits and _product(turn, cells) == product:
                yield f"It multiplies {count} numbers instead of {_FACTORS}.", cells
