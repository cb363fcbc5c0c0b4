"""Split a teacher's list into its entries. There is no grid yet to judge them by."""

from __future__ import annotations

import re

from wordgrid.console import abridged
from wordgrid.lists import entries, json_lists

_CLUED = re.compile(r"((?:(?!\s[-–—]\s)[^,;:])*\w)\s[-–—]\s((?:(?!\s[-–—]\s).)+)")
_CODE = re.compile(r"```|.*=\s*[\[(]$")
_REMARK = re.compile(r"(?<=\w)\s*\([^()]*[^\W\d][^()]*\)")


def read(text: str) -> tuple[list[str], list[str]]:
    """Return a list's entries, and a note on whatever else it holds."""
    if (data := json_lists.parsed(text)) is not None:
        values = json_lists.values(data)
        arrays = [words for value in values for words in json_lists.string_lists(value)]
        listed = max(arrays[: json_lists.MOST_CANDIDATES], key=len, default=[])
        for count, entry in enumerate(listed):
            entries.check(1, entry, count)
        others = " ".join(re.findall(r"\w+", str(data)))
        is_whole = others == " ".join(re.findall(r"\w+", " ".join(listed)))
        return listed, [] if is_whole else ["left out all but one list of the JSON"]

    lines, left_out = _without_headings(text)
    clued = list(map(_CLUED.fullmatch, lines))
    clues = [match[2] for match in clued if match and " " in match[2]]
    if 2 * len(clues) > len(lines) > 1:  # as in "cat - a pet"
        left_out += [match[2] for match in clued if match]
        lines = [match[1] if match else line for match, line in zip(clued, lines)]
    halves = [entries.labelled(line) for line in lines]
    counts = [len(_split(rest)) for label, rest in halves if label]
    is_glossary = len(counts) > 1 and 2 * counts.count(1) >= len(counts)
    rows = []
    for label, rest in halves:
        kept, other = (label, rest) if label and is_glossary else (rest, label)
        left_out += filter(None, [other, *_REMARK.findall(kept)])
        rows.append(_split(kept))
    listed = [entry for row in rows for entry in row]

    shown = abridged([repr(part.strip()[:40]) for part in left_out], 20)
    notes = [f"left out {shown}"] if left_out else []
    if all(len(row) == 1 for row in rows) and _are_spaced(listed):
        if len(listed) > 1:
            notes.append("took spaces to part the words; use commas to keep phrases")
        listed = [word for entry in listed for word in entries.words(entry)]
    return listed, notes


def _without_headings(text: str) -> tuple[list[str], list[str]]:
    """Return the lines that hold entries, and those that are marked as headings."""
    typed = [line.strip(" \t,;") for line in text.splitlines()]
    lines: list[str] = []
    headings: list[str] = []
    for line, below in zip(typed, [*typed[1:], ""]):
        is_underlined = not lines and re.fullmatch(r"[-=|: ]{3,}", below)
        is_marked = entries.MARKED_HEADING.fullmatch(line) or _CODE.match(line)
        if any(map(str.isalnum, line)):
            is_heading = is_underlined or is_marked or not entries.labelled(line)[1]
            (headings if is_heading else lines).append(line)
    if not lines:  # If all of them are in bold, say, then none is a heading.
        return headings, []
    if len(lines) > 1 and len(_split(lines[0])) == 1:
        first, *rest = lines
        is_count = re.fullmatch(rf"{len(rest)}( \d+)?", first)
        is_over_bullets = list(map(entries.LEADER.match, lines)).count(None) == 1
        is_over_bullets &= len(rest) > 1 and not entries.LEADER.match(first)
        if is_count or is_over_bullets or entries.HEADING.fullmatch(first):
            return rest, [*headings, first]
    return lines, headings


def _split(text: str) -> list[str]:
    """Return a line's entries, less any full stop that ends it."""
    # Two spaces are a wide gap only beside single ones; else they may be a slip.
    gap = r"(?<![.)\]*-]) {2,}" if re.search(r"\w \w", text) else r"(?<![.)\]*-]) {3,}"
    listed = entries.pieces(re.sub(gap, ",", _REMARK.sub("", text)))
    if len(listed) > 1 and listed[-1].count(".") == 1:
        listed[-1] = listed[-1].removesuffix(".")
    return listed


def _are_spaced(lines: list[str]) -> bool:
    """Tell a single line of words, or a wrapped one, from a phrase on each line."""
    words = " ".join(lines).split()
    is_wrapped = all(" " in line for line in lines[:-1])
    is_long = len(words) > 3 * sum(" " in line for line in lines)
    is_one_case = len({word[0].isupper() for word in words}) == 1
    has_small_words = 10 * sum(len(word) < 3 for word in words) > len(words)
    is_list = is_wrapped and is_long and is_one_case and not has_small_words
    return is_list or len(lines) == 1
