"""What each part of the package imports."""

import ast
import re

import pytest

from support import ROOT, output, python


def imported(*arguments):
    code = "import sys, atexit; atexit.register(lambda: print(*sys.modules))\n"
    code += "from wordgrid.cli import main; main()"
    return set(output(python("-c", code, *arguments)).splitlines()[-1].split())


def test_a_command_imports_only_what_it_needs():
    assert not {"wordgrid.grading.grade", "subprocess", "puzzle"} & imported(
        "solve", "puzzle0"
    )
    assert "wordgrid.solve" not in imported("grade", "--help")


def imports_in(*folders):
    """Return all that the modules of some folders import, however late."""
    names = set()
    for folder in folders:
        paths = [
            *ROOT.glob(f"wordgrid/grading/{folder}/**/*.py"),
            *ROOT.glob(f"wordgrid/grading/{folder}.py"),
        ]
        assert paths
        for node in (
            n for path in paths for n in ast.walk(ast.parse(path.read_text()))
        ):
            if isinstance(node, ast.ImportFrom):
                names |= {f"{node.module}.{alias.name}." for alias in node.names}
            elif isinstance(node, ast.Import):
                names |= {f"{alias.name}." for alias in node.names}
    return names


@pytest.mark.parametrize(
    ("folders", "forbidden"),
    [
        (
            ["marker", "courses", "prepare"],
            r"wordgrid.grading.grade\.",
        ),
        (["marker"], r"wordgrid.grading.courses\."),
        (["marker/rubric", "courses/*/rubric", "courses/*/answers"], r"\.feedback\."),
        (["courses/*/answers"], r"\.rubric\."),
        (["courses/*/answers", "courses/*/rubric", "courses/*/feedback"], r"\.staff\."),
    ],
)
def test_imports_run_one_way(folders, forbidden):
    assert not [name for name in imports_in(*folders) if re.search(forbidden, name)]


@pytest.mark.parametrize("command", ["checker", "autograder", "generate"])
def test_no_shared_module_leads_to_the_staffs_side(command):
    assert "wordgrid.grading.grade" not in imported(command, "--help")


def test_the_marker_never_imports_our_solution():
    code = """import pkgutil, sys, wordgrid.grading.marker as marker
for module in pkgutil.walk_packages(marker.__path__, "wordgrid.grading.marker."):
    __import__(module.name)
print(*sys.modules)"""
    loaded = set(output(python("-c", code)).split())
    assert "wordgrid.grading.marker.feedback.endings" in loaded
    solution = {
        "funcs",
        "puzzle",
        "word_finder",
        "model",
        "wordgrid.common.course_files",
        "wordgrid.grading.courses",
    }
    assert not solution & loaded
    assert not [
        n for n in imports_in("marker") for s in solution if n.startswith(f"{s}.")
    ]


def test_the_marker_names_no_course():
    names = re.compile(r"(?i)cpe ?101|csci|cuhk|word_finder|puzzle|\bgrids?\b")
    paths = (ROOT / "wordgrid/grading/marker").rglob("*.py")
    assert not [path.name for path in paths if names.search(path.read_text())]
