"""Look over a case folder for whatever would be unfair to students."""

from __future__ import annotations

from collections.abc import Iterator

from wordgrid.grading.case_files import files_below
from wordgrid.grading.courses import staff_side
from wordgrid.grading.courses.record import Course
from wordgrid.grading.loading import CaseFolder
from wordgrid.grading.marker.judging.judge import would_pass

_MOST_TYPOS = 2  # expected files that differ from ours; more are another edition's


def warnings(folder: CaseFolder) -> Iterator[str]:
    """Yield a line, starting with a file's name, for each doubt about the cases."""
    if folder.course:
        yield from _skipped(folder, folder.course)
        yield from _by_our_solution(folder, folder.course)
    else:  # We know nothing of what it asks.
        yield from _unused(folder)


def _by_our_solution(folder: CaseFolder, course: Course) -> Iterator[str]:
    cases = folder.plan.cases
    inputs, expected = folder.path / "inputs", folder.path / "expected"
    runs = staff_side.our_runs(course, [case.run.stdin for case in cases], inputs)
    differing = []
    doubts: dict[str, None] = {}  # Several runs may name one grid.
    for case, run in zip(cases, runs):
        try:
            ours = run.result()
        except ValueError as reason:
            yield f"{inputs / case.name}: our solution refuses it: {reason}"
            continue
        if not would_pass(case, ours):
            differing.append(expected / course.output_name(case.name))
        for name, why in staff_side.of_course(course).doubts(case):
            doubts[f"{inputs / name}: {why}"] = None

    if len(differing) > _MOST_TYPOS:
        yield (
            f"{expected}: our solution disagrees with {len(differing)} of "
            f"{len(cases)} files, as with another edition; marks follow the files"
        )
    else:
        yield from (f"{path}: our solution disagrees with it" for path in differing)
    yield from doubts


def _unused(folder: CaseFolder) -> Iterator[str]:
    for part, why in (("inputs", "it is in a folder"), ("expected", "it has no input")):
        for name, path in files_below(folder.path / part).items():
            is_answer = part == "inputs" and "/" not in name  # as 1.out is, beside 1.in
            if f"{part}/{name}" not in folder.files and not is_answer:
                yield f"{path}: is skipped, as {why}"


def _skipped(folder: CaseFolder, course: Course) -> Iterator[str]:
    prefix = course.assignment.input_prefix
    for path in sorted(folder.path.glob("inputs/*")):
        is_used = f"inputs/{path.name}" in folder.files
        if not is_used and path.name.lower().startswith(prefix):
            rule = f"a case is a file named {prefix}*, without .txt"
            yield f"{path}: looks like a case, but is skipped; {rule}"
    for path in sorted(folder.path.glob("expected/*")):
        is_used = f"expected/{path.name}" in folder.files
        if not is_used and path.name.lower().startswith(course.output_prefix):
            yield f"{path}: is skipped, as no input goes with it"
