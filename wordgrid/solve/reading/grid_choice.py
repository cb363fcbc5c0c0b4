"""Step 2, second half: score the blocks, and take the best."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from wordgrid.course import funcs
from wordgrid.lists import entries
from wordgrid.solve.board import Board
from wordgrid.solve.reading import shapes
from wordgrid.solve.reading.blocks import Block, Looks, is_copy, stand_apart
from wordgrid.solve.reading.decoration import Line

_RIVALS = 6  # sizes of block that are weighed, from the largest down
_WITNESSES = 500  # lines on each side of a block whose words are looked for in it
FLAGS = "name the lines with --grid-lines A-B and --word-lines A-B"


class Score(NamedTuple):
    """What speaks for a block, the weightiest first."""

    evidence: int  # the words found in it; separate letters count as two
    reach: int
    looks: Looks
    area: int


class Choice(NamedTuple):
    """The grid, with any doubts about it."""

    block: Block
    board: Board
    notes: list[str]
    tie: str  # why it cannot be told from a rival, if it cannot
    copies: set[int]  # the lines of answer keys that show the grid again


def best(lines: list[Line], blocks: Iterable[Block], known: Collection[str]) -> Choice:
    """Return the block with the highest score, given any words from elsewhere."""
    every = sorted(blocks, key=lambda block: block.span.start)
    if not every:
        raise lines[0].error(f"is no row of letters, nor is any later line; {FLAGS}")
    largest = max(block.reach for block in every)
    rivals = _contenders(lines, every, largest)
    boards = [board_of(block) for block in rivals]
    scores = [
        _score(lines, block, board if len(rivals) > 1 else None, known, largest)
        for block, board in zip(rivals, boards)
    ]
    top = scores.index(max(scores))
    winner, board = rivals[top], boards[top]
    if board is None:
        past = winner.span[: funcs.MAX_CELLS // len(winner.rows[0]) + 1][-1]
        raise lines[past].error(f"is past the limit of {funcs.MAX_CELLS:,} cells")

    notes, tie = [], ""
    for block, score in zip(rivals, scores):
        if block is not winner and score.evidence == scores[top].evidence:
            if _is_tie(winner, scores[top], block, score):
                tie = tie or _tie(lines, winner, block)
            notes += _doubt(lines, winner, block, score)
    copies = {i for block in every if _is_key(lines, winner, block) for i in block.span}
    return Choice(winner, board, notes[:1], tie, copies)


def board_of(block: Block) -> Board | None:
    """Return a block's board, unless it is too large."""
    return Board(shapes.tidied(block.rows)) if block.area <= funcs.MAX_CELLS else None


def _is_key(lines: list[Line], grid: Block, block: Block) -> bool:
    """Tell whether a block shows the grid again, rather than a list of its few rows."""
    typed = [lines[index] for index in block.span[:5]]
    is_list = len(typed) < 5 and all(x.bare.strip(" ,").isalpha() for x in typed)
    is_later = block.span.start >= grid.span.stop
    return is_later and not is_list and is_copy(grid.rows, block.rows)


def _contenders(lines: list[Line], every: list[Block], largest: int) -> list[Block]:
    """Return the blocks worth a search: the largest, and those that stand alone."""

    def stands_alone(block: Block) -> bool:
        start, stop = block.span.start, block.span.stop
        is_apart = stand_apart(lines, start, stop) or lines[start].is_separated
        return len(block.rows) > 1 and is_apart

    ranked = sorted(every, key=lambda block: (not stands_alone(block), -block.reach))
    sizes = list(dict.fromkeys(block.reach for block in ranked))[:_RIVALS]
    sized = (block for block in ranked if block.reach in (*sizes, largest, 0))
    least = largest / 4
    worthy = [b for b in sized if max(b.reach, b.area) >= least or stands_alone(b)]
    return sorted(worthy[:200], key=lambda block: block.span.start)


