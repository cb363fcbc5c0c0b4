"""A small input that still shows a mistake, as a command to paste."""

from __future__ import annotations

import shlex
import time
from collections.abc import Callable, Iterable

from wordgrid.cases import Trial
from wordgrid.grade.verdict import printable

_MOST_RUNS = 15  # for one mistake
_MOST_LINES = 60  # of a file that is printed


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


def command(trial: Trial) -> list[str]:
    """Return shell lines that run a trial without touching the student's files."""
    if not trial.files:
        return _feed(f"python3 {trial.program}", trial.stdin)
    lines = ['(here=$PWD; cd "$(mktemp -d)" || exit']
    for name, data in trial.files.items():
        quoted = shlex.quote(printable(name))
        if data.count(b"\n") > _MOST_LINES:
            lines.append(
                f'cp "$here"/{quoted} .  # too long to show; use the case\'s own'
            )
        else:
            lines += _feed(f"cat > {quoted}", data)
    return [*lines, *_feed(f'python3 "$here/{trial.program}"', trial.stdin), ")"]


def _feed(program: str, data: bytes) -> list[str]:
    """Return the shell lines that give a command some text, as text."""
    lines = [printable(line) for line in data.decode(errors="replace").split("\n")]
    if lines[-1]:  # A here-document would add a final line break.
        text = shlex.quote("\n".join(lines))
        return f"printf %s {text} | {program}".split("\n")
    end = "END"
    while end in lines:
        end += "_"
    return [f"{program} <<'{end}'", *lines[:-1], end]
