"""model/, as a lecturer would hand it out."""

import shutil

import pytest

from support import ROOT, make, output, python, wordgrid

HEADER = ["A Student", "0000000000", "a@example.com"]


@pytest.fixture
def model(tmp_path):
    """A copy, away from the top-level funcs.py."""
    ignore = shutil.ignore_patterns("__pycache__")
    return shutil.copytree(ROOT / "model", tmp_path / "model", ignore=ignore)


def test_it_passes_the_projects_cases_and_its_own_tests(model):
    programs = [f"FINDER={model}/cpe101/word_finder.py"]
    programs += [f"PUZZLE={model}/csci1040/puzzle.py"]
    assert output(make("check", *programs)).endswith(" passed, 0 failed\n")
    done = python("-S", model / "cpe101/funcs_tests.py", cwd=model)
    assert done.returncode == 0 and done.stderr.endswith("OK\n")


@pytest.mark.parametrize(
    ("course", "program"), [("cpe101", "word_finder.py"), ("csci1040", "puzzle.py")]
)
def test_it_earns_full_marks_once_the_header_is_filled(
    course, program, model, generated
):
    path = model / course / program
    for detail in HEADER:
        path.write_text(path.read_text().replace("(fill in)", detail, 1))
    done = wordgrid("grade", model / course, "--cases", generated[program], "--rubric")
    assert output(done).endswith("Score: 100/100\n20 passed, 0 failed\n")
