"""What students are told: each mistake named rightly, with an input that shows it."""

import random
import re
import shutil
import sys

import pytest

from attempts import attempts, explanation, mistakes_in, plan_in, program_of
from mistakes import LOOKUPS, MISTAKES, PRODUCT_LOOKUPS, edited, only, wrong
from oracle import SOURCES
from support import output, run, wordgrid
from wordgrid.grading.marker import report
from wordgrid.grading.marker.feedback import explaining, reproducing
from wordgrid.grading.marker.judging.verdict import Kind, Verdict
from wordgrid.grading.marker.marks import Marks
from wordgrid.grading.marker.program import Attempt
from wordgrid.grading.marker.running.run import Outcome, Run
from wordgrid.grading.prepare.generate.course_cases import generate

# What each mistake must be called.
NAMES = {
    "copy of the word that runs past an edge. Is it looked up": [
        name for name in LOOKUPS if "by find" in name
    ],
    "an earlier (row|column|line) that is just the same. Is it looked up": [
        *[name for name in LOOKUPS if "by index" in name],
        *["a word's row by index", "a word's column by index"],
    ],
    "an equal cell earlier in the (row|column). Is it looked up": [
        name for name in LOOKUPS if "by first letter" in name
    ],
    "Is it looked up with find": PRODUCT_LOOKUPS,
    "no DIAGONAL word": ["no diagonals"],
    "no UP word": ["no UP"],
    "forbidden direction": [
        *["searches down-left", "searches up-left", "searches up-right"]
    ],
    "all but the main diagonal": ["main diagonal only"],
    "skips whole diagonals": ["upper diagonals only", "skips the shortest diagonals"],
    "skips row 9": ["skips the last row"],
    "skips column 9": ["skips the last column"],
    "words of 2 letters": ["no words of two letters"],
    "words of 10 letters": ["no words of ten letters"],
    "that end at the edge": [
        *["UP stops short of the top", "BACKWARD stops short", "misses the last letter"]
    ],
    "comes earlier in their line": ["tries a row's first match only"],
    "comes just before them": ["does not back up after a false start"],
    "wraps past an edge": [
        *["negative rows wrap", "negative columns wrap", "searches one flat string"],
        *["joins the columns", "diagonals wrap", "joins the diagonals"],
        *["columns wrap", "rows run on"],
    ],
    "runs past the edge": ["an edge ends a match"],
    "last letter does not fit": ["ignores the last letter"],
    "Row and column are swapped": ["swaps row and column"],
    "wrong end": ["reports the far end of UP", "up-right for down-left"],
    "out of order": [
        *["sorts the words", "sorts by length", "sorts by end", "sorts lines as text"]
    ],
    "stray space": ["trailing space"],
    "loses its last letter": ["chops the last character"],
    "fewer than 3 letters": ["words of two letters"],
    "those of 3 letters": ["no words of three letters"],
    "a slice runs past the edge": ["slices past the edge"],
    "more than 10 letters": ["no word over ten letters"],
    "read backward": ["reads backward too"],
    "in the last row or column": ["skips the last line"],
    "a square grid would not have": ["assumes a square"],
    "where a shorter word starts": ["one word for each start"],
    "a second time in a line": ["lists a word once a line"],
    "wrong capitals": ["toggles case at crossings"],
    "last in the dictionary": ["loses the dictionary's last word"],
    "in a direction: down-left": ["no down-left"],
    r"in a direction: down\.": ["no down"],
    "edge: going right, at the right": ["misses the last window across"],
    "edge: going down-right, at the bottom": ["misses the last diagonal window"],
    "edge: going down-left, at the left": ["down-left stops short"],
    "two digits": ["no leading zero"],
    "must bring the question back": [
        *["takes yes for y", "takes nothing for n", "asks only once"]
    ],
    "y and Y must": ["small letters only"],
    "crashes on a missing file": ["crashes on a missing file"],
}
ALSO_TRUE = {
    ("puzzle.py", "negative columns wrap"): ["IndexError"],
    ("puzzle.py", "no down"): ["IndexError"],
    ("puzzle.py", "small letters only"): ["n and N must"],
}
NAME_OF = {mistake: name for name, mistakes in NAMES.items() for mistake in mistakes}
FINDER = "word_finder.py"


