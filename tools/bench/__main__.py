"""Time whole processes in pairs: `python -m tools.bench [DICTIONARY]`."""

from __future__ import annotations

import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median
from typing import NamedTuple

from tools.bench.workloads import ROOT, Work, Workloads
from wordgrid.grading.prepare.generate.course_cases import generate

_RIVALS = str(Path(__file__).with_name("rivals.py"))
_EMPTY = "python3 -c pass"
_MODEL = "model/csci1040/puzzle.py"
# One BLAS thread, or NumPy would be charged for idle threads that it never uses.
_BARE_ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1"}
_KIB = 1024 if sys.platform == "darwin" else 1  # ru_maxrss units in a KiB

_NO_BYTECODE = shutil.ignore_patterns("__pycache__")
# Edits to the model's funcs.py
_MISTAKES = [
    ("word not found", "word not found "),
    ("for letter in word:", "for letter in word[:-1]:"),
    ("row: {row} column: {column}", "row: {column} column: {row}"),
    ("range(width - 1, -height, -1)", "[0]"),
    ("0 <= row < len(grid)", "row < len(grid)"),
]

# A child's peak memory starts at its parent's, so a small go-between starts it.
_METER = """
import os, sys
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ)
_, status, used = os.wait4(child, 0)
print(status, used.ru_utime + used.ru_stime, used.ru_maxrss, file=sys.stderr)
"""


class _Run(NamedTuple):
    seconds: float
    mebibytes: float
    output: bytes


def _ours(work: Work) -> _Run:
    return _run([sys.executable, *work.program.split()], work.stdin)


def _theirs(work: Work, rival: str) -> _Run:
    if rival == _EMPTY:
        return _run([sys.executable, "-c", "pass"], work.stdin)
    if rival == _MODEL:  # It takes a grid's name without a folder, as the handout does.
        folder = Path(work.stdin.splitlines()[1]).parent
        replies = work.stdin.replace(f"{folder}/", "")
        return _run([sys.executable, str(ROOT / _MODEL)], replies, folder)
    return _run([sys.executable, _RIVALS, rival], work.stdin)


def _run(command: list[str], stdin: str = "", folder: Path = ROOT) -> _Run:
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
    return _Run(float(seconds), int(peak) / _KIB / 1024, done.stdout)


def _row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def _table(*headings: str) -> None:
    print()
    _row(*headings)
    _row(*["---"] * len(headings))


def _summary(runs: list[_Run]) -> str:
    seconds = median(run.seconds for run in runs)
    return f"{seconds * 1000:,.0f} ms, {max(run.mebibytes for run in runs):.0f} MiB"


def _ratio(pairs: list[tuple[_Run, _Run]]) -> str:
    return f"{median(first.seconds / second.seconds for first, second in pairs):.2f}x"


def _comparison(title: str, rival: str, pairs: list[tuple[_Run, _Run]]) -> None:
    ours = _summary([run for run, _ in pairs])
    theirs = _summary([run for _, run in pairs])
    _row(title, rival, _ratio(pairs), ours, theirs)


def _compare(title: str, work: Work, rival: str, repeats: int) -> None:
    # The first pair only warms the caches.
    _, *pairs = [(_ours(work), _theirs(work, rival)) for _ in range(repeats + 1)]
    if rival != _EMPTY and any(ours.output != other.output for ours, other in pairs):
        sys.exit(f"{title}: our answers differ from those of {rival}")
    _comparison(title, rival, pairs)


def _scale(title: str, small: Work, large: Work) -> None:
    pairs = [(_ours(large), _ours(small)) for _ in range(3)]
    _row(title, _ratio(pairs), _summary([run for run, _ in pairs]))


def _script_pairs(folder: Path, first: str, second: str) -> list[tuple[_Run, _Run]]:
    """Run two shell scripts in turn. In them, $0 is Python and $1 is the folder."""

    def run(script: str) -> _Run:
        return _run(["/bin/sh", "-c", script, sys.executable, str(folder)])

    return [(run(first), run(second)) for _ in range(5)]


