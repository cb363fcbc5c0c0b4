"""What is wrong with the solutions of math puzzles."""

from __future__ import annotations

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from wordgrid.grading.courses.cells import Position, is_inside, positions, walk
from wordgrid.grading.courses.csci1040.answers.dialogue import Turn
from wordgrid.grading.courses.csci1040.handout import DIRECTIONS, FACTORS
from wordgrid.grading.courses.misreports import Slip, lookup_slips
from wordgrid.grading.courses.pictures import picture
from wordgrid.grading.marker.feedback.finding import (
    ANSWER,
    Finding,
    best_reasons,
    contrast,
    telling_traits,
    that_hold,
)

_MOST_MISSED = 50  # runs of one puzzle that are searched for what they have in common
_WRONG_COUNTS = (2, 3, 5)  # of factors

_Causes = dict[str, list[Position]]  # the cells that show each, by its title


class Run(NamedTuple):
    """Adjacent numbers in a straight line."""

    direction: str
    cells: list[Position]
    product: int


def runs(turn: Turn) -> list[Run]:
    """Return each run that fits in a puzzle."""
    found = []
    for direction, step in DIRECTIONS.items():
        for start in positions(turn.grid):
            cells = walk(start, step, FACTORS)
            if is_inside(turn.grid, cells[-1]):
                found.append(Run(direction, cells, _product(turn, cells)))
    return found


def findings(turns: list[Turn]) -> Iterator[Finding]:
    """Yield the faults in some solutions. The right ones are evidence too."""
    if all(turn.is_solved for turn in turns):
        return
    too_small, others = [], []
    for turn in turns:
        if _given_runs(turn) and turn.given.product[0] < turn.right.product[0]:
            too_small.append(turn)
        elif not turn.is_solved:
            others.append(turn)
    yield from _missed(too_small, turns)
    yield from _misreported(others)


def _product(turn: Turn, cells: list[Position]) -> int:
    return prod(int(turn.grid[row][column]) for row, column in cells)


def _given_runs(turn: Turn) -> list[Run]:
    """Return the runs that have the program's product."""
    return [run for run in runs(turn) if run.product == turn.given.product[0]]


def _finding(turn: Turn, title: str, cells: list[Position]) -> Finding:
    evidence = contrast(str(turn.right.product), str(turn.given.product))
    evidence += [f"{turn.file}:", *picture(turn.grid, cells)]
    return Finding(title, turn.case, evidence, topic=ANSWER, replies=[turn.file])


# --- A true product, but not the greatest


def _missed(too_small: list[Turn], every_turn: list[Turn]) -> Iterator[Finding]:
    """Say what the runs that were passed over share, and no reported run does."""
    missed = [(turn, run) for turn in too_small for run in _passed_over(turn)]
    if len(missed) == 1:  # One miss shows no rule, so say all that is known of it.
        suspects = [_whereabouts(*missed[0])[::-1]]
    else:
        suspects = [_traits(turn, run) for turn, run in missed]
    innocent = []
    for turn in every_turn:
        reported = _given_runs(turn)
        if len(reported) == 1:  # Of several, there is no telling which it saw.
            innocent.append(_traits(turn, reported[0]))

    for (turn, run), trait in zip(missed, telling_traits(suspects, innocent, most=2)):
        if run.product == turn.right.product[0]:
            title = "It reports a product that is not the greatest."
            if trait:
                title = f"A product is missed {trait}."
            yield _finding(turn, title, run.cells)


def _passed_over(turn: Turn) -> list[Run]:
    """Return the runs that beat the program's answer, the best first."""
    given, right = turn.given.product[0], turn.right.product[0]
    better = [run for run in runs(turn) if given < run.product <= right]
    return sorted(better, key=lambda run: -run.product)[:_MOST_MISSED]


def _traits(turn: Turn, run: Run) -> list[str]:
    return _whereabouts(turn, run) + _short_loops(turn, run)


