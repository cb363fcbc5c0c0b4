"""Step 1: strip each line of its decoration, and see what kind of row it could be."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import groupby
from os.path import commonprefix
from typing import NamedTuple

from wordgrid.common.course_files import funcs
from wordgrid.solve import board
from wordgrid.solve.reading import labels

_MOST_LINES = funcs.MAX_CELLS + funcs.MAX_WORDS
# A file's habits show in its first lines, and a row's in its first cells. Looking no
# further keeps a huge file quick.
_SAMPLE = 2_000
_CELL_SAMPLE = 100
_LONGEST_SHAPED_ROW = 499  # characters
_FEWEST_MARKED_ROWS = 3  # Two lines may well start alike by chance.
_FEWEST_DOUBLE_SPACED = 5  # lines; fewer may be a title, a grid and a list

_FENCE = re.compile(r"\s*(```|~~~)[\w+-]*\s*")  # ```text
_DOTS = re.compile(r"""[\s,;|'"\[\]]*[.·][.·\s,;|'"\[\]]*""")  # . . . or ['.', '.']
_BARS = str.maketrans(dict.fromkeys("│┃║¦┆┊", "|"))
_ASSIGNMENT = re.compile(
    r"^[\w\s.\[\]]{1,60}"  # grid, or char[][] g
    r"""(=\s*(?=[\[{("'])"""  # = before a bracket or a quote
    r"|(?<![A-Z])(?<! \w )=\s*$)"  # = at the end, unless a cell: CAT= or c a t =
)
_BETWEEN_LISTS = re.compile(r"(?<=[\]}]),\s*(?=[\[{])")  # the comma in ['C'], ['D']
_LIST_END = re.compile(r"(?<=[\])}])[,;\s]+$")  # the comma in ['C', 'A'],
_WRAPPING = re.compile(r"""[\[\](){}"'`‘’“”]|^>""")  # brackets, quotes, and > C A T
_ROW_AND_WORDS = re.compile(
    r"(?P<row>\s*(?:\d+\W+)?(?:\w[ ,;\t]){2,200}\w)"  # C A T, or 1: C A T
    r"[ ,;\t|]{2,}"  # a wider gap
    r"(?P<words>(?:\d+\. )?[^\W\d]{2}.*)"  # cat, or 1. cat
)
_HYPHENATED = re.compile(r"\w(-\w){2,}")  # C-A-T
_COMMENT = re.compile(r"[-/#%;*!:~$&@=+<>^\\]+")  # the // of // C A T
_BOLD = re.compile(r"\*\*(\w)\*\*")  # **C**


class Style(Enum):
    """The kind of row that a line could be."""

    NONE = "no row"
    PACKED = "CAT"
    GROUPED = "CAT DOG"
    SPACED = "C A T"
    DELIMITED = "C,A,T"


class Line(NamedTuple):
    """A line that holds something."""

    number: int
    text: str  # as typed, less spaces and separators at its ends
    style: Style
    cells: Sequence[str]  # as a row; a delimited one keeps its empty fields
    bare: str  # with spaces in place of its decoration
    apart: bool = False  # whether a blank line comes before it
    ruled: bool = False  # whether a rule or a fence does
    is_underlined: bool = False  # whether it opens a paragraph, and a rule follows it
    typed: str = ""  # the whole of it

    @property
    def is_separated(self) -> bool:
        """Whether it is single letters, which no word or title normally is."""
        return self.style in (Style.SPACED, Style.DELIMITED)

    @property
    def is_upper(self) -> bool:
        """Whether its letters are all capitals."""
        return self.text.isupper()

    @property
    def letters(self) -> str:
        """Its contents, without decoration or spaces."""
        return "".join(self.bare.split())

    @property
    def is_numbered(self) -> bool:
        """Whether a label was taken from its start."""
        return self.text[:1].isdigit() and len(self.bare.strip()) < len(self.text)

    @property
    def is_set_off(self) -> bool:
        """Whether anything parts it from the line above."""
        return self.apart or self.ruled

    @property
    def row(self) -> Sequence[str]:
        """Its cells, less any empty fields at the ends."""
        if self.style != Style.DELIMITED or (self.cells[0] and self.cells[-1]):
            return self.cells
        filled = [index for index, cell in enumerate(self.cells) if cell]
        return self.cells[filled[0] : filled[-1] + 1]

    def error(self, cause: str) -> ValueError:
        """Return the error that names this line."""
        return funcs.bad_line(self.number, self.text, cause)


class _Typed(NamedTuple):
    """A line as it stands in the file, and what parts it from the one above."""

    number: int
    text: str
    apart: bool = False
    ruled: bool = False


def uncommented(text: str) -> str:
    """Return a text less any mark, such as //, that starts every row of its grid.

    The grid is not known yet, so the largest stretch of equal lines stands for it.
    """
    typed = [line.strip() for line in text.split("\n", _SAMPLE)[:_SAMPLE]]
    stretches = (list(stretch) for _, stretch in groupby(typed, len))
    tall = [stretch for stretch in stretches if len(stretch) >= _FEWEST_MARKED_ROWS]
    rows = max(tall, key=lambda stretch: len("".join(stretch)), default=[])
    mark = _COMMENT.match(commonprefix(rows))
    if not mark:
        return text
    return re.sub(rf"(?m)^[ \t]*{re.escape(mark[0])}", "", text)


