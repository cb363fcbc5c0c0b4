"""The programs at a terminal, in a pipe, and when interrupted."""

import os
import signal
import subprocess
import sys

import pytest

from support import FINDER, PUZZLE, ROOT, refusal, run, sample, terminal


def test_each_prompt_shows_before_its_reply():
    with terminal(PUZZLE) as (process, talk):
        talk("", "Enter dictionary file name: ")
        talk("dict.txt\n", "Enter puzzle file name: ")
        talk("\n", "Enter puzzle file name: ")
        assert "(63998880, 12, 3)" in talk("math01.txt\n", "(y/n): ")
        talk("n\n", "n")
        assert process.wait(30) == 0


def test_word_finder_answers_after_two_typed_lines():
    with terminal(FINDER) as (process, talk):
        talk(sample("puzzle0"), "TEST: word not found")
        assert process.wait(30) == 0


def test_ctrl_c_at_a_prompt_is_quiet():
    with terminal(PUZZLE) as (process, talk):
        talk("", "name: ")
        process.send_signal(signal.SIGINT)
        # Python holds a signal that lands just before a read until the read returns.
        talk("\n", "")
        assert (process.wait(30), process.stderr.read()) == (130, b"")


def test_ctrl_c_while_reading_is_quiet(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    with terminal(FINDER, tmp_path / "pipe") as (process, _):
        with open(tmp_path / "pipe", "w"):  # returns once the program is reading
            process.send_signal(signal.SIGINT)

        assert (process.wait(30), process.stderr.read()) == (130, b"")


@pytest.mark.parametrize(
    ("arguments", "case"), [([FINDER], "puzzle0"), ([PUZZLE], "run_handout")]
)
@pytest.mark.parametrize("unbuffered", ["", "1"])
def test_a_closed_pipe_is_quiet(arguments, case, unbuffered):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(
        [sys.executable, *arguments],
        input=sample(f"inputs/{case}").encode(),
        stdout=writer,
        stderr=subprocess.PIPE,
        cwd=ROOT,
        env={**os.environ, "PYTHONUNBUFFERED": unbuffered},
    )
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.skipif(sys.platform != "linux", reason="needs a limit on memory")
@pytest.mark.parametrize("command", [[FINDER], [PUZZLE], ["-m", "wordgrid", "solve"]])
def test_running_out_of_memory_takes_one_line(command, tmp_path):
    (tmp_path / "big").write_text("ab\n" * 5_000_000)
    stdin = f"{tmp_path / 'big'}\n" if command == [PUZZLE] else "ab\n" * 5_000_000
    limited = ["sh", "-c", 'ulimit -v 90000; exec "$@"', "sh", sys.executable]
    assert "out of memory" in refusal(run(*limited, *command, stdin=stdin))
