"""The packages that an assignment allows, and where this Python has them."""

from __future__ import annotations

import re
import shlex
import sys
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from importlib.metadata import Distribution

_REQUIREMENT = re.compile(
    r"""
    (?P<name> [A-Za-z0-9][\w.-]* ) \s*           # pandas
    ( \[ (?P<extras> [\w\s,.-]* ) \] )? \s*      # [excel]
    (?P<versions> [(<>=!~] [\w\s.,*+!<>=~()]* )? # >=2, <3
    ( ; (?P<condition> .* ) )?                   # ; sys_platform == "win32"
    """,
    re.VERBOSE,
)
_PINNED = re.compile(r"== ?(?P<version>[\d.]+)")
_FOR_EXTRA = re.compile(r"""extra\s*==\s*["']([^"']+)""")
_COMMENT = re.compile(r"(^|\s)#.*")
_OURS = "wordgrid"  # It holds our solution, so no run may import it.


class Installed(NamedTuple):
    """What some requirements come to."""

    modules: dict[str, list[str]]  # the names that may be imported, by their folder
    versions: dict[str, str]
    lacking: list[str]


def listed(text: str) -> tuple[str, ...]:
    """Return the requirements in a requirements.txt."""
    found = []
    for number, whole_line in enumerate(text.splitlines(), 1):
        line = _COMMENT.sub("", whole_line).strip()
        if not line or re.match(rf"{_OURS}(?![\w.-])", line):  # as pip freeze lists it
            continue
        if not _REQUIREMENT.fullmatch(line):
            wanted = "a package's name, such as numpy or numpy>=2"
            raise ValueError(f"line {number}: {line[:60]!r} is not {wanted}")
        found.append(line)
    return tuple(found)


def check(requirements: Iterable[str]) -> None:
    """Refuse to go on if this Python lacks a package, and say how to get it."""
    if lacking := installed(tuple(requirements)).lacking:
        command = shlex.join(
            [Path(sys.executable).name, "-m", "pip", "install", *lacking]
        )
        raise ValueError(
            f"nothing was run, as packages are missing; get them with: {command}"
        )


@cache
def installed(requirements: tuple[str, ...]) -> Installed:
    """Return some packages, together with all that they need."""
    found = Installed({}, {}, [])
    waiting, seen = list(requirements), set(requirements)
    for line in waiting:
        wanted = _REQUIREMENT.match(line)
        if not wanted or wanted["name"].lower() == _OURS:
            continue
        package = _distribution(wanted["name"])
        if not (package and _is_as_pinned(package.version, wanted["versions"] or "")):
            # With a condition, it may be for another system or another Python.
            if not wanted["condition"]:
                found.lacking.append(line)
            continue
        found.versions[wanted["name"]] = package.version
        folder = str(package.locate_file(""))
        found.modules.setdefault(folder, []).extend(_modules(package, wanted["name"]))
        needed = _needs(package, re.findall(r"[\w.-]+", wanted["extras"] or ""))
        waiting += [each for each in needed if each not in seen]
        seen.update(needed)
    return found


def _distribution(name: str) -> Distribution | None:
    from importlib import metadata  # Most assignments need no package.

    try:
        return metadata.distribution(name)
    except metadata.PackageNotFoundError:
        return None


def _is_as_pinned(version: str, versions: str) -> bool:
    """Tell whether a version is any that is named after ==. No range is checked."""
    pinned = _PINNED.fullmatch(versions.strip())
    if not pinned:
        return True
    wanted, own = (
        re.sub(r"(\.0)*(\+.*)?$", "", x) for x in (pinned["version"], version)
    )
    return wanted == own


def _needs(package: Distribution, extras: list[str]) -> list[str]:
    needed = []
    for line in package.requires or []:
        for_extras = _FOR_EXTRA.findall(line)
        if not for_extras or not set(for_extras).isdisjoint(extras):
            needed.append(line)
    return needed


def _modules(package: Distribution, name: str) -> list[str]:
    """Return the names by which a package is imported, such as PIL for Pillow."""
    names = {path.parts[0].partition(".")[0] for path in package.files or []}
    # Debian's packages list no files.
    names |= {
        name.replace("-", "_"),
        *(package.read_text("top_level.txt") or "").split(),
    }
    return sorted(each for each in names if each.isidentifier() and each != _OURS)
