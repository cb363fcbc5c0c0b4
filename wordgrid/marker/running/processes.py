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
_MOST_PROCESSES = 32
_BLOCK = 512  # bytes in the unit of `ulimit -f`

Process = subprocess.Popen[bytes]


def ulimits(most_bytes: int, user: int | None) -> dict[str, str]:
    """Return the shell's command for each limit that only POSIX has."""
    if os.name != "posix":
        return {}
    commands = {
        "core dumps": "ulimit -c 0",
        "file size": f"ulimit -f {most_bytes // _BLOCK + 2}",
        "memory": f"ulimit -v {MEMORY_MIB * 1024}",
    }
    # This limit counts all of a user's processes, so it needs a spare user.
    if user is not None:
        in_dash, in_bash = f"-p {_MOST_PROCESSES}", f"-u {_MOST_PROCESSES}"
        commands["processes"] = f"ulimit {in_dash} || ulimit {in_bash}"
    return commands


def rejected_limits(most_bytes: int, user: int | None) -> list[str]:
    """Return the limits that this system will not set, as macOS that on memory."""
    if os.name != "posix":
        return ["memory"]
    return [
        name
        for name, command in ulimits(most_bytes, user).items()
        if subprocess.run(command, shell=True, capture_output=True).returncode
    ]


def remove(folder: Path) -> None:
    """Delete a folder, whatever depth of others a program has left in it."""
    with contextlib.suppress(RecursionError):
        shutil.rmtree(folder, ignore_errors=True)
    if folder.exists():
        tool = "rm -rf" if os.name == "posix" else "cmd /c rd /s /q"
        command = [*tool.split(), folder.name]
        # In a session of its own, it does not hear Ctrl-C.
        subprocess.run(
            command, cwd=folder.parent, capture_output=True, start_new_session=True
        )


@contextlib.contextmanager
def started(
    command: list[str], most_bytes: int, user: int | None, **options: Any
) -> Iterator[Process]:
    """Yield a running command. Afterwards, end it and every process that it started."""
    if limits := "; ".join(ulimits(most_bytes, user).values()):
        # A shell sets the limits, silent about any that fails, and becomes the command.
        script = f'{{ {limits}; }} 2>&-; exec "$@"'
        command = ["/bin/sh", "-c", script, "sh", *command]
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

    # From Windows' JOBOBJECT_EXTENDED_LIMIT_INFORMATION, seen as 32-bit words.
    _EXTENDED_LIMITS = 9  # the number of that structure
    _WORDS = 36 if sys.maxsize > 2**32 else 28
    _LIMIT_FLAGS = 4  # the index of that field
    _KILL_ON_JOB_CLOSE = 0x2000

    @contextlib.contextmanager
    def _family(process: Process, _: int | None) -> Iterator[None]:
        """Keep a process and its children in a job, which ends them when it closes."""
        kernel = ctypes.WinDLL("kernel32")
        job = kernel.CreateJobObjectW(None, None)
        settings = (ctypes.c_uint32 * _WORDS)()
        settings[_LIMIT_FLAGS] = _KILL_ON_JOB_CLOSE
        size = ctypes.sizeof(settings)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, settings, size)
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
