"""Lists that have each meaning below its term. In examples, / is a line end.

pairs       CPU / central processor / RAM / working memory
headings    **Otter** / - A sleek animal / ## Heron / A tall bird

Neither can be told from a plain list with a title, so they are only read on request.
"""

from __future__ import annotations

import re
from typing import NamedTuple

from wordgrid.common.course_files import funcs
from wordgrid.lists import entries, list_lines
from wordgrid.lists.list_lines import (
    ListLine,
    Reading,
    Record,
    Request,
    as_one,
    plain_text,
)

_HASHES = re.compile(r"(?P<mark>#{1,6}) *(?P<term>[^#].*)(?P<rest>)")  # ## Otter
_BOLD = re.compile(
    r"(?P<mark>\*\*|__)(?P<term>[^*_]+)(?P=mark)"  # **Otter**
    r"[-–—:= ]*(?P<rest>.*)"  # and perhaps the start of its meaning
)
_FENCE = re.compile(r"(?ms)^[ \t]*(```|~~~).*?^[ \t]*\1")  # and the code within it


class _Entry(NamedTuple):
    """A term's line, and the lines of its meaning."""

    line: ListLine
    below: list[ListLine]
    mark: str = ""  # that makes the line a heading, such as ##


def pairs(text: str, request: Request) -> Reading:
    """Return the records of lines that take turns: a term, and then its meaning."""
    paragraphs = list_lines.paragraphs(list_lines.filled(text.splitlines()))
    left_out = []
    if all(len(paragraph) == 1 for paragraph in paragraphs):  # It is double-spaced.
        paragraphs = [[line for (line,) in paragraphs]]
    elif len(paragraphs[0]) == 1:  # a title
        left_out.append(paragraphs.pop(0)[0].text)

    found = []
    for paragraph in paragraphs:
        lines = iter(paragraph)
        for line in lines:
            if line.text.startswith("#") or list_lines.SECTION.fullmatch(line.text):
                left_out.append(line.text)
            elif meaning := next(lines, None):
                found.append(_Entry(line, [meaning]))
            else:
                cause = "is left over; --form pairs needs two lines for each entry"
                raise funcs.bad_line(line.number, line.text, cause)
    return _reading(found, left_out, request)


def headings(text: str, request: Request) -> Reading:
    """Return the records of headings, each with the paragraph below as its meaning."""
    found: list[_Entry] = []
    left_out = []
    typed = _FENCE.sub(lambda code: "\n" * code[0].count("\n"), text).splitlines()
    for line in list_lines.filled(typed):
        below = found[-1].below if found else []
        follows_a_heading = bool(found) and not below
        continues = bool(below) and below[-1].number + 1 == line.number
        if entry := _heading(line, follows_a_heading):
            found.append(entry)
        elif follows_a_heading or continues:
            below.append(line._replace(text=typed[line.number - 1].strip()))
        else:
            left_out.append(line.text)
    if not found:
        raise ValueError("--form headings: no line is like **Otter** or ## Otter")

    terms = []
    for index, entry in enumerate(found):
        if _is_title(found, index):
            left_out += [line.text for line in (entry.line, *entry.below)]
        else:
            terms.append(entry)
    return _reading(terms, left_out, request)


def _heading(line: ListLine, follows_a_heading: bool) -> _Entry | None:
    """Return the entry that a line starts, if it starts one."""
    text = entries.LEADER.sub("", line.text)
    heading = _HASHES.fullmatch(text) or _BOLD.fullmatch(text)
    if not heading:
        return None
    rest = heading["rest"]
    is_a_bullet = line.is_item and not line.text[0].isdigit()
    if rest and (is_a_bullet or follows_a_heading):  # - **Food:** fish
        return None
    below = [ListLine(line.number, rest)] if rest else []
    return _Entry(line._replace(text=heading["term"]), below, heading["mark"])


def _is_title(found: list[_Entry], index: int) -> bool:
    """Tell whether a heading stands over others, as # Rivers does over ## Otter."""
    entry = found[index]
    if index + 1 == len(found) or found[index + 1].mark == entry.mark:
        return False
    has_deeper_below = found[index + 1].mark.startswith(entry.mark)
    return has_deeper_below or entry.mark == "#" or not entry.below


def _reading(found: list[_Entry], left_out: list[str], request: Request) -> Reading:
    is_swapped = request.wants_second_side
    lines = list_lines.without_numbers([entry.line for entry in found])
    records = []
    for line, entry in zip(lines, found):
        term, meaning = (plain_text(as_one(x)) for x in ([line], entry.below))
        term = term.rstrip(":：")
        if is_swapped and meaning:
            term, meaning = meaning, term
        left_out += list_lines.REMARK.findall(term)
        records += [Record(x, meaning, line.number) for x in list_lines.terms_in(term)]
    return Reading(records, [], left_out)
