"""Slips, from the lecturer's solution to the student's report and the summary."""

import pytest

from own_assignments import graded, recorded, recording, write
from support import output, python, refusal, wordgrid

SHARE = """while True:
    top, bottom = map(int, input("Fraction: ").split("/"))
    if bottom:
        break
print(f"Share: {100 * top // bottom}%")
"""
FILES = {
    "mine/lab.py": SHARE,
    "in/a": "1/0\n1/2\n",
    "in/b": "1/4\n",
    "in/c": "3/4\n",
    "in/d": "4/4\n",
}
REWORDED = SHARE.replace("Fraction: ", "Type one\\n")
SQUEEZED = REWORDED.replace("Share: ", "Share:")


@pytest.fixture
def cases(tmp_path):
    return recorded(tmp_path, FILES)


def test_a_free_slip_is_no_mistake(cases, tmp_path):
    assert graded(tmp_path, REWORDED + "print()") == (1, "4 passed, 0 failed\n")


def test_a_slip_is_named_once_with_its_cost(cases, tmp_path):
    share, report = graded(tmp_path, SHARE.replace("Share: ", "Share:"))
    assert share == 0.8 and report.startswith(
        "Mistake 1 (4 cases): A slip in spacing, which costs 20% of a case: "
        "a line is spaced otherwise.\n"
        "  For example, in b:\n"
        "    expected: Fraction: 1/4\n"
        "              Share:·25%\n"
        "    printed:  Fraction: 1/4\n"
        "              Share:25%\n"
        "                    ^\n"
        "    printed by lab.py line 5: "
    )
    assert report.endswith("FAIL a, b, c, d: slip\nScore: 3.2/4\n0 passed, 4 failed\n")


def test_three_wrong_answers_are_shown_with_their_inputs(cases, tmp_path):
    share, report = graded(tmp_path, REWORDED.replace("100 *", "10 *"))
    assert share == 0 and report.count("Mistake") == 1 and report.count("For ex") == 3
    assert "The answer is wrong" in report and "Fraction: 3/4\n" in report


def test_a_long_line_is_cut_round_its_difference(tmp_path):
    source = "print('a' * 500 + input() + 'z' * 500)"
    recorded(tmp_path, {"mine/lab.py": source, "in/1": "left\n"})
    report = graded(tmp_path, source.replace("input()", "'right'"))[1]
    assert "aleftz" in report and "arightz" in report and "a" * 100 not in report


def test_a_new_cost_needs_no_run_and_all_markers_agree(cases, tmp_path):
    graded(tmp_path, SQUEEZED)
    kept = set(tmp_path.glob(".wordgrid_cache/*"))
    ini = cases / "assignment.ini"
    ini.write_text(ini.read_text().replace("= 20", "= 50%"))
    share, report = graded(tmp_path, SQUEEZED, "--rubric")
    assert share == 0.5 and set(tmp_path.glob(".wordgrid_cache/*")) == kept
    output(
        wordgrid("checker", "--cases", cases, "--rubric", "--out", tmp_path / "c.pyz")
    )
    assert python(tmp_path / "c.pyz", tmp_path / "student").stdout == report


def test_a_run_is_as_python_itself_would_make_it(cases, tmp_path):
    source = (
        "import sys\nassert repr(input) == '<built-in function input>'\n"
        "assert not sys._getframe().f_back and exit and quit and not sys.warnoptions\n"
        "for _ in range(9): input('Again? ')\n"
    )
    report = graded(tmp_path, source)[1]
    at_home = python("lab.py", cwd=tmp_path / "student").stderr
    for line in at_home.replace(f"{tmp_path}/student/", "").splitlines()[-3:]:
        assert line in report
    assert "wordgrid" not in report


def test_an_edited_answer_keeps_its_prompts(cases, tmp_path):
    write(cases, {"expected/a": "Welcome\nFraction: Fraction: Share: 50%\n"})
    assert graded(tmp_path, "print('Welcome')\n" + REWORDED)[1].count("3 failed")
    assert "FAIL b, c, d:" in graded(tmp_path, "print('Welcome')\n" + REWORDED)[1]


@pytest.mark.parametrize(
    ("source", "slip", "wrong"),
    [
        ("print(input().lower())", "capitals", "print(input())"),
        ("print(input().replace(' ', ''))", "spacing", "print(input())"),
        ("n = len(input())\nprint(f'{n:>30}')", "spacing", "print(len(input()))"),
    ],
)
def test_a_slip_that_is_the_exercise(source, slip, wrong, tmp_path):
    files = {"mine/lab.py": source, "in/1": "Good Day\n", "in/2": "SO LONG\n"}
    assert f"a slip in {slip} costs 100, as" in recording(tmp_path, files).stderr
    assert (tmp_path / "cases/assignment.ini").read_text().count("= 100") == 2
    assert graded(tmp_path, wrong)[0] == 0


def test_staff_see_what_each_slip_cost(cases, page, tmp_path):
    write(
        tmp_path, {"s1/lab.py": SQUEEZED, "s2/lab.py": SQUEEZED, "s3/lab.py": REWORDED}
    )
    write(
        cases, {"expected/b": "Fraction: 1/4\nShare: 25%\n"}
    )  # as a terminal shows it
    folders = sorted(tmp_path.glob("s?"))
    said = wordgrid(
        "grade", *folders, "--cases", cases, "--review", tmp_path / "r"
    ).stderr
    told = "2 students lost points by spacing; for example, s1 has 'Share:50%' for"
    assert told in said and f"spacing = 20 under [slips] in {cases}" in said
    assert (
        "everyone fails b, and most in the same way" in said and "prompts" not in said
    )
    page.goto((tmp_path / "r/index.html").as_uri())
    assert told in page.inner_text("#slips") and "fails b" in page.inner_text(".doubt")
    page.goto((tmp_path / "r/index.html").as_uri() + "#student/s3/case/0")
    assert "Type one\n1/0" in page.inner_text(".difference")
    assert page.locator(".differs").count() == 0


@pytest.mark.parametrize(
    "line", ["spacing = 101", "spacing = lots", "spacing =", "spaces = 1"]
)
def test_a_bad_cost(line, cases):
    write(cases, {"assignment.ini": f"[assignment]\nprogram = lab.py\n[slips]\n{line}"})
    assert "assignment.ini: spac" in refusal(wordgrid("grade", cases, "--cases", cases))


def test_a_case_file_must_be_utf8(cases, tmp_path):
    write(cases, {"expected/b": "Share: 25%".encode("utf-16")})
    assert "expected/b: is not UTF-8" in refusal(
        wordgrid("grade", cases, "--cases", cases)
    )
    done = recording(tmp_path / "new", FILES | {"in/b": "1/4".encode("utf-16-le")})
    assert "in/b: is not UTF-8" in refusal(done)
    assert "assignment.ini" in refusal(wordgrid("grade", cases, "--cases", tmp_path))
