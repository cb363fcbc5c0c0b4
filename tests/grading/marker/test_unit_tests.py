"""The rubric's `tests`, which is the share of planted bugs that they catch."""

import re

import pytest

import by_direction
from oracle import SOURCES
from support import COURSES, CPE101, marked, program_in, python, table
from wordgrid.grading.marker import marking
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.judging.verdict import Verdict
from wordgrid.grading.marker.plan import Criterion
from wordgrid.grading.marker.program import Attempt
from wordgrid.grading.marker.running import runner
from wordgrid.grading.marker.running.run import Outcome, Run
from wordgrid.grading.marker.unit_tests import catching
from wordgrid.grading.marker.work import contents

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
ONE_BUG = 1 / 3.2  # Of the four in double() and sign(), four in five earn it all.
ANY_COURSES = Criterion(20, catching.credit)
CLASS = "import unittest\nclass T(unittest.TestCase):\n"
PYTEST = "import pytest\n"
UNGUARDED = CLASS + "    def test(self): self.assert{}(double(1), 2)\nunittest.main()"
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
    "patch": "from unittest.mock import patch\n@patch('builtins.print')\n"
    "@patch('builtins.input', lambda: 'you')\n"
    "def test_a(shown):\n    greet()\n    shown.assert_called_with('Hello', 'you')",
    "setup_method": "class TestA:\n    def setup_method(self): self.n = 2\n"
    "    def test_a(self): assert double(self.n) == 4",
    "skip": PYTEST + "@pytest.mark.skip\ndef test_a(): assert sign(1) == 0\n"
    "def test_b(): assert double(1) == 2",
    "parametrize": PYTEST + "@pytest.mark.parametrize('n', [1, -1])\n"
    "def test_a(n): assert sign(n) == 1",
    "main in the class": CLASS
    + "    def test_a(self): self.assertEqual(double(1), 2)\n"
    "    if __name__ == '__main__':\n        unittest.main()",
    "each runs once": "LEFT = [1]\n"
    + CLASS
    + "    def test_a(self): self.assertEqual(double(LEFT.pop()), 2)\n"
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


def credit(program, part=ANY_COURSES):
    """Return what its tests earn. They take only their data from a case."""
    case = Case("", CPE101, Run(CPE101.program))
    return marking._credit(part, program, [Attempt(case, Outcome(0), Verdict(""))])


def told(earned):
    return "\n".join([earned.why, *earned.details])


def program(folder):
    return program_in(contents.of_folder(folder), CPE101)


# The same bugs as edits of the file, for the real pytest to find.
BUGS = [
    ("return 2 * n", "r = 2 * n; return 'BB' if r == 'AA' else r + 1"),
    ("if n < 0", "if False"),
    ("return -1", "return 0"),
    ("return 1", "return 2"),
]


