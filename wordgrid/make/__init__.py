"""Make a puzzle from a list of words."""

from __future__ import annotations

from collections.abc import Sequence
from math import isqrt

from wordgrid.dice import Dice
from wordgrid.make.canvas import Canvas, NoRoomError
from wordgrid.make.spelling import Word, alphabets
from wordgrid.solve import Solution
from wordgrid.solve.board import Board
from wordgrid.solve.layout import WordSearch

MAX_SIDE = 50
# Effort is counted in cells times words, not in seconds, so a seed gives one answer.
_EFFORT = 300_000

Size = tuple[int, int]


def grid(
    words: Sequence[Word], size: Size | None, ways: Sequence[str], seed: str
) -> Board:
    """Return a grid of a size, or else a snug square, that holds each word once."""
    try:
        return _sized(words, size, ways, seed) if size else _snug(words, ways, seed, 1)
    except NoRoomError as error:
        failed = str(error)
    if not size:
        limit = f"even at the limit of {MAX_SIDE}x{MAX_SIDE}"
        raise ValueError(f"{failed!r} cannot be fitted in just once, {limit}")
    try:  # A size that takes few tries will do for any seed.
        side = len(_snug(words, ways, seed, min(size), tries=2).rows)
        advice = f"{side}x{side} would do"
    except NoRoomError:
        advice = f"no size up to the limit of {MAX_SIDE}x{MAX_SIDE} would do"
    raise ValueError(f"{failed!r} does not fit in {size[0]}x{size[1]}; {advice}")


def _snug(
    words: Sequence[Word], ways: Sequence[str], seed: str, least: int, tries: int = 10
) -> Board:
    """Return the first square that works, from one with a third of its cells spare."""
    longest = max(words, key=lambda word: len(word.cells))
    letters = sum(len(word.cells) for word in words)
    side = max(least, len(longest.cells), min(isqrt(letters * 3 // 2) + 1, MAX_SIDE))
    failure = NoRoomError(longest.entry)
    for bigger in sorted({min(side + more, MAX_SIDE) for more in (0, 1, 2, 4, 8)}):
        try:
            return _sized(words, (bigger, bigger), ways, seed, tries)
        except NoRoomError as error:
            failure = error
    raise failure


def _sized(
    words: Sequence[Word],
    size: Size,
    ways: Sequence[str],
    seed: str,
    most_tries: int = 100,
    is_strict: bool = False,
) -> Board:
    """Return a grid. Strictness comes second, so that it changes no clean grid."""
    dice = Dice(f"make {seed}")
    tries = min(max(_EFFORT // (size[0] * size[1] * len(words)), 2), most_tries)
    failure = NoRoomError()
    own, others = alphabets(words)
    for attempt in range(tries):
        canvas = Canvas(size, ways, words, own + others, is_strict)
        try:
            for word in sorted(dice.shuffled(words), key=lambda word: -len(word.cells)):
                canvas.put(word, dice)
            is_last_resort = attempt >= min(tries - 1, 5)
            canvas.fill([own, others] if is_last_resort else [own], dice)
        except NoRoomError as error:
            failure = error
            continue
        if not canvas.is_clean:
            return _sized(words, size, ways, seed, most_tries, is_strict=True)
        starts = range(0, len(canvas.cells), size[1])
        return _confirmed(Board([canvas.cells[n : n + size[1]] for n in starts]), words)
    raise failure


def _confirmed(board: Board, words: Sequence[Word]) -> Board:
    """Return a board, provided that the solver finds each word just once."""
    solution = Solution(WordSearch("", board, [word.entry for word in words], []))
    for word in words:
        count = len(list(solution.matches(word.entry)))
        if count == 0 or (count > 1 and not word.host):
            found = f"the solver finds {word.entry!r} {count} times"
            raise ValueError(f"{found}; respell it")
    return board
