"""A list in columns: CSV, TSV or Markdown. In examples, / is a line end."""

from __future__ import annotations

import csv
import io
import re
from typing import NamedTuple

from wordgrid.lists.list_lines import (
    REMARK,
    RULE,
    ListLine,
    Reading,
    Record,
    is_prose,
    terms_in,
)

_Row = tuple[int, list[str]]  # its line's number, and its cells

_DELIMITERS = "\t|;,"  # The rarer in a meaning, the earlier.
_TERM_HEADING = re.compile(r"(?i)((key|vocab\w*|spelling) ?)?(words?|terms?)|vocab\w*")
_MEANING_HEADING = re.compile(
    r"(?i)(meaning|definition|clue|hint|description|translation|explanation)s?"
)
_MOST_COLUMNS = 50  # that are weighed, to keep a huge line quick
_COUNT = re.compile(r"#?\d+[.)]?")


class _Table(NamedTuple):
    header: list[str]  # empty if it has none
    body: list[_Row]
    columns: list[list[str]]  # the body's cells again


def read(text: str, lines: list[ListLine], column: str | None) -> Reading | None:
    """Return a table's records, unless its cells are all just words."""
    delimiter = _delimiter(lines)
    if not delimiter:
        return None
    typed = text.splitlines()
    rows = _rows(typed, {line.number for line in lines}, delimiter)
    first = next((n for n, (_, cells) in enumerate(rows) if any(cells[1:])), 0)
    title = [cells[0] for _, cells in rows[:first]]
    if not rows or any(map(is_heading, title)):  # word / cat, dog / emu, yak
        return None
    below_first = typed[rows[first][0] : rows[first][0] + 1]
    is_ruled = any(RULE.fullmatch(line.strip()) for line in below_first)  # Markdown's
    reading = from_rows(rows[first:], column, has_header=is_ruled, delimiter=delimiter)
    return reading and reading._replace(left_out=title + reading.left_out)


def doubt(lines: list[ListLine]) -> str:
    """Return a note for even rows that were read as words: otter,heron / newt,vole."""
    widths = {len(terms_in(line.text)) for line in lines}
    if len(lines) < 2 or len(widths) > 1 or not _delimiter(lines):
        return ""
    return "took every cell for a word; --column 1 takes just the first of each line"


def from_rows(
    rows: list[_Row], column: str | None, has_header: bool, delimiter: str = ","
) -> Reading | None:
    """Return the records in some rows, unless nothing shows them to be a table."""
    table = _table(rows, has_header or _starts_with_header(rows, column))
    has_unlike_columns = _has_counts_or_prose(table.columns)
    if not table.body or not (column or table.header or has_unlike_columns):
        return None
    if column:
        term = _chosen(column, table.header, len(table.columns))
    else:
        term = _term_column(table.header, table.columns)
    records, left_out = _records(table, term, delimiter)
    is_sure = column or has_unlike_columns or any(map(is_heading, table.header))
    return Reading(records, [_note(table, term, bool(is_sure))], left_out)


def _table(rows: list[_Row], has_header: bool) -> _Table:
    if has_header:
        header, body = rows[0][1], rows[1:]
        width = len(header)
    else:
        header, body = [], rows
        width = min(max(len(cells) for _, cells in rows), _MOST_COLUMNS)
    columns = [[_cell(cells, index) for _, cells in body] for index in range(width)]
    return _Table(header, body, columns)


def _records(
    table: _Table, term: int, delimiter: str
) -> tuple[list[Record], list[str]]:
    """Return the terms in a column with their meanings, and what is left out."""
    meaning = _meaning_column(table.header, table.columns, term)
    records = []
    left_out: list[str] = []
    for number, cells in table.body:
        clue = "" if meaning is None else _clue(table, cells, meaning, delimiter)
        terms = terms_in(_cell(cells, term))
        records += [Record(each, clue, number) for each in terms]
        if terms:
            left_out += REMARK.findall(_cell(cells, term))
        elif any(cells):
            left_out.append(" ".join(cells))
    return records, left_out


def _clue(table: _Table, cells: list[str], column: int, delimiter: str) -> str:
    """Return a row's meaning. Unquoted commas cut up one in the last column."""
    if table.header and column < len(table.header) - 1:
        return _cell(cells, column)
    return f"{delimiter.strip()} ".join(filter(None, cells[column:]))


def _note(table: _Table, term: int, is_surely_a_table: bool) -> str:
    name = f" ({table.header[term][:40]!r})" if table.header else ""
    note = (
        f"took column {term + 1}{name} for the words, and left the others out of "
        "the grid; --column picks another"
    )
    if is_surely_a_table:
        return note
    return f"{note}. To hide every cell, put one word on each line"


