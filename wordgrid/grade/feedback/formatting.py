"""Faults in how an output is laid out, whatever its answers."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher, get_close_matches
from typing import NamedTuple

from wordgrid.grade.feedback.finding import Finding, Quote, Side, contrast
from wordgrid.handouts import CSCI1040

_EXTRA = "It prints a prompt or an extra line that the handout does not have."
_MISSING = "A line of the output is missing."
_WORDING = "A line differs from the handout's wording."
_DIALOGUE = "A fault in the dialogue: a prompt or message differs from the handout's."
_UNASKED = "A fault in the dialogue: a prompt or message is missing."
_CAPITALS = "A line has the wrong capitals."
_UNPADDED = "Numbers in a grid need two digits, as in 07."
_STRAY_SPACE = "A line has a stray space (shown as ·)."
_NO_SPACE = "A line lacks a space (shown as ·)."
_NO_BLANK = "A blank line is missing."
_EXTRA_BLANK = "There is an extra blank line."
_NO_BREAK = "A line break is missing, or a blank line after a prompt."
_EXTRA_BREAK = "There is an extra line break."
_CARRIAGE = r"Lines end in \r\n instead of \n."
_SPACING = (_STRAY_SPACE, _NO_SPACE, _NO_BLANK, _EXTRA_BLANK, _NO_BREAK, _EXTRA_BREAK)
# What differs between lines that one print() made: words, cells, numbers and files.
_VARYING = re.compile(r"(?<=\d: )\w+$|\S+\.txt|\b([A-Z]+|\d+|\w)\b")
_MESSAGES = tuple(message.split()[0] + " " for message in CSCI1040.messages)
_MOST_LINES, _MOST_CHARACTERS = 2_000, 1_000  # compared, and in each of them

_Fault = tuple[str, list["Quote | str"]]  # a title and its evidence


class _Line(NamedTuple):
    text: str
    ink: str  # the text without its spaces
    blanks: int  # how many blank lines come before it


def findings(case: str, wanted: str, printed: str, whole: bool) -> Iterator[Finding]:
    """Yield the ways in which an output departs from one with the same answers.

    If it is not `whole`, the program was cut off, so its end is not judged.
    """
    if "\r\n" in printed:
        yield Finding(_CARRIAGE, case)
        printed = printed.replace("\r\n", "\n")
    ours, theirs = _lines(wanted), _lines(printed)
    our_ink, their_ink = ([line.ink for line in lines] for lines in (ours, theirs))
    changes = SequenceMatcher(None, our_ink, their_ink, autojunk=False).get_opcodes()
    if not whole and changes and changes[-1][0] != "equal":
        changes.pop()
    faults: list[_Fault] = []
    after_change = False
    for change, start, stop, their_start, their_stop in changes:
        right, wrong = ours[start:stop], theirs[their_start:their_stop]
        if change == "equal":
            for index, pair in enumerate(zip(right, wrong)):
                faults += _spaces(*pair)
                if index or not after_change:  # Else the change may own the blanks.
                    faults += _blanks(*pair)
        else:
            faults += _changed(right, wrong)
        after_change = change != "equal" and len(right) != len(wrong)
    if whole and ours and theirs and ours[-1].ink == theirs[-1].ink:
        faults += _ending(wanted, printed)
    for title, evidence in faults:
        line = evidence[0].text if isinstance(evidence[0], Quote) else evidence[0]
        fixed = _VARYING.sub("", line) if title in _SPACING else ""
        place, shows_spaces = (
            " ".join(fixed.split()),
            title in (_STRAY_SPACE, _NO_SPACE),
        )
        yield Finding(title, case, evidence, place=place, shows_spaces=shows_spaces)


def _lines(text: str) -> list[_Line]:
    lines, blanks = [], 0
    for line in text.split("\n")[:_MOST_LINES]:
        line = line[:_MOST_CHARACTERS]
        if line.strip():
            lines.append(_Line(line, "".join(line.split()), blanks))
        blanks = 0 if line.strip() else blanks + 1
    return lines


def _spaces(right: _Line, wrong: _Line) -> Iterator[_Fault]:
    if right.text != wrong.text:
        is_short = len(wrong.text) < len(right.text)
        yield _NO_SPACE if is_short else _STRAY_SPACE, contrast(right.text, wrong.text)


def _blanks(right: _Line, wrong: _Line) -> Iterator[_Fault]:
    if right.blanks != wrong.blanks:
        title = _NO_BLANK if wrong.blanks < right.blanks else _EXTRA_BLANK
        yield title, [f"It is just above the line {right.text[:80]!r}."]


def _ending(wanted: str, printed: str) -> Iterator[_Fault]:
    ours, theirs = (x[len(x.rstrip()) :].count("\n") for x in (wanted, printed))
    if ours != theirs:
        short = _NO_BLANK if theirs else _NO_BREAK
        extra = _EXTRA_BLANK if ours else _EXTRA_BREAK
        yield short if theirs < ours else extra, ["It is at the end of the output."]


def _changed(right: list[_Line], wrong: list[_Line]) -> Iterator[_Fault]:
    """Yield the faults in lines that stand where others should."""
    if "".join(line.ink for line in right) == "".join(line.ink for line in wrong):
        title = _NO_BREAK if len(wrong) < len(right) else _EXTRA_BREAK
        yield title, contrast(right[0].text, wrong[0].text)
        return
    if len(right) == len(wrong):
        for pair in zip(right, wrong):
            yield from _reworded(*pair)
        return
    unpaired, spare = [], {line.ink.casefold(): line for line in wrong[:50]}
    for line in right[:50]:
        ink = line.ink.casefold()
        holders = [other for other in spare if other.endswith(ink)]
        if close := holders or get_close_matches(ink, spare, 1):
            yield from _reworded(line, spare.pop(close[0]))
        else:
            unpaired.append(line)
    extra = next(iter(spare.values()), None)
    if unpaired and extra:
        yield from _reworded(unpaired[0], extra)
    elif unpaired:
        title = _UNASKED if unpaired[0].text.startswith(_MESSAGES) else _MISSING
        yield title, [Quote(Side.EXPECTED, unpaired[0].text)]
    elif extra:
        yield _EXTRA, [Quote(Side.PRINTED, extra.text)]


def _reworded(right: _Line, wrong: _Line) -> Iterator[_Fault]:
    is_message = right.text.startswith(_MESSAGES)
    if right.ink.casefold() == wrong.ink.casefold():
        title = _CAPITALS
    elif re.sub(r"\b0(?=\d)", "", right.text).split() == wrong.text.split():
        title = _UNPADDED
    elif wrong.ink.endswith(right.ink) or (is_message and right.ink in wrong.ink):
        title = _EXTRA
    else:
        title = _DIALOGUE if is_message else _WORDING
    yield title, contrast(right.text, wrong.text)
