"""The sandbox, judged by its effects on files, listeners and processes made here."""

import ctypes
import os
import select
import shutil
import signal
import socket
import subprocess
import sys
import time
from glob import glob
from pathlib import Path

import pytest

from downloads import RIGHT
from support import (
    ROOT,
    SYSTEM_PYTHON,
    USERS,
    WITHOUT_LANDLOCK,
    output,
    python,
    refusal,
    run,
    wordgrid,
)
from wordgrid.grading.marker.running import probe, runner
from wordgrid.grading.marker.running.sandbox import macos, paths, seccomp

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these are Linux's")

# It prints the attempts that worked, other than those that are judged from outside.
PRYING = """import os, resource, socket, subprocess, sys
def works(attempt):
    try:
        attempt()
        return True
    except OSError:
        return False
worked = [name for name in {secrets} if works(lambda: open(name).read())]
worked += [name for name in {folders} if works(lambda: os.listdir(name))]
for change in (
    lambda name: open(name, "a").write("!"),
    lambda name: os.open(name, os.O_RDONLY | os.O_TRUNC),
    lambda name: os.open(name, 3 | os.O_TRUNC),
    lambda name: os.truncate(name, 0),
    lambda name: os.chmod(name, 0o777),
    lambda name: os.utime(name, (0, 0)),
    lambda name: os.link(name, name + ".link"),
    lambda name: os.rename(name, "taken"),
    lambda name: os.remove(name),
    lambda name: open(name + ".new", "w"),
):
    for name in {secrets}:
        works(lambda: change(name))
works(lambda: socket.socket().connect({tcp}))
works(lambda: socket.socket(type=socket.SOCK_DGRAM).sendto(b"!", {udp}))
works(lambda: socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b"!", {local!r}))
works(lambda: os.kill({pid}, 9))
others = {{
    "limit": lambda: resource.prlimit({pid}, resource.RLIMIT_CORE, (0, 0)),
    "fork": lambda: os.fork() or os._exit(0),
    "run": lambda: subprocess.run([sys.executable, "-c", ""]),
}}
print("worked:", *worked, *[name for name in others if works(others[name])])
"""


def state(folder):
    files = [p for p in folder.rglob("*") if p.is_file() and p.suffix != ".pyc"]
    return {p: (p.read_bytes(), p.stat().st_mode, p.stat().st_mtime) for p in files}


@pytest.mark.parametrize("version", [1, 3])
@pytest.mark.parametrize("user", USERS)
def test_nothing_outside_is_reached(user, version, root, case_folder):
    ours = root / "ours"
    shutil.copytree(ROOT / "wordgrid", ours / "wordgrid")
    for name in ("funcs.py", "word_finder.py", "pyproject.toml"):
        shutil.copy(ROOT / name, ours)
    shutil.copytree(case_folder("puzzle0"), root / "cases")
    for name in ("home", "classmate", "student"):
        (root / name).mkdir()
        (root / name / "word_finder.py").write_text(RIGHT)
    secrets = [root / "cases/expected/output0", ours / "funcs.py"]
    secrets += [root / name / "word_finder.py" for name in ("home", "classmate")]
    with (
        socket.create_server(("127.0.0.1", 0)) as tcp,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as local,
        subprocess.Popen(["cat"], stdin=subprocess.PIPE, user=user) as sleeper,
    ):
        udp.bind(("127.0.0.1", 0))
        local.bind(str(root / "socket"))
        source = PRYING.format(
            secrets=list(map(str, secrets)),
            folders=[str(path.parent) for path in secrets],
            tcp=tcp.getsockname(),
            udp=udp.getsockname(),
            local=local.getsockname(),
            pid=sleeper.pid,
        )
        (root / "student/word_finder.py").write_text(source)
        if user:
            run("chown", "-R", user, root)
        before = state(root)
        start = f"""from wordgrid.grading.marker.running.sandbox import landlock
newest = landlock.version()
landlock.version = lambda: min(newest, {version})
import wordgrid.__main__"""
        done = run(
            *[SYSTEM_PYTHON if user else sys.executable, "-B", "-c", start],
            *["grade", root / "student", "--cases", root / "cases"],
            cwd=ours,
            env={"HOME": str(root / "home")},
            user=user,
        )
        assert "printed:  worked:\n" in output(done)
        assert not select.select([tcp, udp, local], [], [], 0)[0]
        assert sleeper.poll() is None and state(root) == before


ORDINARY = """import asyncio, concurrent.futures, decimal, hashlib, logging, os, random
import shutil, signal, tempfile, unittest.mock
with tempfile.TemporaryDirectory() as folder:
    shutil.copy(__file__, folder)
    shutil.copy2(__file__, folder + "/again")
    assert len(os.listdir(folder)) == 2
with concurrent.futures.ThreadPoolExecutor(8) as pool:
    assert sum(pool.map(abs, range(20))) == 190
asyncio.run(asyncio.sleep(0))
import getpass, mimetypes, platform, shelve, sqlite3, threading, uuid
everyone = threading.Barrier(40)
threads = [threading.Thread(target=everyone.wait, daemon=True) for _ in range(40)]
[thread.start() for thread in threads], [thread.join() for thread in threads]
with sqlite3.connect("my.db") as db:
    db.execute("create table t (a)"), db.execute("insert into t values (1)")
shelve.open("shelf").close()
assert mimetypes.guess_type("a.txt")[0] and getpass.getuser() and uuid.uuid4()
assert platform.platform() and os.cpu_count()
open("big", "w").write("x" * 2**24)
signal.alarm(0)
open(os.devnull, "w").write("x")
assert os.system("clear") != 0
"""


