"""The marker and some cases, packed to run elsewhere. Our solution stays behind."""

from __future__ import annotations

import io
import zipfile
from pathlib import Path

from wordgrid.grading.courses.record import Course
from wordgrid.grading.loading import CaseFolder

_PACKAGE = Path(__file__).resolve().parents[2]
# Nothing here may import our solution, or anything that is not listed.
_SHIPPED = [
    "__init__.py",
    "common/__init__.py",
    "common/console.py",
    "common/saving.py",
    "grading/__init__.py",
    "grading/case_files.py",
    "grading/loading.py",
    "grading/own_layout.py",
    "grading/settings.py",
    "grading/marker/**/*.py",
    "grading/courses/*.py",
]

_UNIX = 3  # the system that a zip's entry must name for its mode to count
_SCRIPT_MODE = 0o100755
_PRIVATE_MODE = 0o100600


def archive(folder: CaseFolder, own_files: dict[str, bytes]) -> bytes:
    """Return a zip of some files, wordgrid/ and cases/. Its scripts are executable."""
    cases = {f"cases/{name}": data for name, data in folder.files.items()}
    files = own_files | _code(folder.course) | cases
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as packed:
        for name, data in files.items():
            is_script = name in own_files and data.startswith(b"#!")
            entry = zipfile.ZipInfo(name)
            entry.create_system = _UNIX
            entry.external_attr = (_SCRIPT_MODE if is_script else _PRIVATE_MODE) << 16
            packed.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()


def _code(course: Course | None) -> dict[str, bytes]:
    """Return the marker, and the cases' own course less its staff's side."""
    paths = [path for pattern in _SHIPPED for path in _PACKAGE.glob(pattern)]
    if course:
        folder = _PACKAGE / "grading/courses" / course.name
        paths += [x for x in folder.rglob("*.py") if folder / "staff" not in x.parents]
    return {
        f"wordgrid/{path.relative_to(_PACKAGE).as_posix()}": path.read_bytes()
        for path in sorted(paths)
        if path.stem != "staff_side"
    }
