"""Part of step 3: have `lists` read some lines, and let the grid settle its doubts.

In examples, / is a line end.
"""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import NamedTuple

from wordgrid.lists import entries, list_lines, records
from wordgrid.lists.list_lines import ListLine, Request
from wordgrid.lists.records import LONGEST_PHRASE
from wordgrid.solve.reading.decoration import Line

SHORTEST_TELLING = 3  # letters; a shorter word is in almost any grid by chance
_MOST_BY_CHANCE = 1 / 4  # of a table's other cells may be in the grid
SAMPLE = 100  # items that show how a list is typed

_SENTENCE_END = re.compile(
    r"""[.!?…。]["')*]*$"""  # Good luck!
    r"|[^\W\d]{3}[.!?] \w+ \w"  # Look hard. They go up, but not St. Bernard dog
)


class Item(NamedTuple):
    """A line, and what it would add to the list."""

    line: Line
    entries: list[str]
    label: str = ""  # what came before a colon
    is_annotated: bool = False  # with clues or positions
    is_whole: bool = True  # or else stray text was taken out of it

    @property
    def is_sentence(self) -> bool:
        """Whether it has several words in a row, and ends as a sentence does."""
        is_phrase = any(" " in entry for entry in self.entries)
        return is_phrase and bool(_SENTENCE_END.search(self.line.text))


def probes(line: Line) -> list[str]:
    """Return all that might be a word on a line, under any reading of it."""
    if line.text.isalpha():
        return [line.text]
    if is_row(line):
        return []
    list_lines.check_length(line.number, line.text)
    text = list_lines.plain_text(line.text)
    label, rest = entries.labelled(text)
    possible = entries.split(rest) + entries.split(label)
    if label or entries.is_annotated(text):
        possible += entries.heads(text) + entries.heads(rest) + _every_part(text)
    possible += records.possible_terms(text)
    for phrase in [entry for entry in possible if " " in entry]:
        possible += entries.columns(phrase) + entries.words(phrase)
        possible += entries.at_conjunction(phrase)
    return list(dict.fromkeys(possible))


def is_row(line: Line) -> bool:
    """Tell whether a line is three or more single letters, and so is no entry."""
    return line.is_separated and len(line.row) > 2


def is_borne_out(listed: list[str], found: Collection[str]) -> bool:
    """Tell whether enough of some entries are in the grid to show they are words.

    A third will do, as a list may have absent words. Beside prose it takes most of
    them, since "Look for the cat, dog, and so on" names words too.
    """
    telling = [e for e in listed if len(e.strip(".")) >= SHORTEST_TELLING] or listed
    if not telling:
        return False
    absent = [entry for entry in telling if entry not in found]
    hits = len(telling) - len(absent)
    has_prose = any(entry.count(" ") >= LONGEST_PHRASE for entry in absent)
    return hits > len(telling) / 2 if has_prose else hits >= len(telling) / 3


def in_columns(lines: list[Line], found: Collection[str]) -> list[Item]:
    """Return the items of a table or a glossary, or none if the lines are neither."""
    if len(lines) > list_lines.MOST_LINES // 2 or all(x.text.isalpha() for x in lines):
        return []
    typed, owners = [], {}
    for line in lines:
        if line.is_set_off:
            typed.append("|-|" if line.ruled and "|" in line.text else "")
        typed.append(line.typed)
        owners[len(typed)] = line
    reading = records.in_columns("\n".join(typed), Request(found=found))
    if not reading:
        return []
    terms: dict[int, list[str]] = {number: [] for number in owners}
    for record in reading.records:
        terms[record.line].append(record.term)

    # In | cat | dog |, what looks like a heading or a meaning is in the grid as well.
    cells = {part for line in lines for part in _every_part(line.text)}
    others = cells - {record.term for record in reading.records}
    if sum(_is_telling(cell, found) for cell in others) > _MOST_BY_CHANCE * len(others):
        return []
    return [Item(owners[n], terms[n], is_annotated=bool(terms[n])) for n in owners]


def _is_telling(entry: str, found: Collection[str]) -> bool:
    return entry in found and len(entry.strip(".")) >= SHORTEST_TELLING


def items_of(paragraph: list[Line], found: Collection[str], spaces: bool) -> list[Item]:
    """Return a paragraph's entries. `spaces` says that every space parts two."""
    if items := in_columns(paragraph, found):
        return items
    numbered = [ListLine(line.number, line.text) for line in paragraph]
    items = [
        _with_lost_words(_item(line, own.text, found), found)
        for line, own in zip(paragraph, list_lines.without_numbers(numbered))
    ]

    loose = [item for item in items if _is_loose(item, found)]
    filled_lines = sum(
        bool(item.entries and item.line.bare and not item.is_sentence) for item in items
    )
    if not spaces and len(loose) >= filled_lines:
        spaces = _spaces_separate(loose, found)
    loose_lines = {item.line.number for item in loose}
    for index, item in enumerate(items):
        if item.line.number in loose_lines and (spaces or _is_all_words(item, found)):
            items[index] = item._replace(entries=_single_words(item.entries))
    return items


