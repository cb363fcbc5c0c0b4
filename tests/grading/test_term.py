"""A first-year term: arguments, files, exit statuses, random numbers and packages."""

import shutil
import zipfile

import pytest

from own_assignments import graded, pasted, recorded, recording, write
from support import ROOT, output, python, refusal, run, sample, wordgrid
from wordgrid.grading import loading

RAINFALL = sample("docs/examples/rainfall/solution/rainfall.py")


@pytest.fixture
def rainfall(tmp_path):
    shutil.copytree(ROOT / "docs/examples/rainfall/inputs", tmp_path / "in")
    shutil.copytree(ROOT / "docs/examples/rainfall/data", tmp_path / "given")
    return recorded(tmp_path, {"mine/lab.py": RAINFALL})


def test_all_that_a_run_did_is_recorded(rainfall):
    assert (
        rainfall / "written/march/totals.csv"
    ).read_text() == "Bath,2.0\nLeeds,5.5\n"
    assert (rainfall / "status/too-few").read_text() == "1\n"
    assert (rainfall / "expected/too-few").read_text() == ""


@pytest.mark.parametrize(
    ("old", "new", "share", "told"),
    [
        ('sys.exit("Usage', 'print("Too few"); sys.exit(2)  # ', 1, "4 passed"),
        ("totals = {}", 'totals = {}; open("log", "w")', 1, "4 passed"),
        ('sys.exit("Usage', "sys.exit()  # ", 0.75, "It must fail here"),
        ("FileNotFoundError", "KeyError", 0.75, "crashes with FileNotFoundError"),
        ("sys.argv[2]", '"other.csv"', 0.5, "totals.csv is not written"),
        (":.1f", ":g", 0.95, "at line 1 of totals.csv"),
        ("totals.get(town, 0) + ", "", 0.75, "written:  Leeds,1.0"),
    ],
)
def test_arguments_files_and_status(old, new, share, told, rainfall, tmp_path):
    assert old in RAINFALL
    first = graded(tmp_path, RAINFALL.replace(old, new))
    assert first[0] == share and told in first[1]
    assert graded(tmp_path, RAINFALL.replace(old, new)) == first  # from the cache


def test_a_checker_holds_the_same_cases_and_pastes_arguments(rainfall, tmp_path):
    report = graded(tmp_path, RAINFALL.replace("Towns:", "Towns: "))[1]
    assert "printed by lab.py line 20" in report
    output(wordgrid("checker", "--cases", rainfall, "--out", tmp_path / "c.pyz"))
    assert python(tmp_path / "c.pyz", tmp_path / "student").stdout == report
    zipfile.ZipFile(tmp_path / "c.pyz").extractall(tmp_path / "c")
    assert (
        loading.load(tmp_path / "c/cases").plan.cases
        == loading.load(rainfall).plan.cases
    )
    shutil.copytree(rainfall / "data", tmp_path / "student", dirs_exist_ok=True)
    assert (
        output(run("sh", stdin=pasted(report), cwd=tmp_path / "student"))
        == "Towns:  0\n"
    )


def test_arguments_are_split_but_not_expanded(tmp_path):
    files = {"mine/lab.py": "import sys; print(sys.argv[1:], sys.stdin.read())"}
    files |= {"in/1.args": "\ufeff-v 'a b' $HOME * #\r\n", "in/1.in": "x"}
    cases = recorded(tmp_path, files)
    assert (cases / "expected/1").read_text() == "['-v', 'a b', '$HOME', '*', '#'] x\n"


def test_a_file_that_is_no_text_goes_by_its_bytes_and_no_link_is_followed(tmp_path):
    source = "open('a.bin', 'wb').write(bytes([0, int(input())]))"
    cases = recorded(tmp_path, {"mine/lab.py": source, "in/1": "10\n"})
    assert graded(tmp_path, source)[0] == 1
    assert (
        "a.bin has other bytes" in graded(tmp_path, source.replace("0,", "0, 13,"))[1]
    )
    link = f"import os; os.symlink({str(cases / 'written/1/a.bin')!r}, 'a.bin')"
    assert "a.bin is not written" in graded(tmp_path, link)[1]


def test_a_case_may_print_nothing(tmp_path):
    source = "if (n := int(input())) % 2: print(n)"
    recorded(tmp_path, {"mine/lab.py": source, "in/1": "1", "in/2": "2"})
    assert [graded(tmp_path, x)[0] for x in (source, "print(input())")] == [1, 0.5]


DICE = "import random\nprint([random.randint(1, 6) for _ in range(int(input()))])"


def test_random_is_seeded_alike(tmp_path):
    done = recording(tmp_path, {"mine/lab.py": DICE, "in/1": "9\n", "in/2": "20\n"})
    assert done.stderr.count("in the same order") == 1
    alike = DICE.replace(
        "random.randint(1, 6)", "random.seed() or random.randrange(1, 7)"
    )
    assert graded(tmp_path, alike)[0] == 1
    report = graded(tmp_path, DICE.replace("1, 6", "0, 5"))[1]
    shown = output(run("sh", stdin=pasted(report), cwd=tmp_path / "student"))
    assert shown in report


