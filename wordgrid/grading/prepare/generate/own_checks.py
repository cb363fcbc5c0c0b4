"""List the staff's own tests, by running them on the solution."""

from __future__ import annotations

import ast
from collections.abc import Collection, Iterator
from pathlib import Path

from wordgrid.common.console import Notes
from wordgrid.grading import own_layout
from wordgrid.grading.case_files import CaseFiles
from wordgrid.grading.marker.cases import Case, Check
from wordgrid.grading.marker.program import Program
from wordgrid.grading.marker.rubric.structure import UnreadableError, parse
from wordgrid.grading.marker.running.run import Run
from wordgrid.grading.marker.unit_tests import checks, withholding
from wordgrid.grading.marker.work.sources import imported_names

_MOST_CHECKS = 2_000  # in one file


def found(
    files: CaseFiles,
    solution: Program,
    shared: Run,
    taken: Collection[str],
    notes: Notes,
) -> dict[str, Check]:
    """Return each check by its case's name, which is none of those that are `taken`."""
    tests = own_layout.check_files(files)
    for name in tests:
        try:
            if name.endswith(".py"):
                parse(tests, name)
        except UnreadableError as error:
            raise ValueError(f"--checks: {error}") from None
    run = solution.run_for(Case("", solution.assignment, shared._replace(files=tests)))
    named: dict[str, Check] = {}
    for file in (name for name in tests if checks.holds_tests(name, tests[name])):
        path = files.paths[f"checks/{file}"]
        for name, check in _in_file(path, file, solution, run, notes):
            if name in named or name in taken:
                name = f"{file.removesuffix('.py')}.{name}"
            named[name] = check
    if tests and not named:
        raise ValueError("--checks: there is no test, such as a function test_add()")
    return named


def _in_file(
    path: Path, file: str, solution: Program, run: Run, notes: Notes
) -> Iterator[tuple[str, Check]]:
    source = run.files[file]
    steps = checks.steps_of(solution, run, file, source, _MOST_CHECKS)
    if fault := checks.loading_fault(steps):
        raise ValueError(
            f"{path}: nothing was written, as it cannot be loaded: {fault}"
        )
    # A script that is tested by being run need not import quietly.
    modules = [
        name
        for name in sorted(imported_names([source]))
        if f"{name}.py" in run.sources and not checks.import_fault(solution, run, name)
    ]
    about = _first_lines(source)
    for test, rows in checks.results(steps).items():
        endings = [{step.outcome for step in own} for own in rows.values()]
        skipped = tuple(row for row, each in enumerate(endings) if "skipped" in each)
        for row, (whole_name, own) in enumerate(rows.items()):
            name = whole_name.replace("::", ".")
            if row in skipped:
                notes.add(f"{path}: {name} is skipped, so it is no case")
            elif why := checks.why_failed(own, steps, source):
                told = "; ".join(" ".join(line.split()) for line in why.split("\n"))
                raise ValueError(
                    f"{path}: nothing was written, as the solution fails {name}: "
                    f"{told[:200]}"
                )
            else:
                doc = about.get(test, "")
                check = Check(file, test, row, len(rows), skipped, doc, tuple(modules))
                yield name, check
    if unreached := [x for x in steps if x.outcome == "failed" and not x.test]:
        cause = unreached[0].error or unreached[0].name
        raise ValueError(f"{path}: nothing was written, as between its tests: {cause}")


def _first_lines(source: bytes) -> dict[str, str]:
    """Return the first line of each test's docstring."""
    tests = withholding.tests_in(ast.parse(source))
    docs = {path: ast.get_docstring(test) or "" for path, test, _ in tests}
    return {path: doc.partition("\n")[0] for path, doc in docs.items()}
