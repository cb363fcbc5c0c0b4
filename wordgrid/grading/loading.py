"""Read a case folder. After this, nothing asks which layout it had."""

from __future__ import annotations

from pathlib import Path
from typing import NamedTuple

from wordgrid.grading import own_layout, settings
from wordgrid.grading.case_files import CaseFiles
from wordgrid.grading.courses.record import Course, every_course
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.plan import Plan
from wordgrid.grading.marker.running.run import Files


class CaseFolder(NamedTuple):
    """A plan, and where it came from."""

    path: Path
    plan: Plan
    files: Files  # all that went into the plan, so a copy of these gives it again
    course: Course | None = None


def load(folder: Path) -> CaseFolder:
    """Return a folder's cases, with case2 before case10."""
    files = CaseFiles(folder)
    if settings.FILE in files.paths:
        return CaseFolder(folder, own_layout.plan(files), files.used)
    names = [name for name in files.within("inputs") if "/" not in name]
    course = _course_of(folder, names)
    cases = [_course_case(files, course, x, names) for x in names if course.is_case(x)]
    plan = Plan(
        course.assignment, cases, course.rubric, course.feedback, course.unreached
    )
    return CaseFolder(folder, plan, files.used, course)


def _course_of(folder: Path, names: list[str]) -> Course:
    courses = every_course().values()
    present = [course for course in courses if any(map(course.is_case, names))]
    patterns = [f"inputs/{x.assignment.input_prefix}*" for x in present or courses]
    if not present:
        raise ValueError(
            f"{folder}: no cases; expected {' or '.join(patterns)}, "
            f"or an {settings.FILE} for an assignment of your own"
        )
    if len(present) > 1:
        raise ValueError(
            f"{folder}: mixes {' and '.join(patterns)}, so everyone would fail the "
            "other course's cases; keep a folder for each course"
        )
    return present[0]


def _course_case(
    reader: CaseFiles, course: Course, name: str, beside: list[str]
) -> Case:
    """Return a case with the files that its input names."""
    stdin = reader.text(f"inputs/{name}")
    replies = stdin.decode(errors="replace").splitlines()
    typed = {reply.strip().removeprefix("./").casefold() for reply in replies}
    named = sorted(file for file in beside if file.casefold() in typed)
    files = {file: reader.text(f"inputs/{file}") for file in named}
    return course.case(
        name, stdin, files, reader.expected(course.output_name(name), name)
    )
