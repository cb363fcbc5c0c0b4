"""Each system's way to confine a run."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple, Protocol

from wordgrid.grading.marker.running import packages
from wordgrid.grading.marker.running.sandbox import landlock, macos, paths, seccomp


class Confinement(NamedTuple):
    """How to start one confined process."""

    prefix: tuple[str, ...] = ()  # goes before its command
    steps: tuple[Callable[[], None], ...] = ()  # run in it, before its command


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
        self._filter = seccomp.Filter()
        self._rules = landlock.Rules(view) if landlock.version() else None
        self.lacks = landlock.why_absent()

    @contextmanager
    def around(self, folder: Path) -> Iterator[Confinement]:
        # The filter comes last, as it would refuse the calls of the other steps.
        first, last = self._filter.drop_privileges, self._filter.install
        if not self._rules:
            yield Confinement(steps=(first, last))
            return
        with self._rules.around(folder) as restrict:
            yield Confinement(steps=(first, restrict, last))


class _MacOS:
    def __init__(self, view: paths.View) -> None:
        self._view = view
        self.lacks = "" if Path(macos.PROGRAM).exists() else macos.PROGRAM

    @contextmanager
    def around(self, folder: Path) -> Iterator[Confinement]:
        yield Confinement(prefix=macos.command(self._view, folder))
