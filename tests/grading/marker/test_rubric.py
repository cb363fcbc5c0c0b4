"""`--rubric` and `--weight`."""

import json

import pytest

from attempts import attempts
from mistakes import edited, wrong
from oracle import SOURCES
from support import (
    COURSES,
    make,
    marked,
    output,
    program_in,
    python,
    refusal,
    table,
    wordgrid,
)
from wordgrid.grading.marker.work import contents

FUNCS = (
    "def double(n):\n    '''Twice.'''\n    return 2 * n\ndef unused():\n    return 0\n"
)
CLASSES = """import abc
class Puzzle(abc.ABC):
    @abc.abstractmethod
    def solve(self): ...
class WordPuzzle(Puzzle):
    def solve(self, words): ...
class MathPuzzle(Puzzle):
    def solve(self): ...
"""


def credit(part, files, name, tried):
    program = program_in(files, COURSES[name].assignment)
    return COURSES[name].rubric[part].credit(program, tried)


def earned(part, name, **sources):
    files = {f"{n}.py": contents.Entry(1, text.encode) for n, text in sources.items()}
    return credit(part, files, name, [])


def marks(folder, cases, tmp_path, *options):
    results = ["--results", tmp_path / "r.json", "--csv", tmp_path / "s.csv"]
    output(wordgrid("grade", folder, "--cases", cases, *results, *options))
    tests = json.loads((tmp_path / "r.json").read_text())["tests"]
    scores = {test["name"]: test["score"] for test in tests}
    (row,) = table(tmp_path / "s.csv")
    (tmp_path / "s.csv").unlink()
    assert {name: float(row[name]) for name in scores} == scores
    assert float(row["score"]) == pytest.approx(sum(scores.values()))
    return scores


def test_our_own_hand_ins(checkout, generated, tmp_path):
    details = ["NAME=Your Name", "ID=0000000000", "EMAIL=a@example.com"]
    output(make("submission", *details, cwd=checkout))
    for course, program in (("cpe101", "word_finder.py"), ("csci1040", "puzzle.py")):
        folder = checkout / "dist" / course
        scores = marks(folder, generated[program], tmp_path, "--rubric")
        assert 19.5 < scores.pop("tests", 20) <= 20
        assert sum(scores.values()) == (80 if course == "cpe101" else 100)


def test_answers_count_whatever_their_format(submit, case_folder, tmp_path):
    source = wrong("word_finder.py", "no UP").replace("input()", "input('Next: ')")
    source = source.replace("in words", "in sorted(words)").replace("row: {", "row {")
    scores = marks(submit(source), case_folder("puzzle0"), tmp_path, "--rubric")
    assert (scores["output"], scores["answers"]) == (
        0,
        34.29,
    )  # six of the seven words that are there


@pytest.mark.parametrize(("part", "kept"), [("math", (45, 0)), ("words", (0, 30))])
def test_a_crash_in_one_part_costs_nothing_in_the_other(
    part, kept, submit, generated, tmp_path
):
    call = f"{part.removesuffix('s')}_puzzle.solve()"
    source = edited("puzzle.py", (call, f"1 / 0, {call}"))
    folder = submit(source, "puzzle.py")
    scores = marks(folder, generated["puzzle.py"], tmp_path, "--rubric")
    assert (scores["words"], scores["math"]) == kept


def test_the_list_and_the_grid_are_each_half_of_words(submit, case_folder, tmp_path):
    cases = case_folder(
        "run_tall", "dict_small.txt", "word_tall.txt", "math_column.txt"
    )
    folder = submit(edited("puzzle.py", (".upper()", ".lower()")), "puzzle.py")
    done = wordgrid("grade", folder, "--cases", cases, "--rubric")
    assert "words: 22.5/45" in done.stdout


def test_files():
    three = {"funcs": FUNCS, "funcs_tests": ""}
    thin = "import funcs\ndef main(): funcs.double(1)"
    assert earned("files", "word_finder.py", word_finder=thin, **three).share == 1
    fat = "import funcs\n" + SOURCES["word_finder.py"]
    result = earned("files", "word_finder.py", word_finder=fat, **three)
    assert result.why == "the logic is not in funcs.py"
    assert earned("files", "word_finder.py", word_finder="").share == 0


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("(abc.ABC)", "(metaclass=abc.ABCMeta)", ""),
        ("(abc.ABC)", "", "no Puzzle(ABC)"),
        ("@abc.abstractmethod", "", "no Puzzle(ABC)"),
        ("MathPuzzle(Puzzle)", "MathPuzzle", "no MathPuzzle(Puzzle)"),
        (
            "class WordPuzzle(Puzzle)",
            "class Base(Puzzle): ...\nclass WordPuzzle(Base)",
            "",
        ),
        ("solve(self, words)", "find(self)", "no WordPuzzle(Puzzle)"),
    ],
)
def test_classes(old, new, why):
    result = earned("classes", "puzzle.py", puzzle=CLASSES.replace(old, new))
    assert why in result.why and round(3 * result.share) == (2 if why else 3)


