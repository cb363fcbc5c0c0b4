"""`wordgrid gradebook`: from a download to the file that is uploaded."""

import re

import pytest

from downloads import DOWNLOADS
from support import refusal, wordgrid, zipped

# Each site's export, with a gap for the cells that are to be filled, and those cells.
EXPORTS = {
    "Canvas": (
        "Student,ID,SIS Login ID,Project 4 (77)\n"
        "    Points Possible,,,50.00\n"
        '"One, Student",11,007,{}\n'
        '"Two, Student",12,é\u00a0x,{}\n'
        '"Four, Student",14,=1+1,9.00\n',
        "project 4",
        ["50", "0"],
    ),
    "Blackboard": (
        '\ufeff"Last Name","Username","Project 4 [Total Pts: 12.5 Score] |77"\r\n'
        '"One","S_11","{}"\r\n"Two","s_12","{}"\r\n"Four","s_14","Needs Grading"\r\n',
        "Project",
        ["12.5", "0"],
    ),
    "Moodle": (
        "Kennung;Name;Bewertung;Bestwertung;Bewertung kann geändert werden\n"
        "Teilnehmer/in11;One;{};7,50;Ja\nTeilnehmer/in12;Two;{};7,50;Ja\n"
        "Teilnehmer/in14;Four;;7,50;Ja\n",
        "Bewertung",
        ["7,5", "0"],
    ),
}
SIS = "Student,ID,SIS User ID,SIS Login ID,P (7)\nPoints Possible,,,,8\n"
CANVAS = EXPORTS["Canvas"][0]
SCORES = "submission,score,max_score,id\none,3,4,11\n"


@pytest.fixture
def fill(tmp_path):
    def fill(scores, export, column="Project 4", out="upload.csv"):
        if scores is not None:
            (tmp_path / "scores.csv").write_bytes(scores.encode())
        (tmp_path / "export.csv").write_bytes(export.encode())
        files = [tmp_path / "scores.csv", tmp_path / "export.csv"]
        return wordgrid(
            "gradebook", *files, "--column", column, "--out", tmp_path / out
        )

    return fill


@pytest.mark.parametrize("site", EXPORTS)
def test_from_download_to_upload(site, fill, case_folder, tmp_path):
    (tmp_path / "all.zip").write_bytes(zipped(DOWNLOADS[site]))
    options = ["--cases", case_folder("puzzle0"), "--csv", tmp_path / "scores.csv"]
    assert wordgrid("grade", tmp_path / "all.zip", *options).returncode == 0
    export, column, marks = EXPORTS[site]
    done = fill(None, export.format("", "1"), column)
    assert "2 of 3 scores" in done.stdout
    assert (tmp_path / "upload.csv").read_bytes() == export.format(*marks).encode()
    changed, *late, only_there, only_here = done.stderr.splitlines()
    assert "changed from 1 to 0: Two" in changed
    said = {
        "Canvas": "late: Two, Student (12)",
        "Moodle": "Moodle may ignore a 0, so check it there: Two (12)",
    }
    assert late == ([f"wordgrid: {said[site]}"] if site in said else [])
    assert "only in the gradebook" in only_there and "Four" in only_there
    assert "only in the scores" in only_here and "13)" in only_here


def test_scores_edited_in_a_spreadsheet(fill, tmp_path):
    scores = "\ufeffMarks\r\n\r\nID;Submission;Score;max_score;style\r\n"
    scores += "12.0;x;5,55E+01;111;5\r\n;;;;\r\n11;y;;111\r\n"
    done = fill(scores, CANVAS.format("kept", ""))
    assert (tmp_path / "upload.csv").read_text("utf-8") == CANVAS.format("kept", "25")
    assert (
        "in no row do the parts add up" in done.stderr
        and "y has no score" in done.stderr
    )


@pytest.mark.parametrize("excuse", ["EX", "Exempt"])
def test_an_excused_student_stays_excused(excuse, fill, tmp_path):
    assert "excused" in fill(SCORES, CANVAS.format(excuse, "")).stderr
    assert (tmp_path / "upload.csv").read_text("utf-8") == CANVAS.format(excuse, "")


