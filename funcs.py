"""Grid logic for word searches and number puzzles, as pure functions.

Vocabulary:
    grid       rows of equal length; rows and columns count from 0
    cell       a position in reading order: row * width + column
    direction  a name in DIRECTIONS
    line       the cells met when crossing the grid in a direction, as a range
    placement  where a word lies: (word, direction, row, column of its start)

The searches compare letters exactly. To ignore case, fold() both sides first.
"""

from __future__ import annotations

from bisect import bisect_left
from math import isqrt, prod

TYPE_CHECKING = False
if TYPE_CHECKING:  # Only annotations need these, and the import is slow.
    from collections.abc import Collection, Iterable, Iterator, Sequence, Sized

Grid = list[str]
Placement = tuple[str, str, int, int]

# Each direction's step, as (rows down, columns right). They come in pairs:
# the second of a pair reads the same lines as the first, from the other end.
DIRECTIONS = {
    "FORWARD": (0, 1),
    "BACKWARD": (0, -1),
    "DOWN": (1, 0),
    "UP": (-1, 0),
    "DIAGONAL": (1, 1),
    "UP-LEFT": (-1, -1),
    "UP-RIGHT": (-1, 1),
    "DOWN-LEFT": (1, -1),
}
WORD_DIRECTIONS = ("FORWARD", "BACKWARD", "DOWN", "UP", "DIAGONAL")
PRODUCT_DIRECTIONS = ("FORWARD", "DOWN", "DIAGONAL", "DOWN-LEFT")

MAX_BYTES = 16 * 2**20  # in one file
MAX_CELLS = 1_000_000  # in one grid
MAX_LETTERS = 1_000  # in one word

# A soft hyphen, a zero-width space, two direction marks and two word joiners.
_INVISIBLE = "\xad\u200b\u200e\u200f\u2060\ufeff"
_LAST_LETTER = "\U0010ffff"  # sorts after every other character
_STRETCH = 4_096  # how much of a long line find_words() searches at a time


# Building a grid from the contents of a file


def decode(data: bytes) -> str:
    """Return UTF-8 data as text, without the differences that nobody can see."""
    if len(data) > MAX_BYTES:
        raise ValueError(f"larger than the limit of {MAX_BYTES // 2**20} MiB")
    try:
        text = data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise _not_utf8(error.object, error.start) from None
    if "\0" in text:  # Valid UTF-8, but never part of a text file.
        raise _not_utf8(data, data.index(0))
    if text.isascii():
        return text
    from unicodedata import category, normalize  # Most runs never need it.

    for character in set(text):
        if category(character) == "Zs":  # a space of any width
            text = text.replace(character, " ")
        elif character in _INVISIBLE:
            text = text.replace(character, "")
    return normalize("NFC", text)  # A letter and its accent become one cell.


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield (line number, trimmed line) for each line that holds anything."""
    number = 0
    start = 0
    while start < len(text):
        # Split a piece at a time, so that a huge text can be refused early.
        ahead = start + 100_000
        stop = text.find("\n", ahead) + 1 or text.find("\r", ahead) + 1 or len(text)
        for line in text[start:stop].splitlines():
            number += 1
            trimmed = line.strip(" \t,;\x1f")  # split() takes \x1f for a space
            if trimmed:
                yield number, trimmed
        start = stop


def split_cells(row: str) -> list[str]:
    """Return a row's cells: between semicolons, else commas, else spaces."""
    for separator in ";,":
        if separator in row:
            cells = row.split(separator, MAX_CELLS)
            return [cell.strip(' \t"') for cell in cells]
    return row.split(None, MAX_CELLS)


def bad_line(number: int, value: str, cause: str) -> ValueError:
    """Return the error for a line of a file, quoting the value at fault."""
    shown = value if len(value) <= 30 else value[:27] + "..."
    return ValueError(f"line {number}: {shown!r} {cause}")


