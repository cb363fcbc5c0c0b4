"""The judge: which differences are slips, and what each set of them earns."""

import random
import re

import pytest

from wordgrid.grading import own_layout, settings
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.judging.judge import judge
from wordgrid.grading.marker.running.run import Outcome, Prompt, Run

USUAL = settings.template("lab.py")
OLDER = "[assignment]\nprogram = lab.py\n"


def outcome_of(text):
    """In a text, <Age: > stands for a prompt."""
    printed, prompts = "", []
    for index, piece in enumerate(re.split("[<>]", text)):
        if index % 2:
            prompts.append(Prompt(len(printed), piece, "7"))
        printed += piece
    return Outcome(0, printed.encode(), prompts=prompts)


def verdict_on(expected, printed, ini=USUAL, others=(), stdin=""):
    assignment = settings.parse(ini).assignment
    run = Run("lab.py", stdin=stdin.encode())
    outcomes = map(outcome_of, [expected, *others])
    cases = [Case("a", assignment, run, x.stdout, prompts=x.prompts) for x in outcomes]
    case = cases[0]._replace(assignment=own_layout.knowing(cases, assignment))
    return judge(case, outcome_of(printed))


SLIPS = [
    ("prompts", "<Age: >5\n", "<How old?\n>5\n"),
    ("prompts", "<Age: >5\n", "<>5\n"),
    ("prompts", "5\n", "<Age: >5\n"),
    ("prompts", "Due: 5\n<Coin: >Due: 0\n", "<Due: 5\nPay: >Due: 0\n"),
    ("trailing_spaces", "5\n", "5  \n"),
    ("blank_lines", "a\nb\n", "a\n\nb\n"),
    ("blank_lines", "a\n\nb\n", "a\nb"),
    ("blank_lines", "<A: ><B: >5\n", "<A: >\n<B: >5\n"),
    ("rounding", "0.3\n", "0.30000000000000004\n"),
    ("rounding", "x 5.551115123125783e-17\n", "x 0.0\n"),
    ("spacing", "Total: 5\n", "Total:5\n"),
    ("spacing", "1 2\n", "1\t 2\n"),
    ("capitals", "Even\n", "EVEN\n"),
    ("labels", "Total: 5\n", "5\n"),
    ("labels", "Total: 5\n", "Sum = 5\n"),
    ("labels", "5\n", "Sum = 5\n"),
    ("numbers", "$7.50\n", "$7.5\n"),
    ("numbers", "9000000\n", "9,000,000.0\n"),
    ("extra_lines", "50%\n", "Try again\n50%\n"),
    ("extra_lines", "<F: ><F: >50%\n", "<F: >Try again\n<F: >50%\n"),
    ("extra_lines", "5\n", "total so far: 5\n5\n"),
]


@pytest.mark.parametrize(("slip", "expected", "printed"), SLIPS)
def test_each_slip_costs_what_is_listed(slip, expected, printed):
    for cost in (0, 35, 100):
        verdict = verdict_on(expected, printed, f"{OLDER}[slips]\n{slip} = {cost}")
        assert (verdict.share, verdict.passed) == ((100 - cost) / 100, cost == 0)
        assert list(verdict.slips) == ([slip] if cost else [])
        faults = {
            x for each in verdict.comparisons for row in each.rows for x in row.faults
        }
        assert faults == set(verdict.slips)
    assert verdict_on(expected, printed, OLDER).share == 0


def test_costs_add_up_and_the_cheapest_set_is_taken():
    assert verdict_on("<A: >Total: 7.50\n", "<?>Hi\ntotal:7.5 \n\n").share == 0.4
    assert verdict_on("a 1.0\n", "b\nA1\n", USUAL.replace("= 20", "= 30")).share == 0


@pytest.mark.parametrize(
    ("expected", "printed", "more"),
    [
        ("Even\n", "Even\nOdd\n", {"others": ["Odd\n"]}),
        ("Even\n", "<Number? >Odd\nEven\n", {"others": ["Odd\n"]}),
        ("Even\n", "It is: odd\nIt is: Even\n", {"others": ["Odd\n"]}),
        ("Even\n", "<Even><Odd>\n", {}),
        ("2\n3\n5\n", "2\n3\n4\n5\n", {}),
        ("cat\n", "cat\ndog\n", {"stdin": "cat dog\n"}),
        ("a: 1\nb: 2\n", "b: 1\na: 2\n", {}),
        ("Due: 5\n", "Owed: 5\n", {"others": ["Owed: 5\n"]}),
        ("12\n", "Width: 12\nArea: 14\n", {}),
        ("1 23\n", "12 3\n", {}),
        ("5\n", "-5\n", {}),
        ("prime\n", "not prime\n", {}),
        (f"{10**20}\n", f"{10**20 + 1}\n", {}),
        (f"{10**20 + 1}\n", "1e+20\n", {}),
        ("0.33\n", "0.3333333333333333\n", {}),
        ("a\nb\n", "b\na\n", {}),
        ("a\n", "", {}),
    ],
)
def test_a_wrong_answer_is_never_a_slip(expected, printed, more):
    verdict = verdict_on(expected, printed, USUAL.replace("= 20", "= 0"), **more)
    assert verdict.share == 0 and not verdict.slips
    assert any("wrong" in row.faults for row in verdict.comparisons[0].rows)


def test_a_tolerance():
    ini = USUAL.replace("# tolerance", "tolerance")
    shares = [
        verdict_on("0.33 m\n", f"{x} m\n", ini).share for x in (0.34, 1 / 3, 0.35)
    ]
    assert shares == [1, 1, 0]


@pytest.mark.parametrize("ignores", [False, True])
def test_an_older_folder_is_marked_as_diff_would(ignores):
    rng = random.Random(0)
    ini = OLDER + ("trailing_spaces = ignore" if ignores else "")
    for _ in range(1_500):
        ours, theirs = ("".join(rng.choices("a1 \n", k=rng.randrange(5))) for _ in "ab")
        actual = theirs if ours.endswith("\n") else theirs.removesuffix("\n")
        sides = [re.sub(r"(?m) +$", "", x) if ignores else x for x in (ours, actual)]
        assert verdict_on(ours, theirs, ini).share == (sides[0] == sides[1]), (
            ours,
            theirs,
        )


def test_a_long_output_keeps_the_rows_round_its_fault():
    lines = random.Random(0).choices(["yes\n", "no\n"], k=30_000)
    expected, lines[20_000] = "".join(lines), "maybe\n"
    (comparison,) = verdict_on(expected, "".join(lines)).comparisons
    assert [row.printed.number for row in comparison.rows if row.faults] == [20_001]
    assert (
        len(comparison.rows) + comparison.left_out == 30_001 > 50 * len(comparison.rows)
    )
