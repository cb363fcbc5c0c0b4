"""puzzle.py's classes, and the files it takes and refuses."""

import re

import pytest

import puzzle
from support import ASCII_LOCALE, PUZZLE, SAVED_FORMS, output, python, refusal, sample

DICTIONARY = sample("inputs/dict_handout.txt")
WORD = sample("inputs/word01.txt")
MATH = sample("inputs/math05.txt")
REPLIES = "dict.txt\nword01.txt\ny\nmath05.txt\nn\n"
FILES = {"dict.txt": DICTIONARY, "word01.txt": WORD, "math05.txt": MATH}


@pytest.fixture
def play(tmp_path):
    def play(files, replies=REPLIES, **options):
        for name, text in {**FILES, **files}.items():
            (tmp_path / name).parent.mkdir(exist_ok=True)
            data = text if isinstance(text, bytes) else text.encode()
            (tmp_path / name).write_bytes(data)
        return python(PUZZLE, stdin=replies, cwd=tmp_path, **options)

    return play


@pytest.fixture
def clean(play):
    text = output(play({}))
    assert "row 3: walking\n" in text and "(77067592, 1, 6)\n" in text
    return text


def headless(text):
    return text.split("\n", 1)[1]


def test_puzzle_is_abstract():
    with pytest.raises(TypeError, match="solve"):
        puzzle.Puzzle()


def test_min_word_controls_the_search(monkeypatch, capsys):
    word_puzzle = puzzle.WordPuzzle([list("xant")], ["ant", "an"])
    assert word_puzzle.solve() == [list("xANT")]
    assert capsys.readouterr().out == "row 0: ant\n"
    monkeypatch.setattr(puzzle, "MIN_WORD", 2)
    word_puzzle.solve()
    assert capsys.readouterr().out == "row 0: an\nrow 0: ant\n"


def test_factors_controls_the_search(monkeypatch):
    math_puzzle = puzzle.MathPuzzle([[1, 2, 3, 4, 5]])
    assert math_puzzle.solve() == (120, 0, 1)
    monkeypatch.setattr(puzzle, "FACTORS", 2)
    assert math_puzzle.solve() == (20, 0, 3)


def test_bare_names_fall_back_to_inputs(tmp_path):
    done = python(PUZZLE, stdin="dict.txt\nword01.txt\nn\n", cwd=tmp_path)
    assert "39051 words" in output(done) and "row 3: walking" in done.stdout
    done = python(PUZZLE, stdin="./dict.txt\n", cwd=tmp_path)
    assert output(done).endswith("Failed to open file ./dict.txt\n")


@pytest.mark.parametrize("form", SAVED_FORMS)
def test_saved_forms(form, play, clean):
    change = SAVED_FORMS[form]
    assert output(play({name: change(text) for name, text in FILES.items()})) == clean


@pytest.mark.parametrize(
    "replies",
    [
        "\ufeff" + REPLIES,
        REPLIES.replace("\n", "\r\n"),
        REPLIES.replace("\n", "\r"),
        REPLIES.replace("\n", "\xa0 \n").rstrip(),
        "\n" + REPLIES.replace("word", "\n\nword"),
        REPLIES[:-2],
    ],
)
def test_saved_replies(replies, play, clean):
    assert output(play({}, replies)) == clean


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace(" ", "\t"),
        lambda text: text.replace(" ", ","),
        lambda text: text.replace(" ", "; "),
        lambda text: text.replace(" ", ",").replace("\n", ",,\n,,\n"),
        lambda text: text.replace(" 0", " "),
        lambda text: re.sub(r"\w+", r'"\g<0>"', text).replace(" ", ","),
        str.upper,
        headless,
        lambda text: "Week 3, part 2\n\n" + text,
    ],
)
def test_typed_forms(change, play, clean):
    assert output(play({name: change(text) for name, text in FILES.items()})) == clean


def test_dictionary_in_any_order_and_case(play, clean):
    words = reversed(headless(DICTIONARY).title().split())
    assert output(play({"dict.txt": "\n".join(words)})) == clean