def _single_words(listed: list[str]) -> list[str]:
    words = []
    for entry in listed:
        words += entries.words(entry) if " " in entry else [entry]
    return words


def _every_part(text: str) -> list[str]:
    """Return a line's pieces, with its label and its remarks among them."""
    return entries.pieces(entries.BREAK.sub(",", text))


def _item(line: Line, text: str, found: Collection[str]) -> Item:
    """Return a line's item, given its text less any number that it surely has."""
    if text.isalpha():
        return Item(line, [text])
    if line.text in found:  # 7 Up
        text = line.text
    elif _is_telling(list_lines.without_number(text), found):
        text = list_lines.without_number(text)
    label, rest = entries.labelled(text)
    listed = entries.split(rest)
    if label in found and rest and not is_borne_out(_single_words(listed), found):
        return Item(line, entries.heads(text), is_annotated=True)  # cat: a pet
    if entries.is_annotated(rest) and not is_borne_out(listed, found):
        return Item(line, _heads(rest, found), label, is_annotated=True)
    return Item(line, _without_conjunction(_by_gaps(listed, found), found), label)


def _by_gaps(listed: list[str], found: Collection[str]) -> list[str]:
    """Split at three spaces, and at two unless they are a slip within a phrase."""
    result = []
    for entry in listed:
        parts = entries.columns(entry) if "  " in entry else [entry]
        hits = sum(part in found for part in parts)
        are_words = entry not in found and hits > len(parts) / 2
        result += parts if "   " in entry or are_words else [entry]
    return result


def _heads(text: str, found: Collection[str]) -> list[str]:
    """Return an annotated line's entries, less the direction in CAT NE (1, 2)."""
    heads = entries.heads(text)
    first_words = [head if head in found else head.split()[0] for head in heads]
    return max(heads, first_words, key=lambda words: sum(w in found for w in words))


def _without_conjunction(listed: list[str], found: Collection[str]) -> list[str]:
    """Split the end of cat, owl and dog, but not that of cat, salt and pepper."""
    if len(listed) < 2 or listed[-1] in found:
        return listed
    parts = entries.at_conjunction(listed[-1])
    are_words = len(parts) == 1 or any(part in found for part in parts)
    return listed[:-1] + parts if are_words else listed


def _with_lost_words(item: Item, found: Collection[str]) -> Item:
    """Put back any word of the grid that was taken for a label or a clue."""
    if not (item.entries and (item.label or item.is_annotated)):
        return item
    text, held = item.line.text, " ".join(item.entries)
    parts = _every_part(text)
    lost = [part for part in parts if _is_telling(part, found) and part not in held]
    # "otter - emu - yak" is a list; "otter - it swims" is a word and its clue.
    has_only_dashes = len(parts) == len(entries.DASH.findall(text)) + 1
    are_several_words = len(parts) >= 3 and "".join(parts).isalpha()
    if has_only_dashes and (lost or are_several_words):
        return Item(item.line, parts)
    if lost:
        return item._replace(entries=sorted(item.entries + lost, key=text.find))
    return item


def _is_loose(item: Item, found: Collection[str]) -> bool:
    """Tell whether only spaces could part a line's words, and it is not prose."""
    if len(item.entries) != 1 or item.is_annotated:
        return False
    _, rest = entries.labelled(item.line.text)
    if entries.SEPARATOR.search(rest):
        return False
    return not item.is_sentence or _is_all_words(item, found)


def _is_all_words(item: Item, found: Collection[str]) -> bool:
    """Tell whether each of a line's words is in the grid, but not the phrase."""
    (entry,) = item.entries
    if " " not in entry or entry in found:
        return False
    words = entries.words(entry)
    return all(_is_telling(word, found) for word in words)


def _spaces_separate(loose: list[Item], found: Collection[str]) -> bool:
    """Tell cat dog owl / emu yak, which is words, from barn owl / sea cat."""
    texts = [item.entries[0] for item in loose]
    phrases = [text for text in texts if " " in text]
    if not phrases or any(text in found for text in phrases):
        return False
    words = _single_words(phrases)
    hits = sum(word in found for word in words)
    if len(texts) == 1:
        are_mostly_found = hits >= len(words) / 2
    else:  # Half of each phrase, as in barn owl / sea cat, is not enough.
        are_mostly_found = hits > len(words) / 2
    are_long = len(words) > LONGEST_PHRASE * len(phrases)
    # In a wrapped list, only the last line may have a single word.
    if all(" " in text for text in texts[:-1]):
        return (
            are_mostly_found
            or (are_long and hits > 0)
            or records.are_wrapped_words(texts)
        )
    return are_long and are_mostly_found
