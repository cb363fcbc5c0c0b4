"""A second right solution to CPE 101, with a function for each direction.

Most students write theirs so. Each mistake is (its function, old text, new text).
"""

SOURCE = """def get_columns(grid):
    return ["".join(row[c] for row in grid) for c in range(10)]

def search_forward(grid, word):
    for r in range(10):
        c = grid[r].find(word)
        if c != -1:
            return r, c
    return None

def search_backward(grid, word):
    for r in range(10):
        c = grid[r][::-1].find(word)
        if c != -1:
            return r, 9 - c
    return None

def search_down(grid, word):
    for c, column in enumerate(get_columns(grid)):
        if word in column:
            return column.find(word), c
    return None

def search_up(grid, word):
    for c, column in enumerate(get_columns(grid)):
        if word[::-1] in column:
            top = column.find(word[::-1])
            return top + len(word) - 1, c
    return None

def search_diagonal(grid, word):
    for r in range(11 - len(word)):
        for c in range(11 - len(word)):
            letters = [grid[r + i][c + i] for i in range(len(word))]
            if letters == list(word):
                return r, c
    return None

def find_word(grid, word):
    place = search_forward(grid, word)
    if place:
        return "FORWARD", place
    place = search_backward(grid, word)
    if place:
        return "BACKWARD", place
    place = search_down(grid, word)
    if place:
        return "DOWN", place
    place = search_up(grid, word)
    if place:
        return "UP", place
    place = search_diagonal(grid, word)
    if place:
        return "DIAGONAL", place
    return None

def describe(word, found):
    if found is None:
        return word + ": word not found"
    way, (row, column) = found
    return f"{word}: ({way}) row: {row} column: {column}"

def main():
    letters = input().strip()
    words = input().split()
    grid = [letters[at : at + 10] for at in range(0, 100, 10)]
    print("Puzzle:\\n")
    print("\\n".join(grid) + "\\n")
    for word in words:
        print(describe(word, find_word(grid, word)))

if __name__ == "__main__":
    main()
"""

FORWARD = "-1:\n            return r, c"
ROWS = "c = grid[r].find(word)"
REVERSED = "c = grid[r][::-1].find(word)"
DOWN, UP = "return column.find(word), c", "return top + len(word) - 1, c"
DIAGONAL = "(word):\n                return r, c"
WINDOWS = (
    "range(11 - len(word)):\n        for c in range(11 - len(word)):\n"
    "            letters = [grid[r + i][c + i]"
)
WRAPPED = "range(10):\n        for c in range(10):\n            letters = [grid[{}][{}]"
LETTERS = "if letters == list(word)"
BY_FUNCTION = {
    "search_forward": {
        "swapped": (FORWARD, FORWARD.replace("r, c", "c, r")),
        "from 1": (FORWARD, FORWARD.replace("r, c", "r + 1, c + 1")),
        "far end": (FORWARD, FORWARD + " + len(word) - 1"),
        "flat": (ROWS, "c = ''.join(grid)[r * 10 : r * 10 + 9 + len(word)].find(word)"),
        "first letter": (FORWARD, FORWARD[:-1] + "grid[r].find(word[0])"),
        "wraps": (ROWS, "c = (grid[r] * 2).find(word)"),
    },
    "search_backward": {
        "far side": ("r, 9 - c", "r, c"),
        "one out": ("r, 9 - c", "r, 10 - c"),
        "far end": ("r, 9 - c", "r, 10 - c - len(word)"),
        "wraps": (REVERSED, "c = (grid[r][::-1] * 2).find(word)"),
    },
    "search_down": {
        "swapped": (DOWN, "return c, column.find(word)"),
        "first letter": (DOWN, "return column.find(word[0]), c"),
        "one out": (DOWN, "return column.find(word) + 1, c"),
        "wraps": ("if word in column:", "if word in (column := column * 2):"),
    },
    "search_up": {
        "far end": (UP, "return top, c"),
        "one out": (UP, "return top + len(word), c"),
        "swapped": (UP, "return c, top + len(word) - 1"),
        "far side": (UP, "return 10 - top - len(word), c"),
    },
    "search_diagonal": {
        "swapped": (DIAGONAL, DIAGONAL.replace("r, c", "c, r")),
        "from 1": (DIAGONAL, DIAGONAL.replace("r, c", "r + 1, c + 1")),
        "wraps": (WINDOWS, WRAPPED.format("(r + i) % 10", "(c + i) % 10")),
        "up-left too": (LETTERS, "if list(word) in (letters, letters[::-1])"),
        "last letter": (LETTERS, "if letters[:-1] == list(word[:-1])"),
    },
    "find_word": {"misnamed": ('return "UP"', 'return "DOWN"')},
    "describe": {
        "swapped": ("way, (row, column)", "way, (column, row)"),
        "from 1": ("{row} column: {column}", "{row + 1} column: {column + 1}"),
    },
}
MISTAKES = {
    f"{function} {name}": (function, *change)
    for function, changes in BY_FUNCTION.items()
    for name, change in changes.items()
}


def wrong(*names):
    """Return the source with some of the mistakes."""
    source = SOURCE
    for name in names:
        _, old, new = MISTAKES[name]
        assert source.count(old) == 1, name
        source = source.replace(old, new)
    return source
