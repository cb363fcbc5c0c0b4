"""From clones to scores: --roster, --due, links, and the copy of an old CSV."""

import os
import shutil
from datetime import datetime, timezone

import pytest

from downloads import DOWNLOADS, RIGHT, WRONG
from support import SAVED_FORMS, refusal, run, table, wordgrid, zipped
from wordgrid.common.console import Notes
from wordgrid.grading.grade import due
from wordgrid.grading.grade.roster import reading
from wordgrid.grading.grade.roster.person import Person

PROGRAM = "word_finder.py"
DUE = ["--due", "2025-02-28 23:59Z"]
EARLY, LATE = "2025-02-28T23:59:30Z", "2025-03-05T12:00:00Z"


def contents(folder):
    return {p: p.read_bytes() for p in folder.rglob("*") if p.is_file()}


def test_from_clones_to_the_gradebook(commit, grade, model_with, tmp_path):
    model = {p.name: p.read_text() for p in model_with("cpe101").iterdir()}
    on_time = commit("p4-Otter7", EARLY, model)
    commit("p4-Otter7", LATE, {PROGRAM: "1 / 0"})
    commit("p4-ann-lee", LATE, model)
    commit("p4-lee", "2025-02-01T00:00:00Z", {"README.md": "Project 4"})
    commit("p4-lee", LATE, model)
    commit("p4-klee", EARLY, model)
    before = contents(tmp_path / "clones")
    people = (
        "id,github,due,style,adjust,comment\n"
        "a1@example.edu,otter7,,17,-5,=Name your constants\n"
        "a2@example.edu,ann-lee,2025-03-07 23:59,,,\n"
        "a3@example.edu,lee,,20,-500,\n"
        "a4@example.edu,vole,,,,\n"
    )
    done, rows = grade(
        people, *DUE, "--late-penalty=0", "--rubric", "--weight=style=20"
    )
    assert done.returncode == 0 and contents(tmp_path / "clones") == before
    assert {name: (x["id"], x["score"], x["late"]) for name, x in rows.items()} == {
        "p4-Otter7": ("a1@example.edu", "112", ""),
        "p4-ann-lee": ("a2@example.edu", "", ""),
        "p4-lee": ("a3@example.edu", "0", "late"),
        "p4-klee": ("", "", ""),
        "vole": ("a4@example.edu", "", ""),
    }
    otter = rows["p4-Otter7"]
    assert (otter["style"], otter["adjust"], otter["max_score"]) == ("17", "-5", "120")
    assert otter["graded"] == f"commit {on_time}" and "passed over" in otter["note"]
    assert otter["graded_time"] == "2025-02-28 23:59:30+00:00"
    assert otter["comment"] == "'=Name your constants"
    assert "p4-klee fits no row" in done.stderr and "vole: no submission" in done.stderr
    report = (tmp_path / "notes/p4-Otter7.txt").read_text()
    assert "style: 17/20\nadjust: -5\nScore: 112/120\nComment: =Name your" in report
    assert "Score" not in (tmp_path / "notes/p4-ann-lee.txt").read_text()

    export = "Student,ID,SIS Login ID,P (7)\nPoints Possible,,,60\n"
    export += "A,1,a1@example.edu,{}\nB,2,a2@example.edu,\nC,3,a3@example.edu,{}\n"
    (tmp_path / "export.csv").write_text(export.format("", ""))
    files = [tmp_path / name for name in ("scores.csv", "export.csv")]
    done = wordgrid("gradebook", *files, "--column", "P", "--out", tmp_path / "up.csv")
    assert (tmp_path / "up.csv").read_text() == export.format(56, 0)
    assert "late: C" in done.stderr and "add up" not in done.stderr


def test_attributes_and_links_in_a_commit(commit, grade, tmp_path):
    commit("p4-a", EARLY, {PROGRAM: RIGHT, ".gitattributes": "*.py export-ignore"})
    for name, target in (("p4-b", f"../p4-a/{PROGRAM}"), ("p4-c", "mine.py")):
        commit(name, EARLY, {"mine.py": RIGHT})
        (tmp_path / "clones" / name / PROGRAM).symlink_to(target)
        commit(name, EARLY, {})
    for options in ([], DUE):
        done, rows = grade("username\na\nb\nc", *options)
        assert [row["score"] for row in rows.values()] == ["1", "0", "1"]
        assert f"p4-b: not followed: {PROGRAM} (a link that leaves" in done.stderr


def test_a_link_within_an_unpacked_download(submit, grade, tmp_path):
    first = submit(RIGHT, name="all/A_1_assignsubmission_file")
    second = submit("", "notes.txt", "all/B_2_assignsubmission_file")
    (second / PROGRAM).symlink_to(first / PROGRAM)
    done, rows = grade("", path="all")
    assert (rows["A"]["score"], rows["B"]["score"]) == ("1", "0")
    assert "look at B: not followed" in done.stderr


