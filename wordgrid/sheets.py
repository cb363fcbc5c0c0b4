"""A CSV file, read so that it can be written back with every cell as it was."""

from __future__ import annotations

import csv
import io
import re
from typing import Any, NamedTuple

_BOM = "\ufeff"


class Sheet(NamedTuple):
    """Rows of cells, and the text that they were read from."""

    rows: list[list[str]]
    delimiter: str
    source: str

    def encode(self) -> bytes:
        """Return the rows in the source's manner."""
        text = io.StringIO(newline="")
        is_quoted = self.source.removeprefix(_BOM).startswith('"')
        end = "\r\n" if "\r" in self.source else "\n"
        how: Any = csv.QUOTE_ALL if is_quoted else csv.QUOTE_MINIMAL
        out = csv.writer(
            text, delimiter=self.delimiter, lineterminator=end, quoting=how
        )
        out.writerows(self.rows)
        return (_BOM * self.source.startswith(_BOM) + text.getvalue()).encode()


def parse(source: str) -> Sheet:
    """Return a sheet whose cells lie between commas, semicolons or tabs."""
    text = source.removeprefix(_BOM)
    # Decimal commas may fill the rows, but never the header.
    top = [line for line in re.sub(r'"[^"]*"', "", text).splitlines() if line.strip()]
    header = next((line for line in top if re.search("[,;\t]", line)), "")
    delimiter = max(",;\t", key=header.count)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    try:
        return Sheet(list(reader), delimiter, source)
    except csv.Error as error:
        raise ValueError(f"line {reader.line_num}: is not CSV: {error}") from None


def cell(row: list[str], index: int) -> str:
    """Return a trimmed cell; a spreadsheet may leave out empty ones at the end."""
    return row[index].strip() if index < len(row) else ""


def number(text: str) -> float | None:
    """Return the number in a cell, with a decimal point or comma, if it is one."""
    is_number = re.fullmatch(r"-?(\d+([.,]\d*)?|[.,]\d+)([eE][+-]?\d\d?)?", text)
    return float(text.replace(",", ".")) if is_number else None
