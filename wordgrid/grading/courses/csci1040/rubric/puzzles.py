"""The parts `words` and `math`: which of the puzzles a program solves."""

from __future__ import annotations

import re
from collections import Counter
from typing import Any, NamedTuple

from wordgrid.grading.courses.csci1040.answers import dialogue
from wordgrid.grading.courses.csci1040.answers.dialogue import Turn
from wordgrid.grading.courses.csci1040.answers.scripts import script_of
from wordgrid.grading.courses.csci1040.handout import NO
from wordgrid.grading.courses.shares import MISPLACED, Earned, net, overall
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.judging import outputs
from wordgrid.grading.marker.program import Attempt, Program
from wordgrid.grading.marker.rubric.credit import Credit, share_right


class _Shares(NamedTuple):
    """How much of one puzzle is right."""

    is_solved: bool
    words: Earned
    capitals: Earned


def has_word_puzzle(cases: list[Case]) -> bool:
    """Tell whether any case has a word puzzle."""
    return any(not turn.is_math for case in cases for turn in dialogue.puzzles(case))


def has_math_puzzle(cases: list[Case]) -> bool:
    """Tell whether any case has a math puzzle."""
    return any(turn.is_math for case in cases for turn in dialogue.puzzles(case))


def math(program: Program, attempts: list[Attempt]) -> Credit:
    """Return the share of the math puzzles that are solved."""
    solved = (each.is_solved for each in _results(program, attempts, is_math=True))
    return share_right(solved, "math puzzles are not solved")


def words(program: Program, attempts: list[Attempt]) -> Credit:
    """Return half for the lists of words, and half for the solved grids."""
    results = _results(program, attempts, is_math=False)
    lists, grids = [each.words for each in results], [each.capitals for each in results]
    share = (overall(lists) + overall(grids)) / 2
    why = (
        f"half is for the lists of words, which are {overall(lists):.1%} right, "
        f"and half for the solved grids, which are {overall(grids):.1%} right"
    )
    return Credit(share, why if share < 1 else "")


def _all_or_nothing(is_right: bool) -> _Shares:
    earned = Earned(has_answer=True, share=is_right)
    return _Shares(is_right, earned, earned)


def _results(program: Program, attempts: list[Attempt], is_math: bool) -> list[_Shares]:
    """Return the result for each puzzle of one kind."""
    found = []
    for attempt in attempts:
        turns = dialogue.turns(attempt.case, attempt.printed)
        if turns is None:
            found += _by_lines(attempt, is_math)
            continue
        for index, turn in enumerate(turns):
            if turn.is_math != is_math:
                continue
            if attempt.verdict.passed:
                turn = turn._replace(given=turn.right)
            elif index and not turn.is_answered:  # An earlier one may have stopped it.
                turn = _alone(turn, program, attempt)
            found.append(_Shares(turn.is_solved, _words(turn), _capitals(turn)))
    return found


def _words(turn: Turn) -> Earned:
    """Return what a puzzle's list earns. Silence is not a list of no words."""
    right, given = Counter(turn.right.words), Counter(turn.given.words)
    if not any(turn.given):
        return Earned(has_answer=bool(right), share=0)
    # Of the others, row 1: cat for row 0: cat is the right word in the wrong line.
    missed = Counter((label, word) for label, _, word in (right - given).elements())
    extra = Counter((label, word) for label, _, word in (given - right).elements())
    hits = _size(right & given) + MISPLACED * _size(missed & extra)
    return net(hits, false=_size(extra - missed), wanted=_size(right))


def _size(things: Counter[Any]) -> int:
    return sum(things.values())


def _capitals(turn: Turn) -> Earned:
    """Return what a solved grid earns, provided that it has the puzzle's letters."""
    ours, theirs = "".join(turn.right.capitals), "".join(turn.given.capitals)
    right = {cell for cell, letter in enumerate(ours) if letter.isupper()}
    given = {cell for cell, letter in enumerate(theirs) if letter.isupper()}
    if ours.lower() != theirs.lower():
        return Earned(has_answer=bool(right), share=0)
    # A few grids are mostly words, where capitals for all would pass for a search.
    is_a_guess = theirs.isupper() and not ours.isupper()
    hits = 0 if is_a_guess else len(right & given)
    return net(hits, false=len(given - right), wanted=len(right))


def _alone(turn: Turn, program: Program, attempt: Attempt) -> Turn:
    """Return a turn as the program answers it in a dialogue of its own."""
    replies = [script_of(attempt.case).dictionary, turn.file, NO[0], ""]
    run = attempt.case.run._replace(stdin="\n".join(replies).encode())
    case = attempt.case._replace(run=run)
    unanswered = turn._replace(given=dialogue.Result())
    (answered,) = dialogue.turns_answered([unanswered], program.attempt(case).printed)
    return answered


def _by_lines(attempt: Attempt, is_math: bool) -> list[_Shares]:
    """Mark an edition that cannot be read, by the ink of each puzzle's lines."""
    puzzles = dialogue.puzzles(attempt.case)
    ours = _passages(puzzles, attempt.case.expected_text)
    theirs = _passages(puzzles, attempt.printed)
    if all(ours):
        rights = [our_lines == lines for our_lines, lines in zip(ours, theirs)]
    else:  # It does not print the grids, so there is no telling its puzzles apart.
        wanted = outputs.ink(attempt.case.expected_text)
        rights = [wanted == outputs.ink(attempt.printed)] * len(puzzles)
    return [
        _all_or_nothing(is_right)
        for puzzle, is_right in zip(puzzles, rights)
        if puzzle.is_math == is_math
    ]


def _passages(puzzles: list[Turn], text: str) -> list[list[str]]:
    """Return the lines from each puzzle's grid to its last answer; none if unshown."""
    lines = outputs.inked_lines(text)
    cells = [re.sub(r"\W", "", line) for line in lines]
    starts: list[int | None] = []
    position = 0
    for puzzle in puzzles:
        rows = ["".join(row) for row in puzzle.grid]
        later = range(position, len(lines))
        start = next((at for at in later if cells[at : at + len(rows)] == rows), None)
        starts.append(start)
        if start is not None:
            position = start + len(rows)

    passages: list[list[str]] = []
    for puzzle, start in zip(puzzles, starts):
        if start is None:
            passages.append([])
            continue
        stop = min((at for at in starts if at and at > start), default=len(lines))
        # An answer has a number or is a row. What follows the last is only prompts.
        rows = ["".join(row) for row in puzzle.grid]
        last = max(
            at
            for at in range(start, stop)
            if cells[at].lower() in rows or cells[at] in rows or _has_number(lines[at])
        )
        passages.append(lines[start : last + 1])
    return passages


def _has_number(line: str) -> bool:
    """Tell whether a line has a number, other than in a name such as word99.txt."""
    return bool(re.search(r"\d", line)) and ".txt" not in line
