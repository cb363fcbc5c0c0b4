"""Keep what each run did, so that grading again need not repeat it.

An entry is a line with a checksum, and then JSON. One that cannot be read, or cannot
be written, costs only the time of its run.
"""

from __future__ import annotations

import contextlib
import json
import os
import re
import sys
from collections.abc import Callable
from functools import cache, lru_cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from wordgrid.common.console import last_line
from wordgrid.grading.marker.running import packages, runner
from wordgrid.grading.marker.running.run import Outcome, Prompt, Run
from wordgrid.grading.marker.running.runner import Limits

_PACKAGE = Path(__file__).resolve().parents[3]
# A full disk, or a machine that is short of memory, may be what ended a run so.
_MACHINES_FAULT = re.compile(r"OSError|MemoryError|Fatal Python error")
_BYTES = "latin-1"  # which gives each byte a character


def is_repeatable(outcome: Outcome) -> bool:
    """Tell whether an ending was the program's doing alone, unlike a time-out."""
    if outcome.status is None:
        return not outcome.ran_out_of_time
    return outcome.status >= 0 and not _MACHINES_FAULT.match(last_line(outcome.stderr))


def outcome_of(
    run: Run,
    limits: Limits,
    execute: Callable[[Run, Limits], Outcome] = runner.execute,
    may_be_kept: Callable[[Outcome], bool] = is_repeatable,
) -> Outcome:
    """Return what a run does, or what it did before."""
    if not limits.cache:
        return execute(run, limits)
    entry = limits.cache / key(run, limits)
    if known := _read(entry):
        return known
    outcome = execute(run, limits)
    is_spoiled = runner.lacked_room(outcome) or runner.cancelled.is_set()
    if may_be_kept(outcome) and not is_spoiled:
        _write(entry, outcome)
    return outcome


def key(run: Run, limits: Limits) -> str:
    """Return a digest of all that could change what a run does."""
    lasting = limits._replace(sandbox=None, deadline=0, cache=None)
    versions = packages.installed(run.packages).versions
    everything = [_setting(), versions, run, lasting, bool(limits.sandbox)]
    text = json.dumps(everything, sort_keys=True, default=_digest)
    return sha256(text.encode()).hexdigest()


@lru_cache(maxsize=128)  # One big data file may be in every case.
def _digest(data: bytes) -> str:
    return sha256(data).hexdigest()


@cache
def _setting() -> str:
    """Return a digest of our own code, and of which Python and pytest these are."""
    pytest = find_spec("pytest")
    installed = os.stat(pytest.origin).st_mtime_ns if pytest and pytest.origin else None
    digest = sha256(ascii([sys.version, sys.executable, installed]).encode())
    for path in sorted(_PACKAGE.rglob("*.py")):
        digest.update(path.read_bytes())
    return digest.hexdigest()


def _read(entry: Path) -> Outcome | None:
    try:
        checksum, _, text = entry.read_bytes().partition(b"\n")
    except OSError:
        return None
    if checksum != _checksum(entry, text):
        return None
    stored = Outcome(*json.loads(text))
    return stored._replace(
        stdout=_as_bytes(stored.stdout),
        prompts=[Prompt(*each) for each in stored.prompts],
        written={name: _as_bytes(data) for name, data in stored.written.items()},
    )


def _as_bytes(stored: object) -> bytes:
    return str(stored).encode(_BYTES)


def _write(entry: Path, outcome: Outcome) -> None:
    text = json.dumps(outcome, default=lambda data: data.decode(_BYTES)).encode()
    with contextlib.suppress(OSError):
        entry.write_bytes(_checksum(entry, text) + b"\n" + text)


def _checksum(entry: Path, text: bytes) -> bytes:
    return sha256(entry.name.encode() + text).hexdigest().encode()