def titles(source, name, folder):
    return list(mistakes_in(list(attempts(source, folder)), folder))


@pytest.mark.parametrize(
    ("program", "mistake"), [(name, m) for name in MISTAKES for m in MISTAKES[name]]
)
def test_each_mistake_is_named_and_nothing_else(program, mistake, generated):
    tried, text = told(wrong(program, mistake), program, generated[program])
    found = re.findall(r"Mistake \d+ .*", text)
    check_quotes(tried, text)
    assert text.count("\n") <= 60, text
    names = [NAME_OF[mistake], *ALSO_TRUE.get((program, mistake), [])]
    assert len(found) == len(names), found
    assert all(re.search(name, "\n".join(found)) for name in names), found


@pytest.mark.parametrize(
    ("old", "new", "name"),
    [
        ("input().strip()", "input('Grid? ').strip()", "a prompt or an extra line"),
        ("    main()", "    main(); print('Bye')", "a prompt or an extra line"),
        ('"Puzzle:")\n    print()', '"Puzzle:")', "A blank line is missing"),
        ("    main()", "    main(); print()", "an extra blank line"),
        ("row: {row}", "row:{row}", "lacks a space"),
        ("({direction})", "({direction.lower()})", "wrong capitals"),
        ("column: {column}", "col: {column}", "wording"),
        ("{row} column: {column}", "{row+1} column: {column+1}", "from 1 instead of 0"),
        ("{row} column", "{row + 40} column", "gives a word's place wrongly"),
        ("in words:", "in words[:-1]:", "line of the output is missing"),
        ("    main()", "    pass", "prints nothing"),
    ],
)
def test_other_faults(old, new, name, case_folder):
    (title,) = titles(edited(FINDER, (old, new)), FINDER, case_folder("puzzle0"))
    assert name in title


SWAPS_NAMES = "({dict(UP='DOWN', DOWN='UP').get(direction, direction)})"
LOOP = "for word in words"
SORTED_ANSWERS = "sorted(describe(w, find_word(grid, w)) for w in words)"
STOPS_EARLY = (
    "is_inside(grid, row + STEPS[way][0] * len(word), "
    "column + STEPS[way][1] * len(word))"
)


@pytest.mark.parametrize(
    ("change", "seed", "name"),
    [
        (("({direction})", SWAPS_NAMES), "8421", "a direction the wrong name"),
        ((LOOP, f"print(words)\n    {LOOP}"), "1", "an extra line"),
        (("print(describe(", "print(words, describe("), "1", "an extra line"),
        ((LOOP, f"print({SORTED_ANSWERS})\n    {LOOP}"), "1", "an extra line"),
        ((LOOP, f"{LOOP}[:-1]"), "stress1", "line of the output is missing"),
        (only(STOPS_EARLY), "1", "UP and DIAGONAL words: it misses those that end at"),
        (only("way not in ('UP', 'DIAGONAL')"), "1", "no UP or DIAGONAL word"),
        (
            only("(STEPS[way][0] or row < 9) and (STEPS[way][1] or column < 9)"),
            "1",
            "skips row 9 and column 9",
        ),
    ],
)
def test_one_slip_is_one_mistake(change, seed, name, tmp_path):
    generate("cpe101", 20, seed, tmp_path)
    (title,) = titles(edited(FINDER, change), FINDER, tmp_path)
    assert name in title


def test_faults_of_format_share_one_place(generated):
    source = wrong(FINDER, "no UP").replace("input().strip()", "input('?').strip()")
    source = source.replace("not found", "not found ").replace(LOOP, f"{LOOP}[::-1]")
    _, text = told(source, FINDER, generated[FINDER])
    assert text.count("For example") == 4 and text.count("To see it") == 3
    assert re.search(r"\nMistake 4 .*no UP word.\n  For example", text)


