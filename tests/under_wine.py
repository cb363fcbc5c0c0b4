"""Windows' own Python, under Wine. Only .ci/wine runs these, having set it up."""

import os
import time

import pytest

from mistakes import wrong
from oracle import SOURCES
from support import ROOT, output, refusal, run, table, wordgrid

PYTHON = ["wine", os.environ["WINDOWS_PYTHON"], "-B"]
FINDER = "word_finder.py"
CASES = {
    FINDER: ["puzzle0"],
    "puzzle.py": ["run_tall", "dict_small.txt", "word_tall.txt", "math_column.txt"],
}


@pytest.fixture
def check(case_folder, submit, tmp_path):
    def check(source, program=FINDER, *options):
        options = ["--cases", case_folder(*CASES[program]), "--timeout", 4, *options]
        assert wordgrid("checker", *options, "--out", tmp_path / "check.pyz").stdout
        done = run(*PYTHON, "../check.pyz", cwd=submit(source, program))
        said = [line for line in done.stderr.splitlines() if "is newer" not in line]
        assert said == ["wordgrid: this system rejects the limit on memory"]
        return done.returncode, done.stdout.replace("\r\n", "\n")

    return check


@pytest.mark.parametrize("expected", ROOT.glob("expected/*"), ids=lambda x: x.name)
def test_the_cases(expected):
    typed = (ROOT / "inputs" / expected.name.replace("output", "puzzle")).read_bytes()
    program = FINDER if expected.name.startswith("output") else "puzzle.py"
    done = run(*PYTHON, f"../{program}", stdin=typed, cwd=ROOT / "inputs")
    assert output(done).encode() == expected.read_bytes()


@pytest.mark.parametrize("program", CASES)
def test_a_right_program(program, check):
    assert check(SOURCES[program], program) == (0, "1 passed, 0 failed\n")


@pytest.mark.parametrize("program", CASES)
@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("1 / 0", "ZeroDivisionError at line 1 of"),
        ("while True: pass", "time-out"),
        ("while True: print('x' * 1000)", "too much output"),
    ],
)
def test_a_program_that_ends_badly(source, said, program, check):
    status, report = check(source, program)
    assert status == 1 and said in report and "Temp" not in report


def test_a_wrong_program(check):
    status, report = check(wrong(FINDER, "no UP"))
    assert status == 1 and "no UP word" in report
    assert "PowerShell" in report and "<" not in report


def test_unit_tests_are_marked(check, submit):
    submit("def one(): return 1", "funcs.py")
    submit("import funcs\nassert funcs.one() == 1", "funcs_tests.py")
    _, report = check(SOURCES[FINDER], FINDER, "--rubric")
    assert "tests: 0.32/20" in report and "holds so little" in report


def test_nothing_is_left_running(check, tmp_path):
    beats = tmp_path / "beats"
    child = f"while True: open({f'Z:{beats}'!r}, 'a').write('.')"
    check(f"import subprocess, sys\nsubprocess.run([sys.executable, '-c', {child!r}])")
    size = beats.stat().st_size
    time.sleep(1)
    assert beats.stat().st_size == size


def test_grading_a_class(submit, case_folder, tmp_path):
    folders = [submit(SOURCES[FINDER], name="one"), submit("1 / 0", name="two")]
    paths = [*folders, "--cases", case_folder("puzzle0"), "--csv", tmp_path / "s.csv"]
    command = [*PYTHON, "-m", "wordgrid", "grade", *paths]
    message = refusal(run(*command))
    assert "WSL" in message and "--no-sandbox" in message
    assert run(*command, "--no-sandbox").returncode == 0
    assert [row["score"] for row in table(tmp_path / "s.csv")] == ["1", "0"]


@pytest.mark.parametrize("command", ["-m wordgrid solve", FINDER, "puzzle.py"])
def test_a_closed_pipe_is_quiet(command):
    closing = (
        "import subprocess as s, sys\n"
        f"command = [sys.executable, '-B', *{command.split()}]\n"
        "p = s.Popen(command, stdin=s.PIPE, stdout=s.PIPE)\n"
        "p.stdout.close(); p.stdin.write(open('puzzle0', 'rb').read())\n"
        "p.stdin.close(); print(p.wait())"
    )
    assert output(run(*PYTHON, "-c", closing)).strip() == "141"
