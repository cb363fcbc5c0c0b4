"""Each student's own report, in the export's column for feedback."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from html import escape
from pathlib import Path

from wordgrid.common import files, saving
from wordgrid.common.console import Notes
from wordgrid.common.sheets import cell, put
from wordgrid.grading.gradebook.matching import BLACKBOARD_COLUMN, Site
from wordgrid.grading.gradebook.scores import Score

_Cells = list[str]

_TITLE = "Report from the grader"
# Moodle gives a report back without its tags. Every report ends with a count.
_EARLIER_REPORT = re.compile(
    rf"(?s)<pre[^>]*>\s*{_TITLE}.*?</pre>|{_TITLE}.*\d+\spassed,\s\d+\sfailed"
)
_SCORE = re.compile(r"(?m)^Score: (?P<points>[\d.]+)/(?P<most>[\d.]+)\s*$")
_COUNT = re.compile(r"(?m)^(?P<passed>\d+) passed, (?P<failed>\d+) failed\s*$")
_NO_SCORE = re.compile(r"(?m)^(No score|Points so far)")
_TO_LEARNER, _FORMAT = "Feedback to Learner", "Feedback Format"
_TAKE_HTML = ("SMART_TEXT", "HTML")
_NO_COLUMN = {
    Site.CANVAS: "Canvas takes no feedback in a gradebook; leave out --feedback, and "
    "return the reports by git or by mail",
    Site.BLACKBOARD: f"it has no {_TO_LEARNER!r} for that column; in Download "
    "Gradebook, choose just that item, and Include feedback for the selected column",
    Site.MOODLE: "it has no 'Feedback comments'; turn that kind of feedback on in the "
    "assignment's settings, and download the worksheet again, in English if need be",
}


class Reports:
    """Puts the reports of a folder into the rows of an export."""

    def __init__(
        self,
        folder: Path,
        scores: Iterable[Score],
        site: Site,
        header: _Cells,
        marks: int,
    ) -> None:
        """`marks` is the column that the feedback is to go with."""
        self._column, self._format = _columns(site, header, marks)
        self._site = site
        self._paths = _paths(folder, list(scores))
        self.heading, self.count = header[self._column], 0

    def put(self, row: _Cells, score: Score, student: str, notes: Notes) -> None:
        """Add a report below what a person has written, in place of an older one."""
        if score not in self._paths:
            notes.add(f"no report is surely theirs, so none is sent: {student}")
            return
        with files.blame(str(self._paths[score])):
            report = files.read_exactly(str(self._paths[score]))
        if not _is_written_with(report, score):
            notes.add(f"its report is not of this score, so none is sent: {student}")
            return
        old = cell(row, self._column)
        own = _EARLIER_REPORT.sub("", old).strip()
        if self._site == Site.MOODLE and f"<pre>{_TITLE}" not in old:
            # It has lost its tags.
            own = escape(own, quote=False).replace("\n", "<br>")
        if self._format is not None and cell(row, self._format) not in _TAKE_HTML:
            own = escape(own).replace("\n", "<br>")  # It was plain text until now.
            put(row, self._format, _TAKE_HTML[0])
        if own.strip():
            notes.add(f"a comment is kept above the report: {student}")
        text = "\n".join([_TITLE, "", *report.removeprefix("\ufeff").splitlines()])
        put(row, self._column, f"{own}<pre>{escape(text, quote=False)}</pre>")
        self.count += 1


def _is_written_with(report: str, score: Score) -> bool:
    """Tell this score's report from one that is left from another week or grading."""
    stated, count = _SCORE.findall(report), _COUNT.findall(report)
    if score.is_absent or _NO_SCORE.search(report) or not count:
        return False
    passed, failed = map(int, count[-1])
    points, most = map(float, stated[-1] if stated else (passed, passed + failed))
    return (points, most) == (score.points, score.most)


def _columns(site: Site, header: _Cells, marks: int) -> tuple[int, int | None]:
    """Return the column for feedback, and Blackboard's for its format."""
    own = {}  # the headings that follow the marks, up to any other assignment's
    for at in range(marks + 1, len(header)):
        if BLACKBOARD_COLUMN.search(header[at]):
            break
        own[header[at]] = at
    if site == Site.BLACKBOARD and _TO_LEARNER in own:
        return own[_TO_LEARNER], own.get(_FORMAT)
    # Several other languages keep the English word.
    named = [own[heading] for heading in own if "feedback" in heading.lower()]
    if site == Site.MOODLE and len(named) == 1:
        return named[0], None
    raise ValueError(_NO_COLUMN[site])


def _paths(folder: Path, scores: list[Score]) -> dict[Score, Path]:
    """Return the file that `grade` named for each score, unless two could claim it."""
    if not folder.is_dir():
        raise ValueError(f"--feedback {folder} is not a folder of reports")
    present = {path.stem for path in folder.glob("*.txt")}
    # Of two whose names differ only in capitals, grade gives one a further _.
    namesakes = {stem.casefold()[:-1] for stem in present if stem.endswith("_")}
    stems = {}
    for score in scores:
        name, id = score.name.removeprefix("'"), score.id.removeprefix("'")
        # A team's member, or a student of a course site, has their id in it.
        possible = map(saving.as_file_name, [f"{name}_{id}", name])
        stem = next((each for each in possible if each in present), None)
        if stem and stem.casefold() not in namesakes:
            stems[score] = stem
    if not stems:
        raise ValueError(f"--feedback {folder} holds no report for any of the scores")
    uses = Counter(stem.casefold() for stem in stems.values())
    return {
        x: folder / f"{stems[x]}.txt" for x in stems if uses[stems[x].casefold()] == 1
    }