@pytest.mark.parametrize("env", [{}, ASCII_LOCALE])
def test_any_name_in_any_locale(env, play, clean):
    files = {"math é/a.csv": WORD, "word/b": headless(MATH)}
    replies = "dict.txt\nmath é/a.csv\ny\nword/b\nn\n"
    assert output(play(files, replies, env=env)) == clean


def test_sharp_s_is_one_cell(play):
    done = play({"dict.txt": "Fuß\nend\n", "word01.txt": "F U ß e n d\n"})
    assert "row 0: fuß\nrow 0: end\n\nPuzzle solved:\nF U ß E N D \n" in output(done)


@pytest.mark.parametrize("header", ["", "4 2\n"])
def test_a_math_grid_two_columns_wide(header, play):
    done = play({"math05.txt": header + "1 9\n1 8\n1 7\n1 6\n"})
    assert "(3024, 0, 1)" in output(done)


def test_a_folder_fails_to_open(play):
    done = play({"folder/a": ""}, "dict.txt\nfolder\n")
    assert output(done).endswith("Failed to open file folder\n")


REFUSED = {
    "word01.txt: the file is empty": "\n",
    "word01.txt: line 2: 'a b' has 2 cells instead of 3": "2 3\na b\na b c\n",
    "word01.txt: line 1: 'a b c' has 3 cells": "a b c\na b\na b\n",
    "word01.txt: line 3: 'a' has 1 cells": "a b\n\na\n",
    "word01.txt: line 1: '3 2' reads as a header, but 1 rows of 2": "3 2\na b\n",
    "word01.txt: line 1: '1000000000 2' reads as": "1000000000 2\na b\nc d\n",
    "word01.txt: line 1: '2 2' reads as a header, but no rows": "2 2\n",
    "word01.txt: line 1: '' is not a single letter": "a,,b\n",
    "word01.txt: line 2: '7' is not a single letter": "a b\na 7\n",
    "word01.txt: line 2: 'age' is not a row of separate letters; is this a dict": (
        DICTIONARY
    ),
    "word01.txt: line 1: byte 0xff is not UTF-8": WORD.encode("utf-16"),
    "word01.txt: line 1000001: 'a' is past the limit": "a\n" * 1_000_001,
    "math05.txt: line 1: '2O' is not a number": "2O 1 1 1\n",
    "math05.txt: line 1: '100' is not a number from 0 to 99": "1 1 1 100\n",
    "math05.txt: line 1: '-1' is not a number": "1 1 1 -1\n",
    "math05.txt: line 1: '1,5' is not a number": "1,5;2;3;4\n",
    "math05.txt: line 1: '5 2' reads as a header": "5 2\n" + "1 1\n" * 4,
    "math05.txt: no run of 4 numbers fits in 3x3": "1 2 3\n" * 3,
    "dict.txt: the dictionary is empty": "0 0\n",
    "dict.txt: line 2: 'b e e r i x a p e' is not one word": WORD,
    "dict.txt: line 2: 'aaaaaaaaaaaaaaaaaaaaaaaaaaa...' is longer": "b\n" + "a" * 1001,
    "dict.txt: more than the limit of 1,000,000 words": "ab\n" * 1_000_001,
}


@pytest.mark.parametrize("message", REFUSED)
def test_bad_files(message, play):
    assert message in refusal(play({message.split(":")[0]: REFUSED[message]}))


BAD_REPLIES = {
    "standard input: it ended where a file name is due": "dict.txt\n",
    "save it as UTF-8": REPLIES.encode("utf-16"),
    "4,096 characters": "a" * 5000,
    "1,000 unusable replies": "dict.txt\nword01.txt\n" + "maybe\n" * 2000,
    "/dev/zero: larger than the limit of 16 MiB": "/dev/zero\n",
}


@pytest.mark.parametrize("message", BAD_REPLIES)
def test_bad_replies(message, play):
    assert message in refusal(play({}, BAD_REPLIES[message]))
