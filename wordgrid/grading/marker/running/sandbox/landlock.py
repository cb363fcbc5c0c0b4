"""Linux's Landlock, which lets a process give up its own access to files.

The numbers are those of <linux/landlock.h>.
"""

from __future__ import annotations

import ctypes
import errno
import os
import struct
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from wordgrid.grading.marker.running.sandbox.paths import View

_CREATE_RULESET, _ADD_RULE = 444, 445  # on x86-64 and Arm alike
_ASK_VERSION = 1
_PATH_BENEATH = 1
_O_PATH = os.O_PATH if sys.platform == "linux" else 0

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
# How many rights each version has. RHEL 9.7 claims newer ones, but rejects them.
_RIGHTS_IN_VERSION = {1: 13, 2: 14, 3: 15}

_ABSENCES = {
    errno.ENOSYS: "Landlock, as its kernel was built without it",
    errno.EOPNOTSUPP: "Landlock, which is off; add landlock to the boot option lsm=",
}

_Rule = tuple[str, int]  # a path, and the rights to all at or below it


def version() -> int:
    """Return the version of Landlock to use, or 0 if this kernel has none."""
    try:
        return min(
            _call(_CREATE_RULESET, None, 0, _ASK_VERSION), max(_RIGHTS_IN_VERSION)
        )
    except OSError:
        return 0


def why_absent() -> str:
    """Return what this system lacks, if it has no Landlock. Its age does not tell."""
    try:
        _call(_CREATE_RULESET, None, 0, _ASK_VERSION)
    except OSError as error:
        return _ABSENCES.get(error.errno or 0, "Landlock, which its container refuses")
    return ""


class Rules:
    """The rules that all runs share."""

    def __init__(self, view: View) -> None:
        self._every_right = 2 ** _RIGHTS_IN_VERSION[version()] - 1
        self._rules = [(os.devnull, _READ_FILE | _WRITE_FILE)]
        for path in view.readable:
            self._rules += _reading(path, view.hidden)

    @contextmanager
    def around(self, folder: Path) -> Iterator[int]:
        """Yield the ruleset that keeps a process to these and to a folder."""
        handled = struct.pack("=Q", self._every_right)
        ruleset = _call(_CREATE_RULESET, handled, len(handled), 0)
        try:
            for path, rights in [*self._rules, (str(folder), self._every_right)]:
                _allow(ruleset, path, rights)
            yield ruleset
        finally:
            os.close(ruleset)


def _reading(path: Path, hidden: list[Path]) -> Iterator[_Rule]:
    """Yield the rules to read all of a path that is not hidden.

    No rule can deny. So on the way to a secret, its siblings are allowed one by one.
    """
    # Through a link, such as an environment's lib64, a secret would be open again.
    if path in hidden or path.is_symlink():
        return
    if not path.is_dir():
        yield str(path), _READ_FILE | _EXECUTE
    elif not any(path in secret.parents for secret in hidden):
        yield str(path), _READ_FILE | _EXECUTE | _READ_DIR
    else:
        yield str(path), _READ_DIR  # Importing needs the names.
        for child in path.iterdir():
            yield from _reading(child, hidden)


def _allow(ruleset: int, path: str, rights: int) -> None:
    try:
        handle = os.open(path, _O_PATH)
    except FileNotFoundError:  # It has been deleted since the rules were made.
        return
    try:
        _call(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", rights, handle), 0)
    finally:
        os.close(handle)


@cache
def _syscall() -> Callable[..., int]:
    return ctypes.CDLL(None, use_errno=True).syscall


def _call(*arguments: int | bytes | None) -> int:
    words = [
        ctypes.c_long(each) if isinstance(each, int) else each for each in arguments
    ]
    result = _syscall()(*words)
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, os.strerror(number), "Landlock")
    return result
