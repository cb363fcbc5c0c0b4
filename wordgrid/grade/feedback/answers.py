"""CPE 101: the answers in an output, however they are formatted."""

from __future__ import annotations

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from wordgrid.cases import Trial
from wordgrid.grade.feedback.cells import Position
from wordgrid.handouts import CPE101, FOUND, NOT_FOUND

STEPS = CPE101.directions
_EXPECTED = re.compile(CPE101.title + r"\n\n((?:.+\n)+)\n((?:\S+: .+\n)*)")
_NUMBER = r"(-?\d{1,9})(?:\.0+)?(?!\.?\d)"  # 3.0 is 3, and 3.5 is no answer
_AFTER_WORD = (
    r"(?:[^\n\d]{0,40}?(not\W*found|not in|no match)"
    rf"|([^\n\d]{{0,60}}?){_NUMBER}[^\n\d]{{1,20}}?{_NUMBER}(\W{{0,5}}[a-z-]+)?)"
)


class Answer(NamedTuple):
    """What is said of a word. Without a start, it was not found."""

    word: str
    direction: str = ""
    start: Position | None = None

    def __str__(self) -> str:
        if self.start is None:
            return NOT_FOUND.format(word=self.word)
        row, column = self.start
        return FOUND.format(
            word=self.word, direction=self.direction, row=row, column=column
        )


class Search(NamedTuple):
    """A grid, and the right answer for each word in its list."""

    grid: list[str]
    answers: list[Answer]


def search_of(trial: Trial) -> Search | None:
    """Return the puzzle that an expected output shows, if it is a usual one."""
    parts = _EXPECTED.fullmatch(trial.expected.decode(errors="replace"))
    if not parts:
        return None
    lines = parts[2].splitlines()
    words = [line.rpartition(": (")[0] or line.rpartition(": ")[0] for line in lines]
    answers = read(parts[2], words)
    is_usual = all(answer.direction in STEPS for answer in answers if answer.start)
    if not is_usual or list(map(str, answers)) != lines:
        return None
    return Search(parts[1].splitlines(), answers)


def read(text: str, words: Sequence[str]) -> list[Answer]:
    """Return the answers that a text gives for listed words, in its own order."""
    listed = {word.casefold(): word for word in words} | {word: word for word in words}
    pattern = re.compile(r"[^\s:'\"(),=]+")
    rest = re.compile(_AFTER_WORD, re.IGNORECASE)
    answers = []
    for line in text.splitlines():
        position = 0
        while token := pattern.search(line[:5_000], position):
            position = token.end()
            word = listed.get(token[0]) or listed.get(token[0].casefold())
            said = rest.match(line, position) if word else None
            if word and said and (answer := _answer(word, said)):
                answers.append(answer)
                position = said.end(4) if said[4] else said.end()
            elif ":" in line[position : position + 1] and rest.match(line, position):
                break  # It answers for something else, and ROW may be a listed word.
    return answers


def _answer(word: str, said: re.Match[str]) -> Answer | None:
    absent, before, first, second, after = said.groups("")
    if absent:
        return Answer(word)
    label = re.sub(r"(?i)\b(row|col\w*|at|found|in)\b|[^\w -]", "", before).strip(" -")
    named = [name for name in STEPS if name in (label or after).upper()]
    if not (named or "row" in before.lower()):
        return None
    is_other_way = re.search("(?i)left|right", label) and "DIAGONAL" not in named
    direction = named[-1] if named and not is_other_way else label
    start = int(first), int(second)
    return Answer(word, direction, start[::-1] if "col" in before.lower() else start)


def output(grid: Sequence[str], answers: Iterable[Answer]) -> str:
    """Return some answers in the handout's format."""
    return "\n".join([CPE101.title, "", *grid, "", *map(str, answers), ""])
