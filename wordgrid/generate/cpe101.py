"""CPE 101 cases.

The grid is filled first and the words are read out of it, so any number of
them can lie exactly where a mistake would show. Each case takes one direction
through one of four rounds: whole lines, their starts, their ends, and a mix.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from string import ascii_uppercase

from wordgrid.course import funcs
from wordgrid.dice import Dice

_SIDE = 10
_FORBIDDEN = [name for name in funcs.DIRECTIONS if name not in funcs.WORD_DIRECTIONS]
_WHOLE, _STARTS, _ENDS, _MIX = range(4)

Choices = list[str]  # any one of these words would serve a purpose


def inputs(count: int, seed: str) -> dict[str, str]:
    """Return the text of each input file, by name."""
    return {f"puzzle{n}": _case(n, Dice(f"cpe101 {seed} {n}")) for n in range(count)}


def _case(index: int, dice: Dice) -> str:
    stage, turn = divmod(index % 20, 5)
    direction = funcs.WORD_DIRECTIONS[turn]
    # Few different letters make for false starts and near misses.
    alphabet = dice.shuffled(ascii_uppercase)[: 4 if stage == _MIX else None]
    while True:
        letters = "".join(dice.pick(alphabet) for _ in range(_SIDE * _SIDE))
        placements = Counter(
            word
            for way in funcs.WORD_DIRECTIONS
            for line in _read(letters, way)
            for word in _parts(line)
        )
        wishes = [(choices, 1) for choices in _present(letters, direction, stage)]
        wishes += [(choices, 0) for choices in _decoys(letters, direction, stage)]
        options = [[w for w in ws if placements[w] == times] for ws, times in wishes]
        if all(options):
            break

    words = list(dict.fromkeys(dice.pick(choices) for choices in options))
    ending = "\n" if index % 2 else ""  # The course's own files go both ways.
    return f"{letters}\n{' '.join(dice.shuffled(words))}{ending}"


def _read(letters: str, direction: str) -> list[str]:
    """Return the letters along each line in a direction."""
    lines = funcs.lines(_SIDE, _SIDE, direction)
    return ["".join(letters[cell] for cell in line) for line in lines]


def _parts(line: str) -> Choices:
    """Return every stretch of two or more letters."""
    return [line[i:j] for j in range(len(line) + 1) for i in range(j - 1)]


def _present(letters: str, direction: str, stage: int) -> Iterator[Choices]:
    """Yield the choices for each word that is to be found."""
    lines = [line for line in _read(letters, direction) if len(line) > 1]
    if stage == _WHOLE:
        yield from ([line] for line in lines)
    elif stage == _MIX:
        yield from _mixed(letters, direction, [line for line in lines if len(line) > 7])
    else:
        outer = [lines[0], lines[-1], max(lines, key=len)]
        lengths = [(line, 3 + number % 7) for number, line in enumerate(lines)]
        for line, length in lengths + [(line, 2) for line in outer]:
            yield [line[:length] if stage == _STARTS else line[-length:]]
        yield [word for line in lines for word in _parts(line[1:-1])]


def _mixed(letters: str, direction: str, lines: list[str]) -> Iterator[Choices]:
    """Yield words that are nested, that start falsely, or that run other ways."""
    yield from (_parts(line[1:-1]) for line in lines)
    longest = max(lines, key=len)
    yield from ([longest[1:-1]], [longest[1:-3]], [longest[3:-1]], [longest[2:-2]])
    if direction != "DIAGONAL":
        yield [longest[1:-1][::-1]]
    yield [  # such as AAB in AAAB
        line[start + 1 : start + 7]
        for line in lines
        for start in range(len(line) - 6)
        if line[start] == line[start + 1] == line[start + 2] != line[start + 3]
    ]
    for way in funcs.WORD_DIRECTIONS:
        yield [word for line in _read(letters, way) for word in _parts(line)]


def _decoys(letters: str, direction: str, stage: int) -> Iterator[Choices]:
    """Yield the choices for each word that only a wrong program finds."""
    lines = _read(letters, direction)
    long = [line for line in lines if len(line) > 5]
    # Lines joined end to start: to themselves, to a neighbour either way, as
    # they wrap in a flat string or with % 10, and as mirror-image diagonals.
    followers = [lines[shift:] for shift in (0, 1)] + [["", *lines]]
    if direction == "DIAGONAL":
        followers += [lines[shift:] for shift in (10, 11)]
        followers += [[""] * shift + lines for shift in (10, 11)] + [lines[::-1]]
    for after in followers:
        joins = [(a, b) for a, b in zip(lines, after) if b and len(a + b) > 5]
        yield [a[-5:] + b[: 1 + stage] for a, b in joins]

    for index in (0, 3, 5)[:stage]:  # one letter wrong: first, middle, last
        yield [
            line[:index] + letter + line[index + 1 : 6]
            for line in long
            for letter in letters[:_SIDE]
        ]
    yield [line[-5:] + letter for line in long for letter in letters[:_SIDE]]
    if direction == "DIAGONAL" or stage == _MIX:
        for way in _FORBIDDEN:
            ways = _read(letters, way)
            yield _parts(max(ways, key=len))
            yield [word for line in ways if len(line) < _SIDE for word in _parts(line)]
