"""CPE 101's `answers`: which of the listed words a program answers rightly."""

from __future__ import annotations

import re

from wordgrid.marker.answers import outputs, searches
from wordgrid.marker.answers.searches import answers_given, said_of
from wordgrid.marker.running.verdict import Attempt


def words_right(attempt: Attempt) -> list[bool]:
    """Return, for each listed word, whether it got the right answer and no other."""
    search = searches.search_of(attempt.trial)
    if not search:
        return _lines_right(attempt)
    given = answers_given(attempt, search)
    return [
        {said.answer for said in said_of(right.word, given)} == {right}
        for right in search.answers
    ]


def _lines_right(attempt: Attempt) -> list[bool]:
    """Mark an edition that cannot be read, by the lines that name each word."""
    _, words = searches.puzzle_of(attempt.trial)
    ours = {word: _naming(word, attempt.trial.expected_text) for word in words}
    if not any(ours.values()):
        wanted = attempt.trial.expected_text
        return [outputs.ink(wanted) == outputs.ink(attempt.printed)]
    theirs = set(outputs.inked_lines(attempt.printed))
    wordings = {_wording(line) for lines in ours.values() for line in lines}

    def is_right(word: str) -> bool:
        others = _naming(word, attempt.printed) - ours[word]
        has_rival = any(_wording(line) in wordings for line in others)
        return bool(theirs) and ours[word] <= theirs and not has_rival

    return [is_right(word) for word in words]


def _naming(word: str, text: str) -> set[str]:
    """Return the ink of the lines that say something of a word."""
    mention = re.compile(rf"\b{re.escape(word)}\b")
    lines = (line for line in text.split("\n") if word in line and mention.search(line))
    return {outputs.ink(line) for line in lines} - {word}  # A row may spell it.


def _wording(line: str) -> str:
    """Return a line less its word, direction and numbers, all of which may vary."""
    return re.sub(r"[A-Z\d-]", "", line)
