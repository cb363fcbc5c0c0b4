"""The first sheet of an .xlsx file, as the text that its cells show."""

from __future__ import annotations

import csv
import io
import sys
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from pathlib import Path
from typing import Any

from wordgrid.common import sheets
from wordgrid.common.course_files import funcs

_MOST_ROWS = 1_048_576  # as in Excel. Empty ones may be stored, for their style.
_TOO_LARGE = f"is past the limit of {funcs.MAX_BYTES // 2**20} MiB, once unpacked"


class _Refusal(ValueError):
    """A complaint of our own, as opposed to one of openpyxl's."""


def as_sheet(data: bytes) -> sheets.Sheet:
    """Return a workbook as if it had been saved as CSV."""
    rows = _rows(data)
    if len(rows) > sheets.MOST_LINES:
        raise ValueError(f"is past the limit of {sheets.MOST_LINES:,} lines")
    return sheets.Sheet(rows, list(range(1, len(rows) + 1)), ",", source="")


def as_text(data: bytes) -> str:
    """Return a line for each row, with tabs between its cells."""
    rows = [[" ".join(cell.split()) for cell in row] for row in _rows(data)]
    if all(len(list(filter(None, row))) <= 1 for row in rows):  # It is a typed list.
        return "\n".join(map("".join, rows))
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(rows)
    return text.getvalue()


def _rows(data: bytes) -> list[list[str]]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and the like.
            _check_size(data)
            rows = list(_shown(data))
    except (_Refusal, MemoryError):
        raise
    except ImportError:
        how = f"{Path(sys.executable).name} -m pip install openpyxl"
        raise ValueError(f"a workbook needs openpyxl; get it with: {how}") from None
    except Exception:  # openpyxl raises all sorts for a damaged file.
        cause = "is damaged, has a password, or is no workbook; save it again as .xlsx"
        raise ValueError(cause) from None
    while rows and not any(rows[-1]):
        rows.pop()
    return rows


def _check_size(data: bytes) -> None:
    if len(data) > funcs.MAX_BYTES:
        raise _Refusal(_TOO_LARGE)
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if sum(part.file_size for part in parts) > funcs.MAX_BYTES:
        raise _Refusal(_TOO_LARGE)


def _shown(data: bytes) -> Iterator[list[str]]:
    """Yield the texts of each row, as long as the limits allow."""
    both = zip(_cells(data, data_only=True), _cells(data, data_only=False))
    cell_count = size = 0
    for number, (results, formulas) in enumerate(both, 1):
        cell_count += len(results)
        if number > _MOST_ROWS or cell_count > sheets.MOST_CELLS:
            raise _Refusal(f"is past the limit of {sheets.MOST_CELLS:,} cells")
        row = []
        for result, formula in zip(results, formulas):
            is_blank = result.value is None and result.data_type == "n"
            if is_blank and formula.data_type == "f":
                raise _Refusal(
                    f"{formula.coordinate}: its formula has not been worked out; "
                    "open the file in a spreadsheet, and save it"
                )
            row.append(_text(result))
            size += len(row[-1])
            if size > funcs.MAX_BYTES:  # A long text is stored once, however used.
                raise _Refusal(_TOO_LARGE)
        yield row


def _cells(data: bytes, data_only: bool) -> Iterator[Any]:
    """Yield the rows of the first sheet that is not hidden."""
    from openpyxl import load_workbook

    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
    sheet = next(each for each in book.worksheets if each.sheet_state == "visible")
    sheet.reset_dimensions()  # Some programs state them wrongly.
    yield from sheet.iter_rows()


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, (int, float)):
        is_percent = "%" in cell.number_format
        return f"{value * 100:.15g}%" if is_percent else f"{value:.15g}"
    # A due date without a time is the end of that day, and not its start.
    if isinstance(value, datetime):
        shows_a_time = value.time() != time() or "h" in cell.number_format.lower()
        return value.isoformat(" ", "seconds") if shows_a_time else str(value.date())
    from openpyxl.utils.escape import unescape

    return funcs.decode(unescape(str(value)).encode(errors="replace"))
