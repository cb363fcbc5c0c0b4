"""The mistakes in some attempts, and smaller inputs to show them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial

from wordgrid.grading.courses.cpe101.answers import (
    Answer,
    Said,
    Search,
    answers_alone,
    answers_given,
    in_own_wording,
    said_in_text,
    said_of,
    search_of,
)
from wordgrid.grading.courses.cpe101.feedback import placements
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.feedback import formatting
from wordgrid.grading.marker.feedback.finding import (
    ANSWER,
    Finding,
    Probe,
    contrast,
    expected,
    printed,
)
from wordgrid.grading.marker.judging import outputs
from wordgrid.grading.marker.program import Attempt

_ORDER = "Words are out of order: answer them in the order of the input."
_UNREAD = "It answers for no listed word. Does it read the second line of the input?"
_SWAPPED = (
    "It takes the first line for the words. That is the grid; the words come second."
)
_STAND_IN = "It prints another listed word in place of the one that is to be answered."
_TWICE = "It prints more than one answer for a word."
_CHOPPED = "The last word loses its last letter if the input has no final line break."

# If more of the cases cannot be read, their edition has rules that ours lack.
_MOST_UNREADABLE = 1 / 4
_MOST_STAND_INS = 1 / 4  # of the answers
_FEWEST_UNANSWERED = 3  # words; fewer may just have been skipped


def findings(attempts: list[Attempt]) -> Iterator[Finding]:
    """Yield what is wrong with the answers, and what is wrong with their format."""
    readings = [search_of(attempt.case) for attempt in attempts]
    is_foreign = readings.count(None) > _MOST_UNREADABLE * len(readings)
    readable = []
    for attempt, search in zip(attempts, readings):
        if search and not is_foreign:
            readable.append((attempt, search))
        elif not attempt.verdict.passed:
            wanted = attempt.case.expected_text
            yield from formatting.findings(
                attempt, wanted, attempt.printed, answers_agree=False
            )

    unread = _with_list_unread(readable)
    pairs: list[placements.Pair] = []
    for attempt, search in readable:
        name, given = attempt.case.name, answers_given(attempt, search)
        if swapped := _lines_swapped(attempt, search, given):
            yield swapped
            continue
        if stand_ins := list(_stand_ins(attempt, search, given)):
            yield from stand_ins
            # Each of the other lines is the answer for its own word.
            every = in_own_wording(search, attempt.printed)
            own = [x for x, word in zip(every, search.words) if x.answer.word == word]
            pairs += _pairs(name, search, own)
            yield from formatting.findings(
                attempt, search.output(every), attempt.printed
            )
            continue
        pairs += _pairs(name, search, given + answers_alone(attempt))
        if name in unread:
            yield Finding(_UNREAD, name, [expected(search.said[0].line)])
        elif not attempt.verdict.passed:
            yield from _two_answers(name, search, given)
            if _is_right_but_for_extra_text(attempt, search, given):
                given = search.said
            yield from _out_of_order(name, search, given)
            yield from _layout(attempt, search, given)
    yield from placements.findings(pairs)


def smaller(case: Case, finding: Finding) -> Iterator[Case]:
    """Yield cases with fewer words, those likeliest to show a finding first."""
    search = search_of(case)
    if not search:
        return
    listed = search.said
    needed = [said for said in listed if said.answer.word in finding.words]
    half = len(listed) // 2
    lists = needed or listed[:1], listed[:half], listed[half:], listed[1:], listed[:-1]
    endings = ["\n"] if case.run.stdin.endswith(b"\n") else ["\n", ""]
    for kept in dict.fromkeys(map(tuple, lists)):
        if 0 < len(kept) < len(listed) and set(needed) <= set(kept):
            words = " ".join(said.answer.word for said in kept)
            for ending in endings:
                stdin = f"{''.join(search.grid)}\n{words}{ending}".encode()
                yield case.with_input(stdin, {}, search.output(kept))


def probes(case: Case) -> Iterator[Probe]:
    """Yield each listed word by itself. What is claimed of it is a direction."""
    search = search_of(case)
    if not search:
        return
    for right in search.answers:
        stdin = f"{''.join(search.grid)}\n{right.word}\n".encode()
        yield Probe(right.word, stdin, partial(_judged, right))


def _judged(right: Answer, output: str) -> tuple[str, bool]:
    given = [said.answer for said in said_in_text(output, (right.word,))]
    return given[-1].direction if given else "", set(given) == {right}


def _pairs(name: str, search: Search, given: list[Said]) -> Iterator[placements.Pair]:
    """Yield each word's right answer beside every place given, or else "not found"."""
    for right in dict.fromkeys(search.said):
        theirs = said_of(right.answer.word, given)
        if _is_contradictory(theirs):  # That is told, so judge only its best answer.
            theirs = [x for x in theirs if x.answer == right.answer][:1] or theirs[:1]
        for said in {said.answer: said for said in theirs}.values():
            lines = right.line, said.line
            yield placements.Pair(name, search.grid, right.answer, said.answer, lines)


