"""Part of step 1: the numbers or letters that label a grid's rows and columns."""

from __future__ import annotations

import re
from string import ascii_uppercase

_SAMPLE = 200  # lines, and characters of each, that show whether a grid has digits
_ROW_LABEL = re.compile(
    r"[\s|]*(?P<label>\d{1,4}|[A-Za-z])"
    r"(?:[.:]\s*"  # 1. CAT
    r"|\s*[|,;]"  # | 1 | C | A | T |
    r"|\s)"  # 1 C A T
)
_LETTER = re.compile(r"[^\W\d_]")
_DIGIT = re.compile(r"\d")
_PHRASE = re.compile(r"\w\w\s|\s\w\w")  # Week 3, but neither A1B nor A 1 B
_NUMBERS = re.compile(r"[\s,;|]*\d[\d\s,;|]*")  # 10 12
_COLUMN_LETTERS = {ascii_uppercase[:count] for count in range(2, 27)}  # AB, ABC, ...


def removed(lines: list[str]) -> list[str]:
    """Return the lines with spaces in place of labels and of counts."""
    lines = list(lines)
    start = 0
    while start < len(lines):
        above = lines[start - 1] if start else ""
        count = _labelled_rows(lines, start, above)
        if count and "".join(re.findall(r"\w", above)).upper() in _COLUMN_LETTERS:
            lines[start - 1] = ""
        for index in range(start, start + count):
            lines[index] = _unlabelled(lines[index])
        start += max(count, 1)
    if _may_have_digits_as_cells(lines):
        return lines
    return ["" if _NUMBERS.fullmatch(line) else line for line in lines]


def _may_have_digits_as_cells(lines: list[str]) -> bool:
    """Tell whether a line of mere numbers may be a row, rather than a count."""
    sample = [line[:_SAMPLE] for line in lines[:_SAMPLE]]
    lettered = [line for line in sample if _LETTER.search(line)]
    numeric = [line for line in sample if line.strip() and not _LETTER.search(line)]
    mixed = [
        line
        for line in lettered
        if _DIGIT.search(line) and not _PHRASE.search(line.strip())
    ]
    most_mix_letters_and_digits = len(mixed) > len(lettered) / 2
    nearly_all_are_numbers = len(numeric) > 2 * len(lettered)
    return most_mix_letters_and_digits or nearly_all_are_numbers


def _labelled_rows(lines: list[str], start: int, above: str) -> int:
    """Return how many rows, from one line on, have labels that count from 0, 1 or A."""
    first = _ROW_LABEL.match(lines[start])
    if not first or first["label"].upper().lstrip("0") not in ("", "1", "A"):
        return 0
    rows = _counting_up(lines, start, first["label"])
    if first["label"].isalpha():
        # Any first column could spell ABC, but not under a number for each other one.
        columns = len(re.findall(r"\w+", lines[start])) - 1
        numbers = re.findall(r"\d+", above) if _NUMBERS.fullmatch(above) else []
        are_labels = bool(numbers) and len(numbers) == columns and len(rows) >= 3
    else:
        # In 1 A 3 / 2 B 6 the digits are cells, so rows with digits need a third.
        has_digits = any(map(_DIGIT.search, rows))
        are_labels = len(rows) >= (3 if has_digits else 2)
    return len(rows) if are_labels else 0


def _counting_up(lines: list[str], start: int, first: str) -> list[str]:
    """Return the rows, without their labels, for as long as those go up by one."""
    rows: list[str] = []
    for index in range(start, len(lines)):
        match = _ROW_LABEL.match(lines[index])
        if not match or match["label"].isalpha() != first.isalpha():
            break
        row = _unlabelled(lines[index])
        has_cells = _LETTER.search(row) or "." in row
        if not has_cells or _value(match["label"]) != _value(first) + len(rows):
            break
        rows.append(row)
    return rows


def _value(label: str) -> int:
    return ord(label.upper()) if label.isalpha() else int(label)


def _unlabelled(line: str) -> str:
    """Return a labelled line with spaces for its label, as it may be a shape's."""
    match = _ROW_LABEL.match(line)
    assert match
    rest = line[match.end() :]
    if match["label"].isdigit():  # It may be at both ends: 01 C A T 01
        rest = re.sub(rf"[\s|,;]{match['label']}[\s|]*$", "", rest)
    return " " * match.end() + rest
