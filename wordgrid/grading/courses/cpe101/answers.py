"""The answers in an output, however they are formatted.

The expected output is read in the same way, as it may be a lecturer's own edition.
"""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from wordgrid.grading.courses import cells
from wordgrid.grading.courses.cells import Position
from wordgrid.grading.courses.cpe101.handout import DIRECTIONS, FOUND, NOT_FOUND, TITLE
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.judging import outputs
from wordgrid.grading.marker.program import Attempt

_MOST_ANSWERS = 100  # for each listed word, as a program may print without end

_USUAL_OUTPUT = re.compile(
    re.escape(TITLE) + r"\n\n(?P<rows>(?:.+\n)+)\n(?P<answers>(?:\S+: .+\n)*)"
)
_TOKEN = re.compile(r"[^\s:'\"(),=]+")
_LABEL = re.compile(r"\w+(?=:)")
_NUMBER = r"(?P<{}>-?\d{{1,9}})(?:\.0+)?(?!\.?\d)"  # 3.0 is 3, and 3.5 is no answer
# What may follow a word on its line.
_AFTER_WORD = re.compile(
    r"[^\n\d]{0,40}?(?P<absent>not\W*found|not in|no match)"  # : word not found
    r"|(?P<before>[^\n\d]{0,60}?)"  # : (UP) row:
    + _NUMBER.format("first")
    + r"[^\n\d]{1,20}?"  # column:
    + _NUMBER.format("second")
    + r"(?P<after>\W{0,5}[a-z-]+)?",  # a direction that comes last
    re.IGNORECASE,
)
_NO_DIRECTION = re.compile(r"(?i)\b(row|col\w*|at|found|in)\b|[^\w -]")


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


class Said(NamedTuple):
    """An answer, and how it was printed."""

    answer: Answer
    line: str
    form: str  # its wording alone, such as :()row:column:


class Search(NamedTuple):
    """A grid, and an expected output: a head, a line for each word, and a tail."""

    grid: list[str]
    head: list[str]
    said: list[Said]
    tail: list[str]

    @property
    def answers(self) -> list[Answer]:
        """The right answers, in the order of the list."""
        return [each.answer for each in self.said]

    @property
    def words(self) -> list[str]:
        """The list."""
        return [each.answer.word for each in self.said]

    def output(self, said: Sequence[Said]) -> str:
        """Return how some answers, right or wrong, should have been printed."""
        lines = {each.answer: each.line for each in self.said}
        # How a wrong answer is worded is known only for the handout's own edition.
        is_usual = all(line == str(answer) for answer, line in lines.items())
        for answer, line, _ in said:
            lines.setdefault(answer, str(answer) if is_usual else line)
        return "\n".join(self.head + [lines[x.answer] for x in said] + self.tail)


def puzzle_of(case: Case) -> tuple[list[str], list[str]]:
    """Return a case's rows and words, or none of either if they cannot be told."""
    letters, *words = case.run.stdin.decode(errors="replace").split() or [""]
    usual = _USUAL_OUTPUT.fullmatch(case.expected_text)
    if usual:  # It is a better guide than the input, which may be untidy.
        lines = usual["answers"].splitlines()
        return usual["rows"].splitlines(), [line.partition(": ")[0] for line in lines]
    side = isqrt(len(letters))
    if not letters or side * side != len(letters):
        return [], []
    return [letters[at : at + side] for at in range(0, len(letters), side)], words


def search_of(case: Case) -> Search | None:
    """Return a case's puzzle, if its expected output has a true line for each word."""
    grid, words = puzzle_of(case)
    return _search(tuple(grid), tuple(words), case.expected_text)


@lru_cache(maxsize=256)  # A whole class has the same cases.
def _search(rows: tuple[str, ...], words: tuple[str, ...], text: str) -> Search | None:
    grid, said = list(rows), list(said_in_text(text, words))
    is_a_rectangle = len(set(map(len, grid))) == 1
    if not is_a_rectangle or [each.answer.word for each in said] != list(words):
        return None
    if not all(_is_true(grid, each.answer) for each in said):
        return None  # It counts from 1, say, or has directions of its own.
    lines = text.split("\n")
    start = lines.index(said[0].line) if said else len(lines) - 1
    stop = start + len(said)
    if lines[start:stop] != [each.line for each in said]:
        return None
    return Search(grid, lines[:start], said, lines[stop:])


def _is_true(grid: list[str], answer: Answer) -> bool:
    if answer.start is None:
        return True
    if answer.direction not in DIRECTIONS:
        return False
    path = cells.walk(answer.start, DIRECTIONS[answer.direction], len(answer.word))
    letters = [grid[r][c] for r, c in path if cells.is_inside(grid, (r, c))]
    return "".join(letters).casefold() == answer.word.casefold()


def answers_given(attempt: Attempt, search: Search) -> list[Said]:
    """Return a program's answers. One that is merely repeated is just extra text."""
    if attempt.verdict.passed:
        return search.said
    every = in_own_wording(search, attempt.printed)
    times_listed = Counter(search.words)
    times_kept: Counter[Answer] = Counter()
    chosen = set()
    # Of repeats, the real one has least else on its line, and follows any debugging.
    for index in sorted(range(len(every)), key=lambda at: (len(every[at].line), -at)):
        answer = every[index].answer
        times_kept[answer] += 1
        if times_kept[answer] <= times_listed[answer.word]:
            chosen.add(index)
    kept = [every[index] for index in sorted(chosen)]
    return kept[: _MOST_ANSWERS * len(search.words)]


