"""CPE 101: the mistakes in some attempts, and smaller inputs to show them."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator

from wordgrid.cases import Trial
from wordgrid.grade.feedback import answers, formatting, placements
from wordgrid.grade.feedback.answers import Answer, Search
from wordgrid.grade.feedback.finding import Finding, Quote, Side, contrast
from wordgrid.grade.running.verdict import Attempt

_ORDER = "Words are out of order: answer them in the order of the input."
_UNREAD = "It answers for no listed word. Does it read the second line of the input?"
_TWICE = "It prints more than one answer for a word."
_CHOPPED = "The last word loses its last letter if the input has no final line break."


def findings(attempts: list[Attempt]) -> Iterator[Finding]:
    """Yield what is wrong with the answers, and what is wrong with their format."""
    searches = [(a, s) for a in attempts if (s := answers.search_of(a.trial))]
    silent = {a.trial.name: len(s.answers) for a, s in searches if _is_silent(a, s)}
    is_unread = sum(silent.values()) > 2 and 2 * len(silent) > len(searches)
    pairs = []
    for attempt, search in searches:
        case, given = attempt.trial.name, _given(attempt, search)
        for right in dict.fromkeys(search.answers):
            if said := [answer for answer in given if answer.word == right.word]:
                best = right if right in said else said[0]
                pairs.append(placements.Pair(case, search.grid, right, best))
        if is_unread and case in silent:
            yield Finding(_UNREAD, case, [Quote(Side.EXPECTED, str(search.answers[0]))])
        elif not attempt.verdict.passed:
            yield from _listing(attempt, search, given)
    yield from placements.findings(pairs)


def words_right(attempt: Attempt) -> list[bool]:
    """Return, for each listed word, whether it got the right answer and no other."""
    search = answers.search_of(attempt.trial)
    if not search:
        return [attempt.verdict.passed]
    given = _given(attempt, search)
    return [{a for a in given if a.word == r.word} == {r} for r in search.answers]


def smaller(trial: Trial, finding: Finding) -> Iterator[Trial]:
    """Yield trials with fewer words, those likeliest to show a finding first."""
    search = answers.search_of(trial)
    if not search:
        return
    listed = search.answers
    needed = [answer for answer in listed if answer.word in finding.words]
    half = len(listed) // 2
    lists = needed or listed[:1], listed[:half], listed[half:], listed[1:], listed[:-1]
    endings = ["\n"] if trial.stdin.endswith(b"\n") else ["\n", ""]
    for kept in dict.fromkeys(map(tuple, lists)):
        if 0 < len(kept) < len(listed) and set(needed) <= set(kept):
            stdin = f"{''.join(search.grid)}\n{' '.join(a.word for a in kept)}"
            expected = answers.output(search.grid, kept).encode()
            for ending in endings:
                yield trial._replace(stdin=(stdin + ending).encode(), expected=expected)


def _is_silent(attempt: Attempt, search: Search) -> bool:
    """Tell whether a program ends having printed the grid, but none of the words."""
    _, last_row, rest = attempt.printed.upper().partition(search.grid[-1])
    listed = {answer.word.upper() for answer in search.answers}
    is_named = listed.intersection(re.findall(r"\w+", rest))
    return bool(attempt.finished and last_row and listed and not is_named)


def _given(attempt: Attempt, search: Search) -> list[Answer]:
    if attempt.verdict.passed:
        return search.answers
    given = answers.read(attempt.printed, [answer.word for answer in search.answers])
    # An answer that is merely repeated is an extra line, not a second answer.
    allowed, kept = Counter(answer.word for answer in search.answers), []
    times: Counter[Answer] = Counter()
    for answer in given:
        times[answer] += 1
        if times[answer] <= allowed[answer.word]:
            kept.append(answer)
    return kept[: 100 * len(search.answers)]  # It may have printed without end.


def _listing(
    attempt: Attempt, search: Search, given: list[Answer]
) -> Iterator[Finding]:
    """Yield the faults in which lines there are, and in how they look."""
    case, printed = attempt.trial.name, attempt.printed
    listed = [answer.word for answer in search.answers]
    said = [answer.word for answer in given]
    for word in dict.fromkeys(said):
        if said.count(word) > listed.count(word):
            lines = [
                Quote(Side.PRINTED, str(answer))
                for answer in given
                if answer.word == word
            ]
            yield Finding(_TWICE, case, lines[:4], words=[word])

    their_order = list(dict.fromkeys(said))
    for due, came in zip(sorted(their_order, key=listed.index), their_order):
        if due != came:
            evidence: list[Quote | str] = [f"{due} comes before {came} in the input."]
            yield Finding(_ORDER, case, evidence, words=[due, came])
            break

    wanted = list(given)
    for index, right in enumerate(search.answers):
        if listed[: index + 1].count(right.word) > said.count(right.word):
            wanted.insert(index, right)
    last_line = printed.rstrip().rpartition("\n")[2]
    if listed and wanted[-1].word == listed[-1] and listed[-1] not in said:
        chopped = answers.read(last_line, [listed[-1][:-1]])
        if chopped and not attempt.trial.stdin.endswith(b"\n"):
            evidence = contrast(str(wanted.pop()), last_line)
            yield Finding(_CHOPPED, case, evidence, words=listed[-1:])
            wanted += chopped
    output = answers.output(search.grid, wanted)
    yield from formatting.findings(case, output, printed, attempt.finished)
