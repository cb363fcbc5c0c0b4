"""Release 1.0's names for reading a list, as a face on wordgrid.solve.reading."""

from __future__ import annotations

from collections.abc import Iterable

from wordgrid.lists.entries import labelled, split
from wordgrid.solve.board import Board
from wordgrid.solve.reading import list_choice
from wordgrid.solve.reading.decoration import Line, Style


def entries(line: str) -> list[str]:
    """Return a line's entries, without a heading, number, bullet or quotes."""
    return split(labelled(line)[1])


def read(lines: Iterable[tuple[int, str]], board: Board, spaces: bool) -> list[str]:
    """Return the entries on numbered lines; `spaces` says that spaces separate."""
    plain = [Line(number, text, Style.NONE, (), text) for number, text in lines]
    paragraphs, _ = list_choice.read(plain, board, spaces)
    return list_choice.listed([item for paragraph in paragraphs for item in paragraph])
