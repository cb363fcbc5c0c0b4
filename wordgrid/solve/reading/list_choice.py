"""Step 3: choose the lines that are the word list.

A line is in the list if the grid bears it out. So is any line that merely looks
like those, as a real list may hold words that are not in the grid.
"""

from __future__ import annotations

import re
from collections.abc import Collection, Iterator
from itertools import chain, islice

from wordgrid.course import funcs
from wordgrid.lists import entries
from wordgrid.solve.board import Board
from wordgrid.solve.reading.decoration import Line
from wordgrid.solve.reading.items import Item, is_borne_out, items_of

# What no list word is spelled with: markup, or a symbol at its start.
_STRAY = re.compile(r"[_<>=:{}\[\]\\^~*@]|^[#/%$&+;]")
_ADDRESS = re.compile(r"www\.|://|\w\.(com|org|net)\b|©")
_CONTROL = re.compile(r"[\x00-\x1f]")


def read(
    lines: list[Line], board: Board, spaces: bool
) -> tuple[list[list[Item]], set[str]]:
    """Return the lines' paragraphs as items, and all in them that is in the grid."""
    found = board.present(probes(lines))
    return [items_of(part, found, spaces) for part in _paragraphs(lines)], found


def probes(lines: list[Line]) -> list[str]:
    """Return all that might be a word on some lines."""
    every = chain.from_iterable(map(entries.probes, lines))
    return list(islice(every, 5 * funcs.MAX_WORDS))  # A longer list is refused anyway.


def chosen(
    paragraphs: list[list[Item]], found: Collection[str], has_digits: bool
) -> list[Item]:
    """Return the items that are the list."""
    captions = _captions(paragraphs, found)

    def possible(paragraph: list[Item]) -> list[Item]:
        items = (item for item in paragraph if item.line.number not in captions)
        return [_cut(i, found) for i in items if _may_be_listed(i, found, has_digits)]

    paragraphs = list(map(possible, paragraphs))
    model = _Model([item for paragraph in paragraphs for item in paragraph], found)
    kept: list[Item] = []
    for paragraph in filter(None, paragraphs):
        part = model.list_in(paragraph)
        is_headed = bool(part) and (part[0].label or part[0] is not paragraph[0])
        if not (is_headed and _repeats(part, kept)):
            kept += part
    if len(kept) > 1 and model.is_heading(kept[0], kept[1:]):
        del kept[0]
    return kept


def listed(items: list[Item]) -> list[str]:
    """Return the items' entries, provided that they are within the limits."""
    words: list[str] = []
    for item in items:
        for entry in item.entries:
            check(item.line.number, entry, len(words))
            words.append(entry)
    return words


def check(number: int, entry: str, count: int) -> None:
    """Refuse an entry that is too long, that is one too many, or that is not text."""
    if count == funcs.MAX_WORDS:
        raise funcs.bad_line(number, entry, f"is past the limit of {count:,} words")
    if len(entry) > funcs.MAX_LETTERS:
        cause = f"is longer than the limit of {funcs.MAX_LETTERS:,} letters"
        raise funcs.bad_line(number, entry, cause)
    if _CONTROL.search(entry):
        raise funcs.bad_line(number, entry, "holds a control character")


def _paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
    """Yield the lines between gaps. An underlined first line is marked as a heading."""
    paragraph: list[Line] = []
    for line in lines:
        is_table = "|" in line.text
        if len(paragraph) == 1 and line.ruled and not line.apart:
            paragraph = [paragraph[0]._replace(is_underlined=True), line]
        elif paragraph and (line.apart or (line.ruled and not is_table)):
            yield paragraph
            paragraph = [line]
        else:
            paragraph.append(line)
    yield paragraph


def _captions(paragraphs: list[list[Item]], found: Collection[str]) -> set[int]:
    """Return the lines, such as "Solution", that introduce an answer key."""
    every = [item for paragraph in paragraphs for item in paragraph]
    firsts = {paragraph[0].line.number for paragraph in paragraphs if paragraph}
    return {
        item.line.number
        for item, following in zip(every, every[1:])
        if item.line.number in firsts
        and len(item.entries) == 1
        and not (item.is_annotated or item.entries[0] in found)
        and (following.is_annotated or _is_row(following.line))
    }


def _is_row(line: Line) -> bool:
    return line.is_separated and len(line.row) > 2


