"""Read a teacher's list as records, each a term and perhaps its meaning.

The list's form is decided as a whole, and then every line is read that way:

    table       otter,a river animal
    glossary    otter - a river animal
    lines       water vole
    words       otter, heron, newt

The teacher may name it, or one of those in `stacked`. Otherwise a note says which was
taken. `solve` has a grid to judge by instead, and so calls the steps one at a time.
"""

from __future__ import annotations

import re
from collections import Counter
from itertools import groupby

from wordgrid.common.console import Notes, abridged
from wordgrid.lists import (
    entries,
    from_json,
    glossaries,
    json_lists,
    list_lines,
    stacked,
    tables,
)
from wordgrid.lists.list_lines import (
    FORMS,
    GLOSSARY,
    HEADINGS,
    LINES,
    PAIRS,
    TABLE,
    WORDS,
    ListLine,
    Reading,
    Record,
    Request,
    check_lengths,
)

_MOST_QUOTED, _LONGEST_QUOTED = 20, 40  # pieces that were left out, and characters
LONGEST_PHRASE = 3  # words in the usual phrase: great white shark
# Phrases are full of these, and a list of words to be hidden is not.
_JOINING_WORD = re.compile(r"(?i)\b(the|your|for|with|out|and|\w\w?)\b")


def read(text: str, request: Request, notes: Notes) -> list[Record]:
    """Return a list's records, and note how it was read."""
    check_lengths(text)
    data = json_lists.parsed(text)
    if data is not None:
        if request.form:
            raise ValueError(f"--form {request.form}: the list is JSON, and needs none")
        reading = from_json.read(data, text, request)
    else:
        reading = _with_one_term_to_a_clue(_in_its_form(text, request))
        if reading.records and not request.form and _is_worth_telling(reading):
            notes.add(_guess(reading))
    for note in reading.notes:
        notes.add(note)
    if reading.left_out:
        quoted = [_quoted(part) for part in reading.left_out]
        notes.add(f"left out {abridged(list(dict.fromkeys(quoted)), _MOST_QUOTED)}")
    return reading.records


def in_columns(text: str, request: Request) -> Reading | None:
    """Return the reading of a table or a glossary, if a text is one."""
    lines, headings = list_lines.without_headings(text)
    if request.form:
        forms = [request.form]
    else:
        forms = [TABLE] if tables.is_markdown(text) else [GLOSSARY, TABLE]
    reading = None
    if GLOSSARY in forms:
        reading = glossaries.read(list_lines.without_numbers(lines), request)
    if TABLE in forms:
        reading = reading or tables.read(text, lines, request)
    return reading and reading._replace(left_out=headings + reading.left_out)


def _in_its_form(text: str, request: Request) -> Reading:
    if request.form == PAIRS:
        return stacked.pairs(text, request)
    if request.form == HEADINGS:
        return stacked.headings(text, request)
    if request.form not in (LINES, WORDS) and (reading := in_columns(text, request)):
        return reading
    if request.form == TABLE:
        raise ValueError("--form table: the list has no row below its header")
    if request.form == GLOSSARY:
        raise ValueError(
            "--form glossary: no line has a colon, a dash, = or a wide gap"
        )
    return _without_columns(text, request)


def _with_one_term_to_a_clue(reading: Reading) -> Reading:
    """Take see, of see, saw, seen. The clue for all three is no clue for saw."""
    records, notes = [], []
    for (meaning, line), group in groupby(
        reading.records, lambda x: (x.meaning, x.line)
    ):
        first, *others = group
        records += [first] if meaning else [first, *others]
        if meaning and others:
            notes.append(f"{first.term!r} on line {line}")
    several = (
        [f"of several terms for one clue, took {abridged(notes, 5)}"] if notes else []
    )
    return reading._replace(records=records, notes=reading.notes + several)


def _is_worth_telling(reading: Reading) -> bool:
    """Tell whether a guess could be wrong. With a word on each line it cannot."""
    lines = Counter(
        x.line for x in reading.records for _ in f"{x.term} {x.meaning}".split()
    )
    return reading.form in (TABLE, GLOSSARY) or sum(n > 1 for n in lines.values()) > 1


def _guess(reading: Reading) -> str:
    """Return the note that shows which form was taken, and what came of it."""
    how_many = list_lines.counted_entries(len(reading.records))
    longest = max(reading.records, key=lambda record: len(record.term))
    first, longest_shown = (
        _quoted(term) + (f" with the clue {_quoted(meaning)}" if meaning else "")
        for term, meaning, _ in (reading.records[0], longest)
    )
    others = ", ".join(form for form in FORMS if form != reading.form)
    swap = "; --column 2 swaps the sides" if reading.form == GLOSSARY else ""
    return (
        f"took the form {reading.form!r}: {how_many}, starting with {first}; "
        f"the longest is {longest_shown}; --form may be {others}{swap}"
    )


def _quoted(text: str) -> str:
    return repr(text.strip()[:_LONGEST_QUOTED])


def possible_terms(line: str) -> list[str]:
    """Return whatever could be a term on a line, in a list of any form."""
    text = list_lines.without_number(line)
    return [
        term for side in glossaries.sides(text) for term in list_lines.terms_in(side)
    ]


# --- A run of words, or a term on each line


def _without_columns(text: str, request: Request) -> Reading:
    if request.column:
        cause = "the list was read without columns; --form names a form that has some"
        raise ValueError(f"--column {request.column}: {cause}")
    lines, headings = list_lines.without_headings(text)
    lines, title = list_lines.without_title(list_lines.without_numbers(lines))
    reading = _terms(lines, request.form)
    return reading._replace(left_out=headings + title + reading.left_out)


def _terms(lines: list[ListLine], form: str | None) -> Reading:
    """Read every entry as a term. A label or a remark in brackets is left out."""
    records, notes = [], []
    left_out: list[str] = []
    for line in lines:
        label, rest = entries.labelled(line.text)
        remarks = list_lines.REMARK.findall(rest)
        left_out += filter(None, [label, *remarks])
        if form == LINES:
            terms = entries.whole(list_lines.REMARK.sub("", rest))
        else:
            terms = list_lines.terms_in(rest)
        notes += _part_at_conjunction(terms)
        meaning = remarks[0].strip("( )") if len(terms) == len(remarks) == 1 else ""
        records += [Record(term, meaning, line.number) for term in terms]

    if len({record.line for record in records}) < len(records):
        return Reading(records, notes, left_out, WORDS)
    if form == WORDS or (not form and _do_spaces_part(records, lines)):
        words = [
            Record(word, "", record.line)
            for record in records
            for word in entries.words(record.term)
        ]
        return Reading(words, notes, left_out, WORDS)
    return Reading(records, notes, left_out, LINES)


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


def _do_spaces_part(records: list[Record], lines: list[ListLine]) -> bool:
    """Tell lines of several words from phrases."""
    texts = [record.term for record in records]
    if any(line.is_item for line in lines) or not any(" " in text for text in texts):
        return False
    return len(texts) == 1 or are_wrapped_words(texts)


def are_wrapped_words(texts: list[str]) -> bool:
    """Tell bat ham rat cat / bag had ran, which is words, from lines of phrases."""
    phrases = [text for text in texts if " " in text]
    joined = [text for text in phrases if _JOINING_WORD.search(text)]
    words = " ".join(texts).split()
    is_wrapped = all(" " in text for text in texts[:-1])  # The last may be one word.
    are_long = len(words) > LONGEST_PHRASE * len(phrases)
    is_one_case = len({word[0].isupper() for word in words}) == 1
    return is_wrapped and are_long and is_one_case and len(joined) <= len(phrases) / 2
