"""What runs on a student's machine, as `python3 check.pyz [FOLDER]`."""

from __future__ import annotations

import sys
import tempfile
import zipfile
from pathlib import Path

from wordgrid.common import console
from wordgrid.grading import loading
from wordgrid.grading.marker import marking, marks, report
from wordgrid.grading.marker.plan import Plan
from wordgrid.grading.marker.running import jobs, packages, probe, runner
from wordgrid.grading.marker.running.runner import PYTHON
from wordgrid.grading.marker.work import contents


def main(
    seconds: float,
    scheme: tuple[dict[str, float], bool],
    built_with: tuple[int, int],
) -> None:
    """Print the report on a folder, and end with status 1 unless all cases pass."""
    with console.tidy(Path(sys.argv[0]).name):
        folder = _folder()
        plan = _plan()
        needed = plan.assignment.packages
        packages.check(needed)
        limits = probe.confined_if_possible(runner.Limits(seconds), [folder], needed)
        console.say(runner.rehearse(limits))
        if sys.version_info[:2] > built_with:
            console.say([_newer_python(built_with)])
        points = marks.Scheme(*scheme)
        visible = {case.name: "visible" for case in plan.cases}
        (marked,) = jobs.results(
            [contents.of_folder(folder)],
            lambda files: marking.mark(files, plan, limits, points, visible),
        )
        print("".join(report.report(marked)), end="")
    sys.exit(0 if all(verdict.passed for verdict in marked.verdicts) else 1)


def _folder() -> Path:
    folder = Path(sys.argv[1] if len(sys.argv) > 1 else ".")
    if len(sys.argv) > 2 or not folder.is_dir():
        python = "py" if sys.platform == "win32" else "python3"
        sys.exit(f"usage: {python} {sys.argv[0]} [the folder with your program]")
    return folder


def _newer_python(built_with: tuple[int, int]) -> str:
    major, minor = built_with
    return (
        f"your {PYTHON} is newer than the Python {major}.{minor} that built this "
        "checker, so code that passes here may fail when it is graded"
    )


def _plan() -> Plan:
    with (
        console.uninterrupted(),
        tempfile.TemporaryDirectory() as scratch,
        zipfile.ZipFile(sys.argv[0]) as own,
    ):
        own.extractall(scratch, [n for n in own.namelist() if n.startswith("cases/")])
        return loading.load(Path(scratch, "cases")).plan
