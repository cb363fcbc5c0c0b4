"""`wordgrid make`: its arguments, and what it does with them."""

from __future__ import annotations

import os
import re
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Iterator, Sequence
from pathlib import Path

from wordgrid.common import console, files, saving
from wordgrid.common.console import Notes
from wordgrid.common.course_files import funcs
from wordgrid.common.dice import random_seed
from wordgrid.lists import records
from wordgrid.lists.columns import holds_word
from wordgrid.lists.list_lines import FORMS, Record, Request
from wordgrid.make import arranging, formats, picking, spelling
from wordgrid.make.spelling import MAX_SIDE, MAX_WORDS, NAME_THE_FORM, SHORTEST, Word
from wordgrid.solve.reading.reader import WordSearch
from wordgrid.solve.solution import Solution

_DIRECTIONS = {
    "easy": ("FORWARD", "DOWN"),
    "course": funcs.WORD_DIRECTIONS,
    "all": tuple(funcs.DIRECTIONS),
}
_NO_CLUE = "has no meaning, which --list clues needs"
_WIDEST = {"text": "all", "cpe101": "course", "csci1040": "easy"}  # by format


def add_arguments(parser: ArgumentParser) -> None:
    """Describe the command line."""
    add = parser.add_argument
    add("words", nargs="?", default="-", metavar="WORDS", help="default: stdin")
    add("--form", choices=FORMS, help="how the list is set out; default: a guess")
    add(
        "--column",
        metavar="WORDS[,CLUES]",
        help="a table's columns, by heading or from 1; or the name of a list in JSON",
    )
    add("--pick", type=_count, metavar="N", help="use only so many of a long list")
    add("--size", type=_size, metavar="ROWSxCOLUMNS", help="default: a snug square")
    add(
        "--directions",
        type=_directions,
        metavar="NAMES",
        help="easy, course, all (the default), or names such as forward,diagonal",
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
    seed = random_seed() if options.seed is None else options.seed
    notes = Notes()
    with files.blame(options.words):
        words = _read(options, size, seed, notes)
    shown = _below_grid(words, options.list, notes)

    board = arranging.grid(words, size, ways, seed)
    entries = [word.entry for word in words]
    search = WordSearch(_title(options.title), board, entries, notes=[])
    if options.format == formats.CPE101:
        output = formats.cpe101(search, words)
    elif options.format == formats.CSCI1040:
        output = formats.csci1040(search)
    else:
        output = formats.text(search, shown)
    if options.html:
        from wordgrid.make import page  # Its imports would slow every other run.

        sheet = page.Sheet(Solution(search), shown, ways)
        saving.save(options.html, map(str.encode, sheet.html()))
        if warning := sheet.warning():
            notes.add(f"{warning}; --pick makes one of fewer words")
    console.say(dict.fromkeys(notes.lines))
    yield output


def _shape(options: Namespace) -> tuple[arranging.Size | None, Sequence[str]]:
    """Return the size and the directions, which must suit the format."""
    widest = _WIDEST[options.format]
    ways = options.directions or _DIRECTIONS[widest]
    if not set(ways) <= set(_DIRECTIONS[widest]):
        raise ValueError(
            f"--format {options.format} allows --directions {widest} at most"
        )
    if options.format != formats.CPE101:
        return options.size, ways
    side = formats.CPE101_SIDE
    if options.size not in (None, (side, side)):
        raise ValueError(f"--format {formats.CPE101} is always {side}x{side}")
    return (side, side), ways


def _read(
    options: Namespace, size: arranging.Size | None, seed: str, notes: Notes
) -> list[Word]:
    """Return the words to be hidden."""
    request = Request(
        options.column, needs_meanings=options.list == "clues", form=options.form
    )
    listed = records.read(files.read_list(options.words), request, notes)
    lower = options.lower or options.format == formats.CSCI1040

    def as_word(record: Record) -> Word:
        word = spelling.spelled(record, lower)
        _check(word, options, size)
        if size and len(word.cells) > max(size):
            raise word.error("is too long for the grid")
        return word

    if options.pick:
        picked = picking.picked(listed, options.pick, as_word, seed, notes)
        return spelling.prepared(picked, notes)
    words = spelling.prepared(spelling.all_words(listed, lower, notes), notes)
    if request.needs_meanings and not any(word.meaning for word in words):
        raise words[0].error(_NO_CLUE + NAME_THE_FORM)
    for word in words:
        _check(word, options, size)
    return words


def _check(word: Word, options: Namespace, size: arranging.Size | None) -> None:
    """Refuse a word that does not suit the format, or that lacks a wanted clue."""
    is_csci1040 = options.format == formats.CSCI1040
    if options.format != "text":
        formats.check_for_course(
            word, formats.CSCI1040_SHORTEST if is_csci1040 else SHORTEST
        )
    if is_csci1040 and size and len(word.cells) > size[1]:  # as its handout says
        least = f"{size[0]}x{len(word.cells)}"
        raise word.error(f"is longer than a row; it needs at least {least}")
    if options.list == "clues" and not word.meaning:
        raise word.error(_NO_CLUE)


def _below_grid(words: list[Word], kind: str, notes: Notes) -> list[str]:
    """Return what --list asks for."""
    if kind == "words":
        return [word.entry for word in words]
    if kind == "none":
        return []
    if given := [repr(x.entry) for x in words if holds_word(x.meaning, x.entry)]:
        notes.add(f"a clue holds its own word: {console.abridged(given, 5)}")
    by_clue: dict[str, list[str]] = {}
    for word in words:
        clue = " ".join(word.meaning.casefold().split()).rstrip(".")
        by_clue.setdefault(clue, []).append(repr(word.entry))
    if shared := [" and ".join(each) for each in by_clue.values() if len(each) > 1]:
        notes.add(f"these have the same clue: {console.abridged(shared, 5)}")
    return [console.without_controls(word.meaning) for word in words]


def _directions(text: str) -> tuple[str, ...]:
    """Return the directions in easy,diagonal. Their order there makes no difference."""
    chosen: set[str] = set()
    for name in text.replace(",", " ").split() or [text]:
        ways = _DIRECTIONS.get(name.lower(), [name.upper()])
        if ways[0] not in funcs.DIRECTIONS:
            known = ", ".join([*_DIRECTIONS, *funcs.DIRECTIONS])
            raise ArgumentTypeError(f"{name!r} is none of {known}")
        chosen.update(ways)
    return tuple(way for way in funcs.DIRECTIONS if way in chosen)


def _count(text: str) -> int:
    if not (re.fullmatch(r"\d{1,9}", text) and 1 <= int(text) <= MAX_WORDS):
        raise ArgumentTypeError(f"{text!r} is not a number from 1 to {MAX_WORDS}")
    return int(text)


def _size(text: str) -> arranging.Size:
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
