"""What each part of the package imports."""

from support import output, python


def imported(*arguments):
    code = "import sys, atexit; atexit.register(lambda: print(*sys.modules))\n"
    code += "from wordgrid.cli import main; main()"
    return set(output(python("-c", code, *arguments)).splitlines()[-1].split())


def test_a_command_imports_only_what_it_needs():
    assert not {"wordgrid.grade", "subprocess", "puzzle"} & imported("solve", "puzzle0")
    assert "wordgrid.solve" not in imported("grade", "--help")
