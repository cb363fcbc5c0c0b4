"""Ways to run the real programs, shared by the tests."""

import contextlib
import csv
import io
import os
import pty
import re
import select
import signal
import subprocess
import sys
import zipfile
from pathlib import Path

from wordgrid.grading.courses.record import every_course
from wordgrid.grading.marker.program import Program
from wordgrid.grading.marker.running.runner import Limits
from wordgrid.grading.marker.work.copies import copies

ROOT = Path(__file__).resolve().parent.parent
FINDER = ROOT / "word_finder.py"
PUZZLE = ROOT / "puzzle.py"
ASCII_LOCALE = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
SYSTEM_PYTHON = "/usr/bin/python3"  # which every user may run
# Whoever runs the tests; and if that is root, an ordinary user as well.
USERS = [None, 54321] if os.geteuid() == 0 else [None]
# After this code, the kernel answers a request for Landlock as one without it does.
WITHOUT_LANDLOCK = """import ctypes
seccomp = ctypes.CDLL("libseccomp.so.2")
seccomp.seccomp_init.restype = ctypes.c_void_p
allow, no_such_call, landlock_create_ruleset = 0x7FFF0000, 0x50000 + 38, 444
context = ctypes.c_void_p(seccomp.seccomp_init(allow))
assert not seccomp.seccomp_rule_add(context, no_such_call, landlock_create_ruleset, 0)
assert not seccomp.seccomp_load(context)
"""


def run(*command, stdin=b"", cwd=ROOT, env=None, user=None):
    """Return the finished process, with its output decoded but not translated."""
    done = subprocess.run(
        [str(part) for part in command],
        input=stdin.encode() if isinstance(stdin, str) else stdin,
        capture_output=True,
        cwd=cwd,
        env={**os.environ, "MAKEFLAGS": "", "CASES": ".", **(env or {})},
        timeout=300,
        user=user,
    )
    done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
    return done


def python(*arguments, **options):
    return run(sys.executable, *arguments, **options)


def wordgrid(*arguments, **options):
    return python("-m", "wordgrid", *arguments, **options)


def make(*arguments, **options):
    return run("make", "-s", f"PYTHON={sys.executable}", *arguments, **options)


@contextlib.contextmanager
def terminal(*arguments, env=None):
    """Yield a process on a pseudo-terminal, and a way to type and await a text."""
    ours, theirs = pty.openpty()
    process = subprocess.Popen(
        [sys.executable, *arguments],
        stdin=theirs,
        stdout=theirs,
        stderr=subprocess.PIPE,
        cwd=ROOT,
        env={"PATH": os.environ["PATH"], **(env or {})},
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )

    def talk(typed, awaited):
        os.write(ours, typed.encode())
        screen = b""
        while awaited.encode() not in screen:
            assert select.select([ours], [], [], 30)[0], screen
            screen += os.read(ours, 65536)
        return screen.decode()

    try:
        yield process, talk
    finally:
        process.kill()
        process.communicate()
        os.close(ours)
        os.close(theirs)


def output(done):
    """Return the output of a run that must have gone well."""
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def refusal(done):
    """Return the single line of a run that must have been refused."""
    assert done.returncode != 0
    assert done.stderr.count("\n") == 1 and len(done.stderr) < 400, done.stderr
    return done.stderr


def marked(*arguments):
    """Return the titles in a rubric's report, the points by part, and its text."""
    done = wordgrid("grade", *arguments, "--rubric")
    assert done.returncode == 0, done.stderr
    titles = re.findall(r"(?m)^Mistake \d+ \(.*?\): (.*)", done.stdout)
    parts = re.findall(r"(?m)^(\w+): ([\d.]+)/\d+", done.stdout)
    return titles, {name: float(points) for name, points in parts}, done.stdout


def zipped(files):
    """Return a zip of some texts or bytes, given by name."""
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, contents in files.items():
            archive.writestr(name, contents)
    return packed.getvalue()


def table(path):
    """Return the rows of a CSV file as dicts."""
    return list(csv.DictReader(path.read_text("utf-8-sig").splitlines()))


def sample(name):
    return (ROOT / name).read_bytes().decode()


# Each rewrites a clean file's text into a form that must give the same result.
SAVED_FORMS = {
    "byte-order mark": lambda text: "\ufeff" + text,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "mixed line ends": lambda text: text.replace("\n", "\r\n", 1),
    "no final newline": lambda text: text.rstrip("\n"),
    "blank lines": lambda text: "\n \n" + text.replace("\n", "\n\n"),
    "stray spaces": lambda text: "  " + text.replace(" ", "  ").replace("\n", " \n "),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").replace("\n", "\xa0\n"),
    "zero-width spaces": lambda text: text.replace("\n", "\u200b\n"),
}

COURSES = {each.assignment.program: each for each in every_course().values()}
CPE101 = COURSES["word_finder.py"].assignment


def program_in(files, assignment=CPE101, seconds=60):
    """Return the likeliest copy of the program in a listing, ready to be run."""
    copy = copies(files, assignment, forgives_names=True).to_mark[0]
    return Program(copy, assignment, Limits(seconds))
