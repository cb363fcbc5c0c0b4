"""Run a student's unit tests in the harness, and read what it reports."""

from __future__ import annotations

import ast
import contextlib
import os
import pkgutil
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from wordgrid.grading.marker.program import Program, Unmarked
from wordgrid.grading.marker.rubric.structure import UnreadableError, imported, parse
from wordgrid.grading.marker.running import cache, runner
from wordgrid.grading.marker.running.run import Outcome, Run
from wordgrid.grading.marker.running.sandbox import paths
from wordgrid.grading.marker.unit_tests import suite
from wordgrid.grading.marker.unit_tests.bugs import Bug
from wordgrid.grading.marker.unit_tests.harness.recorder import (
    CONTROL,
    LEAST_FOR_A_CHECK,
    LEFT_OUT,
    MISSED,
    SLOWDOWN,
)
from wordgrid.grading.marker.work.sources import base_name, data_files

# In a folder of its own, it cannot import a student's json.py in place of Python's.
_HARNESS = "wordgrid-harness"
_MODULES = (
    "__init__",
    "main",
    "frameworks",
    "recorder",
    "describing",
    "planting",
    "spoiling",
    "tidying",
)
_START = b"from _harness.main import main\nmain()"
_FOR_ALL = 3  # the time for all tests, as a multiple of that for a test or a case
_START_UP = 10  # seconds more, for pytest on a slow machine
_STEP_BYTES = 8_000  # that the harness may print of one of the staff's tests
_MOST_RUNS = 20  # of the first round, each without the step that ended the one before


class Step(NamedTuple):
    """A test, something between tests, or a later round, as the harness reports it."""

    key: str  # the same in every run
    outcome: str  # "began", and then "passed", "failed", "skipped" or a bug's fate
    name: str = ""
    test: str = ""  # of one of the staff's own tests: TestJar::test_add[1-2]
    evidence: dict[str, Any] = {}  # likewise, of its failure
    error: str = ""
    ran_away: bool = False  # It used up its time or the memory.
    seconds: float = 0
    is_round: bool = False


class _Report(NamedTuple):
    """What one run of the harness tells."""

    steps: list[Step]  # of the first round
    rounds: list[Step]  # the later ones
    status: int | None

    @property
    def has_finished(self) -> bool:
        """Whether the first round came to its end."""
        return self.status == 0 or bool(self.rounds)


class SuiteResult(NamedTuple):
    """How the tests end as they are, and what becomes of each bug."""

    steps: list[Step]
    fates: dict[Bug, str]  # It lacks any for which no time was left.


def run(
    program: Program,
    tests: ast.Module,
    modules: list[str],
    bugs: list[Bug],
    given: Run,
) -> SuiteResult:
    """Run the tests as they are, and then with each bug, in as few runs as will do."""
    own = program.own(program.assignment.tests)
    # pytest would pass over one that ends in .py.txt.
    file = own if own.endswith(".py") else program.assignment.tests
    has_fixtures = "conftest.py" in map(base_name, program.sources)
    is_under_pytest = suite.needs_pytest(tests) or (
        suite.has_pytest_style(tests) and (has_fixtures or "pytest" in imported(tests))
    )
    harness = _Harness(
        program,
        given._replace(
            sources=data_files(program.copy.files) | given.sources, files={}
        ),
        framework=_framework(program, file, tests, is_under_pytest),
        modules=[*modules, program.assignment.module],
    )
    waiting = {str(number): bug for number, bug in enumerate(bugs)}
    steps, rounds, _ = _first_round(harness, waiting)
    can_share = any((x.key, x.outcome) == (CONTROL, MISSED) for x in rounds)
    fates = {}
    while True:
        for step in rounds:
            if step.key in waiting and step.outcome != "began":
                fates[waiting.pop(step.key)] = step.outcome
        if not waiting or harness.is_out_of_time():
            return SuiteResult(steps, fates)
        keys = list(waiting) if can_share else list(waiting)[:1]
        rounds = harness.run({key: waiting[key] for key in keys}, steps).rounds
        # Only the first bug of a run is surely what ended it. Another is tried again.
        if (
            all(step.outcome == "began" for step in rounds)
            and not harness.is_out_of_time()
        ):
            rounds = [Step(keys[0], LEFT_OUT)]


def run_checks(
    program: Program, given: Run, file: str, tests: ast.Module, count: int
) -> list[Step]:
    """Run some number of the staff's own tests, which are among a run's files."""
    framework = _framework(program, file, tests, suite.is_for_pytest(tests))
    harness = _Harness(program, given, framework, checks_file=file, check_count=count)
    return _first_round(harness, bugs={}).steps


def _first_round(harness: _Harness, bugs: dict[str, Bug]) -> _Report:
    """Run the tests as they are. If one ends the run, try again without that one."""
    for _ in range(_MOST_RUNS + harness.check_count):
        report = harness.run(bugs, first_round=[])
        known = len(harness.runaways)
        for step in _runaways(report):
            harness.runaways.setdefault(step.key, step)
        is_worth_a_try = len(harness.runaways) > known and report.status is not None
        if report.has_finished or not is_worth_a_try:
            break
    steps = [*report.steps, *_cut_short(report)]
    # A known runaway fails at once, so its true cause is in an earlier run.
    ended = [harness.runaways.get(x.key, x) for x in steps if x.outcome != "began"]
    if not report.has_finished:
        ended.append(Step("", "failed", "the rest, which ran too long or crashed"))
    return report._replace(steps=ended)