SHEET = "import openpyxl\nprint(openpyxl.utils.get_column_letter(int(input())))"
NEEDING = {
    "mine/lab.py": SHEET,
    "mine/requirements.txt": "OpenPyXL>=3  # sheets\n",
    "in/1": "28",
}


def test_only_the_listed_packages_can_be_imported(tmp_path):
    cases = recorded(tmp_path, NEEDING)
    assert graded(tmp_path, "import et_xmlfile\n" + SHEET)[0] == 1
    for name in ("pytest", "wordgrid"):
        assert f"No module named '{name}'" in graded(tmp_path, f"import {name}")[1]
    output(wordgrid("autograder", "--cases", cases, "--out", tmp_path / "a.zip"))
    setup = zipfile.ZipFile(tmp_path / "a.zip").read("setup.sh").decode()
    assert "pip install 'OpenPyXL>=3'" in setup


@pytest.mark.parametrize("line", ["no-such-package", "openpyxl==0.1"])
def test_without_a_package_nothing_runs(line, tmp_path):
    cases = write(recorded(tmp_path, NEEDING), {"requirements.txt": line})
    output(wordgrid("checker", "--cases", cases, "--out", tmp_path / "c.pyz"))
    for done in (
        wordgrid("grade", tmp_path / "mine", "--cases", cases),
        python(tmp_path / "c.pyz", tmp_path / "mine"),
    ):
        assert refusal(done).endswith(f"-m pip install {line}\n") and not done.stdout


DOUBLE = {"mine/lab.py": "print(2 * int(input('n? ')))", "in/1.in": "1", "in/2.in": "2"}


def test_answers_as_staff_keep_them(tmp_path):
    done = recording(tmp_path, DOUBLE | {"in/1.out": "2\r\n", "in/2.ans": "5\n"})
    assert "Wrote 2 cases" in done.stdout and "disagrees with 2.ans;" in done.stderr
    assert graded(tmp_path, DOUBLE["mine/lab.py"]) == (1, "2 passed, 0 failed\n")


def test_an_older_folder_keeps_each_file_as_a_case(tmp_path):
    files = {"assignment.ini": "[assignment]\nprogram = lab.py"}
    for name in ("1.in", "1.out", "1.args"):
        files |= {f"inputs/{name}": name, f"expected/{name}": name}
    write(tmp_path / "cases", files)
    assert graded(tmp_path, "print(input())")[1] == "3 passed, 0 failed\n"


def test_generating_again_loses_no_edit(tmp_path):
    cases = recorded(tmp_path, DOUBLE | {"in/3.in": "3", "in/4.in": "4"})
    assert output(recording(tmp_path, {})).endswith(": 4 cases unchanged\n")
    edits = {
        "assignment.ini": "[assignment]\nprogram = lab.py",
        "expected/1": "mine",
        "inputs/2.in": "20",
    }
    write(cases, edits)
    done = recording(tmp_path, {"in/3.in": "30", "in/5.in": "5"})
    assert done.stdout.endswith(": added 5; updated 2, 3; 2 cases unchanged\n")
    assert done.stderr.count("edited, so it stays") == 2
    assert {name: (cases / name).read_text() for name in edits} == edits
    assert [(cases / "expected" / x).read_text() for x in "23"] == [
        "n? 40\n",
        "n? 60\n",
    ]


def test_a_solution_may_have_subfolders(tmp_path):
    source = (
        "import sys; sys.path += ['lib', '..']\nimport a, up, shapes.b\nprint(input())"
    )
    modules = dict.fromkeys(["mine/lib/a.py", "mine/shapes/b.py", "up.py"], "")
    assert "Wrote 2" in output(
        recording(tmp_path, DOUBLE | modules | {"mine/lab.py": source})
    )


OPENS = "try: print(open('a.txt').read())\nexcept OSError: print('Cannot', input())"


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"mine/lab.py": OPENS, "mine/a.txt": "A"}, "looks for a.txt"),
        (
            {"mine/util.py": "", "given/util.py": ""},
            "util.py: is one of the solution's",
        ),
        ({"in/1.args": "a\nb"}, "1.args: has several lines"),
        ({"in/1.args": "it's"}, "1.args: No closing quotation"),
        ({"in/1": "1"}, "is for the case 1, and so is 1"),
        ({"in/a.args": "", "in/a.txt": "1"}, "name it a.in"),
        ({"mine/requirements.txt": "-r more.txt"}, "requirements.txt: line 1"),
        ({"mine/lab.py": "input()"}, "just what it does on every other input"),
    ],
)
def test_what_is_refused(files, cause, tmp_path):
    assert cause in refusal(recording(tmp_path, DOUBLE | files))
    assert not (tmp_path / "cases").exists()
