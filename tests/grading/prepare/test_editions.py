"""Cases from a lecturer's own solution, and the marks that follow from them."""

import pytest

from support import marked, output, python, refusal, wordgrid
from wordgrid.grading.prepare.generate import recording
from wordgrid.grading.prepare.generate.course_cases import generate

FOUND = '"{word}: ({direction}) row: {row} column: {column}"'
SPELLS = "if spells(grid, word, place)"
NO_UP = SPELLS, f"if place[0] != 'UP' and {SPELLS[3:]}"
NO_DIAGONALS = "range(width - 1, -height, -1)", "[]"
# Each edition's changes, and what a student who misses UP words is told in it.
CPE101 = {
    "a title": ([('"Puzzle:"', '"Word search"')], "no UP word"),
    "no diagonals": ([NO_DIAGONALS], "no UP word"),
    "a wording that can be read": (
        [(FOUND, '"{word} goes {direction} from ({row}, {column})"')],
        "no UP word",
    ),
    "a wording that cannot": (
        [(FOUND, '"{row}/{column}/{direction[0]} {word}"'), (": word not found", " ?")],
        "differs from the expected one",
    ),
    "counting from 1": (
        [("{row} column: {column}", "{row + 1} column: {column + 1}")],
        "differs from the expected one",
    ),
}
CSCI1040 = {
    "a title": [('"Puzzle"', '"Grid"'), ("Words found", "Found")],
    "prompts": [
        ("Enter puzzle file name: ", "Which grid? "),
        ("Continue with next puzzle? (y/n): ", "More? "),
        (
            'Failed to open file {name}")\n        sys.exit()',
            'No {name}"); sys.exit(1)',
        ),
    ],
    "answers": [("{label} {number}: {word}", "{word} in {label[0]}{number}")],
    "five factors": [("FACTORS = 4", "FACTORS = 5"), ("runs[0]", "(0, 0, 0)")],
}


@pytest.fixture
def edition(model_with, tmp_path):
    """Return a way to mark the edition's own solution, with further changes."""

    def edition(course, changes, count):
        solution = model_with(course, *changes, name="mine")
        options = ["--solution", solution, "--seed", 1, "--count", count]
        output(wordgrid("generate", course, *options, "--out", tmp_path / "cases"))

        def mark(*more):
            folder = model_with(course, *changes, *more, name=str(hash(more)))
            return marked(folder, "--cases", tmp_path / "cases")[:2]

        return mark

    return edition


@pytest.mark.parametrize("name", CPE101)
def test_cpe101(name, edition):
    changes, told = CPE101[name]
    mark = edition("cpe101", changes, 3)
    (title,), points = mark(("find_word(grid, word)))", "find_word(grid, word)), '')"))
    assert "stray space" in title and (points["output"], points["answers"]) == (0, 40)
    (title,), points = mark(NO_UP)
    assert told in title and 20 < points["answers"] < 40


def test_a_direction_that_an_edition_lacks(edition, model_with, tmp_path):
    edition("cpe101", [NO_DIAGONALS], 3)
    (title,), _, _ = marked(model_with("cpe101"), "--cases", tmp_path / "cases")
    assert "a direction that the cases do not count: DIAGONAL" in title


@pytest.mark.parametrize("name", CSCI1040)
def test_csci1040(name, edition):
    mark = edition("csci1040", CSCI1040[name], 12)
    (title,), points = mark(('f"\\n{title}:"', 'f"\\n {title}:"'))
    assert "stray space" in title and (points["words"], points["math"]) == (45, 30)
    titles, points = mark(("(1, 0), ", ""))
    assert points["words"] == 45 and 10 < points["math"] < 30
    assert titles and all(
        "direction: down." in x or "differs from the expected" in x for x in titles
    )
    _, points = mark(("MIN_WORD = 3", "MIN_WORD = 4"))
    assert points["words"] < 30 and points["math"] == 30


def test_one_line_says_that_we_disagree(edition, tmp_path):
    edition("cpe101", CPE101["a title"][0], 5)
    cases = ["--cases", tmp_path / "cases"]
    for command in (
        ["grade", tmp_path / "mine"],
        ["autograder", "--out", tmp_path / "a.zip"],
        ["checker", "--out", tmp_path / "check.pyz"],
    ):
        (warning,) = wordgrid(*command, *cases).stderr.splitlines()
        assert "disagrees with 5 of 5 files" in warning
    done = python(tmp_path / "check.pyz", tmp_path / "mine")
    assert output(done) == "5 passed, 0 failed\n"


def test_a_solution_that_crashes_writes_nothing(model_with, tmp_path):
    solution = model_with("csci1040", ("except OSError", "except KeyError"))
    options = ["--solution", solution, "--seed", 1, "--out", tmp_path / "cases"]
    message = refusal(wordgrid("generate", "csci1040", *options))
    assert "on run08 it crashes (FileNotFoundError" in message and "is xyz" in message
    assert not (tmp_path / "cases").exists()


def test_a_solution_that_loops_writes_nothing(submit, tmp_path, monkeypatch):
    monkeypatch.setattr(recording, "TIMEOUT", 0.3)
    with pytest.raises(ValueError, match="on puzzle0 it runs out of time"):
        generate("cpe101", 2, "1", tmp_path / "cases", submit("while True: pass"))
    assert not (tmp_path / "cases").exists()


@pytest.mark.parametrize(
    ("course", "changes", "fault"),
    [
        (
            "csci1040",
            [("open(name)", "open('data/' + name)")],
            "fails to open dict.txt",
        ),
        (
            "csci1040",
            [("open(name)", "open(name.replace('math', 'm'))"), (" {name}", "")],
            "on run01 it fails to open math01.txt",
        ),
        (
            "cpe101",
            [("input().strip()", "'A' * 100"), ("input().split()", "['AB']")],
            "on every other input",
        ),
        (
            "cpe101",
            [("in words", "in set(words)")],
            "on puzzle0 it prints something else",
        ),
    ],
)
def test_a_broken_solution_is_not_recorded(
    course, changes, fault, model_with, tmp_path
):
    options = ["--solution", model_with(course, *changes), "--count", 3]
    done = wordgrid("generate", course, *options, "--out", tmp_path / "cases")
    assert fault in refusal(done) and not (tmp_path / "cases").exists()
