"""Right solutions: each is a program in tests/plain that chooses differently
where its handout leaves a choice."""

from mistakes import INSIDE, edited, only

CHOOSE = "min(placements(grid, word), key=rank, default=None)"
KNOWN = "if word in dictionary"

CPE101 = {
    "keeps its answers in a dict": ("word in words", "word in dict.fromkeys(words)"),
    "takes the last placement": (CHOOSE, CHOOSE.replace("min", "max")),
    "goes direction by direction": (CHOOSE, "next(iter(placements(grid, word)), None)"),
    "splits at single spaces": ("input().split()", "input().split(' ')"),
    "expects words that fit the grid": only("10 // (len(word) <= 10)"),
}

CSCI1040 = {
    "no word longer than a row": (KNOWN, KNOWN + " and len(word) <= len(grid[0])"),
    "takes the last greatest product": (
        "max(products(grid),",
        "max(products(grid)[::-1],",
    ),
    "lets a run stop at an edge": (
        f"if all({INSIDE} for r, c in cells):",
        f"if cells := [(r, c) for r, c in cells if {INSIDE}]:",
    ),
    "does not trim replies": (".strip().lower()", ".lower()"),
    "trusts the pattern of file names": (
        'name.startswith("word")',
        'name[:-6] == "word" and int(name[4:6]) > 0',
    ),
    "trusts the header": (
        "[line.split() for line in file][1:]",
        "[next(file).split() for _ in range(int(next(file).split()[0]))]",
    ),
}

CHOICES = {"word_finder.py": CPE101, "puzzle.py": CSCI1040}


def right(program, choice):
    """Return the source of a program that makes the named choice."""
    return edited(program, *CHOICES[program][choice])