def _runaways(report: _Report) -> list[Step]:
    return [step for step in report.steps if step.ran_away] + _cut_short(report)


def _cut_short(report: _Report) -> list[Step]:
    """Return, as failed, any step in the midst of which a run ended."""
    if report.has_finished or report.steps[-1].outcome != "began":
        return []
    error = "it never ends, or ends Python"
    return [report.steps[-1]._replace(outcome="failed", error=error, ran_away=True)]


class _Harness:
    """One submission's tests, ready to be run several times."""

    def __init__(
        self,
        program: Program,
        given: Run,
        framework: dict[str, object],
        modules: Sequence[str] = (),
        checks_file: str = "",
        check_count: int = 0,
    ) -> None:
        self.runaways: dict[str, Step] = {}  # These fail at once.
        self.check_count = check_count
        self._program, self._framework = program, framework
        self._recorder = {"modules": list(modules), "checks_file": checks_file}
        sources = given.sources | _harness_files()
        self._run = given._replace(
            program=_HARNESS, sources=sources, arguments=(), read_back=()
        )

    def is_out_of_time(self) -> bool:
        return (
            runner.cancelled.is_set()
            or time.monotonic() > self._program.limits.deadline
        )

    def run(self, bugs: dict[str, Bug], first_round: list[Step]) -> _Report:
        """Return what a run reports. It skips a known first round."""
        limits = self._program.limits
        passed = {x.key: x.seconds for x in first_round if x.outcome == "passed"}
        not_passing = [x.key for x in first_round if x.outcome != "passed"]
        settings = {
            "framework": self._framework,
            "recorder": {
                "seconds": limits.seconds,
                "runaways": list(self.runaways),
                **self._recorder,
            },
            "first_round": first_round
            and {"passed": passed, "not_passing": not_passing},
            "bugs": {key: self._as_planted(bug) for key, bug in bugs.items()},
        }
        seconds = (
            _FOR_ALL * limits.seconds + _START_UP + SLOWDOWN * sum(passed.values())
        )
        seconds += 2 * LEAST_FOR_A_CHECK * self.check_count
        outcome = cache.outcome_of(
            self._run._replace(stdin=ascii(settings).encode()),
            limits._replace(
                seconds=seconds, expected_bytes=_STEP_BYTES * self.check_count
            ),
            execute=_with_password,
            may_be_kept=_ended_in_time,
        )
        if not outcome.stdout and not (first_round and self.is_out_of_time()):
            is_late = outcome.ran_out_of_time
            cause = "no time was left" if is_late else runner.cause(outcome)
            raise Unmarked(f"the unit tests could not be started: {cause}")
        reported = _steps_in(outcome)
        return _Report(
            steps=[step for step in reported if not step.is_round],
            rounds=[step for step in reported if step.is_round],
            status=outcome.status,
        )

    def _as_planted(self, bug: Bug) -> dict[str, object]:
        other_names = [
            x for x, own in self._program.misnamed.items() if own == bug.file
        ]
        return {
            "files": [bug.file, *other_names],
            "line": bug.line,
            "column": bug.column,
            "kind": bug.kind,
        }


def _with_password(run: Run, limits: runner.Limits) -> Outcome:
    """Run the harness, and keep only those lines that start with its password."""
    password = os.urandom(8).hex().encode()
    outcome = runner.execute(run._replace(stdin=password + b"\n" + run.stdin), limits)
    lines = outcome.stdout.split(b"\n")[:-1]
    own = [line.removeprefix(password) for line in lines if line.startswith(password)]
    return outcome._replace(stdout=b"\n".join(own))


def _steps_in(outcome: Outcome) -> list[Step]:
    lines = outcome.stdout.decode(errors="replace").splitlines()
    return [Step(**ast.literal_eval(line)) for line in lines]


def _ended_in_time(outcome: Outcome) -> bool:
    if outcome.status != 0 or not outcome.stdout:
        return False
    return not any(step.ran_away for step in _steps_in(outcome))


def _harness_files() -> dict[str, bytes]:
    files = {f"{_HARNESS}/__main__.py": _START}
    for module in _MODULES:
        source = pkgutil.get_data(__package__, f"harness/{module}.py")
        files[f"{_HARNESS}/_harness/{module}.py"] = source or b""
    return files


def _framework(
    program: Program, file: str, tests: ast.Module, is_under_pytest: bool
) -> dict[str, object]:
    """Return the arguments of the harness's function of this name."""
    ours = program.assignment.file_names
    modules = {Path(name).stem for name in (file, *ours, *map(program.own, ours))}
    modules |= imported(tests)
    for name in program.sources:
        if "/" not in name or name in program.copy.names.values():
            with contextlib.suppress(UnreadableError):
                modules |= imported(parse(program.sources, name))

    folders = paths.pytest_folders() if is_under_pytest or "pytest" in modules else []
    if (is_under_pytest or "pytest" in imported(tests)) and not folders:
        how = f"{Path(sys.executable).name} -m pip install pytest"
        raise Unmarked(f"{file} needs pytest; get it with: {how}")
    return {
        "package_folders": folders,
        "bare_tests": None if is_under_pytest else suite.bare_tests(tests),
        "tests_file": file,
        "used_modules": sorted(modules),
    }
