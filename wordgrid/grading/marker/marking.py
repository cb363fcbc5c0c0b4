"""Mark each copy of the work in a version, and keep the best."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor

from wordgrid.common.console import abridged, printable
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.feedback import explaining
from wordgrid.grading.marker.judging.verdict import Kind, Verdict
from wordgrid.grading.marker.marks import (
    VISIBILITIES,
    Evidence,
    Marks,
    Part,
    Scheme,
    rounded,
)
from wordgrid.grading.marker.plan import Criterion, Plan
from wordgrid.grading.marker.program import Attempt, Program, Unmarked
from wordgrid.grading.marker.rubric.credit import Credit
from wordgrid.grading.marker.rubric.structure import UnreadableError
from wordgrid.grading.marker.running import runner
from wordgrid.grading.marker.unit_tests import checks
from wordgrid.grading.marker.work import copies
from wordgrid.grading.marker.work.contents import Listing, Unusable

_MOST_COPIES = 8  # that are marked, of one version
_MOST_NAMED = 20


class _Marking:
    """One copy, part of the way through being marked."""

    def __init__(self, program: Program, plan: Plan) -> None:
        self.program, self._plan = program, plan
        self.label = printable(program.copy.label)
        # Keyed by visibility.
        self._attempts: dict[str, list[Attempt]] = {}
        self._mistakes: dict[str, explaining.Mistakes] = {}
        self._explanations: dict[str, explaining.Explanation] = {}

    def run(self, when: str, cases: list[Case], others: list[_Marking]) -> None:
        """Run some cases, unless another copy that has differs only in its tests."""
        for other in others:
            if when in other._attempts and other._what_runs() == self._what_runs():
                self._attempts[when] = other._attempts[when]
                return
        self._attempts[when] = self.attempts_at(cases)

    def attempts_at(self, cases: list[Case]) -> list[Attempt]:
        # Gradescope, which has the spare user, shows many cores but gives half of one.
        with ThreadPoolExecutor(
            1 if self.program.limits.user else runner.CORES
        ) as pool:
            done = list(pool.map(self._attempt, [x for x in cases if not x.check]))
        for group in checks.by_file(cases):
            done += checks.attempts(self.program, group)
        return done

    def explain(self, when: str) -> None:
        tried, rules = self._attempts[when], self._plan.feedback
        self._mistakes[when] = explaining.mistakes(tried, rules)
        if when != "hidden":
            self._explanations[when] = explaining.explain(
                self._mistakes[when], tried, self.program, rules
            )

    def marks(self, points: Scheme) -> Marks:
        """Return the points. They owe nothing to `explain`."""
        attempts = self._in_order()
        verdicts = [attempt.verdict for attempt in attempts]
        if not points.is_rubric:
            return Marks(verdicts, _case_parts(verdicts, points))
        parts, unmarked = _rubric_parts(self._plan, self.program, attempts, points)
        return Marks(verdicts, parts, is_rubric=True, unmarked=unmarked)

    def with_feedback(
        self, marks: Marks, other_copies: list[tuple[str, float | None]]
    ) -> Marks:
        """Return its marks with what `explain` found, and with what it printed."""
        told = self._explanations
        groups = (group for each in self._mistakes.values() for group in each.values())
        return marks._replace(
            feedback={when: told[when].text for when in told},
            spots=[spot for when in told for spot in told[when].spots],
            mistakes=[finding for group in groups for finding in group],
            evidence=Evidence(self.program.copy, self._in_order(), other_copies),
        )

    def _attempt(self, case: Case) -> Attempt:
        attempt = self.program.attempt(case)
        if attempt.verdict.kind != Kind.CRASH:
            return attempt
        return self.program.with_sequels(attempt, self._plan.unreached(attempt))

    def _in_order(self) -> list[Attempt]:
        done = {x.case.name: x for group in self._attempts.values() for x in group}
        return [done[case.name] for case in self._plan.cases]

    def _what_runs(self) -> tuple[object, ...]:
        program = self.program
        own_names = program.own(program.name), program.own(program.assignment.module)
        return program.copy.sources, program.reason, own_names


def mark(
    files: Listing,
    plan: Plan,
    limits: runner.Limits,
    points: Scheme,
    visibility: Mapping[str, str],
    usual_place: str = "",
) -> Marks:
    """Run a version on every case, and return the marks of its best copy.

    A case that `visibility` omits is hidden, and so is not explained.
    """
    try:
        found = copies.copies(files, plan.assignment, points.is_rubric, usual_place)
    except OSError as error:
        raise Unmarked(f"{error.filename}: {error.strerror}") from None
    markings = [
        _Marking(Program(x, plan.assignment, limits), plan) for x in found.to_mark
    ]

    groups = _by_visibility(plan.cases, visibility)
    *earlier, (last, last_cases) = groups
    every, markings = markings, _most_promising(markings, groups[0][1][:1])
    # What is visible goes first, so that it cannot repeat what a hidden case read.
    for when, cases in earlier:
        for marking in markings:
            marking.run(when, cases, markings)
            marking.explain(when)
    marked = _until_one_is_full(markings, last, last_cases, points)
    best = max(marked, key=lambda marking: marked[marking].standing)
    best.explain(last)

    left_out = [*found.left_out, *(x.label for x in every if x not in marked)]
    if marked[best].is_full:  # None of them could do better.
        left_out = []
    other_copies = [
        (x.label, marked[x].earned if x in marked else None)
        for x in every
        if x is not best
    ]
    counted = f"{best.label}, the best of {len(every)} copies"
    return best.with_feedback(marked[best], other_copies)._replace(
        notices=_notices(files, best.program, marked[best].parts, left_out),
        counted=counted if len(markings) > 1 else "",
    )


def _by_visibility(
    cases: list[Case], visibility: Mapping[str, str]
) -> list[tuple[str, list[Case]]]:
    """Return the cases in groups, with those that are seen at once first."""
    groups: dict[str, list[Case]] = {when: [] for when in VISIBILITIES}
    for case in cases:
        groups[visibility.get(case.name, "hidden")].append(case)
    return [(when, group) for when, group in groups.items() if group]


def _most_promising(markings: list[_Marking], trial: list[Case]) -> list[_Marking]:
    """Return the copies to mark. Of too many, as a term's labs are, a case picks."""
    if len(markings) <= _MOST_COPIES:
        return markings
    first, *others = markings
    others.sort(key=lambda marking: -marking.attempts_at(trial)[0].verdict.share)
    return [first, *others][:_MOST_COPIES]


