"""A list with a term and its meaning on each line. In examples, / is a line end.

A pair is a line cut in two. It is `clear` if it shows that by itself, as Hund - dog
does. The clear pairs give the list's separator, which then cuts Vogel-bird too.
"""

from __future__ import annotations

import re
from collections import Counter
from typing import NamedTuple

from wordgrid.common.console import abridged
from wordgrid.lists import entries
from wordgrid.lists.columns import evidence, is_heading
from wordgrid.lists.list_lines import (
    GLOSSARY,
    REMARK,
    SECTION,
    ListLine,
    Reading,
    Record,
    Request,
    as_one,
    is_prose,
    may_be_a_term,
    plain_text,
    terms_in,
)

_IN_BOLD = re.compile(
    r"(?P<stars>\*\*|__)(?P<term>[^*_]{1,80}?):?(?P=stars)"  # **otter** or **otter:**
    r"\s*(?P<mark>(?:\([^()]{1,12}\)\s*)?[-–—:=]*)\s*(?P<meaning>\S.*)"
)
_PLAIN = re.compile(
    r"(?P<term>(?:\([^()]{0,40}\)|[^,;\t|()]){1,80}?)"  # otter, or otter (n., m.)
    r"(?P<mark>[:：]\s*|\s?[—–]\s?|\s?-+\s|\s?=\s?"  # otter: it, otter—it, otter - it
    r"|\s\([^()]{1,12}\)\s(?![-–—=:\s])"  # otter (n.) it
    r"|(?<![.)]) {2,}(?![-–—=:\s]))"  # a wide gap
    r"\s*(?P<meaning>\S.*)"
)
# One of these is a list's separator, and then it may have any spacing round it.
_COLON, _EQUALS = re.compile("[:：]"), re.compile("=+>?")
_DASH = re.compile(r"[—–]|\s-+|-+\s|--+")
_HYPHEN = re.compile("-")  # Only a line without a dash is cut here: T-shirt - a top
_GAP = re.compile(r"\t| {2,}")
_BRACKETED = re.compile(r"\([^()]{0,40}\)")  # The colon of otter (pl: otters) is none.
_LINES_PER_RECORD = 3  # at most; the others are passed over
_INDENT = 2  # columns, as one stray space is none


class _Pair(NamedTuple):
    """A line, cut at a mark."""

    term: str
    mark: str
    meaning: str
    is_bold: bool


def read(lines: list[ListLine], request: Request) -> Reading | None:
    """Return a glossary's records, if it is said to be one or most lines look so."""
    lines = list(map(_joined, _grouped(lines)))
    clear_pairs = [_pair(line.text) for line in lines]
    is_named = request.form == GLOSSARY
    if not (is_named or any(clear_pairs)):
        return None
    separator = _separator(lines, [pair for pair in clear_pairs if pair])
    pairs = [_at(separator, x.text, clear) for x, clear in zip(lines, clear_pairs)]
    uncut = [line for line, pair in zip(lines, pairs) if not pair]
    if not (any(pairs) if is_named else _is_glossary(clear_pairs, uncut, request)):
        return None
    is_swapped = _is_swapped([pair for pair in pairs if pair], request)
    outside = _title_and_afterword(lines, pairs, clear_pairs)

    records: list[Record] = []
    left_out, at_hyphens = [], []
    for index, (line, pair) in enumerate(zip(lines, pairs)):
        is_entry = not _is_no_entry(pair) if pair else _is_bare_term(line)
        if index in outside or not is_entry:
            left_out.append(line.text)
            continue
        term, mark, meaning, is_bold = pair or _Pair(line.text, "", "", False)
        if pair and is_swapped:
            term, meaning = meaning, term
        if mark == "-" and not (is_named or is_bold):
            at_hyphens.append(repr(line.text[:40]))
        meaning = plain_text(meaning)
        left_out += REMARK.findall(term + mark)
        records += [Record(each, meaning, line.number) for each in terms_in(term)]
    notes = [f"cut {abridged(at_hyphens, 5)} at the hyphen"] if at_hyphens else []
    return Reading(records, notes, left_out, GLOSSARY)


def _joined(group: list[ListLine]) -> ListLine:
    """Return an entry's lines as one. All but the first are part of its meaning."""
    first, *rest = group
    # Pets / cat / dog is no term and its meaning, however it is indented.
    is_meaning = rest and (is_prose(rest[0].text) or _pair(rest[0].text))
    mark = ": " if is_meaning and not _pair(first.text) else " "
    return first._replace(text=f"{first.text}{mark}{as_one(rest)}".strip())


def _grouped(lines: list[ListLine]) -> list[list[ListLine]]:
    """Return each line with any that are indented below it."""
    groups: list[list[ListLine]] = []
    for line in lines:
        if groups and line.indent >= groups[-1][0].indent + _INDENT:
            groups[-1].append(line)
        else:
            groups.append([line])
    if len(groups) == 1 and not _pair(lines[0].text):  # It is a title, over the list.
        return [lines[:1], *_grouped(lines[1:])]
    # In otter / a river animal / heron / a tall bird, every line takes turns.
    terms, meanings = lines[0::2], lines[1::2]
    take_turns = (
        len(terms) == len(meanings) > 1
        and not any(is_prose(line.text) or _pair(line.text) for line in terms)
        and all(is_prose(line.text) and not line.is_item for line in meanings)
        and not all(_pair(line.text) for line in meanings)
    )
    return list(map(list, zip(terms, meanings))) if take_turns else groups


