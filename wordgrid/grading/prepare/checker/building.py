"""Build the one file with which students check their own work."""

from __future__ import annotations

import sys
from pathlib import Path

from wordgrid.grading.loading import CaseFolder
from wordgrid.grading.marker.marks import Scheme
from wordgrid.grading.prepare import bundle

# Any Python can read this much, and so say that it is too old for the rest.
_MAIN = """\
import sys

if sys.version_info < (3, 9):
    sys.exit("This checker needs Python 3.9 or later.")
import check

check.main({seconds!r}, {points!r}, built_with={python!r})
"""


def build(folder: CaseFolder, seconds: float, points: Scheme) -> bytes:
    """Return a Python zip application that holds the cases and no solution."""
    main = _MAIN.format(
        seconds=seconds,
        points=tuple(points),
        python=sys.version_info[:2],
    )
    files = {
        "__main__.py": main.encode(),
        "check.py": Path(__file__).with_name("check.py").read_bytes(),
    }
    return bundle.archive(folder, files)
