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
from wordgrid.make import formats, page, spelling, word_list
from wordgrid.solve import Solution
from wordgrid.solve.layout import WordSearch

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
    add("--size", type=_size, metavar="ROWSxCOLUMNS", help="default: a snug square")
    ways = "forward and down, CPE 101's five, or all eight; default: all"
    add("--directions", choices=_DIRECTIONS, help=ways)
    add("--seed", metavar="S", help="any text, to get the same puzzle again")
    add("--lower", action="store_true", help="use small letters in the grid")
    add("--title", default="", metavar="TEXT", help="shown above the grid")
    add("--format", choices=_WIDEST, default="text", help="default: text, for solve")
    add("--html", type=Path, metavar="FILE", help="also write a sheet and key to print")


def run(options: Namespace) -> Iterator[str]:
    """Yield the puzzle in the chosen format."""
    if options.html:
        saving.check_output(options.html, ".html", [options.words])
    size, ways = _shape(options)
    listed, notes = _read(options)
    if options.format == "csci1040" and size:
        longest = max(listed, key=lambda word: len(word.cells))
        if len(longest.cells) > size[1]:  # The handout caps a word at the width.
            needed = f"{size[0]}x{len(longest.cells)} is the least that could do"
            raise ValueError(f"{longest.entry!r} is longer than a row; {needed}")

    seed = os.urandom(8).hex() if options.seed is None else options.seed
    board = make.grid(listed, size, ways, seed)
    entries = [word.entry for word in listed]
    search = WordSearch(_title(options.title), board, entries, notes=[])
    if options.format == "cpe101":
        output = formats.cpe101(search, listed)
    elif options.format == "csci1040":
        output = formats.csci1040(search)
    else:
        output = formats.text(search)
    if options.html:
        saving.save(options.html, map(str.encode, page.draw(Solution(search))))
    console.say(notes)
    yield output


def _shape(options: Namespace) -> tuple[make.Size | None, Sequence[str]]:
    """Return the size and the directions, which must suit the format."""
    widest = _WIDEST[options.format]
    ways = _DIRECTIONS[options.directions or widest]
    if len(ways) > len(_DIRECTIONS[widest]):
        most = f"--directions {widest} at most"
        raise ValueError(f"--format {options.format} allows {most}")
    if options.format != "cpe101":
        return options.size, ways
    if options.size not in (None, (10, 10)):
        raise ValueError("--format cpe101 is always 10x10")
    return (10, 10), ways


def _read(options: Namespace) -> tuple[list[spelling.Word], list[str]]:
    """Return the words, and notes on how the list was read."""
    if options.words == "-" and os.isatty(0):
        print("Type or paste the words, then end the input (Ctrl-D).", file=sys.stderr)
    is_csci1040 = options.format == "csci1040"
    with files.blame(options.words):
        entries, left_out = word_list.read(files.read(options.words))
        listed, notes = spelling.prepared(entries, options.lower or is_csci1040)
        if options.format != "text":
            formats.check_for_course(listed, shortest=3 if is_csci1040 else 2)
    return listed, left_out + notes


def _title(typed: str) -> str:
    """Return a title from the command line as one line of plain text."""
    text = funcs.decode(os.fsencode(typed))[: funcs.MAX_LETTERS]
    return " ".join(console.without_controls(text).split())


def _size(text: str) -> make.Size:
    sides = re.fullmatch(r"(\d{1,9})(?:\s*[xX×]\s*(\d{1,9}))?", text)
    if not sides:
        raise ArgumentTypeError(f"{text!r} is not ROWSxCOLUMNS, such as 12x15")
    size = int(sides[1]), int(sides[2] or sides[1])
    if min(size) < 1 or max(size) > make.MAX_SIDE:
        limit = f"the limit of {make.MAX_SIDE}"
        raise ArgumentTypeError(f"each side must be from 1 to {limit}")
    return size
