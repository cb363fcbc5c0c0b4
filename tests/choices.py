"""Right solutions: each is a program in model/ that chooses differently
where its handout leaves a choice."""

from mistakes import FITS, REPLY, edited, only

PLACES = "place in all_places(grid)"

CPE101 = {
    "keeps its answers in a dict": ("word in words", "word in dict.fromkeys(words)"),
    "takes the last placement": (PLACES, "place in reversed(all_places(grid))"),
    "goes direction by direction": (PLACES, "place in sorted(all_places(grid))"),
    "splits at single spaces": ("input().split()", "input().split(' ')"),
    "expects words that fit the grid": only("10 // (len(word) <= 10)"),
}

CSCI1040 = {
    "no word longer than a row": (
        "        self.dictionary = dictionary",
        "        self.dictionary = {w for w in dictionary if len(w) <= len(grid[0])}",
    ),
    "takes the last greatest product": ("run[0] > best[0]", "run[0] >= best[0]"),
    "lets a run stop at an edge": (FITS, "if numbers"),
    "does not trim replies": (REPLY, ".lower()"),
    "trusts the pattern of file names": (
        'name.startswith("word")',
        'name[:-6] == "word" and int(name[4:6]) > 0',
    ),
    "trusts the header": (
        "file.readlines()",
        "[top := next(file)] + [next(file) for _ in range(int(top.split()[0]))]",
    ),
}

CHOICES = {"word_finder.py": CPE101, "puzzle.py": CSCI1040}


def right(program, choice):
    """Return the source of a program that makes the named choice."""
    return edited(program, CHOICES[program][choice])
