"""`wordgrid solve`: its arguments, and what it does with them."""

from __future__ import annotations

import gc
import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterable
from pathlib import Path

from wordgrid.common import console, files, saving
from wordgrid.solve import dictionary, layout, report
from wordgrid.solve.reading.reader import Hints, WordSearch
from wordgrid.solve.solution import Solution

_MIN_LENGTH = 4
_OUR_DICTIONARY = str(dictionary.OURS)


def add_arguments(parser: ArgumentParser) -> None:
    """Describe the command line."""
    add = parser.add_argument
    add("puzzle", nargs="?", default="-", metavar="PUZZLE", help="default: stdin")
    add("words", nargs="?", metavar="WORDS", help="the words, if not in PUZZLE")
    add("--json", action="store_true", help="print JSON")
    add("--svg", type=Path, metavar="FILE", help="also draw an answer key")
    add("--leftover", action="store_true", help="show the letters that no word uses")
    add("--grid-lines", type=_lines, metavar="A-B", help="the lines that are the grid")
    add("--word-lines", type=_lines, metavar="A-B", help="the lines that are the list")
    add(
        "--dictionary",
        nargs="?",
        const=_OUR_DICTIONARY,
        metavar="FILE",
        help="find a dictionary's words instead of a list's; default: our English one",
    )
    add(
        "--min-length",
        type=int,
        metavar="N",
        help=f"of those words; default: {_MIN_LENGTH}",
    )


def run(options: Namespace) -> Iterable[str]:
    """Return the output, in pieces."""
    _check(options)
    gc.disable()  # Collecting garbage would only slow a large puzzle down.
    search, notes = _read(options)
    with files.blame(options.puzzle):
        solution = Solution(search)
    if notes:
        console.say(["; ".join(notes)])
    if options.svg:
        from wordgrid.solve import svg  # Its imports would slow every other run.

        saving.save(options.svg, map(str.encode, svg.key(solution)))
    if options.json:
        return report.as_json(solution, options.leftover)
    wants_plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    colour = os.isatty(1) and not wants_plain
    return report.as_text(solution, colour, options.leftover)


def _check(options: Namespace) -> None:
    """Refuse options that do not go together."""
    if options.svg:
        inputs = filter(None, [options.puzzle, options.words, options.dictionary])
        saving.check_output(options.svg, ".svg", inputs)
    if options.dictionary and (options.words or options.word_lines):
        raise ValueError("give a word list or --dictionary, not both")
    length = options.min_length
    if length is not None and not (options.dictionary and length > 0):
        raise ValueError(
            "--min-length takes a number from 1 up, and needs --dictionary"
        )


def _read(options: Namespace) -> tuple[WordSearch, list[str]]:
    """Return the puzzle, and what the user should know of how it was read."""
    if options.puzzle == "-" and os.isatty(0):
        # In `solve --dictionary grid.txt`, the grid would be taken for a dictionary.
        if options.dictionary not in (None, _OUR_DICTIONARY):
            raise ValueError("name the puzzle before --dictionary")
        print("Type or paste the puzzle, then end the input (Ctrl-D).", file=sys.stderr)
    hints = Hints(
        words_elsewhere=bool(options.dictionary),
        grid_lines=options.grid_lines,
        word_lines=options.word_lines,
    )
    search, left_out = layout.load_with(options.puzzle, options.words, hints)

    notes = [f"ambiguous layout: {note}" for note in search.notes]
    if left_out:
        notes.append(f"left out {' and '.join(left_out)}")
    if options.dictionary:
        if search.words:
            notes.append("the puzzle's own list is not used")
        shortest = options.min_length or _MIN_LENGTH
        words = dictionary.words_in(search.board, options.dictionary, shortest)
        search = search._replace(words=words)
    elif not search.words:
        notes.append("no words are listed; --dictionary finds those that are there")
    return search, notes


def _lines(text: str) -> range:
    """Return the line numbers in 3-12, or in a lone 3."""
    ends = re.fullmatch(r"(?P<first>\d{1,9})(?:-(?P<last>\d{1,9}))?", text)
    if ends:
        first, last = int(ends["first"]), int(ends["last"] or ends["first"])
        if 1 <= first <= last:
            return range(first, last + 1)
    raise ArgumentTypeError(f"{text!r} is not a range of lines, such as 3-12")
