"""A small input that still shows a mistake, as a command to paste.

A command holds every file that it needs, and no comment, which zsh would not take.
"""

from __future__ import annotations

import os
import re
import shlex
import shutil
from collections.abc import Callable, Iterable

from wordgrid.console import printable
from wordgrid.marker.cases import Trial

_MOST_PASTED = 4_000  # bytes of one file; a terminal may cut a longer line short
# Runs a program on its own input less the last line break, which PowerShell adds.
_RELAY = (
    "import subprocess, sys; subprocess.run([sys.executable, sys.argv[1]], "
    "input=sys.stdin.buffer.read().rstrip())"
)


def smallest(
    trial: Trial,
    smaller: Callable[[Trial], Iterable[Trial]],
    still_fails: Callable[[Trial], bool],
    tries: int,
    is_late: Callable[[], bool],
) -> Trial:
    """Return the smallest failing trial that turns up in time."""
    candidates = iter(smaller(trial))
    for _ in range(tries):
        # However late it is, one more try beats giving no command at all.
        if is_late() and can_be_pasted(trial):
            break
        candidate = next(candidates, None)
        if candidate is None:
            break
        if still_fails(candidate):
            trial, candidates = candidate, iter(smaller(candidate))
        elif is_late():
            break
    return trial


def can_be_pasted(trial: Trial) -> bool:
    """Tell whether a trial's files are short enough to go in a command."""
    return all(len(data) <= _MOST_PASTED for data in trial.files.values())


def instructions(trial: Trial, is_windows: bool = os.name == "nt") -> list[str]:
    """Return how to run a trial by hand without touching the student's files."""
    if not can_be_pasted(trial):
        name = max(trial.files, key=lambda name: len(trial.files[name]))
        count = len(_lines(trial.files[name]))
        return [
            f"  It shows with a {printable(name)} of {count:,} lines, too long to "
            "print here. Try one of your own as long."
        ]
    shell = "PowerShell" if is_windows else "a terminal"
    lines = _for_powershell(trial) if is_windows else _for_sh(trial)
    return [f"  To see it, paste this into {shell} in your folder:", "", *lines]


def _for_sh(trial: Trial) -> list[str]:
    program = shlex.quote(printable(trial.program))
    typed = _lines(trial.stdin)
    if trial.files:
        return [
            '(here=$PWD; cd "$(mktemp -d)" || exit',
            *(
                f"{_printf(data)} > {shlex.quote(printable(name))}"
                for name, data in trial.files.items()
            ),
            f'{_printf(trial.stdin)} | python3 "$here"/{program})',
        ]
    if trial.stdin.endswith(b"\n") and "END" not in typed:
        return [f"python3 {program} <<'END'", *typed, "END"]
    return [f"{_printf(trial.stdin)} | python3 {program}"]


def _printf(data: bytes) -> str:
    """Return the command that prints some data, with or without a final line break."""
    if data.endswith(b"\n"):
        return f"printf '%s\\n' {shlex.join(_lines(data))}"
    return "printf %s " + shlex.quote("\n".join(_lines(data)))


def _for_powershell(trial: Trial) -> list[str]:
    python = "py" if shutil.which("py") else "python"
    if not trial.stdin.endswith(b"\n"):
        python += f' -c "{_RELAY}"'
    run = f"{_array(trial.stdin)} | {python}"
    program = _quoted(printable(trial.program))
    if not trial.files:
        return [f"{run} {program}"]
    return [
        "$here = $PWD; Push-Location (New-Item -Type Directory $env:TEMP/$(New-Guid))",
        *(
            f"Set-Content -LiteralPath {_quoted(printable(name))} {_array(data)}"
            for name, data in trial.files.items()
        ),
        f"{run} (Join-Path $here {program}); Pop-Location",
    ]


def _array(data: bytes) -> str:
    return f"@({', '.join(map(_quoted, _lines(data)))})"


def _quoted(text: str) -> str:
    """Return a string for PowerShell, to which curly quotes are quotes too."""
    doubled = re.sub("['‘’‚‛]", r"\g<0>\g<0>", text)
    return f"'{doubled}'"


def _lines(data: bytes) -> list[str]:
    return list(map(printable, data.decode(errors="replace").splitlines()))