def test_a_wrong_answer_always_gets_its_example(generated):
    ending = "    main()\n    assert last != 'A'; {}[0] if last == 'B' else [][0]"
    source = wrong(FINDER, "ignores the last letter")
    source = source.replace(
        LOOP, f"global last; last = 'ABC'[len(words) % 3]\n    {LOOP}[::-1]"
    )
    source = source.replace("    main()", ending).replace("not found", "not found ")
    _, text = told(source, FINDER, generated[FINDER])
    assert text.count("To see it") == 3 and text.count("Mistake") > 3
    assert re.search(r"last letter does not fit.\n  For example", text)


NO_DIAGONALS = MISTAKES[FINDER]["no diagonals"]
FOUND_ONES = "[describe(w, p) for w in words if (p := find_word(grid, w))]"
READING = "grid = make_grid(input().strip())\n    words = input().split()"
WORDS_FIRST = "words = input().split()\n    grid = make_grid(input().ljust(100)[:100])"
TWO_FAULTS = {
    "an extra line|no DIAGONAL word": [
        NO_DIAGONALS,
        ('print("Puzzle:")', f'print({FOUND_ONES}); print("Puzzle:")'),
    ],
    "no DIAGONAL word|wraps past": [
        NO_DIAGONALS,
        MISTAKES[FINDER]["searches one flat string"],
    ],
    "from 1 instead|forbidden direction": [
        MISTAKES[FINDER]["searches down-left"],
        ("{row} column: {column}", "{row + 1} column: {column + 1}"),
    ],
    "another listed word in place": [
        (
            "describe(word, find",
            "describe(max((w for w in words if word in w), key=len), find",
        )
    ],
    "out of order|loses its last letter": [
        MISTAKES[FINDER]["sorts the words"],
        MISTAKES[FINDER]["chops the last character"],
    ],
    "takes the first line for the words": [(READING, WORDS_FIRST)],
}


@pytest.mark.parametrize("names", TWO_FAULTS)
def test_nothing_untrue_comes_of_faults_together(names, generated):
    found = titles(edited(FINDER, *TWO_FAULTS[names]), FINDER, generated[FINDER])
    assert len(found) == len(names.split("|")), found
    assert all(name in title for name, title in zip(names.split("|"), found)), found


def test_one_fault_hides_no_other_and_the_costliest_is_first(submit, generated):
    source = wrong(FINDER, "no UP").replace("input().strip()", "input('?').strip()")
    report = output(wordgrid("grade", submit(source), "--cases", generated[FINDER]))
    first, second = re.findall(r"Mistake \d .*", report)
    assert (
        "(20 cases): It prints a prompt" in first
        and "(20 cases): A direction" in second
    )
    assert report.index(second) < report.index(
        "FAIL puzzle0, puzzle1, puzzle2 and 17 more: "
    )
    assert report.endswith("0 passed, 20 failed\n")


@pytest.mark.parametrize(
    ("program", "source", "shown"),
    [
        (FINDER, wrong(FINDER, "diagonals wrap"), r"\n\n\w+: \(DIAGONAL\)[^\n]*\n$"),
        (FINDER, wrong(FINDER, "chops the last character"), r"\n\n\w+: [^\n]*\n$"),
        (
            FINDER,
            edited(FINDER, ("find_word(grid, word))", "1 / (len(word) - 7))")),
            "Error",
        ),
        ("puzzle.py", wrong("puzzle.py", "no down-left"), r"with 1 words[^$]*solved"),
    ],
    ids=["wrong", "no final line break", "crash", "with files"],
)
def test_a_small_input_can_be_pasted(program, source, shown, submit, generated):
    folder = submit(source, program)
    report = output(wordgrid("grade", folder, "--cases", generated[program]))
    pasted = re.search(r"your folder:\n\n(.*?)\n\n", report, re.DOTALL)[1]
    done = run("sh", stdin=pasted.replace("python3", f"'{sys.executable}'"), cwd=folder)
    assert re.search(shown, done.stdout + done.stderr)
    assert [path.name for path in folder.iterdir()] == [program]
    if program == FINDER:
        assert re.search(r"[A-Z]{100}\n[A-Z]+['\n]", pasted)


