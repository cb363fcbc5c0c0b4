"""Fresh cases for either course. Their plans repeat every 20 cases."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from wordgrid import cases, reference, saving
from wordgrid.generate import cpe101, csci1040

COURSES = {"cpe101": cpe101.inputs, "csci1040": csci1040.inputs}
MAX_COUNT = 1_000


def generate(course: str, count: int, seed: str, folder: Path) -> None:
    """Write cases into a folder, or nothing if any of their files exists."""
    if not 1 <= count <= MAX_COUNT:
        raise ValueError(f"--count must be from 1 to {MAX_COUNT:,}, not {count}")
    texts = COURSES[course](count, seed)
    inputs = {name: text.encode() for name, text in texts.items()}
    runs = [case for name in inputs if (case := cases.named(folder, name))]
    files = {folder / "inputs" / name: data for name, data in inputs.items()}
    for path in [*files, *(case.expected for case in runs)]:
        if os.path.lexists(path):
            raise ValueError(f"{path}: exists; choose a new folder for --out")

    with tempfile.TemporaryDirectory() as scratch:
        for name, data in inputs.items():
            Path(scratch, name).write_bytes(data)
        typed = [(case.program, inputs[case.name]) for case in runs]
        for case, done in zip(runs, reference.runs(typed, Path(scratch))):
            done.check_returncode()
            files[case.expected] = done.stdout
    for name in ("inputs", "expected"):
        (folder / name).mkdir(parents=True, exist_ok=True)
    try:
        for path, data in files.items():
            saving.save(path, [data])
    except OSError:  # Part of a set would block the next try, or pass for the whole.
        for path in files:
            path.unlink(missing_ok=True)
        raise
