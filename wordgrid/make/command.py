"""`wordgrid make`: its arguments, and what it does with them."""

from __future__ import annotations

import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from wordgrid import console, files, make, saving
from wordgrid.course import funcs
from wordgrid.dice import random_seed
from wordgrid.handouts import CPE101, CSCI1040, MIN_WORD, SIDE
from wordgrid.lists import records
from wordgrid.make import formats, spelling
from wordgrid.make.spelling import MAX_SIDE, Word
from wordgrid.solve import Solution
from wordgrid.solve.reading import WordSearch

_DIRECTIONS = {
    "easy": ("FORWARD", "DOWN"),
    "course": funcs.WORD_DIRECTIONS,
    "all": tuple(funcs.DIRECTIONS),
}
_WIDEST = {"text": "all", "cpe101": "course", "csci1040": "easy"}  # by format


def add_arguments(parser: ArgumentParser) -> None:
    """Describe the command line."""
    add = parser.add_argument
    add("words", nargs="?", default="-", metavar="WORDS", help="default: stdin")
    add(
        "--column",
        metavar="NAME",
        help="the heading or the number of a table's column of words",
    )
    add("--size", type=_size, metavar="ROWSxCOLUMNS", help="default: a snug square")
    add(
        "--directions",
        choices=_DIRECTIONS,
        help="forward and down, CPE 101's five, or all eight; default: all",
    )
    add("--seed", metavar="S", help="any text, to get the same puzzle again")
    add("--lower", action="store_true", help="use small letters in the grid")
    add("--title", default="", metavar="TEXT", help="shown above the grid")
    add(
        "--list",
        choices=("words", "clues", "none"),
        default="words",
        help="what is printed below the grid; default: words",
    )
    add("--format", choices=_WIDEST, default="text", help="default: text, for solve")
    add("--html", type=Path, metavar="FILE", help="also write a sheet and key to print")


def run(options: Namespace) -> Iterator[str]:
    """Yield the puzzle in the chosen format."""
    if options.html:
        saving.check_output(options.html, ".html", [options.words])
    elif options.list != "words" and options.format != "text":
        raise ValueError(f"--list {options.list} needs --format text, or --html")
    size, ways = _shape(options)
    if options.words == "-" and os.isatty(0):
        print("Type or paste the words, then end the input (Ctrl-D).", file=sys.stderr)
    with files.blame(options.words):
        words, notes = _read(options, size)
        shown = _below_grid(words, options.list)

    seed = random_seed() if options.seed is None else options.seed
    board = make.grid(words, size, ways, seed)
    entries = [word.entry for word in words]
    search = WordSearch(_title(options.title), board, entries, notes=[])
    if options.format == CPE101.name:
        output = formats.cpe101(search, words)
    elif options.format == CSCI1040.name:
        output = formats.csci1040(search)
    else:
        output = formats.text(search, shown)
    if options.html:
        from wordgrid.make import page  # Its imports would slow every other run.

        saving.save(options.html, map(str.encode, page.draw(Solution(search), shown)))
    console.say(dict.fromkeys(notes))
    yield output


def _shape(options: Namespace) -> tuple[make.Size | None, Sequence[str]]:
    """Return the size and the directions, which must suit the format."""
    widest = _WIDEST[options.format]
    ways = _DIRECTIONS[options.directions or widest]
    if len(ways) > len(_DIRECTIONS[widest]):
        raise ValueError(
            f"--format {options.format} allows --directions {widest} at most"
        )
    if options.format != CPE101.name:
        return options.size, ways
    if options.size not in (None, (SIDE, SIDE)):
        raise ValueError(f"--format {CPE101.name} is always {SIDE}x{SIDE}")
    return (SIDE, SIDE), ways


def _read(options: Namespace, size: make.Size | None) -> tuple[list[Word], list[str]]:
    """Return the words, which must suit the format, and notes on how they were read."""
    is_csci1040 = options.format == CSCI1040.name
    listed, on_reading = records.read(files.read(options.words), options.column)
    words, on_spelling = spelling.prepared(listed, options.lower or is_csci1040)
    if options.format != "text":
        formats.check_for_course(words, shortest=MIN_WORD if is_csci1040 else 2)
    if is_csci1040 and size:  # Its handout caps a word at the width.
        height, width = size
        longest = max(words, key=lambda word: len(word.cells))
        if len(longest.cells) > width:
            least = f"{height}x{len(longest.cells)}"
            raise longest.error(
                f"is longer than a row; {least} is the least that could do"
            )
    return words, on_reading + on_spelling


def _below_grid(words: list[Word], kind: str) -> list[str]:
    """Return what --list asks for."""
    if kind == "words":
        return [word.entry for word in words]
    if kind == "none":
        return []
    for word in words:
        if not word.meaning:
            raise word.error("has no meaning, which --list clues needs")
    return [console.without_controls(word.meaning) for word in words]


def _size(text: str) -> make.Size:
    """Return the sides in 12x15, or in a lone 12."""
    sides = re.fullmatch(r"(?P<rows>\d{1,9})(?:\s*[xX×]\s*(?P<columns>\d{1,9}))?", text)
    if not sides:
        raise ArgumentTypeError(f"{text!r} is not ROWSxCOLUMNS, such as 12x15")
    size = int(sides["rows"]), int(sides["columns"] or sides["rows"])
    if min(size) < 1 or max(size) > MAX_SIDE:
        raise ArgumentTypeError(f"each side must be from 1 to the limit of {MAX_SIDE}")
    return size


def _title(typed: str) -> str:
    """Return a title from the command line as one line of plain text."""
    text = funcs.decode(os.fsencode(typed))[: funcs.MAX_LETTERS]
    return " ".join(console.without_controls(text).split())