def test_git_never_reads_a_zip_or_an_enclosing_repository(commit, grade, tmp_path):
    commit("p4-a", EARLY, {PROGRAM: RIGHT})
    commit("p4-a", LATE, {PROGRAM: WRONG})
    clone = tmp_path / "clones/p4-a"
    files = {str(p.relative_to(clone)): data for p, data in contents(clone).items()}
    (clone / "class/p4-b").mkdir(parents=True)
    (clone / "class/p4-b" / PROGRAM).write_text(WRONG)
    (clone / "class/a.zip").write_bytes(zipped(files))
    done, rows = grade("username\na\nb", *DUE, path=clone / "class")
    assert [(row["score"], row["graded"]) for row in rows.values()] == [("0", "")] * 2
    assert "no commit or Blackboard attempt to go by for 2" in done.stderr


def test_a_clone_that_cannot_be_dated_is_not_marked(commit, grade, tmp_path):
    for name in ("p4-a", "p4-b"):
        commit(name, EARLY, {PROGRAM: RIGHT})
        commit(name, LATE, {PROGRAM: WRONG})
    clones = tmp_path / "clones"
    run("git", "clone", "--depth=1", (clones / "p4-a").as_uri(), clones / "p4-c")
    shutil.rmtree(clones / "p4-b/.git/objects")
    done, rows = grade("username\na\nb\nc", *DUE)
    assert done.returncode == 1 and "--unshallow" in rows["p4-c"]["note"]
    assert [row["score"] for row in rows.values()] == ["1", "", ""]


def test_blackboard_attempts(grade, tmp_path):
    earlier = {f"P_4_s_13_attempt_2026-03-01-09-00-00_{PROGRAM}": RIGHT}
    (tmp_path / "all.zip").write_bytes(zipped(DOWNLOADS["Blackboard"] | earlier))
    people = "id,due\ns_11,2026-03-01\ns_12,\nS_13,2026-03-09"
    _, rows = grade(
        people, "--due=2026-02-28 23:59", "--late-penalty=100", path="all.zip"
    )
    assert [(x["score"], x["late"], bool(x["note"])) for x in rows.values()] == [
        *[("0", "", True), ("0", "late", False), ("1", "", False)]
    ]
    assert rows["s_11"]["graded"] == "attempt 2026-03-01-09-00-00"
    assert (rows["s_11"]["late_score"], rows["s_11"]["days_late"]) == ("1", "1")
    assert grade("", path="all.zip")[1]["s_13"]["score"] == "1"


@pytest.mark.parametrize(
    "people",
    [
        "username,first_name,last_name,email,section,github_id,role\n"
        "a,A,B,one,1,7,student\nb,C,D,two,1,8,student\n",
        '"identifier","github_username","github_id","name"\n'
        '"one","A","7",""\n"two","b","8",""\n',
    ],
)
def test_a_zip_of_zips_with_either_tools_roster(people, grade, tmp_path):
    own = {"a": RIGHT, "b": WRONG}
    zips = {f"p4/{n}.zip": zipped({f"p4-{n}/{PROGRAM}": own[n]}) for n in own}
    (tmp_path / "all.zip").write_bytes(zipped(zips))
    _, rows = grade(people, path="all.zip")
    assert [(x["id"], x["score"]) for x in rows.values()] == [
        ("one", "1"),
        ("two", "0"),
    ]
    assert "add --roster" in grade("", path="all.zip")[0].stderr


def test_doubtful_matches_get_no_id(submit, grade):
    for name in ("p4-nobody", "p4-bob", "old-bob"):
        submit(RIGHT, name=f"clones/p4-submissions/{name}")
    done, rows = grade("id,github\n3,bob\n")
    assert [(row["id"], row["score"]) for row in rows.values()] == [("", "1")] * 3
    assert "fits no row" in done.stderr and "several submissions" in done.stderr


@pytest.mark.parametrize("form", SAVED_FORMS)
@pytest.mark.parametrize(("gap", "point"), [(",", "."), (";", ","), ("\t", ".")])
def test_a_roster_as_spreadsheets_save_it(form, gap, point, tmp_path):
    rows = [
        ["Class list"],
        ["ID", "GitHub", "Style", "Adjust"],
        ["7", "a", f"1{point}5", "+2"],
    ]
    text = SAVED_FORMS[form]("".join(gap.join(row) + "\n" for row in rows))
    (tmp_path / "roster.csv").write_bytes(text.encode())
    (person,) = reading.read([str(tmp_path / "roster.csv")], 20, Notes()).people
    assert person == Person("7", "a", style=1.5, adjust=2)


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2,b,soon,,,", "due: 'soon' is not a date"),
        ("2,b,3/7/2025 23:59,,,", "due: '3/7/2025' may have the day or the month"),
        ("2,b,2025-02-30,,,", "due: '2025-02-30' is no real date"),
        ("2,b,,21,,", "style: 21 is not from 0 to 20"),
        ("2,b,,,5%,", "adjust: '5%' is not a number"),
        ("2,b,,,,Good, but long", "' but long' has no column"),
    ],
)
def test_a_bad_cell_is_refused_before_anything_runs(
    row, cause, submit, grade, tmp_path
):
    submit(f"open({str(tmp_path / 'ran')!r}, 'w')", name="clones/p4-a")
    people = f'id,github,due,style,adjust,comment\n1,a,,,,"two\nlines"\n{row}'
    done, _ = grade(people, "--rubric", "--weight", "style=20", "--no-sandbox")
    assert f"roster.csv: line 4: {cause}" in refusal(done)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    "text",
    [
        "2025-02-28 23:59Z",
        "2025-03-01T07:59+08:00",
        "2/28/2025 3:59:00 PM -0800",
        "28.02.2025 23:59 UTC",
    ],
)
def test_due_dates(text):
    assert due.moment(text) == datetime(2025, 2, 28, 23, 59, 59, tzinfo=timezone.utc)


