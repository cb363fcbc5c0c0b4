"""The part `header`: opening comments with a name, a student ID and an address."""

from __future__ import annotations

import re
from collections.abc import Collection

from wordgrid.grading.marker.program import Attempt, Program
from wordgrid.grading.marker.rubric.credit import Credit

_MOST_READ = 10_000  # bytes
_OPENING = re.compile(
    r"(?:\s*(?:#.*"  # a comment
    r"""|[rRuUfFbB]{0,2}(?:"{3}[\s\S]*?"{3}|'{3}[\s\S]*?'{3})))*"""  # or a docstring
)
_EMAIL = re.compile(r"[\w.+-]{1,64}@[\w-]+\.[\w.-]+")
_STUDENT_ID = re.compile(
    r"(?i)\d{7}"  # a long number
    r"|\b(s?id|number|no)\b[ .:=#(\[{<-]*[a-z]{0,2}\d+(?![\dx])"  # ID: s12, not 11xx
)
_LABELLED_NAME = re.compile(
    r"(?im)(?:^|[#,;|]|  )[ \t#*\"']*"  # the start of a field, so not File name:
    r"(?:(?:student|full|my|your)[ _]?)?(?:name|author|written by|by|姓名)"
    r"(?: is |[ \t]*[:=：-])[ \t]*"
    r"(?P<name>[^,;|\n]*)"
)
# What follows the label when nothing was filled in: Name: TODO, or Name:  ID: 7
_UNFILLED = re.compile(r"(?i)fill in|(student )?id\b|e-?mail\b|.*\bhere\b|xx")
_PLACEHOLDER = re.compile(r"(?i)[(\[{<].*(\b|_)(your|name|author|student\W*$)")
_BETWEEN_PHRASES = re.compile(r"[#\n,;:|/()\[\]{}<>\"]| - |\S*\d\S*")
_CHINESE_NAME = re.compile(r"\s*[\u4e00-\u9fff]{2,4}\s*")
_NAME_WORDS = range(2, 6)
# Without a label, a short phrase passes for a name unless it has a word that is
_NOT_A_NAME = re.compile(
    r"(?i)\b(fill|your|name|student|s?id|e-?mail|mail|xx+"  # of a form,
    r"|assignment|course|university|department|introduction"  # of the course,
    r"|files?|(solv(e|er|ing)|(find|read|load)(er|ing)?)s?"  # of the task,
    r"|python|program|code|imports?|main|global|helpers?|settings"  # of programming,
    r"|(variable|constant|function|definition|module|parameter)s?|class(es)?|librar\w+"
    r"|the|this|and|of|for|in|is)\b"  # or of a sentence.
)


def credit(
    program: Program, _: list[Attempt], task_words: Collection[str] = ()
) -> Credit:
    """Return a third for each of the three that a program's opening comments hold.

    No name has one of the `task_words`, which are in lower case.
    """
    source = program.sources[program.own(program.name)][:_MOST_READ].decode(
        "utf-8-sig", "replace"
    )
    source = source.replace("\r\n", "\n").replace("\r", "\n")
    opening = _OPENING.match(source)
    assert opening  # It may be empty.
    comments = _without_code_heading(opening[0], source[opening.end() :])
    without_address = _EMAIL.sub(",", comments)
    present = {
        "a name": _has_name(without_address, task_words),
        "a student ID": _STUDENT_ID.search(without_address),
        "an e-mail address": _EMAIL.search(comments),
    }
    lacking = [what for what, found in present.items() if not found]
    why = f"the opening comments lack {' and '.join(lacking)}" if lacking else ""
    return Credit(1 - len(lacking) / len(present), why)


def _without_code_heading(comments: str, code: str) -> str:
    """Drop a last paragraph, such as # Lookup Tables, that heads the code below it."""
    earlier, _, last = comments.rpartition("\n\n")
    touches_code = not code.startswith("\n\n")
    details = (_LABELLED_NAME, _STUDENT_ID, _EMAIL)
    has_detail = any(pattern.search(last) for pattern in details)
    is_heading = earlier and last.startswith("#") and touches_code and not has_detail
    return earlier if is_heading else comments


def _has_name(comments: str, task_words: Collection[str]) -> bool:
    """Tell whether a text has a labelled name or, without labels, the look of one."""
    if labelled := _LABELLED_NAME.findall(comments):
        return any(map(_is_filled_in, labelled))
    return any(
        _looks_like_a_name(phrase)
        for phrase in _BETWEEN_PHRASES.split(comments)
        if not any(word in task_words for word in re.findall(r"\w+", phrase.lower()))
    )


def _is_filled_in(value: str) -> bool:
    name = value.lstrip("([{< ")
    if re.match(r"(?i)todo\b", name):
        return _looks_like_a_name(_BETWEEN_PHRASES.split(name)[0])
    return name[:1].isalpha() and not (
        _PLACEHOLDER.match(value) or _UNFILLED.match(name)
    )


def _looks_like_a_name(phrase: str) -> bool:
    words = phrase.split()
    is_short = len(words) in _NAME_WORDS and all(word[0].isalpha() for word in words)
    is_possible = is_short or _CHINESE_NAME.fullmatch(phrase)
    # Kenji Todo is a name, and "TODO write this" is none.
    is_a_reminder = "todo" in phrase.lower().split() and not all(
        x[0].isupper() for x in words
    )
    return bool(is_possible) and not is_a_reminder and not _NOT_A_NAME.search(phrase)
