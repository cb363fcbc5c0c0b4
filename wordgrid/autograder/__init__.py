"""Build the zip that Gradescope takes."""

from __future__ import annotations

import io
import json
import zipfile
from fnmatch import fnmatchcase
from pathlib import Path

from wordgrid.cases import Case

BUDGET = 480  # seconds for all cases together, of Gradescope's 600
_PACKAGE = Path(__file__).resolve().parents[1]
_MODULES = (
    "__init__.py",
    "_moved/__init__.py",
    "cases.py",
    "autograder/*.py",
    "grade/*.py",
)

_SETUP = """\
#!/bin/sh
set -e
command -v python3 >/dev/null || { apt-get update && apt-get install -y python3; }
"""

_RUN = """\
#!/bin/sh
# Gradescope runs a copy of this from /autograder; it works from source/ too.
cd "$(dirname "$0")" || exit
[ -d source ] || cd ..
root=$PWD
mkdir -p results
# Only root may see the answers, earlier results, or this run's.
chmod go-rwx source results submission_metadata.json 2>/dev/null
rm -f results/results.json results/draft.json
echo '{"score": 0, "output": "The autograder failed. Please tell the course staff."}' \\
  >results/results.json
# The system's Python comes first because every user may run it.
cd source && PATH=/usr/bin:$PATH \\
  exec python3 -B -E -m wordgrid.autograder.gradescope "$root"
"""


def time_limit(count: int, wanted: float | None, usual: float) -> float:
    """Return the seconds for each case, such that all of them fit the budget."""
    seconds = wanted or max(min(usual, BUDGET // count), 1)
    if seconds * count > BUDGET:
        raise ValueError(
            f"{count} cases of {seconds:g} s are past the limit of {BUDGET} s in all; "
            "use fewer cases or a shorter --timeout"
        )
    return seconds


def build(
    cases: list[Case], seconds: float, visibility: str, shown: list[str]
) -> bytes:
    """Return the zip. Cases whose names match a `shown` pattern are visible."""
    visibilities = {case.name: visibility for case in cases}
    for pattern in shown:
        matches = [name for name in visibilities if fnmatchcase(name, pattern)]
        if not matches:
            raise ValueError(f"--visible {pattern!r} matches no case")
        visibilities.update(dict.fromkeys(matches, "visible"))

    settings = {"timeout": seconds, "visibility": visibilities}
    texts = {"setup.sh": _SETUP, "run_autograder": _RUN}
    files = {name: text.encode() for name, text in texts.items()}
    files["settings.json"] = json.dumps(settings, indent=1).encode()
    for path in sorted(path for names in _MODULES for path in _PACKAGE.glob(names)):
        files[f"wordgrid/{path.relative_to(_PACKAGE).as_posix()}"] = path.read_bytes()
    for case in cases:
        for path in (case.stdin, case.expected, *case.data_files()):
            files[f"cases/{path.parent.name}/{path.name}"] = path.read_bytes()

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the modes count
            entry.external_attr = (0o100755 if name in texts else 0o100600) << 16
            archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