def _class(folder: Path, size: int, is_partly_wrong: bool = False) -> Path:
    """Write 20 cases, and a clone of the model for each student. No two are alike."""
    generate("cpe101", 20, "bench", folder)
    git = ["git", "-c", "user.name=A Student", "-c", "user.email=a@example.com"]
    for number in range(size):
        clone = folder / f"student{number}"
        shutil.copytree(ROOT / "model/cpe101", clone, ignore=_NO_BYTECODE)
        source = f"# Student {number}\n" + (clone / "funcs.py").read_text()
        if is_partly_wrong and number % 2:
            source = source.replace(*_MISTAKES[number // 2 % len(_MISTAKES)])
        (clone / "funcs.py").write_text(source)
        for words in (["init"], ["add", "."], ["commit", "-m", "Work"]):
            subprocess.run([*git, *words], cwd=clone, capture_output=True, check=True)
    return folder


def _grading(folder: Path) -> None:
    """Compare ways of grading a class."""
    grade = '"$0" -m wordgrid grade "$1"/student* --cases "$1"'
    # -B, as the grader's fresh copies have no cached bytecode either.
    loop = """
        for student in "$1"/student*; do
          for input in "$1"/inputs/*; do
            "$0" -B "$student/word_finder.py" <"$input"
          done
        done
    """
    ten = _class(folder / "ten", 10)
    for title, ours, rival, theirs in (
        ("grading 10 students", grade, "a shell loop", loop),
        ("the same, confined", grade, "--no-sandbox", f"{grade} --no-sandbox"),
        ("the same with --rubric", f"{grade} --rubric", "without it", grade),
        ("the same with --due", f"{grade} --due 2999-01-01", "without it", grade),
    ):
        _comparison(title, rival, _script_pairs(ten, ours, theirs))

    twenty = _class(folder / "twenty", 20, is_partly_wrong=True)
    again = f'{grade} --csv "$1"/scores.csv --feedback "$1"/notes'
    first = f'rm -rf "$1"/.wordgrid_cache; {again}'
    pairs = [pair[::-1] for pair in _script_pairs(twenty, first, again)]
    _comparison("regrading 20 students, 10 of them wrong", "the first time", pairs)
    with_page = f'{again} --review "$1"/review'
    _comparison(
        "the same with --review", "without it", _script_pairs(twenty, with_page, again)
    )


def _report(make: Workloads, folder: Path) -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}; median CPU time")
    _table("Work", "Against", "Ratio", "Ours", "Theirs")
    puzzle0 = Work("word_finder.py", (ROOT / "puzzle0").read_text())
    _compare("puzzle0", puzzle0, _EMPTY, 61)
    solve = Work("-m wordgrid solve", puzzle0.stdin)
    _compare("puzzle0, wordgrid solve", solve, _EMPTY, 101)
    _compare("14x14 words", make.words(14, 14), "set of slices", 21)
    _compare("100x100 words", make.words(100, 100), "pyahocorasick", 9)
    _compare("300x300 words", make.words(300, 300), _MODEL, 3)
    _compare("20x20 product", make.product(20, 20), "NumPy", 21)
    _compare("1000x1000 words", make.words(1000, 1000), "pyahocorasick", 5)
    _compare("1000x1000, 1,000 listed words", make.listed(1000), "ahocorasick-rs", 7)
    _compare("1000x1000 product", make.product(1000, 1000), "NumPy", 9)
    _grading(folder)

    _table("Work", "Ten times the cells", "At a million cells")
    _scale("listed words, square", make.listed(316), make.listed(1000))
    for title, kind in (("words", make.words), ("product", make.product)):
        _scale(f"{title}, square", kind(316, 316), kind(1000, 1000))
        _scale(f"{title}, one row", kind(1, 100_000), kind(1, 1_000_000))
        _scale(f"{title}, one column", kind(100_000, 1), kind(1_000_000, 1))

    _table("Work", "Ours")
    for title, work in (
        ("a million As; AB, AAB, ... to 60 letters", make.all_a("B")),
        ("a million As; A, AA, ... to 60 letters", make.all_a("")),
        ("a million 99s", make.product(1000, 1000, least=99)),
        ("a million cells; 100,000 words of 18 to 20 letters", make.most_listed()),
        ("wordgrid make, 30 words in 15x15", make.new_puzzle()),
    ):
        _row(title, _summary([_ours(work) for _ in range(3)]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        dictionary = Path(sys.argv[1]) if len(sys.argv) > 1 else None
        _report(Workloads(Path(folder), dictionary), Path(folder))