def _lines_swapped(
    attempt: Attempt, search: Search, given: list[Said]
) -> Finding | None:
    """Return the fault of answering for the whole line of letters, as if for a word."""
    letters = "".join(search.grid)
    after = [line.partition(letters)[2] for line in attempt.printed.split("\n")]
    if not any(re.search(r"(?i)found|row", text) for text in after):
        return None
    if given:  # Then that was only for debugging.
        return None
    line = next(line for line in attempt.printed.split("\n") if letters in line)
    return Finding(_SWAPPED, attempt.case.name, [printed(line)])


def _stand_ins(
    attempt: Attempt, search: Search, given: list[Said]
) -> Iterator[Finding]:
    """Yield the answers that name a wrong word, if each word has one answer."""
    if attempt.verdict.passed or _chopped(attempt, search, given):
        return
    every = in_own_wording(search, attempt.printed)
    named = [said.answer.word for said in every]
    if len(named) != len(search.words) or sorted(named) == sorted(search.words):
        return
    wrong = [at for at, word in enumerate(search.words) if named[at] != word]
    # CALPOLY for CAL. Many other differences would more likely be a shifted list.
    are_nested = all(
        search.words[at] in named[at] or named[at] in search.words[at] for at in wrong
    )
    if are_nested or len(wrong) <= _MOST_STAND_INS * len(named):
        for at in wrong:
            evidence = contrast(search.said[at].line, every[at].line)
            words = [search.words[at], named[at]]
            yield Finding(_STAND_IN, attempt.case.name, evidence, ANSWER, words)


def _is_contradictory(theirs: list[Said]) -> bool:
    """Tell whether a word is said both to be found and not to be."""
    return len({said.answer.start is None for said in theirs}) > 1


def _with_list_unread(readable: list[tuple[Attempt, Search]]) -> set[str]:
    """Return the cases that got a grid and no answers, provided that most did."""
    silent = {a.case.name: len(s.words) for a, s in readable if _is_silent(a, s)}
    is_a_habit = len(silent) > len(readable) / 2
    if is_a_habit and sum(silent.values()) >= _FEWEST_UNANSWERED:
        return set(silent)
    return set()


def _is_silent(attempt: Attempt, search: Search) -> bool:
    """Tell whether a program ends having printed the grid, but none of the words."""
    _, last_row, rest = attempt.printed.upper().partition(search.grid[-1])
    if not (attempt.finished and last_row and search.words):
        return False
    listed = {word.upper() for word in search.words}
    is_named = listed.intersection(re.findall(r"\w+", rest))
    is_echoed = " ".join(search.words) in attempt.printed.replace("\n", "")
    return not (is_named or is_echoed or answers_given(attempt, search))


def _is_right_but_for_extra_text(
    attempt: Attempt, search: Search, given: list[Said]
) -> bool:
    """Tell whether every line is there and in order, and no other answer is given."""
    has_no_other = {said.answer for said in given} <= set(search.answers)
    wanted = attempt.case.expected_text
    return has_no_other and bool(outputs.among_extra_text(wanted, attempt.printed, ()))


def _two_answers(name: str, search: Search, given: list[Said]) -> Iterator[Finding]:
    """Yield words that are both found and not. A second place is judged as a place."""
    for word in dict.fromkeys(search.words):
        theirs = said_of(word, given)
        if _is_contradictory(theirs):
            evidence = [printed(said.line) for said in theirs[:4]]
            yield Finding(_TWICE, name, evidence, words=[word])


def _out_of_order(name: str, search: Search, given: list[Said]) -> Iterator[Finding]:
    their_order = list(dict.fromkeys(said.answer.word for said in given))
    for due, came in zip(sorted(their_order, key=search.words.index), their_order):
        if due != came:
            evidence = [f"{due} comes before {came} in the input."]
            yield Finding(_ORDER, name, evidence, words=[due, came])
            return


def _layout(attempt: Attempt, search: Search, given: list[Said]) -> Iterator[Finding]:
    """Compare an output with its own answers rightly printed, and any it left out."""
    wanted = list(given)
    listed = search.words
    for index, right in enumerate(search.said):
        word = right.answer.word
        if listed[: index + 1].count(word) > len(said_of(word, given)):
            wanted.insert(index, right)
    if chopped := _chopped(attempt, search, given):
        last = search.said[-1]
        evidence = contrast(last.line, chopped.line)
        yield Finding(_CHOPPED, attempt.case.name, evidence, words=listed[-1:])
        wanted = [said for said in wanted if said != last]
        lines = attempt.printed.split("\n")
        above = set(lines[: lines.index(chopped.line)])
        wanted.insert(sum(said.line in above for said in given), chopped)
    yield from formatting.findings(attempt, search.output(wanted), attempt.printed)


def _chopped(attempt: Attempt, search: Search, given: list[Said]) -> Said | None:
    """Return the answer for HD, if that is what became of a last word HDJ."""
    listed = search.words
    if (
        not listed
        or attempt.case.run.stdin.endswith(b"\n")
        or said_of(listed[-1], given)
    ):
        return None
    stump = listed[-1][:-1]
    said = said_in_text(attempt.printed, (*listed[:-1], stump)) if stump else ()
    of_stump = said_of(stump, list(said))
    is_one_too_many = len(of_stump) > listed.count(stump)  # HD may be listed itself.
    return of_stump[-1] if is_one_too_many else None
