"""The `wordgrid` command.

Each subcommand is the `command` module of its folder. That has `add_arguments`,
and a `run` that yields the output. Only the chosen one is imported.
"""

from __future__ import annotations

import argparse
import sys
from importlib import import_module
from typing import NoReturn

from wordgrid import __version__
from wordgrid.common import console

# What each command does, and an example of its arguments.
_COMMANDS = {
    "solve": ("find words in eight directions", "puzzle.txt --svg key.svg"),
    "make": ("make a puzzle from your own words", "words.txt --html sheet.html"),
    "generate": (
        "write cases, for a course or from your own inputs",
        "cpe101 --count 20 --seed 7 --out cases",
    ),
    "grade": (
        "run submissions on cases",
        "submissions.zip --cases cases --csv scores.csv",
    ),
    "gradebook": (
        "fill a column of a course site's gradebook",
        "scores.csv export.csv --column 'Project 4' --out upload.csv",
    ),
    "checker": ("build a self-check for students", "cpe101 --rubric --out check.pyz"),
    "autograder": (
        "build a Gradescope autograder",
        "--cases cases --out autograder.zip",
    ),
}
_FOLDERS = {
    "solve": "solve",
    "make": "make",
    "generate": "grading.prepare.generate",
    "grade": "grading.grade",
    "gradebook": "grading.gradebook",
    "checker": "grading.prepare.checker",
    "autograder": "grading.prepare.autograder",
}


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}; see --help\n")


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    """Return a parser that lists every command, but knows only one's arguments."""
    examples = {
        name: f"\n  wordgrid {name} {example}"
        for name, (_, example) in _COMMANDS.items()
    }
    parser = _Parser(
        prog="wordgrid",
        description="Solve and make word searches, and grade Python assignments.",
        epilog="examples:" + "".join(examples.values()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "--version", action="version", version=f"wordgrid {__version__}"
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    for name, (about, _) in _COMMANDS.items():
        child = commands.add_parser(
            name,
            help=about,
            description=about,
            epilog=f"example:{examples[name]}",
            formatter_class=parser.formatter_class,
        )
        if name == chosen:
            command = import_module(f"wordgrid.{_FOLDERS[name]}.command")
            command.add_arguments(child)
            child.set_defaults(run=command.run)
    return parser


def main() -> None:
    """Run a command. Bad input ends it with one line on standard error."""
    with console.tidy("wordgrid"):
        chosen = next((word for word in sys.argv[1:] if word in _COMMANDS), None)
        options = _parser(chosen).parse_args()
        for piece in options.run(options):
            print(piece, end="")
