"""Unit tests for funcs.py. Run them with pytest, or as `python3 funcs_tests.py`."""

import funcs

GRID = ["abc", "def"]
EVERY_WAY = list(funcs.DIRECTIONS)


def error_from(function, *arguments):
    """Return the message of the ValueError that a call must raise."""
    try:
        function(*arguments)
    except ValueError as error:
        return str(error)
    raise AssertionError("no ValueError was raised")


def cells_on_lines(height, width, direction):
    return [list(line) for line in funcs.lines(height, width, direction)]


def found(grid, words, directions=("FORWARD", "DOWN"), shortest=1):
    return list(funcs.find_words(grid, words, directions, shortest))


def test_decode_keeps_plain_text():
    assert funcs.decode(b"ab\r\ncd") == "ab\r\ncd"


def test_decode_removes_invisible_differences():
    text = "\ufeffa\u00a0b\u200bc e\u0301"
    assert funcs.decode(text.encode()) == "a bc \u00e9"


def test_decode_refuses_other_encodings():
    assert error_from(funcs.decode, b"a\nb\xe9").startswith("line 2: byte 0xe9")
    assert error_from(funcs.decode, b"a\rb\r\xe9").startswith("line 3")
    assert "UTF-8" in error_from(funcs.decode, "ab".encode("utf-16-le"))


def test_decode_limit():
    assert len(funcs.decode(b"a" * funcs.MAX_BYTES)) == funcs.MAX_BYTES
    assert "16 MiB" in error_from(funcs.decode, b"a" * (funcs.MAX_BYTES + 1))


def test_numbered_lines_skips_blanks_but_counts_them():
    text = " a b \r\n\n,,\rc;"
    assert list(funcs.numbered_lines(text)) == [(1, "a b"), (4, "c")]
    assert list(funcs.numbered_lines("")) == []


def test_numbered_lines_of_a_long_text():
    for end in ("\n", "\r\n", "\r"):
        lines = list(funcs.numbered_lines(("word" + end) * 50_000))
        assert lines == [(number + 1, "word") for number in range(50_000)]


def test_split_cells():
    for row in ("a b  c", "a\tb\tc", "a, b,c", "a;b; c", '"a","b","c"'):
        assert funcs.split_cells(row) == ["a", "b", "c"]
    assert funcs.split_cells("a,,c") == ["a", "", "c"]
    assert funcs.split_cells("1,5;2") == ["1,5", "2"]


def test_bad_line_quotes_and_shortens():
    assert str(funcs.bad_line(3, "2O", "is odd")) == "line 3: '2O' is odd"
    assert str(funcs.bad_line(1, "x" * 99, "!")) == f"line 1: '{'x' * 27}...' !"


def test_square_grid():
    assert funcs.square_grid("abcd") == ["ab", "cd"]
    assert "3 letters" in error_from(funcs.square_grid, "abc")
    assert "0 letters" in error_from(funcs.square_grid, "")


def test_size():
    assert funcs.size(GRID) == (2, 3)
    assert funcs.size([]) == (0, 0)
    assert "differ" in error_from(funcs.size, ["ab", "c"])


def test_fold_keeps_one_character_for_each_cell():
    assert funcs.fold("AbC") == "abc"
    assert funcs.fold("A\u00df\u1e9e\u0130") == "a\u00df\u00dfi"


def test_lines_in_every_direction():
    assert cells_on_lines(2, 3, "FORWARD") == [[0, 1, 2], [3, 4, 5]]
    assert cells_on_lines(2, 3, "BACKWARD") == [[2, 1, 0], [5, 4, 3]]
    assert cells_on_lines(2, 3, "DOWN") == [[0, 3], [1, 4], [2, 5]]
    assert cells_on_lines(2, 3, "UP") == [[3, 0], [4, 1], [5, 2]]
    assert cells_on_lines(2, 3, "DIAGONAL") == [[2], [1, 5], [0, 4], [3]]
    assert cells_on_lines(2, 3, "UP-LEFT") == [[2], [5, 1], [4, 0], [3]]
    assert cells_on_lines(2, 3, "DOWN-LEFT") == [[0], [1, 3], [2, 4], [5]]
    assert cells_on_lines(2, 3, "UP-RIGHT") == [[0], [3, 1], [4, 2], [5]]


def test_lines_of_a_single_column():
    assert cells_on_lines(2, 1, "DOWN-LEFT") == [[0], [1]]


def test_cells_of():
    assert list(funcs.cells_of(("ea", "UP-LEFT", 1, 1), 3)) == [4, 0]
    assert list(funcs.cells_of(("a", "DOWN-LEFT", 1, 0), 1)) == [1]


def test_locate_words_in_the_five_directions():
    assert funcs.locate_words(GRID, ["bc", "fed", "ad", "fc", "ae"]) == {
        "bc": ("bc", "FORWARD", 0, 1),
        "fed": ("fed", "BACKWARD", 1, 2),
        "ad": ("ad", "DOWN", 0, 0),
        "fc": ("fc", "UP", 1, 2),
        "ae": ("ae", "DIAGONAL", 0, 0),
    }


