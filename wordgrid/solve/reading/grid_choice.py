"""Part of step 2: score the blocks, and take the best."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from wordgrid.common.course_files import funcs
from wordgrid.lists import entries
from wordgrid.solve.board import Board
from wordgrid.solve.reading import shapes
from wordgrid.solve.reading.blocks import Block, Looks, is_copy, stand_apart
from wordgrid.solve.reading.decoration import Line
from wordgrid.solve.reading.items import SHORTEST_TELLING, probes

# Each rival costs a search, so these keep a huge file quick.
_MOST_SIZES = 6  # of block that are weighed, from the largest down
_MOST_RIVALS = 200
_WITNESSES = 500  # lines on each side of a block whose words are looked for in it

_LEAST_SHARE = 1 / 4  # of the largest block; a smaller one that is not apart is words
_SEPARATED_EVIDENCE = 2  # Nobody types a list as C A T, so that is worth two words.
_TALLEST_LIST_OF_ROWS = 4  # A list may hold every row of a tiny grid, but no more.
_NUMBERED_WORD = re.compile(r"\d+[.)] \S+")  # 1. cat
FLAGS = "name the lines with --grid-lines A-B and --word-lines A-B"


class Merit(NamedTuple):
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
    title: Line | None = None  # if it looked like the top row


def best(lines: list[Line], blocks: Iterable[Block], known: Collection[str]) -> Choice:
    """Return the block with the highest score, given any words from elsewhere."""
    every = sorted(blocks, key=lambda block: block.span.start)
    if not every:
        raise lines[0].error(f"is no row of letters, nor is any later line; {FLAGS}")
    largest = max(block.reach for block in every)
    rivals = _contenders(lines, every, largest)
    boards = [_board_of(block) for block in rivals]
    scores = []
    for block, board in zip(rivals, boards):
        found = 0
        if board and len(rivals) > 1:  # A block without rivals needs no search.
            found = _words_found(lines, block, board, known)
        scores.append(_score(lines, block, found, largest))

    top = scores.index(max(scores))
    winner, board = rivals[top], boards[top]
    if board is None:
        raise _too_large(lines, winner)
    ties, notes = [], []
    for rival, score in zip(rivals, scores):
        if rival is not winner and score.evidence == scores[top].evidence:
            if _is_tie(winner, scores[top], rival, score):
                ties.append(_tie_message(lines, winner, rival))
            notes += _doubt(lines, winner, rival, score)
    keys = [block for block in every if _is_key(lines, winner, block)]
    return Choice(
        winner,
        board,
        notes=notes[:1],
        tie=ties[0] if ties else "",
        copies={index for key in keys for index in key.span},
    )


def _board_of(block: Block) -> Board | None:
    """Return a block's board, unless it is too large."""
    return Board(shapes.tidied(block.rows)) if block.area <= funcs.MAX_CELLS else None


def _too_large(lines: list[Line], block: Block) -> ValueError:
    """Return the error that names the first row past the limit."""
    rows_that_fit = funcs.MAX_CELLS // len(block.rows[0])
    index = block.span[min(rows_that_fit, len(block.span) - 1)]
    return lines[index].error(f"is past the limit of {funcs.MAX_CELLS:,} cells")


def _is_key(lines: list[Line], grid: Block, block: Block) -> bool:
    """Tell whether a block shows the grid again, rather than a list of its few rows."""
    is_list = len(block.span) <= _TALLEST_LIST_OF_ROWS and all(
        lines[index].bare.strip(" ,").isalpha() for index in block.span
    )
    is_later = block.span.start >= grid.span.stop
    return is_later and not is_list and is_copy(grid.rows, block.rows)


def _contenders(lines: list[Line], every: list[Block], largest: int) -> list[Block]:
    """Return the blocks worth a search: the largest, and those that stand alone."""

    def stands_alone(block: Block) -> bool:
        start, stop = block.span.start, block.span.stop
        is_apart = stand_apart(lines, start, stop) or lines[start].is_separated
        return len(block.rows) > 1 and is_apart

    def is_large(block: Block) -> bool:
        return max(block.reach, block.area) >= _LEAST_SHARE * largest

    ranked = sorted(every, key=lambda block: (not stands_alone(block), -block.reach))
    best_sizes = list(dict.fromkeys(block.reach for block in ranked))[:_MOST_SIZES]
    sizes = {*best_sizes, largest, 0}
    worthy = [
        block
        for block in ranked
        if block.reach in sizes and (is_large(block) or stands_alone(block))
    ]
    return sorted(worthy[:_MOST_RIVALS], key=lambda block: block.span.start)


