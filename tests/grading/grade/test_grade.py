"""`wordgrid grade`, on submissions that go wrong in every way."""

import csv
import json
import os
import pty
import select
import shutil
import subprocess
import sys
from unittest.mock import ANY

import pytest

from oracle import SOURCES
from support import ROOT, output, program_in, refusal, table, wordgrid
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.running.run import Run
from wordgrid.grading.marker.work import contents

RIGHT = SOURCES["word_finder.py"]
RIGHT_PUZZLE = SOURCES["puzzle.py"]

FAILURES = {
    "trailing space": (
        RIGHT.replace("not found", "not found "),
        "whitespace or line ends only\nfirst difference at line 21 (· is a space)\n"
        "expected: TEST:·word·not·found\\n\nactual:   TEST:·word·not·found·\\n",
    ),
    "CRLF": (
        "import sys; sys.stdout.reconfigure(newline='\\r\\n')\n" + RIGHT,
        "whitespace or line ends only\nfirst difference at line 1 (· is a space)\n"
        "expected: Puzzle:\\n\nactual:   Puzzle:\\r\\n",
    ),
    "wrong": (
        RIGHT.replace("{column}", "{column + 1}"),
        "wrong answer\nfirst difference",
    ),
    "silent": ("", "actual:   (no line)"),
    "undecodable": ("import os; os.write(1, b'\\xff\\x1b')", "actual:   \\xff\\x1b"),
    "long line": ("print('x' * 500_000)", "xxx..."),
    "crash": (RIGHT + "1 / 0", "crash\nexit status 1\nTraceback"),
    "no funcs of its own": ("import funcs", "No module named 'funcs'"),
    "flood": ("while True: print('x' * 999)", "too much output"),
    "stderr flood": (
        "import os\nwhile True: os.write(2, b'x' * 999)",
        "too much output",
    ),
    "endless": ("while True: pass", "time-out"),
}


@pytest.mark.parametrize("failure", FAILURES)
def test_failures_are_explained(failure, submit, case_folder, tmp_path):
    source, explanation = FAILURES[failure]
    done = wordgrid(
        *["grade", submit(source), "--cases", case_folder("puzzle0")],
        *["--results", tmp_path / "results.json"],
        *["--timeout", 0.3 if failure == "endless" else 60],
        env={"PYTHONPATH": str(ROOT)},
    )
    assert output(done).endswith("0 passed, 1 failed\n")
    (test,) = json.loads((tmp_path / "results.json").read_text())["tests"]
    assert explanation in test["output"] and len(test["output"]) < 3000
    fields = [
        test[key] for key in ("name", "score", "max_score", "status", "visibility")
    ]
    assert fields == ["puzzle0", 0, 1, "failed", "visible"]


def test_a_time_out_ends_the_children_too(submit, case_folder, tmp_path):
    os.mkfifo(tmp_path / "alive")
    reader = os.open(tmp_path / "alive", os.O_RDONLY | os.O_NONBLOCK)
    source = f"import os, time\nf = open({str(tmp_path / 'alive')!r}, 'wb', 0)\n"
    source += "os.fork() or f.write(b'x')\ntime.sleep(300)"
    command = ["grade", submit(source), "--cases", case_folder("puzzle0")]
    # On a busy machine the time may be up before there is a child to end.
    for seconds in (0.5, 4, 30):
        assert "time-out" in output(
            wordgrid(*command, "--timeout", seconds, "--no-sandbox")
        )
        if written := read_to_the_end(reader):
            break
    os.close(reader)
    assert written.startswith(b"x")


def read_to_the_end(pipe):
    """Return all that is written to a pipe, once no process has it open."""
    data = b""
    while True:
        try:
            chunk = os.read(pipe, 100)
        except BlockingIOError:
            assert select.select([pipe], [], [], 60)[0], "a process is still running"
            continue
        if not chunk:
            return data
        data += chunk


def test_each_case_has_a_fresh_copy_without_answers(submit, case_folder):
    cases = case_folder("puzzle0", "puzzle1")
    check = "import os\nassert os.listdir() == ['word_finder.py']\nopen('x', 'w')\n"
    folder = submit(check + RIGHT)
    shutil.copytree(cases / "expected", folder / "expected")
    assert output(wordgrid("grade", folder, "--cases", cases)) == "2 passed, 0 failed\n"
    assert not (folder / "x").exists()


