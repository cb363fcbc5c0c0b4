"""How `wordgrid solve` reads puzzles: right, or saying what is in doubt."""

import random
import re
from string import ascii_uppercase

import pytest

from layouts import saved
from support import SAVED_FORMS, sample
from wordgrid.common.course_files import funcs
from wordgrid.solve import layout
from wordgrid.solve.reading import reader

ROWS = ["CATSXQ", "ZOWLJK", "BVWYEE", "DOGMNP"]
GRID = "\n".join(ROWS)


def read(text, words_elsewhere=False):
    search, _ = reader.puzzle(
        funcs.decode(text.encode()), reader.Hints(words_elsewhere)
    )
    return ["".join(row) for row in search.board.rows], search.words, search.notes


def random_file(seed):
    """Return (text, rows, words, whether a blank line parts grid from words)."""
    rng = random.Random(seed)
    height, width = rng.randint(5, 14), rng.randint(5, 14)
    rows = ["".join(rng.choices(ascii_uppercase, k=width)) for _ in range(height)]
    lines = [row[1:] for row in rows] + ["".join(c) for c in zip(*rows)]
    words = [line[: rng.randint(4, 9)] for line in rng.sample(lines, 6)]
    words.insert(rng.randint(0, 6), "".join(rng.choices("QZ", k=rng.randint(4, 9))))
    words = [rng.choice([str.upper, str.lower, str.title])(word) for word in words]
    separator = rng.choice(["", "", "", " ", ",", ";", "\t", ", "])
    parts = [
        "\n".join(map(separator.join, rows)),
        rng.choice(["\n", ", "]).join(words),
    ]
    rng.shuffle(parts)
    gap = rng.choice(["\n", "\n\n"])
    title = rng.choice(["", "", "My first puzzle\n\n", "Puzzle\n\n"])
    return title + gap.join(parts), rows, words, gap == "\n\n"


def test_random_layouts_are_never_misread():
    doubts = 0
    for seed in range(600):
        text, rows, words, parted = random_file(seed)
        try:
            *reading, notes = read(text)
        except ValueError as error:
            assert not parted and "line " in str(error), text
            doubts += 1
            continue
        if reading != [rows, words]:
            # An absent word as long as a row, just below the grid, could be either.
            line = text.split("\n").index(words[0]) + 1
            assert not parted and reading == [[*rows, words[0]], words[1:]], text
            assert notes == [f"took line {line} for a row, not a word"], text
            doubts += 1
    assert doubts < 30


@pytest.mark.parametrize("is_decorated", [False, True])
def test_files_as_people_save_them(is_decorated):
    doubts = 0
    for seed in range(400):
        file = saved(seed, is_decorated)
        try:
            assert read(file.text)[:2] == (file.rows, file.words), file.text
        except ValueError as error:
            assert "--grid-lines" in str(error), file.text
            doubts += 1
    assert doubts < 5


@pytest.mark.parametrize("damage", [lambda row: row[1:], lambda row: row + row[0]])
def test_a_row_that_is_a_letter_out_is_refused_with_its_own_line(damage):
    for seed in range(300):
        file = saved(seed, damage=damage)
        with pytest.raises(ValueError, match=f"^line {file.damaged_line}:"):
            read(file.text)


def test_a_badly_cut_row_never_passes_in_silence():
    for seed in range(300):
        file = saved(seed, damage=lambda row: row[:-3])
        try:
            message = " ".join(read(file.text)[2])
        except ValueError as error:
            message = str(error)
        assert re.search(rf"line {file.damaged_line}\b", message), file.text


