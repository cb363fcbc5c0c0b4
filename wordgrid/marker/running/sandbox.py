"""The bubblewrap command that confines a run."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from wordgrid.marker.rubric.unit_tests import pytest_folder

_SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/ld.so.cache"]
_PYTHON = ("bin", "lib", "lib64", "pyvenv.cfg")
_ISOLATION = [
    *("--unshare-all", "--die-with-parent", "--new-session"),
    *("--cap-drop", "ALL"),
    *("--proc", "/proc"),
    *("--dev", "/dev"),
    *("--tmpfs", "/tmp"),
]
_PACKAGE = Path(__file__).resolve().parents[2]  # Installed, it holds our solution.


def command(secrets: Iterable[Path]) -> tuple[str, ...]:
    """Return a command that shows a program only the system and this Python."""
    isolated = [_bubblewrap(), *_ISOLATION]
    if complaint := _complaint([*isolated, "--ro-bind", "/", "/", "/bin/sh", "-c", ""]):
        raise ValueError(
            f"bubblewrap was refused ({complaint}); "
            "an administrator must allow it user namespaces, "
            "on Ubuntu 24.04 with an AppArmor profile"
        )
    needed = _needed_paths()
    shown = sorted({path.resolve() for path in needed})
    words = isolated + _showing(shown, needed) + _hiding([*secrets, _PACKAGE], shown)
    if complaint := _complaint([*words, sys.executable, "-c", ""]):
        raise ValueError(f"{sys.executable} does not run in the sandbox ({complaint})")
    return tuple(words)


def _bubblewrap() -> str:
    path = shutil.which("bwrap")
    if not path:
        raise ValueError(
            "--sandbox needs bubblewrap, which runs on Linux only; "
            "on Debian or Ubuntu, get it with: sudo apt install bubblewrap"
        )
    return path


def _needed_paths() -> list[Path]:
    """Return what Python needs to run. Its prefix may be somebody's whole home."""
    names = [*_SYSTEM, sys.executable, pytest_folder()]
    for prefix in (sys.base_prefix, sys.prefix):
        names += [os.path.join(prefix, part) for part in _PYTHON]
    return [Path(name) for name in names if os.path.exists(name)]


def _showing(shown: list[Path], needed: list[Path]) -> list[str]:
    """Return the flags that show some paths, and the links that lead to them."""
    flags = []
    for path in shown:
        flags += ["--ro-bind", str(path), str(path)]
    for link in sorted({link for path in needed for link in _links(path)}):
        if not _is_within(link, shown):
            flags += ["--symlink", os.readlink(link), str(link)]
    return flags


def _hiding(secrets: list[Path], shown: list[Path]) -> list[str]:
    """Return the flags that cover secrets within what is shown, as in /usr/src."""
    flags = []
    innermost_first = sorted({path.resolve() for path in secrets}, reverse=True)
    for secret in innermost_first:
        if _is_within(secret, shown) and secret.exists():
            cover = ["--tmpfs"] if secret.is_dir() else ["--ro-bind", os.devnull]
            flags += [*cover, str(secret)]
    return flags


def _is_within(path: Path, folders: list[Path]) -> bool:
    return any(path.is_relative_to(folder) for folder in folders)


def _complaint(command: list[str]) -> str:
    """Return why a command fails, if it does."""
    done = subprocess.run(command, capture_output=True, text=True)
    reason = " ".join(done.stderr.split())[:150] or f"status {done.returncode}"
    return reason if done.returncode else ""


def _links(path: Path) -> Iterator[Path]:
    """Yield every link that is followed on the way to a file."""
    for step in (path, *path.parents):
        if step.is_symlink():
            link = step.parent.resolve() / step.name
            yield link
            yield from _links(link.parent / os.readlink(link))
