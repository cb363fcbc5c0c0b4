"""A list in columns: CSV, TSV or Markdown. In examples, / is a line end."""

from __future__ import annotations

import csv
import io
import re
from itertools import takewhile
from operator import not_
from typing import NamedTuple

from wordgrid.lists import columns
from wordgrid.lists.columns import Column, is_heading
from wordgrid.lists.list_lines import (
    REMARK,
    RULE,
    SECTION,
    TABLE,
    ListLine,
    Reading,
    Record,
    Request,
    may_be_a_term,
    plain_text,
    terms_in,
)

_DELIMITERS = "\t|;,"  # The rarer in a meaning, the earlier.
_MOST_COLUMNS = 50  # that are weighed, to keep a huge line quick
_MOST_ROWS_OF_WORDS = 100  # of two or more each, which would be too many for a puzzle
_MARKDOWN_RULE = re.compile(r"(?m)^[ :|]*-[-: ]*\|[-: |]*$")  # |---|:--|
_BAR = re.compile(r"(?<!\\)\|")
_OUTER_BAR = re.compile(r"^\||(?<!\\)\|$")
_LINK = re.compile(r"\[(?P<text>[^\[\]]{1,200})\]\([^() ]{1,500}\)")  # [otter](URL)


class TableRow(NamedTuple):
    """The cells of a line, or of several if a quoted cell runs on."""

    line: int
    cells: list[str]
    is_ruled: bool = False  # as a Markdown header is, by the line below
    is_outside: bool = False  # whether it lacks the delimiter, and is set apart


def is_markdown(text: str) -> bool:
    """Tell whether a text has a Markdown table."""
    return bool(_MARKDOWN_RULE.search(text))


def read(text: str, lines: list[ListLine], request: Request) -> Reading | None:
    """Return a table's records, unless its cells are all just words."""
    is_named = request.form == TABLE
    delimiter = "|" if is_markdown(text) else _delimiter(lines)
    if is_named and not delimiter:  # It may have just one row, or one column.
        delimiter = next((each for each in _DELIMITERS if each in text), ",")
    if not delimiter:
        return None
    rows = _rows(text.splitlines(), {line.number for line in lines}, delimiter)
    if not rows:
        return None
    margin = min(len(list(takewhile(not_, row.cells))) for row in rows)  # empty columns
    starts = (n for n, x in enumerate(rows) if x.is_ruled or any(x.cells[margin + 1 :]))
    first = next(starts, 0)
    title = ["".join(row.cells) for row in rows[:first]]
    has_header = rows[first].is_ruled or starts_with_header(rows[first:], request)
    if any(map(is_heading, title)) and not (has_header or is_named):
        return None  # word / cat, dog / emu, yak
    reading = from_rows(rows[first:], request, has_header, delimiter)
    return reading and reading._replace(left_out=title + reading.left_out)


def from_rows(
    rows: list[TableRow], request: Request, has_header: bool, delimiter: str = ","
) -> Reading | None:
    """Return the records in some rows, unless nothing shows them to be a table."""
    header, body = (rows[0].cells, rows[1:]) if has_header else ([], rows)
    remarks = [" ".join(row.cells) for row in body if _is_no_entry(row, header)]
    body = [row for row in body if not _is_no_entry(row, header)]
    if not body:
        return None
    if header and all(map(SECTION.fullmatch, header)) and not request.column:
        return _every_cell(body, left_out=header + remarks)  # Week 1,Week 2
    every = _columns(header, body)
    is_sure = request.expects_columns or columns.are_unlike(every) or _is_long(body)
    if not (header or is_sure):
        return None

    words, clues = _chosen(every, request)
    records, left_out = [], []
    for row in body:
        cell = _cell(row.cells, words.number - 1)
        meaning = _meaning(row, clues, len(every), delimiter)
        if terms := terms_in(cell):
            records += [Record(term, meaning, row.line) for term in terms]
            left_out += REMARK.findall(cell)
        elif any(row.cells):
            left_out.append(" ".join(row.cells))
    return Reading(records, [_note(words, clues)], left_out + remarks, TABLE)


def _every_cell(body: list[TableRow], left_out: list[str]) -> Reading:
    cells = [(cell, row.line) for row in body for cell in row.cells]
    records = [
        Record(term, "", line) for cell, line in cells for term in terms_in(cell)
    ]
    note = "took every column for words; --column takes just one"
    return Reading(records, [note], left_out, TABLE)


def starts_with_header(rows: list[TableRow], request: Request) -> bool:
    """Tell whether the first of some rows names their columns."""
    top, *body = rows
    body = [row for row in body if not _is_no_entry(row, top.cells)]
    return columns.are_headed(
        _columns(top.cells, body), columns.names_in(request.column)
    )


