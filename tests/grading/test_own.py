"""Any assignment, from a solution and some inputs to the gradebook."""

import re
import sys
import zipfile

import pytest

from own_assignments import ASSIGNMENTS, DATA, PROMPTS, cases_of, generating, write
from support import SAVED_FORMS, marked, output, python, refusal, run, table, wordgrid
from wordgrid.grading import loading, settings

INI = """[assignment]
program = lab3.py
trailing_spaces = ignore
module = stats.py
tests = stats_tests.py

[points]
output = 60
tests = 20
files = 15
header = 5
"""


@pytest.mark.parametrize("name", ASSIGNMENTS)
def test_the_solution_passes_in_grade_and_in_the_checker(name, tmp_path):
    cases = ["--cases", cases_of(tmp_path, name), "--rubric"]
    report = output(wordgrid("grade", tmp_path / "mine", *cases))
    assert report.startswith("output: 100/100\n")
    output(wordgrid("checker", *cases, "--out", tmp_path / "c.pyz"))
    assert output(python(tmp_path / "c.pyz", tmp_path / "mine")) == report
    names = " ".join(zipfile.ZipFile(tmp_path / "c.pyz").namelist())
    assert not re.search("cpe101|csci1040|lab3", names)


def test_what_is_recorded(tmp_path):
    cases = cases_of(tmp_path, "prompts")
    assert {p.name: p.read_text() for p in cases.glob("expected/*")} == {
        "child.txt": "Name: Age: Hello, Kit\nnot adult\n93\n",
        "score": "Name: Age: Hello, Alex\nadult\n15\n",
        "=a [1]": "Name: Age: Hello, Sam Lee\nadult\n82\n",
    }


@pytest.mark.parametrize(
    ("old", "new", "title", "quoted"),
    [
        ("100 - age", "age // 0", "crashes with ZeroDivisionError at line 5", ""),
        ("print(100", "while 1: pass\nprint(100", "runs out of time", ""),
        ("print(100", "print('Left: ', 100", "A slip in labels", "Left:"),
        ("print(100 - age)", "", "answer is wrong", "(no line)"),
        ("print(100", "print('Hi')\nprint(100", "A slip in extra_lines", "Hi"),
        ("100 - age", "age - 100", "answer is wrong", "-93"),
        ("age >= 18", "age > 18", "answer is wrong", "not adult"),
    ],
)
def test_a_report_needs_no_rules(old, new, title, quoted, submit, tmp_path):
    folder = submit(PROMPTS.replace(old, new), "lab3.py")
    cases = cases_of(tmp_path, "prompts")
    (told,), _, report = marked(folder, "--cases", cases, "--timeout", 1)
    assert title in told and quoted in report
    assert ("Sam Lee\n18" if new == "age > 18" else "'END'\nKit\n7\nEND") in report


def test_an_input_with_tabs_can_be_pasted(submit, tmp_path):
    cases = cases_of(tmp_path, "data")
    folder = submit(DATA.replace(") * int", ") + int"), "lab3.py")
    report = marked(folder, "--cases", cases)[2]
    assert "beside the assignment's own shop/prices.csv" in report
    write(folder, {"shop/prices.csv": "tea,3"})
    pasted = re.search(r"your folder:\n\n(.*?)\n\n", report, re.DOTALL)[1]
    pasted = pasted.replace("python3", f"'{sys.executable}'")
    assert output(run("sh", stdin=pasted, cwd=folder)) == "tea 5\n"


def test_every_part(tmp_path):
    cases = write(cases_of(tmp_path, "tests"), {settings.FILE: INI})
    (tmp_path / "mine/stats_tests.py").rename(tmp_path / "mine/test_stats.py")
    _, points, _ = marked(tmp_path / "mine", "--cases", cases)
    assert (points["output"], points["files"], points["header"]) == (60, 10, 0)
    assert points["tests"] == 20


def test_a_folder_written_by_hand(submit, tmp_path):
    files = {"inputs/a": "2", "expected/a": "4", "expected/b": "", settings.FILE: INI}
    cases = write(tmp_path / "cases", files)
    done = wordgrid("grade", submit("print(4, '')", "lab3.py"), "--cases", cases)
    assert done.stdout == "1 passed, 0 failed\n" and "b: is skipped" in done.stderr


def test_a_case_of_any_name_reaches_the_gradebook(submit, tmp_path):
    folders = [
        submit(PROMPTS.replace(">=", x), "lab3.py", f"s{len(x)}") for x in (">", ">=")
    ]
    scores, export, upload = (tmp_path / f"{name}.csv" for name in "seu")
    wordgrid(
        "grade", *folders, "--cases", cases_of(tmp_path, "prompts"), "--csv", scores
    )
    assert list(table(scores)[0].items())[1:] == [
        *[("score", "2"), ("max_score", "3")],
        *[("'=a [1]", "0"), ("child.txt", "1"), ("case score", "1")],
    ]
    export.write_text("Username,Lab\ns1,\ns2,\n")
    output(wordgrid("gradebook", scores, export, "--column", "Lab", "--out", upload))
    assert upload.read_text() == "Username,Lab\ns1,2\ns2,3\n"


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_settings_as_people_save_them(form, tmp_path):
    write(tmp_path, {settings.FILE: SAVED_FORMS[form](INI)})
    write(tmp_path, {"inputs/a": "", "expected/a": ""})
    plan, clean = loading.load(tmp_path).plan, settings.parse(INI)
    assert (plan.assignment._replace(answers=()), plan.rubric) == clean


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("module", "modul", "modul: this key of [assignment] is none of program,"),
        ("files", "answers", "answers: this key of [points] is none of output,"),
        ("[points]", "[DEFAULT]", "the section [DEFAULT] is none of"),
        ("= lab3", "= ../lab3", "program: '../lab3.py' is not a file's name"),
        ("= stats.py", "= a\\b.py", "module: 'a\\\\b.py' is not a file's name"),
        ("60", "nan", "output: 'nan' is not a number"),
        ("60", "-1", "output: '-1' is not a number"),
        ("ignore", "yes", "trailing_spaces: 'yes' is none of exact, ignore"),
        ("program = lab3.py", "", "program: is missing"),
        ("module = stats.py", "", "tests: its points need module"),
        ("files = 15", "output = 1", "output: is there twice"),
        ("files = 15", "files", "line 10: "),
        ("[assignment]", "", "line 2: needs [assignment]"),
    ],
)
def test_bad_settings(old, new, cause, tmp_path):
    write(tmp_path, {settings.FILE: INI.replace(old, new)})
    said = refusal(wordgrid("grade", tmp_path, "--cases", tmp_path))
    assert f"assignment.ini: {cause}" in said


@pytest.mark.parametrize(
    ("source", "fault"),
    [
        ("1 / 0", "crashes (ZeroDivisionError"),
        ("print(1)", "on every other input"),
        ("import os; print(os.urandom(8))", "when it is run again"),
        ("print(input())", "the same without its data"),
    ],
)
def test_a_broken_solution_is_not_recorded(source, fault, tmp_path):
    assert fault in refusal(generating(tmp_path, "data", **{"mine/lab3.py": source}))
    assert not (tmp_path / "cases").exists()