def _whereabouts(turn: Turn, run: Run) -> list[str]:
    """Return where a run lies, the most general first."""
    rows, columns = zip(*run.cells)
    edges = that_hold(
        {
            "top": 0 in rows,
            "bottom": len(turn.grid) - 1 in rows,
            "left": 0 in columns,
            "right": len(turn.grid[0]) - 1 in columns,
        }
    )
    corners = [" and ".join(edges)] if len(edges) == 2 else []
    return [
        f"in a direction: {run.direction}",
        *(f"at an edge: the {edge} one" for edge in edges),
        *(f"at an edge: going {run.direction}, at the {at}" for at in edges + corners),
    ]


def _short_loops(turn: Turn, run: Run) -> list[str]:
    """Return the loops that would miss a run, such as range(height - 3) for rows."""
    rows, columns = zip(*run.cells)
    height, width = len(turn.grid), len(turn.grid[0])
    traits = []
    for verb, column in (("starts", columns[0]), ("lies", min(columns))):
        for spare in (FACTORS - 1, FACTORS):
            if rows[0] >= max(height - spare, 1) or column >= max(width - spare, 1):
                traits.append(
                    f"if it {verb} in the last {spare} rows or columns: "
                    "the loops stop short"
                )
    return traits


# --- A wrong position, or a product that no run has


def _misreported(turns: list[Turn]) -> Iterator[Finding]:
    causes = [_misplaced(turn) | _miscounted(turn) for turn in turns]
    titles = best_reasons([list(each) for each in causes])
    for turn, cells_of, title in zip(turns, causes, titles):
        if title:
            yield _finding(turn, title, cells_of[title])
            continue
        if turn.given.product[0] == turn.right.product[0]:
            title = "The product is right, but its position is wrong."
        elif _given_runs(turn):  # A lecturer's edition may leave a direction out.
            title = "It reports a product that the cases do not count."
        else:
            title = "Its answer is not the product of any four adjacent numbers."
        yield _finding(turn, title, _right_cells(turn))


def _right_cells(turn: Turn) -> list[Position]:
    for run in runs(turn):
        if (run.product, *run.cells[0]) == turn.right.product:
            return run.cells
    return []


def _misplaced(turn: Turn) -> _Causes:
    """Return the slips that would give a true product the program's position."""
    causes: _Causes = {}
    if turn.given.product[0] != turn.right.product[0]:
        return causes
    for run in _given_runs(turn):
        start, end = run.cells[0], run.cells[-1]
        row, column = start
        slips = {
            Slip.OTHER_PRODUCT: start,
            Slip.SWAPPED: (column, row),
            Slip.WRONG_END_OF_RUN: end,
            Slip.FROM_ONE: (row + 1, column + 1),
        }
        slips |= lookup_slips(turn.grid, start)
        for slip, position in slips.items():
            if position == turn.given.product[1:]:
                causes[slip.value] = run.cells
    return causes


def _miscounted(turn: Turn) -> _Causes:
    """Return the wrong runs from the program's position that have its product."""
    product, row, column = turn.given.product
    height, width = len(turn.grid), len(turn.grid[0])
    causes = {}
    for step in DIRECTIONS.values():
        straight = walk((row, column), step, FACTORS)
        to_other_side = [(r % height, c % width) for r, c in straight]
        in_one_list = [(r * width + c) % (height * width) for r, c in straight]
        to_next_row = [divmod(index, width) for index in in_one_list]
        for cells in (to_other_side, to_next_row):
            if cells != straight and _product(turn, cells) == product:
                causes["A product wraps past an edge: a run must stop there."] = cells
        for count in _WRONG_COUNTS:
            cells = walk((row, column), step, count)
            fits = all(is_inside(turn.grid, cell) for cell in cells)
            if fits and _product(turn, cells) == product and not _given_runs(turn):
                causes[f"It multiplies {count} numbers instead of {FACTORS}."] = cells
    return causes
