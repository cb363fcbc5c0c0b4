"""Step 1: strip each line of its decoration, and see what kind of row it could be."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from enum import Enum
from itertools import groupby
from os.path import commonprefix
from typing import NamedTuple

from wordgrid.course import funcs
from wordgrid.solve import board
from wordgrid.solve.reading import labels

_MOST_LINES = funcs.MAX_CELLS + funcs.MAX_WORDS
_FENCE = re.compile(r"\s*(```|~~~)[\w+-]*\s*")
_DOTS = re.compile(r"""[\s,;|'"\[\]]*[.·][.·\s,;|'"\[\]]*""")
_BARS = str.maketrans(dict.fromkeys("│┃║¦┆┊", "|"))
_ASSIGNMENT = re.compile(  # as in `grid =`, but not a row that ends in an empty cell
    r"""^[\w\s.\[\]]{1,60}(=\s*(?=[\[{("'])|(?<![A-Z])(?<! \w )=\s*$)"""
)
_BETWEEN_LISTS = re.compile(r"(?<=[\]}]),\s*(?=[\[{])")
_LIST_END = re.compile(r"(?<=[\])}])[,;\s]+$")
_WRAPPING = re.compile(r"""[\[\](){}"'`‘’“”]|^>""")
_ROW_AND_WORDS = re.compile(
    r"(\s*(?:\d+\W+)?(?:\w[ ,;\t]){2,200}\w)[ ,;\t|]{2,}((?:\d+\. )?[^\W\d]{2}.*)"
)
_HYPHENATED = re.compile(r"\w(-\w){2,}")
_COMMENT = re.compile(r"[-/#%;*!:~$&@=+<>^\\]+")
_BOLD = re.compile(r"\*\*(\w)\*\*")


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

    @property
    def is_separated(self) -> bool:
        """Whether it is single letters, which no word or title normally is."""
        return self.style in (Style.SPACED, Style.DELIMITED)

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


def uncommented(text: str) -> str:
    """Return a text less any mark that starts all of its largest even block."""
    typed = [line.strip() for line in text.split("\n", 2_000)[:2_000]]
    blocks = (list(block) for _, block in groupby(typed, len))
    rows = max(blocks, key=lambda block: len("".join(block)) * (len(block) > 2))
    mark = _COMMENT.match(commonprefix(rows)) if len(rows) > 2 else None
    return re.sub(rf"(?m)^[ \t]*{re.escape(mark[0])}", "", text) if mark else text


def lines(text: str) -> list[Line]:
    """Return a text's lines, without blank ones, rules and fences."""
    typed = _side_by_side(list(_filled(text)))
    steps = [b[0] - a[0] for a, b in zip(typed, typed[1:])]
    # Where every other line is blank, only a wider gap sets anything off.
    usual = min(sorted([0, *steps])[len(steps) // 2], 2) if len(typed) > 4 else 1
    # A line of one symbol is an empty row if a row of its form has that symbol inside.
    rows = (x.strip() for _, x in typed[:2_000] if len(x) < 500 and not _is_rule(x))
    gapped = {(len(x), x.count(" "), c) for x in rows for c in x[1:-1] if c not in "-|"}
    kept: list[tuple[int, str, bool, bool]] = []
    apart = ruled = False
    for (number, line), step in zip(typed, [0, *steps]):
        apart = apart or not 0 <= step <= max(usual, 1)
        if not line.isalpha() and _is_rule(line) and _form(line) not in gapped:
            ruled = True
        else:
            kept.append((number, line, apart, ruled))
            apart = ruled = False

    unwrapped = [_unwrapped(line) for _, line, _, _ in kept]
    return [
        Line(number, line.strip(" \t,;\x1f"), *_as_row(bare), apart, ruled)
        for (number, line, apart, ruled), bare in zip(kept, labels.removed(unwrapped))
    ]


def _filled(text: str) -> Iterator[tuple[int, str]]:
    """Yield the lines that are not blank. A list of lists gives a line for each."""
    count = 0
    for number, line in enumerate(text.splitlines(), 1):
        if line.strip(' \t,;"\x1f'):
            is_nested = "[" in line or "{" in line
            for part in _BETWEEN_LISTS.split(line) if is_nested else [line]:
                count += 1
                if count > _MOST_LINES:
                    cause = f"is past the limit of {_MOST_LINES:,} lines"
                    raise funcs.bad_line(number, part, cause)
                yield number, part


def _side_by_side(typed: list[tuple[int, str]]) -> list[tuple[int, str]]:
    """Return the lines with any words that stand beside the rows moved to the end."""
    parts = {n: m for n, line in typed[:2_000] if (m := _ROW_AND_WORDS.fullmatch(line))}
    if len(parts) < 2:
        return typed
    rows = [(n, parts[n][1] if n in parts else line) for n, line in typed]
    return rows + [(number, part[2]) for number, part in parts.items()]


def _form(line: str) -> tuple[int, int, str]:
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
    line = _BOLD.sub(r"\1", _LIST_END.sub("", _ASSIGNMENT.sub("", line)))
    return _WRAPPING.sub(" ", line if line.isascii() else line.translate(_BARS))


def _as_row(bare: str) -> tuple[Style, Sequence[str], str]:
    """Return a line's style, its cells, and the text that they were read from."""
    if bare.isalpha():
        return Style.PACKED, bare, bare
    for delimiter in ";,|\t":
        if delimiter in bare:
            fields = [field.strip() for field in bare.split(delimiter, funcs.MAX_CELLS)]
            if _are_single([field for field in fields[:2_000] if field]):
                return Style.DELIMITED, fields, bare
    bare = bare.replace("|", " ")
    pieces = bare.strip(" \t,;").split(None, funcs.MAX_CELLS)
    if len(pieces) == 1 and not re.search("[,;:]", pieces[0]):
        return Style.PACKED, board.cells(pieces[0]), bare
    if _are_single(pieces[:2_000]):
        return Style.SPACED, pieces, bare
    if len(set(map(len, pieces))) == 1 and "".join(pieces).isalnum():
        return Style.GROUPED, "".join(pieces), bare
    return Style.NONE, (), bare


def _are_single(pieces: list[str]) -> bool:
    """Tell whether most pieces are one cell each, as even in a damaged row."""
    sizes = [board.length(piece) for piece in pieces[:100]]
    return 2 * sizes.count(1) > len(sizes) and 2 * sizes.count(1) >= sum(sizes)
