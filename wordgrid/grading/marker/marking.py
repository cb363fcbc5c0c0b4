"""Mark each copy of the work in a submission, and keep the best."""

from __future__ import annotations

import time
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import product

from wordgrid.common.console import abridged, printable
from wordgrid.grading.marker.cases import Trial, assignments_of
from wordgrid.grading.marker.feedback import explaining
from wordgrid.grading.marker.judging.verdict import Attempt, Program, Unmarked, Verdict
from wordgrid.grading.marker.marks import (
    VISIBILITIES,
    Evidence,
    Marks,
    Part,
    Scheme,
    rounded,
)
from wordgrid.grading.marker.rubric.credit import Credit
from wordgrid.grading.marker.rubric.structure import UnreadableError
from wordgrid.grading.marker.running import runner
from wordgrid.grading.marker.work import copies
from wordgrid.grading.marker.work.contents import Listing, Unusable

_MOST_NAMED = 20


class _Entrant:
    """A copy of the work, and what it has done so far."""

    def __init__(self, programs: Sequence[Program]) -> None:
        self.programs = {each.name: each for each in programs}  # nearly always one
        self.label = printable(" and ".join(each.copy.label for each in programs))
        # Each of these is by when it may be seen.
        self.attempts: dict[str, list[Attempt]] = {}
        self.mistakes: dict[str, explaining.Mistakes] = {}
        self.told: dict[str, explaining.Explanation] = {}

    def attempt(self, trial: Trial) -> Attempt:
        return self.programs[trial.program].attempt(trial)

    def run(self, when: str, trials: list[Trial], others: list[_Entrant]) -> None:
        """Run some trials, unless another copy that has differs only in its tests."""
        for other in others:
            if when in other.attempts and other._what_runs() == self._what_runs():
                self.attempts[when] = other.attempts[when]
                return
        # Gradescope, which has the spare user, shows many cores but gives half of one.
        has_spare_user = any(each.limits.user for each in self.programs.values())
        with ThreadPoolExecutor(1 if has_spare_user else runner.CORES) as pool:
            self.attempts[when] = list(pool.map(self.attempt, trials))

    def explain(self, when: str) -> None:
        tried = self.attempts[when]
        self.mistakes[when] = explaining.mistakes(tried)
        if when != "hidden":
            self.told[when] = explaining.explain(
                tried, self.attempt, self.mistakes[when], self.programs.values()
            )

    def marks(self, trials: list[Trial], points: Scheme) -> Marks:
        """Return the points. They owe nothing to `explain`."""
        done = {x.trial.name: x for group in self.attempts.values() for x in group}
        attempts = [done[trial.name] for trial in trials]
        verdicts = [attempt.verdict for attempt in attempts]
        if not points.is_rubric:
            return Marks(verdicts, _case_parts(verdicts, points))
        (program,) = self.programs.values()
        parts, unmarked = _rubric_parts(program, attempts, points)
        return Marks(verdicts, parts, is_rubric=True, unmarked=unmarked)

    def with_feedback(
        self, marks: Marks, other_copies: list[tuple[str, float]]
    ) -> Marks:
        """Return its marks with what `explain` found, and with what it printed."""
        groups = (group for each in self.mistakes.values() for group in each.values())
        return marks._replace(
            feedback={when: told.text for when, told in self.told.items()},
            spots=[spot for told in self.told.values() for spot in told.spots],
            mistakes=[finding for group in groups for finding in group],
            evidence=Evidence(
                copies=[program.copy for program in self.programs.values()],
                attempts=[each for group in self.attempts.values() for each in group],
                other_copies=other_copies,
            ),
        )

    def _what_runs(self) -> list[tuple[object, ...]]:
        return [
            (x.copy.sources, x.reason, x.own(x.name), x.own(x.assignment.module))
            for x in self.programs.values()
        ]


def mark(
    files: Listing,
    trials: list[Trial],
    limits: runner.Limits,
    points: Scheme,
    visibility: Mapping[str, str],
) -> Marks:
    """Run a submission on every trial, and return the marks of its best copy.

    A case that `visibility` omits is hidden, and so is not explained.
    """
    entrants, left_out = _entrants(files, trials, limits, points)
    groups = {
        when: [each for each in trials if visibility.get(each.name, "hidden") == when]
        for when in VISIBILITIES
    }
    *earlier, last = (when for when in groups if groups[when])
    # What is visible goes first, so that it cannot repeat what a hidden case read.
    for when in earlier:
        for entrant in entrants:
            entrant.run(when, groups[when], entrants)
            entrant.explain(when)

    # The last group is run only until a copy has full marks, or the time is up.
    marked: dict[_Entrant, Marks] = {}
    for entrant in entrants:
        if any(marks.is_full for marks in marked.values()):
            left_out = []  # None could do better.
            break
        if marked and time.monotonic() > limits.deadline:
            left_out.append(entrant.label)
            continue
        entrant.run(last, groups[last], entrants)
        marked[entrant] = entrant.marks(trials, points)

    best = max(marked, key=lambda entrant: marked[entrant].standing)
    best.explain(last)
    other_copies = [(x.label, marked[x].earned) for x in marked if x is not best]
    counted = f"{best.label}, the best of {len(entrants)} copies"
    return best.with_feedback(marked[best], other_copies)._replace(
        notices=_notices(files, best.programs.values(), marked[best].parts, left_out),
        counted=counted if len(entrants) > 1 else "",
    )


def _entrants(
    files: Listing, trials: list[Trial], limits: runner.Limits, points: Scheme
) -> tuple[list[_Entrant], list[str]]:
    """Return the copies to be marked, and the labels of any past the limit."""
    choices, left_out = [], []
    for assignment in assignments_of(trials):
        try:
            found = copies.copies(files, assignment, forgives_names=points.is_rubric)
        except OSError as error:
            raise Unmarked(f"{error.filename}: {error.strerror}") from None
        choices.append([Program(copy, assignment, limits) for copy in found.to_mark])
        left_out += found.left_out
    return list(map(_Entrant, product(*choices))), left_out


def _rubric_parts(
    program: Program, attempts: list[Attempt], points: Scheme
) -> tuple[list[Part], str]:
    """Return the parts that could be marked, and why any other could not."""
    parts, unmarked = [], ""
    for name, most in points.points.items():
        try:
            credit = _credit(name, program, attempts) if most else Credit(1, "")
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


def _credit(part: str, program: Program, attempts: list[Attempt]) -> Credit:
    if program.reason:
        return Credit(0, "it was not run")
    try:
        return program.assignment.rubric[part].credit(program, attempts)
    except (UnreadableError, Unusable) as error:
        return Credit(0, str(error))


def _notices(
    files: Listing, programs: Iterable[Program], parts: list[Part], left_out: list[str]
) -> list[str]:
    notices = [
        f"{own} was taken for {name}; give it that name"
        for program in programs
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
    """Return each case's points: all of them if it passed, and otherwise none."""
    parts = []
    for verdict in verdicts:
        most = points.points[verdict.name]
        parts.append(Part(verdict.name, most if verdict.passed else 0, most))
    return parts