@pytest.mark.parametrize("group", ["Team A", "A", "Maria"])
def test_a_moodle_groups_mark_goes_to_its_members_alone(group, fill, tmp_path):
    sheet = (
        "Identifier,Full name,Group,Grade,Maximum Grade\n"
        "Participant 11,Maria Team,B,,4\n"
        f"Participant 12,Student Two,{group},{{}},4\n"
    )
    scores = SCORES.replace("one", group)
    ungrouped = re.sub(f"Group,|(?<=,)(B|{group}),", "", sheet.format(""))
    assert "a column for the group" in refusal(fill(scores, ungrouped, "Grade"))
    fill(scores, sheet.format(""), "Grade")
    assert (tmp_path / "upload.csv").read_text() == sheet.format(3)


@pytest.mark.parametrize("label", ["Teilnehmer/in", "参加者"])
def test_a_moodle_worksheet_headed_id(label, fill, tmp_path):
    sheet = f"ID,Name,Mark,Most\n{label}11,One,{{}},8\n"
    fill(SCORES, sheet.format(""), "Mark")
    assert (tmp_path / "upload.csv").read_text("utf-8") == sheet.format(6)


def test_a_whole_title_wins_and_is_named(fill):
    export = "Student,ID,Project 40 (1),Project 4 Reflection (2),Project 4 (3)\n"
    export += "Points Possible,,1,1,1\nOne,11,,,\n"
    assert "'Project 4 (3)'" in fill(SCORES, export).stdout


@pytest.mark.parametrize("label", ["POINTS POSSIBLE", "  Points\xa0Possible"])
def test_canvas_gets_its_students_and_one_column(label, fill, tmp_path):
    done = fill(
        SCORES + "two,4,4,12",
        "Student,ID,Section,Quiz (1),Project 4 (2),Current Score\n"
        f"{label},,,5,20,(read only)\nOne,11,A,5,,80\nTwo,12,A,4,N/A,70\n",
    )
    assert (tmp_path / "upload.csv").read_text("utf-8") == (
        f"Student,ID,Section,Project 4 (2)\n{label},,,20\nOne,11,A,15\nTwo,12,A,N/A\n"
    )
    assert (
        "1 of 2" in done.stdout and "discard a mark, and left alone: Two" in done.stderr
    )


def test_what_moodle_would_drop_is_left_and_named(fill, tmp_path):
    sheet = (
        "Identifier,Full name,Grade,Maximum Grade,Grade can be changed\n"
        "Participant 11,One,{},8,Yes\nParticipant 12,Two,1,8,No\n"
        "Participant 13,Three,,8,Yes\n"
    )
    done = fill(SCORES + "two,3,4,12\nthree,5,4,13", sheet.format(""), "Grade")
    assert (tmp_path / "upload.csv").read_text() == sheet.format(6)
    assert re.findall(r"left alone: (\w+)", done.stderr) == ["Two", "Three"]


def test_a_utf16_export(tmp_path):
    (tmp_path / "s.csv").write_text(SCORES)
    (tmp_path / "gc.xls").write_text("Username\tP\n11\t\n", "utf-16")
    files = [tmp_path / "s.csv", tmp_path / "gc.xls", "--out", tmp_path / "o.csv"]
    assert "comma-separated" in refusal(wordgrid("gradebook", *files, "--column", "P"))


def test_folders_match_by_their_names(fill, tmp_path):
    fill("submission,score,max_score\n0042,3,4\n", "Username,Project 4\n42,\n")
    assert (tmp_path / "upload.csv").read_text() == "Username,Project 4\n42,3\n"


REFUSED = {
    "starts several columns: 'Project 4 (77)', ": (
        SCORES,
        CANVAS.replace(")", "),Project 5"),
        "Project",
    ),
    "starts none of its columns": (SCORES, CANVAS, "Quiz"),
    "starts none": (SCORES, "ID,Project 40 (1)\n11,\n"),
    "is calculated": (SCORES, "Username,Project 4 [Total Pts: up to 9 Score] |7\n11,"),
    **{
        f"shown as {shown_as!r}": (
            SCORES,
            f"Username,Project 4 [{label}: 20 {shown_as}] |7\n11,\n",
        )
        for label, shown_as in [
            ("Total Pts", "Percentage"),
            ("Total Pts", "Letter"),
            ("Total Pts", "Complete/Incomplete"),
            ("Gesamtpunktzahl", "Prozentsatz"),
        ]
    },
    "holds 'B+'": (SCORES, CANVAS.format("", "B+")),
    "has no maximum": (SCORES, re.sub(".*Possible.*\n", "", CANVAS)),
    "its maximum is '0'": (SCORES, CANVAS.replace("50.00", "0")),
    "a heading is past the limit": (SCORES, "ID,Project 4" + " " * 100_000 + "x"),
    "holds the students' ids": (SCORES, CANVAS, "ID"),
    "none of its ids": (SCORES.replace("11", "99"), CANVAS),
    "line 2: 'three' is not a number": (SCORES.replace("3", "three"), CANVAS),
    "line 3: the id '11' is there twice": (SCORES + "again,1,4,11", CANVAS),
    "takes no points": (SCORES, CANVAS.replace("50.00", "(read only)")),
    "no ID, Username or Identifier": (SCORES, "Name,Project 4\none,\n"),
    "scores.csv: has no submission, score": (CANVAS, SCORES),
    "is an input": (SCORES, CANVAS, "Project 4", "export.csv"),
}


