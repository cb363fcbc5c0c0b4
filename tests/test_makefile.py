"""`make check` and `make submission`."""

import ast
import zipfile

import pytest

from support import make, output, python, sample
from wordgrid.submission import splice


@pytest.fixture
def cases(case_folder):
    return case_folder("puzzle0", "puzzle1", "puzzle2")


def test_the_expected_files_agree_with_brute_force():
    done = make(
        "check", "FINDER=tests/plain/word_finder.py", "PUZZLE=tests/plain/puzzle.py"
    )
    assert output(done).endswith(" passed, 0 failed\n")


def test_check_shows_every_difference(cases, tmp_path):
    (cases / "expected/output0").write_text(sample("expected/output0")[:-1])
    (cases / "expected/output1").write_text(" " + sample("expected/output1"))
    done = make("check", f"CASES={cases}", env={"TMPDIR": str(tmp_path)})
    assert done.returncode != 0
    assert "No newline" in done.stdout and "<  Puzzle:" in done.stdout
    assert done.stdout.endswith("1 passed, 2 failed\n")


def test_check_fails_right_output_with_a_bad_status(cases, tmp_path):
    program = tmp_path / "crash.py"
    program.write_text(sample("tests/plain/word_finder.py") + "raise SystemExit(3)\n")
    arguments = [f"CASES={cases}", f"FINDER={program}"]
    done = make("check", *arguments, env={"TMPDIR": str(tmp_path)})
    assert done.returncode != 0 and "status 3" in done.stdout
    assert done.stdout.endswith("0 passed, 3 failed\n")


def test_check_fails_without_cases(tmp_path):
    done = make("check", f"CASES={tmp_path}")
    assert done.returncode != 0 and done.stdout == "0 passed, 0 failed\n"


def test_submission(checkout):
    name = 'Zoë $(shell touch x) `touch x` "O\'Neil" coding: ascii\nimport x'
    done = make("submission", f"NAME={name}", "ID=7", cwd=checkout)
    assert "EMAIL=" in output(done) and "Built" in done.stdout
    assert not (checkout / "x").exists()
    three = ["funcs.py", "funcs_tests.py", "word_finder.py"]
    assert sorted(path.name for path in (checkout / "dist/cpe101").iterdir()) == three
    assert zipfile.ZipFile(checkout / "dist/cpe101.zip").namelist() == three
    assert "passed" in output(python("-S", checkout / "dist/cpe101/funcs_tests.py"))

    source = (checkout / "dist/csci1040/puzzle.py").read_text("utf-8")
    assert f"# Name: {' '.join(name.split())}\n# Student ID: 7\n" in source
    assert "# This is the Aho-Corasick method." in source
    defined = {getattr(node, "name", "") for node in ast.parse(source).body}
    assert "find_words" in defined and "locate_words" not in defined


def test_submission_fails_if_a_case_does(checkout, tmp_path):
    (checkout / "expected/run_tall").write_text("")
    done = make("submission", cwd=checkout, env={"TMPDIR": str(tmp_path)})
    assert done.returncode != 0 and "Built" not in done.stdout


@pytest.mark.parametrize(
    "clash", ["def lines(): pass", "_STRETCH = 1", "from os import prod", "max = 1"]
)
def test_splicing_refuses_a_shared_name(clash):
    with pytest.raises(ValueError, match="redefines"):
        splice(sample("puzzle.py") + clash, sample("funcs.py"))