def _not_utf8(data: bytes, position: int) -> ValueError:
    """Return the error for the byte at a position."""
    line_ends = max(data.count(b"\n", 0, position), data.count(b"\r", 0, position))
    cause = "is not UTF-8 text; save the file as UTF-8"
    return ValueError(f"line {line_ends + 1}: byte {data[position]:#04x} {cause}")


def square_grid(letters: str) -> Grid:
    """Return the square grid that holds these letters in reading order."""
    side = isqrt(len(letters))
    if side == 0 or side * side != len(letters):
        raise ValueError(f"{len(letters)} letters do not make a square grid")
    return _rows(letters, side)


def size(grid: Sequence[Sized]) -> tuple[int, int]:
    """Return (height, width), provided that the grid is a rectangle."""
    widths = set(map(len, grid))
    if len(widths) > 1:
        raise ValueError("the grid's rows differ in length")
    return len(grid), max(widths, default=0)


def fold(text: str) -> str:
    """Return the text in lower case, still one character for each cell."""
    folded = text.casefold()
    if len(folded) == len(text):
        return folded
    # Folding a German sharp s gives "ss", which would shift every later cell.
    table = {}
    for letter in set(text):
        folded = letter.casefold()
        table[ord(letter)] = folded if len(folded) == 1 else letter.lower()[0]
    return text.translate(table)


def _rows(letters: str, width: int) -> Grid:
    """Return the letters cut into rows of the given width."""
    return [letters[cell : cell + width] for cell in range(0, len(letters), width or 1)]


# Lines through a grid


def lines(height: int, width: int, direction: str) -> Iterator[range]:
    """Yield every line in a direction; each cell is on exactly one of them.

    Rows come top to bottom, columns left to right, and diagonals from a top
    corner to the opposite bottom corner.
    """
    down, right = DIRECTIONS[direction]
    backward = down < 0 or direction == "BACKWARD"
    if backward:  # Find the opposite direction's lines, and turn each around.
        down, right = -down, -right
    for row, column in _entrances(height, width, down, right):
        rows_left = height - row
        columns_left = width - column if right > 0 else column + 1
        if down and right:
            length = min(rows_left, columns_left)
        else:
            length = rows_left if down else columns_left
        line = _walk(row * width + column, down * width + right, length)
        yield line[::-1] if backward else line


def cells_of(placement: Placement, width: int) -> range:
    """Return the cells that a placed word covers, first letter first."""
    word, direction, row, column = placement
    down, right = DIRECTIONS[direction]
    return _walk(row * width + column, down * width + right, len(word))


def _walk(first: int, step: int, length: int) -> range:
    """Return `length` cells, each `step` further on than the one before."""
    step = step or 1  # It is 0 only on a one-cell diagonal, and range() refuses 0.
    return range(first, first + length * step, step)


def _entrances(
    height: int, width: int, down: int, right: int
) -> Iterator[tuple[int, int]]:
    """Yield the (row, column) at which each line of a step enters the grid."""
    if down:  # through the top
        for column in reversed(range(width)) if right > 0 else range(width):
            yield 0, column
    if right:  # through the side that the line runs away from
        for row in range(down, height):
            yield row, 0 if right > 0 else width - 1


def _fitting(
    height: int, width: int, directions: Sequence[str], length: int
) -> list[str]:
    """Return the directions in which a grid has room for `length` cells."""
    return [
        direction
        for direction in directions
        if (length <= height or DIRECTIONS[direction][0] == 0)
        and (length <= width or DIRECTIONS[direction][1] == 0)
    ]


def _along(line: range) -> slice:
    """Return the slice that picks a line's values out of all the cells."""
    # A slice would count a negative stop from the far end.
    return slice(line.start, line.stop if line.stop >= 0 else None, line.step)


