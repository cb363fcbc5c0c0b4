"""The sheet, as a real browser prints it."""

import re
import shutil

import pytest

from support import run, sample, wordgrid

WORDS = [word for word in sample("inputs/dict.txt").split()[2:] if len(word) == 7][::90]


@pytest.fixture
def open_sheet(page, tmp_path):
    """Make a sheet and open it; return the notes."""

    def open_sheet(typed, *options):
        path = tmp_path / "sheet.html"
        done = wordgrid("make", "--seed", 1, "--html", path, *options, stdin=typed)
        page.goto(path.as_uri())
        return done.stderr

    return open_sheet


@pytest.fixture
def printed(page, tmp_path):
    """Return the text of each page of paper."""
    if not shutil.which("pdftotext"):
        pytest.skip("pdftotext is not installed")

    def printed(paper):
        page.pdf(path=tmp_path / "sheet.pdf", format=paper)
        return run("pdftotext", tmp_path / "sheet.pdf", "-").stdout.split("\f")[:-1]

    return printed


def glossary(clue):
    return "\n".join(f"{word}: {clue} {n}" for n, word in enumerate(WORDS[:30], 1))


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("clue", ["a pet", "a sleek animal that is fond of fish"])
def test_thirty_short_clues_fit(clue, paper, open_sheet, printed):
    notes = open_sheet(glossary(clue), "--list", "clues", "--title", "Week 3")
    sheet, key = printed(paper)
    assert "sheet's" not in notes and "Name: ___" in sheet
    assert len(re.findall(r"_ \(7\)", sheet)) == 30
    assert all(f"{n}. {word}" in key for n, word in enumerate(WORDS[:30], 1))


def test_clues_that_run_on_get_a_note(open_sheet, printed):
    notes = open_sheet(glossary("it goes on and on " * 9), "--list", "clues")
    assert "may run on" in notes and len(printed("Letter")) == 3


@pytest.mark.parametrize(
    ("typed", "across"), [("otter\nheron", "→ right"), ("שלום\nספר", "← left")]
)
def test_the_ways_are_those_that_a_pupil_sees(typed, across, open_sheet, page):
    open_sheet(typed, "--directions", "easy")
    assert f"Words run: {across}, ↓ down\n" in page.inner_text("section")


def test_a_hebrew_list_starts_at_the_right(open_sheet, page):
    words = ["שלום", "ספר", "ילד", "בית"]
    open_sheet("\n".join(words), "--size", "9")
    first, last = (page.get_by_text(words[n]).first.bounding_box() for n in (0, -1))
    dot = page.locator("circle").first.bounding_box()
    assert last["x"] < first["x"] and first["x"] + first["width"] < dot["x"]


def test_a_phrase_is_counted_by_word(tmp_path):
    options = ["--list", "clues", "--html", tmp_path / "a.html"]
    wordgrid("make", *options, stdin="die Kleidung - clothes\nT-Shirt - a top")
    assert re.findall(r"_ \((.*?)\)", (tmp_path / "a.html").read_text()) == ["3,8", "6"]
