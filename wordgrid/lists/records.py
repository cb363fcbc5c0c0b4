"""Read a teacher's list as records, each a term and perhaps its meaning.

The list's form is decided as a whole, and then every line is read that way:

    a table            otter,a river animal
    a glossary         otter - a river animal
    a run of words     otter, heron, newt
    a term on a line   water vole

Where two forms fit, a note says which was taken and how to get the other. `solve`
has a grid to judge by instead, and so calls the steps here one at a time.
"""

from __future__ import annotations

import re

from wordgrid.console import Notes, abridged
from wordgrid.lists import (
    entries,
    from_json,
    glossaries,
    json_lists,
    list_lines,
    tables,
)
from wordgrid.lists.list_lines import ListLine, Reading, Record, Request, check_lengths

_MOST_QUOTED, _LONGEST_QUOTED = 20, 40  # pieces that were left out, and characters
LONGEST_PHRASE = 3  # words in the usual phrase: great white shark
# Phrases are full of these, and a list of words to be hidden is not.
_JOINING_WORD = re.compile(r"(?i)\b(the|your|for|with|out|and|\w\w?)\b")


def read(text: str, request: Request, notes: Notes) -> list[Record]:
    """Return a list's records, and note how it was read."""
    check_lengths(text)
    data = json_lists.parsed(text)
    if data is not None:
        reading = from_json.read(data, text, request)
    else:
        reading = in_columns(text, request) or _without_columns(text, request)
    for note in reading.notes:
        notes.add(note)
    if reading.left_out:
        quoted = [repr(part.strip()[:_LONGEST_QUOTED]) for part in reading.left_out]
        notes.add(f"left out {abridged(list(dict.fromkeys(quoted)), _MOST_QUOTED)}")
    return reading.records


def in_columns(text: str, request: Request) -> Reading | None:
    """Return the reading of a table or a glossary, if a text is one."""
    lines, headings = list_lines.without_headings(text)
    reading = None
    if not tables.is_markdown(text):
        reading = glossaries.read(list_lines.without_numbers(lines), request)
    reading = reading or tables.read(text, lines, request)
    return reading and reading._replace(left_out=headings + reading.left_out)


def possible_terms(line: str) -> list[str]:
    """Return whatever could be a term on a line, in a list of any form."""
    text = list_lines.without_number(line)
    return [
        term for side in glossaries.sides(text) for term in list_lines.terms_in(side)
    ]


def _without_columns(text: str, request: Request) -> Reading:
    if request.column not in (None, "1"):
        raise ValueError(f"--column {request.column}: the list has no columns")
    lines, headings = list_lines.without_headings(text)
    lines, title = list_lines.without_title(list_lines.without_numbers(lines))
    reading = _words(lines)
    return reading._replace(left_out=headings + title + reading.left_out)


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
    parts = entries.at_conjunction(last)
    if len(parts) == 1:
        terms[-1:] = parts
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
    if are_wrapped_words(texts):
        return (
            True,
            "took spaces to part the words; end each line with a comma to keep phrases",
        )
    if not all(" " in text for text in texts):
        return False, ""
    return False, "took each line for one phrase; put commas between words to part them"


def are_wrapped_words(texts: list[str]) -> bool:
    """Tell bat ham rat cat / bag had ran, which is words, from lines of phrases."""
    phrases = [text for text in texts if " " in text]
    joined = [text for text in phrases if _JOINING_WORD.search(text)]
    words = " ".join(texts).split()
    is_wrapped = all(" " in text for text in texts[:-1])  # The last may be one word.
    are_long = len(words) > LONGEST_PHRASE * len(phrases)
    is_one_case = len({word[0].isupper() for word in words}) == 1
    return is_wrapped and are_long and is_one_case and len(joined) <= len(phrases) / 2