@pytest.mark.parametrize(
    ("old", "new", "passed"),
    [
        ("for cell in row:", "print(*row, end='')\n            for cell in []:", 2),
        ("sys.exit()", "sys.exit(1)", 2),
        ("Failed to open", "Cannot open", 1),
        ("    main()", "    main(); sys.exit(1)", 1),
    ],
)
def test_what_csci1040_allows(old, new, passed, submit, case_folder):
    data = ["dict_small.txt", "word_none.txt"]
    cases = case_folder("run_no_words", "run_missing_puzzle", *data)
    assert old in RIGHT_PUZZLE
    folder = submit(RIGHT_PUZZLE.replace(old, new), "puzzle.py")
    done = wordgrid("grade", folder, "--cases", cases)
    assert output(done).endswith(f"{passed} passed, {2 - passed} failed\n")


def test_a_class(submit, case_folder, tmp_path):
    submit(RIGHT + "#", name="zipped/project")
    folders = [
        submit(RIGHT, name="=SUM(A1)"),
        tmp_path / "zipped",
        submit(RIGHT, "misnamed.py", "émpty"),
    ]
    cases = case_folder("puzzle0", "puzzle1")
    done = wordgrid("grade", *folders, "--cases", cases, "--csv", tmp_path / "s.csv")
    assert done.stdout.splitlines() == [
        "submission    score  failures",
        "=SUM(A1)        2/2",
        "zipped          2/2",
        "émpty           0/2  2 missing file",
    ]
    assert "[3/3]" in done.stderr
    assert list(
        csv.reader((tmp_path / "s.csv").read_text("utf-8-sig").splitlines())
    ) == [
        ["submission", "score", "max_score", "puzzle0", "puzzle1", "note"],
        ["'=SUM(A1)", "2", "2", "1", "1", ""],
        [
            "zipped",
            "2",
            "2",
            "1",
            "1",
            "its program is in project/, and most are at the top",
        ],
        ["émpty", "0", "2", "0", "0", ANY],
    ]


def test_bad_commands(submit, case_folder, tmp_path):
    folder, cases = submit(RIGHT), case_folder("puzzle0")
    for cause, arguments in {
        "no cases": [folder, "--cases", tmp_path],
        "not a folder": [tmp_path / "typo", "--cases", cases],
        "positive number": [folder, "--cases", cases, "--timeout", "nan"],
        "one submission": [folder, cases, "--cases", cases, "--results", "r.json"],
        "overwritten": [folder, "--cases", cases, "--csv", folder / "word_finder.py"],
    }.items():
        assert cause in refusal(wordgrid("grade", *arguments))
    (cases / "expected/output0").unlink()
    assert "output0: missing" in refusal(wordgrid("grade", folder, "--cases", cases))


@pytest.mark.parametrize(
    "names", [["puzzle0"], ["run_no_words", "dict_small.txt", "word_none.txt"]]
)
def test_saved_case_files_grade_like_clean_ones(names, submit, case_folder):
    cases = case_folder(*names)
    for path in cases.glob("*/*"):
        path.write_bytes(b"\xef\xbb\xbf" + path.read_bytes().replace(b"\n", b"\r\n"))
    submit(RIGHT_PUZZLE, "puzzle.py")
    done = wordgrid("grade", submit(RIGHT), "--cases", cases)
    assert output(done) == "1 passed, 0 failed\n"


@pytest.mark.parametrize("sign", "=+-@＝＋－＠")
def test_a_name_is_never_a_formula(sign, submit, case_folder, tmp_path):
    options = ["--cases", case_folder("puzzle0"), "--csv", tmp_path / "s.csv"]
    output(wordgrid("grade", submit("", name=f" {sign}A1"), *options))
    assert table(tmp_path / "s.csv")[0]["submission"] == f"' {sign}A1"


def test_a_program_of_no_course_is_judged_exactly(submit):
    case = Case(
        "a", Assignment("other.py"), Run("other.py"), b"Failed to open file x\n"
    )
    for source, kind in {
        "print('Failed to open file x')": "",
        "print('Failed to open file x ')": "whitespace or line ends only",
        "print('Failed to open file x'); exit(1)": "crash",
    }.items():
        files = contents.of_folder(submit(source, "other.py"))
        attempt = program_in(files, case.assignment).attempt(case)
        assert attempt.verdict.kind == kind


def test_on_a_terminal_progress_is_one_line(submit, case_folder):
    folders = [submit(RIGHT, name=name) for name in "abc"]
    command = ["-m", "wordgrid", "grade", *folders, "--cases", case_folder("puzzle0")]
    ours, theirs = pty.openpty()
    subprocess.run(
        [sys.executable, *command], cwd=ROOT, stdout=subprocess.PIPE, stderr=theirs
    )
    shown = os.read(ours, 10_000).decode()
    os.close(ours), os.close(theirs)
    assert "[2/3] about " in shown and " s left" in shown and "\n" not in shown
