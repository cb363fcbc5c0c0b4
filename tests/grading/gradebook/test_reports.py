"""`gradebook --feedback`: each student's own report goes with their mark."""

import csv
import re
from html import escape, unescape

import pytest

from own_assignments import write
from support import refusal, wordgrid

SCORES = "submission,score,max_score,id\nOne,3,4,11\nteam,4,4,12\nteam,4,4,13\n"
ONE = "a  <b>\n3 passed, 1 failed"
FULL = "Score: 4/4\n9 passed, 0 failed"
NOTES = {
    "One_11.txt": ONE,
    "team.txt": FULL,
    "team_12.txt": f"2\n{FULL}",
    "team_13.txt": FULL,
}
SENT = "<pre>Report from the grader\n\n{}</pre>"
BLACKBOARD = (
    '"Username","P [Total Pts: 4 Score] |7","Grading Notes","Notes Format",'
    '"Feedback to Learner","Feedback Format"\r\n'
    '"11","","private","","",""\r\n"12","","","","x < y","PLAIN_TEXT"\r\n'
    '"13","Exempt","","","",""\r\n'
)
MOODLE = (
    "Identifier,Full name,P,Maximum Grade,Grade can be changed,Feedback comments\n"
    "Participant 11,One,,4,Yes,Well done <3\nParticipant 14,Four,,4,Yes,Kept\n"
)


@pytest.fixture
def send(tmp_path):
    def send(export, notes=NOTES, scores=SCORES):
        (
            write(tmp_path, {"s.csv": scores, "e.csv": export}),
            write(tmp_path / "n", notes),
        )
        options = ["--column", "P", "--feedback", "n", "--out", "u.csv"]
        paths = [tmp_path / x if x in ("n", "u.csv") else x for x in options]
        return wordgrid("gradebook", tmp_path / "s.csv", tmp_path / "e.csv", *paths)

    return send


def uploaded(tmp_path):
    with open(tmp_path / "u.csv", newline="") as file:
        return list(csv.reader(file))[1:]


def test_blackboard(send, tmp_path):
    assert "2 reports in 'Feedback to Learner'" in send(BLACKBOARD).stdout
    assert uploaded(tmp_path) == [
        ["11", "3", "private", "", SENT.format(escape(ONE)), "SMART_TEXT"],
        ["12", "4", "", "", "x &lt; y" + SENT.format(f"2\n{FULL}"), "SMART_TEXT"],
        ["13", "Exempt", "", "", "", ""],
    ]


@pytest.mark.parametrize("has_tags", [False, True])
def test_moodle_keeps_a_comment_and_replaces_an_older_report(has_tags, send, tmp_path):
    assert "a comment is kept above the report: One" in send(MOODLE).stderr
    back = (tmp_path / "u.csv").read_text()
    new = "new\n3 passed, 1 failed"
    send(back if has_tags else unescape(re.sub("<.*?>", "", back)), {"One_11.txt": new})
    comments = [row[-1] for row in uploaded(tmp_path)]
    assert comments == ["Well done &lt;3" + SENT.format(new), "Kept"]


def test_no_backslash_ends_a_cell_for_moodle(send, tmp_path):
    send(MOODLE.replace("Kept", '"a \\"" b"'), {"One_11.txt": f'print("\\"")\n{ONE}'})
    assert "\\" not in (tmp_path / "u.csv").read_text()
    assert 'print("\\"")' in unescape(uploaded(tmp_path)[0][-1])


@pytest.mark.parametrize(
    ("note", "report"),
    [("", "2 passed, 2 failed"), ("no submission", "0 passed, 4 failed")],
)
def test_last_weeks_report_is_not_sent(note, report, send, tmp_path):
    scores = f"submission,score,max_score,id,note\nOne,0,4,11,{note}\n"
    said = send(MOODLE, {"One_11.txt": report}, scores).stderr
    assert "its report is not of this score" in said and "may ignore a 0" in said
    assert uploaded(tmp_path)[0][-1] == "Well done <3"


def test_an_export_in_other_capitals_with_tabs_and_a_status(send, tmp_path):
    export = (
        BLACKBOARD.upper()
        .replace('","', '"\t"')
        .replace('"11"\t""', '"11"\t"Ready to Post"')
    )
    done = send(export)
    assert "2 of 3 scores" in done.stdout and "changed from" not in done.stderr


def test_a_report_that_two_could_claim_goes_to_neither(send, tmp_path):
    done = send(BLACKBOARD, {"One.txt": "1", "team.txt": "all"})
    assert "no report is surely theirs" in done.stderr
    assert uploaded(tmp_path)[1][4] == "x < y"


@pytest.mark.parametrize(
    ("export", "advice"),
    [
        ("Student,ID,P (7)\nPoints Possible,,4\nOne,11,\n", "leave out --feedback"),
        ("Username,P [Total Pts: 4 Score] |7\n11,\n", "Include feedback"),
        (
            MOODLE.replace("Feedback comments", "Status"),
            "turn that kind of feedback on",
        ),
    ],
)
def test_an_export_without_the_column(export, advice, send, tmp_path):
    assert advice in refusal(send(export)) and not (tmp_path / "u.csv").exists()