# Matching many words at once
#
# This is the Aho-Corasick method. Read a line one letter at a time, keeping
# track of the longest prefix of any word that the letters read so far end in.
# With the words HERE and ERA, reading H, E, R, A passes through the prefixes
# H, HE, HER and ERA: nothing starts with HERA, so HER falls back to its ending
# ER, which A does extend. Each move is worked out the first time it is needed
# and then remembered, so words that the grid never approaches cost nothing.


class _Prefix:
    """The first `length` letters of some words. A line starts at the empty one."""

    __slots__ = ("fallback", "found", "length", "moves", "words")  # saves memory

    def __init__(self, words: list[str], length: int, fallback: _Prefix | None):
        self.words = words  # those that start with this prefix, sorted
        self.length = length
        self.fallback = fallback  # its longest ending that is a prefix too
        self.moves: dict[str, _Prefix] = {}  # where each next letter leads
        self.found: tuple[str, ...] = ()  # the words it ends in, longest first
        if fallback:
            self.found = fallback.found
            if len(words[0]) == length:
                self.found = (words[0], *fallback.found)


def _move(prefix: _Prefix, letter: str) -> _Prefix:
    """Return where a letter leads from a prefix, and remember the answer."""
    # The answer builds on the fallback's answer, so go back to a known one.
    unknown = [prefix]
    while prefix.fallback and letter not in prefix.fallback.moves:
        prefix = prefix.fallback
        unknown.append(prefix)
    target = prefix.fallback.moves[letter] if prefix.fallback else prefix

    for prefix in reversed(unknown):
        words = prefix.words
        text = words[0][: prefix.length] + letter
        first = bisect_left(words, text)
        if first < len(words) and words[first].startswith(text):
            last = bisect_left(words, text + _LAST_LETTER)
            target = _Prefix(words[first:last], len(text), target)
        prefix.moves[letter] = target
    return target


def _matches(prefix: _Prefix, text: str) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Yield (end, words) wherever text[:end] ends in some of the words."""
    for end, letter in enumerate(text, 1):
        prefix = prefix.moves.get(letter) or _move(prefix, letter)
        if prefix.found:
            yield end, prefix.found


def _candidates(
    grid: Grid, words: Collection[str], directions: Sequence[str], shortest: int
) -> list[str]:
    """Return, sorted, the words that are long enough and may be in the grid."""
    height, width = size(grid)
    if height * width * max(height, width) < len(words):
        # So small a grid spells few strings. That saves sorting a dictionary.
        letters = "".join(grid)
        spelled = {
            letters[_along(line[start:end])]
            for direction in directions
            for line in lines(height, width, direction)
            for end in range(len(line) + 1)
            for start in range(end)
        }
        words = spelled.intersection(words)
    return sorted([word for word in words if len(word) >= shortest and word])


# Searching for words


def locate_words(
    grid: Grid, words: Collection[str], directions: Sequence[str] = WORD_DIRECTIONS
) -> dict[str, Placement]:
    """Return the first placement of each word that is in the grid.

    Rows come before columns, and columns before diagonals. Within a line, the
    match nearest the end it is read from wins; then the earlier direction.
    """
    height, width = size(grid)
    letters = "".join(grid)
    empty = _Prefix(_candidates(grid, words, directions, 1), 0, None)
    if not empty.words:
        return {}

    ranked = []
    for direction in _fitting(height, width, directions, min(map(len, empty.words))):
        # Opposite directions share their lines, so they are ranked together.
        pair, turn = divmod(list(DIRECTIONS).index(direction), 2)
        seen = set()
        for number, line in enumerate(lines(height, width, direction)):
            for end, found in _matches(empty, letters[_along(line)]):
                for word in found:
                    if word in seen:
                        break  # The shorter ones were seen along with it.
                    seen.add(word)
                    row, column = divmod(line[end - len(word)], width)
                    rank = (pair, number, end, turn)
                    ranked.append((rank, (word, direction, row, column)))

    first: dict[str, Placement] = {}
    for _, placement in sorted(ranked):
        first.setdefault(placement[0], placement)
    return first


def find_words(
    grid: Grid, words: Collection[str], directions: Sequence[str], shortest: int = 1
) -> Iterator[Placement]:
    """Yield every placement of the words with at least `shortest` letters.

    They come by direction, then by line, then by start, then by length.
    """
    height, width = size(grid)
    letters = "".join(grid)
    empty = _Prefix(_candidates(grid, words, directions, shortest), 0, None)
    if not empty.words:
        return
    overlap = max(map(len, empty.words)) if max(height, width) > _STRETCH else 0

    for direction in _fitting(height, width, directions, shortest):
        for line in lines(height, width, direction):
            # Matches need sorting by start: a stretch at a time bounds memory.
            for offset in range(0, len(line) - shortest + 1, _STRETCH):
                stretch = line[offset : offset + _STRETCH + overlap]
                starts = [
                    (end - len(word), word)
                    for end, found in _matches(empty, letters[_along(stretch)])
                    for word in found
                ]
                for start, word in sorted(starts):
                    if start < _STRETCH:  # Later ones belong to the next stretch.
                        row, column = divmod(stretch[start], width)
                        yield word, direction, row, column


def distinct(placements: Iterable[Placement]) -> Iterator[Placement]:
    """Yield placements in all eight directions, less a palindrome's rereadings."""
    second_of_pair = list(DIRECTIONS)[1::2]
    for placement in placements:
        word, direction, _, _ = placement
        if len(word) == 1 and direction != "FORWARD":
            continue
        if direction not in second_of_pair or word != word[::-1]:
            yield placement