def test_a_backward_word_gets_a_small_dictionary(submit, generated):
    folder = submit(wrong("puzzle.py", "reads backward too"), "puzzle.py")
    report = output(wordgrid("grade", folder, "--cases", generated["puzzle.py"]))
    dictionary = re.search(r"'(\d+) \d+' .* > dict", report)
    assert "read backward" in report and int(dictionary[1]) < 5


def test_the_cells_in_question_are_marked(submit, case_folder):
    folder = submit(wrong(FINDER, "no UP"))
    report = output(wordgrid("grade", folder, "--cases", case_folder("puzzle0")))
    assert "".join(re.findall(r"\[(\w)\]", report)) == "ELIPMOC"


@pytest.mark.parametrize("program", MISTAKES)
def test_any_output_gets_an_explanation(program, generated):
    rng = random.Random(0)
    folder = generated[program]
    unrunnable = program_of("", folder)
    unrunnable.reason = "no further run is wanted"
    for _ in range(150):
        case = rng.choice(plan_in(folder).cases)
        pieces = re.split(rb"(\W)", case.expected)
        for _ in range(rng.choice([1, 3, 30])):
            junk = [b"", b"\n", b"-1", b"99", b"\xff", b"\x1b", rng.choice(pieces)]
            pieces[rng.randrange(len(pieces))] = rng.choice(junk)
        outcome = Outcome(0, b"".join(pieces))
        attempt = Attempt(case, outcome, Verdict(case.name, Kind.WRONG_ANSWER))
        rules = plan_in(folder).feedback._replace(probes=lambda case: ())
        found = mistakes_in([attempt], folder)
        text = explaining.explain(found, [attempt], unrunnable, rules).text
        assert text.startswith("Mistake 1 (1 case): ") and "\x1b" not in text


def told(source, program, folder):
    """Return the attempts and the report, without a search for smaller inputs."""
    tried = list(attempts(source, folder))
    found = mistakes_in(tried, folder)
    text = {"visible": explanation(source, tried, folder)}
    made = [each for title in found for each in found[title]]
    marked = Marks([a.verdict for a in tried], [], False, text, "", made)
    return {a.case.name: a for a in tried}, "".join(report.report(marked))


def check_quotes(tried, text):
    for line in text.splitlines():
        if case := re.fullmatch(r"  For example, in (.+):", line):
            attempt = tried[case[1]]
        elif quote := re.fullmatch(r"    (expected: |printed:  )(.*)", line):
            is_ours = "expected" in quote[1]
            real = attempt.case.expected.decode() if is_ours else attempt.printed
            assert quote[2].replace("·", " ") in real.splitlines()


STOPS_SHORT = (
    "len(self.grid)):\n            for column in range(len(self.grid[0]))",
    "max(len(self.grid) - 3, 1)):\n"
    "            for column in range(max(len(self.grid[0]) - 3, 1))",
)
REPEATS = """
def describe(word, place, last=[("UP", 0, 0)]):
    last[0] = direction, row, column = place or last[0]
    return f"{word}: ({direction}) row: {row} column: {column}"
"""
FIRST_ONLY = (
    "for index in range(start, start + len(word))",
    "start = ''.join(row).lower().find(word)\n                "
    "for index in range(start, start + len(word))",
)
TURNED = ("self.grid = transpose(self.grid)\n        return", "return")
OTHERS = {
    "differs from the handout's wording": (FINDER, ("{row} col", "{row}.0 col")),
    "A line differs": (FINDER, ("{row} col", "{row}.5 col")),
    "a word that is not in the grid": (FINDER, REPEATS),
    "read the second line": (FINDER, ("input().split()", "['QQQQ', 'ZZZZ']")),
    "left transposed": ("puzzle.py", TURNED),
    "only the first of a repeated word": ("puzzle.py", FIRST_ONLY),
    "the loops stop short": ("puzzle.py", STOPS_SHORT),
}


