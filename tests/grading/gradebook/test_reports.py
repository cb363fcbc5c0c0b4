"""`gradebook --feedback`: each student's own report goes with their mark."""

import csv

import pytest

from own_assignments import write
from support import refusal, wordgrid

SCORES = "submission,score,max_score,id\nOne,3,4,11\nteam,4,4,12\nteam,4,4,13\n"
NOTES = {
    "One_11.txt": "a  <b>\n",
    "team.txt": "all",
    "team_12.txt": "2",
    "team_13.txt": "3",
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
    "Participant 11,One,,4,Yes,<p>Well done</p>\nParticipant 14,Four,,4,Yes,Kept\n"
)


@pytest.fixture
def send(tmp_path):
    def send(export, notes=NOTES):
        (
            write(tmp_path, {"s.csv": SCORES, "e.csv": export}),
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
        ["11", "3", "private", "", SENT.format("a  &lt;b&gt;"), "SMART_TEXT"],
        ["12", "4", "", "", "x &lt; y" + SENT.format(2), "SMART_TEXT"],
        ["13", "Exempt", "", "", "", ""],
    ]


def test_moodle_keeps_a_comment_and_replaces_an_older_report(send, tmp_path):
    assert "a comment is kept above the report: One" in send(MOODLE).stderr
    send((tmp_path / "u.csv").read_text(), {"One_11.txt": "new"})
    comments = [row[-1] for row in uploaded(tmp_path)]
    assert comments == ["<p>Well done</p>" + SENT.format("new"), "Kept"]


def test_a_report_that_two_could_claim_goes_to_neither(send, tmp_path):
    done = send(BLACKBOARD, {"One.txt": "1", "team.txt": "all"})
    assert "no report is surely theirs" in done.stderr
    assert uploaded(tmp_path)[1][4] == "x < y"


@pytest.mark.parametrize(
    ("export", "advice"),
    [
        ("Student,ID,P (7)\nPoints Possible,,4\nOne,11,\n", "leave out --feedback"),
        ("Username,P [Total Pts: 4 Score] |7\n11,\n", "Include Comments"),
        (
            MOODLE.replace("Feedback comments", "Status"),
            "turn that kind of feedback on",
        ),
    ],
)
def test_an_export_without_the_column(export, advice, send, tmp_path):
    assert advice in refusal(send(export)) and not (tmp_path / "u.csv").exists()
