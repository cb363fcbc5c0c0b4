"""A list with a term and its meaning on each line. In examples, / is a line end."""

from __future__ import annotations

import re
from typing import NamedTuple

from wordgrid.lists import entries
from wordgrid.lists.columns import evidence, is_heading, names_in
from wordgrid.lists.list_lines import (
    REMARK,
    SECTION,
    ListLine,
    Reading,
    Record,
    Request,
    is_prose,
    may_be_a_term,
    terms_in,
    without_emphasis,
)

_IN_BOLD = re.compile(
    r"(?P<stars>\*\*|__)(?P<term>[^*_]{1,80}?):?(?P=stars)"  # **otter** or **otter:**
    r"\s*(?P<mark>(?:\([^()]{1,12}\)\s*)?[-–—:=]*)\s*(?P<meaning>\S.*)"
)
_PLAIN = re.compile(
    r"(?P<term>(?:\([^()]{0,40}\)|[^,;\t|()]){1,80}?)"  # otter, or otter (n., m.)
    r"(?P<mark>[:：]\s*|\s?[—–]\s?|\s?-+\s|\s=\s"  # otter: it, otter—it or otter - it
    r"|\s\([^()]{1,12}\)\s(?![-–—=:\s])"  # otter (n.) it
    r"|(?<![.)]) {2,}(?![-–—=:\s]))"  # a wide gap
    r"\s*(?P<meaning>\S.*)"
)
_LINES_PER_RECORD = 3  # at most, where meanings are wrapped


class _Pair(NamedTuple):
    """A line, cut at its first mark."""

    term: str
    mark: str
    meaning: str
    is_bold: bool


def read(lines: list[ListLine], request: Request) -> Reading | None:
    """Return a glossary's records, if most lines are a term and its meaning."""
    lines = _with_meanings_beside(lines)
    pairs = [_pair(line.text) for line in lines]
    if not _is_glossary(lines, pairs, request):
        return None
    is_swapped = _is_swapped([pair for pair in pairs if pair], request)

    records: list[Record] = []
    left_out = []
    last_pair = max(index for index, pair in enumerate(pairs) if pair)
    for index, (line, pair) in enumerate(zip(lines, pairs)):
        is_header = pair and is_heading(pair.term) and is_heading(pair.meaning)
        is_title = not (pair or records or line.is_item or line.text.islower())
        is_afterword = index > last_pair and line.number > lines[index - 1].number + 1
        if is_header or is_title or is_afterword:
            left_out.append(line.text)
        elif pair or _is_bare_term(line):
            term, meaning = (pair.term, pair.meaning) if pair else (line.text, "")
            if pair and is_swapped:
                term, meaning = meaning, term
            meaning = without_emphasis(meaning)
            left_out += REMARK.findall(term + pair.mark if pair else term)
            records += [Record(each, meaning, line.number) for each in terms_in(term)]
        elif records and line.number == lines[index - 1].number + 1:  # It was wrapped.
            meaning = f"{records[-1].meaning} {line.text}".strip()
            records[-1] = records[-1]._replace(meaning=meaning)
        else:
            left_out.append(line.text)
    example = records[0].term[:40] if records else ""
    note = (
        f"took terms such as {example!r}, and left their meanings out of the grid; "
        f"--column {1 if is_swapped else 2} swaps the two"
    )
    return Reading(records, [note], left_out)


def _is_swapped(pairs: list[_Pair], request: Request) -> bool:
    """Tell whether the words are on the right, by the user's word or by the grid."""
    if request.column:
        if names_in(request.column) not in (["1"], ["2"], ["1", "2"], ["2", "1"]):
            cause = "this list has only the columns 1 and 2"
            raise ValueError(f"--column {request.column}: {cause}")
        return request.column.startswith("2")
    on_left = evidence([pair.term for pair in pairs], request.found)
    return evidence([pair.meaning for pair in pairs], request.found) > on_left


def sides(text: str) -> list[str]:
    """Return a line's term and its meaning, or else just the line."""
    pair = _pair(text)
    return [pair.term, pair.meaning] if pair else [text]


def doubt(lines: list[ListLine]) -> str:
    """Return a note for lines that were read as words, but could be a glossary."""
    marks = [
        pair.mark.strip()
        for line in lines
        if (pair := _pair(line.text))
        and (pair.mark.strip() or len(terms_in(line.text)) > 1)
    ]
    if len(marks) < 2 or len(marks) <= len(lines) / 2:
        return ""
    mark = repr(marks[0]) if marks[0] else "the gap"
    return f"took what follows {mark} for words, not meanings; --column 1 leaves it out"


def _with_meanings_beside(lines: list[ListLine]) -> list[ListLine]:
    """Join otter / a river animal / heron / a tall bird, if every line takes turns."""
    terms, meanings = lines[0::2], lines[1::2]
    take_turns = (
        len(terms) == len(meanings) > 1
        and not any(is_prose(line.text) or _pair(line.text) for line in terms)
        and all(is_prose(line.text) and not line.is_item for line in meanings)
    )
    if not take_turns:
        return lines
    return [a._replace(text=f"{a.text}: {b.text}") for a, b in zip(terms, meanings)]


def _is_glossary(
    lines: list[ListLine], pairs: list[_Pair | None], request: Request
) -> bool:
    found = [pair for pair in pairs if pair]
    if request.expects_columns and len(found) > len(lines) / 2:
        return True
    if request.column:
        return False
    meanings = [pair for pair in found if _has_meaning(pair)]
    bare = [
        line for line, pair in zip(lines, pairs) if not pair and _is_bare_term(line)
    ]
    is_clear = len(meanings) > 1 or any(map(_is_plain_alone, meanings))
    outnumbers_bare = len(meanings) >= max(len(bare), len(lines) / _LINES_PER_RECORD)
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
    """Tell otter: a sleek, brown animal from Pets: cat, dog, and from cat - dog."""
    pieces = terms_in(pair.meaning)
    has_prose = any(map(is_prose, pieces))
    if len(pieces) > 1:
        phrases = sum(" " in piece for piece in pieces)
        return (has_prose and is_prose(pieces[0])) or phrases > len(pieces) / 2
    if pair.is_bold:
        return True
    # Both red fox   barn owl and cat (pet) dog (pal) are two terms.
    if not pair.mark.strip() or "(" in pair.mark:
        return has_prose
    is_spaced_dash = entries.DASH.fullmatch(pair.mark)
    return " " in pair.meaning or not is_spaced_dash


def _is_plain_alone(pair: _Pair) -> bool:
    """Tell whether one line makes a glossary: otter: a pet does, Pets: cat dog not."""
    return pair.is_bold or bool(re.match(r"(?i)(an?|to) ", pair.meaning))


def _is_bare_term(line: ListLine) -> bool:
    """Tell a term without a meaning from a remark, or from the rest of a meaning."""
    return line.is_item or (may_be_a_term(line.text) and not line.is_indented)
