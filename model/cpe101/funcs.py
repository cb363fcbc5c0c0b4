"""Functions that find words in a word-search puzzle.

A grid is a list of rows, and each row is a string. Rows and columns count from 0.
A place is where a word starts and which way it runs: (direction, row, column).
"""

from typing import Optional

Place = tuple[str, int, int]

SIZE = 10

# One step in each direction, as (rows down, columns right).
STEPS = {
    "FORWARD": (0, 1),
    "BACKWARD": (0, -1),
    "DOWN": (1, 0),
    "UP": (-1, 0),
    "DIAGONAL": (1, 1),
}


def make_grid(letters: str) -> list[str]:
    """Return the letters as rows of SIZE."""
    grid = []
    for start in range(0, len(letters), SIZE):
        grid.append(letters[start : start + SIZE])
    return grid


def is_inside(grid: list[str], row: int, column: int) -> bool:
    """Tell whether the grid has such a row and column."""
    return 0 <= row < len(grid) and 0 <= column < len(grid[0])


def spells(grid: list[str], word: str, place: Place) -> bool:
    """Tell whether the word can be read from a place without leaving the grid."""
    direction, row, column = place
    down, right = STEPS[direction]
    for letter in word:
        if not is_inside(grid, row, column) or grid[row][column] != letter:
            return False
        row += down
        column += right
    return True


def all_places(grid: list[str]) -> list[Place]:
    """Return every place, in the order in which they are searched.

    Rows come first and columns next, each read from both ends in turn. Then come
    the diagonals, from the top-right corner to the bottom-left.
    """
    height, width = len(grid), len(grid[0])
    places = []
    for row in range(height):
        for column in range(width):
            places.append(("FORWARD", row, column))
            places.append(("BACKWARD", row, width - 1 - column))
    for column in range(width):
        for row in range(height):
            places.append(("DOWN", row, column))
            places.append(("UP", height - 1 - row, column))
    for shift in range(width - 1, -height, -1):
        for row in range(height):
            if is_inside(grid, row, row + shift):
                places.append(("DIAGONAL", row, row + shift))
    return places


def find_word(grid: list[str], word: str) -> Optional[Place]:
    """Return the first place of the word, or None if it is not in the grid."""
    for place in all_places(grid):
        if spells(grid, word, place):
            return place
    return None


def describe(word: str, place: Optional[Place]) -> str:
    """Return the line of output for a word."""
    if place is None:
        return f"{word}: word not found"
    direction, row, column = place
    return f"{word}: ({direction}) row: {row} column: {column}"
