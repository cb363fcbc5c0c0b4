"""Gather a program's mistakes, and show each with an example and a small input."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from wordgrid.common.console import counted, printable
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.feedback import (
    differences,
    endings,
    quoting,
    reproducing,
)
from wordgrid.grading.marker.feedback.finding import ANSWER, Finding
from wordgrid.grading.marker.feedback.pointing import Pointer, Watcher
from wordgrid.grading.marker.judging.verdict import Kind
from wordgrid.grading.marker.plan import Feedback
from wordgrid.grading.marker.program import Attempt, Program
from wordgrid.grading.marker.work.sources import Spot

_BUDGET = 8  # seconds of runs, after which no more are made for a report
_MOST_TRIES, _MOST_TRIES_OF_FLOOD = 15, 4  # of small inputs, for one mistake
_MOST_IN_FULL = 3  # mistakes, of which all faults of format are one
_MOST_PLACES = 8  # kinds of line that are shown for one mistake
_MOST_ANSWERS = 3  # likewise, of wrong answers whose cause is not known
_MOST_PROBED = 3  # cases, in search of the function behind a mistake
_LONG_ENOUGH = 5  # letters in a word that does not look like an accident

Mistakes = dict[str, list[Finding]]  # by title


class Explanation(NamedTuple):
    """What a student is told of their mistakes."""

    text: str
    spots: list[Spot]  # that it points at


class _Budget:
    """Adds up the runs' own times. A kept run then leads to just the same report."""

    def __init__(self) -> None:
        self._seconds = 0.0

    def spend(self, seconds: float) -> None:
        self._seconds += seconds

    def is_spent(self) -> bool:
        return self._seconds > _BUDGET


def mistakes(attempts: list[Attempt], rules: Feedback | None) -> Mistakes:
    """Return the findings under their titles, the costliest first."""
    if all(attempt.verdict.passed for attempt in attempts):
        return {}
    spoke = [
        attempt
        for attempt in attempts
        if attempt.outcome.stdout or any(x.finished for x in attempt.sequels)
    ]
    found = list(rules.findings(spoke) if rules else differences.findings(attempts))
    for attempt in attempts:
        if not attempt.verdict.passed:
            its_own = [f for f in found if f.case == attempt.case.name]
            found += endings.findings(attempt, its_own)
    grouped: Mistakes = {}
    for finding in found:
        grouped.setdefault(finding.title, []).append(finding)
    costliest_first = sorted(grouped, key=lambda title: -_cost(grouped[title]))
    return {title: grouped[title] for title in costliest_first}


def explain(
    known: Mistakes, attempts: list[Attempt], program: Program, rules: Feedback | None
) -> Explanation:
    """Return each mistake once, the costliest first and with examples."""
    shower = _Examples(attempts, program, rules)
    in_full = _in_full(known)
    others = [title for title in known if not any(title in group for group in in_full)]
    in_order = [*(title for group in in_full for title in group), *others]
    headings = {}
    for number, title in enumerate(in_order, 1):
        cases = counted(len({each.case for each in known[title]}), "case")
        headings[title] = f"Mistake {number} ({cases}): {printable(title)}"
    lines = []
    for group in in_full:
        command = shower.command(known[group[0]])
        for title in group:
            lines += [headings[title], *shower.evidence(known[title])]
        lines += [*command, ""]
    if others:
        lines += [*(headings[title] for title in others), ""]
    named = [found[0].spot for found in known.values() if found[0].spot]
    return Explanation("".join(f"{line}\n" for line in lines), named + shower.spots)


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


class _Examples:
    """Shows mistakes, with such further runs as one report can afford."""

    def __init__(
        self, attempts: list[Attempt], program: Program, rules: Feedback | None
    ) -> None:
        self.spots: list[Spot] = []
        self._attempts = {attempt.case.name: attempt for attempt in attempts}
        self._program, self._rules = program, rules
        self._budget = _Budget()
        self._watcher = Watcher(program, self._budget.spend)

    def evidence(self, found: list[Finding]) -> Iterator[str]:
        """Yield a mistake's examples, and the lines of code that are behind it."""
        examples = self._chosen(found)
        yield from quoting.evidence(examples, self._attempts, below=self._calls)
        if examples[0].is_a_false_claim and self._rules and not self._budget.is_spent():
            names = list(dict.fromkeys(each.case for each in [*examples, *found]))
            cases = [self._attempts[name].case for name in names[:_MOST_PROBED]]
            probes = [probe for case in cases for probe in self._rules.probes(case)]
            pointers = self._watcher.functions(cases[0], probes, found)
            yield from (f"  {line}" for line in self._noted(pointers))

    def command(self, found: list[Finding]) -> list[str]:
        """Return how to see a mistake on a small input."""
        example = self._chosen(found)[0]
        attempt = self._attempts[example.case]
        if attempt.case.check or not attempt.verdict.has_run:
            return []
        case = self._smallest(attempt, example)
        return reproducing.instructions(self._program.run_for(case))

    def _chosen(self, found: list[Finding]) -> list[Finding]:
        """Return a finding for each kind of line, about a long word if there is one."""

        def input_size(finding: Finding) -> int:
            return len(self._attempts[finding.case].case.run.stdin)

        def length(finding: Finding) -> int:
            return min(len(finding.words[0]), _LONG_ENOUGH) if finding.words else 0

        if not self._rules:  # None can be cut down.
            found = sorted(found, key=input_size)
        by_place: dict[str, Finding] = {}
        for finding in sorted(found, key=length, reverse=True):
            by_place.setdefault(finding.place, finding)
        is_of_outputs = not (self._rules or self._attempts[found[0].case].case.check)
        return list(by_place.values())[
            : _MOST_ANSWERS if is_of_outputs else _MOST_PLACES
        ]

    def _smallest(self, attempt: Attempt, finding: Finding) -> Case:
        """Return the smallest case on which the program makes the same mistake."""
        rules = self._rules
        if not rules:
            return attempt.case

        def still_fails(smaller: Case) -> bool:
            again = self._program.attempt(smaller)
            self._budget.spend(again.outcome.seconds)
            made = [group[0] for group in mistakes([again], rules).values()]
            topics = [each.topic or each.title for each in made]
            return (finding.topic or finding.title) in topics

        tries = _MOST_TRIES
        if attempt.verdict.kind == Kind.TIME_OUT:  # Each would take the whole limit.
            tries = 0 if reproducing.can_be_pasted(attempt.case.run) else 1
        elif attempt.was_stopped:
            tries = _MOST_TRIES_OF_FLOOD
        return reproducing.smallest(
            attempt.case,
            lambda case: rules.smaller(case, finding),
            still_fails,
            tries,
            self._budget.is_spent,
        )

    def _calls(self, finding: Finding) -> list[str]:
        attempt = self._attempts[finding.case]
        if self._budget.is_spent() or attempt.was_stopped or not finding.written:
            return []
        return self._noted(self._watcher.calls(attempt, finding.written))

    def _noted(self, pointers: Iterable[Pointer]) -> list[str]:
        kept = list(pointers)
        self.spots += [pointer.spot for pointer in kept]
        return [pointer.text for pointer in kept]


def _cost(found: list[Finding]) -> float:
    return sum({finding.case: finding.cost for finding in found}.values())
