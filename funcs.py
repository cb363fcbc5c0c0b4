"""Grid logic for word searches and number puzzles, as pure functions.

Vocabulary:
    grid       rows of equal length; rows and columns count from 0
    cell       a position in reading order: row * width + column
    direction  a name in DIRECTIONS
    line       the cells met when crossing the grid in a direction, as a range
    placement  where a word lies: (word, direction, row, column of its start)

The searches compare letters exactly. To ignore case, fold() both sides first.
A function that reads text refuses bad input with a ValueError.
"""

from __future__ import annotations

from bisect import bisect_left
from itertools import chain, islice

TYPE_CHECKING = False
if TYPE_CHECKING:  # Only annotations need these, and the import is slow.
    from collections.abc import Callable, Collection, Iterable, Iterator, Sequence

    _Matches = Iterator[tuple[int, tuple[str, ...]]]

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


# --- Grids and their lines


def size(grid: Sequence[Collection[object]]) -> tuple[int, int]:
    """Return (height, width), provided that the grid is a rectangle."""
    widths = set(map(len, grid))
    if len(widths) > 1:
        raise ValueError("the grid's rows differ in length")
    return len(grid), max(widths, default=0)


def square_grid(letters: str) -> Grid:
    """Return the square grid that holds these letters in reading order."""
    side = round(len(letters) ** 0.5)
    if side == 0 or side * side != len(letters):
        raise ValueError(f"{len(letters)} letters do not make a square grid")
    return [letters[cell : cell + side] for cell in range(0, len(letters), side)]


def lines(height: int, width: int, direction: str) -> Iterator[range]:
    """Yield every line in a direction; each cell is on exactly one of them.

    Rows come top to bottom, columns left to right, and diagonals from a top
    corner to the opposite bottom corner.
    """
    down, right = DIRECTIONS[direction]
    backward = down < 0 or direction == "BACKWARD"
    if backward:  # Find the opposite direction's lines, and turn each around.
        down, right = -down, -right
    # A line enters through the top, or through the side that it runs away from.
    columns = reversed(range(width)) if right > 0 else range(width)
    top = ((0, column) for column in columns if down)
    side = ((row, 0 if right > 0 else width - 1) for row in range(down, height))
    for row, column in chain(top, side if right else ()):
        rows_left = height - row
        columns_left = width - column if right > 0 else column + 1
        if down and right:
            length = min(rows_left, columns_left)
        else:
            length = rows_left if down else columns_left
        line = _walk(row * width + column, down * width + right, length)
        yield line[::-1] if backward else line


def _walk(first: int, step: int, length: int) -> range:
    """Return `length` cells, each `step` further on than the one before."""
    step = step or 1  # It is 0 only on a one-cell diagonal, and range() refuses 0.
    return range(first, first + length * step, step)


def _readings(grid: Grid, direction: str, shortest: int) -> Iterator[tuple[range, str]]:
    """Yield (line, its letters), unless the lines are all shorter than `shortest`."""
    height, width = size(grid)
    down, right = DIRECTIONS[direction]
    if (down and height < shortest) or (right and width < shortest):
        return
    letters = "".join(grid)
    for line in lines(height, width, direction):
        stop = line.stop if line.stop >= 0 else None  # -1 would mean the far end
        yield line, letters[line.start : stop : line.step]


def cells_of(placement: Placement, width: int) -> range:
    """Return the cells that a placed word covers, first letter first."""
    word, direction, row, column = placement
    down, right = DIRECTIONS[direction]
    return _walk(row * width + column, down * width + right, len(word))


# --- Searching for words


def locate_words(
    grid: Grid, words: Collection[str], directions: Sequence[str] = WORD_DIRECTIONS
) -> dict[str, Placement]:
    """Return the first placement of each word that is in the grid.

    Rows come before columns, and columns before diagonals. Within a line, the
    match nearest the end it is read from wins; then the earlier direction.
    """
    _, width = size(grid)
    matches = _matcher(_candidates(grid, words, directions, 1))
    shortest = min(map(len, words), default=1)
    ranked = []
    for direction in directions:
        # Opposite directions share their lines, so they are ranked together.
        pair, turn = divmod(list(DIRECTIONS).index(direction), 2)
        seen = set()
        for number, (line, text) in enumerate(_readings(grid, direction, shortest)):
            for end, found in matches(text):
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
    _, width = size(grid)
    matches = _matcher(_candidates(grid, words, directions, shortest))
    for direction in directions:
        for line, text in _readings(grid, direction, shortest):
            for start, word in _by_start(matches(text), words):
                row, column = divmod(line[start], width)
                yield word, direction, row, column


