"""Wrong solutions: each is a program in model/ with one mistake made in it.

A mistake is (old text, new text), or else a function that replaces its namesake.
"""

import ast
import textwrap
from functools import reduce

from oracle import SOURCES

BOUNDS = "0 <= row < len(grid) and 0 <= column < len(grid[0])"
ONWARD = "column += right"
SPELLS = "if spells(grid, word, place)"
UNPACK = 'direction, row, column = place\n    return f"'


def only(condition):
    """Return the mistake of finding only those words that meet a condition."""
    return SPELLS, f"way, row, column = place\n        {SPELLS} and ({condition})"


def also(step):
    """Return the mistake of taking another step for DIAGONAL too."""
    return f"""
def find_word(grid, word):
    for step in [(1, 1), {step}]:
        STEPS["DIAGONAL"] = step
        for place in all_places(grid):
            if spells(grid, word, place):
                return place
"""


def looks_up(position, *ways):
    """Return the mistake of finding a word, but then looking its position up."""
    return f"""
def find_word(grid, word):
    flat = "".join(grid)
    columns = ["".join(line) for line in zip(*grid)]
    turned = "".join(columns)
    for way, row, column in all_places(grid):
        if spells(grid, word, (way, row, column)):
            if way in {ways}:
                row, column = {position}
            return way, row, column
"""


LOOKUPS = {
    "FORWARD by find": looks_up("divmod(flat.find(word), 10)", "FORWARD"),
    "BACKWARD by find": looks_up(
        "divmod(flat.find(word[::-1]) + len(word) - 1, 10)", "BACKWARD"
    ),
    "BACKWARD by find, from the end": looks_up(
        "divmod(99 - flat[::-1].find(word), 10)", "BACKWARD"
    ),
    "DOWN by find": looks_up("divmod(turned.find(word), 10)[::-1]", "DOWN"),
    "UP by find": looks_up(
        "divmod(turned.find(word[::-1]) + len(word) - 1, 10)[::-1]", "UP"
    ),
    "DIAGONAL by find": looks_up(
        "(cells := [p[1:] for p in all_places(grid)[400:]])"
        "[''.join(grid[r][c] for r, c in cells).find(word)]",
        "DIAGONAL",
    ),
    "column by first letter": looks_up("row, grid[row].find(word[0])", "FORWARD"),
    "row by first letter": looks_up("columns[column].find(word[0]), column", "DOWN"),
    **{
        f"{way} row by index": looks_up("grid.index(grid[row]), column", way)
        for way in ("DOWN", "UP", "DIAGONAL")
    },
    **{
        f"{way} column by index": looks_up("row, columns.index(columns[column])", way)
        for way in ("FORWARD", "BACKWARD", "DIAGONAL")
    },
}

CPE101 = {
    **LOOKUPS,
    "no diagonals": only("way != 'DIAGONAL'"),
    "no UP": only("way != 'UP'"),
    "searches down-left": also((1, -1)),
    "searches up-left": also((-1, -1)),
    "searches up-right": also((-1, 1)),
    "main diagonal only": ("range(width - 1, -height, -1)", "[0]"),
    "upper diagonals only": ("-height, -1)", "-1, -1)"),
    "skips the shortest diagonals": ("range(width - 1, -height,", "range(7, -8,"),
    "skips the last row": only("STEPS[way][0] or row < 9"),
    "skips the last column": only("STEPS[way][1] or column < 9"),
    "no words of two letters": only("len(word) > 2"),
    "no words of ten letters": only("len(word) < 10"),
    "UP stops short of the top": only("way != 'UP' or row >= len(word)"),
    "BACKWARD stops short": only("way != 'BACKWARD' or column >= len(word)"),
    "tries a row's first match only": only(
        "way != 'FORWARD' or grid[row].find(word[0]) == column"
    ),
    "does not back up after a false start": only(
        "way != 'FORWARD' or not column or grid[row][column - 1] != word[0]"
    ),
    "negative rows wrap": (BOUNDS, BOUNDS.replace("0 <= row", "row")),
    "negative columns wrap": (
        "not is_inside(grid, row, column)",
        "not is_inside(grid, row, max(column, 0))",
    ),
    "searches one flat string": (
        ONWARD,
        "row, column = divmod(row * 10 + column + right, 10)",
    ),
    "joins the columns": (
        ONWARD,
        "column, row = divmod((column + right) * 10 + row, 10)",
    ),
    "diagonals wrap": (
        ONWARD,
        ONWARD + "\n        if down and right:\n            column %= 10",
    ),
    "joins the diagonals": (
        ONWARD,
        ONWARD + "\n        if down and right and column == 10 > row:"
        "\n            row, column = 0, 9 - row",
    ),
    "an edge ends a match": """
def spells(grid, word, place):
    direction, row, column = place
    down, right = STEPS[direction]
    for index, letter in enumerate(word):
        if not is_inside(grid, row + index * down, column + index * right):
            return index > 3
        if grid[row + index * down][column + index * right] != letter:
            return False
    return True
""",
    "ignores the last letter": ("for letter in word:", "for letter in word[:-1]:"),
    "swaps row and column": (UNPACK, UNPACK.replace("row, column", "column, row")),
    "reports the far end of UP": (
        "row: {row}",
        "row: {row - (direction == 'UP') * (len(word) - 1)}",
    ),
    "sorts the words": ("for word in words", "for word in sorted(words)"),
    "trailing space": ("word not found", "word not found "),
    "chops the last character": (
        "input().split()",
        "__import__('sys').stdin.readline()[:-1].split()",
    ),
}

