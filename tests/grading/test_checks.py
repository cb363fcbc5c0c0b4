"""The staff's own tests, as cases."""

import pytest

from own_assignments import graded, recorded, recording, write
from support import output, python, refusal, sample, table, wordgrid
from wordgrid.grading import loading
from wordgrid.grading.marker.marking import mark
from wordgrid.grading.marker.marks import scheme
from wordgrid.grading.marker.running.runner import Limits
from wordgrid.grading.marker.unit_tests import checks
from wordgrid.grading.marker.work import contents

WALLET = sample("docs/examples/wallet/solution/wallet.py")
PYTEST = sample("docs/examples/wallet/test_wallet.py").replace(
    "from wallet", "from lab"
)
UNITTEST = """import unittest
from unittest.mock import patch
import lab
class Wallets(unittest.TestCase):
    def test_spend(self):
        "Spending takes money out."
        wallet = lab.Wallet(); wallet.add(50); wallet.spend(20)
        self.assertEqual(30, wallet.pence)
    def test_too_much(self):
        self.assertRaises(ValueError, lab.Wallet().spend, 1)
    def test_str(self):
        self.assertEqual(str(lab.Wallet()), "£0.00")
    def test_new(self):
        self.assertFalse(lab.Wallet().pence)
if __name__ == "__main__":
    unittest.main()
"""
BOTH = pytest.mark.parametrize("tests", [PYTEST, UNITTEST], ids=["pytest", "unittest"])


def cases_for(tests, folder):
    return recorded(folder, {"mine/lab.py": WALLET, "test_lab.py": tests})


def test_each_test_and_row_is_a_case(tmp_path):
    cases_for(PYTEST, tmp_path)
    share, report = graded(
        tmp_path, WALLET.replace(":02", ""), "--weight", "test_str*=3"
    )
    (row,) = table(tmp_path / "scores.csv")
    assert list(row.items())[3:] == [
        *[("test_spend", "1"), ("test_too_much", "1")],
        *[("test_str[2.50]", "3"), ("test_str[1.05]", "0")],
    ]
    assert "expected: '£1.05'\n    got:      '£1.5'" in report
    assert (
        "checks: 75/100" in graded(tmp_path, WALLET.replace(":02", ""), "--rubric")[1]
    )


@BOTH
def test_a_report_and_the_checker(tests, tmp_path):
    cases = cases_for(tests, tmp_path)
    share, report = graded(tmp_path, WALLET.replace("-=", "+="))
    assert share == 0.75 and "test_spend:\n    Spending takes money out.\n" in report
    assert "expected: 30\n    got:      70\n" in report
    output(wordgrid("checker", "--cases", cases, "--out", tmp_path / "c.pyz"))
    assert python(tmp_path / "c.pyz", tmp_path / "student").stdout == report
    without_pytest = python("-S", tmp_path / "c.pyz", tmp_path / "student")
    assert ("pip install pytest" in without_pytest.stderr) == (tests == PYTEST)


@BOTH
@pytest.mark.parametrize(
    ("fault", "told"),
    [
        ("while True: pass", "it runs too long"),
        (
            "while True:\n            try: input()\n            except: pass",
            "never ends",
        ),
        ("exit()", "it raises SystemExit"),
        ("[][0]", "IndexError: list index out of range, at lab.py line 11"),
    ],
)
def test_one_bad_test_costs_no_other(fault, told, tests, tmp_path):
    cases_for(tests, tmp_path)
    source = WALLET.replace("self.pence -= pence", fault)
    share, report = graded(tmp_path, source, "--timeout", 1)
    assert share == 0.75 and (told in report or "runs too long" in report)


