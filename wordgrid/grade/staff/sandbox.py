"""The bubblewrap command that confines a run."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from wordgrid.grade.rubric.unit_tests import pytest_folder

_SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/ld.so.cache"]
_PYTHON = ("bin", "lib", "lib64", "pyvenv.cfg")
_PACKAGE = Path(__file__).resolve().parents[2]  # Installed, it holds our solution.


def command(secrets: Iterable[Path]) -> tuple[str, ...]:
    """Return a command that shows a program only the system and this Python."""
    bwrap = shutil.which("bwrap")
    if not bwrap:
        raise ValueError(
            "--sandbox needs bubblewrap, which runs on Linux only; "
            "on Debian or Ubuntu, get it with: sudo apt install bubblewrap"
        )
    words = [bwrap, "--unshare-all", "--die-with-parent", "--new-session"]
    words += ["--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev"]
    words += ["--tmpfs", "/tmp"]
    if complaint := _complaint([*words, "--ro-bind", "/", "/", "/bin/sh", "-c", ""]):
        raise ValueError(
            f"bubblewrap was refused ({complaint}); "
            "an administrator must allow it user namespaces, "
            "on Ubuntu 24.04 with an AppArmor profile"
        )
    homes = (sys.base_prefix, sys.prefix)  # Either may be somebody's whole home.
    wanted = _SYSTEM + [os.path.join(home, part) for home in homes for part in _PYTHON]
    wanted += [sys.executable, *filter(None, [pytest_folder()])]
    wanted = [name for name in wanted if os.path.exists(name)]
    shown = sorted({Path(name).resolve() for name in wanted})
    for path in shown:
        words += ["--ro-bind", str(path), str(path)]
    for link in sorted({link for name in wanted for link in _links(Path(name))}):
        if not any(link.is_relative_to(path) for path in shown):
            words += ["--symlink", os.readlink(link), str(link)]
    # What is secret may lie within what is shown, as in /usr/src.
    for secret in sorted({path.resolve() for path in [*secrets, _PACKAGE]})[::-1]:
        within = any(secret.is_relative_to(path) for path in shown)
        if within and secret.exists():
            cover = ["--tmpfs"] if secret.is_dir() else ["--ro-bind", os.devnull]
            words += [*cover, str(secret)]

    if complaint := _complaint([*words, sys.executable, "-c", ""]):
        raise ValueError(f"{sys.executable} does not run in the sandbox ({complaint})")
    return tuple(words)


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
