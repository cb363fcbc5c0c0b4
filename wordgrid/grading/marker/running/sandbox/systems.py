"""Each system's way to confine a run."""

from __future__ import annotations

import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol

from wordgrid.grading.marker.running import packages
from wordgrid.grading.marker.running.sandbox import landlock, macos, paths, seccomp


class Confinement(NamedTuple):
    """How to start one confined process."""

    prefix: tuple[str, ...] = ()  # goes before its command
    seccomp_filter: bytes = b""
    rulesets: tuple[int, ...] = ()  # the descriptor of Landlock's, if there is one


class Sandbox(Protocol):
    """One system's way to confine runs."""

    lacks: str  # what it would need in order to hide files, if it cannot

    @contextmanager
    def around(self, folder: Path) -> Iterator[Confinement]:
        """Yield the confinement for a run that may change only this folder."""


def of_this_system(
    secrets: Iterable[Path], requirements: tuple[str, ...] = ()
) -> Sandbox:
    """Return a sandbox that hides some paths. Without one, raise a ValueError."""
    folders = list(packages.installed(requirements).modules)
    if sys.platform == "linux":
        return _Linux(paths.view(secrets, folders))
    if sys.platform == "darwin":
        return _MacOS(paths.view(secrets, folders))
    raise ValueError(
        "there is a sandbox only for Linux and macOS, so on Windows use WSL 2"
    )


class _Linux:
    def __init__(self, view: paths.View) -> None:
        self._filter = seccomp.compiled()
        self._rules = landlock.Rules(view) if landlock.version() else None
        self.lacks = landlock.why_absent()

    @contextmanager
    def around(self, folder: Path) -> Iterator[Confinement]:
        if not self._rules:
            yield Confinement(seccomp_filter=self._filter)
            return
        with self._rules.around(folder) as ruleset:
            yield Confinement(seccomp_filter=self._filter, rulesets=(ruleset,))


class _MacOS:
    def __init__(self, view: paths.View) -> None:
        self._view = view
        self.lacks = "" if Path(macos.PROGRAM).exists() else macos.PROGRAM

    @contextmanager
    def around(self, folder: Path) -> Iterator[Confinement]:
        yield Confinement(prefix=macos.command(self._view, folder))
