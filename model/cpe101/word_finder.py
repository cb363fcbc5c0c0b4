"""CPE 101 by brute force, sharing nothing with the project's solution.

It is the tests' oracle, and tests/mistakes.py edits it into wrong solutions.
"""

STEPS = {
    "FORWARD": (0, 1),
    "BACKWARD": (0, -1),
    "DOWN": (1, 0),
    "UP": (-1, 0),
    "DIAGONAL": (1, 1),
}


def spells(grid, word, row, col, step):
    for i, letter in enumerate(word):
        r, c = row + i * step[0], col + i * step[1]
        if not (0 <= r < len(grid) and 0 <= c < len(grid[0])):
            return False
        if grid[r][c] != letter:
            return False
    return True


def placements(grid, word, steps=STEPS):
    return [
        (name, row, col)
        for name, step in steps.items()
        for row in range(len(grid))
        for col in range(len(grid[0]))
        if spells(grid, word, row, col, step)
    ]


def first(grid, word):
    def rank(placement):
        name, row, col = placement
        return {
            "FORWARD": (0, row, col, 0),
            "BACKWARD": (0, row, len(grid[0]) - 1 - col, 1),
            "DOWN": (1, col, row, 0),
            "UP": (1, col, len(grid) - 1 - row, 1),
        }.get(name, (2, row - col, row, 0))

    return min(placements(grid, word), key=rank, default=None)


def main():
    letters = input()
    words = input().split()
    grid = [letters[i : i + 10] for i in range(0, 100, 10)]
    print("Puzzle:\n")
    print("\n".join(grid) + "\n")
    for word in words:
        place = first(grid, word)
        if place is None:
            print(f"{word}: word not found")
        else:
            name, row, col = place
            print(f"{word}: ({name}) row: {row} column: {col}")


if __name__ == "__main__":
    main()
