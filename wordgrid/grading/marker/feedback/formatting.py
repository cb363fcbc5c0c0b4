"""Faults in how an output is laid out, whatever its answers."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from wordgrid.grading.marker.feedback import finding
from wordgrid.grading.marker.feedback.finding import Finding, Quote, Written, contrast
from wordgrid.grading.marker.judging import alignment, outputs
from wordgrid.grading.marker.program import Attempt

_EXTRA = "It prints a prompt or an extra line: text that the handout does not have."
_MISSING = "A line of the output is missing."
_WORDING = "A line differs from the handout's wording."
_DIFFERENT = "A line differs from the expected one in more than its spacing."
_DIALOGUE = "A fault in the dialogue: a prompt or message differs from the handout's."
_UNASKED = "A fault in the dialogue: a prompt or message is missing."
_NO_PROMPT = "A prompt or a label is missing from the start of a line."
_CAPITALS = "A line has the wrong capitals."
_STRAY_SPACE = "A line has a stray space (shown as ·)."
_NO_SPACE = "A line lacks a space (shown as ·)."
_NO_BLANK = "A blank line is missing."
_EXTRA_BLANK = "There is an extra blank line."
_NO_BREAK = "A line break is missing, or a blank line after a prompt."
_EXTRA_BREAK = "There is an extra line break."
_CARRIAGE = r"Lines end in \r\n instead of \n."

# What differs between the lines that one print() makes.
_VARYING = re.compile(
    r"(?<=\d: )\w+$"  # a word after a number, as in 0: bee
    r"|\S+\.txt"  # a file's name
    r"|\b([A-Z]+|\d+|\w)\b"  # a word in capitals, a number or a letter
)
_PROMPT_ENDS = (":", "?", ">")
_MOST_LINES, _MOST_CHARACTERS = 2_000, 1_000  # compared, and in each of them
_MOST_PAIRED = 50  # changed lines in a row for which a likeness is sought


class _OutputLine(NamedTuple):
    text: str
    ink: str  # the text without its spaces
    blanks: int  # how many blank lines come before it


class _Wording(NamedTuple):
    """What is known of why a line may differ."""

    starts: tuple[str, ...]  # the first words of prompts and messages
    misprint: Callable[[str, str], str]
    answers_agree: bool


class _Fault(NamedTuple):
    title: str
    evidence: Sequence[Quote | str] = ()
    place: str = ""  # for spacing, the kind of line that it is in
    shows_spaces: bool = False
    is_a_break_too_many: bool = False
    written: Written | None = None


def findings(
    attempt: Attempt,
    wanted: str,
    printed: str,
    answers_agree: bool = True,
    misprint: Callable[[str, str], str] = lambda right, wrong: "",
) -> Iterator[Finding]:
    """Yield the ways in which an output departs from the wanted one.

    If their `answers_agree`, a line that differs can only be wrongly worded.
    Otherwise nothing is known of why it differs, so nothing is said. `misprint` may
    give the title for two such lines, if an assignment has a slip of its own.
    """
    faults = []
    if "\r\n" in printed:
        faults.append(_Fault(_CARRIAGE))
        printed = printed.replace("\r\n", "\n")
    assignment = attempt.case.assignment
    fixed = (*assignment.prompts, *assignment.messages)
    wording = _Wording(
        tuple(f"{x.split()[0]} " for x in fixed), misprint, answers_agree
    )
    parted = None
    if attempt.finished:
        parted = outputs.among_extra_text(wanted, printed, assignment.prompts)
    if parted and not answers_agree and not _adds_only_prompts(parted, wanted):
        parted = None  # "not prime" is no "prime" with some extra text.
    if parted and parted.extra_lines:
        faults.append(_extra(parted.extra_lines[0]))
        # The extra text may bring line breaks of its own.
        others = _faults(attempt, wanted, parted.wanted, wording)
        faults += [fault for fault in others if not fault.is_a_break_too_many]
    else:
        faults += _faults(attempt, wanted, printed, wording)
    for fault in faults:
        yield Finding(
            fault.title,
            attempt.case.name,
            fault.evidence,
            place=fault.place,
            shows_spaces=fault.shows_spaces,
            is_of_format=fault.title != _DIFFERENT,
            written=fault.written,
        )


def _adds_only_prompts(parted: outputs.Sorted, wanted: str) -> bool:
    """Tell whether all extra text is on lines of its own, or looks like prompts."""
    own_lines = set(outputs.inked_lines(wanted))
    return all(
        any(_follows_a_prompt(outputs.ink(line), own) for own in own_lines)
        for line in parted.shared_lines
    )


def _follows_a_prompt(line: str, wanted: str) -> bool:
    return line.endswith(wanted) and line.removesuffix(wanted).endswith(_PROMPT_ENDS)


def _faults(
    attempt: Attempt, wanted: str, printed: str, wording: _Wording
) -> Iterator[_Fault]:
    """Yield the faults line by line."""
    ours, theirs = _lines(wanted), _lines(printed)
    blanks_are_comparable = True
    for right, wrong, is_equal in _stretches(attempt, ours, theirs):
        if not is_equal:
            yield from _changed(right, wrong, wording)
            # Lines that come or go may take the blank lines above the next with them.
            blanks_are_comparable = len(right) == len(wrong)
            continue
        for our_line, their_line in zip(right, wrong):
            yield from _spaces(our_line, their_line)
            if blanks_are_comparable:
                yield from _blanks(our_line, their_line)
            blanks_are_comparable = True
    if attempt.finished and ours and theirs and ours[-1].ink == theirs[-1].ink:
        yield from _ending(wanted, printed)


def _lines(text: str) -> list[_OutputLine]:
    lines, blanks = [], 0
    for line in text.split("\n")[:_MOST_LINES]:
        line = line[:_MOST_CHARACTERS]
        if line.strip():
            lines.append(_OutputLine(line, outputs.ink(line), blanks))
            blanks = 0
        else:
            blanks += 1
    return lines


def _stretches(
    attempt: Attempt, ours: list[_OutputLine], theirs: list[_OutputLine]
) -> list[tuple[list[_OutputLine], list[_OutputLine], bool]]:
    """Return (our lines, theirs, whether they agree), as far as the run reached."""
    our_ink, their_ink = [line.ink for line in ours], [line.ink for line in theirs]
    if attempt.was_stopped:  # From its first difference on, it may just be looping.
        pairs = enumerate(zip(our_ink, their_ink))
        agreed = next((count for count, (a, b) in pairs if a != b), len(ours))
        return [(ours[:agreed], theirs[:agreed], True)]
    stretches = alignment.stretches(our_ink, their_ink)
    if not attempt.finished and stretches and not stretches[-1].is_same:
        stretches.pop()  # It crashed there.
    return [
        ([ours[at] for at in x.ours], [theirs[at] for at in x.theirs], x.is_same)
        for x in stretches
    ]


def _extra(line: str) -> _Fault:
    return _Fault(_EXTRA, [finding.printed(line)], written=Written(line))


def _kind_of(line: _OutputLine) -> str:
    return " ".join(_VARYING.sub("", line.text).split())


def _spaces(right: _OutputLine, wrong: _OutputLine) -> Iterator[_Fault]:
    if right.text != wrong.text:
        title = _NO_SPACE if len(wrong.text) < len(right.text) else _STRAY_SPACE
        evidence = contrast(right.text, wrong.text)
        written = Written(wrong.text, right.text, lacks_something=title == _NO_SPACE)
        yield _Fault(
            title, evidence, _kind_of(right), shows_spaces=True, written=written
        )


def _blanks(right: _OutputLine, wrong: _OutputLine) -> Iterator[_Fault]:
    if right.blanks != wrong.blanks:
        is_extra = wrong.blanks > right.blanks
        yield _Fault(
            _EXTRA_BLANK if is_extra else _NO_BLANK,
            [f"It is just above the line {right.text[:80]!r}."],
            place=_kind_of(right),
            written=Written(wrong.text, is_blank_above=True) if is_extra else None,
            is_a_break_too_many=is_extra,
        )


def _ending(wanted: str, printed: str) -> Iterator[_Fault]:
    def final_breaks(text: str) -> int:
        return text[len(text.rstrip()) :].count("\n")

    ours, theirs = final_breaks(wanted), final_breaks(printed)
    evidence = ["It is at the end of the output."]
    if theirs < ours:
        yield _Fault(_NO_BLANK if theirs else _NO_BREAK, evidence, place="the end")
    elif theirs > ours:
        title = _EXTRA_BLANK if ours else _EXTRA_BREAK
        yield _Fault(
            title,
            evidence,
            place="the end",
            is_a_break_too_many=True,
            written=Written(""),
        )


def _changed(
    right: list[_OutputLine], wrong: list[_OutputLine], wording: _Wording
) -> Iterator[_Fault]:
    """Yield the faults in lines that stand where others should."""
    if "".join(line.ink for line in right) == "".join(line.ink for line in wrong):
        is_extra = len(wrong) >= len(right)
        yield _Fault(
            _EXTRA_BREAK if is_extra else _NO_BREAK,
            contrast(right[0].text, wrong[0].text),
            place=_kind_of(right[0]),
            written=Written(wrong[0].text, right[0].text, lacks_something=not is_extra),
            is_a_break_too_many=is_extra,
        )
        return
    pairs, missing, extra = _paired(right, wrong)
    for our_line, their_line in pairs:
        yield _reworded(our_line, their_line, wording)
    if missing:
        is_message = missing[0].text.startswith(wording.starts)
        title = _UNASKED if is_message else _MISSING
        yield _Fault(title, [finding.expected(missing[0].text)])
    if extra:
        yield _extra(extra[0].text)


def _paired(
    right: list[_OutputLine], wrong: list[_OutputLine]
) -> tuple[list[tuple[_OutputLine, _OutputLine]], list[_OutputLine], list[_OutputLine]]:
    """Return the lines that stand for each other, then the missing and the extra."""
    if len(right) == len(wrong):
        return list(zip(right, wrong)), [], []
    pairs, missing = [], []
    # Debugging lines come before the line that they lead up to, so look at both ends.
    nearest = wrong[:_MOST_PAIRED] + wrong[-_MOST_PAIRED:]
    spare = {line.ink.casefold(): line for line in nearest}
    for line in right[:_MOST_PAIRED]:
        ink = line.ink.casefold()
        after_a_prompt = [other for other in spare if other.endswith(ink)]
        if alike := after_a_prompt or get_close_matches(ink, spare, n=1):
            pairs.append((line, spare.pop(alike[0])))
        else:
            missing.append(line)
    extra = list(spare.values())
    if len(missing) == len(extra):  # However unlike, each stands in the other's place.
        return pairs + list(zip(missing, extra)), [], []
    return pairs, missing, extra


def _reworded(right: _OutputLine, wrong: _OutputLine, wording: _Wording) -> _Fault:
    is_message = right.text.startswith(wording.starts)
    if wording.answers_agree:
        has_text_before = wrong.ink.endswith(right.ink)
    else:
        has_text_before = _follows_a_prompt(wrong.ink, right.ink)
    if right.ink.casefold() == wrong.ink.casefold():
        title = _CAPITALS
    elif slip := wording.misprint(right.text, wrong.text):
        title = slip
    elif has_text_before or (is_message and right.ink in wrong.ink):
        title = _EXTRA
    elif is_message:
        title = _DIALOGUE
    elif _follows_a_prompt(right.ink, wrong.ink) and not wording.answers_agree:
        title = _NO_PROMPT
    else:
        title = _WORDING if wording.answers_agree else _DIFFERENT
    is_shorter = len(wrong.text) < len(right.text)
    written = Written(wrong.text, right.text, lacks_something=is_shorter)
    return _Fault(
        title,
        contrast(right.text, wrong.text),
        written=None if title == _DIFFERENT else written,
    )
