"""`wordgrid solve`: matching, and the three forms of its answer."""

import json
import random
import re
from xml.etree import ElementTree

import pytest

from oracle import placements
from support import ASCII_LOCALE, output, python, refusal, sample, terminal, wordgrid
from wordgrid import solve
from wordgrid.common.course_files import funcs
from wordgrid.solve import layout
from wordgrid.solve.board import Board
from wordgrid.solve.reading.reader import WordSearch

PUZZLE = "Pets\n\nCATQ\nXOZR\nEYWS\n\ncat, Cow, emu, woc\n"
SVG = "{http://www.w3.org/2000/svg}"


def matches(row, word):
    solution = solve.Solution(layout.parse(f"{row}\n{row}\n\n{word},"))
    return [
        match for match in solution.matches(word) if match[1][0] == match[2][0] == 0
    ]


def test_every_placement_agrees_with_brute_force():
    ways = funcs.DIRECTIONS
    for seed in range(100):
        rng = random.Random(seed)
        width = rng.randint(1, 6)
        rows = ["".join(rng.choices("ab", k=width)) for _ in range(rng.randint(1, 6))]
        words = ["ab", "ba", "aab", "abab", "bbba"]
        search = WordSearch("", Board([*map(list, rows)]), words, [])
        solution = solve.Solution(search)
        for word in words:
            found = [(way, *start) for way, start, _ in solution.matches(word)]
            assert found == placements(rows, word, ways), seed


def test_text():
    assert output(wordgrid("solve", "--leftover", stdin=PUZZLE)) == (
        "Pets\n\n"
        "[C][A][T] Q\n"
        " X [O] Z  R\n"
        " E  Y [W] S\n\n"
        "cat: (FORWARD) row: 0 column: 0\n"
        "Cow: (DIAGONAL) row: 0 column: 0\n"
        "woc: (UP-LEFT) row: 2 column: 2\n"
        "emu: word not found\n\n"
        "Leftover letters: QXZREYS\n"
    )


def test_json_from_two_files(tmp_path):
    (tmp_path / "grid").write_text("a,b,a\nx,y,b\n")
    (tmp_path / "words").write_text("aba\nab\nÉmu\nY\n", "utf-8")
    arguments = [tmp_path / "grid", tmp_path / "words", "--json"]

    def match(direction, start, end):
        return {"direction": direction, "start": start, "end": end}

    assert json.loads(output(wordgrid("solve", *arguments, env=ASCII_LOCALE))) == {
        "grid": ["aba", "xyb"],
        "words": [
            {"word": "aba", "matches": [match("FORWARD", [0, 0], [0, 2])]},
            {
                "word": "ab",
                "matches": [
                    match("FORWARD", [0, 0], [0, 1]),
                    match("BACKWARD", [0, 2], [0, 1]),
                    match("DOWN", [0, 2], [1, 2]),
                ],
            },
            {"word": "Ému", "matches": []},
            {"word": "Y", "matches": [match("FORWARD", [1, 1], [1, 1])]},
        ],
    }


@pytest.mark.parametrize(
    ("cells", "word"),
    [
        ("D I S K D R I V E", "Disk drive"),
        ("T S H I R T", "T-shirt"),
        ("O C L O C K", "o’clock"),
        ("C R E P E", "crêpe"),
        ("C R Ê P E", "crepe"),
        ("L O D Z", "Łódź"),
        ("F U ß", "FUẞ"),
        ("F U S S", "Fuß"),
        ("C O E U R", "cœur"),
        ("Λ Ο Γ Ο Σ", "λόγος"),
        ("Е Л К А", "ёлка"),
        ("I L I K", "ılık"),
        ("한 국", "한국"),
        ("कि ता ब", "किताब"),
    ],
)
def test_matching(cells, word):
    assert matches(cells, word) == [("FORWARD", (0, 0), (0, cells.count(" ")))]


@pytest.mark.parametrize(("cells", "word"), [("か き", "がき"), ("A C", "C++")])
def test_what_is_no_accent_still_counts(cells, word):
    assert matches(cells, word) == []


@pytest.mark.parametrize(("env", "colour"), [({}, True), ({"NO_COLOR": "1"}, False)])
def test_colour_at_a_terminal(env, colour):
    with terminal("-m", "wordgrid", "solve", "puzzle0", env=env) as (_, talk):
        screen = talk("", "word not found")
    assert ("\x1b[" in screen, "[U]" in screen) == (colour, not colour)


def test_svg_keeps_text_as_text(tmp_path):
    text = PUZZLE.replace("Pets", "<b>Pets & co</b>").replace("emu", "<script>")
    named = ["--word-lines", text.count("\n", 0, text.index("<script>")) + 1]
    output(wordgrid("solve", "--svg", tmp_path / "key.svg", *named, stdin=text))
    picture = ElementTree.parse(tmp_path / "key.svg")
    texts = list(picture.iter(SVG + "text"))
    assert {"<b>Pets & co</b>", "<script> (not found)"} <= {t.text for t in texts}
    columns = {t.text: t.get("x") for t in texts}
    capsules = [(line.get("x1"), line.get("x2")) for line in picture.iter(SVG + "line")]
    assert capsules == [(columns[a], columns[b]) for a, b in ("CT", "CW", "WC")]


