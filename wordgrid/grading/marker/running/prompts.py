"""Take the marks of `start` out of an output, and learn its prompts from them."""

from __future__ import annotations

import re

from wordgrid.grading.marker.running.run import Prompt, as_text

_MARK = re.compile(rb"\0wordgrid (\d{1,9}) (-?\d{1,80})\0")
MARK_BYTES = 24  # that one takes, at the most


def parted(marked: bytes, stdin: bytes) -> tuple[bytes, list[Prompt]]:
    """Return what a program itself printed, and the calls of input() within that."""
    first, *rest = _MARK.split(marked)
    lengths, bytes_read, pieces = rest[0::3], rest[1::3], rest[2::3]
    prompts = []
    position = len(as_text(first))
    for length, read, piece in zip(lengths, bytes_read, pieces):
        text = as_text(piece)
        prompts.append(
            Prompt(position, text[: int(length)], _line_at(int(read), stdin))
        )
        position += len(text)
    return b"".join([first, *pieces]), prompts


def _line_at(start: int, stdin: bytes) -> str | None:
    if not 0 <= start < len(stdin):
        return None
    stop = stdin.find(b"\n", start)
    return as_text(stdin[start:stop] if stop >= 0 else stdin[start:])
