"""Which work counts: branches, second repositories, lateness and its penalty."""

import shutil
import time

import pytest

from downloads import RIGHT, WRONG
from own_assignments import write
from support import refusal, run, wordgrid
from wordgrid.grading.grade import due

PROGRAM = "word_finder.py"
STARTER = {PROGRAM: "print('Puzzle:')"}
DUE = ["--due", "2025-02-28 23:59Z"]
FORGIVEN = ["--late-penalty", "0"]
START, EARLY, IN_TIME = (f"2025-02-{day}T12:00:00Z" for day in (10, 20, 28))
JUST_LATE, DAYS_LATE = "2025-03-01T00:05:00Z", "2025-03-03T12:00:00Z"


def cells(row, *columns):
    return [row[column] for column in columns]


def test_a_branch_that_only_the_remote_has(commit, grade, tmp_path):
    commit("../origin", START, STARTER)
    right = commit("../origin", EARLY, {PROGRAM: RIGHT}, ["checkout -b develop"])
    commit("../origin", IN_TIME, {"README.md": "Hello"}, ["checkout main"])
    run("git", "clone", tmp_path / "origin", tmp_path / "clones/p4-a")
    (row,) = grade("username\na", *DUE)[1].values()
    assert cells(row, "score", "graded", "late") == ["1", f"commit {right}", ""]


def test_no_number_of_worse_branches_lowers_a_mark(commit, grade):
    right = commit("p4-a", EARLY, {PROGRAM: RIGHT})
    for n in range(6):
        commit("p4-a", IN_TIME, {PROGRAM: f"{n} / 0"}, [f"checkout -b try{n} main"])
    commit("p4-a", JUST_LATE, {PROGRAM: WRONG}, ["checkout main"])
    (row,) = grade("username\na", *DUE)[1].values()
    assert cells(row, "score", "graded", "late_score") == ["1", f"commit {right}", "0"]


def test_work_that_became_a_second_parent(commit, grade):
    commit("p4-a", START, {PROGRAM: WRONG})
    pushed = commit("p4-a", EARLY, {PROGRAM: RIGHT}, ["checkout -b laptop"])
    commit("p4-a", IN_TIME, {"README.md": "Hello"}, ["checkout main"])
    commit("p4-a", DAYS_LATE, {}, ["merge laptop -m Pull", "branch -D laptop"])
    (row,) = grade("username\na", *DUE)[1].values()
    assert cells(row, "score", "graded") == ["1", f"commit {pushed}"]


def test_a_backdated_commit_is_as_late_as_its_parent(commit, grade):
    commit("p4-a", DAYS_LATE, STARTER)
    commit("p4-a", EARLY, {PROGRAM: RIGHT})
    (row,) = grade("username\na", *DUE, *FORGIVEN)[1].values()
    assert cells(row, "score", "late", "days_late") == ["1", "late", "3"]


def test_a_branch_of_reports_is_no_later_work(commit, grade):
    commit("p4-a", EARLY, {PROGRAM: RIGHT})
    orphan = ["checkout --orphan report", "rm -rf ."]
    commit("p4-a", DAYS_LATE, {"REPORT.txt": "Good"}, orphan)
    commit("p4-a", DAYS_LATE, {}, ["checkout main"])
    (row,) = grade("username\na", *DUE)[1].values()
    assert cells(row, "score", "late_score", "note") == ["1", "", ""]


@pytest.mark.parametrize("options", [[], DUE])
def test_a_second_repository_after_a_clash(options, commit, grade, tmp_path):
    programs = {"otter": WRONG, "otter-1": RIGHT, "vole-1": RIGHT}
    programs |= {"newt": RIGHT, "newt-1": WRONG}
    for name, source in programs.items():
        commit(f"p4-{name}", EARLY, {PROGRAM: source})
    _, rows = grade("username\notter\nvole\nnewt\nnewt-1", *options)
    assert {row["id"]: (name, row["score"]) for name, row in rows.items()} == {
        "otter": ("p4-otter-1", "1"),
        "vole": ("p4-vole-1", "1"),
        "newt": ("p4-newt", "1"),
        "newt-1": ("p4-newt-1", "0"),
    }
    assert "1 passed" in (tmp_path / "notes/p4-otter-1.txt").read_text()


@pytest.mark.parametrize("options", [[], DUE])
def test_a_clone_without_its_head_is_not_marked(options, commit, grade, tmp_path):
    clones = tmp_path / "clones"
    for name in "ab":
        head = commit(f"p4-{name}", EARLY, {PROGRAM: RIGHT})
        (clones / f"p4-{name}" / PROGRAM).unlink()
    (clones / "p4-a/.git/refs/heads/main").unlink()
    shutil.rmtree(clones / "p4-b/.git/objects" / head[:2])
    run("git", "init", clones / "p4-c")
    done, rows = grade("username\na\nb\nc", *options)
    assert done.returncode == 1 and "2 not marked" in done.stderr
    assert [row["score"] for row in rows.values()] == ["", "", "0"]


