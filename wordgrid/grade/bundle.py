"""The grader and some cases, packed to run elsewhere. Our solution stays behind."""

from __future__ import annotations

import io
import zipfile
from pathlib import Path

from wordgrid.cases import Case

_PACKAGE = Path(__file__).resolve().parents[1]
_MODULES = ["__init__.py", "_moved/__init__.py", "cases.py", "console.py"]
_MODULES += ["handouts.py", "saving.py", "grade/**/*.py"]
_FOR_STAFF = ("arguments.py", "bundle.py", "command.py", "review.py", "sandbox.py")


def archive(cases: list[Case], own_files: dict[str, bytes]) -> bytes:
    """Return a zip of some files, wordgrid/ and cases/. Its scripts are executable."""
    files = dict(own_files)
    for path in sorted(path for names in _MODULES for path in _PACKAGE.glob(names)):
        if path.name not in _FOR_STAFF:
            name = path.relative_to(_PACKAGE).as_posix()
            files[f"wordgrid/{name}"] = path.read_bytes()
    for case in cases:
        for path in (case.stdin, case.expected, *case.data_files()):
            files[f"cases/{path.parent.name}/{path.name}"] = path.read_bytes()

    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as packed:
        for name, data in files.items():
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix, so that the modes count
            is_script = name in own_files and data.startswith(b"#!")
            entry.external_attr = (0o100755 if is_script else 0o100600) << 16
            packed.writestr(entry, data, zipfile.ZIP_DEFLATED)
    return buffer.getvalue()
