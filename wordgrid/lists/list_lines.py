"""The lines of a teacher's list, less its headings and its numbering."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from wordgrid.common.course_files import funcs
from wordgrid.lists import entries

TABLE, GLOSSARY, LINES, WORDS = "table", "glossary", "lines", "words"
PAIRS, HEADINGS = "pairs", "headings"  # These are never guessed.
FORMS = (TABLE, GLOSSARY, LINES, WORDS, PAIRS, HEADINGS)

MOST_LINES = 30_000  # for 10,000 terms, with meanings that are wrapped
_MOST_LINE_ENDS = 1_000_000  # with the blank ones
_LONGEST_LINE = 4_000_000  # characters; `solve` takes 100,000 words on one
_LONGEST_BARE_TERM = 3  # words; a longer line without a mark is more of a remark

REMARK = re.compile(r"(?<=\w)\s{0,9}\((?=[^()]{0,200}[^\W\d])[^()]{1,200}\)")  # (a pet)
RULE = re.compile(r"[-=|: ]{3,}")  # below a heading, or a Markdown table's header
_CODE = re.compile(r"```|[^=]*=\s*[\[(]$")  # a fence, or words = [
_BOLD = re.compile(r"\*\*[^*]+\*\*")
_BOLD_TERM = re.compile(r"\*\*[^*]+\*\*.*\w")  # **otter** - a **river** animal
_TOO_LONG = re.compile(rf"(?<![^\r\n])[^\r\n]{{{_LONGEST_LINE + 1}}}")
_EMPHASIS = re.compile(
    r"(?<![\w*\\])(?P<mark>\*\*?|__?|`|~~)"  # but not in 2*3*4 or snake_case
    r"(?P<inside>[^\s_].{0,200}?)(?<![\s\\_])(?P=mark)(?![\w*])"
)
_ESCAPE = re.compile(r"\\(?P<sign>[\\`*_{}\[\]()<>#+.!|~-]|(?<=\S.)$)")
_NUMBERED_HEADING = re.compile(r"(?P<word>[^\W\d]+) \d{1,3}")  # Week 1, or Semaine 1
SECTION = re.compile(r"(?i)(week|unit|lesson|list|chapter|day|set|group|level) \d+\b.*")
_COUNTER = re.compile(
    r"(?P<number>\d{1,3}) {0,3}[-–:]? +(?=\S)"  # 1 flag, or 1 - flag
    r"|\(?(?P<letter>[A-Za-z])[.)] +(?=\S)"  # a) flag
)
_ARTICLE = re.compile(r"(?i)(an?|the|to) ")


class ListLine(NamedTuple):
    """A line that holds a letter or a digit."""

    number: int
    text: str  # less spaces and separators at its ends
    indent: int = 0
    is_item: bool = False  # whether a bullet, a number or a last comma sets it apart


class Record(NamedTuple):
    """A term to hide, its meaning if it has one, and the number of its line."""

    term: str
    meaning: str
    line: int


class Request(NamedTuple):
    """What is known of a list from outside it."""

    column: str | None = None  # as typed after --column
    needs_meanings: bool = False
    found: Collection[str] = ()  # the texts that are in the grid, if there is one
    form: str | None = None  # as typed after --form

    @property
    def expects_columns(self) -> bool:
        """Whether the user has as good as said that there are columns."""
        return bool(self.column) or self.needs_meanings or self.form == TABLE

    @property
    def wants_second_side(self) -> bool:
        """Whether --column swaps the terms and the meanings of a list of just those."""
        typed = "".join((self.column or "1").split())
        if typed not in ("1", "2", "1,2", "2,1"):
            cause = "this list has only the columns 1 and 2"
            raise ValueError(f"--column {self.column}: {cause}")
        return typed.startswith("2")


class Reading(NamedTuple):
    """A list, read in one form."""

    records: list[Record]
    notes: list[str]
    left_out: list[str]
    form: str = ""  # JSON has none.


def counted_entries(count: int) -> str:
    """Return "1 entry" or "2 entries"."""
    return "1 entry" if count == 1 else f"{count:,} entries"


def check_length(number: int, line: str) -> None:
    """Refuse a line that is too long to be part of a list."""
    if len(line) > _LONGEST_LINE:
        cause = f"is longer than the limit of {_LONGEST_LINE:,} characters on a line"
        raise funcs.bad_line(number, line, cause)


def check_lengths(text: str) -> None:
    """Refuse a list that has any such line, or far too many."""
    if max(text.count("\n"), text.count("\r")) > _MOST_LINE_ENDS:
        raise ValueError(f"is past the limit of {_MOST_LINE_ENDS:,} lines")
    if len(text) > _LONGEST_LINE and (line := _TOO_LONG.search(text)):
        check_length(len(text[: line.start() + 1].splitlines()), line[0])


def may_be_a_term(text: str) -> bool:
    """Tell a term that lacks its meaning from a remark, such as Bring a pencil."""
    return text.count(" ") < _LONGEST_BARE_TERM and not text.endswith(".")


def plain_text(text: str) -> str:
    """Return a text less Markdown's marks round a **word**, and its backslashes."""
    if text.isalnum() or not text:
        return text
    for _ in ("inner", "outer"):  # ***word*** has two.
        text = _EMPHASIS.sub(r"\g<inside>", text)
    return _ESCAPE.sub(r"\g<sign>", text)