def _is_long(body: list[TableRow]) -> bool:
    """Tell whether there are more even rows than anyone types as mere words."""
    return len(body) > _MOST_ROWS_OF_WORDS and len({len(x.cells) for x in body}) == 1


def _is_no_entry(row: TableRow, header: list[str]) -> bool:
    """Tell whether a row is a remark, or the header of a further table."""
    filled = [cell for cell in row.cells if cell]
    is_a_remark = len(header) != 1 and len(filled) == 1 and not may_be_a_term(filled[0])
    return row.is_outside or is_a_remark or row.is_ruled or row.cells == header


def _columns(header: list[str], body: list[TableRow]) -> list[Column]:
    width = len(header) or max((len(row.cells) for row in body), default=1)
    return [
        Column(index + 1, _cell(header, index), [_cell(x.cells, index) for x in body])
        for index in range(min(width, _MOST_COLUMNS))
    ]


def _cell(cells: list[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""


def _chosen(every: list[Column], request: Request) -> tuple[Column, list[Column]]:
    """Return the column of words, and those that make up the clues."""
    named = [columns.named(name, every) for name in columns.names_in(request.column)]
    words = named[0] if named else columns.of_words(every, request.found)
    if len(named) > 1:
        return words, named[1:]
    possible = columns.possible_clues(every, words)
    if not possible or possible[0].heading:
        return words, possible[:1]
    # Without a header, otter,a sleek, brown animal has its meaning in two columns.
    onward = every[possible[0].number :]
    is_cut_up = all(x in possible and not columns.gives_away(x, words) for x in onward)
    return words, [possible[0], *onward] if is_cut_up else possible[:1]


def _meaning(row: TableRow, clues: list[Column], width: int, delimiter: str) -> str:
    """Return a row's meaning. Unquoted commas cut up one in the last column."""
    pieces = [_cell(row.cells, column.number - 1) for column in clues]
    if clues and clues[-1].number == width:
        pieces += row.cells[width:]
    return f"{delimiter.strip()} ".join(filter(None, pieces))


def _note(words: Column, clues: list[Column]) -> str:
    for_clues = f" and {clues[0]} for the clues" if clues else ""
    return f"took {words} for the words{for_clues}; --column picks others"


def _delimiter(lines: list[ListLine]) -> str:
    """Return the delimiter of a header, or one that is in half of several lines."""
    for delimiter in _DELIMITERS:
        top = lines[0].text.split(delimiter) if len(lines) > 1 else []
        is_header = sum(map(is_heading, top)) > 1  # The other cells may all be empty.
        count = sum(delimiter in line.text for line in lines)
        if is_header or count >= max(len(lines) / 2, 2):
            return delimiter
    return ""


def _rows(typed: list[str], wanted: set[int], delimiter: str) -> list[TableRow]:
    """Return the rows that start on some lines."""
    if delimiter == "|":
        by_line = {n: _markdown_cells(typed[n - 1]) for n in wanted}
    else:
        by_line = _csv_cells(typed, delimiter)
    padded = ["", *typed, ""]
    rows = []
    for number in sorted(wanted.intersection(by_line)):
        above, line, below = padded[number - 1 : number + 2]
        is_apart = delimiter == "|" or not above.strip()
        rows.append(
            TableRow(
                number,
                [" ".join(cell.split()) for cell in by_line[number]],
                is_ruled=delimiter in line and bool(RULE.fullmatch(below.strip())),
                is_outside=is_apart and delimiter not in line,
            )
        )
    return rows


def _markdown_cells(line: str) -> list[str]:
    """Return a row's cells as plain text."""
    from html import unescape  # Most lists never need it.

    line = _LINK.sub(r"\g<text>", re.sub(r"<br ?/?>", " ", line))
    cells = _BAR.split(_OUTER_BAR.sub("", line.strip()), maxsplit=_MOST_COLUMNS)
    return [unescape(plain_text(cell)) for cell in cells]


def _csv_cells(typed: list[str], delimiter: str) -> dict[int, list[str]]:
    """Return each row by the number of its first line. A quoted cell may run on."""
    # A quote that is never closed is only part of a meaning.
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
        reader = csv.reader(
            io.StringIO("\n".join(typed)),
            delimiter=delimiter,
            quoting=quoting,
            skipinitialspace=True,
            strict=True,
        )
        rows, number = {}, 1
        try:
            for cells in reader:
                rows[number] = list(map(plain_text, cells))
                number = reader.line_num + 1
        except csv.Error:
            continue
        return rows
    return {}
