"""The reader's rules, each with a small file that needs it. / is a line end."""

import json

import pytest

from support import sample
from wordgrid.solve.reading import reader
from wordgrid.solve.reading.reader import Hints

GRID = "CATSXQ/ZOWLJK/BVWYEE/DOGMNP"
SPACED = "/".join(map(" ".join, GRID.split("/")))
SQUARE = "CATX/XOXQ/ZXWX/DOGX"
TEN = "/".join(sample("puzzle0")[n : n + 10] for n in range(0, 100, 10))
SMALL = "CAT/DOG"


def read(text, *hints):
    search, left_out = reader.puzzle(text.replace("/", "\n"), Hints(*hints))
    return search._replace(board="/".join(map("".join, search.board.rows))), left_out


DECORATED = [
    "```text/CAT/DOG/```",
    "+---+/|CAT|/|DOG|/+---+",
    "│C│A│T│/├─┼─┼─┤/│D│O│G│",
    "| | 1 | 2 | 3 |/|-|-|-|-|/| 1 | C | A | T |/| 2 | D | O | G |",
    "|**C**|**A**|T|/|D|O|G|",
    "#####/#CAT#/#DOG#/#####",
    "> C A T/> D O G",
    "C-A-T/D-O-G",
    "grid = [/  ['C', 'A', 'T'],/  ['D', 'O', 'G'],/]",
    "char[][] g = {{'C','A','T'},/ {'D','O','G'}};",
    "[['C', 'A', 'T'], ['D', 'O', 'G']]",
    "grid = ['CAT', 'DOG']",
    '"CAT",/"DOG"',
    "1 C A T/2 D O G",
    "0: CAT/1: DOG",
    "01 C A T 01/02 D O G 02",
    "  A B C/1 C A T/2 D O G",
    ",0,1,2/0,C,A,T/1,D,O,G",
    "2 3/C A T/D O G",
    "C,A,T,/D,O,G,",
    ",C,A,T/D,O,G",
    "C\t\tA\t\tT/D\t\tO\t\tG",
    " C A  T/D O G",
    "{{'C','A','T'}, {'D','O','G'}}",
    "0 1 2/C A T/D O G",
]


@pytest.mark.parametrize("typed", DECORATED)
def test_decoration(typed):
    search, _ = read(f"{typed}//cat")
    assert search[1:] == (SMALL, ["cat"], [])


