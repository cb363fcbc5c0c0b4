"""No undeserved zero and no invented mistake. Each input is model/ with one edit."""

import re
import shutil
import subprocess
import sys

import pytest

from support import marked, run
from wordgrid.grading.prepare.generate.course_cases import generate

LETTER = "    for letter in word:\n"
PLACE = "        if spells(grid, word, place):\n"
LOOP = "    for word in words:\n"
ANSWER = "        print(describe(word, find_word(grid, word)))\n"
PLAY = 'play(input("Enter puzzle file name: "), dictionary)'
ASK = 'reply = input("Continue with next puzzle? (y/n): ").strip().lower()'
SLICE = "                word = line[start:end]\n"
EXTRA = "a prompt or an extra line"


@pytest.fixture(scope="module")
def cases(tmp_path_factory):
    folders = {}
    for course, count in (("cpe101", 3), ("csci1040", 12)):
        folders[course] = tmp_path_factory.mktemp(course)
        generate(course, count, "7", folders[course])
    return folders


def after(line, *statements, deeper=0):
    """Return the change that adds statements below a line."""
    indent = " " * (len(line) - len(line.lstrip()) + 4 * deeper)
    return line, line + "".join(f"{indent}{each}\n" for each in statements)


def before(line, statement):
    return line, line[: len(line) - len(line.lstrip())] + f"{statement}\n{line}"


DEBUGGING = {
    "letters": ("cpe101", after(LETTER, "print(letter, end='')", deeper=1)),
    "every place": ("cpe101", before(PLACE, "print('checking', word, *place)")),
    "rows and columns": (
        "cpe101",
        before(PLACE, "print('checking', word, 'row', place[1], 'col', place[2])"),
    ),
    "a list of places": (
        "cpe101",
        before(LOOP, "print([(w, find_word(grid, w)) for w in words])"),
    ),
    "a list of lines": (
        "cpe101",
        before(LOOP, "print([describe(w, find_word(grid, w)) for w in words])"),
    ),
    "two lists": (
        "cpe101",
        before(
            LOOP,
            "print([(w, *p) for w in words if (p := find_word(grid, w))], "
            "'not found:', [w for w in words if not find_word(grid, w)])",
        ),
    ),
    "slices": ("csci1040", after(SLICE, "print('row', start, word)")),
    "runs": ("csci1040", after("        for run in runs:\n", "print(run)", deeper=1)),
    "after a prompt": (
        "csci1040",
        before("    return [line.split() for line in lines[1:]]\n", "print('read\\n')"),
    ),
}


@pytest.mark.parametrize("kind", DEBUGGING)
def test_extra_text_is_the_one_mistake(kind, model_with, cases):
    course, change = DEBUGGING[kind]
    titles, points, _ = marked(model_with(course, change), "--cases", cases[course])
    assert len(titles) == 1 and EXTRA in titles[0], titles
    kept = {"answers": 40} if course == "cpe101" else {"words": 45, "math": 30}
    assert kept.items() <= points.items()


def test_extra_text_hides_no_wrong_answer(model_with, cases):
    no_up = PLACE, PLACE.replace(":", " and place[0] != 'UP':")
    folder = model_with("cpe101", DEBUGGING["letters"][1], no_up)
    titles, points, _ = marked(folder, "--cases", cases["cpe101"])
    assert len(titles) == 2 and EXTRA in titles[0] and "no UP word" in titles[1]
    assert 20 < points["answers"] < 40


def test_a_rival_answer_costs_its_word(model_with, cases):
    folder = model_with("cpe101", after(ANSWER, "print(describe(word, None))"))
    titles, points, _ = marked(folder, "--cases", cases["cpe101"])
    assert "more than one answer" in " ".join(titles) and points["answers"] < 30


def test_answers_before_an_endless_loop_count(model_with, case_folder):
    folder = model_with("cpe101", ("    main()\n", "    main()\n    while 1: pass\n"))
    titles, points, _ = marked(
        folder, "--cases", case_folder("puzzle0"), "--timeout", 1
    )
    assert len(titles) == 1 and "out of time" in titles[0] and points["answers"] == 40


def test_an_endless_loop_costs_only_its_own_case(model_with, case_folder):
    folder = case_folder("puzzle0", "puzzle1", "puzzle_up")
    word = (folder / "inputs/puzzle_up").read_text()[:100]
    noise = "__import__('sys').stderr.write('x' * 50_000)"
    change = before(LOOP, f"{noise}\n    while ''.join(grid) == {word!r}: {noise}")
    report = marked(model_with("cpe101", change), "--cases", folder)[2]
    assert "FAIL puzzle_up: too much output" in report and "2 passed" in report


