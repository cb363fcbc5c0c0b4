"""Write the folder of `--review`."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from hashlib import sha256
from pathlib import Path

from wordgrid.common import saving
from wordgrid.grading.grade.collecting.submission import Submission
from wordgrid.grading.grade.output_files import file_names
from wordgrid.grading.grade.review import graded, views
from wordgrid.grading.grade.rows import MarkedVersion, Row
from wordgrid.grading.loading import CaseFolder

_PAGE = Path(__file__).with_name("page")
_KEY = "data/key.txt"  # It shows that a folder is ours.


class Review:
    """Writes each student's part as they are marked, so that none stays in memory."""

    def __init__(
        self,
        folder: Path,
        paths: Sequence[Path],
        everyone: list[Submission],
        cases: CaseFolder,
    ) -> None:
        _check(folder, paths)
        self.failures: list[str] = []
        self._folder, self._cases, self._everyone = folder, cases, everyone
        self._names = file_names([each for each in everyone if not each.is_absent])
        self._data_names: dict[str, str] = {}  # by the name of a submission
        self._stamp = os.urandom(8).hex()  # by which an open page knows of a regrade
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds the answers.
        (folder / "data").mkdir(exist_ok=True)
        (folder / _KEY).touch()
        saving.make_own_folder(folder)

    def add(
        self, submission: Submission, rows: list[Row], marked: list[MarkedVersion]
    ) -> None:
        """Write one submission's files, and what the page shows of it."""
        name = self._names[submission.name, submission.site, None]
        data_name = _short_digest(name)
        self._data_names |= {row.name: data_name for row in rows}
        code, data = graded.files_of(rows[0], self._cases.plan.assignment)
        with self._going_on():
            view = views.submission(submission, rows, marked, code)
            self._write_data(data_name, view | {"stamp": self._stamp})
            graded.update(self._folder, name, data | code, self._record(data_name))

    def finish(
        self, rows: list[Row], style_points: float, told: dict[str, list[str]]
    ) -> None:
        """Write the page and the class, and take away whoever is no longer in it.

        `told` has what stderr said of each submission or person, by name.
        """
        told = dict(told)
        for submission in self._everyone:  # Its row may have either of its names.
            names = [each.name for each in (submission, *submission.spares)]
            told |= dict.fromkeys(
                names, [x for name in names for x in told.get(name, [])]
            )
        with self._going_on():
            self._write_data("cases", list(map(views.case, self._cases.plan.cases)))
            overview = views.overview(rows, self._cases, self._data_names, told)
            more = {"stamp": self._stamp, "stylePoints": style_points}
            self._write_data("class", overview | more)
            self._write_data("stamp", self._stamp)
            for path in sorted(_PAGE.iterdir()):
                saving.save(self._folder / path.name, [path.read_bytes()])
            current = set(self._data_names.values())
            for record in self._folder.glob("data/*.json"):
                if record.stem not in current:
                    graded.remove(self._folder, record)
                    record.with_suffix(".js").unlink(missing_ok=True)

    def _record(self, data_name: str) -> Path:
        return self._folder / "data" / f"{data_name}.json"

    def _write_data(self, name: str, value: object) -> None:
        script = f"receive({json.dumps(name)}, {json.dumps(value)});\n"
        saving.write(self._folder / "data" / f"{name}.js", [script.encode()])

    @contextmanager
    def _going_on(self) -> Iterator[None]:
        """Note a failure to write, so that the scores are still given."""
        try:
            yield
        except OSError as error:
            self.failures.append(f"{error.filename}: {error.strerror}; not saved")


def _check(folder: Path, submissions: Sequence[Path]) -> None:
    for path in submissions:
        if folder.resolve().is_relative_to(path.resolve()):
            raise ValueError(f"{folder}: is within {path}, so it would be graded too")
    is_in_use = folder.is_file() or any(folder.glob("*"))
    if is_in_use and not (folder / _KEY).exists():
        raise ValueError(f"{folder}: holds something else; --review needs a new folder")


def _short_digest(text: str) -> str:
    return sha256(os.fsencode(text)).hexdigest()[:16]