@pytest.mark.parametrize("name", OTHERS)
def test_only_the_true_cause_is_named(name, generated):
    program, change = OTHERS[name]
    tried, text = told(edited(program, change), program, generated[program])
    (title,) = re.findall("Mistake .*", text)
    assert name in title
    check_quotes(tried, text)


def test_a_word_listed_too_often(generated):
    line = 'print(f"{label} {number}: {word}")'
    source = edited("puzzle.py", (line, f"{line}; {line}"))
    assert "is listed too often" in told(source, "puzzle.py", generated["puzzle.py"])[1]


def test_a_case_that_denies_a_present_word(case_folder):
    folder = case_folder("puzzle0")
    expected = folder / "expected/output0"
    expected.write_text(re.sub(r"\(UP\).*", "word not found", expected.read_text()))
    (title,) = titles(SOURCES[FINDER], FINDER, folder)
    assert "is in the grid, yet the case" in title


def test_a_case_with_a_ragged_grid(case_folder):
    folder = case_folder("puzzle0")
    expected = folder / "expected/output0"
    title, blank, top, rest = expected.read_text().split("\n", 3)
    expected.write_text("\n".join([title, blank, top[:2], rest]))
    assert titles(SOURCES[FINDER], FINDER, folder)


def test_each_place_with_wrong_spacing_is_shown(generated):
    source = wrong(FINDER, "trailing space").replace('"Puzzle:"', '"Puzzle: "')
    tried, text = told(source, FINDER, generated[FINDER])
    assert len(re.findall("printed: .*·\n", text)) == 2 and "Puzzle:·" in text
    assert text.count("FAIL") == 1 and text.count("\n") <= 60
    check_quotes(tried, text)


def test_a_missing_program_is_one_message(submit, generated):
    command = ["grade", submit("", "other.py"), "--cases", generated[FINDER]]
    for options in ([], ["--rubric"]):
        assert output(wordgrid(*command, *options)).count("has no word_finder.py") == 1


def test_a_crash_keeps_its_place_behind_a_link(submit, case_folder, tmp_path):
    (tmp_path / "private").mkdir()
    (tmp_path / "tmp").symlink_to("private")
    submit("1 / 0", "funcs.py")
    command = ["grade", submit("import funcs"), "--cases", case_folder("puzzle0")]
    done = wordgrid(*command, env={"TMPDIR": str(tmp_path / "tmp")})
    assert "at line 1 of funcs.py" in output(done) and "private" not in done.stdout


@pytest.mark.skipif(not shutil.which("pwsh"), reason="PowerShell is not installed")
@pytest.mark.parametrize("stdin", [b'it\'s $x\n"b"\n', b"a\nb"])
@pytest.mark.parametrize("files", [{}, {"a'[1].txt": b"$y; z\n"}])
def test_the_form_for_powershell(stdin, files, submit, tmp_path):
    folder = submit(f"print([open(name).read() for name in {[0, *files]}])")
    case = Run(FINDER, stdin=stdin, files=files)
    _, _, *lines = reproducing.instructions(case, is_windows=True)
    pasted = re.sub(r"\| py(thon)? ", f"| & '{sys.executable}' ", "\n".join(lines))
    done = run("pwsh", "-c", pasted, cwd=folder, env={"TEMP": str(tmp_path)})
    assert output(done) == f"{[data.decode() for data in (stdin, *files.values())]}\n"
    assert [path.name for path in folder.iterdir()] == [FINDER]


def test_staff_get_a_summary(submit, case_folder):
    programs = [wrong(FINDER, name) for name in ("no UP", "no UP", "trailing space")]
    folders = [submit(source, name=f"s{n}") for n, source in enumerate(programs)]
    folders += [submit("", "other.py", "s3"), submit(SOURCES[FINDER], name="s4")]
    done = wordgrid("grade", *folders, "--cases", case_folder("puzzle0"))
    assert re.findall("wordgrid: (.*)", done.stderr) == [
        "2 students: A direction is missed: it finds no UP word.",
        "1 student: A line has a stray space (shown as ·).",
        "look at s2: every failure is whitespace",
        "look at s3: the submission has no word_finder.py; it holds other.py",
    ]
