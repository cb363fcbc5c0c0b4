"""Time the grading of whole classes, and of each feature of a case."""

from __future__ import annotations

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from tools.bench.timing import Timing, comparison, row, summary, table, timed
from tools.bench.workloads import ROOT
from wordgrid.common.console import Notes
from wordgrid.grading.prepare.generate.course_cases import generate
from wordgrid.grading.prepare.generate.own_cases import Given, record

_NO_BYTECODE = shutil.ignore_patterns("__pycache__")
# Edits to the model's funcs.py
_MISTAKES = [
    ("word not found", "word not found "),
    ("for letter in word:", "for letter in word[:-1]:"),
    ("row: {row} column: {column}", "row: {column} column: {row}"),
    ("range(width - 1, -height, -1)", "[0]"),
    ("0 <= row < len(grid)", "row < len(grid)"),
]


_ADDING = 'a = int(input("A: "))\nb = int(input("B: "))\nprint(a + b)\n'
_EACH_LINE = (
    "for _ in range(int(input())):\n    print(input('Next: ').count('1') % 2 == 0)\n"
)
_WRITING = """with open("out.txt", "w") as file:
    for n in range(int(input())):
        print("Row", n / 4, file=file)
"""
_CHECKS = """import lab, pytest
@pytest.mark.parametrize("n", range({}))
def test_double(n):
    assert lab.double(n) == n + n
"""


class _Feature(NamedTuple):
    """A solution, a student's edit of it, and the other files for some size."""

    solution: str
    edit: tuple[str, str]
    files: Callable[[int], dict[str, str]]
    sizes: tuple[int, int]


def _numbers(count: int) -> dict[str, str]:
    return {"in/a": "".join(f"{n}\n" for n in [count, *range(count)])}


def _count(count: int) -> dict[str, str]:
    return {"in/a": f"{count}\n"}


_FEATURES = {
    "prompts reworded, lines": _Feature(
        _EACH_LINE, ("Next", "More"), _numbers, (3, 30_000)
    ),
    "a wrong answer, lines": _Feature(_EACH_LINE, ("% 2", "% 4"), _numbers, (3, 3_000)),
    "arguments": _Feature(
        "import sys; print(len(sys.argv))",
        ("len(sys.argv)", "len(sys.argv), ''"),
        lambda count: {"in/a.args": "word " * count},
        (3, 10_000),
    ),
    "a written file with a slip, lines": _Feature(
        _WRITING, ("Row", "row"), _count, (3, 100_000)
    ),
    "random, draws": _Feature(
        "import random; print(sum(random.randint(1, 6) for _ in range(int(input()))))",
        ("randint(1, 6)", "randrange(1, 7)"),
        _count,
        (3, 300_000),
    ),
    "checks, half of which fail": _Feature(
        "def double(n): return 2 * n",
        ("2 * n", "2 * n + n % 2"),
        lambda count: {"test_lab.py": _CHECKS.format(count)},
        (4, 500),
    ),
    "NumPy, numbers": _Feature(
        "import numpy; print(numpy.arange(int(input())).sum())",
        ("", ""),
        lambda count: _count(count) | {"mine/requirements.txt": "numpy"},
        (3, 10_000_000),
    ),
}


def _script_pairs(folder: Path, first: str, second: str) -> list[tuple[Timing, Timing]]:
    """Run two shell scripts in turn. In them, $0 is Python and $1 is the folder."""

    def run(script: str) -> Timing:
        return timed(["/bin/sh", "-c", script, sys.executable, str(folder)])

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


def classes(folder: Path) -> None:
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
    tiny = _tiny_class(folder / "tiny", 30)
    tiny_loop = loop.replace("word_finder", "lab").replace("/inputs/", "/in/")
    pairs = _script_pairs(tiny, f"{grade}/cases", tiny_loop)
    comparison("30 three-line programs on 10 cases", "a shell loop", pairs)

    ten = _class(folder / "ten", 10)
    for title, ours, rival, theirs in (
        ("grading 10 students", grade, "a shell loop", loop),
        ("the same, confined", grade, "--no-sandbox", f"{grade} --no-sandbox"),
        ("the same with --rubric", f"{grade} --rubric", "without it", grade),
        ("the same with --due", f"{grade} --due 2999-01-01", "without it", grade),
    ):
        comparison(title, rival, _script_pairs(ten, ours, theirs))

    twenty = _class(folder / "twenty", 20, is_partly_wrong=True)
    again = f'{grade} --csv "$1"/scores.csv --feedback "$1"/notes'
    first = f'rm -rf "$1"/.wordgrid_cache; {again}'
    pairs = [pair[::-1] for pair in _script_pairs(twenty, first, again)]
    comparison("regrading 20 students, 10 of them wrong", "the first time", pairs)
    with_page = f'{again} --review "$1"/review'
    comparison(
        "the same with --review", "without it", _script_pairs(twenty, with_page, again)
    )


def features(folder: Path) -> None:
    """Time one student's whole report, with each feature at two sizes."""
    table("Feature", "Small", "Time", "Large", "Time")
    for title, feature in _FEATURES.items():
        cells = []
        for size in feature.sizes:
            own = Path(tempfile.mkdtemp(dir=folder))
            student = feature.solution.replace(*feature.edit)
            _record(
                own,
                {"mine/lab.py": feature.solution, "s/lab.py": student}
                | feature.files(size),
            )
            command = ["-m", "wordgrid", "grade", f"{own}/s", "--cases", f"{own}/cases"]
            runs = [timed([sys.executable, *command]) for _ in range(3)]
            cells += [f"{size:,}", summary(runs)]
        row(title, *cells)


def _tiny_class(folder: Path, size: int) -> Path:
    """Write ten cases, and a three-line program for each student."""
    files = {f"in/{n}": f"{n}\n7\n" for n in range(10)} | {"mine/lab.py": _ADDING}
    _record(
        folder, files | {f"student{n}/lab.py": f"# {n}\n{_ADDING}" for n in range(size)}
    )
    return folder


def _record(folder: Path, files: dict[str, str]) -> None:
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    inputs = folder / "in" if (folder / "in").exists() else None
    given = Given(folder / "mine/lab.py", inputs, None, list(folder.glob("test_*.py")))
    record(given, folder / "cases", Notes())
