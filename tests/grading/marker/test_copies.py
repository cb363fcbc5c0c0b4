"""Every distinct copy of the work is marked, and the best counts."""

import pytest

from own_assignments import write
from support import marked, output, python, sample, wordgrid, zipped

NAMES = ("word_finder.py", "funcs.py", "funcs_tests.py")
PROGRAM, FUNCS, TESTS = (sample(f"model/cpe101/{name}") for name in NAMES)
WORK = dict(zip(NAMES, (PROGRAM, FUNCS, TESTS)))
STARTER = dict.fromkeys(NAMES, "def main(): pass\n")
UP = "import sys; sys.path.insert(0, '..')\n"


def within(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def renamed(old, new):
    return {new if name == old else name: text for name, text in WORK.items()}


MISNAMED = renamed("word_finder.py", "wordFinder.py")
RIGHT = {
    "below the starter": (STARTER | within("Project4", WORK), 100),
    "beside another lab": (within("lab6", STARTER) | within("project4", WORK), 100),
    "two near names": (
        {
            "wordFinder.py": PROGRAM.replace("from funcs", "from wordFinderFuncs"),
            "wordFinderFuncs.py": FUNCS,
            "funcs_tests.py": TESTS.replace("from funcs", "from wordFinderFuncs"),
        },
        96.67,
    ),
    "a stub with a near name": (MISNAMED | {"wordfinder.py": "pass"}, 96.67),
    "a stub with the right name": (MISNAMED | {"word_finder.py": "pass"}, 96.67),
    "a second download": (MISNAMED | {"wordFinder (1).py": PROGRAM}, 96.67),
    "tests in a folder": (renamed("funcs_tests.py", "tests/funcs_tests.py"), 100),
    "tests next door": (
        within("src", {"word_finder.py": PROGRAM, "funcs.py": FUNCS})
        | {"tests/funcs_tests.py": TESTS},
        100,
    ),
    "two test files": (
        renamed("funcs_tests.py", "funcsTests.py") | {"funcs_test.py": "assert 1"},
        96.67,
    ),
    "a name that holds test": (
        renamed("word_finder.py", "word_finder_latest.py"),
        96.67,
    ),
    "a helper two folders up": (
        within(
            "a/src",
            WORK
            | {"word_finder.py": f"{UP.replace('..', '../..')}import util\n{PROGRAM}"},
        )
        | {"util.py": "import a.src.funcs"},
        100,
    ),
    "a look above": (WORK | {"word_finder.py": UP + PROGRAM}, 100),
    "its module above": (
        {"funcs.py": FUNCS, "p4/word_finder.py": UP + PROGRAM}
        | {"p4/funcs_tests.py": UP + TESTS},
        100,
    ),
}


@pytest.mark.parametrize("layout", RIGHT)
def test_a_right_program_keeps_its_marks(layout, case_folder, tmp_path):
    files, score = RIGHT[layout]
    folder = write(tmp_path / "student", files)
    titles, points, report = marked(folder, "--cases", case_folder("puzzle0"))
    assert (titles, points["Score"]) == ([], score), report


def test_the_checker_agrees_and_says_which_counted(case_folder, tmp_path):
    folder = write(tmp_path / "student", STARTER)
    (folder / "p4.zip").write_bytes(zipped(WORK))
    options = ["--cases", case_folder("puzzle0"), "--rubric"]
    output(wordgrid("checker", *options, "--out", tmp_path / "c.pyz"))
    report = output(python(tmp_path / "c.pyz", folder))
    assert report.startswith("Marked: p4.zip/word_finder.py, the best of 2 copies.\n")
    assert report == output(wordgrid("grade", folder, *options))


def test_only_copies_that_differ_use_up_the_limit(case_folder, tmp_path):
    cases = ["--cases", case_folder("puzzle0")]
    same = {f"a{n}/{name}": "" for n in range(9) for name in (NAMES[0], f"{n}.txt")}
    folder = write(tmp_path / "student", same | within("z", WORK))
    assert "1 passed" in wordgrid("grade", folder, *cases).stdout
    write(folder, {f"a{n}/{NAMES[0]}": str(n) for n in range(9)})
    report = wordgrid("grade", folder, *cases).stdout
    assert "Marked: z/word_finder.py, the best of 10" in report and "1 passed" in report
    (folder / "z" / NAMES[0]).write_text("")
    assert (
        "not marked: a8/word_finder.py, z/" in wordgrid("grade", folder, *cases).stdout
    )


def test_another_assignments_program_is_no_copy(submit, tmp_path):
    files = {
        "inputs/a": "",
        "expected/a": "3",
        "assignment.ini": "[assignment]\nprogram=lab3.py",
    }
    cases = write(tmp_path / "cases", files)
    assert marked(submit("print(3)", "lab2.py"), "--cases", cases)[1]["Score"] == 0
    assert marked(submit("print(3)", "Lab_3.py"), "--cases", cases)[1]["Score"] == 100


def test_a_module_is_no_copy_and_is_not_to_be_renamed(case_folder, tmp_path):
    files = {"wordfinder.py": PROGRAM.replace("from funcs", "from finder_funcs")}
    folder = write(tmp_path / "a", files | {"finder_funcs.py": FUNCS})
    assert "copies" not in marked(folder, "--cases", case_folder("puzzle0"))[2]
    ini = {"assignment.ini": "[assignment]\nprogram=quakes.py"}
    cases = write(tmp_path / "cases", ini | {"inputs/a": "", "expected/a": ""})
    folder = write(
        tmp_path / "b", {"earthquakes.py": "import quakeFuncs", "quakeFuncs.py": "pass"}
    )
    assert "rename earthquakes.py" in wordgrid("grade", folder, "--cases", cases).stdout
