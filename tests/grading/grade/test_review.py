"""`--review`: its folder, several rosters, and the page in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from downloads import RIGHT, WRONG
from own_assignments import PROMPTS, cases_of, write
from support import refusal, run, table, wordgrid

PROGRAM = "word_finder.py"
STYLE = ["--rubric", "--weight", "style=20"]
PEOPLE = "id,github,style,comment\n1,a,17,Name your constants\n2,b,,\n3,c,,\n4,d,,"
MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture
def review(submit, grade, tmp_path):
    """Grade three students and an absent one; return the page's address."""
    submit(RIGHT, name="clones/p4-a"), submit(WRONG, name="clones/p4-b")
    spaced = RIGHT.replace('"Puzzle:"', '"Puzzle: "') + f"print({MARKUP!r})"
    submit(spaced, name="clones/p4-c")

    def review(*more):
        done, _ = grade(PEOPLE, *STYLE, "--review", tmp_path / "review", *more)
        assert done.returncode == 0, done.stderr
        return (tmp_path / "review/index.html").as_uri()

    return review


def saved(page, path):
    with page.expect_download() as download:
        page.click("#save")
    download.value.save_as(path)
    return path.read_bytes().decode("utf-8-sig")


def test_the_class(review, page):
    page.goto(review())
    names = page.locator("#people tbody td:first-child")
    expect(names).to_have_text(["p4-a", "p4-b", "p4-c", "d"])
    expect(page.locator("h2").first).to_have_text("Scores so far")
    expect(page.locator("#averages")).to_contain_text("median 43.3%, for 3 students")
    expect(page.locator(".of-case a")).to_have_text("2puzzle0")
    page.click("th >> text=Score")
    expect(names).to_have_text(["d", "p4-b", "p4-c", "p4-a"])
    page.fill("#filter", "NO SUB")
    expect(names).to_have_text(["d"])
    page.fill("#filter", "")
    page.click(".of-mistake >> text=no UP word")
    expect(names).to_have_text(["p4-b"])


def test_an_appeal(review, page):
    page.goto(review() + "#student/2")
    expect(page.locator("h1")).to_have_text("p4-b")
    page.keyboard.press("n")
    expect(page.locator(".marked code").first).to_have_text('    print("Puzzle: ")')
    assert page.locator(".line code").all_text_contents()[-1] == f"print({MARKUP!r})"
    page.click("text=✗ puzzle0")
    extra_line = MARKUP.replace(" ", "·")
    expect(page.locator(".differs mark")).to_have_text(["", "·", extra_line])
    assert page.locator("img").count() == 0
    page.go_back(), page.go_back()
    expect(page.locator("h1")).to_have_text("p4-b")


def test_marking_from_the_page_to_the_scores(review, page, tmp_path):
    page.goto(review())
    expect(page.locator("#progress")).to_have_text("2 of 3 left to mark")
    page.keyboard.press("u")
    expect(page.locator("#style")).to_be_focused()
    page.keyboard.type("25\n")
    expect(page.locator("#problems")).to_contain_text("from 0 to 20")
    page.fill("#style", "12,5")
    page.click(".line >> nth=2")
    page.click("#suggestions >> text=Name your")
    page.press("#style", "Enter")
    expect(page.locator("h1")).to_have_text("p4-c")
    page.fill("#comment", '=1+1, "so"\nSee me'), page.fill("#adjust", "x")
    page.reload()
    expect(page.locator("#save")).to_contain_text("2 not saved")
    text = re.sub(
        r'at 2.*?Z|"my cases: word_finder.py #.*"',
        "~",
        saved(page, tmp_path / "mine.csv"),
    )
    assert text == (
        "id,style,adjust,comment,style_time,adjust_time,comment_time,assignment\r\n"
        '"2",12.5,,"word_finder.py line 3: Name your constants",~,,~,~\n'
        '"3",,,"\'=1+1, ""so""\nSee me",,,~,~\n'
    ).replace("~\n", "~\r\n")
    expect(page.locator("#message")).to_contain_text("left out for p4-c")

    review("--roster", tmp_path / "mine.csv")
    assert [row["style"] for row in table(tmp_path / "scores.csv")] == [
        "17",
        "12.5",
        "",
        "",
    ]
    report = (tmp_path / "notes/p4-c.txt").read_text()
    assert 'Comment: =1+1, "so"\n         See me\n' in report
    other_tab = page.context.new_page()
    other_tab.goto(review() + "#student/2")
    expect(other_tab.locator("#style")).to_have_value("12,5")


