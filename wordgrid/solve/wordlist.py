"""The entries of a word list, however it was typed."""

from __future__ import annotations

import re
from collections.abc import Iterable

from wordgrid.course import funcs
from wordgrid.solve.board import Board

_SEPARATOR = re.compile(r"[,;\t，、،]")
_LEADER = re.compile(r"^(\d+[.)] +|[-*•] +|(?i:words?|word list|find) *:|[^,;]*:$)")
_CONTROL = re.compile(r"[\x00-\x1f]")
_MOST = funcs.MAX_WORDS


def entries(line: str) -> list[str]:
    """Return a line's entries, without a heading, number, bullet or quotes."""
    parts = _SEPARATOR.split(_LEADER.sub("", line, 1), _MOST)
    trimmed = (part.strip(' "') for part in parts)
    return [part for part in trimmed if any(map(str.isalnum, part))]


def read(lines: Iterable[tuple[int, str]], board: Board, spaces: bool) -> list[str]:
    """Return the entries on numbered lines; `spaces` says that spaces separate."""
    listed: list[tuple[int, str]] = []
    separators = False
    for number, line in lines:
        separators = separators or bool(_SEPARATOR.search(line))
        listed += [(number, entry) for entry in entries(line)]
        _check_count(listed)
    if not separators and (spaces or _spaces_separate([e for _, e in listed], board)):
        phrases, listed = listed, []
        for number, phrase in phrases:
            listed += [(number, word) for word in phrase.split(None, _MOST)]
            _check_count(listed)
    for number, entry in listed:
        if len(entry) > funcs.MAX_LETTERS:
            cause = f"is longer than the limit of {funcs.MAX_LETTERS:,} letters"
            raise funcs.bad_line(number, entry, cause)
        if _CONTROL.search(entry):
            raise funcs.bad_line(number, entry, "holds a control character")
    return [entry for _, entry in listed]


def _check_count(listed: list[tuple[int, str]]) -> None:
    if len(listed) > _MOST:
        raise funcs.bad_line(*listed[_MOST], f"is past the limit of {_MOST:,} words")


def _spaces_separate(lines: list[str], board: Board) -> bool:
    """Tell lines of several words from phrases, by which are in the grid."""
    phrases = [line for line in lines if " " in line]
    if not phrases or any(" " not in line for line in lines[:-1]):
        return False
    if max(map(len, phrases)) > funcs.MAX_LETTERS:
        return True
    words = [word for phrase in phrases for word in phrase.split()]
    found = board.present(phrases + words)
    if found.intersection(phrases):
        return False
    count = sum(word in found for word in words)
    needed = len(words) if len(lines) == 1 else len(words) + 1
    return len(words) > 3 * len(phrases) or 2 * count >= needed
