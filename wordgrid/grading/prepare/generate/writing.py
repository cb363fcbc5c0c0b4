"""Write a folder of cases: fresh ones for a course, or those of a lecturer's own."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from wordgrid.common import saving
from wordgrid.grading import loading, settings
from wordgrid.grading.courses import staff_side
from wordgrid.grading.courses.record import Course, every_course
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.running.run import Run
from wordgrid.grading.marker.work import contents
from wordgrid.grading.prepare.generate import recording

FULL_SET = 20  # cases, which cover every plan
MAX_COUNT = 1_000
_MOST_MIB = 256  # of inputs, and likewise of data


def generate(
    name: str, count: int, seed: str, folder: Path, solution: Path | None = None
) -> None:
    """Write cases into a folder, or nothing if any of their files exists.

    The expected outputs are those of a lecturer's `solution`, or else ours.
    """
    if not 1 <= count <= MAX_COUNT:
        raise ValueError(f"--count must be from 1 to {MAX_COUNT:,}, not {count}")
    course = every_course()[name]
    texts = staff_side.of_course(course).inputs(count, seed)
    inputs = {file: text.encode() for file, text in texts.items()}
    cases = [
        _unanswered(course, file, inputs) for file in inputs if course.is_case(file)
    ]
    files = {folder / "inputs" / file: data for file, data in inputs.items()}
    expected = [folder / "expected" / course.output_name(case.name) for case in cases]
    _check_free([*files, *expected, folder / settings.FILE])

    if solution:
        handed_in = contents.of_path(solution, course.assignment)
        outputs = recording.outputs(solution, handed_in, cases, course.ends_with_break)
    else:
        outputs = _our_outputs(course, cases, inputs)
    _save_all(files | dict(zip(expected, outputs)))


def record(solution: Path, inputs: Path, data: Path | None, folder: Path) -> int:
    """Write the cases of any assignment, as a solution answers them; return how many.

    The folder may hold those same inputs and data already, and its own settings.
    """
    if solution.is_dir():
        raise ValueError(f"{solution}: is a folder; name the program's own .py file")
    template = settings.template(solution.name)
    assignment = settings.parse(template).assignment
    files = {}
    if not (folder / settings.FILE).exists():
        files[folder / settings.FILE] = template.encode()
    elif settings.read(folder / settings.FILE).assignment.program != solution.name:
        raise ValueError(f"{folder / settings.FILE}: program: is not {solution.name}")

    typed = _read(inputs)
    if nested := [name for name in typed if "/" in name]:
        raise ValueError(f"{inputs / nested[0]}: is in a folder; move it up or away")
    given = _read(data or folder / "data", is_needed=bool(data))
    if solution.name in given:
        raise ValueError(f"{data}: holds the solution, which every student would get")
    for part, texts in (("inputs", typed), ("data", given)):
        for name, text in texts.items():
            path = folder / part / name
            if not (path.is_file() and path.read_bytes() == text):
                files[path] = text
    expected = [folder / "expected" / name for name in typed]
    _check_free([*files, *expected])

    cases = [
        Case(
            name,
            assignment,
            Run(solution.name, stdin=loading.cleaned(text), data=given),
        )
        for name, text in typed.items()
    ]
    outputs = recording.outputs(solution, _with_modules(solution), cases)
    _save_all(files | dict(zip(expected, outputs)))
    return len(cases)


def _read(folder: Path, is_needed: bool = True) -> dict[str, bytes]:
    """Return the files in a folder and below it."""
    paths = loading.files_below(folder)
    if is_needed and not paths:
        raise ValueError(f"{folder}: is not a folder with files in it")
    if sum(path.stat().st_size for path in paths.values()) > _MOST_MIB * contents.MIB:
        raise ValueError(f"{folder}: is past the limit of {_MOST_MIB} MiB")
    return {name: path.read_bytes() for name, path in paths.items()}


def _with_modules(program: Path) -> contents.Listing:
    """Return a program, and the modules and packages beside it."""
    top = program.parent
    paths = list(top.glob("*.py"))
    for marker in top.glob("*/__init__.py"):
        paths += marker.parent.rglob("*.py")
    return {
        path.relative_to(top).as_posix(): contents.Entry(
            path.stat().st_size, path.read_bytes
        )
        for path in paths
        if path.is_file()
    }


def _check_free(paths: list[Path]) -> None:
    for path in paths:
        if os.path.lexists(path):
            raise ValueError(f"{path}: exists; choose a new folder for --out")


def _unanswered(course: Course, name: str, inputs: dict[str, bytes]) -> Case:
    named = {x: inputs[x] for x in inputs[name].decode().splitlines() if x in inputs}
    return course.case(name, inputs[name], named, expected=b"")


def _our_outputs(
    course: Course, cases: list[Case], inputs: dict[str, bytes]
) -> list[bytes]:
    with tempfile.TemporaryDirectory() as scratch:
        for name, data in inputs.items():
            Path(scratch, name).write_bytes(data)
        runs = staff_side.our_runs(course, [x.run.stdin for x in cases], Path(scratch))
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