def _words_found(
    lines: list[Line], block: Block, board: Board, known: Collection[str]
) -> int:
    """Return how many different words from outside a block are in it."""
    start, stop = block.span.start, block.span.stop
    nearby = lines[max(start - _WITNESSES, 0) : start] + lines[stop : stop + _WITNESSES]
    rows = {"".join(row).casefold() for row in block.rows[:_WITNESSES]}
    words = set(known)
    for line in nearby:
        if line.is_separated:
            continue
        # The list CAT / DOG "holds" the words of its key, CAT (0, 0) / DOG (1, 0).
        if entries.is_annotated(line.text) or len(block.rows) == 1:
            words.update(word for word in probes(line) if word.casefold() not in rows)
        else:
            words.update(probes(line))
    found = board.present(filter(_is_telling, words))
    return len({word.casefold() for word in found})


def _score(lines: list[Line], block: Block, found: int, largest: int) -> Merit:
    """Return a block's score. This is the one place where readings are compared."""
    own_lines = lines[block.span.start : block.span.stop]
    is_tall = len(own_lines) > 1
    is_a_word = len(block.rows) == 1 and block.area < largest / 2
    if found == 1 and is_a_word:
        found = 0  # CAT is in CATFISH, but that makes no grid of it.
    evidence = found
    if is_tall and own_lines[0].is_separated:
        evidence += _SEPARATED_EVIDENCE
    # Most files start with the grid, or a title and the grid. Failing evidence,
    # a block there counts double.
    is_at_top = block.span.start <= 1
    area = 2 * block.area if is_at_top and is_tall and not found else block.area
    reach = 0 if all(map(_is_list_like, own_lines)) else block.reach
    return Merit(evidence, reach, block.looks, area)


def _is_list_like(line: Line) -> bool:
    """Tell whether a line is typed as Cat or as 1. cat, which rows seldom are."""
    is_name = line.text.isalpha() and line.text[1:].islower() and line.text.istitle()
    return is_name or bool(_NUMBERED_WORD.fullmatch(line.text))


def _is_telling(word: str) -> bool:
    """Tell whether a word is neither a shape's row nor in any grid by chance."""
    shortest = SHORTEST_TELLING if word.isascii() else 2  # as in Chinese
    return len(word) >= shortest and "." not in word


def _is_tie(winner: Block, ours: Merit, rival: Block, theirs: Merit) -> bool:
    """Tell whether nothing clear parts two blocks that the words fit equally well."""
    are_cuts_of_one_run = not set(winner.span).isdisjoint(rival.span)
    if are_cuts_of_one_run:
        return ours.reach == theirs.reach and ours.looks == theirs.looks
    if is_copy(winner.rows, rival.rows):
        return False
    rival_needs_evidence = theirs.reach == 0 and ours.reach > 0
    if rival_needs_evidence or rival.looks == Looks.UNLIKELY:
        return False
    is_rows_against_a_line = len(winner.span) > 1 and len(rival.span) == 1
    return winner.area == rival.area and not is_rows_against_a_line


def _tie_message(lines: list[Line], winner: Block, rival: Block) -> str:
    def numbers(block: Block) -> str:
        return f"{lines[block.span[0]].number}-{lines[block.span[-1]].number}"

    if numbers(winner) == numbers(rival):  # abcdefghi, as one row or as three
        side = max(len(winner.rows), len(rival.rows))
        cause = (
            f"may be a {side}x{side} grid; "
            "type it as rows, or separate its letters with spaces if it is one row"
        )
        return str(lines[winner.span[0]].error(cause))
    disputed = set(winner.span) ^ set(rival.span)
    roles = "a title or a row" if disputed == {0} else "a row or a word"
    cause = (
        f"may be {roles}: "
        f"the grid is lines {numbers(winner)} or {numbers(rival)}; {FLAGS}"
    )
    return str(lines[min(disputed)].error(cause))


def _doubt(lines: list[Line], winner: Block, rival: Block, score: Merit) -> list[str]:
    """Return a note if a rival lost only narrowly, and not on the evidence."""
    only_in_winner = set(winner.span) - set(rival.span)
    if len(only_in_winner) == len(winner.span):  # The rival is somewhere else.
        is_tall_enough = len(rival.span) > 1 or len(winner.span) == 1
        is_close = is_tall_enough and rival.area >= winner.area / 2
        if is_close and not score.evidence:
            ours = lines[winner.span.start].number
            theirs = lines[rival.span.start].number
            return [f"took the grid to start at line {ours}, not {theirs}"]
        return []
    is_apart = stand_apart(lines, winner.span.start, winner.span.stop)
    if len(only_in_winner) == 1 and not is_apart:
        number = lines[min(only_in_winner)].number
        return [f"took line {number} for a row, not a word"]
    return []