def as_one(lines: list[ListLine]) -> str:
    """Return the lines of a meaning as one, with semicolons between its bullets."""
    parts: list[str] = []
    for line in lines:
        if parts and entries.LEADER.match(line.text) and parts[-1][-1:].isalnum():
            parts[-1] += ";"
        parts.append(entries.LEADER.sub("", line.text))
    return " ".join(parts).rstrip(",;")


def is_prose(text: str) -> bool:
    """Tell whether a text reads as a meaning does: a pet, or lives in rivers."""
    return text.count(" ") >= 2 or bool(_ARTICLE.match(text))


def terms_in(text: str) -> list[str]:
    """Return a line's entries, less remarks and any full stop that ends it."""
    # Two spaces are a wide gap only beside single ones; else they may be a slip.
    least = 2 if re.search(r"\w \w", text) else 3
    wide_gap = rf"(?<![.)\]*-]) {{{least},}}"
    terms = entries.pieces(re.sub(wide_gap, ",", REMARK.sub("", text)))
    if len(terms) > 1 and terms[-1].count(".") == 1:
        terms[-1] = terms[-1].removesuffix(".")
    return terms


def filled(typed: list[str]) -> list[ListLine]:
    """Return the lines that hold a letter or a digit."""
    lines: list[ListLine] = []
    for number, whole in enumerate(typed, 1):
        if not any(map(str.isalnum, whole)):
            continue
        trimmed = whole.strip(" \t,;")
        if len(lines) == MOST_LINES:
            cause = f"is past the limit of {MOST_LINES:,} lines"
            raise funcs.bad_line(number, trimmed, cause)
        is_item = entries.LEADER.match(trimmed) or whole.rstrip().endswith(",")
        indent = len(whole[: len(whole) - len(whole.lstrip())].expandtabs(4))
        lines.append(ListLine(number, trimmed, indent, bool(is_item)))
    return lines


def without_headings(text: str) -> tuple[list[ListLine], list[str]]:
    """Return the lines that hold entries, and those that are marked as headings."""
    typed = text.splitlines()
    sections = _section_lines(typed)
    lines: list[ListLine] = []
    headings: list[ListLine] = []
    for line in filled(typed):
        below = typed[line.number].strip() if line.number < len(typed) else ""
        is_underlined = not lines and RULE.fullmatch(below) and "|" not in line.text
        is_section = line.number - 1 in sections
        is_heading = is_underlined or is_section or _is_marked(line.text, not lines)
        (headings if is_heading else lines).append(line)
    if not lines:  # If all of them are in bold, say, then those are no headings.
        lines = [line for line in headings if _BOLD.fullmatch(line.text)] or headings
        headings = [line for line in headings if line not in lines]
    return lines, [line.text for line in headings]