EVERY_HIT = (
    "        hits = [p for p in all_places(grid) if spells(grid, word, p)]\n"
    "        for place in hits or [None]: print(describe(word, place))\n"
)
ONE_CAUSE = {
    "loops on yes": (
        "csci1040",
        [(ASK, ASK + "\n            while reply == 'yes': print('Continue (y/n)?')")],
        "prints far too much",
    ),
    "repeats its first puzzle": (
        "csci1040",
        [
            (
                PLAY,
                "name = input('Enter puzzle file name: ')\n"
                "        while True: play(name, dictionary)",
            )
        ],
        "prints far too much",
    ),
    "a misspelled import": (
        "cpe101",
        [("from funcs import", "from func import")],
        "ModuleNotFoundError at line 3",
    ),
    "every hit, and diagonals wrap": (
        "cpe101",
        [
            (ANSWER, EVERY_HIT),
            ("import describe", "import all_places, spells, describe"),
            ("column += right", "column = (column + right) % (10 if down else 99)"),
            ("is_inside(grid, row, column) or", "is_inside(grid, row, column % 99) or"),
        ],
        "wraps past an edge",
    ),
    "another folder": (
        "csci1040",
        [("open(name)", "open('data/' + name)")],
        "fails to open a file that is there",
    ),
    "one input too many": (
        "cpe101",
        [("    main()\n", "    main()\n    input()\n")],
        "calls input() once too often at line 21 of word_finder.py",
    ),
    "a syntax error": (
        "cpe101",
        [(LOOP, LOOP.replace(":", ""))],
        "Python {}.{} cannot read it: SyntaxError at line 15".format(*sys.version_info),
    ),
}


@pytest.mark.parametrize("kind", ONE_CAUSE)
def test_one_cause_is_told_once(kind, model_with, cases, tmp_path):
    course, changes, title = ONE_CAUSE[kind]
    folder = cases[course]
    if kind == "repeats its first puzzle":  # Each flood takes seconds.
        generate(course, 2, "7", folder := tmp_path / "cases")
    titles, _, report = marked(model_with(course, *changes), "--cases", folder)
    assert len(titles) == 1 and title in titles[0], report
    assert "logic is not in" not in report


@pytest.mark.parametrize(
    ("change", "title"),
    [
        (("in words:", "in words[:-1]:"), "A line of the output is missing"),
        (("input().split()", "input()[:-1].split()"), "loses its last letter"),
    ],
)
def test_a_word_that_starts_the_last_one(change, title, model_with, submit, tmp_path):
    submit("HDJ" + "X" * 97 + "\nHD HDJ", "puzzle0", "cases/inputs")
    lines = ["Puzzle:", "", "HDJXXXXXXX", *["X" * 10] * 9, ""]
    lines += [f"{word}: (FORWARD) row: 0 column: 0" for word in ("HD", "HDJ")]
    submit("\n".join(lines) + "\n", "output0", "cases/expected")
    titles, _, _ = marked(model_with("cpe101", change), "--cases", tmp_path / "cases")
    assert len(titles) == 1 and title in titles[0]


@pytest.mark.parametrize("name", ["word_finder.py", "funcs.py"])
def test_latin_1(name, model_with, cases):
    path = model_with("cpe101") / name
    path.write_bytes('NAME = "José"\n'.encode("latin-1") + path.read_bytes())
    (title,), _, _ = marked(path.parent, "--cases", cases["cpe101"])
    assert f"{name}, is not saved as UTF-8" in title


@pytest.mark.parametrize("name", ["puzzle.ipynb", "Untitled.ipynb", "puzzle.py"])
def test_a_notebook_must_be_exported(name, submit, cases):
    folder = submit('{"cells": [], "nbformat": 4}', name)
    (title,), _, _ = marked(folder, "--cases", cases["csci1040"])
    assert "export it" in title and "rename " not in title


@pytest.mark.parametrize(
    ("right", "own"),
    [
        ("word_finder.py", "wordFinder.py"),
        ("word_finder.py", "word_finder-1-1.py"),
        ("word_finder.py", "main.py"),
        ("funcs.py", "Funcs.py"),
        ("funcs_tests.py", "funcs_test.py"),
    ],
)
def test_a_wrong_name_costs_only_the_name(right, own, model_with, cases):
    folder = model_with("cpe101")
    (folder / right).rename(folder / own)
    titles, points, report = marked(folder, "--cases", cases["cpe101"])
    assert (titles, points["files"], points["Score"]) == ([], 6.67, 96.67)
    assert f"{own} was taken for {right}" in report


@pytest.mark.parametrize("shell", ["sh", "zsh"])
def test_a_command_needs_nothing_but_the_program(shell, model_with, tmp_path):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    generate("csci1040", 1, "7", tmp_path / "cases")
    folder = model_with("csci1040", ("    main()\n", "    main()\n    while 1: pass\n"))
    (folder / "puzzle.py").rename(folder / "puzzle (1).py")
    _, _, report = marked(
        folder, "--cases", tmp_path / "cases", "--timeout", 1, "--weight", "math=0"
    )
    pasted = re.search(r"your folder:\n\n(.*?)\n\n", report, re.DOTALL)[1]
    assert "#" not in pasted
    pasted = pasted.replace("python3", subprocess.list2cmdline([sys.executable]))
    shutil.copy(
        model_with("csci1040", name="mended") / "puzzle.py", folder / "puzzle (1).py"
    )
    done = run(shell, stdin=pasted, cwd=folder)
    assert "Puzzle solved" in done.stdout and not done.stderr


def test_big5_is_one_mistake(model_with, cases):
    path = model_with("csci1040") / "puzzle.py"
    path.write_bytes("# 學生\n".encode("big5") + path.read_bytes())
    (title,), _, report = marked(path.parent, "--cases", cases["csci1040"])
    assert "not saved as UTF-8" in title and "wrong answer" not in report


def test_a_program_that_opens_its_input(model_with, cases):
    folder = model_with("cpe101", ("input().strip()", "open('puzzle0').readline()"))
    (title,), _, _ = marked(folder, "--cases", cases["cpe101"])
    assert "at line 8 of word_finder.py. Read standard input" in title
