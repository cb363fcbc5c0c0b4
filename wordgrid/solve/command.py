"""`wordgrid solve`: its arguments, and what it does with them."""

from __future__ import annotations

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from wordgrid import files, saving, solve
from wordgrid.solve import layout, svg


def add_arguments(parser: ArgumentParser) -> None:
    """Describe the command line."""
    add = parser.add_argument
    add("puzzle", nargs="?", default="-", metavar="PUZZLE", help="default: stdin")
    add("words", nargs="?", metavar="WORDS", help="the words, if not in PUZZLE")
    add("--json", action="store_true", help="print JSON")
    add("--svg", type=Path, metavar="FILE", help="also draw an answer key")
    add("--leftover", action="store_true", help="show the letters that no word uses")


def run(options: Namespace) -> Iterable[str]:
    """Return the output, in pieces."""
    if options.svg:
        saving.check_output(options.svg, ".svg", [options.puzzle, options.words or ""])
    if options.puzzle == "-" and os.isatty(0):
        print("Type or paste the puzzle, then end the input (Ctrl-D).", file=sys.stderr)
    search = layout.load(options.puzzle, options.words)
    with files.blame(options.puzzle):
        solution = solve.Solution(search)
    for note in search.notes:
        print(f"wordgrid: ambiguous layout: {note}", file=sys.stderr)
    if options.svg:
        saving.save(options.svg, map(str.encode, svg.draw(solution)))
    if options.json:
        return solve.as_json(solution, options.leftover)
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return solve.as_text(solution, os.isatty(1) and not plain, options.leftover)