# A file, and its grid and title.
GRIDS = {
    "a title as wide as the rows, set apart": (
        "PETS//CATS/XOZR/EYWS//CAT/COW",
        "CATS/XOZR/EYWS",
        "PETS",
    ),
    "a title of two words above spaced rows": (
        "MY PET/C A T X X/X X X X Q//CAT",
        "CATXX/XXXXQ",
        "MY PET",
    ),
    "a spaced title above a square": (
        "P E T//C A T/D O G/X Y Z//cat",
        "CAT/DOG/XYZ",
        "P E T",
    ),
    "a first row set apart, which completes the square": (
        "C A T//D O G/X Y Z//cat",
        "CAT/DOG/XYZ",
        "",
    ),
    "a Markdown heading": ("# Pets//CAT/DOG//cat", SMALL, "Pets"),
    "a title in capitals above small rows": (
        "PETS/catx/xdog//cat",
        "catx/xdog",
        "PETS",
    ),
    "a title whose words are in the grid": (
        "Cats and Dogs//CATS/DOGS//cats",
        "CATS/DOGS",
        "Cats and Dogs",
    ),
    "a label below the title": ("Pets/Grid:/CAT/DOG//cat", SMALL, "Pets"),
    "counts above the grid": ("2/3/CAT/DOG//cat", SMALL, ""),
    "a title and no list": ("Pets//CAT/DOG", SMALL, "Pets"),
    "a list as even as the grid": (
        "Word Search/BANKS/PAWED/SPIHW/PSHAV/APXEJ//BANKS/PAWED/WHIPS/TREAT",
        "BANKS/PAWED/SPIHW/PSHAV/APXEJ",
        "Word Search",
    ),
    "a longer list above the grid": (
        "emus/yaks/cats/eels/hens//CATSX/XDOGQ",
        "CATSX/XDOGQ",
        "",
    ),
    "rows typed in groups": ("CAT SXQ/ZOW LJK//cats/owl", "CATSXQ/ZOWLJK", ""),
    "a blank line inside a square": ("CATX/XOXQ//ZXWX/DOGX//cat", SQUARE, ""),
    "a word as long as a row, set apart": (f"{SQUARE}//BIRD//cat", SQUARE, ""),
    "a word as long as a row, just below a square": (
        f"{SQUARE}/XGOD/COW/CAT",
        SQUARE,
        "",
    ),
    "a word as long as a row, just above a square": (
        f"COW/CAT/XGOD/{SQUARE}",
        SQUARE,
        "",
    ),
    "a word as long as a row, in another case": (f"{SQUARE}/bird/cat", SQUARE, ""),
    "a tiny square with its list just below": (
        "CAT/XOX/ZXW/COW/TAC",
        "CAT/XOX/ZXW",
        "",
    ),
    "a square on one line, with a word just below": (
        "CATXOXZXW/COW",
        "CAT/XOX/ZXW",
        "",
    ),
    "a square on one line, shown by its word": ("CATXOXZXW//COW", "CAT/XOX/ZXW", ""),
    "one row, shown by its word": ("XXCROWXXX//CROW", "XXCROWXXX", ""),
    "a hundred letters are a square": (f"{TEN.replace('/', '')}//WEECBM", TEN, ""),
    "a grid of digits": ("1 2 3/4 5 6/7 8 9//123/159", "123/456/789", ""),
    "digits that only look like row numbers": ("1 A 3/2 B 6//1A3", "1A3/2B6", ""),
    "packed letters and digits": ("A1B/234/D4E//A1B", "A1B/234/D4E", ""),
    "a first column that spells ABC": ("A X X/B X X/C X X//abc", "AXX/BXX/CXX", ""),
    "lettered rows under column numbers": (
        "  1 2 3/A C A T/B D O G/C X Y Z//cat",
        "CAT/DOG/XYZ",
        "",
    ),
    "words beside the rows": ("C A T   cat/D O G   dog/X Y Z", "CAT/DOG/XYZ", ""),
    "a shape in CSV": (",C,A,T,/X,D,O,G,X/X,H,E,N,X//CAT", " CAT /XDOGX/XHENX", ""),
    "a shape in CSV without its last empty fields": (
        ",C,A,T/,,B/X,D,O,G,X//CAT",
        " CAT /  B  /XDOGX",
        "",
    ),
    "a numbered row of dots": ("1 C A T/2 . . ./3 D O G//cat", "CAT/   /DOG", ""),
    "numbers that do not count from 1": ("5 A B/6 C D//abc", "5AB/6CD", ""),
    "rows of digits that start 1, 2, 3": ("1 5 7/2 4 4/3 9 9//157", "157/244/399", ""),
    "column numbers that are one too many for lettered rows": (
        "1 2 3/A X X/B X X/C X X//abc",
        "AXX/BXX/CXX",
        "",
    ),
    "a title above a column that spells ABC": (
        "my own grid/A X X X/B X X X/C X X X//abc",
        "AXXX/BXXX/CXXX",
        "my own grid",
    ),
    "two rows are too few for letter labels": ("1 2/A C D/B E F//cd", "ACD/BEF", "1 2"),
    "a first row set apart, in a wide grid": (
        "C A T S//D O G S/X Y Z Z//cat",
        "CATS/DOGS/XYZZ",
        "",
    ),
    "a row set apart below a title": (
        "Pets//C A T//D O G/X Y Z/Q Q Q//cat",
        "CAT/DOG/XYZ/QQQ",
        "Pets",
    ),
    "a key in another case": ("C A T/D O G//c a t/d o g//cat", SMALL, ""),
    "a capitalised first row below a title": (
        "Pets//Abcd/efgh/ijkl//efg",
        "Abcd/efgh/ijkl",
        "Pets",
    ),
    "rows in mixed case": ("Abcd/eFgh/ijKl//efg", "Abcd/eFgh/ijKl", ""),
    "a first row in mixed case": ("cAtX/XDOG/QQQQ//dog", "cAtX/XDOG/QQQQ", ""),
    "absent words as long as the rows": (f"{GRID}//FERRET/BADGER/CAT", GRID, ""),
    "an absent word in a paragraph of its own": (f"{GRID}//CAT//FERRET", GRID, ""),
    "a row repeated in a spaced list": (
        "JZV/KXV/JOG/KQX/VZZ/JOG ROOTS",
        "JZV/KXV/JOG/KQX/VZZ",
        "",
    ),
    "a tiny grid and a long even list": (
        f"CAT/DOG//{'/'.join(f'ferre{c}' for c in 'abcdefgh')}/cat",
        SMALL,
        "",
    ),
    "two spaced rows of a hundred": (
        f"{' '.join('A' * 100)}/{' '.join('B' * 100)}",
        f"{'A' * 100}/{'B' * 100}",
        "",
    ),
    "one spaced row of nearly a hundred": (f"{' '.join('C' * 95)}//cat", "C" * 95, ""),
    "one long row with its list set apart": (f"{'C' * 45}//cat", "C" * 45, ""),
    "a word as long as a row, just below one line of a hundred": (
        f"{TEN.replace('/', '')}/STRAWBERRY",
        TEN,
        "",
    ),
    "a spaced title that is wider than the rows": (
        "P E T S//C A T/D O G//cat",
        SMALL,
        "P E T S",
    ),
    "a phrase of short words below spaced rows": ("C A T/D O G//AB C", SMALL, ""),
    "counts just below the grid": ("C A T/D O G/2 3//cat", SMALL, ""),
    "dots just below delimited rows": ("C,A,T/D,O,G/.../cat", SMALL, ""),
    "rows indented unevenly": ("  C A T/ D O G/X Y Z//cat", "CAT/DOG/XYZ", ""),
    "stray commas at the ends of rows": (
        ",C,A,T,/,D,O,G/X,Y,Z//cat",
        "CAT/DOG/XYZ",
        "",
    ),
    "a dot in a spaced row": ("C A T ./D O G S//cat", "CAT /DOGS", ""),
    "a title as wide as the rows, and no list": (
        "PETS//CATS/XOZR/EYWS",
        "CATS/XOZR/EYWS",
        "PETS",
    ),
    "a square on one line, and a word nearly as long": (
        "CATXOXZXW/FERRETED/COW",
        "CAT/XOX/ZXW",
        "",
    ),
    "dots in packed rows": ("CAT./.DOG//CAT", "CAT / DOG", ""),
    "empty fields at opposite ends": ("C,A,T,/,D,O,G//CAT", "CAT / DOG", ""),
    "a row of nothing but dots": ("CAT./..../.DOG//CAT", "CAT /    / DOG", ""),
    "an empty margin, and an empty column inside": (".CA.T/.DO.G//ca", "CA T/DO G", ""),
    "a triangle": ("    B/  C A T/X D O G X//emu", "  B  / CAT /XDOGX", ""),
    "a shape with one short row": (
        "  C A T/X D O G X/X H E N X//CAT",
        " CAT /XDOGX/XHENX",
        "",
    ),
}


