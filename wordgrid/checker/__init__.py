"""Build the one file with which students check their own work."""

from __future__ import annotations

from pathlib import Path

from wordgrid.cases import Case
from wordgrid.grade import bundle

# Any Python can read this much, and so say that it is too old for the rest.
_MAIN = """\
import sys

if sys.version_info < (3, 9):
    sys.exit("This checker needs Python 3.9 or later.")
import check

check.main({seconds!r})
"""


def build(cases: list[Case], seconds: float) -> bytes:
    """Return a Python zip application that holds the cases and no solution."""
    files = {
        "__main__.py": _MAIN.format(seconds=seconds).encode(),
        "check.py": Path(__file__).with_name("check.py").read_bytes(),
    }
    return bundle.archive(cases, files)
