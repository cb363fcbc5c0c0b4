"""Reading a class: downloads, zips and stray files."""

import io
import zipfile

import pytest

from downloads import DOWNLOADS, RIGHT, WRONG
from oracle import SOURCES
from support import CPE101, output, refusal, table, wordgrid, zipped
from wordgrid.common.console import Notes
from wordgrid.grading.grade.collecting import gathering
from wordgrid.grading.marker.work.contents import Entry, Unusable
from wordgrid.grading.marker.work.copies import copies

PROGRAM = "word_finder.py"


def found_at(path):
    return gathering.submissions_at([path], CPE101, None, Notes())


def sources(listing, assignment):
    copy = copies(listing, assignment, forgives_names=False).to_mark[0]
    if copy.fault:
        raise copy.fault
    return copy.sources


def chosen(files):
    as_bytes = {n: d.encode() if isinstance(d, str) else d for n, d in files.items()}
    listing = {n: Entry(len(d), lambda d=d: d) for n, d in as_bytes.items()}
    return sources(listing, CPE101)


@pytest.mark.parametrize("form", ["zip", "folder", "folder/*"])
@pytest.mark.parametrize("site", DOWNLOADS)
def test_a_download(site, form, case_folder, tmp_path):
    download = tmp_path / "download.zip"
    download.write_bytes(zipped({**DOWNLOADS[site], "notes.txt": "", "__MACOSX/x": ""}))
    zipfile.ZipFile(download).extractall(tmp_path / "all")
    paths = {"zip": [download], "folder": [tmp_path / "all"]}
    done = wordgrid(
        *["grade", *paths.get(form, (tmp_path / "all").iterdir())],
        *["--cases", case_folder("puzzle0"), "--csv", tmp_path / "s.csv"],
        *["--feedback", tmp_path / "notes"],
    )
    assert done.returncode == 0 and f"a {site} download of 3 students" in done.stderr
    assert "notes.txt is no submission" in done.stderr and "MACOSX" not in done.stderr
    rows = sorted(table(tmp_path / "s.csv"), key=lambda row: row["id"])
    prefix = "s_" * (site == "Blackboard")
    assert [(row["id"], row["score"], bool(row["note"])) for row in rows] == [
        *[(f"{prefix}11", "1", False), (f"{prefix}12", "0", False)],
        (f"{prefix}13", "0", True),
    ]
    assert rows[1]["late"] == "late" * (site == "Canvas")
    (report,) = (tmp_path / "notes").glob("*12.txt")
    assert "no UP word" in report.read_text("utf-8")
    assert len(list(report.parent.glob("*.txt"))) == 3


def test_anonymous_canvas_entries(tmp_path):
    for name in ("anon_7_1_word_finder.py", "LATE_anon_8_2_word_finder-1.py"):
        (tmp_path / name).touch()
    enrolled = found_at(tmp_path)
    assert [(s.name, s.is_late, *s.files) for s in enrolled] == [
        *[("anon_7", False, PROGRAM), ("anon_8", True, PROGRAM)]
    ]


def test_a_students_own_file_is_not_a_download(submit):
    submit("", "test_1_2_a.py", "student/src")
    folder = submit(RIGHT, name="student/src").parent
    notes = Notes()
    (student,) = gathering.submissions_at([folder], CPE101, None, notes)
    assert (student.name, notes.lines) == ("student", [])


def test_a_lone_program_or_zip(submit, case_folder, tmp_path):
    cases = case_folder("run_no_words", "dict_small.txt", "word_none.txt")
    source = SOURCES["puzzle.py"]
    (tmp_path / "mine.zip").write_bytes(zipped({"work/puzzle.py": source}))
    for path in (submit(source, "puzzle.py") / "puzzle.py", tmp_path / "mine.zip"):
        assert (
            output(wordgrid("grade", path, "--cases", cases)) == "1 passed, 0 failed\n"
        )
    (tmp_path / "mine.zip").write_bytes(b"PK")
    assert "damaged" in refusal(
        wordgrid("grade", tmp_path / "mine.zip", "--cases", cases)
    )


def test_a_damaged_zip_beside_the_program_is_no_matter():
    files = {f"p/old/{PROGRAM}": WRONG, f"p/{PROGRAM}": RIGHT, "backup.zip": b"bad"}
    assert chosen(files)[PROGRAM] == RIGHT.encode()