@pytest.mark.parametrize("message", REFUSED)
def test_refusals(message, fill, tmp_path):
    assert message in refusal(fill(*REFUSED[message]))
    assert not (tmp_path / "upload.csv").exists()


@pytest.mark.parametrize(
    ("id", "export"),
    [
        (
            "a1",
            SIS + "A,5,,a1,{}\n",
        ),
        (
            "900",
            SIS + "A,5,900,,{}\n",
        ),
        (
            "a1@example.edu",
            "ID,Name,E-Mail,P,Most\nTeilnehmer/in5,A,A1@example.edu,{},8\n",
        ),
        (
            "a1",
            "Identifier,Full name,Username,P,Maximum Grade\nParticipant 5,A,a1,{},8\n",
        ),
        (
            "900",
            "Identifier,Full name,Username,P,Maximum Grade\nParticipant 5,A,900,{},8\n",
        ),
    ],
)
def test_other_ids_match_and_are_scaled(id, export, fill, tmp_path):
    assert not fill(SCORES.replace("11", id), export.format(""), "P").stderr
    assert (tmp_path / "upload.csv").read_text() == export.format(6)


def test_a_moodle_mark_is_no_id(fill):
    export = "Identifier,Full name,Grade,Maximum Grade\nParticipant 5,A,,11\n"
    assert "none of its ids" in refusal(fill(SCORES, export, "Grade"))


@pytest.mark.parametrize(
    ("row", "is_noted"),
    [("112,50,50,17,-5", False), ("0,1,0,0,-5", False), ("112,50,40,17,-5", True)],
)
def test_parts_that_do_not_add_up(row, is_noted, fill):
    scores = f"submission,id,max_score,score,output,tests,style,adjust\na,11,120,{row}"
    scores += "\nb,12,120,3,1,1,1,"
    said = fill(scores, "ID,Project 4\n11,\n12,\n").stderr
    assert said == is_noted * (
        "wordgrid: a's parts add up to 102, but its score is 112; the score is used\n"
    )


def test_moodles_ordinary_export_is_refused(fill):
    export = (
        "First name,Username,Assignment: P4 (Real),Last downloaded from this course\n"
    )
    said = refusal(fill(SCORES, export + "One,11,-,1\n", "Assignment: P4"))
    assert "grading worksheet" in said


def test_a_heading_that_canvas_would_drop(fill, tmp_path):
    export = "Student,ID,Lab Final Grade (7)\nPoints Possible,,8\nOne,11,{}\n"
    fill(SCORES, export.format(""), "Lab")
    kept = export.format(6).replace("Final Grade", "Final-Grade")
    assert (tmp_path / "upload.csv").read_text() == kept


@pytest.mark.parametrize(
    "title", ["Project 4\n\n", "Project 4,Autumn,,\n", "Marks,,\n"]
)
def test_an_export_below_a_title(title, fill, tmp_path):
    fill(SCORES, title + CANVAS.format("", ""))
    assert (tmp_path / "upload.csv").read_text("utf-8") == CANVAS.format(37.5, "")


@pytest.mark.parametrize(
    ("column", "cell", "cause"),
    [("style", "", "wait for style"), ("late_score", "4", "--late-penalty")],
)
def test_scores_that_all_wait(column, cell, cause, fill):
    scores = f"submission,score,max_score,id,{column}\none,,4,11,{cell}\n"
    assert cause in refusal(fill(scores, CANVAS))
