"""Part of step 1: the numbers or letters that label a grid's rows and columns."""

from __future__ import annotations

import re
from string import ascii_uppercase

_ROW_LABEL = re.compile(r"[\s|]*(\d{1,4}|[A-Za-z])(?:[.:]\s*|\s*[|,;]|\s)")
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"\d")
_WORDY = re.compile(r"\w\w\s|\s\w\w")
_NUMBERS = re.compile(r"[\s,;|]*\d[\d\s,;|]*")
_ALPHABETS = {ascii_uppercase[:count] for count in range(2, 27)}


def removed(lines: list[str]) -> list[str]:
    """Return the lines with spaces in place of labels and of counts."""
    lines = list(lines)
    start = 0
    while start < len(lines):
        above = lines[start - 1] if start else ""
        stop = _end_of_labelled(lines, start, above)
        if stop > start and "".join(re.findall(r"\w", above)).upper() in _ALPHABETS:
            lines[start - 1] = ""
        for index in range(start, stop):
            lines[index] = _unlabelled(lines[index])
        start = max(stop, start + 1)
    return _without_counts(lines)


def _without_counts(lines: list[str]) -> list[str]:
    """Blank each line of mere numbers, unless the grid may have digits of its own."""
    sample = [line[:200] for line in lines[:200]]
    lettered = [line for line in sample if _LETTER.search(line)]
    numeric = [line for line in sample if line.strip() and not _LETTER.search(line)]
    mixed = [x for x in lettered if _DIGIT.search(x) and not _WORDY.search(x.strip())]
    if 2 * len(mixed) > len(lettered) or len(numeric) > 2 * len(lettered):
        return lines
    return ["" if _NUMBERS.fullmatch(line) else line for line in lines]


def _end_of_labelled(lines: list[str], start: int, above: str) -> int:
    """Return where the rows end that count up from a line's 0, 1 or A."""
    first = _ROW_LABEL.match(lines[start])
    if not first or first[1].upper().lstrip("0") not in ("", "1", "A"):
        return start
    is_letter = first[1].isalpha()
    stop, has_digits = start, False
    while stop < len(lines) and (label := _ROW_LABEL.match(lines[stop])):
        rest = _unlabelled(lines[stop])
        if not _LETTER.search(rest) and "." not in rest:
            break
        due = _value(first[1]) + stop - start
        if label[1].isalpha() != is_letter or _value(label[1]) != due:
            break
        stop, has_digits = stop + 1, has_digits or bool(_DIGIT.search(rest))
    if is_letter:  # Any first column could spell ABC, but not under column numbers.
        columns = len(re.findall(r"\w+", lines[start])) - 1
        numbers = re.findall(r"\d+", above) if _NUMBERS.fullmatch(above) else []
        return stop if len(numbers) == columns > 0 and stop - start > 2 else start
    return stop if stop - start > 1 + has_digits else start


def _value(label: str) -> int:
    return ord(label.upper()) if label.isalpha() else int(label)


def _unlabelled(line: str) -> str:
    """Return a labelled line with spaces for its label, at either end."""
    label = _ROW_LABEL.match(line)
    assert label
    rest = line[label.end() :]
    if label[1].isdigit():
        rest = re.sub(rf"[\s|,;]{label[1]}[\s|]*$", "", rest)
    return " " * label.end() + rest
