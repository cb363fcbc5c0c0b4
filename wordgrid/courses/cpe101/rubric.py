"""CPE 101's `answers`: which of the listed words a program answers rightly."""

from __future__ import annotations

import re
from collections import Counter

from wordgrid.courses.cpe101 import answers as searches
from wordgrid.courses.cpe101.answers import Answer, answers_given, said_of
from wordgrid.courses.shares import MISPLACED, Earned
from wordgrid.marker import outputs
from wordgrid.marker.running.verdict import Attempt


def earnings(attempts: list[Attempt]) -> list[Earned]:
    """Return what each listed word earns. One with rival answers earns nothing."""
    words, pairs = [], []
    for attempt in attempts:
        if search := searches.search_of(attempt.trial):
            given = answers_given(attempt, search)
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
    _, words = searches.puzzle_of(attempt.trial)
    ours = {word: _naming(word, attempt.trial.expected_text) for word in words}
    if not any(ours.values()):
        wanted = attempt.trial.expected_text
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
