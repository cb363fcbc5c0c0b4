"""The ways in which one line may hold a list's entries."""

from __future__ import annotations

import re

from wordgrid.common.course_files import funcs

SEPARATOR = re.compile(r"[,;\t，、،|│║•·]")
DASH = re.compile(r"\s[-–—]+\s")  # cat - dog
BREAK = re.compile(r"[:：=@()\[\]]")  # what parts a word from a label or a remark
_WIDE_GAP = re.compile(r"(?<![.)\]*-]) {2,}")  # cat  dog, but not 1.  cat

_MARKER = (
    r"(?:\d{1,6}[.)]|\(\d{1,6}\)"  # 1. or 1) or (1)
    r"|[-*+•☐□▪◦○●>]"  # a bullet
    r"|\[[ xX]?\]|_+)"  # [x] or ___, to be ticked
)
LEADER = re.compile(
    rf"^(?:{_MARKER}\s+"  # - [ ] cat
    r"|\d{1,6}[.)](?=[^\W\d]))+"  # 1.cat, but not 1.5
)
_NEXT_ITEM = re.compile(r"\s(?=(?:\d{1,6}[.)]|[☐□]|\[ \])\s)")  # within 1. cat 2. dog
_QUOTED = re.compile(r"""(?:['‘“`]|\*\*)(?P<inside>.+)(?:['’”`]|\*\*)""")  # **cat**
_LIST_BRACKETS = re.compile(
    r"""^(?:[\w \[\]]{1,40}=\s*)?[\[({]+(?=\s*["'])"""  # words = [ before a quote
    r"""|(?<=["'])\s*[\])}]+$"""  # ] after one
)
_LABELLED = re.compile(
    r"""["#*\s]*(?P<label>"""
    r"[^:：,;\t]{1,200}"  # Pets: cat, dog
    r"|[^:：]{1,200}(?=[:：]\W*$))"  # Find cats, dogs and more:
    r"[:：](?P<rest>.*)"
)
_REMARK = re.compile(r"\s*[(\[][^()\[\]]{0,200}[)\]]")  # (a pet)
_CLUE_START = re.compile(r"\s(?:[-–—=@]|\d)|[:：@]")  # after cat, in cat - a pet
_CLUE_BEFORE_REMARK = re.compile(r"[^(\[]*[:–—-]\s")  # cat - a pet (furry)
_ANNOTATED = re.compile(
    r"\w\s*[(\[].{0,200}[)\]]"  # cat (a pet)
    r"|\s[-–—=@]\s"  # cat - a pet
    r"|\w\s+\d+[,\s]\s*\d+\b"  # cat 3, 4
    r"|\)\s*,.*@"  # (1, 2), dog E @
)
# The last resort, for a heading that is typed just like an absent word: Word bank
HEADING = re.compile(
    r"(?i)(.* )?(words|word ?(list|bank)|palabras|palavras|mots|wörter|parole|woorden)"
    r"( .*)?|word|term"
)
MARKED_HEADING = re.compile(
    r"(#+ |//).*"  # ## Pets
    r"|\[\w[\w ]*\]"  # [Pets]
    r"|[-=*_~]{2}.*[-=*_~]{2}"  # == Pets ==
)
_CONJUNCTION = re.compile(r"(?i)(?:^|\s)(?:and|or|&)\s+")
_CONTROL = re.compile(r"[\x00-\x1f]")


def split(text: str) -> list[str]:
    """Return what lies between separators, less numbers, bullets and quotes."""
    if text.isalpha():
        return [text]
    text = _LIST_BRACKETS.sub("", text)
    text = _NEXT_ITEM.sub(",", text)
    return _cleaned(SEPARATOR.split(text, maxsplit=funcs.MAX_WORDS))


def pieces(text: str) -> list[str]:
    """Return what lies between separators and spaced dashes."""
    return [part for entry in split(text) for part in _cleaned(DASH.split(entry))]


def columns(entry: str) -> list[str]:
    """Return an entry's parts, if wide gaps set it out in columns."""
    return _cleaned(_WIDE_GAP.split(entry, maxsplit=funcs.MAX_WORDS))


def at_conjunction(entry: str) -> list[str]:
    """Return the parts of drum and cake, or the one of and cake."""
    parts = _CONJUNCTION.split(entry)
    return [part for part in parts if part] if len(parts) == 2 else [entry]


def whole(text: str) -> list[str]:
    """Return a line as one entry, less its number, bullet or quotes; or else none."""
    return _cleaned([text])


def words(entry: str) -> list[str]:
    """Return an entry's single words."""
    return _cleaned(entry.split(maxsplit=funcs.MAX_WORDS))


def labelled(text: str) -> tuple[str, str]:
    """Return what comes before and after a line's colon; no label if it has none."""
    has_colon = ":" in text or "：" in text  # This is far quicker than the pattern.
    parts = _LABELLED.fullmatch(text) if has_colon else None
    if not parts:
        return "", text
    return parts["label"].strip(), parts["rest"].strip(" *")


def is_annotated(text: str) -> bool:
    """Tell whether a line has clues, positions or remarks in brackets."""
    return bool(_ANNOTATED.search(_LIST_BRACKETS.sub("", text)))


def heads(text: str) -> list[str]:
    """Return a line's entries without the clues or positions that follow them."""
    text = LEADER.sub("", text)
    parts = [text]
    # In cat (a pet), dog (another), each remark ends an entry.
    if _REMARK.search(text) and not _CLUE_BEFORE_REMARK.match(text):
        parts = split(_REMARK.sub(",", text))
    return _cleaned([_CLUE_START.split(part)[0] for part in parts])


def check(number: int, entry: str, count: int) -> None:
    """Refuse a line's entry if it is too long, is not text, or follows too many."""
    if count == funcs.MAX_WORDS:
        raise funcs.bad_line(number, entry, f"is past the limit of {count:,} words")
    if len(entry) > funcs.MAX_LETTERS:
        cause = f"is longer than the limit of {funcs.MAX_LETTERS:,} letters"
        raise funcs.bad_line(number, entry, cause)
    if _CONTROL.search(entry):
        raise funcs.bad_line(number, entry, "holds a control character")


def _cleaned(parts: list[str]) -> list[str]:
    """Return the parts that hold a letter or digit, less bullets and quotes."""
    kept = []
    for part in parts:
        part = part.strip(' "')
        if not part.isalpha():
            part = LEADER.sub("", part).strip(' "')
            if quoted := _QUOTED.fullmatch(part):
                part = quoted["inside"].strip()
        if any(map(str.isalnum, part)):
            kept.append(part)
    return kept
