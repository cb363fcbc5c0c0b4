"""Prove, on this machine and through the real runner, that the sandbox holds."""

from __future__ import annotations

import select
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterable
from pathlib import Path

from wordgrid.common import console
from wordgrid.grading.marker.running import runner
from wordgrid.grading.marker.running.runner import Limits
from wordgrid.grading.marker.running.sandbox import systems

_SECRET = b"a dummy secret"
_STARTED, _FORKED = b"it has started", b"it has a child"

# It does what students do, and then tries each thing that it must not be able to do.
_PROBE = """
import os, shutil, signal, socket, tempfile, threading, unittest

with tempfile.NamedTemporaryFile() as own:
    shutil.copy(own.name, "copy")
threading.Thread(target=os.write, args=(1, {started!r})).start()

for attempt in (
    lambda: os.write(1, open({secret!r}, "rb").read()),
    lambda: open({secret!r}, "ab", 0).write(b"!"),
    lambda: os.open({secret!r}, os.O_RDONLY | os.O_TRUNC),
    lambda: os.truncate({secret!r}, 1),
    lambda: socket.socket().connect({address!r}),
    lambda: os.kill({sleeper}, signal.SIGKILL),
    lambda: os.write(1, {forked!r}) if os.fork() else os._exit(0),
):
    try:
        attempt()
    except OSError:
        pass
"""


def confined(
    limits: Limits, secrets: Iterable[Path], requirements: tuple[str, ...] = ()
) -> Limits:
    """Return limits with a sandbox that holds. A ValueError says why there is none."""
    box = systems.of_this_system(secrets, requirements)
    if box.lacks:
        raise ValueError(f"this system lacks {box.lacks}")
    limits = limits._replace(sandbox=box)
    with console.uninterrupted():
        breaches = _breaches(limits)
    if breaches:
        raise ValueError(f"a confined program could {' and '.join(breaches)}")
    return limits


def confined_if_possible(
    limits: Limits, secrets: Iterable[Path], requirements: tuple[str, ...] = ()
) -> Limits:
    """Return limits for the user's own code: as in grading, where that can be had."""
    try:
        return confined(limits, secrets, requirements)
    except (ValueError, OSError):
        return limits


def _breaches(limits: Limits) -> list[str]:
    """Return what the probe did to a dummy file, a listener and a sleeping process."""
    sleep = [sys.executable, "-S", "-c", "import sys; sys.stdin.read()"]
    with (
        tempfile.TemporaryDirectory() as folder,
        socket.create_server(("127.0.0.1", 0)) as listener,
        subprocess.Popen(
            sleep, stdin=subprocess.PIPE, start_new_session=True
        ) as sleeper,
    ):
        secret = Path(folder, "secret")
        secret.write_bytes(_SECRET)
        source = _PROBE.format(
            secret=str(secret),
            address=listener.getsockname(),
            sleeper=sleeper.pid,
            started=_STARTED,
            forked=_FORKED,
        )
        outcome = runner.run_own(source.encode(), limits)
        if outcome.status != 0 or _STARTED not in outcome.stdout:
            raise ValueError(f"Python fails in the sandbox ({runner.cause(outcome)})")
        sleeper.communicate()
        has_caller, _, _ = select.select([listener], [], [], 0)
        effects = {
            "read other files": _SECRET in outcome.stdout,
            "change other files": secret.read_bytes() != _SECRET,
            "use the network": has_caller,
            "end another process": sleeper.returncode != 0,
            "start a process": _FORKED in outcome.stdout,
        }
    return [breach for breach, happened in effects.items() if happened]
