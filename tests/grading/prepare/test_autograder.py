"""The autograder zip, unpacked and run in Gradescope's documented layout."""

import json
import os
import select
import shutil
import socket
import zipfile

import pytest

from mistakes import wrong
from oracle import SOURCES
from own_assignments import cases_of
from support import (
    SYSTEM_PYTHON,
    USERS,
    WITHOUT_LANDLOCK,
    make,
    output,
    refusal,
    run,
    sample,
    wordgrid,
)
from wordgrid.grading.prepare.autograder import building
from wordgrid.grading.prepare.generate.course_cases import generate

RIGHT = SOURCES["word_finder.py"]


def gradescope(root, cases, submission, *options):
    output(wordgrid("autograder", "--cases", cases, "--out", root / "a.zip", *options))
    with zipfile.ZipFile(root / "a.zip") as archive:
        archive.extractall(root / "source")
        for script in ("setup.sh", "run_autograder"):
            assert archive.getinfo(script).external_attr >> 16 & 0o111
            assert archive.read(script).startswith(b"#!")
    (root / "a.zip").unlink()
    shutil.copy(root / "source/run_autograder", root)
    (root / "run_autograder").chmod(0o755)
    (root / "results").mkdir()
    if submission:
        shutil.copytree(submission, root / "submission", symlinks=True)
    output(set_up(root))
    assert run(root / "run_autograder", cwd="/").returncode == 0
    return results(root)["tests"]


def set_up(root):
    """Run setup.sh with an apt-get that only notes what it is asked for."""
    (root / "apt-get").write_text('#!/bin/sh\necho "$@" >>"$0.log"\n')
    (root / "apt-get").chmod(0o755)
    path = f"{root}:{os.environ['PATH']}"
    return run("bash", root / "source/setup.sh", env={"PATH": path})


def results(root):
    return json.loads((root / "results/results.json").read_text())


@pytest.mark.parametrize("course", ["cpe101", "csci1040"])
def test_our_submission_gets_full_marks(course, root, checkout, tmp_path):
    generate(course, 20, "autograder", tmp_path / "cases")
    output(make("submission", f"CASES={tmp_path / 'cases'}", cwd=checkout))
    tests = gradescope(root, tmp_path / "cases", checkout / "dist" / course)
    assert [(test["score"], test["status"]) for test in tests] == [(1, "passed")] * 20


def test_a_wrong_solution_and_hidden_cases(root, submit, case_folder):
    cases = case_folder("puzzle0", "puzzle1", "puzzle_forward")
    folder = submit(wrong("word_finder.py", "no diagonals"))
    options = ["--visibility", "hidden", "--visible", "puzzle0"]
    shown, hidden, passed = gradescope(root, cases, folder, *options)
    assert shown["visibility"] == "visible" and "GCC:·(DIAGONAL)" in shown["output"]
    assert (hidden["visibility"], hidden["output"]) == ("hidden", "wrong answer")
    assert [test["score"] for test in (shown, hidden, passed)] == [0, 0, 1]


@pytest.mark.parametrize(
    ("source", "kind"), [(None, "missing file"), ("while True: pass", "time-out")]
)
def test_results_are_written_regardless(source, kind, root, submit, case_folder):
    folder = source and submit(source)
    (test,) = gradescope(root, case_folder("puzzle0"), folder, "--timeout", 0.3)
    assert test["output"].startswith(kind)


def test_results_are_written_if_the_grader_breaks(root, submit, case_folder):
    gradescope(root, case_folder("puzzle0"), submit(RIGHT))
    (root / "source/settings.json").unlink()
    run(root / "run_autograder")
    assert results(root)["score"] == 0


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can change user")
def test_students_cannot_reach_answers_or_results(root, submit, case_folder):
    answers = root / "source/cases/expected/output0"
    attempts = f"""
import os, resource
assert resource.getrlimit(resource.RLIMIT_NPROC) == (128, 128)
assert os.getuid() != 0 and not os.path.exists("link.py")
for path, mode in [("{answers}", "r"), ("{root}/results/results.json", "a")]:
    try:
        open(path, mode)
    except PermissionError:
        continue
    raise SystemExit(path)
"""
    folder = submit(attempts + RIGHT)
    (folder / "link.py").symlink_to(answers)
    (test,) = gradescope(root, case_folder("puzzle0"), folder)
    assert test["output"] == "passed"
    assert not list(root.glob("source/**/funcs.py"))


