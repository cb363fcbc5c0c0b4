"""Run a student's program, noting which line prints each piece, or which lines run.

This file is copied into the student's folder, and runs there under the usual limits.
So it imports nothing else of ours. Its settings come on standard input.
"""

from __future__ import annotations

import ast
import io
import os
import sys
from contextlib import suppress
from types import FrameType
from typing import Any

_FOLDER = os.getcwd()
_ARGUMENTS = sys.argv[1:]
_Line = tuple[str, int, str]  # a file, a line's number, and the function that it is in


def _line_of(frame: FrameType) -> _Line | None:
    """Return where a frame stands, if that is in one of the student's files."""
    path = frame.f_code.co_filename
    if not path.startswith(_FOLDER + os.sep) or frame.f_globals is globals():
        return None
    file = path.removeprefix(_FOLDER + os.sep).replace(os.sep, "/")
    return file, frame.f_lineno, frame.f_code.co_name


class _Watch(io.TextIOWrapper):
    """A standard output that remembers who wrote to it, and a tracer of lines."""

    def __init__(self) -> None:
        super().__init__(io.BytesIO(), encoding="utf-8")
        self.pieces: list[tuple[str, _Line | None]] = []
        self.lines: dict[tuple[Any, int], _Line | None] = {}  # as they first ran

    def write(self, text: str) -> int:
        frame: FrameType | None = sys._getframe(1)
        while frame and not _line_of(frame):
            frame = frame.f_back
        line = _line_of(frame) if frame else None
        if self.pieces and self.pieces[-1][1] == line:
            self.pieces[-1] = self.pieces[-1][0] + text, line
        else:
            self.pieces.append((text, line))
        return len(text)

    def enter(self, frame: FrameType, *_: object) -> Any:
        return self._step if _line_of(frame) else None

    def _step(self, frame: FrameType, event: str, _: object) -> Any:
        key = frame.f_code.co_filename, frame.f_lineno
        if event == "line" and key not in self.lines:
            self.lines[key] = _line_of(frame)
        return self._step


def _run(program: str, stdin: bytes, traces: bool) -> _Watch:
    """Run the program as if in a fresh Python."""
    path = os.path.join(_FOLDER, program)
    with open(path, "rb") as file:
        code = compile(file.read(), path, "exec", dont_inherit=True)
    watch, known = _Watch(), set(sys.modules)
    sys.stdin, sys.stdout = io.TextIOWrapper(io.BytesIO(stdin), "utf-8"), watch
    sys.argv = [program, *_ARGUMENTS]
    sys.settrace(watch.enter if traces else None)
    with suppress(BaseException):  # What it has printed so far is all that matters.
        exec(code, {"__name__": "__main__", "__file__": path})
    sys.settrace(None)
    for name in set(sys.modules) - known:
        if (getattr(sys.modules[name], "__file__", None) or "").startswith(_FOLDER):
            del sys.modules[name]
    return watch


def _main() -> None:
    program, inputs, traces = ast.literal_eval(sys.stdin.read())
    report = os.dup(1)
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    sys.path[0] = _FOLDER
    for stdin in inputs:
        watch = _run(program, stdin, traces)
        os.write(report, f"{(watch.pieces, list(watch.lines.values()))!a}\n".encode())


if __name__ == "__main__":
    _main()
