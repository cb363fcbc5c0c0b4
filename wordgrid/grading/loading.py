"""Read a case folder. After this, nothing asks which layout it had."""

from __future__ import annotations

import re
from codecs import BOM_UTF8
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from wordgrid.grading import settings
from wordgrid.grading.courses.record import Course, every_course
from wordgrid.grading.marker.cases import Case
from wordgrid.grading.marker.plan import Plan
from wordgrid.grading.marker.running.run import Files, Run

_HIDDEN_ELSEWHERE = ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")


class CaseFolder(NamedTuple):
    """A plan, and where it came from."""

    path: Path
    plan: Plan
    files: Files  # all that went into the plan, so a copy of these gives it again
    course: Course | None = None


class _Reader:
    """Reads each file of a folder once, and keeps them."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: Files = {}
        self._texts: Files = {}

    def data(self, name: str) -> bytes:
        if name not in self.files:
            self.files[name] = (self.folder / name).read_bytes()
        return self.files[name]

    def text(self, name: str) -> bytes:
        if name not in self._texts:
            self._texts[name] = cleaned(self.data(name))
        return self._texts[name]

    def expected(self, name: str, case: str) -> bytes:
        path = self.folder / "expected" / name
        if not path.is_file():
            raise ValueError(f"{path}: missing, but {case} needs it")
        return self.text(f"expected/{name}")


def load(folder: Path) -> CaseFolder:
    """Return a folder's cases, with case2 before case10."""
    reader = _Reader(folder)
    inputs = (path.name for path in folder.glob("inputs/*") if path.is_file())
    names = in_order(name for name in inputs if not _is_hidden(name))
    if (folder / settings.FILE).exists():
        return CaseFolder(folder, _own_plan(reader, names), reader.files)
    course = _course_of(folder, names)
    cases = [_course_case(reader, course, x, names) for x in names if course.is_case(x)]
    plan = Plan(course.assignment, cases, course.rubric, course.feedback)
    return CaseFolder(folder, plan, reader.files, course)


def _course_of(folder: Path, names: list[str]) -> Course:
    courses = every_course().values()
    present = [course for course in courses if any(map(course.is_case, names))]
    patterns = [f"inputs/{x.assignment.input_prefix}*" for x in present or courses]
    if not present:
        raise ValueError(f"{folder}: no cases; expected {' or '.join(patterns)}")
    if len(present) > 1:
        raise ValueError(
            f"{folder}: mixes {' and '.join(patterns)}, so everyone would fail the "
            "other course's cases; keep a folder for each course"
        )
    return present[0]


def _course_case(reader: _Reader, course: Course, name: str, beside: list[str]) -> Case:
    """Return a case with the files that its input names."""
    stdin = reader.text(f"inputs/{name}")
    replies = stdin.decode(errors="replace").splitlines()
    typed = {reply.strip().removeprefix("./").casefold() for reply in replies}
    named = sorted(file for file in beside if file.casefold() in typed)
    files = {file: reader.text(f"inputs/{file}") for file in named}
    return course.case(
        name, stdin, files, reader.expected(course.output_name(name), name)
    )


def _own_plan(reader: _Reader, names: list[str]) -> Plan:
    folder = reader.folder
    reader.data(settings.FILE)
    assignment, rubric = settings.read(folder / settings.FILE)
    if not names:
        raise ValueError(f"{folder}: no cases; expected inputs/*")
    data = {name: reader.data(f"data/{name}") for name in files_below(folder / "data")}
    for name in (assignment.program, *assignment.companions):
        if name in data:
            raise ValueError(
                f"{folder / 'data' / name}: would replace each student's own"
            )
    cases = []
    for name in names:
        run = Run(assignment.program, stdin=reader.text(f"inputs/{name}"), data=data)
        cases.append(Case(name, assignment, run, reader.expected(name, name)))
    return Plan(assignment, cases, rubric)


def files_below(folder: Path) -> dict[str, Path]:
    """Return the files in a folder and in those below it, less any that are hidden."""
    paths = {x.relative_to(folder).as_posix(): x for x in sorted(folder.rglob("*"))}
    return {
        name: path
        for name, path in paths.items()
        if path.is_file() and not any(map(_is_hidden, name.split("/")))
    }


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in _HIDDEN_ELSEWHERE


def in_order(names: Iterable[str]) -> list[str]:
    """Return names sorted with their numbers taken as numbers."""

    def padded(name: str) -> str:
        return re.sub(r"\d+", lambda number: number[0].zfill(9), name)

    return sorted(names, key=lambda name: (padded(name), name))


def cleaned(text: bytes) -> bytes:
    """Return a text without a byte-order mark, and with plain line ends."""
    return text.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")
