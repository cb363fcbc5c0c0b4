"""CSCI1040 by brute force, sharing nothing with the project's solution.

It is the tests' oracle, and tests/mistakes.py edits it into wrong solutions.
"""

import sys

STEPS = [(0, 1), (1, 0), (1, 1), (1, -1)]


def load(name):
    try:
        with open(name) as file:
            return [line.split() for line in file][1:]
    except OSError:
        print("Failed to open file", name)
        sys.exit()


def show(title, grid):
    print(f"\n{title}:")
    for row in grid:
        print("".join(cell + " " for cell in row))


def words_in(grid, dictionary, shortest=3):
    found = []
    for label, rows in [("row", grid), ("col", list(zip(*grid)))]:
        for number, row in enumerate(rows):
            for start in range(len(row)):
                for end in range(start + shortest, len(row) + 1):
                    word = "".join(row[start:end])
                    if word in dictionary:
                        found.append((label, number, start, word))
    return found


def products(grid, factors=4):
    height, width = len(grid), len(grid[0])
    runs = []
    for row in range(height):
        for col in range(width):
            for down, right in STEPS:
                cells = [(row + i * down, col + i * right) for i in range(factors)]
                if all(0 <= r < height and 0 <= c < width for r, c in cells):
                    product = 1
                    for r, c in cells:
                        product *= int(grid[r][c])
                    runs.append((product, row, col))
    return runs


def solve_words(grid, dictionary):
    show("Puzzle", grid)
    print("\nWords found:")
    for label, number, start, word in words_in(grid, dictionary):
        print(f"{label} {number}: {word}")
        for i in range(start, start + len(word)):
            r, c = (number, i) if label == "row" else (i, number)
            grid[r][c] = grid[r][c].upper()
    show("Puzzle solved", grid)


def solve_math(grid):
    show("Puzzle", [[cell.zfill(2) for cell in row] for row in grid])
    print("\nPuzzle solved:")
    print(max(products(grid), key=lambda run: run[0]))


def main():
    dictionary = {row[0] for row in load(input("Enter dictionary file name: "))}
    print(f"Dictionary loaded with {len(dictionary)} words")
    reply = "y"
    while reply == "y":
        name = input("Enter puzzle file name: ")
        if name.startswith("word"):
            solve_words(load(name), dictionary)
        else:
            solve_math(load(name))
        print()
        reply = None
        while reply not in ("y", "n"):
            reply = input("Continue with next puzzle? (y/n): ").strip().lower()


if __name__ == "__main__":
    main()
