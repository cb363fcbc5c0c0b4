"""The grader's own failures, and the files that it replaces."""

import os
import select
import shutil
import signal
import subprocess
import sys
import time

import pytest

from downloads import EARLY, RIGHT
from support import ROOT, output, refusal, run, wordgrid, zipped
from wordgrid.common import saving
from wordgrid.grading.marker.running import runner
from wordgrid.grading.marker.running.run import Run


def limited(limit, *arguments):
    """Run wordgrid under one of the shell's limits."""
    shell = ["sh", "-c", f'ulimit {limit}; exec "$@"', "sh"]
    return run(*shell, sys.executable, "-B", "-m", "wordgrid", *arguments)


def test_an_unwritable_csv_is_refused_before_anything_runs(
    submit, case_folder, tmp_path
):
    folder = submit(f"open({str(tmp_path / 'ran')!r}, 'w')")
    done = wordgrid(
        "grade",
        folder,
        "--cases",
        case_folder("puzzle0"),
        "--csv",
        "/proc/s.csv",
        "--no-sandbox",
    )
    assert "/proc/s.csv" in refusal(done) and not (tmp_path / "ran").exists()


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")
def test_scores_are_printed_whatever_happens_to_a_file(submit, case_folder):
    cases = case_folder("puzzle0")
    done = wordgrid("grade", submit(RIGHT), "--cases", cases, "--csv", "/dev/full")
    assert "/dev/full: No space" in refusal(done) and "1 passed" in done.stdout


def test_a_failed_write_keeps_the_old_file_and_names_it(case_folder, tmp_path):
    (tmp_path / "out").mkdir()
    cases = ["--cases", case_folder("puzzle0"), "--out"]
    for name, command in {
        "a.svg": ["solve", "puzzle0", "--svg"],
        "a.zip": ["autograder", *cases],
        "a.pyz": ["checker", *cases],
    }.items():
        (tmp_path / "out" / name).write_text("old")
        assert name in refusal(limited("-f 2", *command, tmp_path / "out" / name))
    assert [path.read_text() for path in (tmp_path / "out").iterdir()] == ["old"] * 3


def test_saving_keeps_a_link_and_a_mode(tmp_path):
    (tmp_path / "file").touch(0o600)
    (tmp_path / "link").symlink_to("file")
    saving.save(tmp_path / "link", [b"new"])
    assert (tmp_path / "file").read_text() == "new"
    assert (tmp_path / "file").stat().st_mode & 0o777 == 0o600


def test_no_room_to_copy_a_submission_is_not_a_mark(submit, case_folder, tmp_path):
    (tmp_path / "s.csv").write_text("old")
    options = ["--cases", case_folder("puzzle0"), "--csv", tmp_path / "s.csv"]
    done = limited("-f 1", "grade", submit(RIGHT), *options)
    assert done.returncode == 1 and done.stdout == ""
    assert "the temporary folder" in done.stderr.splitlines()[-1]
    assert (tmp_path / "s.csv").read_text() == "old"


@pytest.mark.skipif(sys.platform != "linux", reason="macOS rejects other limits too")
def test_a_rejected_limit_is_mentioned_once(submit, case_folder):
    cases = case_folder("puzzle0", "puzzle1")
    done = limited("-f 1000", "grade", submit(RIGHT), "--cases", cases)
    assert done.stdout == "2 passed, 0 failed\n"
    if os.geteuid() != 0 or done.stderr:  # Root may raise any limit.
        assert done.stderr == "wordgrid: this system rejects the limit on file size\n"


@pytest.mark.parametrize("number", [signal.SIGHUP, signal.SIGTERM])
def test_a_signal_ends_the_submission_too(number, submit, case_folder, tmp_path):
    os.mkfifo(tmp_path / "alive")
    folder = submit(f"f = open({str(tmp_path / 'alive')!r}, 'w')\nwhile True: pass")
    command = ["grade", folder, "--cases", case_folder("puzzle0"), "--timeout", "100"]
    grader = subprocess.Popen(
        [sys.executable, "-m", "wordgrid", *command, "--no-sandbox"],
        cwd=ROOT,
        preexec_fn=lambda: signal.signal(number, signal.SIG_DFL),
    )
    with open(tmp_path / "alive") as alive:  # returns once the submission is running
        grader.send_signal(number)
        assert select.select([alive], [], [], 30)[0] and alive.read() == ""
    assert grader.wait(30) == 130


@pytest.mark.parametrize(("slowdown", "status"), [(1, None), (200, 0)])
def test_a_starved_program_is_tried_again(slowdown, status, monkeypatch):
    monkeypatch.setattr(runner, "_SHOW_SLOWDOWN", f"print({slowdown})".encode())
    files = {"slow.py": b"import time; time.sleep(0.5)"}
    assert runner.execute(Run("slow.py", files), runner.Limits(0.1)).status == status


