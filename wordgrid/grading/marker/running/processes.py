"""What differs between systems in starting a program, and in ending all it started."""

from __future__ import annotations

import contextlib
import errno
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator
from math import ceil
from pathlib import Path
from typing import Any

from wordgrid.grading.marker.running.sandbox.systems import Confinement

if sys.platform != "win32":
    import resource

MEMORY_MIB = 512
_MOST_PROCESSES = 128
_MOST_OPEN = 128
_SPARE_SECONDS = 2  # so that the grader, if it is alive, is first
_LONGEST = 10**9  # seconds

Process = subprocess.Popen[bytes]


def resource_limits(
    most_bytes: int, seconds: float, user: int | None
) -> dict[str, tuple[int, int]]:
    """Return (resource, amount) for each limit that only POSIX has, by its name."""
    if sys.platform == "win32":
        return {}
    limits = {
        "core dumps": (resource.RLIMIT_CORE, 0),
        "file size": (resource.RLIMIT_FSIZE, most_bytes),
        # This ends an endless loop even if the grader is killed before it can.
        "CPU time": (
            resource.RLIMIT_CPU,
            ceil(min(seconds, _LONGEST)) + _SPARE_SECONDS,
        ),
        # A file that is deleted but still open takes room that nobody can see.
        "open files": (resource.RLIMIT_NOFILE, _MOST_OPEN),
        "memory": (resource.RLIMIT_AS, MEMORY_MIB * 2**20),
    }
    # This limit counts all of a user's processes and threads, so it needs a spare user.
    if user is not None:
        limits["processes"] = resource.RLIMIT_NPROC, _MOST_PROCESSES
    return limits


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
    command: list[str],
    limits: Iterable[tuple[int, int]],
    user: int | None,
    confinement: Confinement | None,
    **options: Any,
) -> Iterator[Process]:
    """Yield a running command. Afterwards, end it and every process that it started."""
    prefix, steps = confinement or Confinement()

    def prepare() -> None:
        for kind, amount in limits:
            with contextlib.suppress(ValueError, OSError):  # A rehearsal tells of it.
                resource.setrlimit(kind, (amount, amount))
        for step in steps:
            step()

    if sys.platform != "win32":
        options["preexec_fn"] = prepare
    if user is not None:
        options |= {"user": user, "group": user, "extra_groups": []}
    try:
        process = subprocess.Popen(
            [*prefix, *command], start_new_session=True, **options
        )
    except subprocess.SubprocessError:
        raise OSError(errno.EPERM, "the system refused to confine a run") from None
    try:
        # A confined program can start no other.
        with contextlib.nullcontext() if confinement else _family(process):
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
    def _family(process: Process) -> Iterator[None]:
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
    def _family(process: Process) -> Iterator[None]:
        """End a process's group afterwards."""
        try:
            yield
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
