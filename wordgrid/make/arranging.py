"""Make a puzzle from a list of words."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from math import isqrt
from typing import NamedTuple

from wordgrid.common.dice import Dice
from wordgrid.make.canvas import Canvas, NoRoomError
from wordgrid.make.spelling import MAX_SIDE, NAME_THE_FORM, Word, alphabets
from wordgrid.solve.board import Board
from wordgrid.solve.reading.reader import WordSearch
from wordgrid.solve.solution import Solution

# Effort is counted in cells times words, not in seconds, so a seed gives one answer.
_EFFORT = 300_000
_FEWEST_TRIES = 2
_TRIES_WITH_OWN_LETTERS = 5  # Then other letters of their alphabet may be filler too.
_GROWTH = (0, 1, 2, 4, 8)  # added in turn to the side of a square that is too tight
# An ordinary list has under a hundred; aa, aaa, aaaa and so on have no end of them.
_MOST_REFUSED_SPOTS = 5_000

Size = tuple[int, int]


class _TangledError(NoRoomError):
    """The words spell each other almost wherever they are put."""


class _Order(NamedTuple):
    """What is to be made, at whatever size."""

    words: Sequence[Word]
    ways: Sequence[str]
    seed: str
    must_vary: bool = False  # whether a grid that shuns some direction is refused


def grid(
    words: Sequence[Word], size: Size | None, ways: Sequence[str], seed: str
) -> Board:
    """Return a grid of a size, or else a snug square, that holds each word once."""
    order = _Order(words, ways, seed)
    limit = f"the limit of {MAX_SIDE}x{MAX_SIDE}"
    try:
        if size:
            return _sized(order, size, most_tries=100)
        with suppress(NoRoomError):
            return _snug(order._replace(must_vary=True), least_side=1, most_tries=10)
        return _snug(order, least_side=1, most_tries=10)
    except NoRoomError as error:
        failed = next(word for word in words if word.entry == str(error))
    if not size:
        raise failed.error(f"cannot be fitted in just once, even at {limit}")
    try:  # A size that takes few tries will do for any seed.
        side = len(_snug(order, min(size), _FEWEST_TRIES).rows)
        advice = f"{side}x{side} would do"
    except NoRoomError:
        advice = f"no size up to {limit} would do"
    if " " in failed.entry and len(failed.cells) > max(size):  # It may be a clue.
        advice += NAME_THE_FORM
    raise failed.error(f"does not fit in {size[0]}x{size[1]}; {advice}")


def _snug(order: _Order, least_side: int, most_tries: int) -> Board:
    """Return the first square that works, from one with a third of its cells spare."""
    longest = max(order.words, key=lambda word: len(word.cells))
    letters = sum(len(word.cells) for word in order.words)
    roomy = isqrt(letters * 3 // 2) + 1
    smallest = max(least_side, len(longest.cells), roomy)
    failure = NoRoomError(longest.entry)
    for side in sorted({min(smallest + more, MAX_SIDE) for more in _GROWTH}):
        try:
            return _sized(order, (side, side), most_tries)
        except NoRoomError as error:
            failure = error
    raise failure


def _sized(order: _Order, size: Size, most_tries: int) -> Board:
    """Return a grid. Strictness comes second, so that it changes no clean grid."""
    height, width = size
    affordable = _EFFORT // (height * width * len(order.words))
    tries = min(max(affordable, _FEWEST_TRIES), most_tries)
    canvas = _filled(order, size, tries, is_strict=False)
    if canvas.by_chance:
        try:
            canvas = _filled(order, size, tries, is_strict=True)
        except _TangledError:  # Spare copies of nested words will have to do.
            if canvas.has_rude_word(order.words):
                raise
    starts = range(0, len(canvas.cells), width)
    board = Board([canvas.cells[start : start + width] for start in starts])
    _confirm(board, order.words)
    return board


def _filled(order: _Order, size: Size, tries: int, is_strict: bool) -> Canvas:
    """Return the first canvas that takes every word, longest first, and its filler."""
    words, dice = order.words, Dice(f"make {order.seed}")
    failure = NoRoomError(words[0].entry)
    own, others = alphabets(words)
    refused_spots = 0
    for attempt in range(tries):
        canvas = Canvas(size, order.ways, words, own + others, is_strict)
        is_last_resort = attempt >= _TRIES_WITH_OWN_LETTERS or attempt == tries - 1
        try:
            for word in sorted(dice.shuffled(words), key=lambda word: -len(word.cells)):
                canvas.put(word, dice)
            if canvas.is_varied() or not order.must_vary:
                canvas.fill([own, others] if is_last_resort else [own], dice)
                return canvas
        except NoRoomError as error:
            failure = error
        refused_spots += canvas.refused_spots
        if is_strict and refused_spots > _MOST_REFUSED_SPOTS:
            raise _TangledError(str(failure))
    raise failure


def _confirm(board: Board, words: Sequence[Word]) -> None:
    """Refuse a board unless the solver finds each word just once."""
    entries = [word.entry for word in words]
    solution = Solution(WordSearch("", board, entries, notes=[]))
    for word in words:
        count = len(list(solution.matches(word.entry)))
        if count == 0 or (count > 1 and not word.host):
            raise word.error(f"is found {count} times by the solver; respell it")
