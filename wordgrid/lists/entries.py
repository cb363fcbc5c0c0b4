"""Part of step 3: the ways in which one line may hold a list's entries."""

from __future__ import annotations

import re

from wordgrid.course import funcs
from wordgrid.solve.reading.decoration import Line

_MOST = funcs.MAX_WORDS
SEPARATOR = re.compile(r"[,;\t，、،|│║•·]")
_MARKER = r"(?:\d{1,6}[.)]|\(\d{1,6}\)|[-*+•☐□▪◦○●>]|\[[ xX]?\]|_+)"
_NEXT_ITEM = re.compile(r"\s(?=(?:\d{1,6}[.)]|[☐□]|\[ \])\s)")
LEADER = re.compile(rf"^(?:{_MARKER}\s+|\d{{1,6}}[.)](?=[^\W\d]))+")
_QUOTED = re.compile(r"""(['‘“`]|\*\*)(.+)(['’”`]|\*\*)""")
_LIST = re.compile(
    r"""^(?:[\w \[\]]{1,40}=\s*)?[\[({]+(?=\s*["'])|(?<=["'])\s*[\])}]+$"""
)
_LABEL = re.compile(
    r"""["#*\s]*([^:：,;\t]{1,200}|[^:：]{1,200}(?=[:：]\W*$))[:：](.*)"""
)
_REMARK = re.compile(r"\s*[(\[][^()\[\]]{0,200}[)\]]")
_REMARK_START = re.compile(r"\s(?:[-–—=@]|\d)|[:：@]")
_ANNOTATED = re.compile(
    r"\w\s*[(\[].{0,200}[)\]]|\s[-–—=@]\s|\w\s+\d+[,\s]\s*\d+\b|\)\s*,.*@"
)
# The last resort, for a heading that is typed just like an absent word.
HEADING = re.compile(
    r"(?i)(.* )?(words|word ?(list|bank)|palabras|palavras|mots|wörter|parole|woorden)"
    r"( .*)?"
)
MARKED = re.compile(r"(#+ |//).*|\[\w[\w ]*\]|[-=*_~]{2,}.*[-=*_~]{2}")
BREAK = re.compile(r"[:：=@()\[\]]")
DASH = re.compile(r"\s[-–—]+\s")


def split(text: str) -> list[str]:
    """Return what lies between separators, less numbers, bullets and quotes."""
    if text.isalpha():
        return [text]
    text = _NEXT_ITEM.sub(",", _LIST.sub("", text))
    return _cleaned(SEPARATOR.split(text, _MOST))


def pieces(text: str) -> list[str]:
    """Return what lies between separators and spaced dashes."""
    return [part for entry in split(text) for part in _cleaned(DASH.split(entry))]


def columns(entry: str) -> list[str]:
    """Return an entry's parts, if wide gaps set it out in columns."""
    return _cleaned(re.split(r"(?<![.)\]*-]) {2,}", entry, maxsplit=_MOST))


def words(entry: str) -> list[str]:
    """Return an entry's single words."""
    return _cleaned(entry.split(None, _MOST))


def labelled(text: str) -> tuple[str, str]:
    """Return what comes before and after a line's colon; no label if it has none."""
    parts = _LABEL.fullmatch(text) if ":" in text or "：" in text else None
    return (parts[1].strip(), parts[2].strip(" *")) if parts else ("", text)


def is_annotated(text: str) -> bool:
    """Tell whether a line has clues, positions or remarks in brackets."""
    return bool(_ANNOTATED.search(_LIST.sub("", text)))


def heads(text: str) -> list[str]:
    """Return a line's entries without the clues or positions that follow them."""
    text = LEADER.sub("", text)
    parts = [_REMARK_START.split(text)[0]]
    if _REMARK.search(text) and not re.match(r"[^(\[]*[:–—-]\s", text):
        parts = [_REMARK_START.split(part)[0] for part in split(_REMARK.sub(",", text))]
    return _cleaned(parts)


def probes(line: Line) -> list[str]:
    """Return all that might be a word on a line, under any of these readings."""
    if line.text.isalpha():
        return [line.text]
    if line.is_separated and len(line.row) > 2:
        return []
    label, rest = labelled(line.text)
    found = [*split(rest), *split(label)]
    if label or is_annotated(line.text):
        found += heads(line.text) + heads(rest) + pieces(BREAK.sub(",", line.text))
    phrases = [entry for entry in found if " " in entry]
    return found + [p for entry in phrases for p in columns(entry) + words(entry)]


def _cleaned(parts: list[str]) -> list[str]:
    kept = []
    for part in parts:
        part = part.strip(' "')
        if not part.isalpha():
            part = LEADER.sub("", part).strip(' "')
            part = quoted[2].strip() if (quoted := _QUOTED.fullmatch(part)) else part
        if any(map(str.isalnum, part)):
            kept.append(part)
    return kept
