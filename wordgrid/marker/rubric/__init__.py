"""What each handout says is marked, and the share of each part that is earned."""

from __future__ import annotations

from collections.abc import Iterable

from wordgrid.marker.handed_in.contents import Unusable
from wordgrid.marker.rubric import header, puzzles, structure, unit_tests, words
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


def _output(_: Program, attempts: list[Attempt]) -> Credit:
    matches = (attempt.verdict.passed for attempt in attempts)
    return _share(matches, "cases do not match exactly")


def _answers(_: Program, attempts: list[Attempt]) -> Credit:
    rights = (right for attempt in attempts for right in words.words_right(attempt))
    return _share(rights, "words are not answered rightly")


def _math(program: Program, attempts: list[Attempt]) -> Credit:
    results = puzzles.results(program, attempts, is_math=True)
    return _share((each.is_solved for each in results), "math puzzles are not solved")


def _words(program: Program, attempts: list[Attempt]) -> Credit:
    results = puzzles.results(program, attempts, is_math=False)
    lists = _share((r.has_right_list for r in results), "lists of words are wrong")
    grids = _share((r.has_right_grid for r in results), "solved grids are wrong")
    why = "; ".join(filter(None, [lists.why, grids.why]))
    return Credit((lists.share + grids.share) / 2, why)


def _share(results: Iterable[bool], complaint: str) -> Credit:
    """Return the share that are right. If the cases ask nothing, nothing is lost."""
    rights = list(results)
    wrong = rights.count(False)
    if not wrong:
        return Credit(1, "")
    return Credit(1 - wrong / len(rights), f"{wrong} of {len(rights)} {complaint}")


# The parts that a course's record may name.
_FROM_RUNS = {"output": _output, "answers": _answers, "math": _math, "words": _words}
_FROM_SOURCE = {
    "tests": unit_tests.credit,
    "files": structure.files,
    "classes": structure.classes,
    "header": header.credit,
}
