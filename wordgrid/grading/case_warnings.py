"""Look over a case folder for whatever would be unfair to students."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path

from wordgrid.grading import loading
from wordgrid.grading.courses import staff_side
from wordgrid.grading.marker.cases import Case, Trial, files_below
from wordgrid.grading.marker.judging.verdict import same_output

_MOST_SLIPS = 2  # expected files that differ from ours; more are another edition's


def warnings(folder: Path, cases: list[Case], trials: list[Trial]) -> Iterator[str]:
    """Yield a line, starting with a file's name, for each doubt about the cases."""
    if not cases[0].assignment.name:  # We know nothing of what it asks.
        yield from _unused(folder, cases)
        return
    yield from _skipped(folder, cases, trials)
    typed = [(trial.assignment, trial.stdin) for trial in trials]
    runs = staff_side.our_runs(typed, folder / "inputs")
    differing = []
    doubts: dict[str, None] = {}  # Several runs may name one grid.
    for case, trial, run in zip(cases, trials, runs):
        try:
            ours = run.result()
        except ValueError as reason:
            yield f"{case.stdin}: our solution refuses it: {reason}"
            continue
        if not same_output(trial, ours):
            differing.append(case.expected)
        for name, why in staff_side.of_course(case.assignment).doubts(trial):
            doubts[f"{case.stdin.with_name(name)}: {why}"] = None

    if len(differing) > _MOST_SLIPS:
        yield (
            f"{folder / 'expected'}: our solution disagrees with {len(differing)} of "
            f"{len(cases)} files, as with another edition; marks follow the files"
        )
    else:
        yield from (f"{path}: our solution disagrees with it" for path in differing)
    yield from doubts


def _unused(folder: Path, cases: list[Case]) -> Iterator[str]:
    used = {path for case in cases for path in (case.stdin, case.expected)}
    for part, why in (("inputs", "it is in a folder"), ("expected", "it has no input")):
        for path in files_below(folder / part).values():
            if path not in used:
                yield f"{path}: is skipped, as {why}"


def _skipped(folder: Path, cases: list[Case], trials: list[Trial]) -> Iterator[str]:
    of_inputs = tuple(each.input_prefix for each in loading.assignments())
    of_outputs = tuple(each.output_prefix for each in loading.assignments())
    used = {path for case in cases for path in (case.stdin, case.expected)}
    used |= {folder / "inputs" / name for trial in trials for name in trial.files}
    for path in sorted(folder.glob("inputs/*")):
        if path not in used and path.name.lower().startswith(of_inputs):
            names = " or ".join(f"{prefix}*" for prefix in of_inputs)
            rule = f"a case is a file named {names}, without .txt"
            yield f"{path}: looks like a case, but is skipped; {rule}"
    for path in sorted(folder.glob("expected/*")):
        if path not in used and path.name.lower().startswith(of_outputs):
            yield f"{path}: is skipped, as no input goes with it"
