"""`wordgrid checker`, used as a student would."""

import sys
import zipfile

import pytest

from mistakes import wrong
from oracle import SOURCES
from support import WITHOUT_LANDLOCK, output, python, refusal, wordgrid
from wordgrid.grading.loading import load
from wordgrid.grading.marker.marks import Scheme
from wordgrid.grading.prepare.checker.building import build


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


def test_it_holds_no_solution_and_no_other_course(checker):
    with zipfile.ZipFile(checker) as archive:
        names = " ".join(archive.namelist())
        code = b"".join(map(archive.read, archive.namelist()))
    assert b"locate_words" not in code and b"common.course_files" not in code
    assert b"Blackboard" not in code
    assert "cpe101" in names and "csci1040" not in names and "staff" not in names


def test_it_can_show_the_marks(submit, case_folder, tmp_path):
    options = ["--cases", case_folder("puzzle0"), "--rubric", "--weight", "tests=30"]
    output(wordgrid("checker", *options, "--out", tmp_path / "check.pyz"))
    submit("def one(): return 1", "funcs.py")
    submit("import funcs\nassert funcs.one() == 1", "funcs_tests.py")
    folder = submit(SOURCES["word_finder.py"])
    shown = output(python(tmp_path / "check.pyz", cwd=folder))
    assert (
        "tests: 0.48/30" in shown
        and "holds so little" in shown
        and "files: 6.67/10" in shown
    )
    assert shown == output(wordgrid("grade", folder, *options))


def after(setting_up, checker, folder):
    """Run a checker in a Python that has first run some code."""
    start = "import runpy; runpy.run_path(sys.argv.pop(1), run_name='__main__')"
    return python("-c", f"import sys\n{setting_up}\n{start}", checker, cwd=folder)


def test_a_file_that_cannot_be_read_gets_one_line(checker, submit):
    failing = """import pathlib
read = pathlib.Path.read_bytes
def fail(path):
    if path.suffix == ".py":
        raise OSError(5, "Input/output error", str(path))
    return read(path)
pathlib.Path.read_bytes = fail"""
    done = after(failing, checker, submit(SOURCES["word_finder.py"]))
    assert "Input/output error" in refusal(done)


def test_a_newer_python_is_mentioned(case_folder, submit, tmp_path, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(sys, "version_info", (3, 8, 0))
        (tmp_path / "c.pyz").write_bytes(
            build(load(case_folder("puzzle0")), 60, Scheme({"puzzle0": 1}))
        )
    done = python(tmp_path / "c.pyz", cwd=submit(SOURCES["word_finder.py"]))
    assert done.returncode == 0 and "newer than the Python 3.8 that" in done.stderr


def test_a_missing_memory_limit_is_mentioned(checker, submit):
    as_on_macos = """import resource
resource.RLIMIT_AS = 99"""
    done = after(as_on_macos, checker, submit(SOURCES["word_finder.py"]))
    assert done.stderr == "wordgrid: this system rejects the limit on memory\n"


@pytest.mark.parametrize("has_sandbox", [True, False])
def test_it_confines_where_it_can(has_sandbox, checker, submit, tmp_path):
    folder = submit(
        f"open({str(tmp_path / 'made')!r}, 'w')\n" + SOURCES["word_finder.py"]
    )
    done = after("" if has_sandbox else WITHOUT_LANDLOCK, checker, folder)
    assert ("The sandbox stopped it" in done.stdout) == has_sandbox
    assert (tmp_path / "made").exists() != has_sandbox and not done.stderr


def test_it_brings_fresh_cases(model_with, tmp_path):
    mine = model_with("cpe101", ('"Puzzle:"', '"Grid:"'))
    inputs = []
    for options, count in (([], 0), (["--solution", mine], 20)):
        output(wordgrid("checker", "cpe101", *options, "--out", tmp_path / "c.pyz"))
        with zipfile.ZipFile(tmp_path / "c.pyz") as archive:
            inputs.append(archive.read("cases/inputs/puzzle0"))
        report = python(tmp_path / "c.pyz", mine).stdout
        assert report.endswith(f"{count} passed, {20 - count} failed\n")
    assert inputs[0] != inputs[1]


@pytest.mark.parametrize(
    "options", [[], ["cpe101", "--cases", "."], ["--cases", ".", "--solution", "."]]
)
def test_cases_come_from_one_place(options, tmp_path):
    assert "--cases" in refusal(wordgrid("checker", *options, "--out", tmp_path / "c"))
