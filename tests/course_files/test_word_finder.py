"""word_finder.py's input: the forms it takes and the ones it refuses."""

import random

import pytest

from support import ASCII_LOCALE, FINDER, SAVED_FORMS, output, python, refusal, sample

CLEAN = sample("inputs/puzzle0")
EXPECTED = sample("expected/output0")
LETTERS, WORDS = CLEAN.splitlines()
ROWS = [LETTERS[i : i + 10] for i in range(0, 100, 10)]
SPACED = [" ".join(row) for row in ROWS]


def text(*lines):
    return "\n".join(lines) + "\n"


def finder(stdin, *arguments, **options):
    return python(FINDER, *arguments, stdin=stdin, **options)


def square(side):
    rng = random.Random(side)
    return ["".join(rng.choices("ABCDEFG", k=side)) for _ in range(side)]


def test_the_handouts_command_has_its_file():
    assert sample("puzzle0") == CLEAN


@pytest.mark.parametrize("form", SAVED_FORMS)
@pytest.mark.parametrize("grid", [[LETTERS], ROWS], ids=["line", "rows"])
def test_saved_forms(form, grid):
    assert output(finder(SAVED_FORMS[form](text(*grid, WORDS)))) == EXPECTED


@pytest.mark.parametrize(
    "typed",
    [
        text("Test", LETTERS, WORDS),
        text(LETTERS, *WORDS.split()),
        text(LETTERS, WORDS.replace(" ", ", ")),
        text(LETTERS, WORDS.replace(" ", ",", 3).replace(" ", "\n", 1)),
        text(" ".join(ROWS), WORDS),
        text(" ".join(LETTERS), WORDS),
        text(LETTERS[:33] + " " + LETTERS[33:], WORDS),
        text(*ROWS, *WORDS.split()),
        text(*SPACED, "", WORDS),
        text(*ROWS[:3], "LDE LFXPIPV", *ROWS[4:], WORDS),
    ],
)
def test_layouts(typed):
    assert output(finder(typed)) == EXPECTED


def test_case_is_ignored_and_kept():
    assert "\nUnix: (FORWARD) row: 9 column: 3\n" in output(finder(LETTERS + "\nUnix"))
    lower = output(finder(text(LETTERS.lower(), WORDS)))
    assert lower == EXPECTED.replace(text(*ROWS), text(*ROWS).lower())


@pytest.mark.parametrize("side", [1, 2, 3, 4, 9, 16, 25, 100])
def test_other_squares(side):
    rows = square(side)
    layouts = [rows, ["".join(rows)], [" ".join(rows)], [" ".join(r) for r in rows]]
    for grid in layouts:
        assert output(finder(text(*grid, "ZZZZZ Z"))) == text(
            "Puzzle:", "", *rows, "", "ZZZZZ: word not found", "Z: word not found"
        )


@pytest.mark.parametrize("side", [9, 10, 16])
def test_any_ragged_row_is_named(side):
    for index in (0, 1, side // 2, side - 1):
        for change in (lambda row: row[1:], lambda row: row + "A"):
            rows = square(side)
            rows[index] = change(rows[index])
            assert f"line {index + 1}:" in refusal(finder(text(*rows, "CAB BAD")))


def test_words_that_resemble_rows_are_still_words():
    assert "COW: (DIAGONAL)" in output(finder("CATXOXXXW\nCAT COW DOG\n"))
    assert "CROCODILE: word" in output(finder("CATXOXXXW\nCAT\nCROCODILE\nCOW\n"))
    assert "STRAWBERRY: word" in output(finder(text(*ROWS, "STRAWBERRY", "UNIX")))


@pytest.mark.parametrize("env", [{}, ASCII_LOCALE])
def test_any_letter_is_one_cell_in_any_locale(env):
    assert output(finder("ßAE\u0301XXXXXX\naé ẞa", env=env)) == text(
        *["Puzzle:", "", "ßAÉ", "XXX", "XXX", ""],
        "aé: (FORWARD) row: 0 column: 1",
        "ẞa: (FORWARD) row: 0 column: 0",
    )


def test_no_words_means_just_the_grid():
    assert output(finder(LETTERS)) == text("Puzzle:", "", *ROWS, "")


def test_arguments():
    assert output(finder("", "puzzle0")) == EXPECTED
    assert "100 letters" in output(finder("", "--help"))
    assert "absent: No such file" in refusal(finder("", "absent"))
    assert "one file" in refusal(finder("", "a", "b"))


REFUSED = {
    "is empty": " \n",
    "99 letters": text(LETTERS[1:], WORDS),
    "line 1: '0' in the grid": text("0" + LETTERS[1:], WORDS),
    "only row 5 of a 9x9": text(*square(9)[:5]),
    "line 10: 'UNIX PYTHON' looks like words": text(*ROWS[:9], "UNIX PYTHON"),
    "line 11: 'WAQHGTTWEE' looks like one row too many": text(*ROWS, ROWS[0], WORDS),
    "line 11: 'W A Q": text(*SPACED, SPACED[0]),
    "control character": text(LETTERS, "\x1b[1mUNIX"),
    "line 1: byte 0xff is not UTF-8 text; save the file as": CLEAN.encode("utf-16"),
    "line 2: byte 0xc9": text(LETTERS, "CAFÉ ").encode("latin-1"),
    "1,000 letters": text(LETTERS, "A" * 1001),
    "100,000 words": text(LETTERS, "AB " * 100_001),
    "longer than the limit of 1,000,000 cells": "A" * 1001**2,
    "past the limit of 1,000,000 cells": text(*["A" * 1024] * 1024),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals(cause):
    done = finder(REFUSED[cause])
    assert cause in refusal(done) and "standard input" in done.stderr
    assert done.stdout == ""


def test_an_endless_file_is_refused():
    assert "16 MiB" in refusal(finder("", "/dev/zero"))


def test_the_limits_themselves_are_allowed():
    assert output(finder(text(LETTERS, "UNIX " * 100_000))).count("UNIX: (") == 100_000
    done = finder(text("A" * 1_000_000, "A" * 1000))
    assert output(done).endswith("A: (FORWARD) row: 0 column: 0\n")
