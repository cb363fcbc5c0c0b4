"""Tell a student what went wrong, from the inputs and the two outputs alone.

Nothing here uses our solution, so all of it can be handed to students.
"""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterator
from functools import partial

from wordgrid.cases import Trial
from wordgrid.grade.feedback import cpe101, csci1040, reproducing
from wordgrid.grade.feedback.finding import Finding
from wordgrid.grade.verdict import Attempt, Kind, printable

_BUDGET = 8  # seconds after which no further small input is tried
_RULES = {"cpe101": cpe101, "csci1040": csci1040}  # by course
_UNKNOWN = "The output differs from the expected one; see the FAIL lines below."
_STOPPED = {
    Kind.TIME_OUT: "It runs out of time: a loop never ends, or the search is too slow.",
    Kind.FLOOD: "It prints far too much, as a loop that never ends would.",
}

Rerun = Callable[[Trial], Attempt]


def explain(attempts: list[Attempt], rerun: Rerun) -> str:
    """Return each distinct mistake once, the most costly first, with an example."""
    if all(attempt.verdict.passed for attempt in attempts):
        return ""
    by_name = {attempt.trial.name: attempt for attempt in attempts}
    deadline = time.monotonic() + _BUDGET
    lines = []
    for number, (title, found) in enumerate(mistakes(attempts).items(), 1):
        count = len({finding.case for finding in found})
        cases = "1 case" if count == 1 else f"{count} cases"
        lines.append(f"Mistake {number} ({cases}): {title}")
        # Of the words that show it, a long one is the least like an accident.
        example = max(found, key=lambda f: min(len("".join(f.words[:1])), 5))
        if example.evidence:
            lines.append(f"  For example, in {printable(example.case)}:")
            lines += [f"    {printable(line)}" for line in example.evidence]
        attempt = by_name[example.case]
        if attempt.verdict.has_run:
            trial = _reproduce(attempt.trial, example, rerun, deadline)
            lines.append("  To see it, paste this into a terminal in your folder:")
            lines += ["", *reproducing.command(trial)]
        lines.append("")
    return "\n".join(lines) + "\n"


def mistakes(attempts: list[Attempt]) -> dict[str, list[Finding]]:
    """Return the findings under their titles, by how many cases each one cost."""
    found: list[Finding] = []
    for course, rules in _RULES.items():
        ran = [
            a for a in attempts if a.trial.course.name == course and a.outcome.stdout
        ]
        found += rules.findings(ran)
    for attempt in attempts:
        if not attempt.verdict.passed:
            its_own = [f for f in found if f.case == attempt.trial.name]
            found += _ending(attempt, its_own)
    grouped: dict[str, list[Finding]] = {}
    for finding in found:
        grouped.setdefault(finding.title, []).append(finding)
    costs = {title: len({f.case for f in group}) for title, group in grouped.items()}
    return dict(sorted(grouped.items(), key=lambda item: -costs[item[0]]))


def _ending(attempt: Attempt, others: list[Finding]) -> Iterator[Finding]:
    """Yield how a failed run ended, unless its other findings account for that."""
    case, kind, detail = attempt.verdict
    errors = [
        line[:150] for line in attempt.outcome.stderr.splitlines() if line.strip()
    ]
    if kind == Kind.CRASH:
        # Once a dialogue is off its track, the replies run out or make no sense.
        derailed = any(map(csci1040.derails, others))
        if not (derailed and re.search("EOFError|FileNotFound", "".join(errors[-1:]))):
            yield _crash(attempt, errors)
    elif kind in _STOPPED:
        yield Finding(_STOPPED[kind], case)
    elif not attempt.finished:
        yield Finding(f"It was not run: {detail}.", case)
    elif not attempt.outcome.stdout:
        yield Finding("It prints nothing. Is main() ever called?", case)
    elif not others:
        yield Finding(_UNKNOWN, case, detail.splitlines())


def _crash(attempt: Attempt, errors: list[str]) -> Finding:
    places = re.findall(r'File "([^"/]+)", line (\d+)', attempt.outcome.stderr)
    name = re.match(r"[\w.]+(?=:|$)", errors[-1]) if errors else None
    if not (places and name):
        title = f"It ends with exit status {attempt.outcome.status} instead of 0."
    else:
        file, line = places[-1]
        title = printable(f"It crashes with {name[0]} at line {line} of {file}.")
    return Finding(title, attempt.trial.name, errors[-4:])


def _reproduce(trial: Trial, finding: Finding, rerun: Rerun, deadline: float) -> Trial:
    def still_fails(candidate: Trial) -> bool:
        attempt = rerun(candidate)
        if attempt.verdict.passed:
            return False
        again = (group[0] for group in mistakes([attempt]).values())
        return (finding.topic or finding.title) in [f.topic or f.title for f in again]

    rules = _RULES.get(trial.course.name)
    if not rules or finding.title == _STOPPED[Kind.TIME_OUT]:
        return trial  # After a time-out, each try would take the whole limit.
    smaller = partial(rules.smaller, finding=finding)
    return reproducing.smallest(trial, smaller, still_fails, deadline)