def _score(
    lines: list[Line],
    block: Block,
    board: Board | None,
    known: Collection[str],
    largest: int,
) -> Score:
    """Return a block's score. This is the one place where readings are compared."""
    start, stop = block.span.start, block.span.stop
    others = lines[max(start - _WITNESSES, 0) : start] + lines[stop : stop + _WITNESSES]
    rows = {"".join(row).casefold() for row in block.rows[:_WITNESSES]}
    words = set(known)
    for line in (line for line in others if not line.is_separated):
        # Any list holds its own words, so it proves nothing that a key repeats them.
        is_echo = entries.is_annotated(line.text) or len(block.rows) == 1
        echoes = rows if is_echo else ()
        words.update(w for w in entries.probes(line) if w.casefold() not in echoes)
    found = board.present(filter(_is_telling, words)) if board else set()
    evidence = len(set(map(str.casefold, found)))
    if evidence == 1 and 2 * block.area < largest and len(block.rows) < 2:
        evidence = 0  # One word within another is no grid.
    is_separated = lines[start].is_separated and len(block.span) > 1
    # Most files start with the grid, so, failing evidence, it counts double.
    weight = 2 if start < 2 and len(block.span) > 1 and not evidence else 1
    reach = 0 if all(map(_is_list_like, lines[start:stop])) else block.reach
    return Score(evidence + 2 * is_separated, reach, block.looks, weight * block.area)


def _is_list_like(line: Line) -> bool:
    """Tell whether a line is typed as Cat or as 1. cat, which rows seldom are."""
    is_name = line.text.isalpha() and line.text[1:].islower() and line.text.istitle()
    return is_name or bool(re.fullmatch(r"\d+[.)] \S+", line.text))


def _is_telling(word: str) -> bool:
    """Tell whether a word is neither a shape's row nor in any grid by chance."""
    return len(word) > (2 if word.isascii() else 1) and "." not in word


def _is_tie(winner: Block, ours: Score, rival: Block, theirs: Score) -> bool:
    """Tell whether nothing clear parts two blocks that the words fit equally well."""
    if not set(winner.span).isdisjoint(rival.span):
        return (ours.reach, ours.looks) == (theirs.reach, theirs.looks)
    if is_copy(winner.rows, rival.rows):
        return False
    if ours.reach > theirs.reach == 0 or rival.looks < Looks.POSSIBLE:
        return False
    is_taller = len(winner.span) > 1 == len(rival.span)
    return winner.area == rival.area and not is_taller


def _tie(lines: list[Line], *blocks: Block) -> str:
    ends = ((lines[block.span[0]], lines[block.span[-1]]) for block in blocks)
    first, second = (f"{top.number}-{bottom.number}" for top, bottom in ends)
    if first == second:
        side = max(len(block.rows) for block in blocks)
        advice = "type it as rows, or separate its letters with spaces if it is one row"
        line = lines[blocks[0].span[0]]
        return str(line.error(f"may be a {side}x{side} grid; {advice}"))
    disputed = set(blocks[0].span) ^ set(blocks[1].span)
    roles = "a title or a row" if disputed == {0} else "a row or a word"
    cause = f"may be {roles}: the grid is lines {first} or {second}; {FLAGS}"
    return str(lines[min(disputed)].error(cause))


def _doubt(lines: list[Line], winner: Block, rival: Block, score: Score) -> list[str]:
    """Return a note if a rival lost only narrowly, and not on the evidence."""
    dropped = set(winner.span) - set(rival.span)
    if len(dropped) == len(winner.span):
        is_tall = len(rival.span) >= min(len(dropped), 2)
        is_close = is_tall and 2 * rival.area >= winner.area
        ours, theirs = (lines[block.span.start].number for block in (winner, rival))
        note = f"took the grid to start at line {ours}, not {theirs}"
        return [note] if is_close and not score.evidence else []
    is_apart = stand_apart(lines, winner.span.start, winner.span.stop)
    if len(dropped) == 1 and not is_apart:
        return [f"took line {lines[min(dropped)].number} for a row, not a word"]
    return []
