"""Time whole processes in pairs: `python -m tools.bench [DICTIONARY]`."""

from __future__ import annotations

import platform
import sys
import tempfile
from pathlib import Path

from tools.bench import grading
from tools.bench.timing import Timing, comparison, ratio, row, summary, table, timed
from tools.bench.workloads import ROOT, Work, Workloads

_RIVALS = str(Path(__file__).with_name("rivals.py"))
_EMPTY = "python3 -c pass"
_MODEL = "model/csci1040/puzzle.py"


def _ours(work: Work) -> Timing:
    return timed([sys.executable, *work.program.split()], work.stdin)


def _theirs(work: Work, rival: str) -> Timing:
    if rival == _EMPTY:
        return timed([sys.executable, "-c", "pass"], work.stdin)
    if rival == _MODEL:  # It takes a grid's name without a folder, as the handout does.
        folder = Path(work.stdin.splitlines()[1]).parent
        replies = work.stdin.replace(f"{folder}/", "")
        return timed([sys.executable, str(ROOT / _MODEL)], replies, folder)
    return timed([sys.executable, _RIVALS, rival], work.stdin)


def _compare(title: str, work: Work, rival: str, repeats: int) -> None:
    # The first pair only warms the caches.
    _, *pairs = [(_ours(work), _theirs(work, rival)) for _ in range(repeats + 1)]
    if rival != _EMPTY and any(ours.output != other.output for ours, other in pairs):
        sys.exit(f"{title}: our answers differ from those of {rival}")
    comparison(title, rival, pairs)


def _scale(title: str, small: Work, large: Work) -> None:
    pairs = [(_ours(large), _ours(small)) for _ in range(3)]
    row(title, ratio(pairs), summary([run for run, _ in pairs]))


def _report(make: Workloads, folder: Path) -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}; median CPU time")
    table("Work", "Against", "Ratio", "Ours", "Theirs")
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
    grading.classes(folder)
    grading.features(folder)

    table("Work", "Ten times the cells", "At a million cells")
    _scale("listed words, square", make.listed(316), make.listed(1000))
    for title, kind in (("words", make.words), ("product", make.product)):
        _scale(f"{title}, square", kind(316, 316), kind(1000, 1000))
        _scale(f"{title}, one row", kind(1, 100_000), kind(1, 1_000_000))
        _scale(f"{title}, one column", kind(100_000, 1), kind(1_000_000, 1))

    table("Work", "Ours")
    for title, work in (
        ("a million As; AB, AAB, ... to 60 letters", make.all_a("B")),
        ("a million As; A, AA, ... to 60 letters", make.all_a("")),
        ("a million 99s", make.product(1000, 1000, least=99)),
        ("a million cells; 100,000 words of 18 to 20 letters", make.most_listed()),
        ("wordgrid make, 30 words in 15x15", make.new_puzzle()),
    ):
        row(title, summary([_ours(work) for _ in range(3)]))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        dictionary = Path(sys.argv[1]) if len(sys.argv) > 1 else None
        _report(Workloads(Path(folder), dictionary), Path(folder))
