"""Build the files that each course takes, under dist/. Run by `make submission`."""

from __future__ import annotations

import io
import os
import sys
import zipfile
from pathlib import Path

from tools.hand_ins.splicing import splice, trim
from wordgrid.common.saving import save

_ROOT = Path(__file__).resolve().parents[2]
_HEADER_FIELDS = {"NAME": "Name", "ID": "Student ID", "EMAIL": "E-mail"}


def _header(details: dict[str, str]) -> str:
    """Return the opening comment that CSCI1040 requires."""
    # Python looks for "coding:" in the first two lines, so details come later.
    lines = ["# CSCI1040 Assignment: Word and Math Puzzles", "#"]
    for field, label in _HEADER_FIELDS.items():
        lines.append(f"# {label}: {details[field] or '(fill in)'}")
    return "\n".join(lines) + "\n\n"


def _build(details: dict[str, str]) -> None:
    names = "funcs.py", "funcs_tests.py", "word_finder.py", "puzzle.py"
    library, tests, finder, puzzle = ((_ROOT / x).read_text("utf-8") for x in names)
    reached, its_tests = trim(finder, library, tests)
    hand_ins = {
        "cpe101": {
            "funcs.py": reached,
            "funcs_tests.py": its_tests,
            "word_finder.py": finder,
        },
        "csci1040": {"puzzle.py": _header(details) + splice(puzzle, library)},
    }
    dist = _ROOT / "dist"
    for course, files in hand_ins.items():
        (dist / course).mkdir(parents=True, exist_ok=True)
        for name, source in files.items():
            save(dist / course / name, [source.encode()], top=dist)
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name in hand_ins["cpe101"]:
            archive.write(dist / "cpe101" / name, name)
    save(dist / "cpe101.zip", [packed.getvalue()])


def main() -> None:
    """Build dist/, and say which of the student's details are missing."""
    try:
        details = {}
        for field in _HEADER_FIELDS:
            typed = os.fsencode(os.environ.get(f"STUDENT_{field}", "")).decode()
            # A line end would end the comment.
            details[field] = " ".join(typed.split())
        _build(details)
    except (OSError, ValueError) as error:
        sys.exit(f"make submission: {error}")
    missing = [f"{field}=" for field, value in details.items() if not value]
    if missing:
        print(f"Left to fill in atop dist/csci1040/puzzle.py: {' '.join(missing)}")
