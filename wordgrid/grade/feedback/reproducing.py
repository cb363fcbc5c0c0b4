"""A small input that still shows a mistake, as a command to paste."""

from __future__ import annotations

import os
import re
import shlex
import shutil
import time
from collections.abc import Callable, Iterable

from wordgrid.cases import Trial
from wordgrid.grade.running.verdict import printable

_MOST_RUNS = 15  # for one mistake
_MOST_LINES = 60  # of a file that is printed
_LONG = "  # too long to show; use the case's own"
_RELAY = (
    "import subprocess, sys; subprocess.run([sys.executable, sys.argv[1]], "
    "input=sys.stdin.buffer.read().rstrip())"
)


def smallest(
    trial: Trial,
    smaller: Callable[[Trial], Iterable[Trial]],
    still_fails: Callable[[Trial], bool],
    deadline: float,
) -> Trial:
    """Return the smallest failing trial that turns up in time."""
    candidates = iter(smaller(trial))
    for _ in range(_MOST_RUNS):
        candidate = next(candidates, None)
        if candidate is None or time.monotonic() > deadline:
            break
        if still_fails(candidate):
            trial, candidates = candidate, iter(smaller(candidate))
    return trial


def instructions(trial: Trial, is_windows: bool = os.name == "nt") -> list[str]:
    """Return how to run a trial by hand without touching the student's files."""
    shell = "PowerShell" if is_windows else "a terminal"
    lines = _for_powershell(trial) if is_windows else _for_sh(trial)
    return [f"  To see it, paste this into {shell} in your folder:", "", *lines]


def _for_sh(trial: Trial) -> list[str]:
    def feed(data: bytes) -> str:
        lines = _lines(data)
        if data.endswith(b"\n"):
            return f"printf '%s\\n' {shlex.join(lines)}"
        return "printf %s " + shlex.quote("\n".join(lines))

    if not trial.files:
        typed = _lines(trial.stdin)
        if trial.stdin.endswith(b"\n") and "END" not in typed:
            return [f"python3 {trial.program} <<'END'", *typed, "END"]
        return [f"{feed(trial.stdin)} | python3 {trial.program}"]
    lines = ['(here=$PWD; cd "$(mktemp -d)" || exit']
    for name, data in trial.files.items():
        file, is_long = shlex.quote(printable(name)), data.count(b"\n") > _MOST_LINES
        copy = f'cp "$here"/{file} .{_LONG}'
        lines.append(copy if is_long else f"{feed(data)} > {file}")
    return [*lines, f'{feed(trial.stdin)} | python3 "$here/{trial.program}")']


def _for_powershell(trial: Trial) -> list[str]:
    def listed(texts: Iterable[str]) -> str:
        doubled = (re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) for text in texts)
        return "@('" + "', '".join(doubled) + "')"

    python = "py" if shutil.which("py") else "python"
    program = f'"$here/{trial.program}"' if trial.files else trial.program
    run = f"{listed(_lines(trial.stdin))} | {python} {program}"
    if not trial.stdin.endswith(b"\n"):  # PowerShell's pipe would add one.
        run = f'{listed(_lines(trial.stdin))} | {python} -c "{_RELAY}" {program}'
    scratch = "New-Item -Type Directory $env:TEMP/$(New-Guid)"
    lines = [f"$here = $PWD; Push-Location ({scratch})"]
    for name, data in trial.files.items():
        file = listed([printable(name)])
        if data.count(b"\n") > _MOST_LINES:
            lines.append(f"Copy-Item -LiteralPath (Join-Path $here {file}[0]) .{_LONG}")
        else:
            lines.append(f"Set-Content -LiteralPath {file} {listed(_lines(data))}")
    return [*lines, f"{run}; Pop-Location"] if trial.files else [run]


def _lines(data: bytes) -> list[str]:
    return list(map(printable, data.decode(errors="replace").splitlines()))
