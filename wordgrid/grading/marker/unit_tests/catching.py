"""The part `tests`: the share of planted bugs that a student's unit tests catch."""

from __future__ import annotations

import ast
from collections.abc import Iterator

from wordgrid.common.console import abridged
from wordgrid.grading.marker.program import Attempt, Program
from wordgrid.grading.marker.rubric.credit import Credit
from wordgrid.grading.marker.rubric.structure import UnreadableError, parse
from wordgrid.grading.marker.running.runner import SANDBOX_RULE, is_refusal
from wordgrid.grading.marker.unit_tests import bugs, suite, suite_runs
from wordgrid.grading.marker.unit_tests.bugs import Bug
from wordgrid.grading.marker.unit_tests.harness.planting import NEVER_TRUE, WRONG_VALUE
from wordgrid.grading.marker.unit_tests.harness.recorder import CAUGHT, MISSED
from wordgrid.grading.marker.unit_tests.suite_runs import Step
from wordgrid.grading.marker.work.sources import Spot

_ENOUGH = 4 / 5  # of the bugs, as some change nothing that a test could see
_MOST_MISSED = 3  # bugs that are shown
_MOST_NAMED = 8
_UNNOTICED = {
    WRONG_VALUE: "no test fails if this returns a wrong value",
    NEVER_TRUE: "no test fails if this condition is never true",
}


def credit(program: Program, attempts: list[Attempt]) -> Credit:
    """Return what a submission's unit tests earn."""
    modules = bugs.modules(program)
    tests = parse(program.sources, program.own(program.assignment.tests))
    planted = bugs.to_plant(modules, callers=[tests, *_parsed(program)])
    if not planted:
        return Credit(
            0, f"{next(iter(modules))} has no function to test, but any that read input"
        )
    given = program.run_for(attempts[0].case)
    steps, fates = suite_runs.run(program, tests, list(modules), planted, given)

    caught = [bug for bug in fates if fates[bug] == CAUGHT]
    missed = [bug for bug in fates if fates[bug] == MISSED and not bug.is_optional]
    shown = bugs.spread(missed, _MOST_MISSED)
    share, why = _share(len(caught), len(missed))
    never_run = list(suite.never_run(tests, {step.name for step in steps}))
    return Credit(
        share,
        why,
        notice=_notice(program, steps, untried=len(planted) - len(fates)),
        details=[*_not_passing(steps), *never_run[:_MOST_NAMED], *map(_missed, shown)],
        spots=[Spot(bug.file, bug.line) for bug in shown],
    )


def _parsed(program: Program) -> list[ast.Module]:
    """Return the program's own tree, if it has one."""
    try:
        return [parse(program.sources, program.own(program.name))]
    except UnreadableError:
        return []


def _share(caught: int, missed: int) -> tuple[float, str]:
    """Return the share of the part that is earned, and the figures behind it."""
    counted = caught + missed
    enough = round(_ENOUGH * counted, 1)
    why = f"{caught} of {counted} planted bugs are caught"
    if not counted:
        return 0, "each planted bug only makes the module crash or loop"
    if caught >= enough:
        return 1, f"{why}, which is enough" if missed else ""
    why += f"; {enough:g} would earn it all"
    return caught / enough, why


def _missed(bug: Bug) -> str:
    return f"{Spot(bug.file, bug.line)}: {_UNNOTICED[bug.kind]}"


def _not_passing(steps: list[Step]) -> Iterator[str]:
    """Yield a line for the tests that fail with each error, and for those skipped."""
    by_error: dict[str, list[str]] = {}
    for step in steps:
        if step.outcome == "failed":
            by_error.setdefault(step.error, []).append(step.name)
    for error, names in list(by_error.items())[:_MOST_NAMED]:
        yield f"fails: {_names(names)}" + (f" ({error})" if error else "")
    if others := list(by_error.values())[_MOST_NAMED:]:
        yield f"fails: {_names([name for names in others for name in names])}"
    if skipped := [step.name for step in steps if step.outcome == "skipped"]:
        yield f"skipped: {_names(skipped)}"


def _names(names: list[str]) -> str:
    return abridged(list(dict.fromkeys(names)), _MOST_NAMED)


def _notice(program: Program, steps: list[Step], untried: int) -> str:
    if any(is_refusal(step.error, program.limits) for step in steps):
        return f"the sandbox stopped a unit test: {SANDBOX_RULE}"
    if untried:
        return f"the time ran out before {untried} planted bugs were tried"
    return ""
