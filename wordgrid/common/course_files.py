"""The course files, whether they sit above this package or are installed inside it."""

import sys
from importlib import import_module
from pathlib import Path
from types import ModuleType

from wordgrid import __version__

__all__ = ["INPUTS", "funcs", "run_puzzle", "run_word_finder"]

_PACKAGE = Path(__file__).resolve().parents[1]
_FOLDER = _PACKAGE / "_course" if (_PACKAGE / "_course").is_dir() else _PACKAGE.parent
INPUTS = _FOLDER / "inputs"


def _load(name: str) -> ModuleType:
    # The drivers say `import funcs`, as they must when they are handed in.
    sys.path.insert(0, str(_FOLDER))
    try:
        return import_module(name)
    finally:
        sys.path.remove(str(_FOLDER))


TYPE_CHECKING = False
if TYPE_CHECKING:
    import funcs
else:
    funcs = _load("funcs")


def run_word_finder() -> None:
    """Be the installed `word-finder` command."""
    _launch("word_finder")


def run_puzzle() -> None:
    """Be the installed `puzzle` command."""
    _launch("puzzle")


def _launch(driver: str) -> None:
    if sys.argv[1:] == ["--version"]:
        print(f"wordgrid {__version__}")
    else:
        _load(driver).main()
