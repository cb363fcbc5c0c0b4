"""Time one process, and print the figures as tables."""

from __future__ import annotations

import subprocess
import sys
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tools.bench.workloads import ROOT

# One BLAS thread, or NumPy would be charged for idle threads that it never uses.
_BARE_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}
_KIB = 1024 if sys.platform == "darwin" else 1  # ru_maxrss units in a KiB

# A child's peak memory starts at its parent's, so a small go-between starts it.
_METER = """
import os, sys
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ)
_, status, used = os.wait4(child, 0)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss, file=sys.stderr)
"""


class Timing(NamedTuple):
    seconds: float
    mebibytes: float
    output: bytes


def timed(command: list[str], stdin: str = "", folder: Path = ROOT) -> Timing:
    done = subprocess.run(
        [sys.executable, "-S", "-c", _METER, *command],
        input=stdin.encode(),
        capture_output=True,
        cwd=folder,
        env=_BARE_ENVIRONMENT,
    )
    status, seconds, peak = done.stderr.split()[-3:]
    if int(status):
        sys.exit(f"{' '.join(command)} failed: {done.stderr.decode()}")
    return Timing(float(seconds), int(peak) / _KIB / 1024, done.stdout)


def row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    row(*["---"] * len(headings))


def summary(runs: list[Timing]) -> str:
    seconds = median(run.seconds for run in runs)
    return f"{seconds * 1000:,.0f} ms, {max(run.mebibytes for run in runs):.0f} MiB"


def ratio(pairs: list[tuple[Timing, Timing]]) -> str:
    return f"{median(first.seconds / second.seconds for first, second in pairs):.2f}x"


def comparison(title: str, rival: str, pairs: list[tuple[Timing, Timing]]) -> None:
    ours = summary([run for run, _ in pairs])
    theirs = summary([run for _, run in pairs])
    row(title, rival, ratio(pairs), ours, theirs)
