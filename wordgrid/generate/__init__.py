"""Fresh cases for either course. Their plans repeat every 20 cases."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from wordgrid import reference, saving
from wordgrid.courses.cpe101.staff import cases as cpe101
from wordgrid.courses.csci1040.staff import cases as csci1040
from wordgrid.generate import recording as editions
from wordgrid.handouts import CPE101, CSCI1040
from wordgrid.marker import cases
from wordgrid.marker.cases import Case

COURSES = {CPE101.name: cpe101.inputs, CSCI1040.name: csci1040.inputs}
FULL_SET = 20  # cases, which cover every plan
MAX_COUNT = 1_000


def generate(
    course: str, count: int, seed: str, folder: Path, solution: Path | None = None
) -> None:
    """Write cases into a folder, or nothing if any of their files exists.

    The expected outputs are those of a lecturer's `solution`, or else ours.
    """
    if not 1 <= count <= MAX_COUNT:
        raise ValueError(f"--count must be from 1 to {MAX_COUNT:,}, not {count}")
    texts = COURSES[course](count, seed)
    inputs = {name: text.encode() for name, text in texts.items()}
    to_run = [case for name in inputs if (case := cases.named(folder, name))]
    files = {folder / "inputs" / name: data for name, data in inputs.items()}
    for path in [*files, *(case.expected for case in to_run)]:
        if os.path.lexists(path):
            raise ValueError(f"{path}: exists; choose a new folder for --out")

    if solution:
        outputs = editions.outputs(solution, to_run, inputs)
    else:
        outputs = _our_outputs(to_run, inputs)
    files |= {case.expected: output for case, output in zip(to_run, outputs)}
    _save_all(files)


def _our_outputs(to_run: list[Case], inputs: dict[str, bytes]) -> list[bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in inputs.items():
            Path(scratch, name).write_bytes(data)
        typed = [(case.program, inputs[case.name]) for case in to_run]
        runs = reference.runs(typed, Path(scratch))
    for run in runs:
        run.check_returncode()
    return [run.stdout for run in runs]


def _save_all(files: dict[Path, bytes]) -> None:
    """Write every file or none: part of a set would pass for the whole."""
    for folder in {path.parent for path in files}:
        folder.mkdir(parents=True, exist_ok=True)
    try:
        for path, data in files.items():
            saving.write(path, [data])
    except (OSError, KeyboardInterrupt):
        for path in files:
            path.unlink(missing_ok=True)
        raise
