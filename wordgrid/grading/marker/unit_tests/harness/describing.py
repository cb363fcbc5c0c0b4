"""What can be told of one of the staff's own tests that has failed."""

from __future__ import annotations

import builtins
from os.path import basename
from traceback import walk_tb

from .tidying import is_students

globals().update({n: v for n, v in vars(builtins).items() if not n.startswith("_")})

_LONGEST_VALUE, _LONGEST_MESSAGE = 2_000, 600  # characters
_OF_TWO_VALUES = ("assertEqual", "assertAlmostEqual")


def evidence(
    error: BaseException, checks_file: str, compared: tuple[object, ...]
) -> dict[str, object]:
    """Return the fields of `checks.Failure`."""
    line, raised_at = 0, ""
    for frame, number in walk_tb(error.__traceback__):
        code = frame.f_code
        if code.co_name in _OF_TWO_VALUES and "second" in frame.f_locals:
            compared = frame.f_locals["first"], frame.f_locals["second"]
        elif basename(code.co_filename) == checks_file:
            line, raised_at = number, ""
        elif is_students(code.co_filename):
            raised_at = f"{basename(code.co_filename)} line {number}"
    return {
        "error": type(error).__name__,
        "message": str(error)[:_LONGEST_MESSAGE],
        "line": line,
        "raised_at": raised_at,
        "values": list(map(_shown, compared)),
    }


def _shown(value: object) -> str:
    try:
        return repr(value)[:_LONGEST_VALUE]
    except Exception:  # The student may have written its __repr__.
        return f"a {type(value).__name__}"
