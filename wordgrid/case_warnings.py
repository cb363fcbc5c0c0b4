"""Look over a case folder for whatever would be unfair to students."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from wordgrid import reference
from wordgrid.course import funcs
from wordgrid.courses.csci1040.answers import dialogue
from wordgrid.courses.csci1040.feedback import products
from wordgrid.handouts import CPE101, CSCI1040, FACTORS, INPUT_PREFIXES, OUTPUT_PREFIXES
from wordgrid.marker.cases import Case, Trial
from wordgrid.marker.running.verdict import same_output

_MOST_SLIPS = 2  # expected files that differ from ours; more are another edition's

_Doubt = tuple[str, str]  # a file's name, and what is unfair in it


def warnings(folder: Path, cases: list[Case], trials: list[Trial]) -> Iterator[str]:
    """Yield a line, starting with a file's name, for each doubt about the cases."""
    yield from _skipped(folder, cases, trials)
    # We have a solution to just those courses for which there are checks of fairness.
    known = [pair for pair in zip(cases, trials) if pair[1].program in _UNFAIR]
    typed = [(trial.program, trial.stdin) for _, trial in known]
    differing = []
    doubts: dict[str, None] = {}  # Several runs may name one grid.
    for (case, trial), ours in zip(known, reference.runs(typed, folder / "inputs")):
        if ours.returncode:
            reason = ours.stderr.decode(errors="replace").strip()
            yield f"{case.stdin}: our solution refuses it: {reason}"
            continue
        if not same_output(trial, ours.stdout):
            differing.append(case.expected)
        for name, why in _UNFAIR[trial.program](trial):
            doubts[f"{case.stdin.with_name(name)}: {why}"] = None

    if len(differing) > _MOST_SLIPS:
        yield (
            f"{folder / 'expected'}: our solution disagrees with {len(differing)} of "
            f"{len(known)} files, as with another edition; marks follow the files"
        )
    else:
        yield from (f"{path}: our solution disagrees with it" for path in differing)
    yield from doubts


def _skipped(folder: Path, cases: list[Case], trials: list[Trial]) -> Iterator[str]:
    used = {path for case in cases for path in (case.stdin, case.expected)}
    used |= {folder / "inputs" / name for trial in trials for name in trial.files}
    for path in sorted(folder.glob("inputs/*")):
        if path not in used and path.name.lower().startswith(INPUT_PREFIXES):
            names = " or ".join(f"{prefix}*" for prefix in INPUT_PREFIXES)
            rule = f"a case is a file named {names}, without .txt"
            yield f"{path}: looks like a case, but is skipped; {rule}"
    for path in sorted(folder.glob("expected/*")):
        if path not in used and path.name.lower().startswith(OUTPUT_PREFIXES):
            yield f"{path}: is skipped, as no input goes with it"


def _unfair_search(trial: Trial) -> Iterator[_Doubt]:
    grid, words = funcs.parse_search(funcs.decode(trial.stdin))
    rows, keys = list(map(funcs.fold, grid)), list(map(funcs.fold, words))
    placements = funcs.find_words(rows, keys, funcs.WORD_DIRECTIONS)
    places = Counter(word for word, _, _, _ in placements)
    if tied := [word for word, key in zip(words, keys) if places[key] > 1]:
        why = f"the answer for {tied[0]} depends on a tie, as it occurs more than once"
        yield trial.name, why
    if repeats := [word for word, count in Counter(words).items() if count > 1]:
        why = f"{repeats[0]} is listed twice, which the handout does not provide for"
        yield trial.name, why


def _unfair_dialogue(trial: Trial) -> Iterator[_Doubt]:
    for turn in dialogue.turns(trial) or []:
        for why in _unfair_math(turn) if turn.is_math else _unfair_words(turn):
            yield turn.file, why


def _unfair_words(turn: dialogue.Turn) -> Iterator[str]:
    width = len(turn.grid[0])
    if too_long := [word for _, _, word in turn.right.words if len(word) > width]:
        yield f"{too_long[0]} is longer than a row, so students may leave it out"


def _unfair_math(turn: dialogue.Turn) -> Iterator[str]:
    runs = products.runs(turn)
    if len({run.cells[0] for run in runs if run.product == turn.right.product[0]}) > 1:
        yield "the answer depends on a tie, as the greatest product occurs twice"
    # In a frame of ones, a run that is cut short by an edge counts in full.
    ones = [1] * (FACTORS - 1)
    framed = [ones + list(map(int, row)) + ones for row in turn.grid]
    framed += [[1] * len(framed[0])] * len(ones)
    if funcs.greatest_product(framed, FACTORS)[0] > max(run.product for run in runs):
        yield "a run cut short by an edge would win, as it does in the course's program"


_UNFAIR = {CPE101.program: _unfair_search, CSCI1040.program: _unfair_dialogue}