def test_the_readmes_picture_is_current(tmp_path):
    output(wordgrid("solve", "docs/orchard.txt", "--svg", tmp_path / "key.svg"))
    assert (tmp_path / "key.svg").read_text("utf-8") == sample("docs/orchard.svg")


def test_svg_does_not_overwrite_other_files(tmp_path):
    for name in ("words.txt", "puzzle.svg"):
        (tmp_path / name).write_text(PUZZLE)
        done = wordgrid("solve", tmp_path / "puzzle.svg", "--svg", tmp_path / name)
        assert "overwritten" in refusal(done)
        assert (tmp_path / name).read_text() == PUZZLE


def test_errors_name_their_file(tmp_path):
    (tmp_path / "words").write_bytes("cat".encode("utf-16"))
    done = wordgrid("solve", "docs/orchard.txt", tmp_path / "words")
    assert "words: line 1: byte 0xff is not UTF-8" in refusal(done)
    assert "absent: No such file" in refusal(wordgrid("solve", "absent"))
    assert "standard input: the input is empty" in refusal(wordgrid("solve"))
    assert "16 MiB" in refusal(wordgrid("solve", "/dev/zero"))
    assert "--help" in refusal(wordgrid("solve", "--colour"))


def test_the_limit_on_placements(monkeypatch):
    monkeypatch.setattr("wordgrid.solve.solution.MAX_PLACEMENTS", 2)
    with pytest.raises(ValueError, match="limit of 2 placements"):
        solve.Solution(layout.parse(PUZZLE))


def test_left_out_lines_take_one_line_of_stderr():
    done = wordgrid("solve", stdin="3 4\n" + PUZZLE[6:] + "\nGood luck!\nHave fun!\n")
    assert done.stderr == "wordgrid: left out lines 1, 8-9\n"


def test_flags_settle_a_tie(tmp_path):
    text = "abc\ndef\n\nxyz\nuvw\n\nGood luck!\n"
    assert "--grid-lines A-B and --word-lines" in refusal(wordgrid("solve", stdin=text))
    flags = ["--json", "--grid-lines", "4-5", "--word-lines"]
    answer = json.loads(wordgrid("solve", *flags, "7", stdin=text).stdout)
    assert answer["grid"] == ["xyz", "uvw"]
    assert [entry["word"] for entry in answer["words"]] == ["Good luck!"]
    (tmp_path / "words").write_text("cat\nWords\n")
    done = wordgrid("solve", "-", tmp_path / "words", *flags, "2-2", stdin=text)
    assert [entry["word"] for entry in json.loads(done.stdout)["words"]] == ["Words"]
    assert f"and line 1 of {tmp_path / 'words'}" in done.stderr
    assert "no line with text" in refusal(wordgrid("solve", *flags, "9", stdin=text))
    assert "such as 3-12" in refusal(wordgrid("solve", *flags, "2-1"))


def test_a_shape(tmp_path):
    options = ["--json", "--leftover", "--svg", tmp_path / "key.svg"]
    answer = output(wordgrid("solve", *options, stdin="CA.T\n.DOG\n\ncat\ndog"))
    assert json.loads(answer)["grid"] == ["CA T", " DOG"]
    assert json.loads(answer)["leftover"] == "CAT"
    texts = ElementTree.parse(tmp_path / "key.svg").iter(SVG + "text")
    assert [t.text for t in texts] == [*"CATDOG", "cat (not found)", "dog"]
    assert output(wordgrid("solve", *options, stdin=answer)) == answer


def test_a_dictionary(tmp_path):
    grid = "STONEX\nQQQQQQ\nZZTACZ\n"
    assert "--dictionary" in wordgrid("solve", stdin=grid).stderr

    def found(*options):
        text = output(wordgrid("solve", "--dictionary", *options, stdin=grid))
        return [line.split(":")[0] for line in text.splitlines()[4:]]

    assert found() == ["stone", "tone"]
    (tmp_path / "mine").write_text("cat\nEmu\nCat\nton\nto\nton's\nstone\n")
    assert found(tmp_path / "mine", "--min-length", 3) == ["stone", "cat", "ton"]
    assert "needs --dictionary" in refusal(wordgrid("solve", "--min-length", 3))
    assert "not both" in refusal(wordgrid("solve", "a", "b", "--dictionary"))


def test_the_manuals_python_example():
    section = sample("docs/development.md").partition("## The Python interface")[2]
    code, result = re.findall(r"(?s)```\w+\n(.*?)```", section)[:2]
    assert output(python("-c", code)) == result


def test_exact_matches_hide_those_that_ignore_accents():
    puzzle = (
        "C A M P A N A\nC A M P A Ñ A\nÁ N A C A F É\n\ncampaña, campana, cafe, aná"
    )
    answer = json.loads(output(wordgrid("solve", "--json", stdin=puzzle)))
    starts = [[match["start"] for match in x["matches"]] for x in answer["words"]]
    assert starts == [[[1, 0]], [[0, 0]], [[2, 3]], [[2, 2]]]


def test_a_row_that_is_spaced_like_the_rest_is_no_title():
    assert layout.parse("Q R S\nC A T\nX Y Z\nD O G\n\ncat, dog").notes == []
