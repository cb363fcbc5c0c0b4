"""What a confined Python may read, and what must stay hidden within that."""

from __future__ import annotations

import ctypes
import mimetypes
import os
import re
import site
import sys
import sysconfig
import tempfile
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

_SYSTEM = [
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store"),
    *("/etc/ld.so.cache", "/etc/localtime", "/usr/share/zoneinfo", "/dev/urandom"),
    *("/dev/random", "/dev/zero", "/etc/os-release", "/usr/share/locale"),
]
# The standard modules that load a library, and that students or their tests may use
_WITH_LIBRARIES = (
    "_bz2",
    "_decimal",
    "_hashlib",
    "_lzma",
    "_sqlite3",
    "pyexpat",
    "zlib",
)
# 7f3a1000-7f3a2000 r-xp 00001000 08:01 1234    /opt/lib/libz.so.1
_MAPPED_CODE = re.compile(rb"(?m)^\S+ ..x. \S+ \S+ \S+ +(/.*)")
_PACKAGE = Path(__file__).resolve().parents[4]


class View(NamedTuple):
    """Resolved paths. Of those that hold a file, the nearest decides for it."""

    readable: list[Path]
    hidden: list[Path]  # Each lies within a readable one.


def view(secrets: Iterable[Path], package_folders: Iterable[str] = ()) -> View:
    """Return what Python needs, less some secrets and those that are always so."""
    home = Path(os.path.expanduser("~"))
    always = [home, Path(tempfile.gettempdir()), *_our_solution(package_folders)]
    hidden = _existing([*secrets, *always])
    readable = _existing(map(Path, [*_needed(), *package_folders])) - hidden
    within = [path for path in hidden if not readable.isdisjoint(path.parents)]
    return View(sorted(readable), sorted(within))


def pytest_folders() -> list[str]:
    """Return the folders that hold pytest and what it imports; none, without it."""
    spec = find_spec("pytest")
    if not (spec and spec.origin):
        return []
    installed = [folder for folder in sys.path if folder.endswith("-packages")]
    return list(dict.fromkeys([str(Path(spec.origin).parents[1]), *installed]))


def _needed() -> list[str]:
    """Return Python's own files, but not its prefix, which may be a whole home."""
    # sys.prefix is not the virtual environment's under -S.
    settings = Path(sys.executable).parents[1] / "pyvenv.cfg"
    names = [*_SYSTEM, sys.executable, str(settings), *pytest_folders()]
    names += [
        sysconfig.get_path("stdlib"),
        f"{sys.base_prefix}/lib",
        f"{sys.base_prefix}/lib64",
    ]
    names += os.environ.get("LD_LIBRARY_PATH", "").split(os.pathsep)
    names += [*_loaded_libraries(), *map(str, mimetypes.knownfiles)]
    # Homebrew's Python takes its libraries from other packages.
    names += [
        str(up) for up in Path(sys.base_prefix).resolve().parents if up.name == "Cellar"
    ]
    return [name for name in names if os.path.isabs(name)]


def _loaded_libraries() -> list[str]:
    """Return the libraries in this Python, which may lie anywhere, as pyenv's do."""
    for module in _WITH_LIBRARIES:
        with suppress(ImportError):
            import_module(module)
    if sys.platform == "darwin":
        system = ctypes.CDLL(None)
        name_of = system._dyld_get_image_name
        name_of.restype = ctypes.c_char_p
        names = map(name_of, range(system._dyld_image_count()))
        return [os.fsdecode(name) for name in names if name]
    try:
        maps = Path("/proc/self/maps").read_bytes()
    except OSError:
        return []
    return [os.fsdecode(path) for path in _MAPPED_CODE.findall(maps)]


def _our_solution(package_folders: Iterable[str]) -> list[Path]:
    """Return this package, any checkout round it, and any other installed copy."""
    folders = [
        *site.getsitepackages([sys.base_prefix]),
        *pytest_folders(),
        *package_folders,
    ]
    copies = [Path(folder, _PACKAGE.name) for folder in folders]
    is_checkout = (_PACKAGE.parent / "pyproject.toml").exists()
    return [_PACKAGE.parent if is_checkout else _PACKAGE, *copies]


def _existing(paths: Iterable[Path]) -> set[Path]:
    return {path.resolve() for path in paths if os.path.exists(path)}