def _candidates(
    grid: Grid, words: Collection[str], directions: Sequence[str], shortest: int
) -> list[str]:
    """Return the words that are long enough and may be in the grid."""
    height, width = size(grid)
    if height * width * max(height, width) < len(words):
        # So small a grid spells few strings, which rules out most of a dictionary.
        spelled = {
            text[start:end]
            for direction in directions
            for _, text in _readings(grid, direction, shortest)
            for end in range(len(text) + 1)
            for start in range(end)
        }
        words = spelled.intersection(words)
    return [word for word in words if word and len(word) >= shortest]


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
    letters = set("".join(grid))
    capital = {c: c.upper() if len(c.upper()) == 1 else c for c in letters}
    marks = iter(covered(grid, placements))
    return ["".join([capital[c] if next(marks) else c for c in row]) for row in grid]


def fold(text: str) -> str:
    """Return the text in lower case, still one character for each cell."""
    folded = text.casefold()
    if len(folded) == len(text):
        return folded
    # Folding a German sharp s gives "ss", which would shift every later cell.
    single = {c: c.casefold() if len(c.casefold()) == 1 else c for c in set(text)}
    return "".join([single[letter].lower()[0] for letter in text])


# --- Searching for products


def greatest_product(grid: list[list[int]], factors: int) -> tuple[int, int, int]:
    """Return (product, row, column) of the best run of `factors` numbers.

    The position is the run's start; among equal products, the first in reading
    order. A grid in which no run fits is a ValueError.
    """
    height, width = size(grid)
    if not (1 <= factors <= max(height, width) and width):
        raise ValueError(f"no run of {factors} numbers fits in {height}x{width} cells")
    largest = max(map(abs, set(chain.from_iterable(grid))))
    boost = largest ** (factors - 1)  # the most that the rest of a run can multiply by

    floor = 0  # A run with a number below this cannot beat the best so far.
    best = max(_products(grid, 0, 0, factors, floor)), 0, 0
    for row, numbers in enumerate(grid):
        for column, number in enumerate(numbers):
            if abs(number) >= floor:
                for product in _products(grid, row, column, factors, floor):
                    if product > best[0]:
                        best = product, row, column
                floor = best[0] // (boost or 1) + 1
    return best


def _products(
    grid: list[list[int]], row: int, column: int, factors: int, floor: int
) -> Iterator[int]:
    """Yield the product of each run from a position, unless it ends below `floor`."""
    for direction in PRODUCT_DIRECTIONS:
        down, right = DIRECTIONS[direction]
        last_row = row + down * (factors - 1)
        last_column = column + right * (factors - 1)
        fits = last_row < len(grid) and 0 <= last_column < len(grid[0])
        if fits and abs(grid[last_row][last_column]) >= floor:
            product = 1
            for step in range(factors):
                product *= grid[row + down * step][column + right * step]
            yield product


# --- Reading text

Lines = list[tuple[int, str]]  # lines of text, each with its number

MAX_BYTES = 16 * 2**20  # in one file
MAX_CELLS = 1_000_000  # in one grid
MAX_LETTERS = 1_000  # in one word
_MOST_ACCENTS = 100  # on one letter; putting more in order would take very long
_TITLE_LINES = 5  # the most that a title can take

# Spaces of every width become plain ones, and invisible characters go.
_SPACES = [0xA0, 0x1680, *range(0x2000, 0x200B), 0x202F, 0x205F, 0x3000]
_INVISIBLE = [0xAD, 0x200B, 0x200E, 0x200F, 0x2060, 0xFEFF]
_PLAIN = dict.fromkeys(_SPACES, " ") | dict.fromkeys(_INVISIBLE, "")


def decode(data: bytes) -> str:
    """Return UTF-8 data as text, without the differences that nobody can see."""
    if len(data) > MAX_BYTES:
        raise ValueError(f"larger than the limit of {MAX_BYTES // 2**20} MiB")
    try:
        text = data.replace(b"\0", b"\xff").decode()  # No text holds a zero byte.
    except UnicodeDecodeError as error:
        number = len(data[: error.start + 1].splitlines())
        cause = f"byte {data[error.start]:#04x} is not UTF-8 text"
        raise ValueError(f"line {number}: {cause}; save the file as UTF-8") from None
    if text.isascii():
        return text
    for code, plain in _PLAIN.items():  # Ten times as fast as translate() is here.
        text = text.replace(chr(code), plain)
    return _composed(text)


