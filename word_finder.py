"""Locate listed words in a square grid of letters (Cal Poly CPE 101).

usage: python3 word_finder.py < FILE, or python3 word_finder.py FILE

Give the grid on one line (100 letters make 10x10) or as rows, then the words.
They may run forward, backward, down, up or diagonally down-right. For example:

    CATXOXXXW
    CAT COW DOG
"""

import errno
import gc
import os
import sys

from funcs import COURSE_CELLS, MAX_BYTES, decode, parse_search, report

_CLOSED_PIPE = (errno.EPIPE, errno.EINVAL)  # The second is Windows'.


def _read(name: str) -> bytes:
    """Return a file's bytes. At a keyboard, the course's two lines are enough."""
    with open(0 if name == "-" else name, "rb", closefd=name != "-") as file:
        if not os.isatty(file.fileno()):
            return file.read(MAX_BYTES + 1)
        typed = file.readline(MAX_BYTES)
        if len(b"".join(typed.split())) != COURSE_CELLS:
            return typed and typed + file.read(MAX_BYTES)
        while (line := file.readline(MAX_BYTES)).isspace():
            typed += line
        return typed + line


def main() -> None:
    """Read a puzzle and print where its words are."""
    name, *others = sys.argv[1:] or ["-"]
    wants_help = "--help" in sys.argv or "-h" in sys.argv
    if others and not wants_help:
        sys.exit("word_finder.py: give one file at most; see --help")
    gc.disable()  # Collecting garbage would only slow a large search down.
    in_use = "standard input" if name == "-" else name
    try:
        output = __doc__ if wants_help else report(*parse_search(decode(_read(name))))
        in_use = "standard output"
        with open(1, "w", encoding="utf-8", newline="\n", closefd=False) as stdout:
            stdout.write(output or "")
    except KeyboardInterrupt:
        sys.exit(130)
    except MemoryError:
        sys.exit("word_finder.py: out of memory")
    except (OSError, ValueError) as error:
        if in_use == "standard output" and getattr(error, "errno", 0) in _CLOSED_PIPE:
            sys.exit(141)
        sys.exit(f"word_finder.py: {in_use}: {getattr(error, 'strerror', error)}")


if __name__ == "__main__":
    main()