def test_a_later_readme_costs_no_days(commit, grade):
    commit("p4-a", START, STARTER)
    commit("p4-a", JUST_LATE, {PROGRAM: RIGHT})
    commit("p4-a", DAYS_LATE, {"README.md": "Sorry"})
    (row,) = grade("username\na", *DUE, *FORGIVEN)[1].values()
    assert cells(row, "score", "late", "days_late") == ["1", "late", "1"]


@pytest.mark.parametrize(
    ("penalty", "score", "late", "told"),
    [
        (FORGIVEN, "11", "late", "Score: 11/10"),
        (["--late-penalty", "2.5"], "10.25", "late", "7.5%, and 10 - 0.75 = 9.25"),
        (["--late-penalty", "10"], "9", "", "later work was passed over"),
        (["--late-penalty", "50%"], "9", "", "later work was passed over"),
    ],
)
def test_the_better_mark_counts(penalty, score, late, told, commit, grade, tmp_path):
    commit("p4-a", EARLY, {PROGRAM: RIGHT.replace('"Puzzle:"', '"puzzle"')})
    commit("p4-a", DAYS_LATE, {PROGRAM: RIGHT})
    weights = ["output=2", "answers=8", "tests=0", "files=0"]
    rubric = ["--rubric", *(f"--weight={weight}" for weight in weights)]
    (row,) = grade("username,adjust\na,1", *DUE, *rubric, *penalty)[1].values()
    assert cells(row, "score", "late", "late_score") == [score, late, "10"]
    report = (tmp_path / "notes/p4-a.txt").read_text()
    assert told in report and (late or "%" not in report)

    (tmp_path / "export.csv").write_text("Username,P\na,\n")
    files = [tmp_path / "scores.csv", tmp_path / "export.csv"]
    done = wordgrid("gradebook", *files, "--column", "P", "--out", tmp_path / "up.csv")
    assert (tmp_path / "up.csv").read_text() == f"Username,P\na,{score}\n"
    assert "not counted" not in done.stderr and "add up" not in done.stderr


def test_a_persons_own_date_only_extends(commit, grade):
    commit("p4-a", IN_TIME, {PROGRAM: RIGHT})
    commit("p4-b", DAYS_LATE, {PROGRAM: RIGHT})
    _, rows = grade("username,Due Date\na,2025-02-21\nb,2025-03-04", *DUE)
    assert [cells(row, "score", "late") for row in rows.values()] == [["1", ""]] * 2


def test_a_penalty_needs_a_date(commit, grade):
    commit("p4-a", EARLY, {PROGRAM: RIGHT})
    assert "needs --due" in refusal(grade("username\na", "--late-penalty", "10")[0])
    assert "from 0 to 100" in refusal(grade("", *DUE, "--late-penalty", "-1")[0])


def test_without_a_policy_better_late_work_leaves_no_score(commit, grade, tmp_path):
    commit("p4-a", EARLY, {PROGRAM: WRONG}), commit("p4-a", JUST_LATE, {PROGRAM: RIGHT})
    commit("p4-b", DAYS_LATE, {PROGRAM: RIGHT})
    commit("p4-c", EARLY, {PROGRAM: RIGHT}), commit("p4-c", JUST_LATE, {PROGRAM: WRONG})
    done, rows = grade("username\na\nb\nc", *DUE)
    assert [row["score"] for row in rows.values()] == ["", "", "1"]
    (line,) = [line for line in done.stderr.splitlines() if "--late-penalty" in line]
    assert "no score for p4-a, p4-b," in line and done.returncode == 0
    assert "Score" not in (tmp_path / "notes/p4-b.txt").read_text()
    for penalty, scores in (("100", ["0", "0", "1"]), ("0", ["1", "1", "1"])):
        _, rows = grade("username\na\nb\nc", *DUE, "--late-penalty", penalty)
        assert [row["score"] for row in rows.values()] == scores


