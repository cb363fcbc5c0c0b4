"""Unit tests for funcs.py. Run them with pytest, or as `python3 funcs_tests.py`."""

import funcs

GRID = ["abc", "def"]
EVERY_WAY = list(funcs.DIRECTIONS)
SQUARE = ["CATX", "XOXX", "XXWX", "DOGX"]
ROWS = "\n".join(SQUARE) + "\n"
HUNDRED = "ABCDEFGHIJ" * 10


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


# --- Grids and their lines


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


# --- Searching for words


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


def test_locate_words_recovers_from_a_false_start():
    assert list(funcs.locate_words(["hera"], ["here", "era"])) == ["era"]


def test_locate_words_with_far_more_words_than_cells():
    words = [str(number) for number in range(100)] + ["cb"]
    assert funcs.locate_words(GRID, words) == {"cb": ("cb", "BACKWARD", 0, 2)}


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
    placements = found(["a" * 60_000], ["a", "aaa"], ["FORWARD"])
    starts = [(column, word) for word, _, _, column in placements]
    assert starts == sorted(starts) and len(starts) == 60_000 + 59_998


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


# --- Searching for products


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


# --- Reading text


def test_decode_keeps_plain_text():
    assert funcs.decode(b"ab\r\ncd") == "ab\r\ncd"


def test_decode_removes_invisible_differences():
    text = "\ufeffa\u00a0b\u200bc e\u0301"
    assert funcs.decode(text.encode()) == "a bc \u00e9"


def test_decode_refuses_other_encodings():
    assert error_from(funcs.decode, b"a\nb\xe9").startswith("line 2: byte 0xe9")
    assert error_from(funcs.decode, b"a\rb\r\xe9").startswith("line 3")
    assert "UTF-8" in error_from(funcs.decode, "ab".encode("utf-16-le"))


def test_decode_refuses_a_heap_of_accents():
    assert funcs.decode(("x" + "\u0301" * 100).encode()) == "x" + "\u0301" * 100
    heap = "a\nx" + "\u0301\u0323" * 200_000
    assert error_from(funcs.decode, heap.encode()).startswith("line 2: has more than")


def test_decode_limit():
    assert len(funcs.decode(b"a" * funcs.MAX_BYTES)) == funcs.MAX_BYTES
    assert "16 MiB" in error_from(funcs.decode, b"a" * (funcs.MAX_BYTES + 1))


def test_numbered_lines_skips_blanks_but_counts_them():
    text = " a b \r\n\n,,\rc;"
    assert list(funcs.numbered_lines(text)) == [(1, "a b"), (4, "c")]
    assert list(funcs.numbered_lines("")) == []


def test_bad_line_quotes_and_shortens():
    assert str(funcs.bad_line(3, "2O", "is odd")) == "line 3: '2O' is odd"
    assert str(funcs.bad_line(1, "x" * 99, "!")) == f"line 1: '{'x' * 27}...' !"


# --- CPE 101's input and output


def test_parse_search_of_one_line():
    assert funcs.parse_search("CATXXOXXXXWXDOGX\nCAT, cow") == (SQUARE, ["CAT", "cow"])
    assert funcs.parse_search("CATX XOXX XXWX DOGX") == (SQUARE, [])
    assert funcs.parse_search("A\nA") == (["A"], ["A"])


def test_parse_search_of_rows():
    assert funcs.parse_search(ROWS) == (SQUARE, [])
    assert funcs.parse_search(ROWS + "CAT\nCOW") == (SQUARE, ["CAT", "COW"])
    assert funcs.parse_search("A B\nC D\nAB AC") == (["AB", "CD"], ["AB", "AC"])


def test_parse_search_skips_a_title():
    for title in ("Test", "Week 3: my puzzle\n", "Word search puzzle\nPart 2"):
        grid, words = funcs.parse_search(f"{title}\n{HUNDRED}\nBEAD")
        assert (grid, words) == (["ABCDEFGHIJ"] * 10, ["BEAD"])


def test_parse_search_takes_words_that_resemble_rows():
    grid, words = funcs.parse_search("CATXOXXXW\nCROCODILE\nCAT")
    assert (grid, words) == (["CAT", "XOX", "XXW"], ["CROCODILE", "CAT"])
    assert funcs.parse_search(ROWS + "BIRD\nCAT") == (SQUARE, ["BIRD", "CAT"])
    assert funcs.parse_search(ROWS + "BIRD") == (SQUARE, ["BIRD"])


