"""`wordgrid checker`, used as a student would."""

import os
import zipfile

import pytest

from mistakes import wrong
from oracle import SOURCES
from support import output, python, refusal, wordgrid


@pytest.fixture
def checker(case_folder, tmp_path):
    cases = case_folder("puzzle0", "puzzle1")
    output(wordgrid("checker", "--cases", cases, "--out", tmp_path / "check.pyz"))
    return tmp_path / "check.pyz"


def test_a_right_program_with_its_own_modules(checker, submit):
    submit(SOURCES["word_finder.py"], "funcs.py")
    submit("raise SystemExit(9)", "check.py")
    folder = submit("import funcs\nfuncs.main()")
    assert output(python(checker, cwd=folder)) == "2 passed, 0 failed\n"


def test_a_wrong_program_gets_the_graders_report(checker, submit, tmp_path):
    folder = submit(wrong("word_finder.py", "no UP"))
    done = python(checker, cwd=folder)
    assert (done.returncode, done.stderr) == (1, "") and "no UP word" in done.stdout
    graded = wordgrid("grade", folder, "--cases", tmp_path / "my cases")
    assert done.stdout == output(graded)


def test_it_holds_no_solution(checker):
    with zipfile.ZipFile(checker) as archive:
        code = b"".join(map(archive.read, archive.namelist()))
    assert b"locate_words" not in code and b"wordgrid.course" not in code


def test_it_can_show_the_marks(submit, case_folder, tmp_path):
    options = ["--cases", case_folder("puzzle0"), "--rubric", "--weight", "tests=30"]
    output(wordgrid("checker", *options, "--out", tmp_path / "check.pyz"))
    submit("def one(): return 1", "funcs.py")
    submit("import funcs\nassert funcs.one()", "funcs_tests.py")
    folder = submit(SOURCES["word_finder.py"])
    shown = output(python(tmp_path / "check.pyz", cwd=folder))
    assert "tests: 30/30" in shown and "files: 6.67/10" in shown
    assert shown == output(wordgrid("grade", folder, *options))


@pytest.mark.skipif(not os.path.exists("/proc/self/mem"), reason="needs Linux's /proc")
def test_a_file_that_cannot_be_read_gets_one_line(checker, submit):
    folder = submit(SOURCES["word_finder.py"])
    (folder / "funcs.py").symlink_to("/proc/self/mem")  # Even root cannot read it.
    assert "Input/output error" in refusal(python(checker, cwd=folder))
