"""Step 3: choose the lines that are the word list. In examples, / is a line end.

A line whose words are in the grid is in the list. So is a line that is typed like
those, since a real list may hold absent words: in cat / dog / emu / Good luck!,
emu is kept though the grid lacks it, and the last line is not.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterator
from itertools import chain, islice

from wordgrid.common.course_files import funcs
from wordgrid.lists import entries
from wordgrid.lists.list_lines import SECTION
from wordgrid.lists.records import LONGEST_PHRASE
from wordgrid.solve.board import Board
from wordgrid.solve.reading.decoration import Line
from wordgrid.solve.reading.items import (
    SAMPLE,
    SHORTEST_TELLING,
    Item,
    is_borne_out,
    is_row,
    items_of,
    probes,
)

_MOST_PROBES = 5 * funcs.MAX_WORDS  # A list that has more is refused anyway.
_SHORTEST_ABSENT_LIST = 3  # lines; a shorter paragraph of no found word is a remark
_STRAY = re.compile(
    r"[_<>=:{}\[\]\\^~*@]"  # WORD_LIST or </div>
    r"|^[#/%$&+;]"  # ###Words, but not C++
)
_ADDRESS = re.compile(r"www\.|://|\w\.(com|org|net)\b|©")  # a footer


def read(
    lines: list[Line], board: Board, spaces: bool
) -> tuple[list[list[Item]], set[str]]:
    """Return the lines' paragraphs as items, and all in them that is in the grid."""
    found = board.present(all_probes(lines))
    return [items_of(part, found, spaces) for part in _paragraphs(lines)], found


def all_probes(lines: list[Line]) -> list[str]:
    """Return all that might be a word on some lines."""
    return list(islice(chain.from_iterable(map(probes, lines)), _MOST_PROBES))


def chosen(
    paragraphs: list[list[Item]], found: Collection[str], has_digits: bool
) -> list[Item]:
    """Return the items that are the list."""
    captions = _captions(paragraphs, found)

    def possible(paragraph: list[Item]) -> list[Item]:
        return [
            _without_stray_text(item, found)
            for item in paragraph
            if item.line.number not in captions
            and _may_be_listed(item, found, has_digits)
        ]

    paragraphs = [possible(paragraph) for paragraph in paragraphs]
    habits = _Habits([item for paragraph in paragraphs for item in paragraph], found)
    kept: list[Item] = []
    for paragraph in paragraphs:
        part = habits.list_in(paragraph)
        if not part:
            continue
        # Answers: / CAT / DOG only repeats the list, but a bare cat may be meant twice.
        has_heading = part[0].label or part[0] is not paragraph[0]
        if not (has_heading and _repeats(part, kept)):
            kept += part
    if len(kept) > 1 and habits.is_heading(kept[0], kept[1:]):
        del kept[0]
    return kept


def listed(items: list[Item]) -> list[str]:
    """Return the items' entries, provided that they are within the limits."""
    words: list[str] = []
    for item in items:
        for entry in item.entries:
            entries.check(item.line.number, entry, len(words))
            words.append(entry)
    return words


def _paragraphs(lines: list[Line]) -> Iterator[list[Line]]:
    """Yield the lines between gaps. An underlined first line is marked as a heading."""
    paragraph: list[Line] = []
    for line in lines:
        is_table = "|" in line.text  # Its rules part nothing.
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
        and (following.is_annotated or is_row(following.line))
    }


def _may_be_listed(item: Item, found: Collection[str], has_digits: bool) -> bool:
    """Tell whether a line is anything but a row, a count or a marked heading."""
    line = item.line
    is_count = not (has_digits or any(map(str.isalpha, line.text)))
    if is_row(line) or is_count:
        return False
    is_marked = line.is_underlined or entries.MARKED_HEADING.fullmatch(line.text)
    if SECTION.fullmatch(line.text) and len(line.text.split()) == 2:  # Week 1
        return line.text in found
    return not is_marked or is_borne_out(item.entries, found)


def _without_stray_text(item: Item, found: Collection[str]) -> Item:
    """Take <br> out of otter, <br>, emu. The rest stays only if it has a found word."""
    kept = [e for e in item.entries if e in found or not _STRAY.search(e)]
    if len(kept) == len(item.entries):
        return item
    is_list = any(len(entry) >= SHORTEST_TELLING and entry in found for entry in kept)
    return item._replace(entries=kept if is_list else [], is_whole=False)


def _repeats(part: list[Item], earlier: list[Item]) -> bool:
    known = {entry.casefold() for item in earlier for entry in item.entries}
    return all(entry.casefold() in known for item in part for entry in item.entries)


def _shared_case(words: list[str]) -> Callable[[str], bool] | None:
    """Return the test for the letter case that two or more words are all in."""
    for case in (str.islower, str.isupper):
        if len(words) > 1 and all(map(case, words)):
            return case
    return None


