"""What each handout says is marked, and the share of each part that is earned."""

from __future__ import annotations

from collections.abc import Iterable, Iterator

from wordgrid.grade.feedback import cpe101, csci1040, dialogue
from wordgrid.grade.handed_in.contents import Unusable
from wordgrid.grade.rubric import structure, unit_tests
from wordgrid.grade.rubric.structure import Credit
from wordgrid.grade.running.verdict import Attempt, Program


def credit(part: str, program: Program, attempts: list[Attempt]) -> Credit:
    """Return what a submission earns for one part."""
    if program.reason:
        return Credit(0, "it was not run")
    if part == "output":
        matches = (attempt.verdict.passed for attempt in attempts)
        return _share(matches, "cases do not match exactly")
    if part == "answers":
        words = (right for a in attempts for right in cpe101.words_right(a))
        return _share(words, "words are not answered rightly")
    if part == "math":
        solved = (turn.is_solved for turn in _puzzles(attempts, program, is_math=True))
        return _share(solved, "math puzzles are not solved")
    if part == "words":
        turns = list(_puzzles(attempts, program, is_math=False))
        lists = _share((t.has_right_list for t in turns), "lists of words are wrong")
        grids = _share((t.has_right_grid for t in turns), "solved grids are wrong")
        why = "; ".join(filter(None, [lists.why, grids.why]))
        return Credit((lists.share + grids.share) / 2, why)
    try:
        if part == "tests":
            return unit_tests.credit(program)
        return _READERS[part](program.sources)
    except (structure.UnreadableError, Unusable) as error:
        return Credit(0, str(error))


_READERS = {
    "files": structure.files,
    "classes": structure.classes,
    "header": structure.header,
}


def _share(results: Iterable[bool], complaint: str) -> Credit:
    """Return the share that are right. If the cases ask nothing, nothing is lost."""
    rights = list(results)
    wrong = rights.count(False)
    why = f"{wrong} of {len(rights)} {complaint}" if wrong else ""
    return Credit(1 - wrong / (len(rights) or 1), why)


def _puzzles(
    attempts: list[Attempt], program: Program, is_math: bool
) -> Iterator[dialogue.Turn]:
    """Yield each puzzle and its solution. One that was not reached is run alone."""
    for attempt in attempts:
        for index, turn in enumerate(dialogue.turns(attempt.trial, attempt.printed)):
            if turn.is_math != is_math:
                continue
            if index and not turn.is_answered:
                alone = csci1040.rebuilt(attempt.trial, [turn.file], None)
                (turn,) = dialogue.turns(alone, program.attempt(alone).printed)
            yield turn._replace(given=turn.right) if attempt.verdict.passed else turn
