"""`wordgrid gradebook`: its arguments, and what it does with them."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from wordgrid.common import files, saving, sheets
from wordgrid.common.console import Notes, counted
from wordgrid.grading.gradebook import filling, scores


def add_arguments(parser: ArgumentParser) -> None:
    """Describe the command line."""
    add = parser.add_argument
    add("scores", metavar="SCORES", help="what `wordgrid grade --csv` wrote")
    add("export", metavar="EXPORT", help="the course site's gradebook, as CSV")
    add("--column", required=True, metavar="NAME", help="a title, or its first words")
    add("--feedback", type=Path, metavar="DIR", help="also send the reports of `grade`")
    add("--out", type=Path, required=True, metavar="FILE", help="the CSV to upload")


def run(options: Namespace) -> Iterator[str]:
    """Write the filled gradebook, and yield a line about it."""
    saving.check_output(options.out, ".csv", [options.scores, options.export])
    notes = Notes()
    with files.blame(options.scores):
        marks = scores.read(sheets.parse(files.read(options.scores)), notes)
    with files.blame(options.export):
        try:
            text = files.read_exactly(options.export)
        except ValueError as error:  # Blackboard's tab-separated export is UTF-16.
            raise ValueError(f"{error}, or export it as comma-separated") from None
        upload = filling.fill(
            sheets.parse(text), options.column, marks, notes, options.feedback
        )
    saving.save(options.out, [upload.sheet.encode()])
    notes.say()
    count = f"{upload.filled} of {len(marks)} scores"
    also = ""
    if reports := upload.reports:
        also = f", and {counted(reports.count, 'report')} in {reports.heading!r}"
    yield f"Wrote {options.out}: {count} filled in {upload.heading!r}{also}\n"
