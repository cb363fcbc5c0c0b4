"""Tell a student what went wrong, from the inputs and the two outputs alone.

Nothing here uses our solution, so all of it can be handed to students.
"""

from __future__ import annotations

import re
import time
from collections.abc import Callable, Iterator
from difflib import get_close_matches
from functools import partial

from wordgrid.cases import Trial
from wordgrid.grade.feedback import cpe101, csci1040, reproducing
from wordgrid.grade.feedback.finding import EXPECTED, PRINTED, Finding
from wordgrid.grade.running.verdict import Attempt, Kind, printable

_BUDGET = 8  # seconds after which no further small input is tried
_MOST_PLACES = 8  # kinds of line that are shown for one mistake
_RULES = {"cpe101": cpe101, "csci1040": csci1040}  # by course
UNKNOWN = "The output differs from the expected one; see the FAIL lines below."
_STOPPED = {
    Kind.TIME_OUT: "It runs out of time: a loop never ends, or the search is too slow.",
    Kind.FLOOD: "It prints far too much, as a loop that never ends would.",
}

Rerun = Callable[[Trial], Attempt]
Mistakes = dict[str, list[Finding]]  # by title


def explain(
    attempts: list[Attempt], rerun: Rerun, known: Mistakes | None = None
) -> str:
    """Return each distinct mistake once, the most costly first, with examples."""
    by_name = {attempt.trial.name: attempt for attempt in attempts}
    deadline = time.monotonic() + _BUDGET
    lines = []
    for number, (title, found) in enumerate((known or mistakes(attempts)).items(), 1):
        count = len({finding.case for finding in found})
        cases = "1 case" if count == 1 else f"{count} cases"
        lines.append(f"Mistake {number} ({cases}): {title}")
        examples: dict[str, Finding] = {}
        # Of the words that show it, a long one is the least like an accident.
        for each in sorted(found, key=lambda f: -min(len("".join(f.words[:1])), 5)):
            examples.setdefault(each.place, each)
        shown = list(examples.values())[:_MOST_PLACES]
        for case in dict.fromkeys(each.case for each in shown if each.evidence):
            lines.append(f"  For example, in {printable(case)}:")
            evidence = [x for each in shown if each.case == case for x in each.evidence]
            for line in evidence:
                lines += _quoted(line, by_name[case], is_dotted="·" in title)
        attempt = by_name[shown[0].case]
        if attempt.verdict.has_run:
            trial = _reproduce(attempt.trial, shown[0], rerun, deadline)
            lines += reproducing.instructions(trial)
        lines.append("")
    return "".join(f"{line}\n" for line in lines)


def _quoted(line: str, attempt: Attempt, is_dotted: bool) -> list[str]:
    """Return a line of evidence. Any quotation in it is an output's own line."""
    label, text = line[: len(EXPECTED)], line[len(EXPECTED) :]
    if label == PRINTED:  # It may have been tidied in being read.
        numbers = set(re.findall(r"[1-9]\d*", text))
        own = attempt.printed.split("\n")
        alike = [x for x in own if all(number in x for number in numbers)]
        real = [text] if text in own else get_close_matches(text, alike, 1, cutoff=0.2)
    elif label == EXPECTED:
        own = attempt.trial.expected.decode(errors="replace").split("\n")
        real = [x for x in own if x.rstrip() == text.rstrip()][:1]
        if not real:  # It is the program's own wrong answer, rightly laid out.
            label, real = "format:   ", [text]
    else:
        return [f"    {printable(line)}"]
    cut = (printable(x[:120]) + "..." * (len(x) > 120) for x in real)
    return [f"    {label}{x.replace(' ', '·') if is_dotted else x}" for x in cut]


def mistakes(attempts: list[Attempt]) -> Mistakes:
    """Return the findings under their titles, by how many cases each one cost."""
    if all(attempt.verdict.passed for attempt in attempts):
        return {}
    found: list[Finding] = []
    spoke = [attempt for attempt in attempts if attempt.outcome.stdout]
    for course, rules in _RULES.items():
        found += rules.findings([a for a in spoke if a.trial.course.name == course])
    for attempt in attempts:
        if not attempt.verdict.passed:
            its_own = [f for f in found if f.case == attempt.trial.name]
            found += _ending(attempt, its_own)
    grouped: Mistakes = {}
    for finding in found:
        grouped.setdefault(finding.title, []).append(finding)
    costs = {title: len({f.case for f in group}) for title, group in grouped.items()}
    return dict(sorted(grouped.items(), key=lambda item: -costs[item[0]]))


def _ending(attempt: Attempt, others: list[Finding]) -> Iterator[Finding]:
    """Yield how a failed run ended, unless its other findings account for that."""
    case, kind, detail = attempt.verdict
    errors = [x[:150] for x in attempt.outcome.stderr.splitlines() if x.strip()]
    if kind == Kind.CRASH:
        # Once a dialogue is off its track, the replies run out or make no sense.
        derailed = any(map(csci1040.derails, others))
        if not (derailed and re.search("EOFError|FileNotFound", "".join(errors[-1:]))):
            yield _crash(attempt, errors)
    elif kind in _STOPPED:
        yield Finding(_STOPPED[kind], case, re.findall("stopped after .* s$", detail))
    elif not attempt.finished:
        yield Finding(f"It was not run: {detail}.", case)
    elif not attempt.outcome.stdout:
        yield Finding("It prints nothing. Is main() ever called?", case)
    elif not others:
        yield Finding(UNKNOWN, case)


def _crash(attempt: Attempt, errors: list[str]) -> Finding:
    places = re.findall(r'File "([^"/\\]+)", line (\d+)', attempt.outcome.stderr)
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
