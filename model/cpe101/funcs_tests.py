"""Unit tests for funcs.py: python3 funcs_tests.py

The grid is small, so that each answer can be checked by eye.
"""

import unittest

from funcs import all_places, describe, find_word, is_inside, make_grid, spells

GRID = [
    "CATS",
    "OHEU",
    "WPEN",
    "GODN",
]


class TestMakeGrid(unittest.TestCase):
    def test_a_hundred_letters_make_ten_rows_of_ten(self) -> None:
        self.assertEqual(make_grid("A" * 100), ["AAAAAAAAAA"] * 10)

    def test_letters_keep_their_order(self) -> None:
        grid = make_grid("ABCDEFGHIJKLMNOPQRST")
        self.assertEqual(grid, ["ABCDEFGHIJ", "KLMNOPQRST"])


class TestIsInside(unittest.TestCase):
    def test_the_corners_are_inside(self) -> None:
        self.assertTrue(is_inside(GRID, 0, 0))
        self.assertTrue(is_inside(GRID, 3, 3))

    def test_one_past_the_end_is_outside(self) -> None:
        self.assertFalse(is_inside(GRID, 4, 0))
        self.assertFalse(is_inside(GRID, 0, 4))

    def test_a_negative_index_is_outside(self) -> None:
        self.assertFalse(is_inside(GRID, -1, 0))
        self.assertFalse(is_inside(GRID, 0, -1))


class TestSpells(unittest.TestCase):
    def test_a_word_at_its_place(self) -> None:
        self.assertTrue(spells(GRID, "CAT", ("FORWARD", 0, 0)))

    def test_the_right_start_but_the_wrong_direction(self) -> None:
        self.assertFalse(spells(GRID, "CAT", ("DOWN", 0, 0)))

    def test_only_the_last_letter_is_wrong(self) -> None:
        self.assertFalse(spells(GRID, "CAR", ("FORWARD", 0, 0)))

    def test_a_word_may_end_at_the_edge(self) -> None:
        self.assertTrue(spells(GRID, "PEN", ("FORWARD", 2, 1)))

    def test_a_word_may_not_run_past_the_edge(self) -> None:
        self.assertFalse(spells(GRID, "PENS", ("FORWARD", 2, 1)))


class TestAllPlaces(unittest.TestCase):
    def test_each_cell_comes_once_in_each_direction(self) -> None:
        places = all_places(GRID)
        self.assertEqual(len(places), 16 * 5)
        self.assertEqual(len(set(places)), 16 * 5)

    def test_the_top_row_is_first_and_the_bottom_left_corner_last(self) -> None:
        places = all_places(GRID)
        self.assertEqual(places[:2], [("FORWARD", 0, 0), ("BACKWARD", 0, 3)])
        self.assertEqual(places[-1], ("DIAGONAL", 3, 0))


class TestFindWord(unittest.TestCase):
    def test_forward(self) -> None:
        self.assertEqual(find_word(GRID, "PEN"), ("FORWARD", 2, 1))

    def test_backward_gives_the_first_letter(self) -> None:
        self.assertEqual(find_word(GRID, "DOG"), ("BACKWARD", 3, 2))

    def test_down_the_last_column(self) -> None:
        self.assertEqual(find_word(GRID, "SUN"), ("DOWN", 0, 3))

    def test_up_gives_the_first_letter(self) -> None:
        self.assertEqual(find_word(GRID, "DEE"), ("UP", 3, 2))

    def test_on_above_and_below_the_main_diagonal(self) -> None:
        self.assertEqual(find_word(GRID, "HEN"), ("DIAGONAL", 1, 1))
        self.assertEqual(find_word(GRID, "AEN"), ("DIAGONAL", 0, 1))
        self.assertEqual(find_word(GRID, "OPD"), ("DIAGONAL", 1, 0))

    def test_other_diagonals_do_not_count(self) -> None:
        self.assertIsNone(find_word(GRID, "SEP"))
        self.assertIsNone(find_word(GRID, "EHC"))

    def test_a_word_does_not_wrap(self) -> None:
        self.assertIsNone(find_word(GRID, "SOH"))
        self.assertIsNone(find_word(GRID, "ACS"))

    def test_a_false_start_does_not_hide_a_word(self) -> None:
        self.assertEqual(find_word(["LLAMA"], "LAMA"), ("FORWARD", 0, 1))

    def test_a_row_wins_over_a_column(self) -> None:
        self.assertEqual(find_word(["OX", "XO"], "OX"), ("FORWARD", 0, 0))


class TestDescribe(unittest.TestCase):
    def test_a_word_that_was_found(self) -> None:
        line = describe("DOG", ("BACKWARD", 3, 2))
        self.assertEqual(line, "DOG: (BACKWARD) row: 3 column: 2")

    def test_a_word_that_was_not_found(self) -> None:
        self.assertEqual(describe("EMU", None), "EMU: word not found")


if __name__ == "__main__":
    unittest.main()