def test_locate_words_leaves_out_absent_words():
    assert funcs.locate_words(GRID, ["cd", "ea", "bd", "db", "abcd", ""]) == {}
    assert funcs.locate_words(GRID, []) == {}
    assert funcs.locate_words([], ["a"]) == {}


def test_locate_words_in_other_directions():
    assert funcs.locate_words(GRID, ["db"], EVERY_WAY)["db"][1] == "UP-RIGHT"


def test_locate_words_prefers_the_first_line():
    assert funcs.locate_words(["xba", "abx"], ["ab"])["ab"][1:] == ("BACKWARD", 0, 2)
    assert funcs.locate_words(["axx", "bab"], ["ab"])["ab"][1:] == ("FORWARD", 1, 1)


def test_locate_words_with_repeated_and_nested_words():
    assert funcs.locate_words(["aaa"], ["a", "aa", "aa"]) == {
        "a": ("a", "FORWARD", 0, 0),
        "aa": ("aa", "FORWARD", 0, 0),
    }


def test_locate_words_prefers_the_nearer_end():
    assert funcs.locate_words(["xxaba"], ["aba"])["aba"][1:] == ("BACKWARD", 0, 4)
    assert funcs.locate_words(["xabax"], ["aba"])["aba"][1:] == ("FORWARD", 0, 1)


def test_find_words_goes_by_start_then_length():
    words = ["king", "walking", "walk", "alk"]
    spelled = [word for word, _, _, _ in found(["walking"], words)]
    assert spelled == ["walk", "walking", "alk", "king"]


def test_find_words_lists_every_occurrence_once():
    assert found(["aaa", "axx"], ["aa", "aa"]) == [
        ("aa", "FORWARD", 0, 0),
        ("aa", "FORWARD", 0, 1),
        ("aa", "DOWN", 0, 0),
    ]


def test_find_words_recovers_from_a_false_start():
    assert found(["hera"], ["here", "era"]) == [("era", "FORWARD", 0, 1)]


def test_find_words_respects_the_shortest_length():
    assert found(GRID, ["ab", "abc"], shortest=3) == [("abc", "FORWARD", 0, 0)]
    assert found(GRID, ["ab"], shortest=3) == []


def test_find_words_with_far_more_words_than_cells():
    words = [str(number) for number in range(100)] + ["cb"]
    assert found(GRID, words, EVERY_WAY) == [("cb", "BACKWARD", 0, 2)]


def test_find_words_on_a_long_line():
    columns = [column for _, _, _, column in found(["a" * 9_000], ["aaa"])]
    assert columns == list(range(8_998))


def test_a_long_word_needs_no_recursion():
    word = "a" * 3_000 + "b"
    assert funcs.locate_words(["a" + word], [word])[word][1:] == ("FORWARD", 0, 1)


def test_distinct_counts_a_palindrome_once():
    placements = found(["aba"], ["aba", "b", "ab"], EVERY_WAY)
    assert sorted(funcs.distinct(placements)) == [
        ("ab", "BACKWARD", 0, 2),
        ("ab", "FORWARD", 0, 0),
        ("aba", "FORWARD", 0, 0),
        ("b", "FORWARD", 0, 1),
    ]


def test_covered():
    marks = funcs.covered(GRID, [("fb", "UP-LEFT", 1, 2)])
    assert marks == [False, True, False, False, False, True]


def test_capitalise():
    placements = [("ab", "FORWARD", 0, 0), ("be", "DOWN", 0, 1)]
    assert funcs.capitalise(GRID, placements) == ["ABc", "dEf"]
    assert funcs.capitalise(["a\u00df"], [("a\u00df", "FORWARD", 0, 0)]) == ["A\u00df"]
    assert funcs.capitalise([], []) == []


def test_greatest_product_in_every_direction():
    assert funcs.greatest_product([[1, 1], [5, 6]], 2) == (30, 1, 0)
    assert funcs.greatest_product([[1, 5], [1, 6]], 2) == (30, 0, 1)
    assert funcs.greatest_product([[5, 1], [1, 6]], 2) == (30, 0, 0)
    assert funcs.greatest_product([[1, 5], [6, 1]], 2) == (30, 0, 1)


def test_greatest_product_takes_the_first_of_equals():
    assert funcs.greatest_product([[1, 1, 3], [1, 1, 3], [9, 1, 1]], 2) == (9, 0, 2)
    assert funcs.greatest_product([[0, 0], [0, 0]], 2) == (0, 0, 0)


def test_greatest_product_counts_only_full_runs():
    assert funcs.greatest_product([[2], [2], [2], [0], [99]], 3) == (8, 0, 0)


def test_greatest_product_of_negative_numbers():
    assert funcs.greatest_product([[2, 3, -4, -5]], 2) == (20, 0, 2)


def test_greatest_product_needs_a_run():
    assert "no run of 3" in error_from(funcs.greatest_product, [[1, 2], [3, 4]], 3)
    assert "no run" in error_from(funcs.greatest_product, [], 1)


if __name__ == "__main__":
    tests = [test for name, test in list(globals().items()) if name.startswith("test_")]
    for test in tests:
        test()
    print(f"All {len(tests)} tests of funcs.py passed")