@pytest.mark.parametrize("name", GRIDS)
def test_the_grid(name):
    text, grid, title = GRIDS[name]
    search, _ = read(text)
    assert (search.board, search.title) == (grid, title)


# What follows a grid, the words in it, and how many lines are left out.
LISTS = [
    ("Find these words: CAT, DOG", "CAT,DOG", 0),
    ("Find words going E, and S:/CAT, DOG//Answer Key: CAT E @ (1, 1)", "CAT,DOG", 2),
    ("2/CAT/DOG", "CAT,DOG", 1),
    ("Szavak/------/cat/dog", "cat,dog", 1),
    ("cat/-----/dog", "cat,dog", 0),
    ("## Szavak/cat/dog", "cat,dog", 1),
    ("[szavak]/cat/dog", "cat,dog", 1),
    ("== szavak ==/cat/dog", "cat,dog", 1),
    ("WORDS/CAT/DOG", "CAT,DOG", 1),
    ("Szavak/CAT/DOG", "CAT,DOG", 1),
    ("szavak/- cat/- dog", "cat,dog", 1),
    ("szavak/cat, dog, owl", "cat,dog,owl", 1),
    ("Keresd meg/cat/dog", "cat,dog", 1),
    ("Emu/cat/dog", "Emu,cat,dog", 0),
    ("- Emu/- CAT/- DOG", "Emu,CAT,DOG", 0),
    ("cat/dog//emu/yak", "cat,dog,emu,yak", 0),
    ("cat/the big bad wolf/dog/sea horse", "cat,the big bad wolf,dog,sea horse", 0),
    ("cat/dog/Good luck", "cat,dog", 1),
    ("cat/dog//good luck", "cat,dog", 1),
    ("cat/dog/have fun.", "cat,dog", 1),
    ("cat/St. Bernard./dog", "cat,St. Bernard.,dog", 0),
    ("cat/dog/www.example.com", "cat,dog", 1),
    ("cat/dog/level: easy", "cat,dog", 1),
    ("cat/dog//by example - 2026", "cat,dog", 1),
    ("cat/dog//viel spaß beim suchen", "cat,dog", 1),
    ("cat/dog//* Words can go S, JK, and, E.", "cat,dog", 1),
    ("Find the CAT and the DOG in the grid/cat/dog", "cat,dog", 1),
    ("emu/Look for them all.", "emu", 1),
    ("red fox     big owl/cat         dog", "red fox,big owl,cat,dog", 0),
    ("cat  dog, barn  owl", "cat,dog,barn  owl", 0),
    ("1. cat    2. dog", "cat,dog", 0),
    ("1.cat 2. emu", "cat,emu", 0),
    ("- [ ] cat/- [x] dog", "cat,dog", 0),
    ("| cat | dog |/|-|-|/| emu | owl |", "cat,dog,emu,owl", 0),
    ("words = ['cat', 'dog']", "cat,dog", 0),
    ("cat, owl, and dog", "cat,owl,dog", 0),
    ("cat, dog and emu", "cat,dog,emu", 0),
    ("a) cat", "cat", 0),
    ("1 cat", "cat", 0),
    ("a) cat/b) emu", "cat,emu", 0),
    ("1 emu/2 cat s/3 dog", "emu,cat s,dog", 0),
    ("word,meaning/cat,a pet/emu,a big bird", "cat,emu", 1),
    ("set,de,en/week1,Hund,dog/week1,Emu,emu/week1,Katze,cat", "dog,emu,cat", 1),
    ("| Word | Clue |/|-|-|/| **cat** | a pet |//Bring a pencil on Monday", "cat", 2),
    ("**cat**: a pet", "cat", 0),
    ("Hund: dog/Katze: cat/Eule: owl", "dog,cat,owl", 0),
    ("Week 1/cat/dog//Week 2/owl", "cat,dog,owl", 2),
    ("cat, salt and pepper", "cat,salt and pepper", 0),
    ("cat emu yak eel hen", "cat,emu,yak,eel,hen", 0),
    ("cat emu", "cat,emu", 0),
    ("ferret/cat dog", "ferret,cat,dog", 0),
    ("cat dog owl/emu yak eel hen", "cat,dog,owl,emu,yak,eel,hen", 0),
    ("dog m/cat s", "dog m,cat s", 0),
    ("barn owl/sea cat", "barn owl,sea cat", 0),
    ("CAT (3)/OWL (3)/EMU (3)", "CAT,OWL,EMU", 0),
    ("cat (0,0)(0,2)  dog (3,0)(3,2)", "cat,dog", 0),
    ("cat NE @ (1, 1)/dog SW @ (4, 1)", "cat,dog", 0),
    ("CAT - a pet/EMU - big, and fast", "CAT,EMU", 0),
    ("CAT: a pet/OWL: a bird/EMU: big", "CAT,OWL,EMU", 0),
    ("cat/dog (a pet)", "cat,dog", 0),
    ("Pets: cat, dog/Birds: owl, emu/Fish: cod", "cat,dog,owl,emu,cod", 0),
    ("cat/dog//Answers/cat 0 0 right/dog 3 0 right", "cat,dog", 3),
    ("cat/dog//Answers:/CAT/DOG", "cat,dog", 3),
    ("Szavak：cat、dog", "cat,dog", 0),
    ("cat/dog//Again: cat, dog", "cat,dog", 1),
    ("cat - a pet (furry)/dog - another (loud)", "cat,dog", 0),
    ("cat (a pet), dog (another)", "cat,dog", 0),
    ("cat/dog/emu.", "cat,dog,emu.", 0),
    ("c a ts, emu", "c a ts,emu", 0),
    ("cat, dog, emu (big)", "cat,dog,emu (big)", 0),
    ("cat  s, emu", "cat  s,emu", 0),
    ("cat dog, emu", "cat dog,emu", 0),
    ("cat/ca do", "cat,ca do", 0),
    ("owl/cat emu/dog yak", "owl,cat emu,dog yak", 0),
    ("emu/cat yak/dog eel", "emu,cat yak,dog eel", 0),
    ("Emu the Big Bird", "Emu the Big Bird", 0),
    ("cat dog owl.", "cat,dog,owl.", 0),
    ("cat/dog/-----/good luck", "cat,dog", 1),
    ("| cat | dog |/| owl | cat |/|-|-|/| sea emu |", "cat,dog,owl,cat,sea emu", 0),
    ("cat/dog//sea emu/big yak/red eel", "cat,dog,sea emu,big yak,red eel", 0),
    ("emu (big)/cat (small)/dog (loud)", "emu,cat,dog", 0),
    ("emu (big)/yak (hairy)", "emu,yak", 0),
    ("Cat/DOG/OWL", "Cat,DOG,OWL", 0),
    ("Emu, Yak/CAT/DOG", "Emu,Yak,CAT,DOG", 0),
    ("Emu/CAT", "Emu,CAT", 0),
    ("emu/CAT/DOG", "emu,CAT,DOG", 0),
    ("Emu/YAK/EEL", "Emu,YAK,EEL", 0),
    ("cat/sea Emu", "cat,sea Emu", 0),
    ("cat/emu (big)/dog", "cat,emu,dog", 0),
    ("cat/cat (0, 0)/dog", "cat,dog", 1),
    ("cat/dog//emu, yak, eel, hen", "cat,dog,emu,yak,eel,hen", 0),
    ("cat/dog//birds: emu, hen", "cat,dog,emu,hen", 0),
    ("Pets: cat, dog//Level: easy", "cat,dog", 1),
    ("owl/cat emu dog cats", "owl,cat,emu,dog,cats", 0),
    ("cat/dog//cat", "cat,dog,cat", 0),
    ("cat/dog//Solution/CAT.../....../....../DOG...", "cat,dog", 5),
]