class _Habits:
    """How the lines that the grid bears out are typed. Others are judged by that."""

    def __init__(self, items: list[Item], found: Collection[str]) -> None:
        proven = [item for item in items if is_borne_out(item.entries, found)]
        # An answer key repeats the list, so it counts only where there is no list.
        proven = [item for item in proven if not item.is_annotated] or proven
        words = [entry for item in proven for entry in item.entries if entry in found]
        self._found = found
        self._has_plain_line = any(i.entries and not i.is_annotated for i in items)
        self._proven_lines = {item.line.number for item in proven}
        self._proven_words = set(words)
        self._is_annotated = any(item.is_annotated for item in proven)
        self._has_labels = any(item.label for item in proven)
        self._most_spaces = max((word.count(" ") for word in words), default=0)
        self._case = _shared_case(words)

    def list_in(self, paragraph: list[Item]) -> list[Item]:
        """Return a paragraph's proven lines, and those that are like them."""
        proven = [n for n, item in enumerate(paragraph) if self._is_proven(item)]
        between_proven = range(proven[0], proven[-1] + 1) if proven else range(0)
        filled_lines = sum(bool(item.entries) for item in paragraph)
        is_remark = not proven and filled_lines < _SHORTEST_ABSENT_LIST

        def belongs(index: int, item: Item) -> bool:
            if self._is_proven(item):
                return True
            if index in between_proven:
                return self._fits_between(item)
            return self._fits_outside(item, is_remark)

        return [x for n, x in enumerate(paragraph) if x.entries and belongs(n, x)]

    def is_heading(self, first: Item, rest: list[Item]) -> bool:
        """Tell whether the first line of the list is really its heading."""
        if len(first.entries) > 1 or self._is_proven(first) or first.label:
            return False
        text, rest = first.entries[0], rest[:SAMPLE]
        if entries.HEADING.fullmatch(text):
            return True
        if text != first.line.text:  # It has a bullet or quotes, as an entry would.
            return False
        if not any(item.line.text.startswith(item.entries[0]) for item in rest):
            return True  # pets / - cat / - dog
        if not self._proven_lines:
            return False
        if len(rest[0].entries) > 2:
            return True  # pets / cat, dog, owl
        others = [entry for item in rest for entry in item.entries]
        is_capitalised = text[0].isupper() and not text.isupper()
        # Pets / CAT / DOG
        return is_capitalised and len(others) > 1 and "".join(others).isupper()

    def _is_proven(self, item: Item) -> bool:
        if item.is_annotated and not self._is_annotated:
            # After cat / dog, the line owl (a bird) is a word; cat (0, 0) is a key.
            spellings = " ".join(item.entries).split() + item.entries
            is_new = self._proven_words.isdisjoint(spellings)
            return is_new and len(item.entries) == 1 and item.entries[0] in self._found
        return item.line.number in self._proven_lines

    def _fits_between(self, item: Item) -> bool:
        """Tell whether a line between two of the list is an entry. Nearly all are."""
        if item.is_sentence and _most_spaces(item) > 1:  # St. Bernard. is no sentence.
            return False
        if not self._proven_lines:
            return self._fits_without_evidence(item)
        is_key = item.is_annotated and not self._proven_words.isdisjoint(item.entries)
        return not is_key

    def _fits_outside(self, item: Item, is_remark: bool) -> bool:
        """Tell whether a line before or after the list, say cat / dog, is more of it.

        It `is_remark` if it stands in a short paragraph of its own.
        """
        if item.is_sentence:  # Have fun.
            return False
        if not self._proven_lines:
            return self._fits_without_evidence(item)
        if item.is_annotated != self._is_annotated:  # by me - 2026
            return False
        if _ADDRESS.search(item.line.text):
            return False
        is_setting = item.label and len(item.entries) == 1  # level: easy
        if is_setting and (is_remark or not self._has_labels):
            return False
        was_split_at_spaces = len(entries.split(item.line.text)) == 1
        if was_split_at_spaces and len(item.entries) > LONGEST_PHRASE:
            is_one_case = len(set(map(str.islower, item.entries))) == 1
            return is_one_case and not is_remark  # emu yak eel hen
        spaces = _most_spaces(item)
        if spaces and self._case and not self._case("".join(item.entries)):
            return False  # Good luck
        usual_spaces = 0 if is_remark else LONGEST_PHRASE - 1
        return spaces <= max(self._most_spaces, usual_spaces)

    def _fits_without_evidence(self, item: Item) -> bool:
        """With no word in the grid, take every line but a key beside a plain list."""
        return not (item.is_annotated and self._has_plain_line)


def _most_spaces(item: Item) -> int:
    return max(entry.count(" ") for entry in item.entries)