@pytest.mark.parametrize(
    ("opening", "lacking"),
    [
        ("# Name: A Student\n# SID: 0000000000\n# Email: a@example.com", ""),
        ('"""\nGivenname Surname, 0000000000, a@example.com\n"""', ""),
        ("#!/usr/bin/env python3\n\n# 學生甲 0000000000 a@example.com", ""),
        ("# Name: Student One, ID: 7, a@example.com", ""),
        ("# chan tai man\n# 0000000000\n# a@example.com", ""),
        ("# Name: [Chan Tai Man]\n# ID: [0000000000]\n# <a@example.com>", ""),
        ("# Name: Todo Kenji\n# ID: 0000000000\n# a@example.com", ""),
        ("# Solveig Todo\n# 0000000000\n# a@example.com", ""),
        ("# Name: TODO\n# ID: 0000000000\n# a@example.com", "a name"),
        ("# Name: TODO add it\n# ID: 0000000000\n# a@example.com", "a name"),
        ("# Name: [Your Name]\n# ID: 0000000000\n# a@example.com", "a name"),
        ("# Name:  Student ID: 7  Email: a@example.com", "a name"),
        ("# Name: (fill in)\n# ID: 0000000000\n# a@example.com", "a name"),
        (
            "# File name: puzzle.py\n# Word Puzzles\n# 0000000000 a@example.com",
            "a name",
        ),
        ('r"""\nName: A Student\n0000000000, a@example.com\n"""', ""),
        ("# 0000000000\n# a@example.com\n# Global Variables\n", "a name"),
        ("# 0000000000\n# a@example.com\n\n# Lookup Tables", "a name"),
        ("# Name: A Student\n# 0000000000@example.com", "a student ID"),
        ("# Name: A Student\n# ID: 7\nimport os\n# a@example.com", "an e-mail address"),
    ],
)
def test_header(opening, lacking):
    result = earned("header", "puzzle.py", puzzle=f"{opening}\n{CLASSES}")
    assert round(3 * result.share) == (2 if lacking else 3)
    assert result.why == (lacking and f"the opening comments lack {lacking}")


def test_weights_for_cases(submit, case_folder, tmp_path):
    cases = case_folder("puzzle0", "puzzle_down", "puzzle_up")
    folder = submit(wrong("word_finder.py", "no UP"))
    scores = marks(folder, cases, tmp_path, "--weight", "puzzle_*=2.5")
    assert scores == {"puzzle0": 0, "puzzle_down": 2.5, "puzzle_up": 0}
    command = ["grade", folder, "--cases", cases, "--weight"]
    assert "matches no case" in refusal(wordgrid(*command, "tests=1"))
    assert "matches no part" in refusal(wordgrid(*command, "math=1", "--rubric"))
    assert "NAME=POINTS" in refusal(wordgrid(*command, "tests=-1"))


NOT_FOUND = ("describe(word, find_word(grid, word))", "describe(word, None)")
FROM_ONE = ("{row} column: {column}", "{row + 1} column: {column + 1}")
GUESS = ("find_word(grid, word))", "('FORWARD', 0, 0))")
ROWS_ONLY = ('self.scan_rows("col")', "pass")
NO_WORDS = ("if word in self.dictionary", "if False")
EVERY_WORD = ("if word in self.dictionary", "if True")


@pytest.mark.parametrize(
    ("program", "change", "part", "least", "most"),
    [
        ("word_finder.py", NOT_FOUND, "answers", 0, 0),
        ("word_finder.py", FROM_ONE, "answers", 20, 20),
        ("word_finder.py", GUESS, "answers", 0, 0.6),
        ("puzzle.py", ROWS_ONLY, "words", 20, 26),
        ("puzzle.py", ("{number}: {word}", "{number + 1}: {word}"), "words", 33, 35),
        ("puzzle.py", NO_WORDS, "words", 0, 0),
        ("puzzle.py", EVERY_WORD, "words", 0, 3),
    ],
)
def test_partial_credit_follows_the_work(program, change, part, least, most, generated):
    tried = list(attempts(edited(program, change), generated[program]))
    files = {program: contents.NOTHING}
    share = credit(part, files, program, tried).share
    assert least <= round(share * COURSES[program].rubric[part].points, 2) <= most