@pytest.mark.parametrize(("typed", "words", "skipped"), LISTS)
def test_the_list(typed, words, skipped):
    search, left_out = read(f"{GRID}//{typed}")
    assert (search.board, search.words) == (GRID, words.split(","))
    assert len(left_out) == skipped
    if "Solution" not in typed:
        listed, left_out = reader.word_list(typed.replace("/", "\n"), board())
        assert (listed, len(left_out)) == (words.split(","), skipped)


def board():
    return reader.puzzle(GRID.replace("/", "\n"), Hints())[0].board


@pytest.mark.parametrize(
    ("text", "elsewhere", "words"),
    [
        (f"cat//{GRID}", False, ["cat"]),
        (f"emu//{GRID}", False, ["emu"]),
        (f"cat//{GRID}//emu", False, ["emu"]),
        (f"cat/dog//{GRID}//owl", False, ["cat", "dog", "owl"]),
        (f"Pets/Easy//{GRID}//emu", False, ["emu"]),
        (f"cat dog//{GRID}//Good luck to you", False, ["cat", "dog"]),
        (f"Pets/Easy//{GRID}//emu", True, []),
        (f"{GRID}//cat", True, ["cat"]),
        (
            f"{SPACED}//C A T . . ./. . . . . ./. . . . . ./. . . . . .//cat",
            False,
            ["cat"],
        ),
        ("C,A,T,S,,cat/Z,O,W,L,,owl", False, ["cat", "owl"]),
        ("2 4/CATX/XDOG/2/CAT/DOG", False, ["CAT", "DOG"]),
        ("y a k/o w e//1. yak/2. owe", False, ["yak", "owe"]),
        (f"{TEN}//UNIX//{TEN}", False, ["UNIX"]),
        (f"emu//{GRID}", True, []),
        (f"emu//{GRID}//yak", False, ["yak"]),
        ("A1B/2C3/D4E//A1B/123", False, ["A1B", "123"]),
        ("CAT/DOG//CAT/DOG", False, ["CAT", "DOG"]),
        ("CATXOXZXW/emu yak", False, ["emu", "yak"]),
    ],
)
def test_where_the_list_is(text, elsewhere, words):
    assert read(text, elsewhere)[0].words == words


