"""Run a student's program on one case, within limits. This is no sandbox."""

from __future__ import annotations

import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path
from typing import Any, NamedTuple

from wordgrid.cases import Case

MEMORY_MIB = 512
_SPARE_OUTPUT = 2**20  # bytes allowed beyond the size of the expected output
_MAX_SOURCE = 16 * 2**20
# Found after a submission's own funcs.py, but before an editable install's.
_NO_FUNCS = "raise ModuleNotFoundError(\"No module named 'funcs'\")\n"

cancelled = threading.Event()  # Set this to end every run at once.


class Outcome(NamedTuple):
    """What a program did. Its status is None if it ran out of time."""

    status: int | None
    stdout: bytes
    stderr: str  # the end of it
    flooded: bool


def run(submission: Path, case: Case, seconds: float, user: int | None) -> Outcome:
    """Run a fresh copy of a submission, as the given user if there is one."""
    # As root, following a student's link could copy the answers for them.
    sources = _sources(submission, case.program, follow_links=user is None)
    scratch = Path(tempfile.mkdtemp(prefix="wordgrid-"))
    try:
        folder = scratch / "inputs"
        folder.mkdir()
        (scratch / "funcs.py").write_text(_NO_FUNCS)
        for name, path in [*sources, *((Path(p.name), p) for p in case.data_files())]:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).write_bytes(path.read_bytes())
        if user is not None:
            for path in [*scratch.rglob("*"), scratch]:
                os.chown(path, user, user)
        return _execute(folder, case, seconds, user)
    finally:
        subprocess.run(["rm", "-rf", scratch], capture_output=True)


def _sources(top: Path, program: str, follow_links: bool) -> list[tuple[Path, Path]]:
    """Return (name, path) of the Python files; other files may hold answers."""
    paths = []
    for parent, folders, names in os.walk(top):
        folders[:] = [
            name
            for name in folders
            if not name.startswith((".", "__MACOSX"))
            and not os.path.exists(os.path.join(parent, name, "pyvenv.cfg"))
        ]
        paths += [Path(parent, name) for name in names if name.endswith(".py")]
    paths = [p for p in paths if (follow_links or not p.is_symlink()) and p.is_file()]

    # Zipping a folder puts everything one level down.
    homes = [path.parent for path in paths if path.name == program]
    if top not in homes and len(homes) != 1:
        raise FileNotFoundError(f"the submission has no {program} at its top level")
    paths = [path for path in paths if path.is_relative_to(homes[0])]
    if sum(path.stat().st_size for path in paths) > _MAX_SOURCE:
        raise OSError(f"its Python files are over {_MAX_SOURCE // 2**20} MiB")
    return [(path.relative_to(homes[0]), path) for path in paths]


def _execute(folder: Path, case: Case, seconds: float, user: int | None) -> Outcome:
    most = case.expected.stat().st_size + _SPARE_OUTPUT
    limits = f"ulimit -c 0; ulimit -f {most // 512 + 2}; ulimit -v {MEMORY_MIB * 1024}"
    identity: dict[str, Any] = {}
    if user is not None:
        identity = {"user": user, "group": user, "extra_groups": []}
        limits += "; ulimit -p 32 || ulimit -u 32"  # processes, in dash or in bash
    environment = {
        **{k: v for k, v in os.environ.items() if k in ("PATH", "LD_LIBRARY_PATH")},
        "HOME": str(folder.parent),
        "TMPDIR": str(folder.parent),
        "PYTHONPATH": str(folder.parent),
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": "0",
    }
    # Files, not pipes: nothing can block on them, and ulimit caps their size.
    with contextlib.ExitStack() as stack:
        stdin, stdout, stderr = (
            stack.enter_context(tempfile.TemporaryFile()) for _ in range(3)
        )
        stdin.write(case.stdin.read_bytes())
        stdin.seek(0)
        process = subprocess.Popen(
            ["/bin/sh", "-c", f'{{ {limits}; }} 2>/dev/null; exec "$@"', "sh"]
            + [sys.executable, case.program],
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=folder,
            env=environment,
            start_new_session=True,
            **identity,
        )
        try:
            deadline = time.monotonic() + seconds
            while (status := process.poll()) is None:
                if time.monotonic() > deadline or cancelled.wait(0.002):
                    break
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
            if user is not None:
                _end_all(user)

        sizes = [file.seek(0, os.SEEK_END) for file in (stdout, stderr)]
        stdout.seek(0)
        stderr.seek(max(sizes[1] - 2000, 0))
        errors = stderr.read(2000).decode(errors="replace").replace(f"{folder}/", "")
        return Outcome(status, stdout.read(most), errors, max(sizes) > most)


def _end_all(user: int) -> None:
    """End a user's processes, even those that have left their process group."""
    subprocess.run(["/bin/sh", "-c", "kill -9 -1"], user=user, capture_output=True)
