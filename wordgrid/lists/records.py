"""Read a teacher's list as records, each a term and perhaps its meaning.

The list's form is decided as a whole, and then every line is read that way:

    a table            otter,a river animal
    a glossary         otter - a river animal
    a run of words     otter, heron, newt
    a term on a line   water vole

There is no grid yet to judge by. So where two forms fit, a note says which was
taken and how to get the other.
"""

from __future__ import annotations

import re

from wordgrid.console import abridged
from wordgrid.lists import (
    entries,
    from_json,
    glossaries,
    json_lists,
    list_lines,
    tables,
)
from wordgrid.lists.list_lines import ListLine, Reading, Record

_MOST_QUOTED, _LONGEST_QUOTED = 20, 40  # pieces that were left out, and characters
_LONGEST_PHRASE = 3  # words in the usual phrase: great white shark
_CONJUNCTION = re.compile(r"(?i)(?:^|\s)(?:and|or|&)\s+")
# Phrases are full of these, and a list of words to be hidden is not.
_JOINING_WORD = re.compile(r"(?i)\b(the|your|for|with|out|and|\w\w?)\b")


def read(text: str, column: str | None = None) -> tuple[list[Record], list[str]]:
    """Return a list's records, and notes on its reading. `column` picks the terms."""
    data = json_lists.parsed(text)
    if data is not None:
        reading = from_json.read(data, text, column)
    else:
        reading = _from_lines(text, column)
    notes = list(reading.notes)
    if reading.left_out:
        quoted = [repr(part.strip()[:_LONGEST_QUOTED]) for part in reading.left_out]
        notes.append(f"left out {abridged(list(dict.fromkeys(quoted)), _MOST_QUOTED)}")
    return reading.records, notes


def _from_lines(text: str, column: str | None) -> Reading:
    lines, headings = list_lines.without_headings(text)
    unnumbered = list_lines.without_numbers(lines)
    reading = glossaries.read(unnumbered, column) or tables.read(text, lines, column)
    if not reading:
        if column not in (None, "1"):
            raise ValueError(f"--column {column}: the list has no columns")
        lines, title = list_lines.without_title(unnumbered)
        reading = _words(lines)
        headings += title
    return reading._replace(left_out=headings + reading.left_out)


# --- A run of words, or a term on each line


def _words(lines: list[ListLine]) -> Reading:
    """Read every entry as a term. A label or a remark in brackets is left out."""
    records, notes = [], []
    left_out: list[str] = []
    for line in lines:
        label, rest = entries.labelled(line.text)
        remarks = list_lines.REMARK.findall(rest)
        left_out += filter(None, [label, *remarks])
        terms = list_lines.terms_in(rest)
        notes += _part_at_conjunction(terms)
        meaning = remarks[0].strip("( )") if len(terms) == len(remarks) == 1 else ""
        records += [Record(term, meaning, line.number) for term in terms]

    has_one_a_line = len({record.line for record in records}) == len(records)
    if has_one_a_line and any(" " in record.term for record in records):
        are_words, note = _do_spaces_part(records, lines)
        notes += filter(None, [note])
        if are_words:
            records = [
                Record(word, "", record.line)
                for record in records
                for word in entries.words(record.term)
            ]
    notes += filter(None, [glossaries.doubt(lines) or tables.doubt(lines)])
    return Reading(records, notes, left_out)


def _part_at_conjunction(terms: list[str]) -> list[str]:
    """Take the "and" out of flag, drum, and cake; return a note if that is in doubt."""
    if len(terms) < 2:
        return []
    last = terms[-1]
    parts = _CONJUNCTION.split(last)
    if len(parts) != 2:
        return []
    if not parts[0]:
        terms[-1] = parts[1]
        return []
    if any(" " in term for term in terms[:-1] + parts):
        return []  # Beside other phrases, salt and pepper is one too.
    terms[-1:] = parts
    return [f"took {last!r} for two words; to keep it whole, give it a line of its own"]


def _do_spaces_part(records: list[Record], lines: list[ListLine]) -> tuple[bool, str]:
    """Tell lines of several words from phrases, with a note if both would fit."""
    texts = [record.term for record in records]
    if any(line.is_item for line in lines):
        return False, ""
    if len(texts) == 1:
        return True, ""
    # In a wrapped list, only the last line may have a single word.
    if not all(" " in text for text in texts[:-1]):
        return False, ""
    phrases = [text for text in texts if " " in text]
    joined = [text for text in phrases if _JOINING_WORD.search(text)]
    words = " ".join(texts).split()
    are_long = len(words) > _LONGEST_PHRASE * len(phrases)
    is_one_case = len({word[0].isupper() for word in words}) == 1
    if are_long and is_one_case and len(joined) <= len(phrases) / 2:
        return (
            True,
            "took spaces to part the words; end each line with a comma to keep phrases",
        )
    if len(phrases) < len(texts):
        return False, ""
    return False, "took each line for one phrase; put commas between words to part them"
