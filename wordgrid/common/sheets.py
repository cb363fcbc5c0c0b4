"""A CSV file, read so that it can be written back with every cell as it was."""

from __future__ import annotations

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

# Those of the CSV that `grade` writes and `gradebook` reads, other than its parts.
SCORE_COLUMNS = (
    *("submission", "score", "max_score", "id", "late", "note", "adjust", "comment"),
    *("graded", "graded_time", "late_score", "days_late", "penalty"),
)
NO_SUBMISSION = "no submission"  # as its column `note` has it

_BOM = "\ufeff"
# A class of 3,000 with 500 assignments has 1,500,000 cells.
MOST_LINES, MOST_CELLS = 200_000, 1_500_000
_MOST_COLUMNS = 16_384  # as in Excel
_LONGEST_HEADING = 1_000  # characters
_MOST_TITLE_ROWS = 100  # above a header


class Sheet(NamedTuple):
    """Rows of cells, and the text that they were read from."""

    rows: list[list[str]]
    lines: list[int]  # on which each row starts; a quoted cell may have several
    delimiter: str
    source: str

    def possible_headers(self) -> Iterator[tuple[int, list[str]]]:
        """Yield the index and the trimmed cells of each row near the top."""
        filled = (pair for pair in enumerate(self.rows) if any(pair[1]))
        for index, row in islice(filled, _MOST_TITLE_ROWS + 1):
            line = f"line {self.lines[index]}"
            if len(row) > _MOST_COLUMNS:
                raise ValueError(
                    f"{line}: is past the limit of {_MOST_COLUMNS:,} columns"
                )
            if max(map(len, row)) > _LONGEST_HEADING:
                limit = f"{_LONGEST_HEADING:,} characters"
                raise ValueError(f"{line}: a heading is past the limit of {limit}")
            yield index, [heading.strip() for heading in row]

    def encode(self) -> bytes:
        """Return the rows in the source's manner."""
        text = io.StringIO(newline="")
        if self.source.startswith(_BOM):
            text.write(_BOM)
        is_quoted = self.source.removeprefix(_BOM).startswith('"')
        writer = csv.writer(
            text,
            delimiter=self.delimiter,
            lineterminator="\r\n" if "\r" in self.source else "\n",
            quoting=csv.QUOTE_ALL if is_quoted else csv.QUOTE_MINIMAL,
        )
        writer.writerows(self.rows)
        return text.getvalue().encode()


def parse(source: str) -> Sheet:
    """Return a sheet whose cells lie between commas, semicolons or tabs."""
    text = source.removeprefix(_BOM)
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise ValueError(f"is past the limit of {MOST_LINES:,} lines")
    delimiter = _delimiter(text)
    if text.count(delimiter) > MOST_CELLS:
        raise ValueError(f"is past the limit of {MOST_CELLS:,} cells")
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    rows, lines = [], [1]
    try:
        for row in reader:
            rows.append(row)
            lines.append(reader.line_num + 1)
    except csv.Error as error:
        raise ValueError(f"line {lines[-1]}: is not CSV: {error}") from None
    return Sheet(rows, lines[:-1], delimiter, source)


def _delimiter(text: str) -> str:
    """Return the header's delimiter, as decimal commas may fill the other rows."""
    top = text[: _MOST_TITLE_ROWS * _LONGEST_HEADING]
    unquoted = re.sub(r'"[^"]*"', "text", top).splitlines()
    lines = (line for line in unquoted if line.strip() and re.search("[,;\t]", line))
    return max(",;\t", key=next(lines, "").count)


def cell(row: list[str], index: int) -> str:
    """Return a trimmed cell; a spreadsheet may leave out empty ones at the end."""
    return row[index].strip() if index < len(row) else ""


def put(row: list[str], index: int, text: str) -> None:
    """Set a cell, even one that a spreadsheet has left out."""
    row += [""] * (index + 1 - len(row))
    row[index] = text


def number(text: str) -> float | None:
    """Return the number in a cell, with a decimal point or comma, if it is one."""
    is_number = re.fullmatch(r"-?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d\d?)?", text)
    return float(text.replace(",", ".")) if is_number else None


def key(id: str) -> str:
    """Return an id less what a spreadsheet may change: case, zeros and a guard."""
    id = id.removeprefix("'").casefold()
    id = re.sub(r"^(\d+)\.0+$", r"\1", id)
    return id.lstrip("0") if id.strip("0").isdecimal() else id