def test_another_class_has_drafts_of_its_own(review, page, submit, tmp_path):
    page.goto(review() + "#student/2")
    page.fill("#comment", "Mine")
    folders = [submit(PROMPTS, "lab3.py", name) for name in "23"]
    cases = cases_of(tmp_path, "prompts")
    wordgrid("grade", *folders, "--cases", cases, "--review", tmp_path / "other")
    page.goto((tmp_path / "other/index.html").as_uri() + "#student/2/case/1")
    expect(page.locator(".work h2")).to_have_text("child.txt: passed")
    expect(page.locator("#comment")).to_have_value("")


def test_the_page_can_reach_no_network(review, page):
    page.goto(review())
    directive = page.evaluate(
        """new Promise((resolve) => {
            document.onsecuritypolicyviolation = (x) => resolve(x.effectiveDirective);
            fetch("data:,x").catch(() => {});
        })"""
    )
    assert directive == "connect-src"


def test_which_work_counted_and_what_was_cut(commit, grade, page, tmp_path):
    files = {PROGRAM: RIGHT + "#\n" * 60_000}
    first = commit("p4-a", "2025-02-20T12:00:00Z", files)
    late = commit("p4-a", "2025-03-02T12:00:00Z", {PROGRAM: WRONG})
    grade("username\na", "--due", "2025-02-28", "--review", tmp_path / "review")
    assert (tmp_path / "review/graded/p4-a" / PROGRAM).read_text() == files[PROGRAM]
    page.goto((tmp_path / "review/index.html").as_uri() + "#student/a")
    expect(page.locator("#counted p")).to_contain_text(first)
    expect(page.locator("#counted li")).to_have_text(
        f"p4-a: commit {late} on main, of 2025-03-02 12:00:00+00:00, 2 days late: 0/1"
    )
    expect(page.locator(".cut")).to_contain_text("Cut here")


def test_a_regrade_leaves_nothing_old_and_loses_nothing(review, submit, tmp_path):
    for name in ("old.py", "edited.py"):
        submit("pass", name, "clones/p4-a/more")
    review()
    graded = tmp_path / "review/graded"
    write(graded, {"p4-a/more/edited.py": "mine", "p4-b/notes.txt": "mine too"})
    run("rm", "-r", tmp_path / "clones/p4-a/more", tmp_path / "clones/p4-b")
    review()
    assert {str(x.relative_to(graded)) for x in graded.rglob("*.*")} == {
        *[f"p4-a/{PROGRAM}", "p4-b/notes.txt", f"p4-c/{PROGRAM}"]
    }
    assert (tmp_path / "review/kept/p4-a/more/edited.py").read_text() == "mine"


def test_neither_git_nor_a_student_sees_the_folder(review, submit, tmp_path):
    review()
    submit(f"open({str(tmp_path / 'review/data/cases.js')!r})", name="clones/p4-a")
    review()
    assert "The sandbox stopped it" in (tmp_path / "notes/p4-a.txt").read_text()
    run("git", "init", tmp_path)
    assert "review" not in run("git", "status", "--short", cwd=tmp_path).stdout


@pytest.mark.parametrize(
    ("folder", "cause"),
    [("clones/review", "graded too"), (".", "holds something else")],
)
def test_a_folder_that_will_not_do(folder, cause, review, grade, tmp_path):
    assert cause in refusal(grade(PEOPLE, "--review", tmp_path / folder)[0])


def test_a_later_rosters_filled_cells_win(review, grade, tmp_path):
    write(tmp_path, {"one.csv": "id,style,adjust,comment\n1,18,,\np4-b,5,1,"})
    done, rows = grade(PEOPLE, *STYLE, "--roster", tmp_path / "one.csv")
    assert [(x["id"], x["style"], x["comment"]) for x in rows.values()][:2] == [
        *[("1", "18", "Name your constants"), ("2", "5", "")]
    ]
    assert "one.csv: 1's style is '18', in place of '17'" in done.stderr


