"""Write fresh cases for a course."""

from __future__ import annotations

import os
import tempfile
from pathlib import Path

from wordgrid.common import saving
from wordgrid.common.console import last_line
from wordgrid.grading import settings
from wordgrid.grading.courses import staff_side
from wordgrid.grading.courses.record import Course, every_course
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.program import Attempt, Program
from wordgrid.grading.marker.work import contents
from wordgrid.grading.marker.work.copies import copies
from wordgrid.grading.prepare.generate.recording import Recorder

FULL_SET = 20  # cases, which cover every plan
MAX_COUNT = 1_000
_ALWAYS_READ = 2  # of a case's files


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
        outputs = _recorded(solution, course, cases)
    else:
        outputs = _our_outputs(course, cases, inputs)
    _save_all(files | dict(zip(expected, outputs)))


def _check_free(paths: list[Path]) -> None:
    for path in paths:
        if os.path.lexists(path):
            raise ValueError(f"{path}: exists; choose a new folder for --out")


def _unanswered(course: Course, name: str, inputs: dict[str, bytes]) -> Case:
    named = {x: inputs[x] for x in inputs[name].decode().splitlines() if x in inputs}
    return course.case(name, inputs[name], named, expected=b"")


def _recorded(solution: Path, course: Course, cases: list[Case]) -> list[bytes]:
    """Return what a lecturer's own edition prints."""
    if not solution.exists():
        raise ValueError(f"{solution}: not a folder or a file")
    files = contents.of_path(solution, course.assignment)
    copy, *others = copies(files, course.assignment, forgives_names=False).to_mark
    if others and copy.folder:
        raise ValueError(
            f"{solution}: has {copy.label} and {others[0].label}; name one"
        )
    recorder = Recorder(solution, copy, course.assignment)

    def fault(attempt: Attempt) -> str:
        unended = attempt.printed.rpartition("\n")[2]
        if not attempt.finished:
            return ""
        if not attempt.printed:
            return "prints nothing"
        if unended and course.ends_with_break(unended):
            return "does not end its last line"
        return _unopened(attempt, recorder.program)

    return [outcome.stdout for outcome in recorder.outcomes(cases, fault)]


def _unopened(attempt: Attempt, program: Program) -> str:
    """Return the fault of giving up on a file that is there, however that is worded."""
    files = attempt.case.run.files
    complaint = last_line(attempt.printed)
    # A complaint may name no file. But every edition must read the first two
    # files, so without either of those it cannot print the same.
    for index, name in enumerate(files):
        is_unused = name in complaint
        if not is_unused and index < _ALWAYS_READ:
            others = {other: files[other] for other in files if other != name}
            without = program.attempt(
                attempt.case.with_input(attempt.case.run.stdin, others, "")
            )
            is_unused = without.printed == attempt.printed
        if is_unused:
            return f"fails to open {name}, which is in the folder where it runs"
    return ""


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
