"""Lists and rosters that are .xlsx files."""

import json
import zipfile
from datetime import date, datetime

import pytest
from openpyxl import Workbook
from openpyxl.styles.cell_style import StyleArray

from support import python, refusal, wordgrid
from wordgrid.common.console import Notes
from wordgrid.grading.grade import due
from wordgrid.grading.grade.roster import reading

TABLE = [
    ["Rivers"],
    ["word", "clue"],
    ["otter", 'a 30" swimmer,\nsleek'],
    [1969, "a year"],
]


def workbook(path, rows):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    book.create_sheet().append(["decoy"])
    book.active = 1
    book.save(path)
    return path


@pytest.mark.parametrize(
    "rows",
    [
        TABLE,
        [[], *([None, *row] for row in TABLE)],
        [['otter: a 30" swimmer, sleek'], ["1969: a year"]],
    ],
)
def test_a_list(rows, tmp_path):
    path = workbook(tmp_path / "list.XLSX", rows)
    done = wordgrid("make", path, "--list", "clues")
    assert done.stdout.endswith('\n\na 30" swimmer, sleek\na year\n')
    grid = "O T T E R\n1 9 6 9 X"
    answer = json.loads(wordgrid("solve", "-", path, "--json", stdin=grid).stdout)
    assert [entry["word"] for entry in answer["words"]] == ["otter", "1969"]


def test_a_roster_reads_as_its_csv_does(tmp_path):
    rows = [
        ["id", "due", "style", "comment"],
        [1155001234, date(2027, 3, 1), 17.5, "One\ntwo"],
        ["b", datetime(2027, 3, 1, 9, 30), 12.0, "می\u200cخواهم"],
    ]
    (tmp_path / "a.csv").write_text(
        'id,due,style,comment\n1155001234,2027-03-01,17.5,"One\ntwo"\n'
        "b,2027-03-01 09:30,12,می\u200cخواهم",
        "utf-8",
    )
    paths = workbook(tmp_path / "a.xlsx", rows), tmp_path / "a.csv"
    ours, as_csv = (reading.read([str(path)], 20, Notes()).people for path in paths)
    assert ours == as_csv and ours[1].comment == "می\u200cخواهم"


def test_what_cannot_be_read(tmp_path):
    path = workbook(tmp_path / "a.xlsx", [["otter"], ["=A1"]])
    assert "A2: its formula has not been" in refusal(wordgrid("make", path))
    assert "pip install openpyxl" in refusal(
        python("-S", "-m", "wordgrid", "make", path)
    )
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("filler", b" " * 2**24)
    assert "16 MiB, once unpacked" in refusal(wordgrid("make", path))
    path.write_text("otter\nheron")
    assert "is no workbook" in refusal(wordgrid("make", path))


def test_dates_in_asian_formats_and_hidden_rows(tmp_path):
    book = Workbook()
    for row in (["id", "due"], ["a", 46453], ["b", date(2027, 3, 7)]):
        book.active.append(row)
    book.active["B2"]._style = StyleArray()
    book.active["B2"]._style.numFmtId = 31
    book.active["B3"].number_format = "[$-zh-HK]yyyy/m/d"
    book.active.row_dimensions[3].hidden = True
    book.save(tmp_path / "a.xlsx")
    notes = Notes()
    people = reading.read([str(tmp_path / "a.xlsx")], 0, notes).people
    assert [person.due for person in people] == [due.moment("2027-03-07")] * 2
    assert "hidden or filtered out are used too (3)" in notes.lines[0]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (["A200001"], "200,000 lines"),
        ([f"XFD{n}" for n in range(1, 99)], "1,500,000 cells"),
    ],
)
def test_a_workbook_past_the_limits(cells, cause, tmp_path):
    book = Workbook()
    for cell in cells:
        book.active[cell] = "otter"
    book.save(tmp_path / "a.xlsx")
    assert cause in refusal(wordgrid("make", tmp_path / "a.xlsx"))
