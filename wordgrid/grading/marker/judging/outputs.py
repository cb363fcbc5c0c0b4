"""Outputs apart from their spacing, and apart from text that does not belong."""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import NamedTuple

LONGEST_LINE = 5_000  # characters that are searched for answers


class Sorted(NamedTuple):
    """An output that holds every wanted line, in order, parted from the rest."""

    wanted: str
    extra_lines: list[str]  # those with other text, as they were printed
    shared_lines: list[str]  # those of them that hold wanted text too


def ink(text: str) -> str:
    """Return a text without its spaces."""
    return "".join(text.split())


def inked_lines(text: str) -> list[str]:
    """Return the ink of each line that has any."""
    return [ink(line) for line in text.split("\n") if line.strip()]


def among_extra_text(
    wanted: str, printed: str, prompts: Sequence[str]
) -> Sorted | None:
    """Return an output parted from its extra text, unless it lacks a wanted line."""
    for prompt in prompts:  # It ends no line, so other text may follow it.
        wanted = wanted.replace(prompt, f"{prompt}\0")
    pieces = [piece for piece in re.split("[\n\0]", wanted) if piece.strip()]
    # A printed list may hold the answers too, so whole lines get the first chance.
    whole = _sorted(pieces, printed, within_lines=False)
    return whole or _sorted(pieces, printed, within_lines=True)


def _sorted(pieces: list[str], printed: str, within_lines: bool) -> Sorted | None:
    inks = [ink(piece) for piece in pieces]
    kept, extra_lines, shared_lines = [], [], []
    done = 0  # pieces so far
    for line in printed.split("\n"):
        count, has_more = _pieces_in(ink(line), inks, done)
        if not has_more:
            kept.append(line)
            done += count
            continue
        extra_lines.append(line)
        if within_lines and count:
            shared_lines.append(line)
            kept += pieces[done : done + count]
            done += count
    if done < len(pieces):
        return None
    return Sorted("\n".join(kept), extra_lines, shared_lines)


def _pieces_in(line: str, pieces: list[str], first: int) -> tuple[int, bool]:
    """Return how many of the next pieces a line holds, and whether it holds more."""
    count = position = used = 0
    while first + count < len(pieces):
        piece = pieces[first + count]
        start = line.find(piece, position)
        if start < 0 or _runs_on(piece, line[start + len(piece) :]):
            break
        count, position, used = count + 1, start + len(piece), used + len(piece)
    return count, used < len(line)


def _runs_on(piece: str, after: str) -> bool:
    """Tell whether a match ends inside a number or a word: 1 of 10, or cat of cats."""
    if piece[-1].isdigit():
        return bool(re.match(r"\.?\d", after))
    return piece[-1].isalpha() and after[:1].isalpha()
