"""The files that `grade` writes. No failure loses an old one, or goes unnamed."""

from __future__ import annotations

import contextlib
import os
from pathlib import Path
from typing import Optional

from wordgrid.common import saving
from wordgrid.grading.grade.collecting.submission import Submission
from wordgrid.grading.grade.roster.person import Person

_CACHE = ".wordgrid_cache"

_Reader = tuple[str, str, Optional[Person]]  # a name, its site, and any one member


class Saver:
    """Saves files, and goes on after a failure so that the scores are still printed."""

    def __init__(
        self,
        feedback: Path | None,
        results: Path | None,
        csv: Path | None,
        everyone: list[Submission],
    ) -> None:
        present = [submission for submission in everyone if not submission.is_absent]
        self._reports = _report_files(feedback, present) if feedback else {}
        planned = filter(None, [*self._reports.values(), results, csv])
        self._unsaved = dict.fromkeys(planned, "")  # each with why, once it has failed

    def save_report(self, submission: Submission, text: str) -> None:
        """Write a report under each of a submission's names, if reports are wanted."""
        if self._reports:
            for work in [submission, *submission.spares]:
                self.save(self._reports[work.name, work.site, None], text.encode())

    def save_own_report(self, team: Submission, member: Person, text: str) -> None:
        """Write the report for one member of a team, likewise."""
        if self._reports:
            self.save(self._reports[team.name, team.site, member], text.encode())

    def withdraw_reports(self, submission: Submission) -> None:
        """Write none for a submission, and take away any that an earlier run wrote."""
        own = {(work.name, work.site) for work in [submission, *submission.spares]}
        for (name, site, _), path in self._reports.items():
            if (name, site) in own:
                with contextlib.suppress(OSError):  # It is then named as an old one.
                    saving.withdraw(path)
                    del self._unsaved[path]

    def save_scores(self, path: Path, data: bytes) -> None:
        """Write the CSV. Marks that it would drop or change are kept, even our own."""
        old = path.read_bytes() if path.is_file() and os.access(path, os.R_OK) else b""
        loses_rows = not set(old.splitlines()) <= set(data.splitlines())
        self.save(path, data, always_keep=loses_rows)

    def save(self, path: Path, data: bytes, always_keep: bool = False) -> None:
        """Write a file."""
        try:
            saving.save(path, [data], always_keep)
            self._unsaved.pop(path, None)
        except OSError as error:
            self._unsaved[path] = error.strerror or "it cannot be written"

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


def cache_beside(csv: Path | None) -> Path | None:
    """Return the folder that keeps the runs for a CSV, if there can be one."""
    if not csv or saving.is_device(csv):
        return None
    folder = csv.parent / _CACHE
    try:
        folder.mkdir(mode=0o700, exist_ok=True)  # It holds right answers.
        saving.make_own_folder(folder)
    except OSError:
        return None
    return folder


def _report_files(folder: Path, submissions: list[Submission]) -> dict[_Reader, Path]:
    """Return a file of its own for each report."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = {x: folder / f"{name}.txt" for x, name in file_names(submissions).items()}
    for path in paths.values():
        saving.check_output(path, ".txt")
    return paths


def file_names(submissions: list[Submission]) -> dict[_Reader, str]:
    """Return a name for each submission and team member, of which no two are alike."""
    names, taken = {}, set()
    for reader, wanted in _report_names(submissions).items():
        name = saving.as_file_name(wanted)
        while name.casefold() in taken:
            name += "_"
        taken.add(name.casefold())
        names[reader] = name
    return names


def _report_names(submissions: list[Submission]) -> dict[_Reader, str]:
    """Return the submissions' names, and then those for the members of teams."""
    names: dict[_Reader, str] = {}
    for submission in submissions:
        id = submission.people[0].id if len(submission.people) == 1 else submission.id
        for work in [submission, *submission.spares]:
            needs_id = work.site and not work.name.endswith(id)
            names[work.name, work.site, None] = (
                f"{work.name}_{id}" if needs_id else work.name
            )
    for team in submissions:
        if len(team.people) > 1:
            for member in team.people:
                names[team.name, team.site, member] = f"{team.name}_{member.id}"
    return names
