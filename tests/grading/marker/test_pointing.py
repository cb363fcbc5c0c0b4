"""Reports point at the student's own line, or else say nothing."""

import re

import pytest

import by_direction
import mistakes
from attempts import attempts, explanation
from support import marked, wordgrid

FINDER = "word_finder.py"


def blamed(source, folder):
    """Return the functions that a report names, without a search for small inputs."""
    text = explanation(source, list(attempts(source, folder)), folder)
    assert text
    return set(re.findall(r"Look at (\w+)", text))


def test_the_second_solution_is_right(generated):
    tried = attempts(by_direction.SOURCE, generated[FINDER])
    assert all(attempt.verdict.passed for attempt in tried)


def test_a_function_is_named_rightly_or_not_at_all(generated):
    named = 0
    for name, (function, _, _) in by_direction.MISTAKES.items():
        functions = blamed(by_direction.wrong(name), generated[FINDER])
        assert functions <= {function}, name
        named += len(functions)
    assert named > len(by_direction.MISTAKES) * 2 / 3


def test_two_functions_with_one_slip(generated):
    source = by_direction.wrong("search_up far end", "search_backward far end")
    assert blamed(source, generated[FINDER]) == {"search_up", "search_backward"}


@pytest.mark.parametrize(
    "name", ["ignores the last letter", "swaps row and column", "diagonals wrap"]
)
def test_nothing_is_said_of_a_loop_that_all_directions_share(name, generated):
    assert blamed(mistakes.wrong(FINDER, name), generated[FINDER]) == set()


def test_nothing_is_said_of_a_missed_word(generated):
    missing = by_direction.SOURCE.replace("in range(11 - len", "in range(10 - len")
    assert not blamed(missing, generated[FINDER])


@pytest.mark.parametrize(
    ("old", "new", "where"),
    [
        ("input().strip()", "input('Grid? ')", "word_finder.py line 8: grid = make_"),
        ('"Puzzle:"', '"Puzzle: "', 'word_finder.py line 11: print("Puzzle: ")'),
        ("    grid = []", "    print(letters); grid = []", "funcs.py line 25: print("),
        ("row: {row}", "row:{row}", "word_finder.py line 16: print(describe("),
        ("    main()", "    main()\n    print()", "word_finder.py line 21: print()"),
    ],
)
def test_the_call_that_wrote_a_fault(old, new, where, model_with, case_folder):
    report = marked(
        model_with("cpe101", (old, new)), "--cases", case_folder("puzzle0")
    )[2]
    (quoted,) = re.findall("printed by (.*)", report)
    assert quoted.startswith(where)


def test_a_program_that_differs_when_watched_gets_no_pointer(model_with, case_folder):
    change = '"Puzzle:"', '"Puzzle:", type(__import__("sys").stdout)'
    report = marked(model_with("cpe101", change), "--cases", case_folder("puzzle0"))[2]
    assert "Mistake 1" in report and "printed by" not in report


def test_a_right_prompt_is_not_blamed_for_the_message_after_it(model_with, case_folder):
    cases = case_folder("run_missing_puzzle", "dict_small.txt", "word_none.txt")
    folder = model_with("csci1040", ("Failed to open file", "No"))
    report = wordgrid("grade", folder, "--cases", cases).stdout
    (quoted,) = re.findall("printed by (.*)", report)
    assert 'print(f"No {name}")' in quoted