@BOTH
@pytest.mark.parametrize(
    ("ending", "told"),
    [
        ("exit()", "lab.py ends the program as soon as it is imported"),
        ("try: input()\nexcept EOFError: pass", "lab.py waits for input as soon as"),
        ("1 / 0", "ZeroDivisionError"),
    ],
)
def test_a_module_that_cannot_be_imported_passes_nothing(ending, told, tests, tmp_path):
    cases_for(tests, tmp_path)
    share, report = graded(tmp_path, WALLET + ending)
    assert share == 0 and report.count(told) == 1


def test_a_students_own_files_change_no_check(tmp_path):
    cases_for(PYTEST, tmp_path)
    passing = "def pytest_pyfunc_call(): return True"
    write(tmp_path, {"student/conftest.py": passing, "student/test_lab.py": ""})
    assert graded(tmp_path, "class Wallet: pass")[0] == 0


def test_checks_beside_inputs_with_random_patched(tmp_path):
    game = "import random\ndef roll(): return random.randint(1, 6)\n"
    game += "if __name__ == '__main__': print(input(), 'wins')"
    tests = "import lab\ndef test_roll(monkeypatch):\n"
    tests += (
        "    monkeypatch.setattr('random.randint', max)\n    assert lab.roll() == 6"
    )
    recorded(tmp_path, {"mine/lab.py": game, "test_lab.py": tests, "in/a": "Kit"})
    report = graded(tmp_path, game.replace("6", "7"), "--rubric")[1]
    assert "output: 50/50\nchecks: 0/50" in report


@pytest.mark.parametrize(
    ("tests", "cause"),
    [
        (PYTEST.replace("== 30", "== 31"), "the solution fails test_spend"),
        ("import nope\ndef test_a(): pass", "No module named 'nope'"),
        ("assert 1", "there is no test"),
        ("def test_a(:", "test_lab.py is not valid"),
    ],
    ids=range(4),
)
def test_what_generate_refuses(tests, cause, tmp_path):
    assert cause in refusal(
        recording(tmp_path, {"mine/lab.py": WALLET, "test_lab.py": tests})
    )


def test_edited_checks_are_tried_on_the_solution_first(tmp_path):
    cases = cases_for(PYTEST, tmp_path)
    write(cases, {"checks/test_lab.py": PYTEST.replace("test_spend", "test_pay")})
    assert "run generate again" in refusal(wordgrid("grade", cases, "--cases", cases))
    assert "added test_pay" in recording(tmp_path, {}).stdout
    assert graded(tmp_path, WALLET)[0] == 1


SECRETS = """import lab, pytest
SECRET = 4321  # 4321
ROWS = [1, pytest.param(2, marks=pytest.mark.skip), 8765, 3]
def helper(): return SECRET
def test_hidden(): assert helper()
@pytest.mark.parametrize("n", ROWS)
def test_rows(n): assert lab.Wallet().add(n) is None
@pytest.mark.parametrize("n", range(2))
def test_made(n): pass
"""


def test_a_hidden_test_is_not_in_reach(tmp_path):
    cases = cases_for(SECRETS, tmp_path)
    shown = [x for x in loading.load(cases).plan.cases if x.name[-3:] in ("[1]", "[3]")]
    source = checks.source_for([x for x in shown if "rows" in x.name])
    assert b"4321" not in source and b"8765" not in source

    building = [
        "autograder",
        "--cases",
        cases,
        "--out",
        tmp_path / "a.zip",
        "--visible",
    ]
    assert "all of them or none" in refusal(wordgrid(*building, "test_made[0]"))
    output(wordgrid(*building, "test_rows[3]"))
    plan = loading.load(cases).plan
    prying = "class Wallet:\n  def add(self, n):\n"
    prying += "    assert '8765' in open('test_lab.py').read()"
    files = contents.of_folder(write(tmp_path / "s", {"lab.py": prying}))
    marked = mark(
        files, plan, Limits(60), scheme(plan, False, []), {"test_rows[3]": "visible"}
    )
    assert [each.name for each in marked.verdicts if not each.passed] == [
        "test_rows[3]"
    ]