NOTES = {
    "took the gap in line 2 for an empty cell": "A,B,C/D,,F//cab",
    "took line 1 for a title or word, not a row": f"PETS/{GRID}//cat",
    "took line 5 for a word, not a row": f"{GRID}/EMU/CAT",
    "took line 4 for a row, not a word": f"{GRID}/CATS",
    "took the grid to start at line 1, not 4": "abc/def//xyz/uvw/rst",
}


@pytest.mark.parametrize("note", NOTES)
def test_a_narrow_choice_gets_a_note(note):
    assert read(NOTES[note])[0].notes == [note]


@pytest.mark.parametrize(
    "text",
    [f"{GRID}/DOGM/CAT", f"{GRID}//emu", f"{SPACED}/FERRET/CAT", "CAT./XDOG//cat"],
)
def test_a_clear_choice_gets_none(text):
    assert read(text)[0].notes == []


REFUSED = {
    "line 11: 'STRAWBERRY' may be a row or a word": f"{TEN}/STRAWBERRY/UNIX VIM",
    "line 1: 'PETZ' may be a title or a row": "PETZ/CATX/XOXX/XXWX/DOGX/CAT/DOG",
    "line 2: 'CROCODILE' may be a row": "CATXOXXXW/CROCODILE/CAT",
    "line 3: 'BVW' is not like": GRID.replace("BVWYEE", "BVW") + "//cat/dog",
    "line 4: 'DOG' is not like": GRID[:-3] + "//cat",
    "line 3: 'BV' is not like": f"QWERTY/ZO/BV/{GRID}//dog",
    "line 4: 'D' is not like": GRID[:-5] + "/cat",
    "line 5: 'EMUSX' is not like": f"{GRID}/EMUSX/CAT",
    "line 3: 'D E' has 2 cells": "A B C/X Y Z/D E//cab",
    "line 1: 'P E' has 2 cells": "P E/A B C/X Y Z//cab",
    "line 3: 'DE F' is not like": "A B C/X Y Z/DE F//cab",
    "line 3: 'oops' is not like": "A B C/X Y Z/oops/D E F//abc",
    "line 1: 'P E T' has 3 cells": "  P E T/A B C D E/V W X Y Z//abc",
    "line 2: 'D   F' has 2 cells": "A B C/D   F/G H I//abc",
    "line 1: 'AB CDE F' may start a grid": "AB CDE F/GH IJK L//abc/hij",
    "has 45 letters, which make no square": "A" * 45 + "/cat",
    "line 1: 'P E T S' has 4 cells": "P E T S/C A T/D O G",
    "line 4: 'X Y' has 2 cells": "C A T/D O G//X Y//cat",
    "line 3: 'X Y' has 2 cells": "Q Q Q//X Y//C A T/D O G/Z Z Z//cat",
    "line 1: 'A B' has 2 cells": "A B/C D E F/G H I J/K L M N//cde",
    "line 2: 'E F G' has 3 cells": "A B C D/ E F G/H I J K/ L M N O//abc",
    "has 95 letters, which make no square": "A" * 95 + "//cat",
    "line 2: 'HI' in the grid": "A B C D/E F G  HI/J K L M//abc",
    "cells instead of 5": "  A B C/ D E/F G H I J/K L M N O//abc",
    "line 1: '...' is no row": ".../...",
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(message):
    with pytest.raises(ValueError, match=message):
        read(REFUSED[message])


@pytest.mark.parametrize(
    ("text", "grid_lines", "word_lines", "grid", "words"),
    [
        (f"{GRID}/EMUSX/CAT", range(1, 5), None, GRID, ["EMUSX", "CAT"]),
        (f"{GRID}/EMUSX/CAT", None, range(5, 7), GRID, ["EMUSX", "CAT"]),
        ("AB CDE/FGH IJ//abc", range(1, 3), None, "ABCDE/FGHIJ", ["abc"]),
        ("2 3/C A T/D O G//cat", range(1, 4), None, SMALL, ["cat"]),
        ("CATXOXXXW/CROCODILE", range(1, 2), None, "CAT/XOX/XXW", ["CROCODILE"]),
        ("C A T S//cat", range(1, 2), None, "CATS", ["cat"]),
    ],
)
def test_named_lines(text, grid_lines, word_lines, grid, words):
    assert read(text, False, "", grid_lines, word_lines)[0][1:3] == (grid, words)


@pytest.mark.parametrize("gap", ["/", "//"])
def test_a_word_that_no_listed_word_needs_is_the_title(gap):
    search, left_out = read(f"RABBIT/{GRID}{gap}OWL/DOG")
    assert search[:3] == ("RABBIT", GRID, ["OWL", "DOG"]) and not left_out
    assert "took 'RABBIT' on line 1 for the title" in search.notes[0]
    assert read(f"RABBIT/{GRID}", True)[0].notes == [
        "took line 1 for a row, not a title"
    ]
    assert read(f"RABBIT/{GRID}", True, "owl")[0].board == GRID
    assert read(f"RABBIT/{GRID}{gap}OWL/RCZ")[0].board == f"RABBIT/{GRID}"


def test_a_row_that_any_placement_uses_is_no_title():
    assert read("SNOW/NNXO/OXON/WONS//SNOW")[0].board == "SNOW/NNXO/OXON/WONS"
    assert read(f"RABBIT/{GRID}//OWL/RC")[0].board == f"RABBIT/{GRID}"


@pytest.mark.parametrize(("word", "is_noted"), [("BAT", True), ("HQB", False)])
def test_a_row_too_many_for_a_square_may_be_a_title(word, is_noted):
    rows = "HALLOWEEN/" + "QXZJKVQXZ/" + "BATXZJKVQ/" * 8
    notes = " ".join(read(f"{rows}/{word}")[0].notes)
    assert ("may be a title" in notes and "--grid-lines 2-10" in notes) == is_noted


def test_named_lines_must_still_make_a_grid():
    with pytest.raises(ValueError, match="line 3: 'AB' has 2 cells instead of 3"):
        read("CAT/DOG/AB", False, "", range(1, 4))


def test_words_from_elsewhere_are_evidence():
    assert read("emus/yaks/eels//CAT/DOG", True, "cat")[0].board == SMALL


@pytest.mark.parametrize(
    ("data", "grid", "words"),
    [
        ({"a": ["cat"], "b": [[*"CAT"], [*"DOG"]]}, SMALL, ["cat"]),
        ({"a": ["CAT", "DOG"], "b": ["CATX", "XDOG"]}, "CATX/XDOG", ["CAT", "DOG"]),
        ({"a": {"b": "C A T\nD O G", "c": {"cat": 1}}}, SMALL, ["cat"]),
        ({"a": ["CAT", "DOG"], "b": "cat, dog"}, SMALL, ["cat", "dog"]),
        ({"a": ["CAT", "DOG"], "b": {"rows": 2}}, SMALL, []),
        ({"a": ["CAT", "DOG"], "b": [{"c": "E", "d": "cat"}]}, SMALL, ["cat"]),
        ({"a": ["CAT", "DOG"], "b": ["ferret", "emu"]}, SMALL, ["ferret", "emu"]),
        (
            {"a": ["CAT", "DOG"], "b": ["cat"], "c": ["cat", "yaks"]},
            SMALL,
            ["cat", "yaks"],
        ),
        ({"a": ["CAT", "...", "..."], "b": ["CAT", "DOG", "XYZ"]}, "CAT/DOG/XYZ", []),
        ([{"a": ["CAT", "DOG"], "b": ["cat"]}], SMALL, ["cat"]),
        ([["C", "A", None], ["", "O", "G"]], "CA / OG", []),
    ],
)
def test_json(data, grid, words):
    assert read(json.dumps(data))[0][1:3] == (grid, words)


def test_json_with_a_title_or_only_words():
    assert read('{"title": "Pets\\u001b", "a": ["CAT"]}')[0].title == "Pets "
    assert reader.word_list('{"a": ["cat", "emu"]}', board()) == (["cat", "emu"], [])


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ({"a": [1, 2]}, "holds no grid"),
        ({"a": ["CATX", "XDO", "QQQQ"], "b": ["CAT", "EMU"]}, "row 2 of the JSON grid"),
        ([["C", "AT"], ["D", "O"]], "'AT' in the grid"),
        (["A" * 1001] * 1000, "1,000,000 cells"),
        ({"a": ["CAT", "DOG"], "b": ["c\at", "emus"]}, "control character"),
    ],
)
def test_bad_json(data, message):
    with pytest.raises(ValueError, match=message):
        read(json.dumps(data))


def test_a_short_last_row_is_refused_when_the_words_are_elsewhere():
    with pytest.raises(ValueError, match="line 4: 'DOG' is not like"):
        read(GRID[:-3], True)


CLOSE_CALLS = [*map(json.loads, sample("tests/solve/close_calls.jsonl").splitlines())]


@pytest.mark.parametrize("case", CLOSE_CALLS, ids=lambda case: case["rule"])
def test_close_calls(case):
    """The grid, the words and the damaged line are those that went into the file."""
    hints = Hints("word file" in case, case.get("word file", ""))
    if "refused at" in case:
        with pytest.raises(ValueError, match=f"^{case['refused at']}:"):
            reader.puzzle(case["file"], hints)
        return
    search, _ = reader.puzzle(case["file"], hints)
    words = search.words + reader.word_list(hints.other_text, search.board)[0]
    assert list(map("".join, search.board.rows)) == case["grid"]
    assert (words, bool(search.notes)) == (case["words"], case["has a note"])
