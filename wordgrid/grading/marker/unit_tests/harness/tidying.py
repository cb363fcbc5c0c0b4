"""Undo what a round of tests has left behind, so that the next starts as it did."""

from __future__ import annotations

import builtins
import sys
from os import chdir, environ, getcwd, walk
from os.path import dirname, getsize, isabs, join

globals().update({n: v for n, v in vars(builtins).items() if not n.startswith("_")})

_OURS = dirname(dirname(__file__))
_HOME = environ.get("HOME", "")  # A student's files may lie above the program's.
_OF_SYS = ("stdin", "stdout", "stderr", "argv", "path")


def is_students(path: str) -> bool:
    """Tell whether some code is from a student's file, or is one of their doctests."""
    if path.startswith("<"):
        return path.startswith("<doctest")
    return not path.startswith(_OURS) and (path.startswith(_HOME) or not isabs(path))


class Snapshot:
    """The state of this Python before any test has run."""

    def __init__(self) -> None:
        self._builtins = dict(vars(builtins))
        self._of_sys = {name: getattr(sys, name) for name in _OF_SYS}
        self._folder = getcwd()
        self._lasting = set(sys.modules)  # that are none of the student's

    def restore(self) -> None:
        """Forget the student's modules, and take off what they have patched."""
        if mock := sys.modules.get("unittest.mock"):
            mock.patch.stopall()
        vars(builtins).update(self._builtins)
        for name, value in self._of_sys.items():
            setattr(sys, name, list(value) if isinstance(value, list) else value)
        chdir(self._folder)
        new = set(sys.modules) - self._lasting
        own = {name for name in new if any(map(is_students, _places(name)))}
        for name in own:
            del sys.modules[name]
        self._lasting |= new - own

    def files(self) -> dict[str, int]:
        """Return the size of each file in the program's folder."""
        found = walk(self._folder)
        paths = (join(folder, name) for folder, _, names in found for name in names)
        return {path: getsize(path) for path in paths}


def _places(module: str) -> list[str]:
    """Return a module's file, or the folders of a package that has none."""
    names = getattr(sys.modules[module], "__dict__", {})
    return (
        [names["__file__"]]
        if names.get("__file__")
        else list(names.get("__path__", []))
    )