ENDS = "len(line) + 1)"
KNOWN = "if word in self.dictionary"
WORDS = 'self.words_in("".join(row).lower())'
LINES = "enumerate(self.grid)"
FITS = "if len(numbers) == FACTORS"
REPLY = ".strip().lower()"
ASKING = 'while reply not in ("y", "n")'


def numbers_lines_by_index(label):
    """Return the mistake of looking up the number of a row, or of a column."""
    return f"""
def scan_rows(self, label):
    lines = ["".join(row) for row in self.grid]
    for number, row in enumerate(self.grid):
        if label == {label!r}:
            number = lines.index("".join(row))
        for start, word in self.words_in("".join(row).lower()):
            print(f"{{label}} {{number}}: {{word}}")
            for index in range(start, start + len(word)):
                row[index] = row[index].upper()
"""


def places_product(position, step):
    """Return the mistake of looking up where a product in one direction starts."""
    return f"""
def runs(self):
    rows, columns = self.grid, transpose(self.grid)
    found = []
    for row in range(len(rows)):
        for column, value in enumerate(rows[row]):
            for step in STEPS:
                numbers = self.numbers_from(row, column, *step)
                if len(numbers) == FACTORS:
                    at = ({position}) if step == {step} else (row, column)
                    found.append((product(numbers), *at))
    return found
"""


STEPS = {"right": (0, 1), "down": (1, 0), "down-right": (1, 1), "down-left": (1, -1)}
# Each way to look a product's position up, and a direction in which twins would tie.
PRODUCT_POSITIONS = {
    "column by value": ("row, rows[row].index(value)", None),
    "row by value": ("columns[column].index(value), column", None),
    "row by index": ("rows.index(rows[row]), column", "right"),
    "column by index": ("row, columns.index(columns[column])", "down"),
}
PRODUCT_LOOKUPS = {
    f"{name}, going {way}": places_product(position, step)
    for name, (position, tying) in PRODUCT_POSITIONS.items()
    for way, step in STEPS.items()
    if way != tying
}

CSCI1040 = {
    **PRODUCT_LOOKUPS,
    "a word's row by index": numbers_lines_by_index("row"),
    "a word's column by index": numbers_lines_by_index("col"),
    "words of two letters": ("MIN_WORD = 3", "MIN_WORD = 2"),
    "no words of three letters": ("MIN_WORD = 3", "MIN_WORD = 4"),
    "misses the last letter": (ENDS, "len(line))"),
    "slices past the edge": (ENDS, "len(line) + 2)"),
    "no word over ten letters": (KNOWN, KNOWN + " and len(word) <= 10"),
    "reads backward too": (KNOWN, KNOWN + " or word[::-1] in self.dictionary"),
    "skips the last line": (LINES, "enumerate(self.grid[:-1])"),
    "assumes a square": (
        LINES,
        "enumerate(self.grid[: len(self.grid[0]) if label == 'col' else None])",
    ),
    "one word for each start": ("((start, word))", "((start, word)); break"),
    "lists a word once a line": (WORDS, f"{{f[1]: f for f in {WORDS}}}.values()"),
    "sorts by length": (WORDS, f"sorted({WORDS}, key=lambda f: len(f[1]))"),
    "sorts by end": (WORDS, f"sorted({WORDS}, key=lambda f: f[0] + len(f[1]))"),
    "sorts lines as text": (LINES, f"sorted({LINES}, key=lambda line: str(line[0]))"),
    "toggles case at crossings": (".upper()", ".swapcase()"),
    "loses the dictionary's last word": (
        "{row[0] for row in rows}",
        "{row[0] for row in rows[:-1]} | {''}",
    ),
    "no down-left": (", (1, -1)]", "]"),
    "no down": ("(1, 0), ", ""),
    "up-right for down-left": ("(1, -1)]", "(-1, 1)]"),
    "negative columns wrap": ("0 <= column < width", "column < width"),
    "columns wrap": ("row += down", "row = (row + down) % height"),
    "rows run on": (
        ONWARD,
        "row, column = divmod(row * width + column + right, width)",
    ),
    "misses the last window across": (
        FITS,
        FITS + " and (down or column + 4 < len(self.grid[0]))",
    ),
    "misses the last diagonal window": (
        FITS,
        FITS + " and (down, right, row + 4, column + 4)"
        " != (1, 1, len(self.grid), len(self.grid[0]))",
    ),
    "down-left stops short": (FITS, FITS + " and (right >= 0 or column > 3)"),
    "swaps row and column": ("(numbers), row, column", "(numbers), column, row"),
    "no leading zero": ("cell.zfill(digits)", "cell.lstrip('0')"),
    "takes yes for y": (REPLY, REPLY + "[:1]"),
    "small letters only": (REPLY, ".strip()"),
    "takes nothing for n": (
        f'reply = ""\n        {ASKING}',
        'reply = "?"\n        while reply not in "yn"',
    ),
    "asks only once": (ASKING, "if True"),
    "crashes on a missing file": ("except OSError", "except KeyError"),
}

MISTAKES = {"word_finder.py": CPE101, "puzzle.py": CSCI1040}


def edited(program, *changes):
    """Return the source of a program in model/, with some changes."""
    return reduce(_changed, changes, SOURCES[program])


def _changed(source, change):
    if isinstance(change, str):
        name = ast.parse(change).body[0].name
        nodes = ast.walk(ast.parse(source))
        functions = (node for node in nodes if isinstance(node, ast.FunctionDef))
        (old,) = (function for function in functions if function.name == name)
        new = textwrap.indent(change, " " * old.col_offset).strip()
        change = ast.get_source_segment(source, old), new
    assert source.count(change[0]) == 1, change[0]
    return source.replace(*change)


def wrong(program, mistake):
    """Return the source of a program with the named mistake."""
    return edited(program, MISTAKES[program][mistake])