def _may_be_listed(item: Item, found: Collection[str], has_digits: bool) -> bool:
    """Tell whether a line is anything but a count, a row or a marked heading."""
    if _is_row(item.line):
        return False
    if not (has_digits or any(map(str.isalpha, item.line.text))):
        return False
    is_marked = item.line.is_underlined or entries.MARKED.fullmatch(item.line.text)
    return not is_marked or is_borne_out(item.entries, found)


def _cut(item: Item, found: Collection[str]) -> Item:
    """Take out stray text, and the rest of its line unless the grid bears that out."""
    kept = [e for e in item.entries if e in found or not _STRAY.search(e)]
    if len(kept) == len(item.entries):
        return item
    is_list = any(len(entry) > 2 and entry in found for entry in kept)
    return item._replace(entries=kept if is_list else [], is_whole=False)


def _repeats(part: list[Item], earlier: list[Item]) -> bool:
    known = {entry.casefold() for item in earlier for entry in item.entries}
    return all(entry.casefold() in known for item in part for entry in item.entries)


class _Model:
    """The lines that the grid bears out, against which the others are judged."""

    def __init__(self, items: list[Item], found: Collection[str]) -> None:
        proven = [item for item in items if is_borne_out(item.entries, found)]
        # An answer key repeats the list, so it counts only where there is no list.
        proven = [item for item in proven if not item.is_annotated] or proven
        self._has_plain = any(i.entries and not i.is_annotated for i in items)
        self._found = found
        self._numbers = {item.line.number for item in proven}
        self._is_annotated = any(item.is_annotated for item in proven)
        sure = [entry for item in proven for entry in item.entries if entry in found]
        self._most_spaces = max((entry.count(" ") for entry in sure), default=0)
        self._known = set(sure)
        self._has_labels = any(item.label for item in proven)
        tests = (str.islower, str.isupper) if sure[1:] else ()
        cases = (test for test in tests if all(map(test, sure)))
        self._case = next(cases, None)  # a test for the one case that they are all in

    def list_in(self, paragraph: list[Item]) -> list[Item]:
        """Return a paragraph's proven lines, and those that are like them."""
        proven = [n for n, item in enumerate(paragraph) if self._is_proven(item)]
        inner = range(proven[0], proven[-1] + 1) if proven else range(0)
        is_alone = not proven and sum(bool(item.entries) for item in paragraph) < 3

        def belongs(n: int, item: Item) -> bool:
            return self._is_proven(item) or self._is_like(item, n in inner, is_alone)

        return [x for n, x in enumerate(paragraph) if x.entries and belongs(n, x)]

    def is_heading(self, first: Item, rest: list[Item]) -> bool:
        """Tell whether the first line of the list is really its heading."""
        if len(first.entries) > 1 or self._is_proven(first) or first.label:
            return False
        text = first.entries[0]
        others = [entry for item in rest[:100] for entry in item.entries]
        if entries.HEADING.fullmatch(text):
            return True
        if text != first.line.text:  # It has a bullet or quotes, as an entry would.
            return False
        if all(not item.line.text.startswith(item.entries[0]) for item in rest[:100]):
            return True
        is_capitalised = text[0].isupper() and not text.isupper()
        is_over_capitals = is_capitalised and others[1:] and "".join(others).isupper()
        return bool(self._numbers and (is_over_capitals or len(rest[0].entries) > 2))

    def _is_proven(self, item: Item) -> bool:
        if item.is_annotated and not self._is_annotated:
            # Beside a plain list, only a word that is new shows it to be no key.
            spellings = " ".join(item.entries).split() + item.entries
            is_new = self._known.isdisjoint(spellings)
            return is_new and len(item.entries) == 1 and item.entries[0] in self._found
        return item.line.number in self._numbers

    def _is_like(self, item: Item, is_inside: bool, is_alone: bool) -> bool:
        """Tell whether a line that is not borne out still looks like the list."""
        spaces = max(entry.count(" ") for entry in item.entries)
        if item.is_sentence and spaces > is_inside:
            return False
        if not self._numbers:
            return not (item.is_annotated and self._has_plain)
        if is_inside:
            return not item.is_annotated or self._known.isdisjoint(item.entries)
        if item.is_annotated != self._is_annotated or _ADDRESS.search(item.line.text):
            return False
        if item.label and len(item.entries) < 2 and (is_alone or not self._has_labels):
            return False
        if len(item.entries) > 3 and len(entries.split(item.line.text)) == 1:
            return not is_alone and len(set(map(str.islower, item.entries))) == 1
        if spaces and self._case and not self._case("".join(item.entries)):
            return False
        return spaces <= max(self._most_spaces, 0 if is_alone else 2)