def test_entries_that_would_leave_the_folder_are_dropped():
    names = [PROGRAM, "../a.py", "/b.py", "c/../../d.py", "..\\e.py", "f" * 300 + ".py"]
    assert list(chosen({"a.zip": zipped(dict.fromkeys(names, ""))})) == [PROGRAM]


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth > 1 else {PROGRAM: RIGHT})


def claiming(size):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        archive.writestr(PROGRAM, "")
        archive.getinfo(PROGRAM).file_size = size
    return packed.getvalue()


UNUSABLE = {
    "rename wordFinder.py": lambda: {"wordFinder.py": "", "funcs.py": ""},
    "rename word_finder.py.txt": lambda: {"word_finder.py.txt": ""},
    "no file was handed in": dict,
    "damaged, or is not": lambda: {"a.zip": nested(1)[:-9]},
    "damaged, or needs": lambda: {"a.zip": nested(1)[:60] + b"00" + nested(1)[62:]},
    "limit of 3 deep": lambda: {"a.zip": nested(4)},
    "limit of 256 MiB": lambda: {"a.zip": claiming(2**30)},
    "over 16 MiB": lambda: {"a.zip": claiming(2**25)},
    "20,000 entries": lambda: {"a.zip": zipped({f"{n}": "" for n in range(20_001)})},
}


@pytest.mark.parametrize("reason", UNUSABLE)
def test_what_is_unusable_says_why(reason):
    with pytest.raises(Unusable, match=reason):
        chosen(UNUSABLE[reason]())


def test_zips_may_nest_up_to_the_limit():
    assert list(chosen({"a.zip": nested(3)})) == [PROGRAM]


def gathered(tmp_path, files):
    (tmp_path / "all.zip").write_bytes(zipped(files))
    return found_at(tmp_path / "all.zip")


@pytest.mark.parametrize("word", ["poging", "Versuch", "試行"])
def test_blackboard_in_any_language(word, tmp_path):
    names = [f"P4_s{n}_{word}_2026-03-01-09-00-00_{PROGRAM}" for n in (11, 22)]
    enrolled = gathered(tmp_path, dict.fromkeys(names, ""))
    assert [(s.id, *s.files) for s in enrolled] == [("s11", PROGRAM), ("s22", PROGRAM)]


def test_a_number_in_a_canvas_groups_name(tmp_path):
    (team,) = gathered(tmp_path, {f"team_1_13_503_{PROGRAM}": ""})
    assert (team.name, team.id, *team.files) == ("team_1", "13", PROGRAM)


@pytest.mark.parametrize("name", ["p4.tar.gz", "Funcs.py", "funcs (1).py", "a link"])
def test_what_was_handed_in_is_named(name, submit, case_folder):
    folder = submit("", name)
    if name.endswith(".py"):
        submit("import funcs")
    elif name == "a link":
        (folder / PROGRAM).symlink_to("nowhere")
        (folder / name).unlink()
    report = output(wordgrid("grade", folder, "--cases", case_folder("puzzle0")))
    assert name in report and "Traceback" not in report


def test_a_virtual_environment_counts_neither_zipped_nor_unpacked(tmp_path):
    own = {PROGRAM: RIGHT, "venv/pyvenv.cfg": "", "venv/lib/big.py": "#" * 2**25}
    files = {f"One_11_assignsubmission_file/{name}": own[name] for name in own}
    (packed,) = gathered(tmp_path, files)
    zipfile.ZipFile(tmp_path / "all.zip").extractall(tmp_path / "all")
    (unpacked,) = found_at(tmp_path / "all")
    for student in (packed, unpacked):
        assert list(sources(student.files, CPE101)) == [PROGRAM]


def test_a_damaged_download_is_named(case_folder, tmp_path):
    whole, cases = zipped(DOWNLOADS["Moodle"]), case_folder("puzzle0")
    for damaged in (whole[:-30], whole[:100] + whole[200:]):
        (tmp_path / "all.zip").write_bytes(damaged)
        done = wordgrid("grade", tmp_path / "all.zip", "--cases", cases)
        assert "all.zip is damaged" in refusal(done)


def test_canvas_marks_on_data_files(tmp_path):
    names = ["a_11_501_word_finder-1.py", "a_11_502_puzzle0-1", "a_11_503_grid-2.txt"]
    (student,) = gathered(tmp_path, dict.fromkeys(names, ""))
    assert {PROGRAM, "puzzle0", "grid.txt", "grid-2.txt"} <= set(student.files)
