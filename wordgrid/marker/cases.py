"""The layout of a case folder, which `make check` follows too."""

from __future__ import annotations

import re
from codecs import BOM_UTF8
from collections.abc import Iterable, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wordgrid.marker.assignment import Assignment


class Case(NamedTuple):
    """An assignment, the file for its standard input, and what it must print."""

    name: str
    assignment: Assignment
    stdin: Path
    expected: Path

    def data_files(self) -> list[Path]:
        """Return the files beside the input that it names."""
        replies = self.stdin.read_text("utf-8-sig", "replace").splitlines()
        names = {reply.strip().removeprefix("./").casefold() for reply in replies}
        beside = sorted(self.stdin.parent.iterdir())
        return [x for x in beside if x.name.casefold() in names and x.is_file()]


def named(folder: Path, name: str, assignment: Assignment) -> Case | None:
    """Return the case whose input has this name, if it is a case's name."""
    if not name.startswith(assignment.input_prefix) or name.endswith(".txt"):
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
        data = path.read_bytes().removeprefix(BOM_UTF8)
        return data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")

    def trial(case: Case) -> Trial:
        return Trial(
            name=case.name,
            program=case.assignment.program,
            stdin=clean(case.stdin),
            files={path.name: clean(path) for path in case.data_files()},
            expected=_with_last_line_ended(clean(case.expected), case.assignment),
            assignment=case.assignment,
        )

    return list(map(trial, cases))


def _with_last_line_ended(expected: bytes, assignment: Assignment) -> bytes:
    """Put back a final newline that an editor has dropped. A prompt never had one."""
    last_line = expected.rpartition(b"\n")[2].decode(errors="replace")
    if last_line and assignment.ends_with_break(last_line):
        return expected + b"\n"
    return expected


def assignments_of(trials: Iterable[Trial]) -> list[Assignment]:
    """Return the assignments that some trials are for. A folder may mix them."""
    return list({each.assignment.program: each.assignment for each in trials}.values())
