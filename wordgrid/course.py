"""The course files, whether they sit above this package or are installed inside it."""

import sys
from collections.abc import Callable
from pathlib import Path

from wordgrid import __version__

__all__ = ["INPUTS", "funcs", "puzzle", "run_puzzle", "run_word_finder", "word_finder"]

_PACKAGE = Path(__file__).resolve().parent
_FOLDER = _PACKAGE / "_course" if (_PACKAGE / "_course").is_dir() else _PACKAGE.parent
INPUTS = _FOLDER / "inputs"

# The drivers say `import funcs`, as they must when they are handed in.
sys.path.insert(0, str(_FOLDER))
try:
    import funcs
    import puzzle
    import word_finder
finally:
    sys.path.remove(str(_FOLDER))


def run_word_finder() -> None:
    """Be the installed `word-finder` command."""
    _launch(word_finder.main)


def run_puzzle() -> None:
    """Be the installed `puzzle` command."""
    _launch(puzzle.main)


def _launch(main: Callable[[], None]) -> None:
    if sys.argv[1:] == ["--version"]:
        print(f"wordgrid {__version__}")
    else:
        main()
