"""A CSV file, read so that it can be written back with every cell as it was."""

from __future__ import annotations

import csv
import io
import re
from typing import NamedTuple

_BOM = "\ufeff"


class Sheet(NamedTuple):
    """Rows of cells, and the text that they were read from."""

    rows: list[list[str]]
    lines: list[int]  # on which each row starts; a quoted cell may have several
    delimiter: str
    source: str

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
    delimiter = _delimiter(text)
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
    unquoted = re.sub(r'"[^"]*"', "", text).splitlines()
    lines = (line for line in unquoted if line.strip() and re.search("[,;\t]", line))
    return max(",;\t", key=next(lines, "").count)


def cell(row: list[str], index: int) -> str:
    """Return a trimmed cell; a spreadsheet may leave out empty ones at the end."""
    return row[index].strip() if index < len(row) else ""


def number(text: str) -> float | None:
    """Return the number in a cell, with a decimal point or comma, if it is one."""
    is_number = re.fullmatch(r"-?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d\d?)?", text)
    return float(text.replace(",", ".")) if is_number else None


def key(id: str) -> str:
    """Return an id less what a spreadsheet may change: case, zeros and a guard."""
    id = id.removeprefix("'").casefold()
    id = re.sub(r"^(\d+)\.0+$", r"\1", id)
    return id.lstrip("0") if id.strip("0").isdecimal() else id
