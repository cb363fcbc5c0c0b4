"""Part of step 3: read each line in the way that the grid bears out."""

from __future__ import annotations

import re
from collections.abc import Collection
from typing import NamedTuple

from wordgrid.lists import entries
from wordgrid.solve.reading.decoration import Line

_CONJUNCTION = re.compile(r"(?i)(?:^|\s)(?:and|or|&)\s")
_SENTENCE_END = re.compile(r"""[.!?…。]["')*]*$|[^\W\d]{3}[.!?] \w+ \w""")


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


def is_borne_out(listed: list[str], found: Collection[str]) -> bool:
    """Tell whether enough of some entries are in the grid to show they are words."""
    # The shortest words are in any grid, so longer ones decide if there are any.
    telling = [entry for entry in listed if len(entry.strip(".")) > 2] or listed
    hits = sum(entry in found for entry in telling)
    has_prose = any(e.count(" ") > 2 and e not in found for e in telling)
    return 2 * hits > len(telling) if has_prose else 3 * hits >= len(telling) > 0


def items_of(paragraph: list[Line], found: Collection[str], spaces: bool) -> list[Item]:
    """Return a paragraph's entries. `spaces` says that every space parts two."""
    halves = [entries.labelled(line.text) for line in paragraph]
    before = sum(label in found for label, rest in halves if rest)
    rests = (entries.split(rest) for label, rest in halves if label)
    after = sum(is_borne_out(_words(listed), found) for listed in rests)
    read = [
        _item(line, label, rest, found, labels_are_words=before > after)
        for line, (label, rest) in zip(paragraph, halves)
    ]
    read = [_restored(_by_columns(item, found), found) for item in read]
    loose = [item for item in read if _is_loose(item, found)]
    others = [item for item in read if item.entries and not item.is_sentence]
    if len(loose) >= sum(bool(item.line.bare) for item in others):
        spaces = spaces or _spaces_separate(loose, found)
    loose_lines = {item.line.number for item in loose}
    return [
        item._replace(entries=_words(item.entries))
        if item.line.number in loose_lines and (spaces or _is_all_words(item, found))
        else item
        for item in read
    ]


def _words(listed: list[str]) -> list[str]:
    return [w for e in listed for w in (entries.words(e) if " " in e else [e])]


def _item(
    line: Line, label: str, rest: str, found: Collection[str], labels_are_words: bool
) -> Item:
    if line.text.isalpha():
        return Item(line, [line.text])
    if label and rest and labels_are_words:
        return Item(line, entries.heads(line.text), is_annotated=True)
    listed = entries.split(rest)
    if entries.is_annotated(rest) and not is_borne_out(listed, found):
        # A direction may follow each word, as in CAT NE (1, 2).
        heads = entries.heads(rest)
        firsts = [head if head in found else head.split()[0] for head in heads]
        is_better = sum(f in found for f in firsts) > sum(h in found for h in heads)
        return Item(line, firsts if is_better else heads, label, is_annotated=True)
    if len(listed) > 1 and listed[-1] not in found:
        last = [part.strip() for part in _CONJUNCTION.split(listed[-1]) if part]
        if all(part in found for part in last):
            listed[-1:] = last
    return Item(line, listed, label)


def _by_columns(item: Item, found: Collection[str]) -> Item:
    """Split at wide gaps, unless the gap lies within a phrase."""
    listed = []
    for entry in item.entries:
        parts = entries.columns(entry) if "  " in entry else [entry]
        hits = sum(part in found for part in parts)
        are_found = entry not in found and 2 * hits > len(parts)
        listed += parts if "   " in entry or are_found else [entry]
    return item._replace(entries=listed)


def _restored(item: Item, found: Collection[str]) -> Item:
    """Put back any word of the grid that was taken for a label or a clue."""
    if not (item.entries and (item.label or item.is_annotated)):
        return item
    text, held = item.line.text, " ".join(item.entries)
    parts = entries.pieces(entries.BREAK.sub(",", text))
    lost = [part for part in parts if part in found and part[2:] and part not in held]
    is_dashed = len(parts) == len(entries.DASH.findall(text)) + 1
    if is_dashed and (lost or (parts[2:] and "".join(parts).isalpha())):
        return Item(item.line, parts)
    restored = sorted(item.entries + lost, key=text.find) if lost else item.entries
    return item._replace(entries=restored)


def _is_loose(item: Item, found: Collection[str]) -> bool:
    """Tell whether only spaces could part a line's words, and it is not prose."""
    if len(item.entries) != 1 or item.is_annotated:
        return False
    if entries.SEPARATOR.search(entries.labelled(item.line.text)[1]):
        return False
    return not item.is_sentence or _is_all_words(item, found)


def _is_all_words(item: Item, found: Collection[str]) -> bool:
    """Tell whether each of a line's words is in the grid, but not the phrase."""
    (entry,) = item.entries
    if " " not in entry or entry in found:
        return False
    return all(word in found and len(word) > 2 for word in entries.words(entry))


def _spaces_separate(loose: list[Item], found: Collection[str]) -> bool:
    """Tell lines of several words from phrases, by which of them are in the grid."""
    texts = [item.entries[0] for item in loose]
    phrases = [text for text in texts if " " in text]
    if not phrases or any(text in found for text in phrases):
        return False
    listed = _words(phrases)
    hits = sum(word in found for word in listed)
    # In a wrapped list, only the last line may have a single word.
    is_wrapped = all(" " in text for text in texts[:-1])
    is_one_case = len({word[0].isupper() for word in listed}) == 1
    is_long = len(listed) > 3 * len(phrases) and (is_one_case or hits > 0)
    is_likely = 2 * hits >= len(listed) + (len(texts) > 1)
    return (is_long or is_likely) if is_wrapped else (is_long and is_likely)
