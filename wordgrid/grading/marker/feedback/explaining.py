"""Gather a program's mistakes, and show each with an example and a small input."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from wordgrid.common.console import counted, printable
from wordgrid.grading.marker.cases import Trial, assignments_of
from wordgrid.grading.marker.feedback import endings, formatting, quoting, reproducing
from wordgrid.grading.marker.feedback.finding import ANSWER, Finding
from wordgrid.grading.marker.feedback.pointing import Pointer, Watcher
from wordgrid.grading.marker.judging.verdict import Attempt, Kind, Program, as_judged
from wordgrid.grading.marker.work.sources import Spot

_BUDGET = 8  # seconds of runs, after which no more are made for a report
_MOST_TRIES, _MOST_TRIES_OF_FLOOD = 15, 4  # of small inputs, for one mistake
_MOST_IN_FULL = 3  # mistakes, of which all faults of format are one
_MOST_PLACES = 8  # kinds of line that are shown for one mistake
_MOST_PROBED = 3  # cases, in search of the function behind a mistake
_LONG_ENOUGH = 5  # letters in a word that does not look like an accident

Rerun = Callable[[Trial], Attempt]
Mistakes = dict[str, list[Finding]]  # by title


class Explanation(NamedTuple):
    """What a student is told of their mistakes."""

    text: str
    spots: list[Spot]  # that it points at


class _Budget:
    """Adds up the runs' own times. A kept run then leads to just the same report."""

    def __init__(self, rerun: Rerun) -> None:
        self._rerun = rerun
        self._seconds = 0.0

    def attempt(self, trial: Trial) -> Attempt:
        attempt = self._rerun(trial)
        self.spend(attempt.outcome.seconds)
        return attempt

    def spend(self, seconds: float) -> None:
        self._seconds += seconds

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


def explain(
    attempts: list[Attempt],
    rerun: Rerun,
    known: Mistakes,
    programs: Iterable[Program] = (),
) -> Explanation:
    """Return each mistake once, the costliest first and with examples.

    Lines of code are pointed at only in the `programs` that are given.
    """
    teller = _Teller(attempts, rerun, programs)
    in_full = _in_full(known)
    others = [title for title in known if not any(title in group for group in in_full)]
    in_order = [*(title for group in in_full for title in group), *others]
    headings = {}
    for number, title in enumerate(in_order, 1):
        cases = counted(_cost(known[title]), "case")
        headings[title] = f"Mistake {number} ({cases}): {printable(title)}"
    lines = []
    for group in in_full:
        command = teller.command(known[group[0]])
        for title in group:
            lines += [headings[title], *teller.examples(known[title])]
        lines += [*command, ""]
    if others:
        lines += [*(headings[title] for title in others), ""]
    named = [found[0].spot for found in known.values() if found[0].spot]
    return Explanation("".join(f"{line}\n" for line in lines), named + teller.spots)


def _in_full(known: Mistakes) -> list[list[str]]:
    """Return the titles that get examples. Those of format share one place."""
    of_format = [title for title in known if known[title][0].is_of_format]
    places = [
        of_format if title in of_format else [title]
        for title in known
        if title not in of_format[1:]
    ]
    # A wrong answer always gets its example.
    of_answers = [place for place in places if known[place[0]][0].topic == ANSWER]
    if of_answers and of_answers[0] not in places[:_MOST_IN_FULL]:
        return [*places[: _MOST_IN_FULL - 1], of_answers[0]]
    return places[:_MOST_IN_FULL]


class _Teller:
    """Shows mistakes, with such further runs as one report can afford."""

    def __init__(
        self, attempts: list[Attempt], rerun: Rerun, programs: Iterable[Program]
    ) -> None:
        self.spots: list[Spot] = []
        self._attempts = {attempt.trial.name: attempt for attempt in attempts}
        self._budget = _Budget(rerun)
        self._watchers = {x.name: Watcher(x, self._budget.spend) for x in programs}

    def examples(self, found: list[Finding]) -> Iterator[str]:
        """Yield a mistake's evidence, and the lines of code that are behind it."""
        examples = _examples(found, self._attempts)
        yield from quoting.evidence(examples, self._attempts, below=self._calls)
        trial = self._attempts[examples[0].case].trial
        rules, watcher = trial.assignment.feedback, self._watcher(trial)
        if examples[0].is_a_false_claim and rules and watcher:
            cases = list(dict.fromkeys(each.case for each in [*examples, *found]))
            probes = [
                probe
                for case in cases[:_MOST_PROBED]
                for probe in rules.probes(self._attempts[case].trial)
            ]
            pointers = watcher.functions(trial, probes, found)
            yield from (f"  {line}" for line in self._noted(pointers))

    def command(self, found: list[Finding]) -> list[str]:
        """Return how to see a mistake on a small input."""
        example = _examples(found, self._attempts)[0]
        attempt = self._attempts[example.case]
        if not attempt.verdict.has_run:
            return []
        trial = _smallest(attempt, example, self._budget)
        # The command must name the program as the student has.
        return reproducing.instructions(
            trial._replace(program=attempt.file or trial.program)
        )

    def _calls(self, finding: Finding) -> list[str]:
        attempt = self._attempts[finding.case]
        watcher = self._watcher(attempt.trial)
        if not (watcher and finding.written) or attempt.was_stopped:
            return []
        return self._noted(watcher.calls(attempt, finding.written))

    def _watcher(self, trial: Trial) -> Watcher | None:
        return None if self._budget.is_spent() else self._watchers.get(trial.program)

    def _noted(self, pointers: Iterable[Pointer]) -> list[str]:
        kept = list(pointers)
        self.spots += [pointer.spot for pointer in kept]
        return [pointer.text for pointer in kept]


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