@pytest.mark.parametrize(
    ("typed", "late", "days"),
    [
        ("2026-10-31 23:59", "2026-11-01 23:30", 1),
        ("2026-10-31 23:59", "2026-11-02 00:00", 2),
        ("2027-03-13 23:59", "2027-03-15 00:30", 2),
        ("2026-10-31 23:59Z", "2026-11-02 00:30Z", 2),
    ],
)
def test_a_late_day_follows_the_local_clock(typed, late, days, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setenv("TZ", "PST8PDT,M3.2.0,M11.1.0")
        time.tzset()
        counted = due.days_late(due.moment(late), due.moment(typed))
    time.tzset()
    assert counted == days


def test_branches_that_change_no_python_crowd_nothing_out(commit, grade):
    commit("p4-a", START, STARTER)
    right = commit("p4-a", EARLY, {PROGRAM: RIGHT}, ["checkout -b dev"])
    for n in range(6):
        commit("p4-a", IN_TIME, {"README.md": str(n)}, [f"checkout -b doc{n} main"])
    done, rows = grade("username\na", *DUE)
    assert cells(rows["p4-a"], "score", "graded") == ["1", f"commit {right}"]
    assert f"look at p4-a: its best work, commit {right}, is not on" in done.stderr


def test_versions_past_the_limit_are_named(commit, grade):
    oldest = commit("p4-a", START, {PROGRAM: RIGHT}, ["checkout -b old"])
    for n in range(5):
        commit("p4-a", IN_TIME, {PROGRAM: str(n)}, [f"checkout --orphan try{n}"])
    assert f"are not marked: commit {oldest}" in grade("username\na", *DUE)[0].stderr


def test_a_late_readme_on_an_old_commit_is_no_late_work(commit, grade):
    first = commit("p4-a", START, {PROGRAM: RIGHT})
    commit("p4-a", EARLY, {PROGRAM: WRONG})
    commit("p4-a", DAYS_LATE, {"README.md": "Hi"}, [f"checkout -b doc {first}"])
    (row,) = grade("username\na", *DUE)[1].values()
    assert row["late_score"] == ""


def test_work_that_only_a_tag_keeps(commit, grade):
    tagged = commit("p4-a", IN_TIME, {PROGRAM: RIGHT})
    commit("p4-a", DAYS_LATE, {}, ["tag -a submit/1 -m Done", "commit --amend -m More"])
    (row,) = grade("username\na", *DUE)[1].values()
    assert cells(row, "score", "graded", "late") == ["1", f"commit {tagged}", ""]


def test_the_staffs_solution_upstream_does_not_count(commit, grade, tmp_path):
    commit("../staff", START, STARTER)
    run("git", "clone", tmp_path / "staff", tmp_path / "clones/p4-a")
    commit("../staff", EARLY, {PROGRAM: RIGHT})
    commit("../staff", EARLY, {}, ["tag solution"])
    commit("p4-a", IN_TIME, {}, ["remote add -f upstream ../../staff"])
    assert grade("username\na", *DUE)[1]["p4-a"]["score"] == "0"


def test_a_clone_whose_git_is_a_file(commit, grade, tmp_path):
    commit("p4-a", DAYS_LATE, {PROGRAM: RIGHT}, ["init --separate-git-dir ../../kept"])
    commit("p4-a", DAYS_LATE, {}, ["worktree add ../p4-b -b b"])
    commit("p4-a", DAYS_LATE, {PROGRAM: WRONG})
    _, rows = grade("username\na\nb", *DUE, *FORGIVEN)
    assert [cells(row, "score", "late") for row in rows.values()] == [["1", "late"]] * 2


@pytest.mark.parametrize("options", [[], DUE])
def test_a_nested_repository_is_named(options, commit, grade, tmp_path):
    commit("../mine/p4", EARLY, {PROGRAM: RIGHT}), commit("../mine", EARLY, {})
    run("git", "clone", tmp_path / "mine", tmp_path / "clones/p4-a")
    done, _ = grade("username\na", *options)
    assert "p4 (pushed only as a nested repository" in done.stderr


def test_staff_have_the_last_word(commit, grade, tmp_path):
    commit("p4-a", DAYS_LATE, {PROGRAM: WRONG})
    commit("odd", EARLY, {PROGRAM: RIGHT})
    write(tmp_path, {f"clones/p4-a/{PROGRAM}": RIGHT})
    done, rows = grade("username\na\nb", *DUE)
    assert "p4-a has edits that are not committed" in done.stderr
    assert "column work" in done.stderr and rows["p4-a"]["score"] == "0"

    people = "username,work,adjust\na,clones/p4-a,\nb,clones/odd,\nc,,0\nd,,0.5\ne,,"
    done, rows = grade(people, *DUE)
    assert "not committed" not in done.stderr
    assert [
        cells(row, "id", "score", "max_score", "late") for row in rows.values()
    ] == [
        *[["a", "1", "1", ""], ["b", "1", "1", ""]],
        *[["c", "0", "1", ""], ["d", "0.5", "1", ""], ["e", "", "", ""]],
    ]
    assert "line 2: work: 'x' is not a folder" in refusal(grade("id,work\na,x")[0])
