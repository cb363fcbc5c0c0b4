"""What each handout says is marked, and the share of each part that is earned."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import chain

from wordgrid.courses.cpe101 import rubric as words
from wordgrid.courses.csci1040.answers import dialogue
from wordgrid.courses.csci1040.rubric import puzzles
from wordgrid.courses.shares import Earned, overall
from wordgrid.handouts import CPE101, CSCI1040
from wordgrid.marker.cases import Trial
from wordgrid.marker.handed_in.contents import Unusable
from wordgrid.marker.rubric import header, structure, unit_tests
from wordgrid.marker.rubric.structure import Credit
from wordgrid.marker.running.verdict import Attempt, Program


def credit(part: str, program: Program, attempts: list[Attempt]) -> Credit:
    """Return what a submission earns for one part."""
    if program.reason:
        return Credit(0, "it was not run")
    if part in _FROM_RUNS:
        return _FROM_RUNS[part](program, attempts)
    try:
        return _FROM_SOURCE[part](program)
    except (structure.UnreadableError, Unusable) as error:
        return Credit(0, str(error))


def untested(trials: list[Trial]) -> list[str]:
    """Return the parts for which no case holds anything to be solved."""
    kinds = {turn.is_math for trial in trials for turn in dialogue.puzzles(trial)}
    is_tested = {
        "words": False in kinds,
        "math": True in kinds,
        "answers": any(len(trial.stdin.split()) > 1 for trial in trials),
    }
    return [part for part in is_tested if not is_tested[part]]


def solves_any(attempts: list[Attempt]) -> bool:
    """Tell whether a program finds even one word, or solves even one puzzle."""
    attempts = [each for each in attempts if each.outcome.stdout]
    searches = [each for each in attempts if each.trial.course.name == CPE101.name]
    dialogues = [each for each in attempts if each.trial.course.name == CSCI1040.name]
    earnings = chain(words.earnings(searches), *map(puzzles.finds, dialogues))
    return any(each.has_answer and each.share for each in earnings)


def _output(_: Program, attempts: list[Attempt]) -> Credit:
    matches = (attempt.verdict.passed for attempt in attempts)
    return _share(matches, "cases do not match exactly")


def _answers(_: Program, attempts: list[Attempt]) -> Credit:
    earnings = words.earnings(attempts)
    why = _count_wrong(earnings, "words are not answered rightly")
    if why and any(each.share and not each.has_answer for each in earnings):
        why += "; an absent word counts only as far as the others are found"
    return Credit(overall(earnings), why)


def _math(program: Program, attempts: list[Attempt]) -> Credit:
    results = puzzles.results(program, attempts, is_math=True)
    return _share((each.is_solved for each in results), "math puzzles are not solved")


def _words(program: Program, attempts: list[Attempt]) -> Credit:
    results = puzzles.results(program, attempts, is_math=False)
    lists, grids = [each.words for each in results], [each.capitals for each in results]
    faults = [
        _count_wrong(lists, "lists of words are not wholly right"),
        _count_wrong(grids, "solved grids are not wholly right"),
    ]
    return Credit(
        (overall(lists) + overall(grids)) / 2, "; ".join(filter(None, faults))
    )


def _share(results: Iterable[bool], complaint: str) -> Credit:
    """Return the share that are right."""
    earnings = [Earned(has_answer=True, share=is_right) for is_right in results]
    return Credit(overall(earnings), _count_wrong(earnings, complaint))


def _count_wrong(earnings: list[Earned], complaint: str) -> str:
    wrong = sum(each.share < 1 for each in earnings)
    return f"{wrong} of {len(earnings)} {complaint}" if wrong else ""


# The parts that a course's record may name.
_FROM_RUNS = {"output": _output, "answers": _answers, "math": _math, "words": _words}
_FROM_SOURCE = {
    "tests": unit_tests.credit,
    "files": structure.files,
    "classes": structure.classes,
    "header": header.credit,
}
