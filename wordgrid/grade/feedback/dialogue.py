"""CSCI1040: the puzzles in a dialogue and the solutions given, however formatted."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from wordgrid import handouts
from wordgrid.cases import Trial

_LISTED = re.compile(r"(?i)\b(row|col)[a-z]*\W{0,3}?(-?\d{1,9})\W{1,4}([^\W\d]+)\W*$")
_THREE_NUMBERS = re.compile(r"\D*(\d{1,30})\D+?(-?\d{1,9})\D+?(-?\d{1,9})\D*")
_NEW_PUZZLE = re.compile(r"(?i)y\s*/\s*n|continue|file\s*name|^\s*puzzle\s*:\s*$")
_SOLVED = re.compile(r"(?i)\bsolved\b")
_EXPECTED_GRID = re.compile(r"\nPuzzle:\n((?:.+\n)+)")
_ASK_PUZZLE, _ASK_MORE = handouts.ASK_PUZZLE, handouts.ASK_MORE


class Listed(NamedTuple):
    """A word, and the line that it is said to be in."""

    label: str  # "row" or "col"
    number: int
    word: str

    def __str__(self) -> str:
        return handouts.LISTED.format(*self)


class Solution(NamedTuple):
    """What was printed for a puzzle. Parts that were not printed are empty."""

    words: Sequence[Listed] = ()
    capitals: Sequence[str] = ()  # the solved grid's rows, or columns if transposed
    product: tuple[int, ...] = ()


class Turn(NamedTuple):
    """A puzzle in a dialogue, with the right solution and the program's."""

    case: str
    file: str
    grid: list[list[str]]
    right: Solution
    given: Solution

    @property
    def is_math(self) -> bool:
        """Whether the grid holds numbers."""
        return self.grid[0][0].isdigit()

    @property
    def is_answered(self) -> bool:
        """Whether the program got to the end of this puzzle."""
        return bool(self.given.capitals or self.given.product)

    @property
    def has_right_list(self) -> bool:
        """Whether the program lists the right words, in whatever order."""
        same_words = Counter(self.given.words) == Counter(self.right.words)
        return same_words and any(self.given)  # Silence is not a list of no words.

    @property
    def has_right_grid(self) -> bool:
        """Whether the solved grid has the right capitals."""
        return self.given.capitals == self.right.capitals

    @property
    def is_solved(self) -> bool:
        """Whether the program's whole solution is right."""
        return self.has_right_list and self.given[1:] == self.right[1:]


class Script(NamedTuple):
    """The replies of a dialogue, by the prompt that takes them."""

    dictionary: str
    files: list[str]
    choices: list[tuple[str, str]]  # each reply to "Continue?", and the file before it


def script(replies: Iterable[str]) -> Script:
    """Return what each reply is for."""
    rest = (reply.strip() for reply in replies)
    names = filter(None, rest)
    dictionary, files, choices = next(names, ""), [], []
    for name in names:
        files.append(name)
        for reply in rest:
            choices.append((reply, name))
            if reply in ("y", "Y", "n", "N"):
                break
    return Script(dictionary, files, choices)


def script_of(trial: Trial) -> Script:
    """Return what each of a trial's replies is for."""
    return script(trial.stdin.decode(errors="replace").splitlines())


def dictionary_of(trial: Trial) -> list[str]:
    """Return the words of a trial's dictionary."""
    data = trial.files.get(script_of(trial).dictionary, b"")
    return [w for w in data.decode(errors="replace").split() if not w.isdigit()]


def turns(trial: Trial, printed: str = "") -> list[Turn]:
    """Return a trial's puzzles, each with what an output says of it."""
    found = []
    texts = trial.expected.decode(errors="replace").split(_ASK_PUZZLE)[1:]
    for file, text in zip(script_of(trial).files, texts):
        shown = _EXPECTED_GRID.match(text)
        grid = [row.split() for row in shown[1].splitlines()] if shown else []
        if grid and grid[0] and all(len(row) == len(grid[0]) for row in grid):
            right = _solution(grid, text.splitlines())
            if right.capitals or right.product:
                found.append(Turn(trial.name, file, grid, right, Solution()))

    due = 0
    for lines in _sections(printed):
        if due == len(found):
            break
        shown_rows = set(map(_ink, lines))
        tops = ((i, " ".join(found[i].grid[0])) for i in range(due, len(found)))
        index = next((i for i, top in tops if _ink(top) in shown_rows), due)
        given = _solution(found[index].grid, lines)
        if any(given):
            found[index], due = found[index]._replace(given=given), index + 1
    return found


def _sections(printed: str) -> Iterator[list[str]]:
    """Yield the lines between one prompt and the next."""
    lines: list[str] = []
    for line in printed.splitlines():
        line = line[:5_000]
        if _NEW_PUZZLE.search(line) and not _LISTED.search(line):
            yield [*lines, _NEW_PUZZLE.split(line)[0]]
            lines = []
        else:
            lines.append(line)
    yield lines


def _ink(line: str) -> str:
    """Return a row's cells without case, padding or what lies between them."""
    return "".join(cell.lstrip("0") for cell in re.findall(r"\w+", line.lower()))


def _solution(grid: list[list[str]], lines: list[str]) -> Solution:
    rows = [_ink(" ".join(row)) for row in grid]
    solved = (i for i, line in enumerate(lines) if _SOLVED.search(line))
    heading = max((i for i in solved if not _LISTED.search(lines[i])), default=None)
    after = lines[heading or 0 :]
    if grid[0][0].isdigit():
        if heading is None:
            after = [line for line in lines if "," in line and _ink(line) not in rows]
        said = [m for line in after if (m := _THREE_NUMBERS.fullmatch(line[-200:]))]
        return Solution(product=tuple(map(int, said[-1].groups())) if said else ())

    matches = filter(None, map(_LISTED.search, lines))
    words = [Listed(said[1].lower(), int(said[2]), said[3].lower()) for said in matches]
    for due in (rows, [_ink(" ".join(column)) for column in zip(*grid)]):
        known = set(due)
        shown = ["".join(re.findall(r"\w", x)) for x in after if _ink(x) in known]
        is_only_the_puzzle = heading is None and len(shown) < 2 * len(due)
        if not is_only_the_puzzle and list(map(_ink, shown[-len(due) :])) == due:
            return Solution(words, shown[-len(due) :])
    return Solution(words)


def transcript(replies: Script, count: int, solutions: Sequence[Turn]) -> str:
    """Return the handout's dialogue for some turns and a dictionary of `count` words.

    Each turn shows its `given` solution. The dialogue ends when they run out.
    """
    text = f"Enter dictionary file name: Dictionary loaded with {count} words\n"
    choices = (reply for reply, _ in replies.choices)
    for turn in solutions:
        words, capitals, product = turn.given
        text += f"{_ASK_PUZZLE}\nPuzzle:\n{_spaced(turn.grid)}"
        if turn.is_math:
            text += f"\nPuzzle solved:\n{product}\n"
        else:
            listed = "".join(f"{label} {n}: {word}\n" for label, n, word in words)
            text += f"\nWords found:\n{listed}\nPuzzle solved:\n{_spaced(capitals)}"
        text += f"\n{_ASK_MORE}"
        while next(choices, "n") not in ("y", "Y", "n", "N"):
            text += _ASK_MORE
    for missing in replies.files[len(solutions) :][:1]:
        text += f"{_ASK_PUZZLE}Failed to open file {missing}\n"
    return text


def _spaced(rows: Iterable[Iterable[str]]) -> str:
    return "".join(" ".join(row) + " \n" for row in rows)
