"""`make submission`: each course gets what its program reaches, and no more."""

import ast
import zipfile

import pytest

from support import make, output, python, sample, wordgrid
from tools.hand_ins.splicing import splice


def definitions(source):
    return [node.name for node in ast.parse(source).body if hasattr(node, "name")]


def test_submission(checkout, generated):
    name = 'Zoë $(shell touch x) `touch x` "O\'Neil" coding: ascii\nimport x'
    done = make("submission", f"NAME={name}", "ID=7", cwd=checkout)
    assert "EMAIL=" in output(done) and "Built" in done.stdout
    assert not (checkout / "x").exists()
    three = ["funcs.py", "funcs_tests.py", "word_finder.py"]
    assert sorted(path.name for path in (checkout / "dist/cpe101").iterdir()) == three
    assert zipfile.ZipFile(checkout / "dist/cpe101.zip").namelist() == three
    assert "passed" in output(python("-S", checkout / "dist/cpe101/funcs_tests.py"))
    cases = generated["word_finder.py"]
    graded = wordgrid("grade", checkout / "dist/cpe101", "--cases", cases, "--rubric")
    assert "Score: 100/100" in output(graded)

    source = (checkout / "dist/csci1040/puzzle.py").read_text("utf-8")
    assert f"# Name: {' '.join(name.split())}\n# Student ID: 7\n" in source
    defined = definitions(source)
    assert defined[:3] == ["Puzzle", "WordPuzzle", "MathPuzzle"]
    assert "find_words" in defined and "locate_words" not in defined
    defined = definitions((checkout / "dist/cpe101/funcs.py").read_text("utf-8"))
    assert "locate_words" in defined
    assert not {"find_words", "greatest_product", "split_cells"} & set(defined)


def test_an_inherited_name_is_not_the_students(checkout):
    assert "NAME=" in output(make("submission", cwd=checkout, env={"NAME": "LAPTOP"}))
    assert "LAPTOP" not in (checkout / "dist/csci1040/puzzle.py").read_text("utf-8")


@pytest.mark.parametrize(
    "program",
    [
        "import sys\nimport funcs\n"
        "def main():\n    print(funcs.area(), sys.argv[1:])\n",
        "import sys\nfrom funcs import area\nclass A:\n    a = area()\n"
        "def main():\n    print(A.a, sys.argv[1:])\n",
    ],
)
def test_splicing_needs_no_blank_lines_and_keeps_comments(program):
    library = "from math import prod\n# A note\ndef area():\n    return prod([2, 3])\n"
    source = splice(program + "main()\n", library)
    assert "# A note\ndef area" in source
    assert output(python("-c", source)) == "6 []\n"


def test_submission_fails_if_a_case_does(checkout, tmp_path):
    (checkout / "expected/run_tall").write_text("")
    done = make("submission", cwd=checkout, env={"TMPDIR": str(tmp_path)})
    assert done.returncode != 0 and "Built" not in done.stdout


@pytest.mark.parametrize(
    "clash", ["def lines(): pass", "MAX_CELLS = 1", "from os import chain", "max = 1"]
)
def test_splicing_refuses_a_shared_name(clash):
    with pytest.raises(ValueError, match="redefines"):
        splice(sample("puzzle.py") + clash, sample("funcs.py"))


def test_a_header_filled_in_by_hand_is_kept(checkout):
    output(make("submission", cwd=checkout))
    built = checkout / "dist/csci1040/puzzle.py"
    built.write_text(built.read_text().replace("(fill in)", "Mine"))
    assert make("submission", cwd=checkout).stderr.count("kept as") == 1
    assert "Mine" in built.with_name("puzzle.1.py").read_text()
