"""The files that `grade` writes. No failure loses an old one, or goes unnamed."""

from __future__ import annotations

import re
from itertools import count, zip_longest
from pathlib import Path

from wordgrid import saving, sheets
from wordgrid.console import Notes
from wordgrid.grade.student import Student

_LONGEST_NAME = 60  # characters, which fit a file's name in any alphabet


class Saver:
    """Saves files, and goes on after a failure so that the scores are still printed."""

    def __init__(
        self,
        feedback: Path | None,
        results: Path | None,
        csv: Path | None,
        everyone: list[Student],
        notes: Notes,
    ) -> None:
        present = [student for student in everyone if not student.is_absent]
        self._reports = _report_files(feedback, present)
        planned = filter(None, [*self._reports.values(), results, csv])
        self._unsaved = dict.fromkeys(planned, "")  # each with why, once it has failed
        self._notes = notes

    def save_report(self, student: Student, text: str) -> None:
        """Write a student's report, if reports are wanted."""
        if self._reports:
            self.save(self._reports[student.name], text.encode())

    def save(self, path: Path, data: bytes) -> None:
        """Write a file."""
        try:
            saving.save(path, [data])
            self._unsaved.pop(path, None)
        except OSError as error:
            self._unsaved[path] = error.strerror or "it cannot be written"

    def save_scores(self, path: Path, data: bytes) -> None:
        """Write the CSV, having kept a copy of one that holds anything else."""
        try:
            old = path.read_bytes() if path.is_file() else b""
            if old and not _rows(old) <= _rows(data):
                copy = _numbered(path)
                saving.save(copy, [old])
                self._notes.add(
                    f"{path} held other students or other marks; it is kept as {copy}"
                )
        except OSError as error:
            self._unsaved[path] = f"no copy of it could be kept ({error.strerror})"
        else:
            self.save(path, data)

    def failures(self) -> list[str]:
        """Return a line for each file that failed, or that is still the old one."""
        lines = []
        for path, why in self._unsaved.items():
            if path.is_file():
                cause = f"{why}; " if why else ""
                lines.append(f"{path}: {cause}not saved, so the old one is still there")
            elif why:
                lines.append(f"{path}: {why}; not saved")
        return lines


def _rows(data: bytes) -> set[frozenset[tuple[str, str | float]]]:
    """Return a CSV's rows as sets of (column, value), however it was saved."""
    try:
        header, *rows = sheets.parse(data.decode()).rows
    except ValueError:  # Whatever it is, it is nothing that we are about to write.
        return {frozenset()}

    def value(text: str) -> str | float:
        number = sheets.number(text)
        return text if number is None else number

    return {
        frozenset(zip_longest(header, map(value, row), fillvalue=""))
        for row in rows or [header]
        if any(row)
    }


def _numbered(path: Path) -> Path:
    """Return the first of scores.1.csv, scores.2.csv and so on that is free."""
    names = (path.with_name(f"{path.stem}.{n}{path.suffix}") for n in count(1))
    return next(name for name in names if not (name.exists() or name.is_symlink()))


def _report_files(folder: Path | None, enrolled: list[Student]) -> dict[str, Path]:
    """Return a file of its own for each student's report, ready to be written."""
    if folder is None:
        return {}
    folder.mkdir(parents=True, exist_ok=True)
    paths, taken = {}, set()
    for student in enrolled:
        name = student.name
        if student.site and not name.endswith(student.id):
            name += f"_{student.id}"
        name = re.sub(r"[^\w .@-]", "_", name).lstrip(". ")[-_LONGEST_NAME:]
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        paths[student.name] = folder / f"{name}.txt"
        saving.check_output(paths[student.name], ".txt")
    return paths