def test_a_csv_with_other_marks_is_kept(submit, grade, tmp_path):
    submit(RIGHT, name="clones/p4-a"), submit(RIGHT, name="clones/p4-b")
    people, scores = "username\na\nb", tmp_path / "scores.csv"
    grade(people)
    assert "kept" not in grade(people)[0].stderr
    edited = scores.read_bytes().replace(b'"p4-b",1', b'"p4-b",0.5')
    scores.write_bytes(edited)
    assert "kept as" in grade(people)[0].stderr
    whole = scores.read_bytes()
    assert "scores.2.csv" in grade(people, path="clones/p4-a")[0].stderr
    kept = [(tmp_path / f"scores.{n}.csv").read_bytes() for n in (1, 2)]
    assert kept == [edited, whole]


def test_the_roster_is_never_overwritten(submit, case_folder, tmp_path):
    path = submit("id\n1", "roster.csv") / "roster.csv"
    options = ["--cases", case_folder("puzzle0"), "--roster", path, "--csv", path]
    assert "is an input" in refusal(wordgrid("grade", submit(RIGHT), *options))


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_every_unsaved_file_is_named(submit, grade, tmp_path):
    (tmp_path / "notes").mkdir()
    for name in "ab":
        submit(RIGHT, name=f"clones/{name}")
        (tmp_path / f"notes/{name}.txt").symlink_to("/dev/full")
    done, rows = grade("username\na\nb")
    assert done.returncode == 1 and len(rows) == 2
    assert all(f"{name}.txt: No space" in done.stderr for name in "ab")


def read(text, tmp_path):
    (tmp_path / "roster.csv").write_text(text)
    notes = Notes()
    return reading.read([str(tmp_path / "roster.csv")], 20, notes).people, notes.lines


@pytest.mark.parametrize(
    "header",
    [
        "Student ID,GitHub Account,Due Date,Style (20),Adjustment,Comments",
        "E-mail,github_username,Extension,Style points,adjustments,Feedback",
        "ID,GitHub,New deadline,Style /20,Adjust (+/-),comment",
    ],
)
def test_headings_as_staff_type_them(header, tmp_path):
    text = f"{header},Notes,Section\n7,a,2025-03-07,18,-2,Good,private,1"
    people, (note,) = read(text, tmp_path)
    assert people == [Person("7", "a", due.moment("2025-03-07"), 18, -2, "Good")]
    assert note.endswith("these columns are not used: Notes, Section")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,adjust\n7,1\n8,\n07,2", "line 2 and line 4 both have the id '07'"),
        ("id,Due Date,Extension\n7,,", "line 1: the column due is there twice"),
        ("id" + "\n" * 200_001, "limit of 200,000 lines"),
        ("id" + "," * 1_500_001, "limit of 1,500,000 cells"),
        ("id," + "x" * 100_000, "line 1: a heading is past the limit"),
    ],
    ids=["id", "column", "lines", "cells", "heading"],
)
def test_a_roster_that_is_refused(text, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        read(text, tmp_path)


def test_each_member_of_a_team_gets_the_mark(model_with, grade, tmp_path):
    model_with("cpe101", name="clones/p4-group-1")
    people = (
        "id,github,style,adjust,comment,role\n"
        "a,group-1,20,-5,See me,student\nb,Group-1,,,,student\n"
        "B,group-1,,,,student\nc,boss,,,,teacher\n"
    )
    done, _ = grade(people, "--rubric", "--weight", "style=20")
    rows = table(tmp_path / "scores.csv")
    assert [(row["id"], row["score"]) for row in rows] == [("a", "115"), ("b", "")]
    assert "p4-group-1 (b)  100/100 so far  (needs style)" in done.stdout
    reports = {path.stem: path.read_text() for path in tmp_path.glob("notes/*.txt")}
    assert [name for name in reports if "See me" in reports[name]] == ["p4-group-1_a"]
    assert "Points so far: 100/100" in reports["p4-group-1_b"]
    assert "Score: 100/100" in reports["p4-group-1"]