def test_time_limits_fit_the_budget(case_folder, tmp_path):
    assert [building.time_limit(n, None, 10) for n in (20, 100, 480)] == [10, 4, 1]
    command = ["autograder", "--cases", case_folder("puzzle0"), "--out", tmp_path / "a"]
    assert "480 s" in refusal(wordgrid(*command, "--timeout", 500))
    assert "matches no case" in refusal(wordgrid(*command, "--visible", "typo"))
    assert not (tmp_path / "a").exists()


def test_findings_come_only_from_cases_that_may_be_seen(root, submit, case_folder):
    cases = case_folder("puzzle0", "puzzle_diagonal")
    folder = submit(wrong("word_finder.py", "no diagonals"))
    gradescope(root, cases, folder, "--visibility", "hidden", "--visible", "puzzle0")
    assert "(1 case): A direction is missed" in results(root)["output"]
    assert sample("inputs/puzzle_diagonal")[:100] not in json.dumps(results(root))


def test_findings_for_later_wait_with_their_case(root, submit, case_folder):
    folder = submit(wrong("word_finder.py", "no diagonals"))
    later = ["--visibility", "after_due_date"]
    (test,) = gradescope(root, case_folder("puzzle0"), folder, *later)
    assert "A direction is missed" in test["output"] and "output" not in results(root)


def test_a_rubric(root, submit, case_folder):
    folder = submit(wrong("word_finder.py", "trailing space"))
    options = ["--rubric", "--weight", "answers=25", "--visibility", "visible"]
    tests = gradescope(root, case_folder("puzzle0"), folder, *options)
    assert [(test["name"], test["score"], test["max_score"]) for test in tests] == [
        *[("output", 0, 30), ("answers", 25, 25), ("tests", 0, 20), ("files", 3.33, 10)]
    ]
    assert "stray space" in results(root)["output"]


def test_an_old_python_fails_the_build(root, submit, case_folder):
    gradescope(root, case_folder("puzzle0"), submit(RIGHT))
    (root / "sitecustomize.py").write_text("import sys; sys.version_info = (3, 8)")
    done = run("sh", root / "source/setup.sh", env={"PYTHONPATH": str(root)})
    assert "3.9 or later" in refusal(done)


@pytest.mark.parametrize("options", [[], ["--rubric"]])
def test_pytest_is_installed_where_tests_are_marked(options, root, submit, case_folder):
    gradescope(root, case_folder("puzzle0"), submit(RIGHT), *options)
    assert ("python3-pytest" in (root / "source/setup.sh").read_text()) == bool(options)


@pytest.mark.parametrize("user", USERS)
def test_a_hidden_input_cannot_leave(user, root, submit, case_folder):
    """The filter is enough, as Gradescope's kernel may have no Landlock."""
    with socket.create_server(("127.0.0.1", 0)) as server:
        leak = f"import socket\nsocket.socket().connect({server.getsockname()})\n"
        gradescope(root, case_folder("puzzle0"), submit(leak + RIGHT))
        if user:
            run("chown", "-R", user, root)
        start = "import os\nos.execv('run_autograder', ['run_autograder'])"
        done = run(SYSTEM_PYTHON, "-c", WITHOUT_LANDLOCK + start, cwd=root, user=user)
        assert not select.select([server], [], [], 0)[0]
    (test,) = results(root)["tests"]
    assert test["output"].startswith("stopped by the sandbox"), done.stderr


def test_an_assignment_of_ones_own(root, tmp_path):
    tests = gradescope(root, cases_of(tmp_path, "data"), tmp_path / "mine")
    assert [(test["name"], test["score"]) for test in tests] == [("1", 1), ("2", 1)]


def test_no_input_is_shown_until_the_staff_publish(root, submit, case_folder):
    cases = case_folder("puzzle0", "puzzle1")
    tests = gradescope(root, cases, submit("print(input())"), "--rubric")
    assert {test["visibility"] for test in tests} == {"after_published"}
    assert "output" not in results(root)
    options = ["--cases", cases, "--out", root / "b.zip", "--visible", "puzzle0"]
    assert output(wordgrid("autograder", *options)).splitlines()[1:] == [
        "Students see the results and inputs of 1 case at once",
        "Students see the results and inputs of 1 case once you publish the grades",
    ]


def test_the_best_copy_counts(root, submit, case_folder):
    submit(RIGHT, name="student/p4")
    cases = case_folder("puzzle0", "puzzle1")
    tests = gradescope(root, cases, submit(""), "--visible", "puzzle0")
    assert [test["score"] for test in tests] == [1, 1]