def unreached(attempt: Attempt) -> Iterator[Case]:
    """Yield a case of its own for each word that a run never answered."""
    if search := search_of(attempt.case):
        answered = {said.answer.word for said in answers_given(attempt, search)}
        for said in dict.fromkeys(search.said):
            if said.answer.word not in answered:
                stdin = f"{''.join(search.grid)}\n{said.answer.word}\n".encode()
                yield attempt.case.with_input(stdin, {}, search.output([said]))


def answers_alone(attempt: Attempt) -> list[Said]:
    """Return the answers for those words."""
    searches = ((each, search_of(each.case)) for each in attempt.sequels)
    return [
        x for each, search in searches if search for x in answers_given(each, search)
    ]


def said_of(word: str, given: list[Said]) -> list[Said]:
    """Return the answers for one word."""
    return [said for said in given if said.answer.word == word]


def in_own_wording(search: Search, printed: str) -> list[Said]:
    """Return a program's answers, in its own order.

    Once a word has an answer in the expected wording, anything else that is said
    of it, such as "checking UNIX UP 3 4", is only extra text.
    """
    said = said_in_text(printed, tuple(search.words))
    # A case may expect no absent word, or no present one, so add the handout's forms.
    examples = said_in_text(f"{Answer('A')}\n{Answer('A', 'UP', (0, 0))}", ("A",))
    forms = {each.form for each in [*search.said, *examples]}
    settled = {each.answer.word for each in said if each.form in forms}
    return [x for x in said if x.form in forms or x.answer.word not in settled]


@lru_cache(maxsize=64)  # Each output is read for the report, and again for the marks.
def said_in_text(text: str, words: tuple[str, ...]) -> tuple[Said, ...]:
    """Return all that a text says of listed words, in its own order."""
    listed = {word.casefold(): word for word in words} | {word: word for word in words}
    word_after = dict(zip(["", *words], words))  # The first word comes after "".
    said: list[Said] = []
    for line in text.split("\n"):
        previous = said[-1].answer.word if said else ""
        said += _said_in(line, listed, word_after, previous)
    return tuple(said)


def _said_in(
    line: str, listed: dict[str, str], word_after: dict[str, str], previous: str
) -> Iterator[Said]:
    """Yield a line's answers, given the word that was answered before them."""
    text = line[-outputs.LONGEST_LINE :]
    position = 0
    while token := _TOKEN.search(text, position):
        position = token.end()
        has_colon = text.startswith(":", position)
        word = listed.get(token[0]) or listed.get(token[0].casefold())
        if not word and has_colon:
            # Text printed with end="" runs into the next answer: UUNUNIX: (UP)
            due = word_after.get(previous)
            word = due if due and token[0].endswith(due) else None
        if not (word or has_colon):
            continue
        rest = _AFTER_WORD.match(text, position)
        if not rest:
            continue
        if not has_colon and _is_of_a_later_word(rest, listed):
            continue
        answer = _answer(word, rest) if word else None
        if answer:
            # What follows the column may be the next word, so it is read again.
            stop = rest.end("second") if rest["second"] else rest.end()
            yield Said(answer, line, _form(text[position:stop], answer))
            previous, position = answer.word, stop
        elif has_colon:
            # In "XYZ: (UP) row: 1 column: 2", row is no word, even if ROW is listed.
            return


def _is_of_a_later_word(rest: re.Match[str], listed: dict[str, str]) -> bool:
    """Tell whether an answer has a word of its own, as in "CAT DOG CAT: (UP) ..."."""
    for label in _LABEL.finditer(rest.string, rest.start(), rest.end()):
        own_rest = _AFTER_WORD.match(rest.string, label.end())
        if label[0] in listed and own_rest and _answer(label[0], own_rest):
            return True
    return False


def _form(wording: str, answer: Answer) -> str:
    return re.sub(r"[\s\d-]", "", wording.replace(answer.direction, ""))


def _answer(word: str, rest: re.Match[str]) -> Answer | None:
    if rest["absent"]:
        return Answer(word)
    before = rest["before"].lower()
    label = _NO_DIRECTION.sub("", rest["before"]).strip(" -")
    spelled = (label or rest["after"] or "").upper()
    named = [name for name in DIRECTIONS if name in spelled]
    if not (named or "row" in before):
        return None  # Two bare numbers may be anything.
    # DOWN-LEFT is not DOWN, but DIAGONAL down-right is DIAGONAL.
    if re.search("(?i)left|right", label) or any(map(is_diagonal, named)):
        named = [name for name in named if is_diagonal(name)]
    direction = named[-1] if named else label
    first, second = int(rest["first"]), int(rest["second"])
    start = (second, first) if "col" in before else (first, second)
    return Answer(word, direction, start)


def is_diagonal(direction: str) -> bool:
    """Tell whether one of the handout's directions changes both row and column."""
    return all(DIRECTIONS[direction])