def _at(
    separator: re.Pattern[str] | None, text: str, clear: _Pair | None
) -> _Pair | None:
    """Cut a line at the separator that most have, so that no entry is missed."""
    if clear and clear.is_bold:
        return clear
    last_resort = _HYPHEN if separator is _DASH else None
    return _cut(text, separator) or clear or _cut(text, last_resort)


def _separator(lines: list[ListLine], clear: list[_Pair]) -> re.Pattern[str] | None:
    """Return the commonest mark's pattern; none for bold type, a gap or (n.)."""
    if not clear:  # Hund-dog, which only --form makes a glossary
        every = (_COLON, _EQUALS, _DASH, _GAP, _HYPHEN)
        return max(every, key=lambda x: sum(bool(_cut(y.text, x)) for y in lines))
    uses = Counter(
        next((x for x in (_COLON, _EQUALS, _DASH) if x.search(pair.mark)), None)
        for pair in clear
    )
    return max(uses, key=uses.__getitem__)


def _cut(text: str, separator: re.Pattern[str] | None) -> _Pair | None:
    text = entries.LEADER.sub("", text)
    unbracketed = _BRACKETED.sub(lambda remark: "x" * len(remark[0]), text)
    mark = separator.search(unbracketed, 1) if separator else None
    if not mark:
        return None
    term, meaning = text[: mark.start()].strip(), text[mark.end() :].strip()
    return _Pair(term, mark[0], meaning, is_bold=False)


def _title_and_afterword(
    lines: list[ListLine], pairs: list[_Pair | None], clear_pairs: list[_Pair | None]
) -> set[int]:
    """Return the indexes of the lines above and below the glossary itself."""
    clear = [index for index, pair in enumerate(clear_pairs) if pair]
    inside = clear or [index for index, pair in enumerate(pairs) if pair]

    def has_gap_above(index: int) -> bool:
        return lines[index].number > lines[index - 1].number + 1

    outside = set()
    for index, line in enumerate(lines[: inside[0]]):
        # Vogel-bird is an entry, but Year-end test, set apart, is a title.
        is_an_entry = pairs[index] and not has_gap_above(index + 1)
        if is_an_entry or line.is_item or line.text.islower():
            break
        outside.add(index)
    return outside | set(filter(has_gap_above, range(inside[-1] + 1, len(lines))))


def _is_no_entry(pair: _Pair) -> bool:
    """Tell whether a line is a header, Word: Meaning, or a heading, Week 1: Rivers."""
    is_header = is_heading(pair.term) and is_heading(pair.meaning)
    return is_header or bool(SECTION.fullmatch(pair.term))


def _is_swapped(pairs: list[_Pair], request: Request) -> bool:
    """Tell whether the words are on the right, by the user's word or by the grid."""
    if request.column:
        return request.wants_second_side
    on_left = evidence([pair.term for pair in pairs], request.found)
    return evidence([pair.meaning for pair in pairs], request.found) > on_left


def sides(text: str) -> list[str]:
    """Return a line's term and its meaning, or else just the line."""
    pair = _pair(text)
    return [pair.term, pair.meaning] if pair else [text]


def _is_glossary(
    clear_pairs: list[_Pair | None], uncut: list[ListLine], request: Request
) -> bool:
    found, line_count = [pair for pair in clear_pairs if pair], len(clear_pairs)
    if request.expects_columns and len(found) > line_count / 2:
        return True
    if request.column:
        return False
    meanings = [pair for pair in found if _has_meaning(pair)]
    bare = sum(map(_is_bare_term, uncut))
    is_clear = len(meanings) > 1 or any(map(_is_plain_alone, meanings))
    outnumbers_bare = len(meanings) >= max(bare, line_count / _LINES_PER_RECORD)
    return is_clear and outnumbers_bare and len(meanings) >= len(found) / 2


def _pair(text: str) -> _Pair | None:
    text = entries.LEADER.sub("", text)
    bold = _IN_BOLD.fullmatch(text)
    match = bold or _PLAIN.fullmatch(text)
    if not match or SECTION.fullmatch(match["term"]):  # Week 1: flag
        return None
    if not any(map(str.isalnum, match["term"])) or match["meaning"].startswith(","):
        return None  # **cat**, **dog**
    return _Pair(match["term"].strip(), match["mark"], match["meaning"], bool(bold))


def _has_meaning(pair: _Pair) -> bool:
    """Tell otter: a sleek, brown animal from Pets: cat, dog."""
    pieces = terms_in(pair.meaning)
    has_prose = any(map(is_prose, pieces))
    if len(pieces) > 1:
        phrases = sum(" " in piece for piece in pieces)
        return (has_prose and is_prose(pieces[0])) or phrases > len(pieces) / 2
    # Both red fox   barn owl and cat (pet) dog (pal) are two terms.
    is_a_weak_mark = not pair.mark.strip() or "(" in pair.mark
    return pair.is_bold or has_prose or not is_a_weak_mark


def _is_plain_alone(pair: _Pair) -> bool:
    """Tell whether one line makes a glossary: otter: a pet does, Pets: cat dog not."""
    return pair.is_bold or bool(re.match(r"(?i)(an?|to) ", pair.meaning))


def _is_bare_term(line: ListLine) -> bool:
    """Tell a term without a meaning from a remark."""
    return line.is_item or may_be_a_term(line.text)