def _composed(text: str) -> str:
    """Return the text with each accent joined to its letter."""
    from unicodedata import category, normalize  # Most runs never need it.

    accents = [ord(c) for c in set(text) if category(c).startswith("M")]
    as_zeros = text.translate(dict.fromkeys(accents, "\0")) if accents else ""
    start = as_zeros.find("\0" * (_MOST_ACCENTS + 1))
    if start >= 0:
        number = len(text[: start + 1].splitlines())
        cause = f"has more than the limit of {_MOST_ACCENTS} accents on one letter"
        raise ValueError(f"line {number}: {cause}")
    return normalize("NFC", text)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Yield (line number, trimmed line) for each line that holds anything."""
    for number, line in enumerate(text.splitlines(), 1):
        if trimmed := line.strip(" \t,;\x1f"):  # split() takes \x1f for a space
            yield number, trimmed


def bad_line(number: int, value: str, cause: str) -> ValueError:
    """Return the error for a line of a file, quoting the value at fault."""
    shown = value if len(value) <= 30 else value[:27] + "..."
    return ValueError(f"line {number}: {shown!r} {cause}")


def _spaced(text: str) -> str:
    """Return the text with spaces in place of a spreadsheet's punctuation."""
    for mark in ',;"\t':
        text = text.replace(mark, " ")
    return text


def _title(top: Lines, is_start: Callable[[str], bool]) -> Lines:
    """Return what stands above the line with which a course's file starts."""
    starts = [is_start(line) for _, line in top[: _TITLE_LINES + 1]]
    return top[: starts.index(True)] if any(starts) else []


