"""What differs between systems in starting a program, and in ending all it started."""

from __future__ import annotations

import atexit
import contextlib
import errno
import marshal
import os
import pkgutil
import select
import shutil
import signal
import socket
import subprocess
import sys
from collections.abc import Callable, Iterator
from math import ceil
from pathlib import Path
from typing import Any, NamedTuple, Optional

from wordgrid.grading.marker.running.sandbox.systems import Confinement

if sys.platform != "win32":
    import resource

MEMORY_MIB = 512
_MOST_PROCESSES = 128
_MOST_OPEN = 128
_SPARE_SECONDS = 2  # so that the grader, if it is alive, is first
_LONGEST = 10**9  # seconds

_Waiting = Callable[[float], Optional[int]]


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


class Start(NamedTuple):
    """How one process is to be started."""

    command: list[str]
    folder: str
    environment: dict[str, str]
    limits: list[tuple[int, int]]
    user: int | None


class Process(NamedTuple):
    """A process that has been started, and the ends of its two pipes."""

    stdout: int
    stderr: int
    # Its status, or None if it is still running after so many seconds
    status_within: Callable[[float], int | None]


@contextlib.contextmanager
def started(start: Start, stdin: int, confinement: Confinement) -> Iterator[Process]:
    """Yield a running command. Afterwards, end it and every process that it started.

    Whoever reads the pipes must close them.
    """
    (stdout, out), (stderr, err) = os.pipe(), os.pipe()
    with contextlib.ExitStack() as stack:
        try:
            running = _running(start, [stdin, out, err], confinement)
            status_within = stack.enter_context(running)
        except BaseException:
            os.close(stdout)
            os.close(stderr)
            raise
        finally:
            os.close(out)
            os.close(err)
        yield Process(stdout, stderr, status_within)


if sys.platform == "win32":
    import ctypes

    # From Windows' JOBOBJECT_EXTENDED_LIMIT_INFORMATION, seen as 32-bit words.
    _EXTENDED_LIMITS = 9  # the number of that structure
    _WORDS = 36 if sys.maxsize > 2**32 else 28
    _LIMIT_FLAGS = 4  # the index of that field
    _KILL_ON_JOB_CLOSE = 0x2000

    @contextlib.contextmanager
    def _running(
        start: Start, streams: list[int], _: Confinement
    ) -> Iterator[_Waiting]:
        """Keep a process and its children in a job, which ends them when it closes."""
        stdin, stdout, stderr = streams
        process = subprocess.Popen(
            start.command,
            stdin=stdin,
            stdout=stdout,
            stderr=stderr,
            cwd=start.folder,
            env=start.environment,
        )

        def status_within(seconds: float) -> int | None:
            with contextlib.suppress(subprocess.TimeoutExpired):
                process.wait(seconds)
            return process.returncode

        kernel = ctypes.WinDLL("kernel32")
        job = kernel.CreateJobObjectW(None, None)
        settings = (ctypes.c_uint32 * _WORDS)()
        settings[_LIMIT_FLAGS] = _KILL_ON_JOB_CLOSE
        size = ctypes.sizeof(settings)
        kernel.SetInformationJobObject(job, _EXTENDED_LIMITS, settings, size)
        kernel.AssignProcessToJobObject(job, int(vars(process)["_handle"]))
        try:
            yield status_within
        finally:
            kernel.CloseHandle(job)
            process.kill()
            process.wait()

else:

    class _Launcher:
        """Our end of one process that runs `launcher`."""

        def __init__(self) -> None:
            source = pkgutil.get_data(__package__, "launcher.py") or b""
            self._channel, theirs = socket.socketpair()
            self._replies = self._channel.makefile("rb", buffering=0)
            with theirs:  # In a session of its own, it does not hear Ctrl-C.
                self._process = subprocess.Popen(
                    [sys.executable, "-I", "-S", "-B", "-c", source.decode()],
                    stdin=theirs.fileno(),
                    stdout=subprocess.DEVNULL,
                    stderr=subprocess.DEVNULL,
                    start_new_session=True,
                )
            self._status: int | None = None
            atexit.register(self._end)

        def start(self, request: dict[str, object], descriptors: list[int]) -> int:
            """Start a run, and return its process id."""
            self._status = None
            socket.send_fds(self._channel, [b"!"], descriptors)
            self._channel.sendall(marshal.dumps(marshal.dumps(request)))
            child, complaint = self._reply()
            if complaint:
                raise OSError(
                    errno.EPERM, f"a run could not start: {complaint.decode()}"
                )
            return int(child)

        def status_within(self, seconds: float | None) -> int | None:
            """Return the run's status, or None if it is still running by then."""
            if (
                self._status is None
                and select.select([self._channel], [], [], seconds)[0]
            ):
                self._status = self._reply()
            return self._status

        def _reply(self) -> Any:
            try:
                return marshal.load(self._replies)
            except EOFError:
                raise OSError(
                    errno.ECHILD, "the process that starts runs has ended"
                ) from None

        def _end(self) -> None:
            self._replies.close()
            self._channel.close()
            with contextlib.suppress(subprocess.TimeoutExpired):
                self._process.wait(1)

    _idle: list[_Launcher] = []

    @contextlib.contextmanager
    def _running(
        start: Start, streams: list[int], confinement: Confinement
    ) -> Iterator[_Waiting]:
        """Have a launcher start a process, and end that process's group afterwards."""
        try:
            launcher = _idle.pop()
        except IndexError:
            launcher = _Launcher()
        command = [*confinement.prefix, *start.command]
        request = start._asdict() | {
            "command": command,
            "seccomp_filter": confinement.seccomp_filter,
        }
        child = launcher.start(request, [*streams, *confinement.rulesets])
        try:
            yield launcher.status_within
        finally:
            with contextlib.suppress(ProcessLookupError, PermissionError):
                os.killpg(child, signal.SIGKILL)
            launcher.status_within(None)
            _idle.append(launcher)
