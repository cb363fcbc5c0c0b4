"""Tell a student what went wrong, from the inputs and the two outputs alone.

Nothing here uses our solution, so all of it can be handed to students.

    formatting            how the layout differs, answers aside
    endings               why a run crashed or was stopped
    quoting, reproducing  show a mistake, and a small input for it

Why an answer is wrong can be told only by the assignment's own rules, if it has any.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable

from wordgrid.console import counted, printable
from wordgrid.marker.cases import Trial, assignments_of
from wordgrid.marker.feedback import endings, formatting, quoting, reproducing
from wordgrid.marker.feedback.finding import Finding
from wordgrid.marker.running.verdict import Attempt, Kind, as_judged

_BUDGET = 8  # seconds of runs, after which no further small input is tried
_MOST_TRIES, _MOST_TRIES_OF_FLOOD = 15, 4  # of small inputs, for one mistake
_MOST_IN_FULL = 3  # mistakes; each of the others gets one line
_MOST_PLACES = 8  # kinds of line that are shown for one mistake
_LONG_ENOUGH = 5  # letters in a word that does not look like an accident

Rerun = Callable[[Trial], Attempt]
Mistakes = dict[str, list[Finding]]  # by title


class _Budget:
    """Adds up the runs' own times. A kept run then leads to just the same report."""

    def __init__(self, rerun: Rerun) -> None:
        self._rerun = rerun
        self._seconds = 0.0

    def attempt(self, trial: Trial) -> Attempt:
        attempt = self._rerun(trial)
        self._seconds += attempt.outcome.seconds
        return attempt

    def is_spent(self) -> bool:
        return self._seconds > _BUDGET


def mistakes(attempts: list[Attempt]) -> Mistakes:
    """Return the findings under their titles, by how many cases each one cost."""
    if all(attempt.verdict.passed for attempt in attempts):
        return {}
    found: list[Finding] = []
    spoke = [attempt for attempt in attempts if attempt.outcome.stdout]
    for assignment in assignments_of(attempt.trial for attempt in spoke):
        own = [each for each in spoke if each.trial.program == assignment.program]
        find = assignment.feedback.findings if assignment.feedback else _differences
        found += find(own)
    for attempt in attempts:
        if not attempt.verdict.passed:
            its_own = [f for f in found if f.case == attempt.trial.name]
            found += endings.findings(attempt, its_own)
    grouped: Mistakes = {}
    for finding in found:
        grouped.setdefault(finding.title, []).append(finding)
    costliest_first = sorted(grouped, key=lambda title: -_cost(grouped[title]))
    return {title: grouped[title] for title in costliest_first}


def _differences(attempts: list[Attempt]) -> Iterable[Finding]:
    """Yield what can be told of outputs without knowing what they mean."""
    for attempt in attempts:
        if not attempt.verdict.passed:
            wanted, printed = (
                as_judged(attempt.trial, output).decode(errors="replace")
                for output in (attempt.trial.expected, attempt.outcome.stdout)
            )
            yield from formatting.findings(
                attempt, wanted, printed, answers_agree=False
            )


def explain(attempts: list[Attempt], rerun: Rerun, known: Mistakes) -> str:
    """Return each mistake once, the costliest first and with examples."""
    by_case = {attempt.trial.name: attempt for attempt in attempts}
    budget = _Budget(rerun)
    lines = []
    for number, (title, found) in enumerate(known.items(), 1):
        cases = counted(_cost(found), "case")
        lines.append(f"Mistake {number} ({cases}): {printable(title)}")
        if number > _MOST_IN_FULL:
            continue
        examples = _examples(found, by_case)
        lines += quoting.evidence(examples, by_case)
        attempt = by_case[examples[0].case]
        if attempt.verdict.has_run:
            trial = _smallest(attempt, examples[0], budget)
            # The command must name the program as the student has.
            trial = trial._replace(program=attempt.file or trial.program)
            lines += reproducing.instructions(trial)
        lines.append("")
    if len(known) > _MOST_IN_FULL:
        lines.append("")
    return "".join(f"{line}\n" for line in lines)


def _cost(found: list[Finding]) -> int:
    return len({finding.case for finding in found})


def _examples(found: list[Finding], attempts: dict[str, Attempt]) -> list[Finding]:
    """Return a finding for each kind of line, about a long word where there is one."""

    def length(finding: Finding) -> int:
        return min(len(finding.words[0]), _LONG_ENOUGH) if finding.words else 0

    if not attempts[found[0].case].trial.assignment.feedback:  # None can be cut down.
        found = sorted(found, key=lambda each: len(attempts[each.case].trial.stdin))
    by_place: dict[str, Finding] = {}
    for finding in sorted(found, key=length, reverse=True):
        by_place.setdefault(finding.place, finding)
    return list(by_place.values())[:_MOST_PLACES]


def _smallest(attempt: Attempt, finding: Finding, budget: _Budget) -> Trial:
    """Return the smallest trial on which the program makes the same mistake."""

    def still_fails(candidate: Trial) -> bool:
        again = [group[0] for group in mistakes([budget.attempt(candidate)]).values()]
        return (finding.topic or finding.title) in [f.topic or f.title for f in again]

    rules = attempt.trial.assignment.feedback
    if not rules:
        return attempt.trial
    tries = _MOST_TRIES
    if attempt.verdict.kind == Kind.TIME_OUT:  # Each try would take the whole limit.
        tries = 0 if reproducing.can_be_pasted(attempt.trial) else 1
    elif attempt.was_stopped:
        tries = _MOST_TRIES_OF_FLOOD

    def smaller(trial: Trial) -> Iterable[Trial]:
        return rules.smaller(trial, finding)

    return reproducing.smallest(
        attempt.trial, smaller, still_fails, tries, budget.is_spent
    )
