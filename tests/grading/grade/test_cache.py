"""Grading again: the same bytes, from as few runs as will do."""

import shutil

import pytest

from downloads import RIGHT, WRONG
from mistakes import CPE101
from support import run, table, wordgrid
from wordgrid.grading.marker.running import cache
from wordgrid.grading.marker.running.run import Run
from wordgrid.grading.marker.running.runner import Limits


def entries(tmp_path):
    return {p: p.stat().st_mtime_ns for p in tmp_path.glob(".wordgrid_cache/[!.]*")}


def written(tmp_path):
    return [
        p.read_bytes() for p in [tmp_path / "scores.csv", *tmp_path.glob("notes/*.txt")]
    ]


def test_nothing_runs_twice_and_damage_costs_only_time(model_with, grade, tmp_path):
    model_with("cpe101", name="clones/a")
    model_with("cpe101", CPE101["no UP"], name="clones/b")
    grade("username\na\nb", "--rubric")
    first, kept = written(tmp_path), entries(tmp_path)
    grade("username\na\nb", "--rubric")
    assert kept and (written(tmp_path), entries(tmp_path)) == (first, kept)

    _, rows = grade("username,adjust\na,-1\nb,", "--rubric", "--weight", "tests=30")
    assert rows["a"]["score"] == "109" and entries(tmp_path) == kept

    for entry in kept:
        entry.write_bytes(entry.read_bytes().replace(b"row", b"wor")[:-1] + b"}")
    grade("username\na\nb", "--rubric")
    assert written(tmp_path) == first
    shutil.rmtree(tmp_path / ".wordgrid_cache")
    (tmp_path / ".wordgrid_cache").touch()
    grade("username\na\nb", "--rubric")
    assert written(tmp_path) == first


def another(value):
    """Return a value of the same kind that differs."""
    if isinstance(value, dict):
        return value | {"more": b"x"}
    if isinstance(value, tuple):
        return (*value, "x")
    return value + {str: "x", bytes: b"x"}[type(value)]


@pytest.mark.parametrize("field", Run._fields)
def test_every_field_of_a_run_is_in_its_key(field):
    usual = Run("a.py")
    other = usual._replace(**{field: another(getattr(usual, field))})
    assert cache.key(usual, Limits(1)) != cache.key(other, Limits(1))


def test_a_changed_file_case_or_limit_runs_again(submit, grade, tmp_path):
    def score(*options):
        return grade("", *options, path="a")[1]["a"]["score"]

    submit("import funcs\nfuncs.main()", name="a")
    submit(RIGHT, "funcs.py", "a")
    assert score() == "1"
    for options in (["--timeout", "9"], ["--no-sandbox"]):
        before = len(entries(tmp_path))
        assert score(*options) == "1" and len(entries(tmp_path)) == before + 1
    submit(WRONG, "funcs.py", "a")
    assert score() == "0"
    submit(RIGHT, "funcs.py", "a")
    case = tmp_path / "my cases/inputs/puzzle0"
    case.write_text(case.read_text().replace("UNIX ", "UNIT "))
    assert score() == "0"


def test_a_change_to_our_own_code_runs_all_again(
    checkout, submit, case_folder, tmp_path
):
    command = ["grade", submit(RIGHT), "--cases", case_folder("puzzle0")]
    for count in (1, 2):
        wordgrid(*command, "--csv", tmp_path / "scores.csv", cwd=checkout)
        assert len(entries(tmp_path)) == count
        with open(checkout / "wordgrid/grading/marker/running/runner.py", "a") as file:
            file.write("# changed\n")
    assert table(tmp_path / "scores.csv")[0]["score"] == "1"


@pytest.mark.parametrize("source", ["while True: pass", "raise OSError(28, 'Full')"])
def test_what_may_be_the_machines_fault_is_not_kept(source, submit, grade, tmp_path):
    submit(source, name="a")
    grade("", "--timeout", "0.5", path="a")
    assert (tmp_path / ".wordgrid_cache").is_dir() and not entries(tmp_path)


def test_neither_git_nor_a_student_sees_it(submit, grade, tmp_path):
    submit(RIGHT, name="a")
    grade("", path="a")
    (entry,) = entries(tmp_path)
    submit(f"print(open({str(entry)!r}).read())", name="a")
    assert "stopped by the sandbox" in grade("", path="a")[0].stdout
    run("git", "init", tmp_path)
    assert "cache" not in run("git", "status", "--short", cwd=tmp_path).stdout
