"""Run a student's unit tests under the tracer, and read what it reports."""

from __future__ import annotations

import ast
import contextlib
import os
import pkgutil
import sys
from pathlib import Path
from typing import NamedTuple

from wordgrid.console import last_line
from wordgrid.marker.cases import Trial
from wordgrid.marker.handed_in.sources import Sources, data_files
from wordgrid.marker.rubric import suite
from wordgrid.marker.rubric.structure import UnreadableError, imported, parse
from wordgrid.marker.running import cache, runner
from wordgrid.marker.running.sandbox import paths
from wordgrid.marker.running.verdict import Program, Unmarked

# In a folder of its own, it cannot import a student's json.py in place of Python's.
_TRACER = "wordgrid-tracer"
_MODULES = ("__init__", "main", "frameworks", "recorder", "watching", "spoiling")
_START = b"from _tracer.main import main\nmain()"
_SLOWDOWN = 3  # the time for all tests, as a multiple of that for a test or a case
_START_UP = 10  # seconds more, for pytest on a slow machine
_MOST_RUNS = 20  # each without the step that ended the one before


class Step(NamedTuple):
    """A test, or something between tests, as the tracer reports it."""

    key: str  # the same in every run
    name: str
    outcome: str  # "began", and then "passed", "failed" or "skipped"
    error: str = ""
    objects: bool = False  # A check has failed, as opposed to a mere crash.
    ran_away: bool = False  # It used up its time or the memory.
    # If it passed: each new line of funcs.py, with the function that the tests called.
    lines: list[tuple[str, int]] = []
    examples: dict[str, str] = {}  # of functions' results


class Runs:
    """One submission's tests, ready to be run several times."""

    def __init__(self, program: Program, tests: ast.Module) -> None:
        self._settings = _settings(program, tests)
        self._files = data_files(program.copy.files) | program.sources
        seconds = _SLOWDOWN * program.limits.seconds + _START_UP
        self._limits = program.limits._replace(seconds=seconds)
        self.steps = self._steps(to_spoil="", example="", known=[])

    def notice(self, function: str) -> bool:
        """Tell whether a passing test objects when a function's results are wrong."""
        examples = (step.examples.get(function) for step in self.steps)
        example = next(filter(None, examples), "")
        steps = self._steps(function, example, self.steps)
        not_passing = _not_passing(self.steps)
        return any(step.objects and step.key not in not_passing for step in steps)

    def _steps(self, to_spoil: str, example: str, known: list[Step]) -> list[Step]:
        """Return the steps that ended. One that ends the whole run costs no other."""
        # These fail at once.
        runaways = {step.key: step for step in known if step.ran_away}
        for _ in range(_MOST_RUNS):
            steps, status = self._one_run(
                to_spoil=to_spoil,
                example=example,
                runaways=list(runaways),
                not_passing=_not_passing(known),
            )
            if status == 0:
                break
            last = steps[-1]
            if last.outcome == "began":
                error = "it never ends, or ends Python"
                steps.append(
                    last._replace(outcome="failed", error=error, ran_away=True)
                )
            new = [step for step in steps if step.ran_away and step.key not in runaways]
            runaways |= {step.key: step for step in new}
            if status is None or not new:
                rest = "the rest, which ran too long or crashed"
                steps.append(Step(key="", name=rest, outcome="failed"))
                break
        return [runaways.get(s.key, s) for s in steps if s.outcome != "began"]

    def _one_run(self, **settings: object) -> tuple[list[Step], int | None]:
        """Return the steps and the status."""
        stdin = ascii(self._settings | settings).encode()
        trial = Trial("tests", _TRACER, stdin, files=_tracer_files(), expected=b"")
        outcome = cache.outcome_of(
            _traced, self._files, trial, self._limits, may_be_kept=_ended_in_time
        )
        if not outcome.stdout:
            cause = last_line(outcome.stderr)[:150] or "no time was left"
            raise Unmarked(f"the unit tests could not be started: {cause}")
        return _steps_in(outcome), outcome.status


def _traced(files: Sources, trial: Trial, limits: runner.Limits) -> runner.Outcome:
    """Run the tracer, and keep only those lines that start with its password."""
    password = os.urandom(8).hex().encode()
    trial = trial._replace(stdin=password + b"\n" + trial.stdin)
    outcome = runner.execute(files, trial, limits)
    lines = outcome.stdout.split(b"\n")[:-1]
    own = [line.removeprefix(password) for line in lines if line.startswith(password)]
    return outcome._replace(stdout=b"\n".join(own))


def _steps_in(outcome: runner.Outcome) -> list[Step]:
    lines = outcome.stdout.decode(errors="replace").split("\n")
    return [Step(**ast.literal_eval(line)) for line in lines]


def _ended_in_time(outcome: runner.Outcome) -> bool:
    if outcome.status != 0 or not outcome.stdout:
        return False
    return not any(step.ran_away for step in _steps_in(outcome))


def _not_passing(steps: list[Step]) -> list[str]:
    return [step.key for step in steps if step.outcome != "passed"]


def _tracer_files() -> dict[str, bytes]:
    files = {f"{_TRACER}/__main__.py": _START}
    for module in _MODULES:
        source = pkgutil.get_data(__package__, f"harness/{module}.py")
        files[f"{_TRACER}/_harness/{module}.py"] = source or b""
    return files


def _settings(program: Program, tests: ast.Module) -> dict[str, object]:
    """Return those arguments of the tracer's `_run` that are the same in every run."""
    modules = {
        Path(name).stem for name in (program.name, *program.assignment.companions)
    }
    for name in program.sources:
        if "/" not in name:
            with contextlib.suppress(UnreadableError):
                modules |= imported(parse(program.sources, name))

    module = program.assignment.module
    imports_pytest = "pytest" in imported(tests)
    may_have_fixtures = imports_pytest or "conftest.py" in program.sources
    is_under_pytest = suite.needs_pytest(tests) or (
        may_have_fixtures and suite.has_pytest_style(tests)
    )
    folders = paths.pytest_folders() if is_under_pytest or "pytest" in modules else []
    if (is_under_pytest or imports_pytest) and not folders:
        how = f"{Path(sys.executable).name} -m pip install pytest"
        raise Unmarked(f"{program.assignment.tests} needs pytest; get it with: {how}")
    return {
        "seconds": program.limits.seconds,
        "package_folders": folders,
        "bare_tests": None if is_under_pytest else suite.bare_tests(tests),
        "funcs_files": [module, program.misnamed.get(module, module)],
        "tests_file": program.own(program.assignment.tests),
        "used_modules": sorted(modules),
    }