def test_holding_ctrl_c(submit, case_folder, tmp_path):
    os.mkfifo(tmp_path / "alive")
    (tmp_path / "tmp").mkdir()
    loop = f"f = open({str(tmp_path / 'alive')!r}, 'w')\nwhile True: pass"
    folders = [submit(loop, name=name) for name in "abc"]
    command = ["grade", *folders, "--cases", case_folder("puzzle0"), "--timeout", "100"]
    grader = subprocess.Popen(
        [sys.executable, "-m", "wordgrid", *command, "--no-sandbox"],
        cwd=ROOT,
        env={**os.environ, "TMPDIR": str(tmp_path / "tmp")},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    with open(tmp_path / "alive") as alive:  # returns once a submission is running
        while grader.poll() is None:
            grader.send_signal(signal.SIGINT)
            time.sleep(0.002)
        assert select.select([alive], [], [], 30)[0] and alive.read() == ""
    assert (grader.returncode, grader.communicate()[1]) == (130, b"")
    assert not list((tmp_path / "tmp").iterdir())


def test_only_a_report_that_was_edited_is_kept(submit, case_folder, tmp_path):
    notes = tmp_path / "notes"
    folders = [submit(RIGHT, name=name) for name in ("s11", "s12")]
    command = [
        "grade",
        *folders,
        "--cases",
        case_folder("puzzle0"),
        "--feedback",
        notes,
    ]
    wordgrid(*command)
    edited = (notes / "s11.txt").read_text() + "See me.\n"
    (notes / "s11.txt").write_text(edited)
    submit("", name="s12")
    assert wordgrid(*command).stderr.count("kept as") == 1
    assert "kept as" not in wordgrid(*command).stderr
    assert sorted(p.name for p in notes.glob("*.txt")) == [
        "s11.1.txt",
        "s11.txt",
        "s12.txt",
    ]
    assert (notes / "s11.1.txt").read_text() == edited
    assert "1 failed" in (notes / "s12.txt").read_text()


def test_every_command_keeps_a_file_that_is_not_its_own(submit, case_folder, tmp_path):
    cases = ["--cases", case_folder("puzzle0")]
    submit("submission,score,max_score\n7,1,1", "s.csv", "in")
    submit("Username,P [Total Pts: 1 Score] |1\n7,", "e.csv", "in")
    sheets = [tmp_path / "in/s.csv", tmp_path / "in/e.csv"]
    for name, command in {
        "a.svg": ["solve", "puzzle0", "--svg"],
        "a.html": ["make", "--html"],
        "a.zip": ["autograder", *cases, "--out"],
        "a.pyz": ["checker", *cases, "--out"],
        "a.json": ["grade", submit(RIGHT), *cases, "--results"],
        "a.csv": ["gradebook", *sheets, "--column", "P", "--out"],
    }.items():
        copy = name.replace(".", ".1.")
        (tmp_path / name).write_text("mine")
        first, second = (
            wordgrid(*command, tmp_path / name, stdin="otter, heron") for _ in range(2)
        )
        assert f"kept as {copy}" in first.stderr and output(second)
        assert (tmp_path / copy).read_text() == "mine"


def test_each_submission_has_a_report_under_its_whole_name(
    submit, case_folder, tmp_path
):
    long = "p4-" + "x" * 97
    (tmp_path / "all.zip").write_bytes(
        zipped({f"P_s11_{EARLY}_word_finder.py": RIGHT, f"P_s12_{EARLY}.txt": ""})
    )
    paths = [
        tmp_path / "all.zip",
        submit("", name="late/s11"),
        submit(RIGHT, name=long),
    ]
    notes = tmp_path / "notes"
    wordgrid("grade", *paths, "--cases", case_folder("puzzle0"), "--feedback", notes)
    (late,) = notes.glob("*_late_s11.txt")
    reports = [notes / "s11.txt", late, notes / f"{long}.txt"]
    assert ["1 passed" in path.read_text() for path in reports] == [True, False, True]


def test_a_program_that_fills_its_folder_is_stopped(submit, case_folder):
    folder = submit("for n in range(10**9): open(str(n), 'w').write('x' * 10**6)")
    report = output(wordgrid("grade", folder, "--cases", case_folder("puzzle0")))
    assert "stopped for writing over 32 MiB of files" in report


def test_a_loop_ends_though_the_grader_is_killed(submit, case_folder, tmp_path):
    os.mkfifo(tmp_path / "alive")
    folder = submit(f"f = open({str(tmp_path / 'alive')!r}, 'w')\nwhile True: pass")
    command = ["grade", folder, "--cases", case_folder("puzzle0"), "--timeout", "2"]
    grader = subprocess.Popen(
        [sys.executable, "-m", "wordgrid", *command, "--no-sandbox"],
        cwd=ROOT,
        env={**os.environ, "TMPDIR": str(tmp_path)},
    )
    with open(tmp_path / "alive") as alive:
        grader.kill(), grader.wait()
        assert select.select([alive], [], [], 120)[0] and alive.read() == ""


FILLS = (
    "import funcs, tempfile\nwith tempfile.TemporaryFile() as f: f.write(b'x' * 10**6)"
)


def test_a_full_disk_in_the_unit_tests_is_no_mark(model_with, case_folder, tmp_path):
    folder, small = model_with("cpe101"), tmp_path / "small"
    small.mkdir()
    (folder / "funcs_tests.py").write_text(FILLS)
    mount = f'mount -t tmpfs -o size=500k none "{small}" && exec "$@"'
    on_small_disk = ["unshare", "--map-root-user", "--mount", "sh", "-c", mount, "sh"]
    if not shutil.which("unshare") or run(*on_small_disk, "true").returncode:
        pytest.skip("needs a small disk of its own")
    command = ["grade", folder, "--cases", case_folder("puzzle0"), "--rubric"]
    command += ["--csv", tmp_path / "s.csv"]
    done = run(
        *on_small_disk,
        sys.executable,
        "-m",
        "wordgrid",
        *command,
        env={"TMPDIR": str(small)},
    )
    assert "the temporary folder" in refusal(done) and not (tmp_path / "s.csv").exists()
    assert "Errno" not in output(wordgrid(*command))
