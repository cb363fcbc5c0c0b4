"""Marks typed on the page belong to one assignment, and the newest edit wins."""

import csv
import shutil

import pytest
from playwright.sync_api import expect

from own_assignments import recorded, write
from support import refusal, table, wordgrid

INPUTS = {"in/1": "2", "in/2": "3", "in/3": "4"}
DOUBLE, SQUARE = "print(2 * int(input()))", "print(int(input()) ** 2)"


@pytest.fixture
def grade(tmp_path):
    """Grade class/* on the cases there; return the process and the rows by name."""
    recorded(tmp_path, INPUTS | {"mine/lab.py": DOUBLE})
    write(tmp_path / "class", {f"{x}/lab.py": f"{DOUBLE} # {x}" for x in ("007", "b")})

    def grade(*rosters):
        options = ["--cases", tmp_path / "cases", "--rubric", "--weight=style=20"]
        options += [f"--roster={tmp_path / name}" for name in rosters]
        options += ["--review", tmp_path / "review", "--csv", tmp_path / "s.csv"]
        done = wordgrid("grade", *sorted(tmp_path.glob("class/*")), *options)
        return done, {row["submission"]: row for row in table(tmp_path / "s.csv")}

    return grade


@pytest.fixture
def mark(tmp_path):
    """Fill some of a student's boxes, and save them in a file."""

    def mark(page, student, file, **boxes):
        page.goto("about:blank")
        page.goto(f"{(tmp_path / 'review/index.html').as_uri()}#student/{student}")
        for box, text in boxes.items():
            page.fill(f"#{box}", text)
        with page.expect_download() as download:
            page.click("#save")
        download.value.save_as(tmp_path / file)
        return download.value.suggested_filename

    return mark


def test_another_assignment_opens_unmarked_and_refuses_the_file(
    grade, mark, page, tmp_path
):
    grade()
    assert f"{tmp_path.name}-cases".replace("_", "-") in mark(
        page, "b", "1.csv", style="7"
    )
    for name in ("cases", "review"):
        shutil.rmtree(tmp_path / name)
    recorded(tmp_path, {"mine/lab.py": SQUARE})
    grade()
    page.reload()
    expect(page.locator("#report")).to_be_visible()
    expect(page.locator("#style")).to_have_value("")
    assert "1.csv: was saved for" in refusal(grade("1.csv")[0])


def test_a_case_may_be_added_and_mended(grade, mark, page, tmp_path):
    grade(), mark(page, "b", "1.csv", style="7")
    write(recorded(tmp_path, {"in/4": "5"}), {"expected/1": "four"})
    grade(), page.reload()
    expect(page.locator("#style")).to_have_value("7")
    assert grade("1.csv")[1]["b"]["style"] == "7"


def test_the_newest_edit_wins_in_any_order(grade, mark, page, browser):
    colleague = browser.new_context().new_page()
    grade()
    mark(page, "b", "a1.csv", style="7")
    mark(colleague, "b", "b.csv", style="17")
    mark(page, "007", "a2.csv", style="1")
    colleague.context.close()
    for files in (
        ["a1.csv", "b.csv", "a2.csv"],
        ["b.csv", "a2.csv"],
        ["a2.csv", "b.csv"],
    ):
        done, rows = grade(*files)
        assert rows["b"]["style"] == "17" and "'17', in place of '7'" in done.stderr
    page.goto(page.url.replace("007", "b")), page.reload()
    expect(page.locator("#style")).to_have_value("17")


def test_an_emptied_box_is_an_edit(grade, mark, page):
    grade(), mark(page, "b", "1.csv", style="7", adjust="-5", comment="Late")
    grade("1.csv"), mark(page, "b", "2.csv", adjust="", comment="")
    for files in (["1.csv", "2.csv"], ["2.csv", "1.csv"], ["2.csv"]):
        row = grade(*files)[1]["b"]
        assert (row["score"], row["adjust"], row["comment"]) == ("107", "", "")


def test_a_saved_file_never_changes_the_class(grade, mark, page, tmp_path):
    write(tmp_path / "class/c", {"first try/lab.py": "", "final/lab.py": DOUBLE})
    before = list(grade()[1])
    mark(page, "007", "1.csv", style="7")
    # A spreadsheet drops the zeros, and may choose other delimiters.
    rows = csv.reader((tmp_path / "1.csv").read_text("utf-8-sig").splitlines())
    write(
        tmp_path,
        {"1.csv": "\n".join(";".join(x).removeprefix("00") + ";" for x in rows)},
    )
    rows = grade("1.csv")[1]
    assert list(rows) == before and rows["007"]["style"] == "7"


def test_a_download_that_is_not_in_the_roster(grade, mark, page, tmp_path):
    shutil.rmtree(tmp_path / "class")
    write(tmp_path, {f"class/{x}_lab.py": DOUBLE for x in ("ann_11_1", "bo_12_2")})
    write(tmp_path, {"roster.csv": "id\n11\n"})
    grade("roster.csv"), mark(page, "bo", "1.csv", style="7")
    rows = grade("roster.csv", "1.csv")[1]
    assert {name: row["style"] for name, row in rows.items()} == {"ann": "", "bo": "7"}


def test_files_of_the_last_release_go_by_the_times_in_their_names(grade, tmp_path):
    old = '\ufeffid,style,adjust,comment\r\n"b",{},,"lab.py line 3: "\r\n'
    files = {
        "marks-20270302090000.csv": old.format(17),
        "marks-20270301141500.csv": old.format(7),
    }
    write(tmp_path, files)
    row = grade(*files)[1]["b"]
    assert (row["style"], row["comment"]) == ("17", "")
