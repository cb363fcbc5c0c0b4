"""The bubblewrap command that confines a run."""

from __future__ import annotations

import os
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

_SYSTEM = ["/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc/ld.so.cache"]
_PACKAGE = Path(__file__).resolve().parents[1]  # Installed, it holds our solution.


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
    python = Path(sys.executable)
    shown = [*_SYSTEM, *_python_parts(sys.base_prefix), *_python_parts(sys.prefix)]
    for name in dict.fromkeys([*shown, str(python.parent)]):
        words += ["--ro-bind-try", name, name]
    # What is secret may lie within what is shown, as in /usr/src.
    for secret in sorted({path.resolve() for path in [*secrets, _PACKAGE]})[::-1]:
        within = any(secret.is_relative_to(os.path.realpath(name)) for name in shown)
        if within and secret.exists():
            cover = ["--tmpfs"] if secret.is_dir() else ["--ro-bind", os.devnull]
            words += [*cover, str(secret)]

    trial = subprocess.run([*words, python, "-c", ""], capture_output=True, text=True)
    if trial.returncode:
        raise ValueError(
            f"bubblewrap was refused ({' '.join(trial.stderr.split())[:150]}); "
            "an administrator must allow it user namespaces, "
            "on Ubuntu 24.04 with an AppArmor profile"
        )
    return tuple(words)


def _python_parts(prefix: str) -> list[str]:
    """Return what Python needs of a prefix, which may be somebody's whole home."""
    return [
        os.path.join(prefix, part) for part in ("bin", "lib", "lib64", "pyvenv.cfg")
    ]