def lines(text: str) -> list[Line]:
    """Return a text's lines, without blank ones, rules and fences."""
    typed = _without_rules(_words_after_rows(list(_filled(text))))
    stripped = labels.removed([_unwrapped(line.text) for line in typed])
    result = []
    for line, bare in zip(typed, stripped):
        style, cells, bare = _as_row(bare)
        trimmed = line.text.strip(" \t,;\x1f")
        result.append(
            Line(
                line.number,
                trimmed,
                style,
                cells,
                bare,
                line.apart,
                line.ruled,
                typed=line.text,
            )
        )
    return result


def _filled(text: str) -> Iterator[tuple[int, str]]:
    """Yield the lines that are not blank. A list of lists gives a line for each."""
    count = 0
    for number, line in enumerate(text.splitlines(), 1):
        if not line.strip(' \t,;"\x1f'):
            continue
        has_lists = "[" in line or "{" in line
        parts = _BETWEEN_LISTS.split(line) if has_lists else [line]
        for part in parts:
            count += 1
            if count > _MOST_LINES:
                cause = f"is past the limit of {_MOST_LINES:,} lines"
                raise funcs.bad_line(number, part, cause)
            yield number, part


def _words_after_rows(typed: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Return the lines with any words that stand beside the rows moved to the end."""
    rows, words = {}, {}
    for number, line in typed[:_SAMPLE]:
        if halves := _ROW_AND_WORDS.fullmatch(line):
            rows[number], words[number] = halves["row"], halves["words"]
    if len(rows) < 2:  # One such line may be a title: P E T S  by me
        return typed
    without_words = [(number, rows.get(number, line)) for number, line in typed]
    return without_words + list(words.items())


def _without_rules(typed: list[tuple[int, str]]) -> list[_Typed]:
    """Return the lines that are no rule, each knowing of any gap or rule above it."""
    numbers = [number for number, _ in typed]
    steps = [0] + [below - above for above, below in zip(numbers, numbers[1:])]
    widest_step = 2 if _is_double_spaced(steps) else 1
    empty_rows = _forms_of_empty_rows(typed)
    kept = []
    apart = ruled = False
    for (number, line), step in zip(typed, steps):
        if step < 0 or step > widest_step:  # Words moved to the end step back.
            apart = True
        if not line.isalpha() and _is_rule(line) and _form(line) not in empty_rows:
            ruled = True
        else:
            kept.append(_Typed(number, line, apart, ruled))
            apart = ruled = False
    return kept


def _is_double_spaced(steps: list[int]) -> bool:
    """Tell whether most lines follow a blank one, which then sets nothing off."""
    if len(steps) < _FEWEST_DOUBLE_SPACED:
        return False
    median = sorted(steps)[(len(steps) - 1) // 2]
    return median >= 2


def _forms_of_empty_rows(typed: list[tuple[int, str]]) -> set[tuple[int, int, str]]:
    """Return how an empty row may look: beside W * * A, * * * * is one, not a rule."""
    forms: set[tuple[int, int, str]] = set()
    for _, line in typed[:_SAMPLE]:
        if len(line) <= _LONGEST_SHAPED_ROW and not _is_rule(line):
            length, spaces, _ = _form(line)
            symbols = set(line.strip()[1:-1]) - {"-", "|"}  # Those two draw boxes.
            forms.update((length, spaces, symbol) for symbol in symbols)
    return forms


def _form(line: str) -> tuple[int, int, str]:
    """Return a line's length, its number of spaces, and its other characters."""
    return len(line.strip()), line.strip().count(" "), "".join(set(line) - {" "})


def _is_rule(line: str) -> bool:
    """Tell whether a line is only a rule, a fence or a bracket. Dots may be cells."""
    content = _ASSIGNMENT.sub("", line) if "=" in line else line
    if any(map(str.isalnum, content)):
        return bool(_FENCE.fullmatch(line))
    return not _DOTS.fullmatch(line)


def _unwrapped(line: str) -> str:
    """Return a line with plain bars, and with spaces for brackets and quotes."""
    if line.isalpha():
        return line
    if _HYPHENATED.fullmatch(line):
        return line.replace("-", " ")
    line = _ASSIGNMENT.sub("", line)
    line = _LIST_END.sub("", line)
    line = _BOLD.sub(r"\1", line)
    if not line.isascii():
        line = line.translate(_BARS)
    return _WRAPPING.sub(" ", line)


def _as_row(bare: str) -> tuple[Style, Sequence[str], str]:
    """Return a line's style, its cells, and the text that they were read from."""
    if bare.isalpha():
        return Style.PACKED, bare, bare
    for delimiter in ";,|\t":
        if delimiter in bare:
            fields = [field.strip() for field in bare.split(delimiter, funcs.MAX_CELLS)]
            if _are_single([field for field in fields[:_SAMPLE] if field]):
                return Style.DELIMITED, fields, bare
    bare = bare.replace("|", " ")  # They are only a box, as in |C A T|.
    pieces = bare.strip(" \t,;").split(None, funcs.MAX_CELLS)
    if len(pieces) == 1 and not re.search("[,;:]", pieces[0]):
        return Style.PACKED, board.cells(pieces[0]), bare
    if _are_single(pieces):
        return Style.SPACED, pieces, bare
    if len(set(map(len, pieces))) == 1 and "".join(pieces).isalnum():
        return Style.GROUPED, "".join(pieces), bare
    return Style.NONE, (), bare


def _are_single(pieces: list[str]) -> bool:
    """Tell whether most pieces are one cell each, as even in a damaged row.

    That is so of A B CD, but not of I a caterpillar, where one piece has most letters.
    """
    sizes = [board.length(piece) for piece in pieces[:_CELL_SAMPLE]]
    singles = sizes.count(1)
    return singles > len(sizes) / 2 and singles >= sum(sizes) / 2
