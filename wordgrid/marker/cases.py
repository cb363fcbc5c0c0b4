"""The layout of a case folder, which `make check` follows too."""

from __future__ import annotations

import re
from codecs import BOM_UTF8
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wordgrid.handouts import COURSES, INPUT_PREFIXES, NO, YES, Course, course_of


class Case(NamedTuple):
    """A program, the file for its standard input, and what it must print."""

    name: str
    program: str
    stdin: Path
    expected: Path

    def data_files(self) -> list[Path]:
        """Return the dictionaries and grids beside the input that it names."""
        replies = self.stdin.read_text("utf-8-sig", "replace").splitlines()
        names = {reply.strip().removeprefix("./").casefold() for reply in replies}
        beside = sorted(self.stdin.parent.iterdir())
        return [x for x in beside if x.name.casefold() in names and x.is_file()]


def named(folder: Path, name: str) -> Case | None:
    """Return the case whose input has this name, if it is a case's name."""
    for course in COURSES:
        if name.startswith(course.input_prefix) and not name.endswith(".txt"):
            output = course.output_prefix + name.removeprefix(course.input_prefix)
            stdin, expected = folder / "inputs" / name, folder / "expected" / output
            return Case(name, course.program, stdin, expected)
    return None


def load(folder: Path) -> list[Case]:
    """Return a folder's cases, with puzzle2 before puzzle10."""
    names = [path.name for path in folder.glob("inputs/*") if path.is_file()]
    names.sort(key=lambda name: (_with_padded_numbers(name), name))
    cases = [case for name in names if (case := named(folder, name))]
    if not cases:
        wanted = " or ".join(f"inputs/{prefix}*" for prefix in INPUT_PREFIXES)
        raise ValueError(f"{folder}: no cases; expected {wanted}")
    for case in cases:
        if not case.expected.is_file():
            raise ValueError(f"{case.expected}: missing, but {case.name} needs it")
    return cases


def _with_padded_numbers(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name)


class Trial(NamedTuple):
    """A case's contents, as they would be in cleanly saved files."""

    name: str
    program: str
    stdin: bytes
    files: dict[str, bytes]  # the dictionaries and grids that it names
    expected: bytes

    @property
    def course(self) -> Course:
        """The course whose handout says how it is judged."""
        return course_of(self.program)

    @property
    def expected_text(self) -> str:
        """What it must print."""
        return self.expected.decode(errors="replace")

    @property
    def gives_up(self) -> bool:
        """Whether it ends on a missing file, after which any status will do."""
        if not self.course.giving_up:
            return False
        last_line = self.expected_text.removesuffix("\n").rpartition("\n")[2]
        # A lecturer's edition may word that line differently, so see the input too.
        last_reply = self.stdin.decode(errors="replace").strip().rpartition("\n")[2]
        is_missing = last_reply not in (*YES, *NO, *self.files)
        return self.course.giving_up in last_line or is_missing


def trials(cases: list[Case]) -> list[Trial]:
    """Return the cases' contents. Those that name one file share it."""

    @cache
    def clean(path: Path) -> bytes:
        data = path.read_bytes().removeprefix(BOM_UTF8)
        return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")

    def trial(case: Case) -> Trial:
        return Trial(
            name=case.name,
            program=case.program,
            stdin=clean(case.stdin),
            files={path.name: clean(path) for path in case.data_files()},
            expected=_with_last_line_ended(
                clean(case.expected), course_of(case.program)
            ),
        )

    return list(map(trial, cases))


def _with_last_line_ended(expected: bytes, course: Course) -> bytes:
    """Put back a final newline that an editor has dropped. A prompt never had one."""
    last_line = expected.rpartition(b"\n")[2].decode(errors="replace")
    is_a_farewell = course.giving_up and course.giving_up in last_line
    if last_line and (course.is_all_lines or is_a_farewell):
        return expected + b"\n"
    return expected
