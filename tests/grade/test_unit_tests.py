"""The rubric's `tests`, set against what pytest and coverage.py make of each file."""

import json
import re

import pytest

from oracle import SOURCES
from support import python, table
from wordgrid.grade.handed_in import contents
from wordgrid.grade.rubric import credit, unit_tests
from wordgrid.grade.running import runner
from wordgrid.grade.running.verdict import Program

FUNCS = """def double(n):
    '''Twice.'''
    return 2 * n
def sign(n):
    if n < 0:
        return -1
    return 1
def greet():
    print("Hello", input())
"""
CLASS = "import unittest\nclass T(unittest.TestCase):\n"
PYTEST = "import pytest\n"
UNGUARDED = CLASS + "    def test(self): self.assert{}(double(1))\nunittest.main()"
ORDINARY = {
    "approx": PYTEST + "def test_a(): assert double(.5) == pytest.approx(1.1, abs=.2)\n"
    "def test_b(): assert [sign(1)] == pytest.approx([1])\n"
    "def test_c(): assert [sign(-1)] == pytest.approx([1])",
    "raises": PYTEST + "def test_a():\n"
    "    with pytest.raises(TypeError) as e: double(None)\n"
    "    assert 'None' in str(e.value)",
    "fixtures": PYTEST + "@pytest.fixture\ndef n(): return -1\n"
    "def test_a(n): assert sign(n) == -1",
    "built-in fixtures": "def test_a(capsys, monkeypatch):\n"
    "    monkeypatch.setattr('builtins.input', lambda: 'you')\n"
    "    greet()\n    assert capsys.readouterr().out == 'Hello you\\n'",
    "patch": "from unittest.mock import patch\n@patch('builtins.input')\n"
    "def test_a(typed):\n    greet()\n    assert typed.called",
    "setup_method": "class TestA:\n    def setup_method(self): self.n = 2\n"
    "    def test_a(self): assert double(self.n) == 4",
    "skip": PYTEST + "@pytest.mark.skip\ndef test_a(): assert sign(1) == 0\n"
    "def test_b(): assert double(1) == 2",
    "parametrize": PYTEST + "@pytest.mark.parametrize('n', [1, -1])\n"
    "def test_a(n): assert sign(n) == 1",
    "main in the class": CLASS + "    def test_a(self): self.assertTrue(double(1))\n"
    "    if __name__ == '__main__':\n        unittest.main()",
    "each runs once": "LEFT = [1]\n"
    + CLASS
    + "    def test_a(self): self.assertTrue(double(LEFT.pop()))\n"
    "if __name__ == '__main__':\n    unittest.main()",
    "one fails": CLASS + "    def test_a(self): self.assertEqual(sign(-1), 1)\n"
    "    def test_b(self): self.assertEqual(sign(1), 1)",
    "a data file": "def test_a(): assert double(open('puzzle0').read()) == 'AA'",
}


@pytest.fixture
def hand_in(submit):
    def hand_in(tests):
        submit(FUNCS, "funcs.py"), submit("A", "puzzle0")
        submit(f"from funcs import *\n{tests}\n", "funcs_tests.py")
        return submit(SOURCES["word_finder.py"])

    return hand_in


def program(folder):
    return Program(contents.of_folder(folder), "word_finder.py", runner.Limits(60))


@pytest.mark.parametrize("kind", ORDINARY)
def test_we_agree_with_pytest_and_coverage(kind, hand_in):
    folder = hand_in(ORDINARY[kind])
    earned = credit("tests", program(folder), [])

    plain = {"cwd": folder, "env": {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}}
    measured = ["-m", "coverage", "run", "--include", "funcs.py", "-m", "pytest", "-rA"]
    said = python(*measured, "funcs_tests.py", **plain).stdout
    passed, failed = (
        re.findall(rf"(?m)^{x} (\S+)", said) for x in ("PASSED", "FAILED")
    )
    assert passed
    if failed:
        python(*measured, *passed, **plain)
    report = python(*["-m", "coverage", "json", "-q", "-o", "-"], **plain).stdout
    percent = json.loads(report)["totals"]["percent_covered"]
    assert 100 * earned.share == pytest.approx(percent)
    named = re.findall(r"test_\w+(?:\[.*?\])?", earned.why)
    assert named == [test.rpartition("::")[2] for test in failed]


@pytest.mark.parametrize(
    ("tests", "statements", "why"),
    [
        ("assert double(2) == 4", 4, "no passing test runs: sign, greet"),
        ("assert sign(2) == 1", 5, "tested only in part: sign"),
        ("assert sign(-2) == 1\nassert double(1)", 4, "these fail: line 2"),
        (f"assert {' + '.join(['double(1)'] * 400)} == 800", 4, "sign, greet"),
        ("def test_a(): assert not double(1)", 0, "no test passes; these fail: test_a"),
        ("double(1)\nassert True", 0, "asserts nothing"),
        ("def never(): assert double(1)", 0, "asserts nothing"),
        (UNGUARDED.format("True"), 4, "no passing test runs: sign, greet"),
        (UNGUARDED.format("False"), 0, "no test passes; these fail: test"),
        ("def (", 0, "not valid Python"),
    ],
    ids=range(10),
)
def test_credit_is_in_proportion(tests, statements, why, hand_in):
    earned = credit("tests", program(hand_in(tests)), [])
    assert earned.share == pytest.approx(statements / 8) and why in earned.why


def test_a_test_that_loops_costs_no_other(hand_in):
    tests = "def test_a():\n    while True:\n        sign(1)\n"
    looping = program(hand_in(tests + "def test_b(): assert double(1)"))
    looping.limits = runner.Limits(1)
    earned = unit_tests.credit(looping)
    assert earned.share == 0.5 and "these fail: test_a" in earned.why


@pytest.mark.parametrize("kind", ["one fails", "fixtures"])
def test_without_pytest_is_our_failure(kind, hand_in, case_folder, tmp_path):
    command = ["grade", hand_in(ORDINARY[kind]), "--cases", case_folder("puzzle0")]
    command += ["--rubric", "--csv", tmp_path / "s.csv"]
    done = python("-S", "-m", "wordgrid", *command)
    (row,) = table(tmp_path / "s.csv")
    is_needed = kind == "fixtures"
    assert done.returncode == is_needed == (row["score"] == "")
    assert ("pip install pytest" in done.stderr) == is_needed
