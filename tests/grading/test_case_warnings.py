"""The warnings about a case folder."""

import pytest

from support import ROOT, refusal, wordgrid
from wordgrid.grading import case_warnings, loading


def warnings(folder):
    return list(case_warnings.warnings(loading.load(folder)))


def test_generated_cases_get_none(generated):
    assert [warnings(folder) for folder in generated.values()] == [[], []]


@pytest.mark.parametrize(
    ("names", "warning"),
    [
        (["puzzle_ties_lines"], "puzzle_ties_lines: the answer for"),
        (["puzzle_repeats"], "is listed twice"),
        (["run_math_tie", "math_tie.txt"], "math_tie.txt: the answer depends on a tie"),
        (["run_math_short_run", "math_short_run.txt"], "a run cut short"),
        (["run_tall", "word_tall.txt", "math_column.txt"], "is longer than a row"),
        (["run_no_words"], "run_no_words: our solution disagrees"),
    ],
)
def test_unfair_cases(names, warning, case_folder):
    assert warning in "\n".join(warnings(case_folder(*names, "dict_small.txt")))


def test_a_wrong_output_and_a_skipped_input(case_folder):
    folder = case_folder("puzzle0")
    (folder / "expected/output0").write_text("Puzzle:\n")
    (folder / "inputs/puzzle1.txt").write_text("")
    skipped, wrong = warnings(folder)
    assert "puzzle1.txt: looks like a case" in skipped
    assert wrong.endswith("output0: our solution disagrees with it")


@pytest.mark.parametrize(
    "names",
    [
        ["puzzle0"],
        ["run_missing_puzzle", "run_no_words", "dict_small.txt", "word_none.txt"],
    ],
)
def test_an_expected_file_without_its_final_newline(names, case_folder):
    folder = case_folder(*names)
    whole = loading.load(folder).plan
    for path in folder.glob("expected/*"):
        path.write_text(path.read_text().rstrip("\n"))
    assert loading.load(folder).plan == whole


@pytest.mark.parametrize(
    "command", [["grade", "model"], ["checker", "--out"], ["autograder", "--out"]]
)
def test_a_folder_that_mixes_both_courses(command, tmp_path):
    out = [tmp_path / "out"] if "--out" in command else []
    said = refusal(wordgrid(*command, *out, "--cases", ROOT))
    assert "everyone would fail the other course's cases" in said