def test_parse_search_refuses_a_title_as_wide_as_the_rows():
    for text in ("PETS\n{}CAT\nDOG", "Pets\n{}CAT", "PETS\n\n{}CAT", "PETS\n{}\nCAT"):
        assert "remove any title" in error_from(funcs.parse_search, text.format(ROWS))
    # OXX fits with the title or without it, so nothing tells which is meant.
    message = error_from(funcs.parse_search, f"FARM\n{ROWS}OXX")
    assert message.startswith("line 5: ") and "title from line 1" in message
    assert funcs.parse_search(ROWS + "bird\nOXX") == (SQUARE, ["bird", "OXX"])


def test_parse_search_names_the_line_at_fault():
    for text, message in {
        "": "the input is empty",
        "ABCDE": "line 1: 'ABCDE' is no grid: 5 letters",
        "AB3D": "line 1: '3' in the grid is not a letter",
        ROWS.replace("XO", "O"): "line 2: 'OXX' has 3 cells instead of 4",
        "C" + ROWS: "line 1: 'CCATX' has 5 cells instead of 4",
        ROWS[:-5]: "line 3: 'XXWX' is only row 3 of a 4x4 grid",
        ROWS[:-5] + "AT OX": "line 4: 'AT OX' looks like words",
        "A B\nC D\nE F": "line 3: 'E F' looks like one row too many",
        ROWS + "C\aT": "line 5: 'C\\x07T' holds a control character",
    }.items():
        assert error_from(funcs.parse_search, text).startswith(message)


def test_parse_search_limits():
    for text, limit in {
        "A" * 1001**2: "1,000,000 cells",
        ("A" * 1001 + "\n") * 1001: "1,000,000 cells",
        ROWS + "A" * 1001: "1,000 letters",
        ROWS + "AB " * 100_001: "100,000 words",
    }.items():
        assert error_from(funcs.parse_search, text).endswith(f"limit of {limit}")


def test_report():
    assert funcs.report(["AB", "CD"], ["ad", "DA"]) == (
        "Puzzle:\n\nAB\nCD\n\nad: (DIAGONAL) row: 0 column: 0\nDA: word not found\n"
    )


# --- CSCI1040's files


def test_dictionary_words():
    for text in ("2 4\nant\nbear", "Ant\n\nBEAR,", "My 2 4\n\n2,4\nant\nbear"):
        assert funcs.dictionary_words(text, 2) == ["ant", "bear"]


def test_dictionary_words_refuses_other_files():
    assert "empty" in error_from(funcs.dictionary_words, "0 0", 9)
    assert "limit of 1 words" in error_from(funcs.dictionary_words, "a\nb", 1)
    assert "line 3: 'b c'" in error_from(funcs.dictionary_words, "2 1\na\nb c", 9)


def test_is_word_puzzle_goes_by_name_then_by_cells():
    assert funcs.is_word_puzzle("Word01.txt", "1 2")
    assert not funcs.is_word_puzzle("math01.txt", "a b")
    assert funcs.is_word_puzzle("mine.csv", "1 2\na,b")
    assert not funcs.is_word_puzzle("mine.csv", "Title\n1 3\n1,2,3")


def test_letter_grid():
    for text in ("2 3\na b c\nd e f", "A,B,C\nD,E,F", "Mine\n2 3\na b c\nd e f"):
        assert funcs.letter_grid(text) == GRID


def test_letter_grid_names_the_line_at_fault():
    for text, message in {
        "": "the file is empty",
        "a b c\na b\na b": "line 1: 'a b c' has 3 cells instead of 2",
        "3 2\na b": "line 1: '3 2' reads as a header, but 1 rows of 2 follow",
        "a b\na 7": "line 2: '7' is not a single letter",
        "ant\nbee": "line 1: 'ant' is not a row of separate letters",
    }.items():
        assert error_from(funcs.letter_grid, text).startswith(message)


def test_number_grid():
    assert funcs.number_grid("Mine\n1 3\n07 8 99") == [[7, 8, 99]]
    assert "'100' is not a number" in error_from(funcs.number_grid, "1 2 100")


def test_number_grid_two_columns_wide():
    assert funcs.number_grid("2 2\n5 6\n7 8") == [[5, 6], [7, 8]]
    assert funcs.number_grid("5 6\n7 8") == [[5, 6], [7, 8]]


def test_two_digits():
    assert funcs.two_digits([0, 7, 42, 100]) == ["00", "07", "42", "100"]


def test_split_cells():
    for row in ("a b  c", "a\tb\tc", "a, b,c", "a;b; c", '"a","b","c"'):
        assert funcs.split_cells(row) == ["a", "b", "c"]
    assert funcs.split_cells("a,,c") == ["a", "", "c"]
    assert funcs.split_cells("1,5;2") == ["1,5", "2"]


if __name__ == "__main__":
    tests = [test for name, test in list(globals().items()) if name.startswith("test_")]
    for test in tests:
        test()
    print(f"All {len(tests)} tests of funcs.py passed")
