"""Run a student's program within limits.

An OSError from here, unless it is `Unusable`, is the grader's own failure.
"""

from __future__ import annotations

import os
import re
import sys
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from wordgrid.common import console
from wordgrid.grading.marker.running import disk, packages, processes, prompts
from wordgrid.grading.marker.running.pipes import Pipes
from wordgrid.grading.marker.running.processes import Process
from wordgrid.grading.marker.running.run import Outcome, Run
from wordgrid.grading.marker.running.sandbox.systems import Confinement, Sandbox
from wordgrid.grading.marker.running.scratch import START, Scratch, fresh

PYTHON = f"Python {sys.version_info.major}.{sys.version_info.minor}"

_SPARE_OUTPUT = 2**20  # bytes allowed beyond the size of the expected output
_KEPT_OF_FLOOD = 8_192  # bytes beyond twice that size
_KEPT_ERRORS = 2_000  # bytes from the end of stderr
_INHERITED = ("PATH", "LD_LIBRARY_PATH", "SYSTEMROOT", "COMSPEC")
_SHOW_REJECTED = """from resource import getrlimit
for name, (kind, amount) in {wanted}.items():
    try: assert getrlimit(kind)[0] == amount
    except (AssertionError, ValueError): print(name)
"""
# Prints how many times slower than on an idle machine a busy program now runs.
_SHOW_SLOWDOWN = b"""from time import monotonic, process_time
start, used = monotonic(), process_time()
while monotonic() < start + 0.2: pass
print((monotonic() - start) / max(process_time() - used, 0.01))
"""
_OWN_SECONDS = 60  # for a program of our own
_LOOK_EVERY = 0.05  # seconds
_STARVED = 1.3  # the least such slowdown that earns a second try
# How an action fails when the sandbox refuses it.
_REFUSAL = re.compile(
    r"PermissionError"  # a file, a process or a socket
    r"|(socket\.)?gaierror"  # looking up a host
    r"|(urllib\.error\.)?URLError"  # either of those last two, under urlopen()
)
SANDBOX_RULE = (
    "while it is graded, code may not start or signal a process, use the network, "
    "or open a file outside its own folder"
)

cancelled = threading.Event()  # Set this to end every run at once.

# More runs than cores would eat into each other's time limits.
_affinity = getattr(os, "sched_getaffinity", None)
CORES = len(_affinity(0)) if _affinity else os.cpu_count() or 1
_free_core = threading.BoundedSemaphore(CORES)


class Limits(NamedTuple):
    """How long a run may take, who runs it, and what confines it."""

    seconds: float
    user: int | None = None
    sandbox: Sandbox | None = None
    deadline: float = float("inf")  # for all runs, by time.monotonic()
    hash_seed: int = 0  # It fixes the order of a set.
    expected_bytes: int = 0  # of output; somewhat more is allowed
    cache: Path | None = None  # the folder in which outcomes are kept


def execute(run: Run, limits: Limits) -> Outcome:
    """Run a program. If a busy machine or disk may have spoiled that, try it again."""
    with _free_core:
        outcome = _in_fresh_folder(run, limits)
        if lacked_room(outcome) and not outcome.overfilled:  # The disk has room by now.
            outcome = _in_fresh_folder(run, limits)
        is_late = outcome.ran_out_of_time
        # A deadline is shared out among the cases, and leaves no time to spare.
        if is_late and limits.deadline == float("inf") and not cancelled.is_set():
            slowdown = float(run_own(_SHOW_SLOWDOWN, limits).stdout or 1)
            if slowdown >= _STARVED:
                longer = limits._replace(seconds=slowdown * limits.seconds)
                return _in_fresh_folder(run, longer)
        return outcome


def rehearse(limits: Limits) -> list[str]:
    """Check that Python runs, and return a note if this system lacks any limit."""
    wanted = processes.resource_limits(disk.largest_file(), _OWN_SECONDS, limits.user)
    source = _SHOW_REJECTED.format(wanted=wanted) if wanted else "print('memory')"
    with console.uninterrupted():
        outcome = run_own(source.encode(), limits)
    if outcome.status != 0:
        raise ValueError(f"even an empty program fails to run: {cause(outcome)}")
    if rejected := outcome.stdout.decode().splitlines():
        return [f"this system rejects the limit on {' and '.join(rejected)}"]
    return []


def cause(outcome: Outcome) -> str:
    """Return why a program of our own has failed."""
    return " ".join(outcome.stderr.split())[-150:] or f"status {outcome.status}"


def run_own(source: bytes, limits: Limits) -> Outcome:
    """Run a program of our own, just as a student's is run."""
    run = Run("own.py", sources={"own.py": source})
    return _in_fresh_folder(run, limits._replace(seconds=_OWN_SECONDS))