def test_another_name_for_funcs_costs_only_the_name(model_with, case_folder):
    cases = case_folder("puzzle0")
    folder = model_with("cpe101", ("from funcs", "from finder_funcs"))
    tests = (folder / "funcs_tests.py").read_text()
    (folder / "funcs_tests.py").write_text(
        tests.replace("from funcs", "from finder_funcs")
    )
    (folder / "funcs.py").rename(folder / "finder_funcs.py")
    assert marked(folder, "--cases", cases)[1]["Score"] == 96.67
    (folder / "funcs_tests.py").rename(folder / "testing_it_all.py")
    assert marked(folder, "--cases", cases)[1]["Score"] == 96.67


def test_a_missing_colon_keeps_the_names():
    three = {"funcs": FUNCS, "funcs_tests": "", "word_finder": "def main()"}
    share, why, *_ = earned("files", "word_finder.py", **three)
    assert share == 1 / 3 and "at line 1" in why and "no main" not in why


def test_a_part_that_no_case_tests_is_refused(submit, case_folder):
    folder = case_folder("run_no_words", "dict_small.txt", "word_none.txt")
    command = ["grade", submit(SOURCES["puzzle.py"], "puzzle.py"), "--cases", folder]
    assert "the part 'math'" in refusal(wordgrid(*command, "--rubric"))
    assert "words: 45/45" in output(
        wordgrid(*command, "--rubric", "--weight", "math=0")
    )


def test_a_package_is_missing_on_every_machine(submit, case_folder, tmp_path):
    """The tests' own Python has pytest, as a student's may have NumPy."""
    folders = [
        submit("import pytest\n" + SOURCES["word_finder.py"]),
        submit("if", name="b"),
    ]
    options = ["--cases", case_folder("puzzle0")]
    said = wordgrid("grade", *folders, *options, "--no-sandbox").stderr
    assert said.count(": it cannot start") == 2
    output(wordgrid("checker", *options, "--out", tmp_path / "check.pyz"))
    for text in (said, python(tmp_path / "check.pyz", folders[0]).stdout):
        assert "pytest is not in the standard library" in text


def test_programs_are_ranked_as_a_person_would(model_with, generated):
    def score(name, change, has_tests=True):
        folder = model_with("cpe101", change, name=name)
        if not has_tests:
            (folder / "funcs_tests.py").unlink()
        return marked(folder, "--cases", generated["word_finder.py"])[1]["Score"]

    space = score("a", ('"Puzzle:"', '"Puzzle: "'))
    no_diagonals = score("b", ("range(width - 1, -height, -1)", "[]"))
    prompts = score("c", ("input().strip()", "input('? ').strip()"), has_tests=False)
    crashes = score("d", ("input().strip()", "1 / 0"))
    assert space == 70 > no_diagonals > prompts > crashes


def test_the_points_for_answers_follow_from_the_figures(model_with, case_folder):
    folder = model_with("cpe101", ("range(width - 1, -height, -1)", "[]"))
    assert (
        "answers: 28.57/40  5.71 of 8 words count\n"
        "  5 of 7 in the grid are found, and count 1 each\n"
        "  1 of 1 absent ones are rightly not found, and count 0.714 each"
    ) in marked(folder, "--cases", case_folder("puzzle0"))[2]


def test_a_crash_costs_only_its_own_words(model_with, generated):
    crash = "    for place in all_places(grid):\n"
    slip = crash, f"    assert word[0] != word[-1]\n{crash}"
    no_up = (
        "spells(grid, word, place):\n            return",
        "spells(grid, word, place) and place[0] != 'UP':\n            return",
    )
    silent = crash, f"    if word[0] == word[-1]: return 'no', 0, 0\n{crash}"
    cases = ["--cases", generated["word_finder.py"]]
    titles, points, _ = marked(model_with("cpe101", slip, no_up), *cases)
    assert len(titles) == 2 and "no UP word" in " ".join(titles)
    wrong_instead = marked(model_with("cpe101", silent, no_up, name="b"), *cases)[1]
    assert points["answers"] == wrong_instead["answers"] > 10
