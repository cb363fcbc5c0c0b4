# Name: (fill in)
# Student ID: (fill in)
# E-mail: (fill in)

"""Solve word puzzles and math puzzles: python3 puzzle.py

A grid is a list of rows, and each row is a list of cells, as they stand in the file.
Rows and columns count from 0.
"""

import sys
from abc import ABC, abstractmethod

Grid = list[list[str]]

MIN_WORD = 3  # letters in the shortest word that counts
FACTORS = 4  # numbers in a product

# One step right, down, down-right and down-left, as (rows down, columns right).
STEPS = [(0, 1), (1, 0), (1, 1), (1, -1)]


class Puzzle(ABC):
    """A grid with something to find in it."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid

    @abstractmethod
    def solve(self) -> object:
        """Return the solution."""

    def show(self, title: str, digits: int = 1) -> None:
        """Print a title and the grid, with numbers padded to so many digits."""
        print(f"\n{title}:")
        for row in self.grid:
            for cell in row:
                print(cell.zfill(digits), end=" ")
            print()


class WordPuzzle(Puzzle):
    """Letters that spell dictionary words across and down."""

    def __init__(self, grid: Grid, dictionary: set[str]) -> None:
        super().__init__(grid)
        self.dictionary = dictionary

    def solve(self) -> Grid:
        """Print each word found, and return the grid with the words in capitals."""
        self.scan_rows("row")
        self.grid = transpose(self.grid)
        self.scan_rows("col")
        self.grid = transpose(self.grid)
        return self.grid

    def scan_rows(self, label: str) -> None:
        """Print the words in each row, and change their letters to capitals."""
        for number, row in enumerate(self.grid):
            for start, word in self.words_in("".join(row).lower()):
                print(f"{label} {number}: {word}")
                for index in range(start, start + len(word)):
                    row[index] = row[index].upper()

    def words_in(self, line: str) -> list[tuple[int, str]]:
        """Return (start, word) for the words in a line, by start and then length."""
        found = []
        for start in range(len(line)):
            for end in range(start + MIN_WORD, len(line) + 1):
                word = line[start:end]
                if word in self.dictionary:
                    found.append((start, word))
        return found


class MathPuzzle(Puzzle):
    """Numbers, of which some run of FACTORS has the greatest product."""

    def solve(self) -> tuple[int, int, int]:
        """Return the greatest product, and the row and column where it starts."""
        runs = self.runs()
        best = runs[0]
        for run in runs:
            if run[0] > best[0]:
                best = run
        return best

    def runs(self) -> list[tuple[int, int, int]]:
        """Return (product, row, column) for every run that fits in the grid."""
        found = []
        for row in range(len(self.grid)):
            for column in range(len(self.grid[0])):
                for down, right in STEPS:
                    numbers = self.numbers_from(row, column, down, right)
                    if len(numbers) == FACTORS:
                        found.append((product(numbers), row, column))
        return found

    def numbers_from(self, row: int, column: int, down: int, right: int) -> list[int]:
        """Return FACTORS numbers in a straight line, or fewer if it meets an edge."""
        height, width = len(self.grid), len(self.grid[0])
        numbers: list[int] = []
        while len(numbers) < FACTORS and 0 <= row < height and 0 <= column < width:
            numbers.append(int(self.grid[row][column]))
            row += down
            column += right
        return numbers


def product(numbers: list[int]) -> int:
    """Return the numbers multiplied together."""
    result = 1
    for number in numbers:
        result *= number
    return result


def transpose(grid: Grid) -> Grid:
    """Return a grid whose rows are the columns of this one."""
    columns = []
    for column in range(len(grid[0])):
        columns.append([row[column] for row in grid])
    return columns


def read_rows(name: str) -> Grid:
    """Return the rows below a file's header. A missing file ends the program."""
    try:
        with open(name) as file:
            lines = file.readlines()
    except OSError:
        print(f"Failed to open file {name}")
        sys.exit()
    return [line.split() for line in lines[1:]]


def play(name: str, dictionary: set[str]) -> None:
    """Print the puzzle in the named file, and its solution."""
    if name.startswith("word"):
        word_puzzle = WordPuzzle(read_rows(name), dictionary)
        word_puzzle.show("Puzzle")
        print("\nWords found:")
        word_puzzle.solve()
        word_puzzle.show("Puzzle solved")
    else:
        math_puzzle = MathPuzzle(read_rows(name))
        math_puzzle.show("Puzzle", digits=2)
        print("\nPuzzle solved:")
        print(math_puzzle.solve())
    print()


def main() -> None:
    """Load a dictionary, then solve puzzles until the user replies n."""
    rows = read_rows(input("Enter dictionary file name: "))
    dictionary = {row[0] for row in rows}
    print(f"Dictionary loaded with {len(dictionary)} words")

    reply = "y"
    while reply == "y":
        play(input("Enter puzzle file name: "), dictionary)
        reply = ""
        while reply not in ("y", "n"):
            reply = input("Continue with next puzzle? (y/n): ").strip().lower()


if __name__ == "__main__":
    main()
