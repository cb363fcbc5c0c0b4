"""Build the zip that Gradescope takes."""

from __future__ import annotations

import json
import shlex
from pathlib import Path

from wordgrid.grading.loading import CaseFolder
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.marks import Scheme, matching
from wordgrid.grading.marker.unit_tests import checks
from wordgrid.grading.prepare import bundle

BUDGET = 480  # seconds for all cases together, of Gradescope's 600

_SETUP = """\
#!/bin/sh
set -e
command -v python3 >/dev/null || { apt-get update && apt-get install -y python3; }
# Fail the build now, rather than score every student zero later.
PATH=/usr/bin:$PATH python3 -c 'import sys; sys.exit(sys.version_info < (3, 9))' || {
  echo 'This autograder needs Python 3.9 or later: choose Ubuntu 22.04.' >&2
  exit 1
}
PATH=/usr/bin:$PATH python3 -c 'import ctypes; ctypes.CDLL("libseccomp.so.2")' ||
  { apt-get update && apt-get install -y libseccomp2; }
"""

_PACKAGES = """\
PATH=/usr/bin:$PATH python3 -c 'import pip' 2>/dev/null ||
  {{ apt-get update && apt-get install -y python3-pip; }}
# Ubuntu 24.04 asks for this variable, and the image is used for nothing else.
PATH=/usr/bin:$PATH PIP_BREAK_SYSTEM_PACKAGES=1 python3 -m pip install {}
"""

_PYTEST = """\
PATH=/usr/bin:$PATH python3 -c 'import pytest' 2>/dev/null ||
  { apt-get update && apt-get install -y python3-pytest; }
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
rm -f results/results.json
echo '{"score": 0, "output": "The autograder failed. Please tell the course staff."}' \\
  >results/results.json
# The system's Python comes first because every user may run it.
cd source && PATH=/usr/bin:$PATH \\
  exec python3 -B -E gradescope.py "$root"
"""


def time_limit(count: int, wanted: float | None, usual: float) -> float:
    """Return the seconds for each case, such that all of them fit the budget."""
    what_fits = min(usual, BUDGET // count)
    seconds = wanted or max(what_fits, 1)
    if seconds * count > BUDGET:
        raise ValueError(
            f"{count} cases of {seconds:g} s are past the limit of {BUDGET} s in all; "
            "use fewer cases or a shorter --timeout"
        )
    return seconds


def visibility_by_case(
    cases: list[Case], usual: str, shown: list[str]
) -> dict[str, str]:
    """Return when each case is seen. Those that match a `shown` pattern are visible."""
    by_case = {case.name: usual for case in cases}
    for pattern in shown:
        matches = matching(pattern, by_case)
        if not matches:
            raise ValueError(f"--visible {pattern!r} matches no case")
        by_case.update(dict.fromkeys(matches, "visible"))
    for when in dict.fromkeys(by_case.values()):
        for group in checks.by_file([x for x in cases if by_case[x.name] == when]):
            checks.source_for(group)  # It refuses now, and not on Gradescope.
    return by_case


def build(
    folder: CaseFolder,
    seconds: float,
    visibility: str,
    by_case: dict[str, str],
    points: Scheme,
) -> bytes:
    """Return the zip. `visibility` is that of a rubric's parts."""
    settings = {
        "timeout": seconds,
        "visibility": dict.fromkeys(points.points, visibility) | by_case,
        "points": points.points,
        "rubric": points.is_rubric,
    }
    marks_tests = points.is_rubric and bool(points.points.get("tests"))
    setup = _SETUP
    if allowed := folder.plan.cases[0].run.packages:
        setup += _PACKAGES.format(shlex.join(allowed))
    if marks_tests or "pytest" in folder.plan.assignment.packages:
        setup += _PYTEST
    files = {
        "setup.sh": setup.encode(),
        "run_autograder": _RUN.encode(),
        "settings.json": json.dumps(settings, indent=1).encode(),
        "gradescope.py": Path(__file__).with_name("gradescope.py").read_bytes(),
    }
    return bundle.archive(folder, files)