def test_style_needs_no_roster_to_begin_with(submit, case_folder, tmp_path):
    folders = [submit(RIGHT, name=name) for name in ("s1", "s1-1")]
    command = ["grade", *folders, "--cases", case_folder("puzzle0"), *STYLE]
    assert wordgrid(*command).stdout.count("needs style") == 2
    write(tmp_path, {"m.csv": "id,style,adjust,comment\ns1,5,,"})
    wordgrid(*command, "--roster", tmp_path / "m.csv", "--csv", tmp_path / "s.csv")
    rows = table(tmp_path / "s.csv")
    assert [(row["id"], row["style"]) for row in rows] == [("s1", "5"), ("s1-1", "")]


def test_every_version_is_listed_on_the_scores_scale(commit, grade, page, tmp_path):
    commit("p4-a", "2025-02-19T12:00:00Z", {PROGRAM: "1 / 0"}, ["checkout -b old"])
    commit("p4-a", "2025-02-20T12:00:00Z", {PROGRAM: RIGHT}, ["checkout -b main"])
    commit("p4-a", "2025-03-02T12:00:00Z", {PROGRAM: WRONG})
    write(
        tmp_path,
        {
            f"clones/p4-a/{PROGRAM}": "",
            "clones/p4-b/mine.txt": "",
            "clones/p4-b/test.py": "pass",
        },
    )
    options = [
        *STYLE,
        "--weight=tests=0",
        "--weight=files=0",
        "--review",
        tmp_path / "review",
    ]
    _, rows = grade("username,style\na,15\nb,", "--due", "2025-02-28", *options)
    address = (tmp_path / "review/index.html").as_uri()
    page.goto(address + "#student/a")
    expect(page.locator("#counted li")).to_have_text(
        [
            re.compile("on old, of 2025-02-19.*: not marked"),
            re.compile(f"late: {rows['p4-a']['late_score']}/90"),
        ]
    )
    expect(page.locator("#looks")).to_contain_text("edits that are not committed")
    page.goto(address + "#student/b")
    expect(page.locator(".file h3")).to_have_text("test.py")


def test_graded_has_the_data_that_tests_open(review, submit, tmp_path):
    submit("A", "grid.txt", "clones/p4-a")
    review()
    assert (tmp_path / "review/graded/p4-a/grid.txt").read_text() == "A"


def test_typing(review, page, tmp_path):
    page.goto(review() + "#student/1")
    expect(page.locator("#report")).to_be_visible()
    page.keyboard.type("s2\n13\n")
    expect(page.locator("h1")).to_have_text("p4-c")
    page.click(".line >> nth=40")
    page.click("h1")
    for key in ("c", "ArrowDown", "Enter"):
        page.keyboard.press(key)
    page.keyboard.type("Try\nif a:\n    b()")
    page.click(".line >> nth=60")
    page.mouse.wheel(0, 2000)
    saved(page, tmp_path / "m.csv")
    expect(page.locator("#message")).to_be_in_viewport()
    review("--roster", tmp_path / "m.csv")
    assert [row["style"] for row in table(tmp_path / "scores.csv")][:2] == ["2", "13"]
    report = (tmp_path / "notes/p4-c.txt").read_text()
    assert re.search(
        r"Comment: word_finder.py line \d+: Try\n {9}if a:\n {13}b\(\)\n0 passed",
        report,
    )
    page.keyboard.press("Escape"), page.keyboard.press("p")
    expect(page.locator("#warning")).to_contain_text("Reload the page")


def test_moving_about(review, page):
    page.goto(review() + "#student/nobody")
    expect(page.locator("main")).to_contain_text("not in this class")
    page.fill("#filter", "p4-a")
    page.click(".of-case a")
    names = page.locator("#people tbody td:first-child")
    expect(names).to_have_text(["p4-b", "p4-c"])
    expect(page.locator("body")).not_to_contain_text("not in this class")
    page.keyboard.type("nn")
    expect(page.locator("h1")).to_have_text("p4-c")
    expect(page.locator(".differs").first).to_be_in_viewport()
    page.click("#title")
    page.click(".histogram a >> nth=7")
    expect(names).to_have_text(["p4-a"])
