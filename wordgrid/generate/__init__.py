"""Fresh cases for either course. Their plans repeat every 20 cases."""

from __future__ import annotations

import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from wordgrid import courses, saving, staff_side
from wordgrid.generate import recording
from wordgrid.marker import cases
from wordgrid.marker.cases import Case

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
    (assignment,) = (each for each in courses.assignments() if each.name == course)
    side = staff_side.of_course(assignment)
    texts = side.inputs(count, seed)
    inputs = {name: text.encode() for name, text in texts.items()}
    to_run = [
        case for name in inputs if (case := cases.named(folder, name, assignment))
    ]
    files = {folder / "inputs" / name: data for name, data in inputs.items()}
    for path in [*files, *(case.expected for case in to_run)]:
        if os.path.lexists(path):
            raise ValueError(f"{path}: exists; choose a new folder for --out")

    if solution:
        outputs = recording.outputs(solution, to_run, inputs)
    else:
        outputs = _our_outputs(side, to_run, inputs)
    files |= {case.expected: output for case, output in zip(to_run, outputs)}
    _save_all(files)


def _our_outputs(
    side: staff_side.StaffSide, to_run: list[Case], inputs: dict[str, bytes]
) -> list[bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in inputs.items():
            Path(scratch, name).write_bytes(data)
        with ThreadPoolExecutor(staff_side.AT_ONCE) as pool:
            runs = [
                pool.submit(side.output, inputs[case.name], Path(scratch))
                for case in to_run
            ]
    return [run.result() for run in runs]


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
