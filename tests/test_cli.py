"""What each command imports, and the import paths of release 1.0."""

import importlib

import pytest

from support import output, python


def imported(*arguments):
    code = "import sys, atexit; atexit.register(lambda: print(*sys.modules))\n"
    code += "from wordgrid.cli import main; main()"
    return set(output(python("-c", code, *arguments)).splitlines()[-1].split())


def test_a_command_imports_only_what_it_needs():
    assert not {"wordgrid.grade", "subprocess", "puzzle"} & imported("solve", "puzzle0")
    assert "wordgrid.solve" not in imported("grade", "--help")


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("runner", "grade.running.runner"),
        ("svg", "solve.svg"),
        ("generate.dice", "dice"),
    ],
)
def test_an_old_path_gives_the_same_module(old, new):
    moved, home = (importlib.import_module(f"wordgrid.{name}") for name in (old, new))
    assert moved is home
