"""CPE 101 cases.

The grid is filled first and the words are read out of it, so any number of them
can lie exactly where a mistake would show. A plan is a list of wishes, each a
choice of words; if a grid cannot grant them all, another is drawn.

Each case takes one direction through one of four rounds: a mix, whole lines,
their starts, and their ends.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator
from string import ascii_uppercase

from wordgrid.common.course_files import funcs
from wordgrid.common.dice import Dice
from wordgrid.grading.courses.cpe101 import COURSE
from wordgrid.grading.courses.cpe101.answers import is_diagonal
from wordgrid.grading.courses.cpe101.handout import DIRECTIONS, SIDE

_ALLOWED = list(DIRECTIONS)
_FORBIDDEN = [name for name in funcs.DIRECTIONS if name not in _ALLOWED]
_WHOLE, _STARTS, _ENDS, _MIX = range(4)
# A mix catches the most mistakes, so it comes first, for those who ask for only
# a few cases. So do the directions that students most often get wrong.
_PLANS = [
    (stage, direction)
    for stage in (_MIX, _WHOLE, _STARTS, _ENDS)
    for direction in reversed(_ALLOWED)
]
_MIX_LETTERS = 4  # So few different letters make for false starts and near misses.
_LONG_LINE = 8  # letters; enough to nest words in
_DECOY = 6  # letters; so long a near miss is seldom in the grid by chance
_FIRST_TWIN, _SECOND_TWIN = 2, 5  # the rows or columns that a mix makes equal

Choices = list[str]  # any one of these words would serve a purpose


def inputs(count: int, seed: str) -> dict[str, str]:
    """Return the text of each input file, by name."""
    return {
        f"{COURSE.assignment.input_prefix}{index}": _case(
            index, Dice(f"cpe101 {seed} {index}")
        )
        for index in range(count)
    }


def _case(index: int, dice: Dice) -> str:
    stage, direction = _PLANS[index % len(_PLANS)]
    while True:
        letters = _grid(stage, direction, dice)
        if wishes := _granted(letters, stage, direction):
            break
    words = dict.fromkeys(dice.pick(choices) for choices in wishes)
    ending = "\n" if index % 2 else ""  # The course's own files go both ways.
    return f"{letters}\n{' '.join(dice.shuffled(words))}{ending}"


def _grid(stage: int, direction: str, dice: Dice) -> str:
    """Return random letters. A mix has twins among the lines that it crosses."""
    if stage != _MIX:
        return "".join(dice.pick(ascii_uppercase) for _ in range(SIDE * SIDE))
    alphabet = dice.shuffled(ascii_uppercase)[:_MIX_LETTERS]
    rows = [[dice.pick(alphabet) for _ in range(SIDE)] for _ in range(SIDE)]
    down, right = DIRECTIONS[direction]
    if down:
        rows[_SECOND_TWIN] = list(rows[_FIRST_TWIN])
    if right:
        for row in rows:
            row[_SECOND_TWIN] = row[_FIRST_TWIN]
    return "".join(map("".join, rows))


def _granted(letters: str, stage: int, direction: str) -> list[Choices] | None:
    """Return the fair words for each wish, unless some wish has none.

    No word may occur twice even in all eight directions, since a lecturer's own
    edition may search them all.
    """
    allowed = Counter(_words(letters, _ALLOWED))
    forbidden = Counter(_words(letters, _FORBIDDEN))
    wishes = []
    for choices in _present(letters, direction, stage):
        wishes.append([w for w in choices if allowed[w] == 1 and not forbidden[w]])
        if not wishes[-1]:
            return None
    for choices in _decoys(letters, direction, stage):
        wishes.append([w for w in choices if not allowed[w] and forbidden[w] <= 1])
    return wishes if all(wishes) else None


def _read(letters: str, direction: str) -> list[str]:
    """Return the letters along each line in a direction."""
    lines = funcs.lines(SIDE, SIDE, direction)
    return ["".join(letters[cell] for cell in line) for line in lines]


def _parts(line: str) -> Choices:
    """Return every stretch of two or more letters."""
    ends = range(len(line) + 1)
    return [line[start:end] for end in ends for start in range(end - 1)]


def _words(letters: str, directions: Iterable[str]) -> Choices:
    """Return every stretch of every line in some directions."""
    lines = (line for way in directions for line in _read(letters, way))
    return [word for line in lines for word in _parts(line)]


# --- Words that are to be found


def _present(letters: str, direction: str, stage: int) -> Iterator[Choices]:
    lines = [line for line in _read(letters, direction) if len(line) > 1]
    if stage == _WHOLE:
        yield from ([line] for line in lines)
    elif stage == _MIX:
        yield from _with_twins_across_edges(lines)
        yield from _in_twin_lines(letters, direction)
        yield from _mixed(direction, lines)
    else:
        yield from _at_edges(lines, stage)
    # As in the handout's sample, a program that lacks any direction fails every case.
    yield from (_words(letters, [way]) for way in _ALLOWED)


def _at_edges(lines: list[str], stage: int) -> Iterator[Choices]:
    """Yield words that start or end each line, and one that does neither."""
    lengths = [(line, 3 + number % 7) for number, line in enumerate(lines)]  # 3 to 9
    lengths += [(line, 2) for line in (lines[0], lines[-1], max(lines, key=len))]
    for line, length in lengths:
        yield [line[:length] if stage == _STARTS else line[-length:]]
    yield [word for line in lines for word in _parts(line[1:-1])]


def _mixed(direction: str, every_line: list[str]) -> Iterator[Choices]:
    """Yield words that are nested, or that start falsely."""
    lines = [line for line in every_line if len(line) >= _LONG_LINE]
    yield from (_parts(line[1:-1]) for line in lines)
    longest = max(lines, key=len)
    host = longest[1:-1]
    down, right = DIRECTIONS[direction]
    yield from ([host], [host[:-2]], [host[2:]], [host[1:-1]])
    if (-down, -right) in DIRECTIONS.values():
        yield [host[::-1]]
    yield [  # such as AAB in AAAB
        line[start + 1 : start + 1 + _DECOY]
        for line in lines
        for start in range(len(line) - _DECOY)
        if line[start] == line[start + 1] == line[start + 2] != line[start + 3]
    ]


def _with_twins_across_edges(lines: list[str]) -> Iterator[Choices]:
    """Yield words that find() would misplace, were the lines joined into one string.

    A program may join them in either order, and search from either end.
    """
    for ordered in (lines, lines[::-1]):
        joined = "".join(ordered)
        with_earlier_twin, with_later_twin = [], []
        line_start = 0
        for line in ordered:
            for word in _parts(line):
                true_start = line_start + line.find(word)
                if joined.find(word) < true_start:
                    with_earlier_twin.append(word)
                if joined.rfind(word) > true_start:
                    with_later_twin.append(word)
            line_start += len(line)
        yield with_earlier_twin
        yield with_later_twin


def _in_twin_lines(letters: str, direction: str) -> Iterator[Choices]:
    """Yield words that start in the second twin, which index() takes for the first."""
    down, right = DIRECTIONS[direction]
    in_row, in_column = [], []
    for line in funcs.lines(SIDE, SIDE, direction):
        text = "".join(letters[cell] for cell in line)
        for start, cell in enumerate(line):
            row, column = divmod(cell, SIDE)
            words = [text[start:end] for end in range(start + 2, len(text) + 1)]
            if row == _SECOND_TWIN:
                in_row += words
            if column == _SECOND_TWIN:
                in_column += words
    if down:
        yield in_row
    if right:
        yield in_column


# --- Words that only a wrong program finds


def _decoys(letters: str, direction: str, stage: int) -> Iterator[Choices]:
    lines = _read(letters, direction)
    yield from _wrapped(lines, direction, overhang=1 + stage)

    long_lines = [line for line in lines if len(line) >= _DECOY]
    others = letters[:SIDE]  # a few letters to go wrong with
    first, middle, last = 0, _DECOY // 2, _DECOY - 1
    for wrong in [first, middle, last][:stage]:  # Each stage adds one near miss.
        yield [
            line[:wrong] + letter + line[wrong + 1 : _DECOY]
            for line in long_lines
            for letter in others
        ]
    # One letter hangs over the edge.
    yield [line[-last:] + letter for line in long_lines for letter in others]

    if is_diagonal(direction) or stage == _MIX:
        for way in _FORBIDDEN:
            diagonals = _read(letters, way)
            yield _parts(max(diagonals, key=len))
            shorter = (line for line in diagonals if len(line) < SIDE)
            yield [word for line in shorter for word in _parts(line)]


def _wrapped(lines: list[str], direction: str, overhang: int) -> Iterator[Choices]:
    """Yield words that run off the end of one line and on to the start of another."""

    def followed_by(shift: int) -> list[tuple[str, str]]:
        numbers = range(len(lines))
        return [(lines[n], lines[n + shift]) for n in numbers if n + shift in numbers]

    joinings = [followed_by(0), followed_by(1), followed_by(-1)]
    if is_diagonal(direction):
        # A program may join only the diagonals on one side of the main one.
        joinings += [followed_by(1)[: SIDE - 1], followed_by(1)[SIDE - 1 :]]
        # With % 10, or in one flat string, a diagonal goes on in a far one.
        joinings += [followed_by(n) for n in (SIDE, SIDE + 1, -SIDE, -SIDE - 1)]
        joinings.append(list(zip(lines, reversed(lines))))  # or in its mirror image
    for pairs in joinings:
        yield [
            line[-(_DECOY - 1) :] + next_line[:overhang]
            for line, next_line in pairs
            if len(line + next_line) >= _DECOY
        ]
