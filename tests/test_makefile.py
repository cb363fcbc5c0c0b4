"""`make check`, and the Python that every target uses."""

import os
import sys

import pytest

from oracle import SOURCES
from support import ROOT, make, output, refusal, sample


@pytest.fixture
def cases(case_folder):
    return case_folder("puzzle0", "puzzle1", "puzzle2")


def test_check_shows_every_difference(cases, tmp_path):
    (cases / "expected/output0").write_text(sample("expected/output0")[:-1])
    (cases / "expected/output1").write_text(" " + sample("expected/output1"))
    done = make("check", f"CASES={cases}", env={"TMPDIR": str(tmp_path)})
    assert done.returncode != 0
    assert "No newline" in done.stdout and "<  Puzzle:" in done.stdout
    assert done.stdout.endswith("1 passed, 2 failed\n")


def test_check_fails_right_output_with_a_bad_status(cases, tmp_path):
    program = tmp_path / "crash.py"
    program.write_text(SOURCES["word_finder.py"] + "raise SystemExit(3)\n")
    arguments = [f"CASES={cases}", f"FINDER={program}"]
    done = make("check", *arguments, env={"TMPDIR": str(tmp_path)})
    assert done.returncode != 0 and "status 3" in done.stdout
    assert done.stdout.endswith("0 passed, 3 failed\n")


def test_check_fails_without_cases(tmp_path):
    done = make("check", f"CASES={tmp_path}")
    assert done.returncode != 0 and done.stdout == "0 passed, 0 failed\n"


def test_python_may_be_a_path_with_spaces_or_a_command(cases, tmp_path):
    folder = tmp_path / "it's my python"
    folder.mkdir()
    (folder / "py").symlink_to(sys.executable)
    (folder / "python3").write_text("#!/bin/sh\nexit 9\n")
    (folder / "python3").chmod(0o755)
    env = {"PATH": f"{folder}:{os.environ['PATH']}"}
    for chosen in (folder / "py", os.path.relpath(folder / "py", ROOT), "py -S"):
        done = make("check", f"CASES={cases}", f"PYTHON={chosen}", env=env)
        assert output(done) == "3 passed, 0 failed\n"


@pytest.mark.parametrize("target", ["check", "submission", "test", "bench"])
def test_an_unusable_python_takes_one_line(target, checkout):
    assert "3.9 or later" in refusal(make(target, "PYTHON=false", cwd=checkout))