def test_any_text_is_read_or_refused_with_its_line():
    rng = random.Random(0)
    pieces = ["A", "ABC", "Abc", "A B", "A,B,C", "A,,C", "2 2", '"', "-", *"\n" * 5]
    for _ in range(3000):
        text = "A" + "".join(rng.choices(pieces, k=rng.randint(1, 12)))
        try:
            rows = read(text)[0]
        except ValueError as error:
            assert str(error).startswith("line "), text
        else:
            assert len(set(map(len, rows))) == 1, text


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_saved_forms(form):
    text = SAVED_FORMS[form](f"Pets\n\n{GRID}\n\ncat\nowl\ndog\n")
    assert read(text) == (ROWS, ["cat", "owl", "dog"], [])


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        ("cat owl dog", ["cat", "owl", "dog"]),
        ("cat owl\ndog emu", ["cat", "owl", "dog", "emu"]),
        ("cat s\nbarn owl", ["cat s", "barn owl"]),
        ("barn owl\ncat", ["barn owl", "cat"]),
        ("barn owl, cat", ["barn owl", "cat"]),
        ("Words:\n1. cat\n2) owl\n- dog", ["cat", "owl", "dog"]),
        ('Find: "cat";owl\tdog', ["cat", "owl", "dog"]),
        ("QXSTAC\nDOGMNP\nowl", ["QXSTAC", "DOGMNP", "owl"]),
        ("ferret\n\ncat", ["ferret", "cat"]),
    ],
)
def test_word_lists(typed, words):
    assert read(f"{GRID}\n\n{typed}") == (ROWS, words, [])


@pytest.mark.parametrize("title", ["Cats", "Kitten", "CAT\n", "P E T S\n", "4 6"])
def test_titles(title):
    grid = "\n".join(map(" ".join, ROWS)) if " " in title else GRID
    search = layout.parse(f"{title}\n{grid}\n\nowl")
    assert (search.title, search.words) == (title.strip(), ["owl"])


def test_the_cpe101_format():
    letters, words = sample("puzzle0").splitlines()
    rows = [letters[i : i + 10] for i in range(0, 100, 10)]
    for grid in (letters, " ".join(rows), " ".join(letters), "\n".join(rows)):
        assert read(f"{grid}\n{words}") == (rows, words.split(), [])
    one_a_line = "\n".join([*rows, "WAQHGTTWEE", "UNIX"])
    assert read(one_a_line) == (rows, ["WAQHGTTWEE", "UNIX"], [])


def test_one_row_or_one_column():
    assert read("xxcatxx\n\ncat")[:2] == (["xxcatxx"], ["cat"])
    assert read("c a t s\n\ncat")[:2] == (["cats"], ["cat"])
    assert read("x\nc\na\nt\n\ncat")[:2] == (list("xcat"), ["cat"])


def test_a_blank_line_inside_a_grid_file():
    assert read("CATSXQ\nZOWLJK\n\nBVWYEE\nDOGMNP", words_elsewhere=True)[0] == ROWS


REFUSED = {
    "is empty": "\n",
    "line 1: 'no grid here' is no row": "no grid here",
    "line 3: 'A B' has 2 cells instead of 3": "A B C\nD E F\nA B\n\ncab",
    "line 2: 'DE' in the grid": "A B C\nDE F G\nH I J\n\ncab",
    "line 2: 'D,E' has 2 cells instead of 3": "A,B,C\nD,E,\nG,H,I\n\ncab",
    "lines 1-2 or 4-5; name the lines with --grid-lines": "abc\ndef\n\nxyz\nuvw",
    "line 2: '\\?' in the grid": "ABC\nD?F\nGHI\n\ncab",
    "line 3: 'BVW YEE' is not like": GRID.replace("BVW", "BVW ") + "\n\ncat",
    "line 4: 'BVWYEE' may be a row": GRID.replace("\nB", "\n\nB") + "\n\ncat",
    "line 4: 'XYZ' may be a row or a word": "ABC\nDEF\nGHI\nXYZ\nAB",
    "line 1: 'Abcd' may be a title": "Abcd\nefgh\nijkl\n\nfg",
    "may be a 3x3 grid": "abcdefghi\n\nabc",
    "99 letters": sample("puzzle0")[1:],
    "limit of 1,000,000 cells": ("AB" * 300 + "\n") * 2000 + "\nCAT\nDOG",
    "line 500001: 'AB' is past the limit": "AB\n" * 500_001,
    "limit of 100,000 words": f"{GRID}\n\n" + "cat," * 100_001,
    "limit of 1,000 letters": f"{GRID}\n\ncat," + "a" * 1001,
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(message):
    with pytest.raises(ValueError, match=message):
        read(REFUSED[message])
