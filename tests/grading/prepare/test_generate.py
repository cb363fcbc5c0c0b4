"""`wordgrid generate`: fair to right solutions, and fatal to wrong ones."""

import hashlib
import re

import pytest

import funcs
import oracle
import puzzle
from attempts import attempts
from choices import CHOICES, right
from mistakes import FITS, MISTAKES, STEPS, edited, only, wrong
from support import COURSES, output, refusal, wordgrid
from wordgrid.grading.courses import cpe101, csci1040
from wordgrid.grading.courses.cpe101 import staff as cpe101_staff
from wordgrid.grading.courses.csci1040 import staff as csci1040_staff
from wordgrid.grading.prepare.generate.course_cases import generate


@pytest.fixture(scope="module", params=["1", "2", "spring"])
def folder(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases")
    for program, course in COURSES.items():
        generate(course.name, 20, request.param, folder / program)
    return folder


def is_exact(attempt):
    return (attempt.outcome.status, attempt.outcome.stdout) == (
        0,
        attempt.case.expected,
    )


@pytest.mark.parametrize("program", MISTAKES)
def test_a_right_solution_passes(program, folder):
    runs = attempts(oracle.SOURCES[program], folder / program)
    assert list(map(is_exact, runs)) == [True] * 20


@pytest.mark.parametrize("program", CHOICES)
def test_every_choice_that_a_handout_allows_passes(program, folder):
    for choice in CHOICES[program]:
        runs = attempts(right(program, choice), folder / program)
        assert all(map(is_exact, runs)), choice


def test_many_cases_keep_to_two_digit_file_names():
    names = [name for name in csci1040_staff.inputs(101, "1") if name[:4] == "math"]
    assert {len(name) for name in names} == {len("math01.txt")}


@pytest.mark.parametrize("program", MISTAKES)
def test_every_mistake_is_caught(program, folder):
    def caught(mistake):
        runs = attempts(wrong(program, mistake), folder / program)
        return any(run.outcome.stdout != run.case.expected for run in runs)

    assert [mistake for mistake in MISTAKES[program] if not caught(mistake)] == []


def test_listed_words_are_unambiguous(folder):
    for path in folder.glob("inputs/puzzle*"):
        assert re.fullmatch(r"[A-Z]{100}\n[A-Z]+( [A-Z]+)*\n?", path.read_text())
        letters, *words = path.read_text().split()
        grid = [letters[i : i + 10] for i in range(0, 100, 10)]
        for word in words:
            assert len(oracle.placements(grid, word, oracle.EIGHT)) <= 1


def test_files_are_in_the_handouts_formats(folder):
    for path in folder.glob("inputs/*.txt"):
        header, *rows = [line.split(" ") for line in path.read_text().splitlines()]
        if re.fullmatch(r"dict(big)?\.txt", path.name):
            words = [word for (word,) in rows]
            assert words == sorted(set(words), key=lambda word: (len(word), word))
            assert header == [str(len(words)), str(len(words[-1]))]
            continue
        kind = re.fullmatch(r"(word|math)\d\d\.txt", path.name)[1]
        cell = "[a-z]" if kind == "word" else r"(?!00)\d\d"
        assert all(re.fullmatch(cell, text) for row in rows for text in row)
        assert {(str(len(rows)), str(len(row))) for row in rows} == {tuple(header)}
        if kind == "math":
            *_, second, best = sorted(oracle.products(rows))
            assert best[0] > second[0]


@pytest.mark.parametrize(
    ("course", "digest"),
    [("cpe101", "ceed23a94ef0cbb5"), ("csci1040", "666114f4f9f970b6")],
)
def test_a_seed_always_gives_the_same_bytes(course, digest, tmp_path):
    output(wordgrid("generate", course, "--seed", 7, "--count", 25, "--out", tmp_path))
    contents = [p.name.encode() + p.read_bytes() for p in sorted(tmp_path.glob("*/*"))]
    assert hashlib.sha256(b"".join(contents)).hexdigest()[:16] == digest


def test_nothing_is_overwritten(tmp_path):
    (tmp_path / "expected").mkdir()
    (tmp_path / "expected/output3").write_text("mine")
    done = wordgrid("generate", "cpe101", "--seed", 1, "--out", tmp_path)
    assert "output3: exists" in refusal(done)
    assert [path.read_text() for path in tmp_path.glob("*/*")] == ["mine"]


def test_a_bad_count(tmp_path):
    done = wordgrid("generate", "cpe101", "--seed", 1, "--count", 0, "--out", tmp_path)
    assert "--count" in refusal(done)


@pytest.mark.parametrize("seed", ["ta-1", "ta-2", "ta-3"])
def test_a_dictionarys_first_and_last_words_are_needed(seed, tmp_path):
    generate("csci1040", 20, seed, tmp_path)
    for kept in ("rows[1:]", "rows[:-1]"):
        change = "{row[0] for row in rows}", f"{{r[0] for r in {kept}}} | {{''}}"
        tried = attempts(edited("puzzle.py", change), tmp_path)
        assert not all(attempt.verdict.passed for attempt in tried)


@pytest.mark.parametrize("seed", ["a", "b", "c"])
def test_three_cases_hold_every_direction(seed, tmp_path):
    lacking = {
        "word_finder.py": [only(f"way != {way!r}") for way in oracle.funcs.STEPS],
        "puzzle.py": [
            *[(f'self.scan_rows("{label}")', "pass") for label in ("row", "col")],
            *[(FITS, f"{FITS} and (down, right) != {s}") for s in STEPS.values()],
        ],
    }
    for program, changes in lacking.items():
        generate(COURSES[program].name, 3, seed, tmp_path / program)
        for change in changes:
            tried = attempts(edited(program, change), tmp_path / program)
            assert not all(attempt.verdict.passed for attempt in tried), change


def test_the_records_agree_with_the_course_files():
    steps = {name: funcs.DIRECTIONS[name] for name in funcs.WORD_DIRECTIONS}
    assert steps == cpe101.handout.DIRECTIONS
    assert (csci1040.handout.MIN_WORD, csci1040.handout.FACTORS) == (
        puzzle.MIN_WORD,
        puzzle.FACTORS,
    )


def test_without_a_seed_one_is_chosen_and_told(tmp_path):
    said = output(wordgrid("generate", "cpe101", "--count", 1, "--out", tmp_path))
    again = cpe101_staff.inputs(1, said.split()[-1])
    assert (tmp_path / "inputs/puzzle0").read_text() == again["puzzle0"]


def test_a_direction_that_is_added_to_the_record(checkout, model_with, tmp_path):
    record = checkout / "wordgrid/grading/courses/cpe101/handout.py"
    last = '"DIAGONAL": (1, 1),'
    record.write_text(record.read_text().replace(last, last + '"DOWN-LEFT": (1, -1),'))
    cases = tmp_path / "cases"
    options = ["--seed", 1, "--count", 24, "--out", cases]
    output(wordgrid("generate", "cpe101", *options, cwd=checkout))

    def report(name, *steps):
        every = "[(way, r, c) for way in STEPS for r in range(10) for c in range(10)]"
        changes = (
            (last, last + ", ".join(steps)),
            ("in all_places(grid)", f"in {every}"),
        )
        folder = model_with("cpe101", *changes, name=name)
        return output(wordgrid("grade", folder, "--cases", cases, cwd=checkout))

    assert report("right", '"DOWN-LEFT": (1, -1)') == "24 passed, 0 failed\n"
    assert "it finds no DOWN-LEFT word" in report("usual")
    told = report("more", '"DOWN-LEFT": (1, -1)', '"UP-LEFT": (-1, -1)')
    assert "the only diagonals that count are down-right and down-left" in told


def test_every_case_has_a_word_in_each_direction(folder):
    for path in folder.glob("expected/output*"):
        assert set(re.findall(r"\((.+)\)", path.read_text())) == set(oracle.funcs.STEPS)
