"""What our solution prints for a case, and what it shows to be unfair in one."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from wordgrid.common.course_files import funcs
from wordgrid.grading.courses.cpe101.handout import DIRECTIONS
from wordgrid.grading.marker.cases import Case


def output(stdin: bytes, folder: Path) -> bytes:
    """Return what our solution prints. A ValueError says why it refuses."""
    grid, words = funcs.parse_search(funcs.decode(stdin))
    return funcs.report(grid, words, list(DIRECTIONS)).encode()


def doubts(case: Case) -> Iterator[tuple[str, str]]:
    """Yield a file's name and what is unfair in it, for each doubt about a case."""
    grid, words = funcs.parse_search(funcs.decode(case.run.stdin))
    rows, keys = list(map(funcs.fold, grid)), list(map(funcs.fold, words))
    placements = funcs.find_words(rows, keys, list(DIRECTIONS))
    places = Counter(word for word, _, _, _ in placements)
    if tied := [word for word, key in zip(words, keys) if places[key] > 1]:
        why = f"the answer for {tied[0]} depends on a tie, as it occurs more than once"
        yield case.name, why
    if repeats := [word for word, count in Counter(words).items() if count > 1]:
        why = f"{repeats[0]} is listed twice, which the handout does not provide for"
        yield case.name, why
