"""A small input that still shows a mistake, as a command to paste.

A command holds every file that it needs, and no comment, which zsh would not take.
"""

from __future__ import annotations

import os
import re
import shlex
import shutil
from collections.abc import Callable, Iterable

from wordgrid.common.console import abridged, counted, printable
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.running.run import Run

_MOST_PASTED = 4_000  # bytes of one file; a terminal may cut a longer line short
_SHOWN_LINES, _SHOWN_CHARACTERS = 5, 100  # of an input that is longer
_MOST_NAMED = 5
_ESCAPES = str.maketrans({"\\": r"\\", "\t": r"\t", "\n": r"\n"})
_BLANKS = re.compile(r"[\n\t]")
# Runs a program on its own input less the last line break, which PowerShell adds.
_RELAY = (
    "import subprocess, sys; subprocess.run([sys.executable, *sys.argv[1:]], "
    "input=sys.stdin.buffer.read().rstrip())"
)
# Runs a program with the random numbers that it drew when it was graded.
_SEEDED = (
    "import random, runpy, sys; random.seed(0); del sys.argv[0]; "
    "runpy.run_path(sys.argv[0], run_name='__main__')"
)
_IMPORTS_RANDOM = re.compile(rb"(?m)(^|;)[ \t]*(from |import ([\w ]+, *)*)random\b")


def smallest(
    case: Case,
    smaller: Callable[[Case], Iterable[Case]],
    still_fails: Callable[[Case], bool],
    tries: int,
    is_late: Callable[[], bool],
) -> Case:
    """Return the smallest failing case that turns up in time."""
    candidates = iter(smaller(case))
    for _ in range(tries):
        # However late it is, one more try beats giving no command at all.
        if is_late() and can_be_pasted(case.run):
            break
        candidate = next(candidates, None)
        if candidate is None:
            break
        if still_fails(candidate):
            case, candidates = candidate, iter(smaller(candidate))
        elif is_late():
            break
    return case


def can_be_pasted(run: Run) -> bool:
    """Tell whether a run's input and files are short and plain enough to paste."""
    return all(map(_is_short_text, [run.stdin, *run.files.values()]))


def _is_short_text(data: bytes) -> bool:
    text = data.decode(errors="surrogateescape")
    return len(data) <= _MOST_PASTED and _BLANKS.sub("", text).isprintable()


def instructions(run: Run, is_windows: bool = os.name == "nt") -> list[str]:
    """Return how to repeat a run by hand without touching the student's files."""
    if run.data:  # Students have those already.
        given = abridged([printable(name) for name in run.data], _MOST_NAMED)
        first, *rest = instructions(run._replace(data={}), is_windows)
        return [f"  It runs beside the assignment's own {given}.", first, *rest]
    if not _is_short_text(run.stdin):
        lines = _lines(run.stdin)
        return [
            f"  Its input of {counted(len(lines), 'line')} begins:",
            *(f"    {line[:_SHOWN_CHARACTERS]}" for line in lines[:_SHOWN_LINES]),
        ]
    if not can_be_pasted(run):
        name = max(run.files, key=lambda name: len(run.files[name]))
        count = len(_lines(run.files[name]))
        return [
            f"  It shows with a {printable(name)} of {count:,} lines, too long to "
            "print here. Try one of your own as long."
        ]
    shell = "PowerShell" if is_windows else "a terminal"
    lines = _for_powershell(run) if is_windows else _for_sh(run)
    writes = abridged([printable(name) for name in run.read_back], _MOST_NAMED)
    there = f", where it is to write {writes}" if writes else ""
    return [f"  To see it, paste this into {shell} in your folder{there}:", "", *lines]


def _for_sh(run: Run) -> list[str]:
    python = f'python3 -c "{_SEEDED}"' if _draws(run) else "python3"
    words = shlex.join(map(printable, [run.program, *run.arguments]))
    typed = _lines(run.stdin)
    if run.files:
        return [
            '(here=$PWD; cd "$(mktemp -d)" || exit',
            *(
                f"{_printf(data)} > {shlex.quote(printable(name))}"
                for name, data in run.files.items()
            ),
            f'{_printf(run.stdin)} | {python} "$here"/{words})',
        ]
    if run.arguments and not run.stdin:
        return [f"{python} {words}"]
    if run.stdin.endswith(b"\n") and "END" not in typed and b"\t" not in run.stdin:
        return [f"{python} {words} <<'END'", *typed, "END"]
    return [f"{_printf(run.stdin)} | {python} {words}"]


def _draws(run: Run) -> bool:
    """Tell whether a program imports `random`, and so needs the grader's seed."""
    return any(map(_IMPORTS_RANDOM.search, run.sources.values()))


def _printf(data: bytes) -> str:
    """Return the command that prints some data, with or without a final line break."""
    if b"\t" in data:  # A shell would take a pasted tab as a wish to complete a name.
        return "printf %b " + shlex.quote(data.decode().translate(_ESCAPES))
    if data.endswith(b"\n"):
        return f"printf '%s\\n' {shlex.join(_lines(data))}"
    return "printf %s " + shlex.quote("\n".join(_lines(data)))


def _for_powershell(run: Run) -> list[str]:
    python = "py" if shutil.which("py") else "python"
    if run.stdin and not run.stdin.endswith(b"\n"):
        python += f' -c "{_RELAY}"'
    if _draws(run):
        python += f' -c "{_SEEDED}"'
    start = f"{_array(run.stdin)} | {python}"
    program = _quoted(printable(run.program))
    arguments = "".join(f" {_quoted(printable(each))}" for each in run.arguments)
    if not run.files:
        return [f"{start} {program}{arguments}"]
    return [
        "$here = $PWD; Push-Location (New-Item -Type Directory $env:TEMP/$(New-Guid))",
        *(
            f"Set-Content -LiteralPath {_quoted(printable(name))} {_array(data)}"
            for name, data in run.files.items()
        ),
        f"{start} (Join-Path $here {program}){arguments}; Pop-Location",
    ]


def _array(data: bytes) -> str:
    lines = []
    for line in data.decode().splitlines():
        pieces = ", ".join(map(_quoted, line.split("\t")))
        lines.append(f'(({pieces}) -join "`t")' if "\t" in line else pieces)
    return f"@({', '.join(lines)})"


def _quoted(text: str) -> str:
    """Return a string for PowerShell, to which curly quotes are quotes too."""
    doubled = re.sub("['‘’‚‛]", r"\g<0>\g<0>", text)
    return f"'{doubled}'"


def _lines(data: bytes) -> list[str]:
    return list(map(printable, data.decode(errors="replace").splitlines()))
