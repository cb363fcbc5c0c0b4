"""Stray text, lost words, empty cells and marked rows."""

import pytest

from wordgrid.solve.reading import reader

ROWS = ["O T T E R", "W X Q Z A", "L K V J T", "M O L E P"]
GRID = "\n".join(ROWS) + "\n\n"


def read(text):
    search, left_out = reader.puzzle(text, reader.Hints())
    return ["".join(row) for row in search.board.rows], search.words, left_out


@pytest.mark.parametrize(
    "stray", [":Words:", "WORD_LIST", "###Words", "</div>", "1,1,E>OTTER"]
)
def test_stray_text_is_no_entry(stray):
    assert read(f"{GRID}{stray}\nOtter\nOwl")[1:] == (["Otter", "Owl"], [6])
    assert read(f"{GRID}Otter\nOwl\n{stray}")[1:] == (["Otter", "Owl"], [8])


def test_absent_words_are_still_reported():
    words = ["O'Neill", "Otter", "T-shirt", "Mole", "C++"]
    assert read(GRID + "\n".join(words))[1:] == (words, [])


@pytest.mark.parametrize(
    ("line", "words", "left_out"),
    [
        ("otter - owl - mole", "otter owl mole", []),
        ("otter - emu - mole", "otter emu mole", []),
        ("otter - emu - yak", "otter emu yak", []),
        ("otter: owl, mole", "otter owl mole", []),
        ("otter (mole)", "otter mole", []),
        ("otter - it swims", "otter", []),
        ("otter, <br>, emu", "otter emu", [6]),
    ],
)
def test_no_word_of_the_grid_is_dropped(line, words, left_out):
    assert read(GRID + line)[1:] == (words.split(), left_out)


@pytest.mark.parametrize("gap", [" ", ""])
@pytest.mark.parametrize("symbol", "+@~=■.*")
def test_any_one_symbol_is_the_empty_cell(symbol, gap):
    rows = ["OTTER", "W   A", "     ", "MOLE "]
    typed = "\n".join(gap.join(row.replace(" ", symbol)) for row in rows)
    assert read(typed + "\n\notter\nmole") == (rows, ["otter", "mole"], [])


@pytest.mark.parametrize("grid", [GRID, GRID.replace(" ", "")])
@pytest.mark.parametrize("mark", ["// ", "//", "# ", "-- ", "% ", " * "])
def test_a_mark_on_every_row_is_decoration(mark, grid):
    text = grid + "otter\nemu"
    for count in (4, 7):
        lines = (mark * (n < count) + x for n, x in enumerate(text.splitlines()))
        assert read("\n".join(lines)) == read(text)


@pytest.mark.parametrize("gap", [" ", ""])
def test_joining_two_grids_is_mentioned(gap):
    text = GRID.replace("A\n", "A\n\n").replace(" ", gap) + "owl\nrat"
    (note,) = reader.puzzle(text, reader.Hints())[0].notes
    assert "blank line above line 4" in note


@pytest.mark.parametrize(
    ("above", "title", "left_out"),
    [
        ("# Farm\n\nLook for them all.\n\nThey go any way.\n\n", "Farm", [3, 5]),
        ("Farm\nLook for them all.\n\n", "Farm", [2]),
        ("Look for them all. " * 10 + "\n\n", "", [1]),
    ],
)
def test_prose_is_no_part_of_a_title(above, title, left_out):
    search, skipped = reader.puzzle(f"{above}{GRID}otter", reader.Hints())
    assert (search.title, skipped) == (title, left_out)


@pytest.mark.parametrize("gap", [" ", ""])
@pytest.mark.parametrize("remark", [" - top row", " (first)", "  <-- here", " top"])
@pytest.mark.parametrize("index", [0, 3])
def test_a_row_with_a_remark_is_never_lost_in_silence(index, remark, gap):
    rows = [gap.join(row) for row in ("CATXQ", "OZDOG", "WKPIG", "HENVJ")]
    rows[index] += remark
    try:
        search, _ = reader.puzzle("\n".join(rows) + "\n\ncat\ndog", reader.Hints())
        said = " ".join(search.notes)
    except ValueError as error:
        said = str(error)
    assert f"line {index + 1}" in said