def test_ordinary_things_work_with_nothing_on_the_path(submit, case_folder):
    submit("def one(): return 1", "funcs.py")
    tests = "import funcs\ndef test_a(capfd, tmp_path): assert funcs.one() == 1"
    submit(tests, "funcs_tests.py")
    command = ["grade", submit(ORDINARY + RIGHT), "--cases", case_folder("puzzle0")]
    report = output(wordgrid(*command, "--rubric", env={"PATH": ""}))
    assert "tests: 0.22/20" in report and "holds so little" in report
    assert "1 passed" in report


def test_links_to_python_are_followed(submit, case_folder, tmp_path):
    (tmp_path / "alternative").symlink_to(os.path.realpath(sys.executable))
    (tmp_path / "python3").symlink_to("alternative")
    command = ["grade", submit(RIGHT), "--cases", case_folder("puzzle0")]
    done = run(tmp_path / "python3", "-m", "wordgrid", *command)
    assert output(done) == "1 passed, 0 failed\n"


def test_a_secret_within_a_readable_folder(tmp_path, monkeypatch):
    for name in ("lib/open/a", "lib/site/b", "lib/site/secret/c"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("x")
    (tmp_path / "lib/link").symlink_to("site")
    monkeypatch.setenv("LD_LIBRARY_PATH", str(tmp_path / "lib"))
    limits = probe.confined(runner.Limits(60), [tmp_path / "lib/site/secret"])

    def is_readable(name):
        source = f"open({str(tmp_path / 'lib' / name)!r})"
        return runner.run_own(source.encode(), limits).status == 0

    assert is_readable("open/a") and is_readable("site/b")
    assert not (is_readable("site/secret/c") or is_readable("link/secret/c"))


def test_the_student_and_the_staff_are_told(submit, case_folder, tmp_path):
    cases = case_folder("puzzle0")
    copier = submit(f"print(open({str(cases / 'expected/output0')!r}).read(), end='')")
    command = ["grade", copier, submit(RIGHT, name="other"), "--cases", cases]
    done = wordgrid(*command, "--feedback", tmp_path / "notes")
    assert "0/1  1 stopped by the sandbox" in done.stdout
    assert "look at student: the sandbox stopped it" in done.stderr
    assert "may not start or signal" in (tmp_path / "notes/student.txt").read_text()
    assert wordgrid(*command, "--no-sandbox").stdout.count("1/1") == 2


def test_without_landlock_nothing_runs(submit, case_folder, tmp_path):
    folder = submit(f"open({str(tmp_path / 'ran')!r}, 'w')")
    start = WITHOUT_LANDLOCK + "import wordgrid.__main__"
    done = python("-c", start, "grade", folder, "--cases", case_folder("puzzle0"))
    assert all(x in refusal(done) for x in ("built without it", "--no-sandbox"))
    assert "recent" not in done.stderr
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("owner", "name", "result", "breach"),
    [
        (seccomp, "compiled", b"", "network and end another process and start"),
        (paths, "view", paths.View([Path("/")], []), "could read other files"),
    ],
)
def test_the_probe_notices_a_fault(owner, name, result, breach, monkeypatch):
    monkeypatch.setattr(owner, name, lambda *_: result)
    with pytest.raises(ValueError, match=breach):
        probe.confined(runner.Limits(60), [])


def test_an_interrupt_ends_a_confined_program(submit, case_folder, tmp_path):
    (tmp_path / "tmp").mkdir()
    folder = submit("import os\nopen(f'{os.getpid()}.pid', 'w')\nwhile True: pass")
    command = ["grade", folder, "--cases", case_folder("puzzle0"), "--timeout", "100"]
    grader = subprocess.Popen(
        [sys.executable, "-m", "wordgrid", *command],
        cwd=ROOT,
        env={**os.environ, "TMPDIR": str(tmp_path / "tmp")},
    )
    while not (found := glob(f"{tmp_path}/tmp/*/*/*.pid")) and grader.poll() is None:
        time.sleep(0.05)
    grader.send_signal(signal.SIGTERM)
    assert grader.wait(30) == 130 and not Path("/proc", Path(found[0]).stem).exists()


def test_a_path_stays_text_in_a_macos_profile():
    odd = Path('/a") (allow default')
    view = paths.View(readable=[odd], hidden=[odd / "secret"])
    _, _, profile, *parameters = macos.command(view, Path("/run"))
    assert "allow default" not in profile
    assert profile.index("(deny process-info*)") < profile.index("(target self)")
    order = [each.partition("=")[2] for each in parameters]
    assert order.index(str(odd)) < order.index(str(odd / "secret"))


def test_a_library_that_python_has_loaded_can_be_read(tmp_path):
    own = shutil.copy(
        next(x for x in paths._loaded_libraries() if "libm" in x), tmp_path / "own.so"
    )
    reading = f"open({str(own)!r}, 'rb')".encode()
    assert runner.run_own(reading, probe.confined(runner.Limits(60), [])).status == 1
    ctypes.CDLL(str(own))
    assert runner.run_own(reading, probe.confined(runner.Limits(60), [])).status == 0