def _delimiter(lines: list[ListLine]) -> str:
    """Return the delimiter of a header, or one that is in half of several lines."""
    for delimiter in _DELIMITERS:
        top = lines[0].text.split(delimiter) if len(lines) > 1 else []
        is_header = sum(map(is_heading, top)) > 1  # The other cells may all be empty.
        count = sum(delimiter in line.text for line in lines)
        if is_header or count >= max(len(lines) / 2, 2):
            return delimiter
    return ""


def _rows(typed: list[str], wanted: set[int], delimiter: str) -> list[_Row]:
    """Return the rows that start on some lines. A quoted cell may run over several."""
    if delimiter == "|":
        typed = [line.strip().removeprefix("|").removesuffix("|") for line in typed]
    # A quote that is never closed is only part of a meaning.
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_NONE):
        reader = csv.reader(
            io.StringIO("\n".join(typed)),
            delimiter=delimiter,
            quoting=quoting,
            skipinitialspace=True,
            strict=True,
        )
        rows, number = [], 1
        try:
            for cells in reader:
                if number in wanted:
                    rows.append((number, [" ".join(cell.split()) for cell in cells]))
                number = reader.line_num + 1
        except csv.Error:
            continue
        return rows
    return []


def _cell(cells: list[str], index: int) -> str:
    return cells[index] if index < len(cells) else ""


def _plain(heading: str) -> str:
    return heading.strip("*_ :").casefold()


def is_term_heading(cell: str) -> bool:
    """Tell whether a cell names a column of terms."""
    return bool(_TERM_HEADING.fullmatch(_plain(cell)))


def _is_meaning_heading(cell: str) -> bool:
    return bool(_MEANING_HEADING.fullmatch(_plain(cell)))


def is_heading(cell: str) -> bool:
    """Tell whether a cell names a column of terms or of meanings."""
    return is_term_heading(cell) or _is_meaning_heading(cell)


def _are_counts(cells: list[str]) -> bool:
    return all(_COUNT.fullmatch(cell) for cell in cells if cell)  # or all are empty


def _are_prose(cells: list[str]) -> bool:
    return sum(map(is_prose, cells)) > len(cells) / 2


def _has_counts_or_prose(columns: list[list[str]]) -> bool:
    """Tell whether some columns are unlike the others, and so are not all terms."""
    filled = [cells for cells in columns if any(cells)]
    others = [x for x in filled if _are_counts(x) or _are_prose(x)]
    return 0 < len(others) < len(filled)


def _starts_with_header(rows: list[_Row], column: str | None) -> bool:
    """Tell whether the first row names the columns, or is unlike all the others."""
    top, *body = (cells for _, cells in rows)
    is_named = column and not column.isdigit() and _plain(column) in map(_plain, top)
    if is_named or any(map(is_heading, top)):
        return True
    for index, heading in enumerate(top):
        cells = [_cell(row, index) for row in body]
        is_over_counts = (
            any(cells) and _are_counts(cells) and not _are_counts([heading])
        )
        is_over_prose = all(map(is_prose, cells)) and " " not in heading
        if len(body) > 1 and heading and (is_over_counts or is_over_prose):
            return True
    return False


def _chosen(column: str, header: list[str], width: int) -> int:
    """Return the index of the column that the user has named or numbered."""
    names = [_plain(heading) for heading in header]
    if _plain(column) in names:
        return names.index(_plain(column))
    if column in map(str, range(1, width + 1)):
        return int(column) - 1
    known = f", or one of {', '.join(header)[:200]}" if header else ""
    raise ValueError(f"--column {column}: give a number from 1 to {width}{known}")


def _term_column(header: list[str], columns: list[list[str]]) -> int:
    """Return the column headed word or term, else the first that is not a count."""
    headed = (index for index, name in enumerate(header) if is_term_heading(name))
    possible = (
        index
        for index, cells in enumerate(columns)
        if not _are_counts(cells) and not _is_meaning_heading(_cell(header, index))
    )
    return next(headed, next(possible, 0))


def _meaning_column(
    header: list[str], columns: list[list[str]], term: int
) -> int | None:
    """Return the column headed meaning, else the first of prose, else any other."""
    others = [
        n for n, cells in enumerate(columns) if n != term and not _are_counts(cells)
    ]
    headed = [n for n in others if _is_meaning_heading(_cell(header, n))]
    prose = [n for n in others if _are_prose(columns[n])]
    return next(iter(headed + prose + others), None)
