"""Faults in the prompts, the replies and the layout of one dialogue."""

from __future__ import annotations

import re
from collections.abc import Iterator
from enum import Enum

from wordgrid.common.console import last_line
from wordgrid.grading.courses.csci1040.answers import dialogue
from wordgrid.grading.courses.csci1040.answers.dialogue import Turn
from wordgrid.grading.courses.csci1040.answers.scripts import gives_up, script_of
from wordgrid.grading.courses.csci1040.feedback.transcripts import transcript
from wordgrid.grading.courses.csci1040.handout import GIVING_UP, LOADED, NO, YES
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.feedback import finding, formatting
from wordgrid.grading.marker.feedback.finding import Finding
from wordgrid.grading.marker.judging.judge import would_pass
from wordgrid.grading.marker.program import Attempt

_FAULT = "A fault in the dialogue"
_COUNT = re.compile(LOADED.format(r"(?P<count>\d+)"))
_QUESTION = re.compile(r"(?i)y\s*/\s*n")
_NEXT_FILE = re.compile(r"(?i)\bfile|\bname|puzzle:")
_TRAILING_SPACES = re.compile(r"(?m)(?<! ) +$")


class _Move(Enum):
    """What a program does after a reply to its question."""

    AGAIN = "ask again"
    GO_ON = "ask for the next file"
    STOP = "stop"


_RULES = {
    _Move.AGAIN: "any reply but y, Y, n or N must bring the question back",
    _Move.GO_ON: "the replies y and Y must lead to the next puzzle",
    _Move.STOP: "the replies n and N must end the program",
}


def findings(attempt: Attempt, turns: list[Turn] | None) -> Iterator[Finding]:
    """Yield the first wrong move in a dialogue, and the format's faults up to it."""
    if unopened := _unopened(attempt):
        yield unopened
        return
    wanted, printed = _with_same_answers(attempt, turns)
    all_answered = turns is not None and all(turn.is_answered for turn in turns)
    if all_answered and gives_up(attempt.case) and _not_found_error(attempt):
        yield _crash_on_missing_file(attempt.case)

    questions = None
    if wrong_move := _wrong_move(attempt, wanted, printed):
        questions, mistake = wrong_move
        yield mistake
    yield from formatting.findings(
        attempt,
        _TRAILING_SPACES.sub("", _up_to(questions, wanted)),
        _TRAILING_SPACES.sub("", _up_to(questions, printed)),
        answers_agree=turns is not None,
        misprint=_misprint,
    )


def _misprint(right: str, wrong: str) -> str:
    """Return the fault of printing 07 as 7, if that is how a line differs."""
    is_unpadded = re.sub(r"\b0(?=\d)", "", right).split() == wrong.split()
    return "Numbers in a grid need two digits, as in 07." if is_unpadded else ""


def usual_count(case: Case, turns: list[Turn]) -> int | None:
    """Return the number of words loaded, if a case is worded as the handout is."""
    loaded = _COUNT.search(case.expected_text)
    if not loaded:
        return None
    solved = [turn._replace(given=turn.right) for turn in turns]
    usual = transcript(script_of(case), int(loaded["count"]), solved)
    return int(loaded["count"]) if would_pass(case, usual.encode()) else None


def _with_same_answers(attempt: Attempt, turns: list[Turn] | None) -> tuple[str, str]:
    """Return the wanted output and the printed one, such that their answers agree."""
    case, printed = attempt.case, attempt.printed
    if not turns or all(t.given == t.right for t in turns if t.is_answered):
        return case.expected_text, printed
    count = usual_count(case, turns)
    if count is None:  # How this edition would word other answers is not known.
        wanted = dialogue.without_answers(case.expected_text, turns)
        return wanted, dialogue.without_answers(printed, turns)
    shown = [t if t.is_answered else t._replace(given=t.right) for t in turns]
    return transcript(script_of(case), count, shown), printed


def _not_found_error(attempt: Attempt) -> str:
    """Return the last line of a traceback, if it is about a missing file."""
    error = last_line(attempt.outcome.stderr)
    return error if error.startswith("FileNotFoundError") else ""


def _unopened(attempt: Attempt) -> Finding | None:
    """Return the fault of giving up on a file that is there, as open("a/" + x) is."""
    complaints = [x for x in attempt.printed.split("\n") if GIVING_UP in x]
    error = _not_found_error(attempt)
    for name in attempt.case.run.files:
        quotes = [finding.printed(line) for line in complaints if name in line]
        if quotes or name in error:
            return Finding(
                "It fails to open a file that is there.",
                attempt.case.name,
                [
                    quotes[0] if quotes else error,
                    f"{name} is in the folder in which the program runs.",
                ],
                derails=True,
            )
    return None


def _crash_on_missing_file(case: Case) -> Finding:
    script = script_of(case)
    return Finding(
        f"{_FAULT}: it crashes on a missing file instead of saying so.",
        case.name,
        [finding.expected(line) for line in case.expected_text.splitlines()[-1:]],
        replies=script.files[-1:] or [script.dictionary],
        derails=True,
    )


def _wrong_move(
    attempt: Attempt, wanted: str, printed: str
) -> tuple[int, Finding] | None:
    """Return how many questions lead up to the first wrong move, and that move."""
    if attempt.was_stopped:
        return None  # A loop may print the question without ever reading a reply.
    choices = script_of(attempt.case).choices
    due_moves = [_due_move(reply) for reply, _ in choices]
    if list(_moves(wanted, has_ended=True))[: len(due_moves)] != due_moves:
        return None  # This edition has other prompts or other rules.
    made_moves = _moves(printed, attempt.finished)
    for index, (due, made) in enumerate(zip(due_moves, made_moves)):
        if due != made:
            reply, file = choices[index]
            return index + 1, Finding(
                f"{_FAULT}: {_RULES[due]}.",
                attempt.case.name,
                [f"After the reply {reply!r} it should {due.value}, not {made.value}."],
                replies=[file, reply],
                derails=True,
            )
    return None


def _due_move(reply: str) -> _Move:
    if reply in YES:
        return _Move.GO_ON
    return _Move.STOP if reply in NO else _Move.AGAIN


def _moves(text: str, has_ended: bool) -> Iterator[_Move]:
    """Yield what a program does after each of its questions."""
    after_questions = _QUESTION.split(text)[1:]
    for number, piece in enumerate(after_questions, 1):
        if _NEXT_FILE.search(piece):
            yield _Move.GO_ON
        elif number < len(after_questions):
            yield _Move.AGAIN
        elif has_ended:
            yield _Move.STOP


def _up_to(questions: int | None, text: str) -> str:
    """Return a dialogue as far as some number of questions, or else all of it."""
    if questions is None:
        return text
    return text[: list(_QUESTION.finditer(text))[questions - 1].end()]