def lacked_room(outcome: Outcome) -> bool:
    """Tell whether an outcome speaks of a full disk."""
    return disk.complains(outcome.stderr + outcome.stdout.decode("latin-1"))


def is_refusal(error: str, limits: Limits) -> bool:
    """Tell whether the error that ends a traceback is the sandbox's doing."""
    return bool(limits.sandbox and _REFUSAL.match(error))


def _in_fresh_folder(run: Run, limits: Limits) -> Outcome:
    with fresh(run, limits.user) as scratch:
        outcome = _execute(scratch, run, limits)
        if not outcome.overfilled:
            disk.check_has_room(scratch.top, lacked_room(outcome))
        return outcome


def _execute(scratch: Scratch, run: Run, limits: Limits) -> Outcome:
    room_for_marks = prompts.MARK_BYTES * run.stdin.count(b"\n")
    most = limits.expected_bytes + room_for_marks + _SPARE_OUTPUT
    amounts = processes.resource_limits(
        disk.largest_file(run.data.values()), limits.seconds, limits.user
    )
    start = processes.Start(
        _command(run),
        scratch.folder,
        _environment(scratch, limits),
        list(amounts.values()),
        limits.user,
    )
    sandbox = limits.sandbox
    confining = sandbox.around(scratch.top) if sandbox else nullcontext(Confinement())
    with (
        confining as confinement,
        open(scratch.stdin, "rb", buffering=0) as stdin,
        processes.started(start, stdin.fileno(), confinement) as child,
    ):
        pipes = Pipes(child, most)
        started = time.monotonic()
        status = _watch(child, pipes, limits, scratch.is_overfilled)
        seconds = time.monotonic() - started
    marked, errors = pipes.results()
    stderr = scratch.without_paths(errors[-_KEPT_ERRORS:].decode(errors="replace"))
    if pipes.is_flooded:
        # The start shows all that can be told, less any line cut in two.
        head = marked[: 2 * limits.expected_bytes + _KEPT_OF_FLOOD]
        marked = head[: head.rfind(b"\n") + 1] or head
    stdout, asked = prompts.parted(marked, run.stdin)
    stopped = Outcome(None, stdout, stderr, seconds=seconds, prompts=asked)
    if scratch.is_overfilled():
        return stopped._replace(overfilled=True, stderr="")
    if pipes.is_flooded:
        return stopped._replace(flooded=True)
    blocked = bool(status) and is_refusal(console.last_line(stderr), limits)
    return stopped._replace(status=status, blocked=blocked, written=scratch.written())


def _command(run: Run) -> list[str]:
    # Under -S, a mark cannot depend on what else a machine has installed.
    options = ["-S", "-W", f"ignore::{START}.Started"]
    if run.packages:
        options += ["-X", f"packages={packages.installed(run.packages).modules!a}"]
    return [sys.executable, *options, run.program, *run.arguments]


def _environment(scratch: Scratch, limits: Limits) -> dict[str, str]:
    return {
        **{name: os.environ[name] for name in _INHERITED if name in os.environ},
        **dict.fromkeys(["HOME", "USERPROFILE", "TMPDIR"], str(scratch.top)),
        "PYTHONPATH": str(scratch.top),
        "PYTHONUTF8": "1",
        "PYTHONHASHSEED": str(limits.hash_seed),
        "PYTHONDONTWRITEBYTECODE": "1",
        "PYTHONUNBUFFERED": "1",  # so that what was printed before a time-out counts
        **dict.fromkeys(["USER", "LOGNAME", "USERNAME"], "student"),
        # Otherwise glibc reserves 64 MiB of the limit on memory for each thread.
        "MALLOC_ARENA_MAX": "1",
        # NumPy would start a thread for each core, and reserve memory for each.
        **dict.fromkeys(["OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"], "1"),
    }


def _watch(
    process: Process, pipes: Pipes, limits: Limits, is_overfilled: Callable[[], bool]
) -> int | None:
    """Return a process's status, or None once it passes a limit."""
    deadline = min(time.monotonic() + limits.seconds, limits.deadline)
    next_weighing = time.monotonic() + _LOOK_EVERY
    while time.monotonic() < deadline:
        if cancelled.is_set() or pipes.is_flooded:
            break
        if time.monotonic() > next_weighing:
            if is_overfilled():
                break
            next_weighing = time.monotonic() + _LOOK_EVERY
        if pipes.are_open():
            pipes.read_for(_LOOK_EVERY)
        # Once its pipes are closed, it is ending.
        status = process.status_within(0 if pipes.are_open() else _LOOK_EVERY)
        if status is not None:
            return status
    return process.status_within(0)