def paragraphs(lines: list[ListLine]) -> list[list[ListLine]]:
    """Return the runs of lines that no gap parts."""
    runs: list[list[ListLine]] = []
    for line in lines:
        if runs and runs[-1][-1].number + 1 == line.number:
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs


def _is_marked(text: str, is_at_top: bool) -> bool:
    if _BOLD_TERM.match(text):
        return False
    label, rest = entries.labelled(text)
    # Nouns: is a heading. Further down, otter - it eats these: is a record.
    has_parts = entries.DASH.search(label) or entries.SEPARATOR.search(label)
    is_only_a_label = not rest and (is_at_top or not has_parts)
    is_marked = entries.MARKED_HEADING.fullmatch(text) or _CODE.match(text)
    return bool(is_marked or is_only_a_label)


def _section_lines(typed: list[str]) -> set[int]:
    """Return the indexes of lines such as Week 1, but not of Apollo 11.

    In another language it takes two that start paragraphs, with the same word.
    """
    texts = ["", *(line.strip(" \t,;") for line in typed[: 2 * MOST_LINES]), ""]
    sections, starts = set(), {}
    for index, (above, text, below) in enumerate(zip(texts, texts[1:], texts[2:])):
        if numbered := _NUMBERED_HEADING.fullmatch(text):
            if SECTION.fullmatch(text):
                sections.add(index)
            elif below and not above:
                starts[index] = numbered["word"]
    uses = Counter(starts.values())
    return sections | {index for index, word in starts.items() if uses[word] > 1}


def without_numbers(lines: list[ListLine]) -> list[ListLine]:
    """Take 1, 2, 3 or a), b), c) off the lines, if most of them count up so."""
    counters = [_COUNTER.match(line.text) for line in lines]
    values = [_value(counter) for counter in counters if counter]
    if len(values) < 2 or len(values) <= len(lines) / 2:
        return lines
    # 7 Up and 8 Mile are terms, but a longer list may go on from another page.
    starts_well = values[0] == 1 or len(values) > 2
    counts_up = all(now in (1, last + 1) for last, now in zip(values, values[1:]))
    if not (starts_well and counts_up and max(values) > 1):
        return lines
    return [
        line._replace(text=line.text[counter.end() :], is_item=True)
        if counter
        else line
        for line, counter in zip(lines, counters)
    ]


def without_number(text: str) -> str:
    """Return a line less whatever could be its number, as in 7 Up or a) flag."""
    counter = _COUNTER.match(text)
    return text[counter.end() :] if counter else text


def _value(counter: re.Match[str]) -> int:
    if counter["number"]:
        return int(counter["number"])
    return ord(counter["letter"].lower()) - ord("a") + 1


def without_title(lines: list[ListLine]) -> tuple[list[ListLine], list[str]]:
    """Take off a first line that is a count or a title."""
    if len(lines) < 2 or len(terms_in(lines[0].text)) > 1:
        return lines, []
    first, *rest = lines
    is_count = re.fullmatch(rf"{len(rest)}( \d+)?", first.text)
    says_so = entries.HEADING.fullmatch(first.text)
    is_over_items = not first.is_item and all(line.is_item for line in rest)
    # Autumn spellings // because / friend: a phrase, a gap, and then single words
    is_over_words = (
        " " in first.text
        and rest[0].number > first.number + 1
        and rest[-1].number - rest[0].number == len(rest) - 1
        and not any(" " in line.text for line in rest)
    )
    if is_count or says_so or (len(rest) > 1 and (is_over_items or is_over_words)):
        return rest, [first.text]
    return lines, []
