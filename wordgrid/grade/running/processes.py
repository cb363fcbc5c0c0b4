"""What differs between systems in starting a program, and in ending all it started."""

from __future__ import annotations

import contextlib
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

MEMORY_MIB = 512

Process = subprocess.Popen[bytes]


def ulimits(most_bytes: int, user: int | None) -> dict[str, str]:
    """Return the shell's command for each limit that only POSIX has."""
    commands = {
        "core dumps": "ulimit -c 0",
        "file size": f"ulimit -f {most_bytes // 512 + 2}",
        "memory": f"ulimit -v {MEMORY_MIB * 1024}",
    }
    if user is not None:
        commands["processes"] = "ulimit -p 32 || ulimit -u 32"  # in dash, or in bash
    return commands if os.name == "posix" else {}


def remove(folder: Path) -> None:
    """Delete a folder, whatever depth of others a program has left in it."""
    with contextlib.suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():
        tool = "rm -rf" if os.name == "posix" else "cmd /c rd /s /q"
        command = [*tool.split(), folder.name]
        subprocess.run(command, cwd=folder.parent, capture_output=True)


@contextlib.contextmanager
def started(
    command: list[str], most_bytes: int, user: int | None, **options: Any
) -> Iterator[Process]:
    """Yield a running command. Afterwards, end it and every process that it started."""
    if limits := "; ".join(ulimits(most_bytes, user).values()):
        command = ["/bin/sh", "-c", f'{{ {limits}; }} 2>&-; exec "$@"', "sh", *command]
    if user is not None:
        options |= {"user": user, "group": user, "extra_groups": []}
    process = subprocess.Popen(command, start_new_session=True, **options)
    try:
        with _family(process, user):
            yield process
    finally:
        process.kill()
        process.wait()


if sys.platform == "win32":
    import ctypes

    @contextlib.contextmanager
    def _family(process: Process, _: int | None) -> Iterator[None]:
        """Keep a process and its children in a job, which ends them when it closes."""
        kernel = ctypes.WinDLL("kernel32")
        job = kernel.CreateJobObjectW(None, None)
        # A JOBOBJECT_EXTENDED_LIMIT_INFORMATION, of which only LimitFlags is set.
        settings = (ctypes.c_uint32 * (36 if sys.maxsize > 2**32 else 28))()
        settings[4], extended = 0x2000, 9  # JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE
        kernel.SetInformationJobObject(job, extended, settings, ctypes.sizeof(settings))
        kernel.AssignProcessToJobObject(job, int(vars(process)["_handle"]))
        try:
            yield
        finally:
            kernel.CloseHandle(job)

else:

    @contextlib.contextmanager
    def _family(process: Process, user: int | None) -> Iterator[None]:
        """End a process's group afterwards, and whatever else a spare user runs."""
        try:
            yield
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            if user is not None:
                kill_all = ["/bin/sh", "-c", "kill -9 -1"]
                subprocess.run(kill_all, user=user, capture_output=True)
