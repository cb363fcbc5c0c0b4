"""The layout of a case folder, which `make check` follows too."""

from __future__ import annotations

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wordgrid.grading.marker.assignment import Assignment

_HIDDEN_ELSEWHERE = ("__pycache__", "__MACOSX", "Thumbs.db", "desktop.ini")


class Case(NamedTuple):
    """An assignment, the file for its standard input, and what it must print."""

    name: str
    assignment: Assignment
    stdin: Path
    expected: Path

    def data_files(self) -> dict[str, Path]:
        """Return the files that a run is given, by their paths from its folder."""
        if self.assignment.data_folder:
            return files_below(self.stdin.parents[1] / self.assignment.data_folder)
        replies = self.stdin.read_text("utf-8-sig", "replace").splitlines()
        names = {reply.strip().removeprefix("./").casefold() for reply in replies}
        beside = sorted(self.stdin.parent.iterdir())
        return {x.name: x for x in beside if x.name.casefold() in names and x.is_file()}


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


def named(folder: Path, name: str, assignment: Assignment) -> Case | None:
    """Return the case whose input has this name, if it is a case's name."""
    is_data = name.endswith(".txt") and not assignment.data_folder
    if is_data or _is_hidden(name) or not name.startswith(assignment.input_prefix):
        return None
    output = assignment.output_prefix + name.removeprefix(assignment.input_prefix)
    return Case(
        name, assignment, folder / "inputs" / name, folder / "expected" / output
    )


def load(folder: Path, assignments: Sequence[Assignment]) -> list[Case]:
    """Return a folder's cases, with case2 before case10."""
    names = [path.name for path in folder.glob("inputs/*") if path.is_file()]
    names.sort(key=lambda name: (_with_padded_numbers(name), name))
    found = (named(folder, name, each) for name in names for each in assignments)
    cases = [case for case in found if case]
    if not cases:
        wanted = " or ".join(f"inputs/{each.input_prefix}*" for each in assignments)
        raise ValueError(f"{folder}: no cases; expected {wanted}")
    for case in cases:
        if not case.expected.is_file():
            raise ValueError(f"{case.expected}: missing, but {case.name} needs it")
    for each in assignments:
        for name in (each.program, *each.companions):
            if each.data_folder and (folder / each.data_folder / name).exists():
                path = folder / each.data_folder / name
                raise ValueError(f"{path}: would replace each student's own")
    return cases


def _with_padded_numbers(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(9), name)


class Trial(NamedTuple):
    """A case's contents, as they would be in cleanly saved files."""

    name: str
    program: str  # the file to run, which a student may have named otherwise
    stdin: bytes
    files: dict[str, bytes]  # of data
    expected: bytes
    assignment: Assignment = Assignment(program="")

    @property
    def expected_text(self) -> str:
        """What it must print."""
        return self.expected.decode(errors="replace")


def trials(cases: list[Case]) -> list[Trial]:
    """Return the cases' contents. Those that name one file share it."""

    @cache
    def clean(path: Path) -> bytes:
        return cleaned(path.read_bytes())

    as_it_is = cache(Path.read_bytes)  # A data folder may hold more than text.

    def trial(case: Case) -> Trial:
        read = as_it_is if case.assignment.data_folder else clean
        return Trial(
            name=case.name,
            program=case.assignment.program,
            stdin=clean(case.stdin),
            files={name: read(path) for name, path in case.data_files().items()},
            expected=_with_last_line_ended(clean(case.expected), case.assignment),
            assignment=case.assignment,
        )

    return list(map(trial, cases))


def cleaned(text: bytes) -> bytes:
    """Return a text without a byte-order mark, and with plain line ends."""
    return text.removeprefix(BOM_UTF8).replace(b"\r\n", b"\n").replace(b"\r", b"\n")


def _with_last_line_ended(expected: bytes, assignment: Assignment) -> bytes:
    """Put back a final newline that an editor has dropped. A prompt never had one."""
    last_line = expected.rpartition(b"\n")[2].decode(errors="replace")
    if last_line and assignment.ends_with_break(last_line):
        return expected + b"\n"
    return expected


def assignments_of(trials: Iterable[Trial]) -> list[Assignment]:
    """Return the assignments that some trials are for. A folder may mix them."""
    return list({each.assignment.program: each.assignment for each in trials}.values())
