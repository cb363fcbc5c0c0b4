"""Run a student's program within limits.

An OSError from here, unless it is `Unusable`, is the grader's own failure.
"""

from __future__ import annotations

import contextlib
import os
import selectors
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any, NamedTuple

from wordgrid.cases import Case, Trial, trials
from wordgrid.grade import listing
from wordgrid.grade.sources import Sources, sources

MEMORY_MIB = 512
_SPARE_OUTPUT = 2**20  # bytes allowed beyond the size of the expected output
# Found after a submission's own funcs.py, but before an editable install's.
_NO_FUNCS = b"raise ModuleNotFoundError(\"No module named 'funcs'\")\n"

cancelled = threading.Event()  # Set this to end every run at once.

# More runs than cores would eat into each other's time limits.
_affinity = getattr(os, "sched_getaffinity", None)
CORES = len(_affinity(0)) if _affinity else os.cpu_count() or 1
_free_core = threading.BoundedSemaphore(CORES)


class Limits(NamedTuple):
    """How long a run may take, who runs it, and any command that confines it."""

    seconds: float
    user: int | None = None
    sandbox: tuple[str, ...] = ()
    deadline: float = float("inf")  # for all runs, by time.monotonic()


class Outcome(NamedTuple):
    """What a program did. Its status is None if it had to be stopped."""

    status: int | None
    stdout: bytes
    stderr: str  # the end of it
    flooded: bool


def run(submission: Path, case: Case, seconds: float, user: int | None) -> Outcome:
    """Run a fresh copy of a submission's folder, as the given user if there is one."""
    # As root, following a student's link could copy the answers for them.
    files = sources(listing.of_folder(submission, user is None), case.program)
    return execute(files, trials([case])[0], Limits(seconds, user))


def execute(files: Sources, trial: Trial, limits: Limits) -> Outcome:
    """Run a trial in a fresh folder that holds a program's files and its data."""
    contents = {f"inputs/{name}": data for name, data in (files | trial.files).items()}
    contents |= {"funcs.py": _NO_FUNCS, "stdin": trial.stdin}
    with _free_core:
        scratch = Path(tempfile.mkdtemp(prefix="wordgrid-"))
        try:
            _fill(scratch, contents, limits.user)
            return _execute(scratch, trial, limits)
        finally:  # rm copes with any depth of folders that the program may leave
            subprocess.run(["rm", "-rf", scratch], capture_output=True)


def rehearse(limits: Limits) -> list[str]:
    """Return the limits that this system rejects, having checked that Python runs."""
    if os.name != "posix":
        raise ValueError("grading needs Linux, macOS or WSL")
    trial = Trial("", "empty.py", b"", {}, b"")
    outcome = execute({trial.program: b""}, trial, limits._replace(seconds=60))
    if outcome.status != 0:
        cause = " ".join(outcome.stderr.split())[-150:] or f"status {outcome.status}"
        raise ValueError(f"even an empty program fails to run: {cause}")
    script = "; ".join(
        f"{{ {command}; }} || echo {name}"
        for name, command in _ulimits(_SPARE_OUTPUT, limits).items()
    )
    rejected = subprocess.run(["/bin/sh", "-c", script], capture_output=True, text=True)
    return rejected.stdout.splitlines()


def _fill(scratch: Path, contents: dict[str, bytes], user: int | None) -> None:
    try:
        for name, data in contents.items():
            (scratch / name).parent.mkdir(parents=True, exist_ok=True)
            (scratch / name).write_bytes(data)
    except OSError as error:
        where = f"the temporary folder {scratch.parent}"
        raise OSError(error.errno, error.strerror, where) from None
    if user is not None:
        for path in [*scratch.rglob("*"), scratch]:
            os.chown(path, user, user)


def _ulimits(most: int, limits: Limits) -> dict[str, str]:
    """Return the shell's command for each limit."""
    commands = {
        "core dumps": "ulimit -c 0",
        "file size": f"ulimit -f {most // 512 + 2}",
        "memory": f"ulimit -v {MEMORY_MIB * 1024}",
    }
    if limits.user is not None:
        commands["processes"] = "ulimit -p 32 || ulimit -u 32"  # in dash, or in bash
    return commands


def _execute(scratch: Path, trial: Trial, limits: Limits) -> Outcome:
    folder = scratch / "inputs"
    most = len(trial.expected) + _SPARE_OUTPUT
    script = f'{{ {"; ".join(_ulimits(most, limits).values())}; }} 2>&-; exec "$@"'
    command = [sys.executable, trial.program]
    if limits.sandbox:
        view = ["--bind", str(scratch), str(scratch), "--chdir", str(folder)]
        command = [*limits.sandbox, *view, *command]
    identity: dict[str, Any] = {}
    if limits.user is not None:
        identity = {"user": limits.user, "group": limits.user, "extra_groups": []}
    environment = {
        **{k: v for k, v in os.environ.items() if k in ("PATH", "LD_LIBRARY_PATH")},
        **dict.fromkeys(["HOME", "TMPDIR", "PYTHONPATH"], str(scratch)),
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",
    }
    with open(scratch / "stdin", "rb") as stdin:
        # Pipes, not files: a full disk must not pass for a student's crash.
        process = subprocess.Popen(
            ["/bin/sh", "-c", script, "sh", *command],
            stdin=stdin,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            cwd=folder,
            env=environment,
            start_new_session=True,
            **identity,
        )
    with process:
        try:
            status, stdout, stderr = _watch(process, limits, most)
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            if limits.user is not None:
                _end_all(limits.user)
    errors = stderr[-2000:].decode(errors="replace").replace(f"{folder}/", "")
    return Outcome(status, stdout[:most], errors, max(len(stdout), len(stderr)) > most)


def _watch(
    process: subprocess.Popen[bytes], limits: Limits, most: int
) -> tuple[int | None, bytes, bytes]:
    """Return (status, stdout, stderr) once a process ends or passes a limit."""
    deadline = min(time.monotonic() + limits.seconds, limits.deadline)
    stdout, stderr = bytearray(), bytearray()
    assert process.stdout and process.stderr
    with selectors.DefaultSelector() as pipes:
        pipes.register(process.stdout, selectors.EVENT_READ, stdout)
        pipes.register(process.stderr, selectors.EVENT_READ, stderr)
        while max(len(stdout), len(stderr)) <= most and not cancelled.is_set():
            status = process.poll()
            if status is None and time.monotonic() > deadline:
                break
            pause = 0.05 if pipes.get_map() else 0.001  # Closed pipes: it is ending.
            ready = pipes.select(pause if status is None else 0)
            if status is not None and not ready:
                return status, bytes(stdout), bytes(stderr)
            for pipe, _ in ready:
                chunk = os.read(pipe.fd, 65_536)
                pipe.data.extend(chunk)
                if not chunk:
                    pipes.unregister(pipe.fd)
    return None, bytes(stdout), bytes(stderr)


def _end_all(user: int) -> None:
    """End a user's processes, even those that have left their process group."""
    subprocess.run(["/bin/sh", "-c", "kill -9 -1"], user=user, capture_output=True)
