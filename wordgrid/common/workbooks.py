"""The first sheet of an .xlsx file, as the text that its cells show."""

from __future__ import annotations

import csv
import io
import re
import sys
import warnings
import zipfile
from collections.abc import Iterator
from datetime import datetime, time
from pathlib import Path
from typing import Any

from wordgrid.common import sheets
from wordgrid.common.console import Notes, abridged
from wordgrid.common.course_files import funcs

_MOST_ROWS = 1_048_576  # as in Excel. Empty ones may be stored, for their style.
_TOO_LARGE = f"is past the limit of {funcs.MAX_BYTES // 2**20} MiB, once unpacked"
# Built-in formats for Chinese, Japanese, Korean and Thai, which openpyxl does not know
_ASIAN_DATES = {*range(27, 37), *range(50, 59), *range(71, 82)}
_NO_CODE = re.compile(r'\[\$[^\]]*\]|"[^"]*"|\\.')  # [$-zh-HK], "th" or \h in a format

# In a sheet's XML: <row r="7" hidden="1"><c r="A7" t="s"><v>12</v></c></row>
_ROW = re.compile(rb"<(?:\w+:)?row\b")
_HIDDEN_ROW = re.compile(rb'<(?:\w+:)?row\b([^<>]*\shidden="(?:1|true)"[^<>]*)')
_NUMBER = re.compile(rb'[^<>]*?\sr="(?P<number>\d+)"')
_COLUMN = re.compile(rb'\sr="([A-Z]{1,3})\d')
_VALUE = re.compile(rb"<(?:\w+:)?(?:v|is)>")
_SHARED = re.compile(rb'\st="s"[^<>]*>\s*<(?:\w+:)?v>(\d+)')


class _Refusal(ValueError):
    """A complaint of our own, as opposed to one of openpyxl's."""


def as_sheet(data: bytes, notes: Notes, name: str) -> sheets.Sheet:
    """Return a workbook as if it had been saved as CSV."""
    rows = _rows(data, notes, name)
    return sheets.Sheet(rows, list(range(1, len(rows) + 1)), ",", source="")


def as_text(data: bytes, notes: Notes, name: str) -> str:
    """Return a line for each row, with tabs between its cells."""
    rows = [
        [" ".join(cell.split()) for cell in row] for row in _rows(data, notes, name)
    ]
    if all(len(list(filter(None, row))) <= 1 for row in rows):  # It is a typed list.
        return "\n".join(map("".join, rows))
    text = io.StringIO()
    csv.writer(text, delimiter="\t").writerows(rows)
    return text.getvalue()


def _rows(data: bytes, notes: Notes, name: str) -> list[list[str]]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # They are about styles and the like.
            _check_size(data)
            results = _first_sheet(data, data_only=True)
            stored = zipfile.ZipFile(io.BytesIO(data)).read(results._worksheet_path)
            _check_limits(stored, results._shared_strings)
            rows = list(_shown(results, _first_sheet(data, data_only=False)))
    except (_Refusal, MemoryError):
        raise
    except ImportError:
        how = f"{Path(sys.executable).name} -m pip install openpyxl"
        raise ValueError(f"a workbook needs openpyxl; get it with: {how}") from None
    except Exception:  # openpyxl raises all sorts for a damaged file.
        cause = "is damaged, has a password, or is no workbook; save it again as .xlsx"
        raise ValueError(cause) from None
    hidden = [int(each) for each in _numbers_of_hidden_rows(stored)]
    if used := [str(x) for x in hidden if x <= len(rows) and any(rows[x - 1])]:
        notes.add(
            f"{name}: rows that are hidden or filtered out are used too "
            f"({abridged(used, 5)}); delete any that you do not want"
        )
    while rows and not any(rows[-1]):
        rows.pop()
    return rows


def _check_size(data: bytes) -> None:
    if len(data) > funcs.MAX_BYTES:
        raise _Refusal(_TOO_LARGE)
    parts = zipfile.ZipFile(io.BytesIO(data)).infolist()
    if sum(part.file_size for part in parts) > funcs.MAX_BYTES:
        raise _Refusal(_TOO_LARGE)


def _check_limits(stored: bytes, shared: list[str]) -> None:
    """Refuse a sheet by a glance at its XML, as openpyxl takes seconds to read it."""
    from openpyxl.utils.cell import column_index_from_string

    cell_count = 0
    for count, row in enumerate(_ROW.split(stored)[1:], 1):
        given = _NUMBER.match(row)
        number = int(given["number"]) if given else count
        if number > sheets.MOST_LINES and _VALUE.search(row):
            raise _Refusal(f"is past the limit of {sheets.MOST_LINES:,} lines")
        columns = _COLUMN.findall(row)  # Those before the last count too.
        if columns:
            cell_count += column_index_from_string(columns[-1].decode())
        else:
            cell_count += row.count(b"<c")
        if number > _MOST_ROWS or cell_count > sheets.MOST_CELLS:
            raise _Refusal(f"is past the limit of {sheets.MOST_CELLS:,} cells")
    # A long text is stored once, however often it is used.
    if sum(len(shared[int(at)]) for at in _SHARED.findall(stored)) > funcs.MAX_BYTES:
        raise _Refusal(_TOO_LARGE)


def _numbers_of_hidden_rows(stored: bytes) -> Iterator[bytes]:
    for attributes in _HIDDEN_ROW.findall(stored):
        if given := _NUMBER.match(attributes):
            yield given["number"]


def _shown(results_sheet: Any, formulas_sheet: Any) -> Iterator[list[str]]:
    """Yield the texts of each row."""
    for results, formulas in zip(results_sheet.iter_rows(), formulas_sheet.iter_rows()):
        row = []
        for result, formula in zip(results, formulas):
            is_blank = result.value is None and result.data_type == "n"
            if is_blank and formula.data_type == "f":
                raise _Refusal(
                    f"{formula.coordinate}: its formula has not been worked out; "
                    "open the file in a spreadsheet, and save it"
                )
            row.append(_text(result))
        yield row


def _first_sheet(data: bytes, data_only: bool) -> Any:
    """Return the first sheet that is not hidden."""
    from openpyxl import load_workbook

    book: Any = load_workbook(io.BytesIO(data), read_only=True, data_only=data_only)
    sheet = next(each for each in book.worksheets if each.sheet_state == "visible")
    sheet.reset_dimensions()  # Some programs state them wrongly.
    return sheet


def _text(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, (int, float)) and cell.style_array.numFmtId in _ASIAN_DATES:
        from openpyxl.utils.datetime import from_excel

        value = from_excel(value, cell.parent.parent.epoch)
    if isinstance(value, (int, float)):
        is_percent = "%" in cell.number_format
        return f"{value * 100:.15g}%" if is_percent else f"{value:.15g}"
    # A due date without a time is the end of that day, and not its start.
    if isinstance(value, datetime):
        codes = _NO_CODE.sub("", cell.number_format).lower()
        shows_a_time = value.time() != time() or "h" in codes
        return value.isoformat(" ", "seconds") if shows_a_time else str(value.date())
    from openpyxl.utils.escape import unescape

    return funcs.decode(unescape(str(value)).encode(errors="replace"))
