"""Only a student's own work counts, and no stray file changes who is in the class."""

import pytest

from downloads import RIGHT, WRONG
from own_assignments import recorded, write
from support import refusal, run, table, wordgrid, zipped

PROGRAM = "word_finder.py"
DUE = ["--due", "2025-02-28 23:59Z"]
EARLY, LATE = "2025-02-20T12:00:00Z", "2025-03-01T12:00:00Z"
DOUBLE = "print(2 * int(input()))"


@pytest.fixture
def lab(tmp_path):
    """Grade the folders in class/ on a program of some name; return stderr and rows."""

    def lab(files, *more, program="lab.py"):
        cases = recorded(tmp_path, {"mine/lab.py": DOUBLE, "in/1": "2", "in/2": "3"})
        write(cases, {"assignment.ini": f"[assignment]\nprogram = {program}"})
        folders = sorted(write(tmp_path / "class", files).iterdir())
        done = wordgrid(
            "grade", *folders, "--cases", cases, "--csv", tmp_path / "s.csv", *more
        )
        assert done.returncode == 0, done.stderr
        return done.stderr, {
            row["submission"]: row for row in table(tmp_path / "s.csv")
        }

    return lab


def scores(rows):
    return {name: row["score"] for name, row in rows.items()}


def test_a_solution_that_is_pushed_to_everyone(commit, grade, tmp_path):
    commit("p4-a", EARLY, {PROGRAM: WRONG}), commit("p4-b", EARLY, {"README.md": ""})
    for name in ("p4-a", "p4-b"):
        write(tmp_path / "clones" / name, {f"solution/{PROGRAM}": RIGHT})
        commit(name, LATE, {})
    done, rows = grade("username\na\nb", *DUE, "--late-penalty=10")
    assert scores(rows) == {"p4-a": "0", "p4-b": ""} and done.returncode == 0
    assert f"same file: solution/{PROGRAM}" in rows["p4-b"]["note"]
    _, rows = grade(
        "username,work\na,\nb,clones/p4-b/solution", *DUE, "--late-penalty=10"
    )
    assert scores(rows) == {"p4-a": "0", "p4-b": "1"}


def test_a_classmates_program_and_last_weeks(lab):
    files = {"a/lab.py": DOUBLE, "b/lab.py": "# TODO", "b/from_friend/lab.py": DOUBLE}
    said, rows = lab(files | {"c/lab2/lab.py": "print(int(input()) ** 2)"})
    assert scores(rows) == {"a": "2", "b": "0", "c": "1"}
    assert "look at b: passed over, as another submission has the same file" in said
    assert rows["c"]["note"] == "its program is in lab2/, and most are at the top"


def test_the_same_short_answer_is_everyones_own(lab):
    files = {f"{name}/lab.py": DOUBLE for name in "abc"} | {"d/x/lab.py": DOUBLE + "#"}
    files |= {"e.zip": zipped({"p4-e-main/lab.py": DOUBLE})}
    said, rows = lab(files)
    assert set(scores(rows).values()) == {"2"} and said.count("look at") == 1


def test_a_whole_term_in_each_repository(lab):
    files = {
        f"{name}/lab{n}/lab.py": f"# {name}\n"
        + (DOUBLE if n == 9 else f"print({n}, 0)")
        for name in "abc"
        for n in range(1, 10 if name < "c" else 9)
    }
    _, rows = lab(files)
    assert scores(rows) == {"a": "2", "b": "2", "c": "0"}
    assert ["most are in lab9/" in row["note"] for row in rows.values()] == [0, 0, 1]


def test_the_staffs_tests_are_no_students(model_with, grade):
    for name in "ab":
        folder = model_with("cpe101", name=f"clones/{name}")
        tests = (folder / "funcs_tests.py").read_text()
        write(folder, {"tests/test_instructor.py": tests, "funcs_tests.py": ""})
    _, rows = grade("username\na\nb", "--rubric")
    assert [row["tests"] for row in rows.values()] == ["0", "0"]


def test_work_must_be_one_copy(submit, grade):
    submit(RIGHT, name="clones/a")
    submit(RIGHT, name="repairs/vole"), submit(WRONG, name="repairs/a")
    assert "holds several copies" in refusal(grade("id,work\na,repairs")[0])


def test_each_section_may_be_a_class(lab):
    said, _ = lab({f"{a}/{b}/lab.py": f"{DOUBLE} # {a}{b}" for a in "xy" for b in "12"})
    assert said.count("if it is a whole class") == 2


@pytest.mark.parametrize("program", ["lab.py", "ex_3_1_loops.py"])
def test_one_file_makes_no_download(program, lab):
    picture = "Screenshot_20270228_101500_Chrome.jpg"
    files = {
        f"a/src/{program}": DOUBLE,
        f"b/{picture}": "",
        f"c/{program}": DOUBLE,
        picture: "",
    }
    files |= {f"a/fade_1_2_{n}.ppm": "" for n in range(5)} | {
        "d/ex_3_1_loop.py": "",
        "d/a.txt": "",
    }
    said, rows = lab(files | {f"a/src/{program}": DOUBLE + "#"}, program=program)
    assert (
        scores(rows) == {"a": "2", "b": "0", "c": "2", "d": "0"}
        and "Canvas" not in said
    )


@pytest.mark.parametrize("program", ["lab-3.py", "3_loops.py", "ex_3_1_loops.py"])
def test_canvas_leaves_the_assignments_own_name(program, lab):
    files = {f"ann_11_501_{program}": DOUBLE, f"bo_12_502_{program[:-3]}-1.py": DOUBLE}
    assert scores(lab(files, program=program)[1]) == {"ann": "2", "bo": "2"}


def test_a_clones_only_remote_is_the_students(commit, grade, tmp_path):
    commit("../home", EARLY, {PROGRAM: RIGHT}, ["checkout -b dev"])
    commit("../home", EARLY, {PROGRAM: WRONG}, ["checkout --orphan main"])
    home = (tmp_path / "home").as_uri()
    run("git", "clone", "-o", "github", home, tmp_path / "clones/a")
    run("git", "clone", "--depth=1", home, tmp_path / "clones/b")
    done, rows = grade("username\na\nb", *DUE)
    assert scores(rows) == {"a": "1", "b": "0"}
    assert done.stderr.count("has only one branch's history") == 1


def test_an_extension_that_is_still_open(commit, grade, tmp_path):
    commit("p4-a", EARLY, {PROGRAM: WRONG}), commit("p4-b", EARLY, {PROGRAM: RIGHT})
    grade("username\na\nb", *DUE)
    done, rows = grade("username,due,adjust\na,2999-01-01,\nb,,\nc,2999-01-01,0", *DUE)
    assert scores(rows) == {"p4-a": "", "p4-b": "1", "c": ""} and done.returncode == 0
    assert done.stderr.count("their extension is open until 2999") == 2
    assert [path.name for path in tmp_path.glob("notes/*.txt")] == ["p4-b.txt"]
