"""Wrong solutions: each is a program in tests/plain with one mistake made in it."""

from support import ROOT

BOUNDS = "0 <= r < len(grid) and 0 <= c < len(grid[0])"
CELL = "r, c = row + i * step[0], col + i * step[1]"
DIAGONAL = '"DIAGONAL": (1, 1),'
SPELLS = "if spells(grid, word, row, col, step)"
UNPACK = "name, row, col = place\n"


def only(condition):
    return SPELLS, f"{SPELLS} and ({condition})"


CPE101 = {
    "no diagonals": (DIAGONAL, ""),
    "no UP": ('"UP": (-1, 0),', ""),
    "searches down-left": (DIAGONAL, DIAGONAL + '"DIAGONAL ": (1, -1),'),
    "searches up-left": (DIAGONAL, DIAGONAL + '"DIAGONAL ": (-1, -1),'),
    "searches up-right": (DIAGONAL, DIAGONAL + '"DIAGONAL ": (-1, 1),'),
    "main diagonal only": only("step != (1, 1) or row == col"),
    "upper diagonals only": only("step != (1, 1) or row <= col"),
    "skips the shortest diagonals": only("step != (1, 1) or abs(row - col) < 8"),
    "skips the last row": only("step[0] or row < 9"),
    "skips the last column": only("step[1] or col < 9"),
    "no words of two letters": only("len(word) > 2"),
    "no words of ten letters": only("len(word) < 10"),
    "UP stops short of the top": only("name != 'UP' or row >= len(word)"),
    "BACKWARD stops short": only("name != 'BACKWARD' or col >= len(word)"),
    "tries a row's first match only": only(
        "name != 'FORWARD' or grid[row].find(word[0]) == col"
    ),
    "does not back up after a false start": only(
        "name != 'FORWARD' or not col or grid[row][col - 1] != word[0]"
    ),
    "negative rows wrap": (BOUNDS, BOUNDS.replace("0 <= r", "r")),
    "negative columns wrap": (BOUNDS, BOUNDS.replace("0 <= c", "c")),
    "searches one flat string": (CELL, CELL + "; r, c = divmod(r * 10 + c, 10)"),
    "joins the columns": (CELL, CELL + "; c, r = divmod(c * 10 + r, 10)"),
    "diagonals wrap": (CELL, CELL + "; c = c % 10 if step == (1, 1) else c"),
    "joins the diagonals": (
        CELL,
        CELL + "; r, c = (c - 10, c - 10 + col - row - 1) if step == (1, 1) "
        "and c > 9 and col > row else (r, c)",
    ),
    "an edge ends a match": (
        "return False\n        if grid",
        "return i > 3\n        if grid",
    ),
    "ignores the last letter": ("enumerate(word)", "enumerate(word[:-1])"),
    "swaps row and column": (UNPACK, "name, col, row = place\n"),
    "reports the far end of UP": (
        UNPACK,
        UNPACK[:-1] + "; row -= (name == 'UP') * (len(word) - 1)\n",
    ),
    "sorts the words": ("for word in words", "for word in sorted(words)"),
    "trailing space": ("word not found", "word not found "),
    "chops the last character": (
        "input().split()",
        "__import__('sys').stdin.readline()[:-1].split()",
    ),
}

ENDS = "range(start + shortest, len(row) + 1)"
FOUND = "return found"
INSIDE = "0 <= r < height and 0 <= c < width"
RUN = "runs.append((product, row, col))"
REPLY = ".strip().lower()"

CSCI1040 = {
    "words of two letters": ("shortest=3", "shortest=2"),
    "no words of three letters": ("shortest=3", "shortest=4"),
    "misses the last letter": (ENDS, ENDS.replace(" + 1", "")),
    "slices past the edge": (ENDS, ENDS.replace(" + 1", " + 2")),
    "no word over ten letters": (
        "if word in dictionary",
        "if word in dictionary and len(word) <= 10",
    ),
    "reads backward too": (
        "if word in dictionary",
        "if word in dictionary or word[::-1] in dictionary",
    ),
    "skips the last line": ("enumerate(rows)", "enumerate(rows[:-1])"),
    "assumes a square": ("list(zip(*grid))", "list(zip(*grid))[: len(grid)]"),
    "one word for each start": ("start, word))", "start, word)); break"),
    "lists a word once a line": (
        FOUND,
        "return {(f[0], f[1], f[3]): f for f in found}.values()",
    ),
    "sorts by length": (
        FOUND,
        "return sorted(found, key=lambda f: (f[0] == 'col', f[1], len(f[3])))",
    ),
    "sorts by end": (
        FOUND,
        "return sorted(found, key=lambda f: (f[0] == 'col', f[1], f[2] + len(f[3])))",
    ),
    "sorts lines as text": (
        FOUND,
        "return sorted(found, key=lambda f: (f[0] == 'col', str(f[1])))",
    ),
    "toggles case at crossings": (".upper()", ".swapcase()"),
    "loses the dictionary's last word": (
        "if word in dictionary",
        "if word in dictionary and word != max(dictionary, key=lambda w: (len(w), w))",
    ),
    "no down-left": (", (1, -1)]", "]"),
    "no down": ("(1, 0), ", ""),
    "up-right for down-left": ("(1, -1)]", "(-1, 1)]"),
    "negative columns wrap": (INSIDE, INSIDE.replace("0 <= c", "c")),
    "columns wrap": ("(row + i * down, col", "((row + i * down) % height, col"),
    "rows run on": (
        "(row + i * down, col + i * right)",
        "divmod((row + i * down) * width + col + i * right, width)",
    ),
    "misses the last window across": (
        RUN,
        f"down or col + 4 == width or {RUN}; down and {RUN}",
    ),
    "misses the last diagonal window": (
        RUN,
        f"(down, right, row + 4, col + 4) == (1, 1, height, width) or {RUN}",
    ),
    "down-left stops short": (RUN, f"(right < 0 and col == 3) or {RUN}"),
    "swaps row and column": (RUN, "runs.append((product, col, row))"),
    "no leading zero": ("cell.zfill(2)", "str(int(cell))"),
    "takes yes for y": (REPLY, REPLY + "[:1]"),
    "small letters only": (REPLY, ".strip()"),
    "takes nothing for n": ('not in ("y", "n")', 'is None or reply not in "yn"'),
    "asks only once": ('while reply not in ("y", "n")', "if True"),
    "crashes on a missing file": ("except OSError", "except KeyError"),
}

MISTAKES = {"word_finder.py": CPE101, "puzzle.py": CSCI1040}


def edited(program, old, new):
    """Return the source of a program in tests/plain, with one change."""
    source = next(ROOT.glob(f"model/*/{program}")).read_text()
    assert source.count(old) == 1, old
    return source.replace(old, new)


def wrong(program, mistake):
    """Return the source of a program with the named mistake."""
    return edited(program, *MISTAKES[program][mistake])
