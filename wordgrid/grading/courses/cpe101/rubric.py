"""The parts `answers`, `tests` and `files`."""

from __future__ import annotations

import ast
import re
from collections import Counter
from contextlib import suppress

from wordgrid.grading.courses.cpe101.answers import (
    Answer,
    answers_alone,
    answers_given,
    puzzle_of,
    said_of,
    search_of,
)
from wordgrid.grading.courses.shares import MISPLACED, Earned, overall, skill
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.judging import outputs
from wordgrid.grading.marker.program import Attempt, Program
from wordgrid.grading.marker.rubric.credit import Credit, share_of_checks
from wordgrid.grading.marker.rubric.structure import (
    UnreadableError,
    functions,
    imported,
    mentioned,
    parse,
)
from wordgrid.grading.marker.unit_tests import bugs, catching
from wordgrid.grading.marker.work.sources import base_name

_LEAST_LOGIC = 1 / 2  # the size of funcs.py, against that of the program
_SMALLEST_SEARCH = 150  # nodes; even a terse search of five directions has more


def lists_words(cases: list[Case]) -> bool:
    """Tell whether any case has a word to be answered."""
    return any(len(case.run.stdin.split()) > 1 for case in cases)


def answers(_: Program, attempts: list[Attempt]) -> Credit:
    """Return the share of the listed words that are answered rightly."""
    earned = _earnings(attempts)
    if all(each.share == 1 for each in earned):
        return Credit(1, "")
    present = [each.share for each in earned if each.has_answer]
    absent = [each.share for each in earned if not each.has_answer]
    sums = [
        f"{present.count(1)} of {len(present)} in the grid are found, and count 1 each"
    ]
    if misplaced := present.count(MISPLACED):
        sums.append(f"{misplaced} have only the place wrong, and count 0.5 each")
    if absent:
        sums.append(
            f"{absent.count(1)} of {len(absent)} absent ones are rightly not found, "
            f"and count {skill(earned):.3g} each, the share that the others earn"
        )
    share = overall(earned)
    return Credit(
        share,
        f"{round(share * len(earned), 2):g} of {len(earned)} words count",
        details=sums,
    )


def _earnings(attempts: list[Attempt]) -> list[Earned]:
    """Return what each listed word earns. One with rival answers earns nothing."""
    words, pairs = [], []
    for attempt in attempts:
        if search := search_of(attempt.case):
            given = answers_given(attempt, search) + answers_alone(attempt)
            for right in search.answers:
                theirs = {said.answer for said in said_of(right.word, given)}
                pairs.append((right, theirs.pop() if len(theirs) == 1 else None))
        else:
            words += _by_lines(attempt)
    searched = _searched_directions(pairs)
    for right, answer in pairs:
        share = float(answer == right)
        if answer and answer != right and answer.direction == right.direction:
            share = MISPLACED if answer.direction in searched else 0
        words.append(Earned(has_answer=right.start is not None, share=share))
    return words


def _searched_directions(pairs: list[tuple[Answer, Answer | None]]) -> set[str]:
    """Return those that are right for most words they are given to, unlike a guess."""
    balance: Counter[str] = Counter()
    for right, answer in pairs:
        if answer and answer.start:
            balance[answer.direction] += (
                1 if answer.direction == right.direction else -1
            )
    return {direction for direction in balance if balance[direction] > 0}


def _by_lines(attempt: Attempt) -> list[Earned]:
    """Mark an edition that cannot be read, by the lines that name each word."""
    _, words = puzzle_of(attempt.case)
    ours = {word: _naming(word, attempt.case.expected_text) for word in words}
    if not any(ours.values()):
        wanted = attempt.case.expected_text
        is_same = outputs.ink(wanted) == outputs.ink(attempt.printed)
        return [Earned(has_answer=True, share=is_same)]
    theirs = set(outputs.inked_lines(attempt.printed))
    wordings = {_wording(line) for lines in ours.values() for line in lines}

    def is_right(word: str) -> bool:
        others = _naming(word, attempt.printed) - ours[word]
        has_rival = any(_wording(line) in wordings for line in others)
        return bool(theirs) and ours[word] <= theirs and not has_rival

    def has_place(word: str) -> bool:
        return any(re.search(r"\d", line) for line in ours[word])

    return [Earned(has_place(word), is_right(word)) for word in words]


def _naming(word: str, text: str) -> set[str]:
    """Return the ink of the lines that say something of a word."""
    mention = re.compile(rf"\b{re.escape(word)}\b")
    lines = (line for line in text.split("\n") if word in line and mention.search(line))
    return {outputs.ink(line) for line in lines} - {word}  # A row may spell it.


def _wording(line: str) -> str:
    """Return a line less its word, direction and numbers, all of which may vary."""
    return re.sub(r"[A-Z\d-]", "", line)


def tests(program: Program, attempts: list[Attempt]) -> Credit:
    """Return what the unit tests earn, in proportion if they have little to test.

    The handout leaves the design free, so funcs.py might hold just add(a, b).
    """
    earned = catching.credit(program, attempts)
    enough: float = _SMALLEST_SEARCH
    with suppress(UnreadableError):
        driver = parse(program.sources, program.own(program.name))
        enough = max(enough, _LEAST_LOGIC * _size(driver))
    held = sum(map(_size, bugs.modules(program).values())) / enough
    if held >= 1 or not earned.share:
        return earned
    module = program.own(program.assignment.module)
    why = f"{module} holds so little of the logic that its tests count {held:.0%}"
    return earned._replace(
        share=earned.share * held, why="; ".join(filter(None, [earned.why, why]))
    )


def files(program: Program, _: list[Attempt]) -> Credit:
    """Return a third each for the three files, a `main`, and the logic in funcs.py."""
    companions = program.assignment.companions
    faults = [f"{own} should be {name}" for name, own in program.misnamed.items()]
    if missing := [name for name in companions if name not in program.copy.names]:
        faults.append(f"{' and '.join(missing)} missing")
    naming = ", ".join(faults)
    try:
        driver = parse(program.sources, program.own(program.name))
    except UnreadableError as error:  # Of the three checks, only the names can be made.
        return Credit(0, f"{naming}; {error}") if faults else Credit(1 / 3, str(error))
    try:
        has_logic = _has_logic_in_funcs(program, driver)
        why_no_logic = f"the logic is not in {program.assignment.module}"
    except UnreadableError as error:
        has_logic, why_no_logic = False, str(error)
    return share_of_checks(
        {
            naming: not faults,
            f"{program.name} defines no main": "main" in functions(driver),
            why_no_logic: has_logic,
        }
    )


def _has_logic_in_funcs(program: Program, driver: ast.Module) -> bool:
    """Tell whether the driver uses funcs.py, which has a fair share of the code."""
    name = program.own(program.assignment.module)
    if name not in program.sources:
        return False
    funcs = parse(program.sources, name)
    # A misspelled import is a crash, and has cost enough. The calls show what is meant.
    borrowed = functions(funcs).keys() - functions(driver).keys()
    module = base_name(name).removesuffix(".py")
    is_used = module in imported(driver) or not borrowed.isdisjoint(mentioned(driver))
    return is_used and _size(funcs) >= _LEAST_LOGIC * _size(driver)


def _size(tree: ast.Module) -> int:
    return len(list(ast.walk(tree)))
