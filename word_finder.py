"""Locate listed words in a square grid of letters (Cal Poly CPE 101).

usage: python3 word_finder.py < FILE
       python3 word_finder.py FILE

The input is UTF-8 text: the grid, then the words. Give the grid on one line
(100 letters make 10x10) or as rows. Separate words by spaces, commas or line
ends. Words are found forward, backward, down, up and diagonally down-right,
in either letter case. For example:

    CATXOXXXW
    CAT COW DOG
"""

import os
import sys
from itertools import chain, islice

import funcs

COURSE_CELLS = 100  # the handout's grids are 10x10
MAX_SIDE = 1_000
MAX_WORDS = 100_000

Lines = list[tuple[int, str]]  # each with its line number


def parse(text: str) -> tuple[funcs.Grid, list[str]]:
    """Return the grid and the words, as typed. Bad input is a ValueError."""
    lines = funcs.numbered_lines(text)
    top = list(islice(lines, 2 * MAX_SIDE))
    if not top:
        raise ValueError("the input is empty; expected a grid, then words")
    width = _row_width(top)
    grid = _grid_from_rows(top, width) if width else _grid_from_line(*top[0])

    words: list[str] = []
    for number, line in chain(top[width or 1 :], lines):
        for word in _pieces(line):
            if len(word) > funcs.MAX_LETTERS:
                cause = f"is longer than the limit of {funcs.MAX_LETTERS:,} letters"
            elif len(words) == MAX_WORDS:
                cause = f"is past the limit of {MAX_WORDS:,} words"
            elif len(word) == COURSE_CELLS > len(grid) ** 2 and not words:
                cause = "looks like the grid, which must come first"
            elif min(word) < " ":
                cause = "holds a control character"
            else:
                words.append(word)
                continue
            raise funcs.bad_line(number, word, cause)
    return grid, words


def report(grid: funcs.Grid, words: list[str]) -> str:
    """Return the program's output for a puzzle."""
    keys = [funcs.fold(word) for word in words]
    placements = funcs.locate_words([funcs.fold(row) for row in grid], keys)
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
    for separator in ',;"':
        line = line.replace(separator, " ")
    return line.split(None, funcs.MAX_CELLS)


def _width(line: str, first_row: str = "") -> int:
    """Return a line's length as a row, or 0 if it is spaced like several words."""
    sizes = list(map(len, _pieces(line)))
    if len(sizes) in (1, sum(sizes)) or sizes == list(map(len, _pieces(first_row))):
        return sum(sizes)
    return 0


def _row_width(top: Lines) -> int:
    """Return the width of a grid typed as rows, or 0 for a grid on one line."""
    first = top[0][1]
    length = sum(map(len, _pieces(first)))
    # A row of 9 or 16 letters could be a whole grid: the lines below decide.
    model = first if length <= 2 * MAX_SIDE else ""
    below = [_width(line, model) for _, line in top[1:length]]
    usual = max(sorted(set(below) - {0}), key=below.count, default=length)
    if length < 2 * usual and below.count(usual) >= max(min(length, usual) - 1, 3):
        return usual  # which the first row may not have
    if below.count(length) >= 2:
        return length
    return length if below[:1] == [length] and (len(top) > 2 or length == 2) else 0


def _letters(number: int, line: str) -> str:
    """Return the letters on a line of the grid."""
    letters = "".join(_pieces(line))
    if len(letters) > funcs.MAX_CELLS:
        cause = f"is longer than the limit of {funcs.MAX_CELLS:,} cells"
        raise funcs.bad_line(number, line, cause)
    if letters and not letters.isalpha():
        odd = next(letter for letter in letters if not letter.isalpha())
        raise funcs.bad_line(number, odd, "in the grid is not a letter")
    return letters


def _grid_from_line(number: int, line: str) -> funcs.Grid:
    """Return the square grid that is written on one line."""
    letters = _letters(number, line)
    try:
        return funcs.square_grid(letters)
    except ValueError as error:
        raise funcs.bad_line(number, line, f"is no grid: {error}") from None


def _grid_from_rows(top: Lines, side: int) -> funcs.Grid:
    """Return the square grid whose rows are the first lines."""
    if side > MAX_SIDE:
        cause = f"starts a grid past the limit of {funcs.MAX_CELLS:,} cells"
        raise funcs.bad_line(*top[0], cause)
    square = f"a {side}x{side} grid"
    grid = []
    for number, line in top[:side]:
        grid.append(_letters(number, line))
        if len(grid[-1]) != side:
            cause = f"has {len(grid[-1])} letters, but a row of {square} has {side}"
            raise funcs.bad_line(number, line, cause)
    if len(grid) < side:
        raise funcs.bad_line(*top[-1], f"is only row {len(grid)} of {square}")
    if not _width(top[side - 1][1], top[0][1]):
        cause = f"looks like words, but the last row of {square} is due"
        raise funcs.bad_line(*top[side - 1], cause)
    if _has_extra_row(top, side):
        cause = f"looks like one row too many for {square}; put a blank line before"
        raise funcs.bad_line(*top[side], cause + " it if it is a word")
    return grid


def _has_extra_row(top: Lines, side: int) -> bool:
    """Tell whether lines like rows go on below the square, apart from the words."""
    for index in range(side, len(top)):
        number, line = top[index]
        width = _width(line)
        if number > top[index - 1][0] + 1 or not width:  # Clearly, words start here.
            return index > side
        if width != side:
            break
        if len(line) > side:  # spaced letters
            return True
    return False


def _read_keyboard() -> bytes:
    """Return typed input: the course's two lines, or all up to end of input."""
    typed = sys.stdin.buffer.readline(funcs.MAX_BYTES)
    if len(b"".join(typed.split())) != COURSE_CELLS:
        return typed and typed + sys.stdin.buffer.read(funcs.MAX_BYTES)
    while (line := sys.stdin.buffer.readline(funcs.MAX_BYTES)).isspace():
        typed += line
    return typed + line


def _run(arguments: list[str]) -> str:
    """Return the output for a command line."""
    if "--help" in arguments or "-h" in arguments:
        return __doc__ or ""
    if len(arguments) > 1:
        sys.exit("word_finder.py: give one file at most; see --help")
    name = arguments[0] if arguments and arguments != ["-"] else None
    try:
        if name is None and os.isatty(0):
            data = _read_keyboard()
        else:
            with open(0 if name is None else name, "rb") as file:
                data = file.read(funcs.MAX_BYTES + 1)
        return report(*parse(funcs.decode(data)))
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        sys.exit(f"word_finder.py: {name or 'standard input'}: {cause}")


def main() -> None:
    """Read a puzzle and print where its words are."""
    try:
        output = _run(sys.argv[1:])
        with open(1, "w", encoding="utf-8", newline="\n", closefd=False) as stdout:
            stdout.write(output)
    except BrokenPipeError:
        sys.exit(141)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"word_finder.py: standard output: {error.strerror}")


if __name__ == "__main__":
    main()