def covered(grid: Grid, placements: Iterable[Placement]) -> list[bool]:
    """Return, for each cell, whether any of the placed words covers it."""
    height, width = size(grid)
    marks = [False] * (height * width)
    for placement in placements:
        for cell in cells_of(placement, width):
            marks[cell] = True
    return marks


def capitalise(grid: Grid, placements: Iterable[Placement]) -> Grid:
    """Return the grid with the letters of the placed words in capitals."""
    letters = [
        letter.upper() if mark and len(letter.upper()) == 1 else letter
        for letter, mark in zip("".join(grid), covered(grid, placements))
    ]
    return _rows("".join(letters), size(grid)[1])


# Searching for products


def greatest_product(grid: list[list[int]], factors: int) -> tuple[int, int, int]:
    """Return (product, row, column) of the best run of `factors` numbers.

    The position is the run's start; among equal products, the first in reading
    order. A grid in which no run fits is a ValueError.
    """
    height, width = size(grid)
    if not (1 <= factors <= max(height, width) and width):
        raise ValueError(f"no run of {factors} numbers fits in {height}x{width} cells")
    numbers: list[int] = []
    for row in grid:
        numbers += row
    # The most by which the rest of a run can multiply any one of its numbers.
    boost = max(map(abs, set(numbers))) ** (factors - 1)

    # Start from the first run, which is across unless the grid is too narrow.
    best = prod(numbers[:factors] if factors <= width else numbers[::width][:factors])
    best_cell = 0
    for direction in _fitting(height, width, PRODUCT_DIRECTIONS, factors):
        for line in lines(height, width, direction):
            values = numbers[_along(line)]
            # Probe every `factors`-th number. Each run holds exactly one probe,
            # so a probe that is too small rules out all the runs through it.
            for probe in range(factors - 1, len(values), factors):
                bound = abs(values[probe]) * boost
                if bound < best:
                    continue
                first = probe - factors + 1
                if bound == best and line[first] >= best_cell:
                    continue  # At most a tie, and a later one.
                for start in range(first, min(probe, len(values) - factors) + 1):
                    product = prod(values[start : start + factors])
                    if product > best or (product == best and line[start] < best_cell):
                        best, best_cell = product, line[start]
    return (best, *divmod(best_cell, width))