def _rows(
    typed: Lines, width: int, split: Callable[[str], Sequence[str]]
) -> Iterator[tuple[int, Sequence[str]]]:
    """Yield (line number, cells) for each row, provided that it is `width` wide."""
    if len(typed) * width > MAX_CELLS:
        cause = f"is past the limit of {MAX_CELLS:,} cells"
        raise bad_line(*typed[MAX_CELLS // width], cause)
    for number, line in typed:
        cells = split(line)
        if len(cells) != width:
            raise bad_line(number, line, f"has {len(cells)} cells instead of {width}")
        yield number, cells


def _check_length(number: int, word: str) -> None:
    """Refuse a word that is too long."""
    if len(word) > MAX_LETTERS:
        cause = f"is longer than the limit of {MAX_LETTERS:,} letters"
        raise bad_line(number, word, cause)


# --- CPE 101's input and output

COURSE_CELLS = 100  # the handout's grids are 10x10
MAX_SIDE = 1_000
MAX_WORDS = 100_000
_FEWEST_TO_OVERRULE = 3  # lines of one width; two may be words of one length


def parse_search(text: str) -> tuple[Grid, list[str]]:
    """Return a square grid and the words listed below it, as they were typed."""
    rest = numbered_lines(text)
    top = list(islice(rest, 2 * MAX_SIDE))
    if not top:
        raise ValueError("the input is empty; expected a grid, then words")
    side = _side(top)
    title = _title(top, lambda line: _row_width(line) == COURSE_CELLS)
    if title and side != COURSE_CELLS:  # Otherwise those are rows of 100 letters.
        top, side = top[len(title) :], 0
    grid = _square_of_rows(top, side) if side else _square_of_line(*top[0])
    return grid, _listed_words(chain(top[side or 1 :], rest))


def report(
    grid: Grid, words: list[str], directions: Sequence[str] = WORD_DIRECTIONS
) -> str:
    """Return the grid and each word's answer, in the handout's format."""
    keys = [fold(word) for word in words]
    placements = locate_words([fold(row) for row in grid], keys, directions)
    output = ["Puzzle:", "", *grid, ""]
    for word, key in zip(words, keys):
        if key in placements:
            _, direction, row, column = placements[key]
            output.append(f"{word}: ({direction}) row: {row} column: {column}")
        else:
            output.append(f"{word}: word not found")
    return "\n".join(output) + "\n"


def _pieces(line: str) -> list[str]:
    """Return what lies between a line's spaces and separators."""
    return _spaced(line).split(None, MAX_CELLS)


def _packed(line: str) -> str:
    """Return a line without its spaces and separators."""
    return "".join(_pieces(line))


def _row_width(line: str, first_row: str = "") -> int:
    """Return a line's length as a row, or 0 if it is spaced like several words."""
    sizes = list(map(len, _pieces(line)))
    like_first = sizes == list(map(len, _pieces(first_row)))
    return sum(sizes) if like_first or len(sizes) in (1, sum(sizes)) else 0


def _side(top: Lines) -> int:
    """Return the width that the first lines vote for, or 0 for a one-line grid.

    In the examples, / is a line end.
    """
    first_line = top[0][1]
    first_width = len(_packed(first_line))
    if not 1 < first_width <= 2 * MAX_SIDE:
        return 0
    # Were the first line a row, the grid would take this many lines.
    widths = [_row_width(line, first_line) for _, line in top[:first_width]]
    usual = max(widths, key=widths.count)
    votes = widths.count(usual)
    if usual == first_width:  # CAT / XOX / COW DOG: most lines agree with the first.
        return usual if votes > usual / 2 else 0
    # CATXX / XOXX / XXWX / DOGX: a damaged first row is overruled by all the others.
    other_rows = min(first_width, usual) - 1
    is_overruled = votes >= max(other_rows, _FEWEST_TO_OVERRULE)
    is_like_a_row = first_width < 2 * usual  # CATXOXXXW / CAT / COW / DOG is not.
    return usual if is_overruled and is_like_a_row else 0


def _letters(number: int, letters: str) -> str:
    """Return part of a grid, provided that it is all letters."""
    if letters and not letters.isalpha():
        odd = next(letter for letter in letters if not letter.isalpha())
        raise bad_line(number, odd, "in the grid is not a letter")
    return letters


def _square_of_line(number: int, line: str) -> Grid:
    """Return the square grid that is written on one line."""
    letters = _letters(number, _packed(line))
    if len(letters) > MAX_CELLS:
        raise bad_line(number, line, f"is longer than the limit of {MAX_CELLS:,} cells")
    try:
        return square_grid(letters)
    except ValueError as error:
        raise bad_line(number, line, f"is no grid: {error}") from None


def _square_of_rows(top: Lines, side: int) -> Grid:
    """Return the square grid whose rows are the first lines."""
    square = f"a {side}x{side} grid"
    grid = [_letters(n, "".join(row)) for n, row in _rows(top[:side], side, _packed)]
    if len(grid) < side:
        raise bad_line(*top[-1], f"is only row {len(grid)} of {square}")
    if not _row_width(top[side - 1][1], top[0][1]):
        cause = f"looks like words, but the last row of {square} is due"
        raise bad_line(*top[side - 1], cause)
    if _has_extra_row(top, side):
        cause = (
            f"looks like one row too many for {square}; remove any title from "
            f"line {top[0][0]}, or put a blank line before the words"
        )
        raise bad_line(*top[side], cause)
    return grid


def _has_extra_row(top: Lines, side: int) -> bool:
    """Tell whether the line below a square is more like a row than like a word."""
    for index in range(side, len(top)):
        number, line = top[index]
        if number > top[index - 1][0] + 1 or not _row_width(line):
            return index > side  # Clearly, the words start here.
        if _row_width(line) != side:
            break
        if len(line) > side:  # spaced letters
            return True
    like_a_row = len(top) > side and len(top[side][1]) == len(top[1][1]) == side
    return like_a_row and _may_start_with_title(top, side)


def _may_start_with_title(top: Lines, side: int) -> bool:
    """Tell whether the first row looks like a title, or no listed word needs it."""
    first, last, below = top[0][1], top[side - 1][1], top[side][1]
    is_set_off = top[1][0] > top[0][0] + 1
    if is_set_off or (first.istitle() and not top[1][1].istitle()):
        return True
    rows = [fold(_packed(line)) for _, line in top[: side + 1]]
    words = [fold(word) for _, line in top[side + 1 :] for word in _pieces(line)]
    fit_with_it = len(locate_words(rows[:-1], [rows[-1], *words]))
    fit_without_it = len(locate_words(rows[1:], words))
    if fit_with_it != fit_without_it:
        return fit_without_it > fit_with_it
    is_in_other_case = below.isupper() != last.isupper()  # bird, below CATX
    return bool(words) and not is_in_other_case and _could_be_said(rows[0])


def _could_be_said(letters: str) -> bool:
    """Tell a word from WAQHGTTWEE, which has six consonants in a row."""
    marks = "".join("c" if x in "bcdfghjklmnpqrstvwxz" else " " for x in letters)
    return "cccccc" not in marks


def _listed_words(typed: Iterable[tuple[int, str]]) -> list[str]:
    """Return the words on some lines."""
    words: list[str] = []
    for number, line in typed:
        for word in _pieces(line):
            _check_length(number, word)
            if len(words) == MAX_WORDS:
                cause = f"is past the limit of {MAX_WORDS:,} words"
                raise bad_line(number, word, cause)
            if min(word) < " ":
                raise bad_line(number, word, "holds a control character")
            words.append(word)
    return words


# --- CSCI1040's files

# Looking a number up is several times faster than int() or format().
_TWO_DIGITS = {number: f"{number:02}" for number in range(100)}
_NUMBERS = {text: n for n, both in _TWO_DIGITS.items() for text in (str(n), both)}


def dictionary_words(text: str, most: int) -> list[str]:
    """Return a dictionary's words in lower case, provided that there are few enough."""
    text = _spaced(text)
    top = list(numbered_lines(text[:4096]))
    title = _title(top, _is_header)
    if top and _is_header(top[len(title)][1]):
        for _, line in top[: len(title) + 1]:
            text = text.replace(line, "", 1)
    words = fold(text).split(None, most)
    if not words:
        raise ValueError("the dictionary is empty")
    if len(words) > most:
        raise ValueError(f"more than the limit of {most:,} words")
    # Going line by line is slow, so do it only if there may be a line to name.
    if " " in text or max(map(len, words)) > MAX_LETTERS:
        for number, line in numbered_lines(text):
            if " " in line:
                cause = "is not one word; a dictionary has one word a line"
                raise bad_line(number, line, cause)
            _check_length(number, line)
    return words


def is_word_puzzle(file_name: str, text: str) -> bool:
    """Tell a word puzzle from a math puzzle: by its name, or else by its last row."""
    if file_name.lower().startswith(("word", "math")):
        return file_name.lower().startswith("word")
    _, last_row = max(numbered_lines(text), default=(0, ""))
    letters = [cell[:1].isalpha() for cell in split_cells(last_row)]
    return 2 * sum(letters) > len(letters)


def letter_grid(text: str) -> Grid:
    """Return the grid in a word puzzle's file, in lower case."""
    grid = []
    for number, cells in _file_rows(text, numeric=False):
        row = "".join(cells)
        if len(cells) == 1 and len(row) > 1:
            cause = "is not a row of separate letters; is this a dictionary?"
            raise bad_line(number, row, cause)
        if not (row.isalpha() and len(row) == len(cells) and all(cells)):
            odd = next(cell for cell in cells if len(cell) != 1 or not cell.isalpha())
            raise bad_line(number, odd, "is not a single letter")
        grid.append(fold(row))
    return grid


def number_grid(text: str) -> list[list[int]]:
    """Return the grid in a math puzzle's file."""
    grid = []
    for number, cells in _file_rows(text, numeric=True):
        try:
            grid.append(list(map(_NUMBERS.__getitem__, cells)))
        except KeyError as odd:
            cause = "is not a number from 0 to 99"
            raise bad_line(number, odd.args[0], cause) from None
    return grid


def two_digits(numbers: list[int]) -> list[str]:
    """Return a row of numbers as the handout prints them."""
    return [_TWO_DIGITS.get(number) or str(number) for number in numbers]


def split_cells(row: str) -> list[str]:
    """Return a row's cells: between semicolons, else commas, else spaces."""
    for separator in ";,":
        if separator in row:
            return [cell.strip(' \t"') for cell in row.split(separator, MAX_CELLS)]
    return row.split(None, MAX_CELLS)


def _file_rows(text: str, numeric: bool) -> Iterator[tuple[int, Sequence[str]]]:
    """Yield (line number, cells) for a file's rows, which must fit its header."""
    typed = list(islice(numbered_lines(text), _TITLE_LINES + MAX_CELLS + 2))
    if not typed:
        raise ValueError("the file is empty")
    title = _title(typed, _is_header)
    del typed[: len(title)]
    claim = _header(typed, may_be_row=numeric and not title)
    rows = typed[1:] if claim else typed
    width = _width(rows, claim)
    yield from _rows(rows, width, split_cells)
    if not rows or (claim and claim != [len(rows), width]):
        found = f"{len(rows)} rows of {width}" if rows else "no rows"
        raise bad_line(*typed[0], f"reads as a header, but {found} follow")


def _is_header(line: str) -> bool:
    """Tell whether a line holds just two counts."""
    cells = split_cells(line)
    return len(cells) == 2 and all(c.isdecimal() and len(c) < 100 for c in cells)


def _header(typed: Lines, may_be_row: bool) -> list[int]:
    """Return the [height, width] that the first line claims, or [] if it is a row."""
    if not _is_header(typed[0][1]):
        return []
    claim = [int(cell) for cell in split_cells(typed[0][1])]
    if may_be_row and len(typed) > 1 and len(split_cells(typed[-1][1])) == 2:
        # Any row of two numbers looks like a header. A real one fits in part.
        return claim if 2 in claim or len(typed) - 1 in claim else []
    return claim


def _width(rows: Lines, claim: list[int]) -> int:
    """Return the width that a header and the first rows vote for."""
    votes = [len(split_cells(row)) for _, row in rows[: 2 if claim else 3]] + claim[1:]
    return max(votes, key=votes.count)


# --- Matching many words at once


def _matcher(words: list[str]) -> Callable[[str], _Matches]:
    """Return a function that yields (end, words ending there, longest first) in a text.

    That is all that the searches need to know, so you may stop reading here.

    This is the Aho-Corasick method. Read the text one letter at a time, keeping
    track of the longest prefix of any word that the letters so far end in. With
    the words HERE and ERA, reading H, E, R, A passes through the prefixes H, HE,
    HER and ERA: nothing starts with HERA, so HER falls back to its ending ER,
    which A does extend. Each move is worked out when it is first needed and then
    remembered, so words that the grid never approaches cost nothing.
    """
    empty = _Prefix(sorted(words), 0, None)

    def matches(text: str) -> _Matches:
        prefix = empty
        for end, letter in enumerate(text if words else "", 1):
            prefix = prefix[letter]
            if prefix.found:
                yield end, prefix.found

    return matches


class _Prefix(dict[str, "_Prefix"]):
    """The first `length` letters of some words; maps each next letter to a prefix."""

    __slots__ = ("fallback", "found", "length", "words")  # saves memory

    def __init__(self, words: list[str], length: int, fallback: _Prefix | None):
        self.words = words  # those that start with this prefix, sorted
        self.length = length
        self.fallback = fallback  # its longest ending that is a prefix too
        # The words that it ends in, longest first.
        self.found: tuple[str, ...] = () if fallback is None else fallback.found
        if length and len(words[0]) == length:
            self.found = (words[0], *self.found)

    def __missing__(self, letter: str) -> _Prefix:
        """Return where a new letter leads, and remember the answer."""
        # The answer builds on the fallback's answer, so go back to a known one.
        prefix, unknown = self, [self]
        while prefix.fallback is not None and letter not in prefix.fallback:
            prefix = prefix.fallback
            unknown.append(prefix)
        target = prefix if prefix.fallback is None else prefix.fallback[letter]

        for prefix in reversed(unknown):
            words = prefix.words
            text = words[0][: prefix.length] + letter
            first = bisect_left(words, text)
            if first < len(words) and words[first].startswith(text):
                if len(words) > 1:  # Keep those up to the last string that starts so.
                    words = words[first : bisect_left(words, text + "\U0010ffff")]
                target = _Prefix(words, len(text), target)
            prefix[letter] = target
        return target


def _by_start(matches: _Matches, words: Collection[str]) -> Iterator[tuple[int, str]]:
    """Yield (start, word) for some words' matches, by start and then by length."""
    waiting: list[tuple[int, str]] = []
    most = 100_000 + len(words)
    for end, found in matches:
        for word in found:
            waiting.append((end - len(word), word))
        if len(waiting) > most:  # Save memory: let go of what nothing can precede.
            waiting.sort()
            settled = bisect_left(waiting, (end - max(map(len, words)), ""))
            yield from waiting[:settled]
            del waiting[:settled]
            most = max(most, 2 * len(waiting))
    yield from sorted(waiting)