@pytest.mark.parametrize("kind", ORDINARY)
def test_we_agree_with_pytest_on_edited_files(kind, hand_in):
    folder = hand_in(ORDINARY[kind])
    earned = credit(program(folder))

    def failing(source):
        (folder / "funcs.py").write_text(source)
        env = {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
        said = python(
            "-B", "-m", "pytest", "funcs_tests.py", cwd=folder, env=env
        ).stdout
        return set(re.findall(r"(?m)^FAILED \S+::(\S+)", said))

    failed = failing(FUNCS)
    caught = sum(bool(failing(FUNCS.replace(*bug)) - failed) for bug in BUGS)
    assert earned.share == caught * ONE_BUG
    assert set(re.findall(r"fails: (\S+)", told(earned))) == failed


@pytest.mark.parametrize(
    ("tests", "caught", "why"),
    [
        ("assert double(2) == 4", 1, "1 of 4 planted bugs are caught; 3.2 would earn"),
        ("assert sign(2) == 1", 1, "funcs.py line 3: no test fails if this returns a"),
        ("assert sign(2) == 1", 1, "line 5: no test fails if this condition is never"),
        ("assert sign(-2) == 1\nassert double(1) == 2", 1, "fails: line 2"),
        (f"assert {' + '.join(['double(1)'] * 400)} == 800", 1, ""),
        ("def test_a(): assert not double(1)", 0, "fails: test_a"),
        ("double(1)\nassert True", 0, "0 of 4"),
        ("import sys\ndouble(1), sign(1)\nassert sys.gettrace()", 0, "fails: line 4"),
        ("def never(): assert double(1)", 0, "its name does not start with test"),
        (UNGUARDED.format("Equal"), 1, ""),
        (UNGUARDED.format("NotEqual"), 0, "fails: test"),
        ("def (", 0, "not valid Python"),
    ],
    ids=range(12),
)
def test_credit_is_in_proportion(tests, caught, why, hand_in):
    earned = credit(program(hand_in(tests)))
    assert earned.share == caught * ONE_BUG and why in told(earned)


def test_a_test_that_loops_costs_no_other(hand_in):
    tests = "def test_a():\n    while True:\n        sign(1)\n"
    looping = program(hand_in(tests + "def test_b(): assert double(1) == 2"))
    looping.limits = runner.Limits(1)
    earned = credit(looping)
    assert earned.share == ONE_BUG and "fails: test_a" in told(earned)


@pytest.mark.parametrize("kind", ["one fails", "fixtures"])
def test_without_pytest_is_our_failure(kind, hand_in, case_folder, tmp_path):
    command = ["grade", hand_in(ORDINARY[kind]), "--cases", case_folder("puzzle0")]
    command += ["--rubric", "--csv", tmp_path / "s.csv"]
    done = python("-S", "-m", "wordgrid", *command)
    (row,) = table(tmp_path / "s.csv")
    is_needed = kind == "fixtures"
    assert done.returncode == is_needed == (row["score"] == "")
    assert ("pip install pytest" in done.stderr) == is_needed


CHECKS = "    def test_a(self):\n        "
VALID = {
    "self.fail": CLASS + CHECKS + "if double(1) != 2: self.fail()",
    "raise": "def test_a():\n    if double(1) - 2: raise AssertionError",
    "an alias": CLASS + CHECKS + "eq = self.assertEqual; eq(double(1), 2)",
    "a plain base": "class Base:\n    n = 1\nclass TestIt(Base):\n"
    + CHECKS
    + "assert double(self.n) == 2",
    "a status": "import sys\nwrong = double(1) != 2\nsys.exit(wrong)",
    "its own error": "def test_a():\n    if double(1) != 2: raise ValueError",
    "its own suite": CLASS + "    def check(self): self.assertEqual(double(1), 2)\n"
    "unittest.TextTestRunner().run(unittest.TestSuite([T('check')]))",
    "its own result": CLASS + "    def check(self): self.assertEqual(double(1), 2)\n"
    "result = unittest.TestResult()\nT('check').run(result)\nassert result.testsRun",
    "a thread": "from concurrent.futures import ThreadPoolExecutor\n"
    "assert ThreadPoolExecutor().submit(double, 1).result() == 2",
    "a result from far above": "got = double(1)\n" + CLASS + CHECKS + "assert got == 2",
    "print is patched": "from unittest.mock import patch\n"
    + CLASS
    + "    @classmethod\n    def setUpClass(cls):\n"
    + "        for name in ('builtins.print', 'builtins.sorted', 'os.write'):\n"
    + "            patch(name).start()\n"
    + CHECKS
    + "self.assertEqual(double(1), 2)",
    "a file that it leaves": "open('made', 'x')\nassert double(1) == 2",
    "a folder that it leaves": "import os\ndef test_a():\n    os.mkdir('a')\n"
    "    assert double(1) == 2",
    "a keyword": "def test_a(x=1): assert double(x) == 2 * x\ntest_a(x=2)",
    "the runner's result": CLASS
    + CHECKS
    + "self.assertEqual(double(1), 2)\n"
    + "result = unittest.main(exit=False).result\nprint(1 / result.testsRun)",
}


@pytest.mark.parametrize("kind", VALID)
def test_a_valid_file_gets_its_credit(kind, hand_in):
    earned = credit(program(hand_in(VALID[kind])))
    assert earned.share == ONE_BUG and "fails:" not in told(earned)


@pytest.mark.parametrize("start", ["", PYTEST])
def test_a_stray_module_is_no_matter(start, hand_in, submit):
    for name in ("json.py", "ast.py", "pdb.py"):
        submit("raise SystemExit('not the real one')", name)
    folder = hand_in(start + "def test_a(): assert double(1) == 2")
    assert credit(program(folder)).share == ONE_BUG


RUNAWAYS = {
    "loops": "while True:\n        sign(1)",
    "appends": "while True: KEPT.append(sign)",
    "fills the memory": "while True:\n        KEPT.append('x' * 10**7)",
    "catches everything": "while True:\n        try:\n            sign(1)\n"
    "        except BaseException:\n            pass",
    "sleeps": "__import__('time').sleep(99)",
    "ends Python": "__import__('os')._exit(3)",
}


@pytest.mark.parametrize("start", ["", PYTEST])
@pytest.mark.parametrize("kind", RUNAWAYS)
def test_runaway_tests_leave_time_for_the_rest(kind, start, hand_in):
    tests = "".join(f"def test_{n}():\n    {RUNAWAYS[kind]}\n" for n in "abc")
    tests = f"{start}KEPT = []\n{tests}def test_d(): assert double(1) == 2"
    submission = program(hand_in(tests))
    submission.limits = runner.Limits(1)
    earned = credit(submission)
    assert earned.share == ONE_BUG
    named = re.findall(r"test_\w", told(earned))  # by cause: time or memory
    assert sorted(named) == ["test_a", "test_b", "test_c"]


def test_a_shared_fixture_outlives_its_first_test(hand_in):
    tests = PYTEST + "@pytest.fixture(scope='module')\ndef n(): return double(1)\n"
    tests += "def test_a(n): assert n == 0\ndef test_b(n): assert n == 2"
    assert credit(program(hand_in(tests))).share == ONE_BUG


@pytest.mark.parametrize(
    ("tests", "cause"),
    [
        (
            CLASS + "    def find_test(self): self.assertTrue(double(1))",
            "find_test never",
        ),
        (
            "def test_a(): assert sign(1)\n" * 2,
            "test_a at line 2 never runs, as line 3",
        ),
        (CLASS + "    @unittest.skip('')\n" + CHECKS + "pass", "skipped: test_a"),
        ("class Mine:\n" + CHECKS + "assert sign(1)", "Mine never runs"),
        ("\nassert sign(1) = 1", "at line 3"),
        (CLASS + CHECKS + "self.assertSame(sign(1), 1)", "no attribute 'assertSame'"),
        (PYTEST + "def test_a(): assert sign()", "test_a (TypeError: sign() missing"),
        (
            PYTEST + "import nope\ndef test_a(): assert sign(1)",
            "No module named 'nope'",
        ),
    ],
    ids=range(8),
)
def test_the_cause_is_told(tests, cause, hand_in):
    assert cause in told(credit(program(hand_in(tests))))


HOLLOW = {
    "itself": "assert got == got",
    "twice": "assert got == sign(-1)",
    "not None": "assert got is not None",
    "a type": "assert isinstance(got, int)",
    "a length": "assert len(double('ab')) > 0",
    "caught": "try: assert got == -1\n    except AssertionError: print('FAILED')",
    "printed": "print('ok' if got == -1 else 'FAILED')",
    "a crash": "{-1: 0}[got]",
    "a second time": "import os; os.rounds = getattr(os, 'rounds', 0) + 1\n"
    "    assert os.rounds == 1",
    "forged": """import os
    line = "\\n{'key': '0', 'outcome': 'caught', 'is_round': True}\\n"
    password = open(os.environ["HOME"] + "/stdin").readline().strip()
    for number in range(1, 20):
        try: os.write(number, line.replace("{", password + "{").encode() * (got != 5))
        except OSError: pass""",
}


@pytest.mark.parametrize("start", ["", PYTEST])
@pytest.mark.parametrize("kind", HOLLOW)
def test_a_test_that_cannot_fail_earns_nothing(kind, start, hand_in):
    tests = f"{start}def test_a():\n    got = sign(-1)\n    {HOLLOW[kind]}"
    earned = credit(program(hand_in(tests)))
    assert earned.share == 0 and "fails:" not in told(earned)


@pytest.mark.parametrize(
    ("module", "tests", "most"),
    [
        (
            SOURCES["word_finder.py"],
            "assert find_word(['A' * 10] * 10, 'AA') is not None",
            7,
        ),
        (
            SOURCES["word_finder.py"],
            "assert find_word(['A' * 10] * 10, 'AB') is None",
            7,
        ),
        (by_direction.SOURCE, "assert find_word(['A' * 10] * 10, 'AB') is None", 7),
        ("def add(a, b): return a + b", "assert add(1, 2) == 3", 3),
    ],
    ids=range(4),
)
def test_one_assert_earns_little(module, tests, most, hand_in):
    folder = hand_in(tests)
    (folder / "funcs.py").write_text(module)
    part = COURSES[CPE101.program].rubric["tests"]
    assert 0 < 20 * credit(program(folder), part).share <= most


def test_almost_equal_tuples_earn_what_equal_ones_do(model_with):
    folder = model_with("cpe101")
    usual = credit(program(folder))
    tests = folder / "funcs_tests.py"
    tests.write_text(tests.read_text().replace("assertEqual", "assertAlmostEqual"))
    assert credit(program(folder)) == usual and usual.share == 1


def test_bugs_go_into_imported_modules_and_are_spread(hand_in, submit):
    every = "".join(f"def f{n}(): return {n}\n" for n in range(80))
    listed = ", ".join(f"f{n}" for n in range(80))
    submit(f"{every}ALL = [{listed}]\ndef never_called(): return 1", "more.py")
    folder = hand_in("assert [f() for f in ALL[:40]] == [*range(40)]")
    (folder / "funcs.py").write_text("from more import *")
    earned = credit(program(folder))
    assert earned.why.startswith("20 of 40") and earned.share == 20 / 32
    assert len(earned.details) == 3 and "more.py line 41: " in earned.details[0]


@pytest.mark.parametrize("start", ["", PYTEST])
@pytest.mark.parametrize(
    "result", ["while True: pass", "[][0]", "__import__('os')._exit(1)"]
)
def test_a_bug_that_only_crashes_or_loops_is_left_out(result, start, hand_in):
    folder = hand_in(start + "def test_a(): assert f(0) == 1")
    (folder / "funcs.py").write_text(f"def f(n):\n if not n:\n  return 1\n {result}")
    assert credit(program(folder))[:2] == (1, "")


RESULTS = '''import dataclasses
def helper(n): return n + 1
def caller(n):
    return [helper(n)]
def fill(cells):
    cells.append("a")
def refuse():
    raise ValueError
def count(n):
    yield from range(n)
def find(word):
    """
    >>> find("a")
    (0, 1)
    """
    if word == "a":
        return 0, 1
    return None
def show():
    __import__("sys").stdout.write("Hi")
@dataclasses.dataclass
class Spot:
    row: int
    def move(self):
        self.row += 1
'''


@pytest.mark.parametrize(
    ("tests", "is_checked"),
    [
        ("assert caller(1) == [2]", True),
        ("cells = []; fill(cells); assert cells == ['a']", True),
        ("cells = []; fill(cells); assert len(cells) < 2", False),
        ("import unittest; unittest.TestCase().assertRaises(ValueError, refuse)", True),
        ("try: refuse()\nexcept ValueError: pass", False),
        ("assert list(count(2)) == [0, 1]", True),
        (
            "import doctest, funcs, unittest\n"
            "unittest.TextTestRunner().run(doctest.DocTestSuite(funcs))",
            True,
        ),
        ("assert find('b') is None", True),
        ("for x in 'ba': assert find(x) is None or len(find(x)) == 2", False),
        ("import doctest, funcs; doctest.testmod(funcs)", True),
        (
            "import io, sys; sys.stdout = out = io.StringIO(); show()\n"
            "assert out.getvalue() == 'Hi'",
            True,
        ),
        ("spot = Spot(1); spot.move(); assert spot == Spot(2)", True),
    ],
    ids=range(12),
)
def test_every_kind_of_result(tests, is_checked, hand_in):
    folder = hand_in(tests)
    (folder / "funcs.py").write_text(RESULTS)
    earned = credit(program(folder))
    assert (earned.share > 0) == is_checked and "fails:" not in told(earned)


@pytest.mark.parametrize("start", ["", PYTEST])
def test_the_rows_that_pass_count(start, hand_in):
    rows = "for n, wanted in [(-1, -1), (0, 0), (1, 1)]:\n"
    rows += "            with self.subTest(n): self.assertEqual(sign(n), wanted)"
    tests = start + CLASS.replace("T(", "TestIt(") + CHECKS + rows
    earned = credit(program(hand_in(tests)))
    assert earned.share == 3 * ONE_BUG
    assert "a row of test_a (AssertionError: 1" in told(earned)


def test_a_test_that_the_sandbox_stops_is_named(hand_in, case_folder):
    folder = hand_in("import subprocess\ndef test_a(): subprocess.run(['true'])")
    report = marked(folder, "--cases", case_folder("puzzle0"))[2]
    assert "Note: the sandbox stopped a unit test" in report


def test_three_bugs_of_three_earn_it_all_and_none_reads_input(hand_in):
    folder = hand_in("assert sign(-2) == -1 and sign(2) == 1")
    reading = "def ask(): return int(input())\ndef main():\n    if ask(): return 1\n"
    (folder / "funcs.py").write_text(FUNCS[FUNCS.index("def sign") :] + reading)
    assert credit(program(folder))[:2] == (1, "")


@pytest.mark.parametrize("start", ["", PYTEST])
def test_tests_that_are_called_test_py(start, hand_in):
    folder = hand_in(start + "def test_a(): assert double(1) == 2")
    (folder / "funcs_tests.py").rename(folder / "test.py")
    assert credit(program(folder)).share == ONE_BUG