def _until_one_is_full(
    markings: list[_Marking], when: str, cases: list[Case], points: Scheme
) -> dict[_Marking, Marks]:
    """Finish each copy in turn, until one has full marks or the time is up."""
    marked = {}
    for marking in markings:
        marking.run(when, cases, markings)
        marked[marking] = marking.marks(points)
        is_late = time.monotonic() > marking.program.limits.deadline
        if marked[marking].is_full or is_late:
            break
    return marked


def _rubric_parts(
    plan: Plan, program: Program, attempts: list[Attempt], points: Scheme
) -> tuple[list[Part], str]:
    """Return the parts that could be marked, and why any other could not."""
    parts, unmarked = [], ""
    for name, most in points.points.items():
        try:
            credit = (
                _credit(plan.rubric[name], program, attempts) if most else Credit(1, "")
            )
            parts.append(
                Part(
                    name,
                    score=rounded(credit.share * most),
                    most=most,
                    why=printable(credit.why),
                    notice=credit.notice,
                    details=list(map(printable, credit.details)),
                    spots=credit.spots,
                )
            )
        except Unmarked as error:
            unmarked = printable(str(error))
    return parts, unmarked


def _credit(part: Criterion, program: Program, attempts: list[Attempt]) -> Credit:
    if program.reason:
        return Credit(0, "it was not run")
    try:
        return part.credit(program, attempts)
    except (UnreadableError, Unusable) as error:
        return Credit(0, str(error))


def _notices(
    files: Listing, program: Program, parts: list[Part], left_out: list[str]
) -> list[str]:
    notices = [
        f"{own} was taken for {name}; give it that name"
        for name, own in program.misnamed.items()
    ]
    notices += [part.notice for part in parts if part.notice]
    if left_out:
        names = abridged(left_out, _MOST_NAMED)
        notices.append(f"there are too many copies, so these are not marked: {names}")
    if links := [name for name, entry in files.items() if entry.is_link]:
        notices.append(f"not followed: {abridged(links, 5)}")
    return [printable(notice) for notice in notices]


def _case_parts(verdicts: Sequence[Verdict], points: Scheme) -> list[Part]:
    """Return each case's points."""
    parts = []
    for verdict in verdicts:
        most = points.points[verdict.name]
        parts.append(Part(verdict.name, rounded(most * verdict.share), most))
    return parts
