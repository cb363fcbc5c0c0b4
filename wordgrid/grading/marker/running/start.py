"""Python runs this just before a student's program, and nothing of it stays in sight.

It is imported for the sake of `Started`, which the option -W names. That is the one
way to run code first under -S, and so the program is still started by Python itself,
with its usual tracebacks. It imports next to nothing, as that would slow every run.
"""

import _sitebuiltins
import builtins
import sys

if sys.version_info < (3, 11):
    import os  # noqa: F401  # As in any other run, a student's stat.py cannot hide it.

# It is printed just before a prompt: the prompt's length, and how much input is read.
MARK = b"\0wordgrid %d %d\0"
MOST_TYPED = 1_000  # calls of input() for which that second figure is given

_calls = 0
_is_seeding = False
_output = open(1, "wb", 0, closefd=False)  # noqa: SIM115
_input, _TextFile = sys.stdin, type(sys.stdout)


class Started(Warning):
    """It is never issued."""


def _hear(event: str, arguments: "tuple[object, ...]") -> None:
    if event == "builtins.input":
        try:  # noqa: SIM105
            _mark(arguments[0])
        except Exception:  # input() is about to raise its own.
            pass
    elif event == "import" and arguments[0] == "_random" and not _is_seeding:
        _seed()


def _mark(prompt: object) -> None:
    global _calls
    _calls += 1
    length = 0 if prompt is None else len(str(prompt))
    is_early = _calls <= MOST_TYPED
    if (
        (length or is_early)
        and type(sys.stdout) is _TextFile
        and sys.stdout.fileno() == 1
    ):
        sys.stdout.flush()
        _output.write(MARK % (length, _bytes_read() if is_early else -1))


def _bytes_read() -> int:
    try:
        return _input.tell() if sys.stdin is _input else -1
    except OSError:  # A for loop is reading it.
        return -1


def _seed() -> None:
    """Give each generator that asks for any seed at all the next of 0, 1, 2, ..."""
    global _is_seeding
    _is_seeding = True
    import _random

    usual = _random.Random
    seeds = iter(range(sys.maxsize))

    class Random(usual):  # type: ignore[misc, valid-type]
        _is_seeded = False

        def seed(self, number: object = None) -> None:
            # A later seed() changes nothing, or each throw of a die would be the same.
            if number is not None or not self._is_seeded:
                usual.seed(self, next(seeds) if number is None else number)
            self._is_seeded = True

    _random.Random = Random  # type: ignore[misc]


class _OnlyThese:
    """Finds some of the modules in a folder of installed packages."""

    def __init__(self, folder: str, modules: "list[str]") -> None:
        self._finder, self._modules = sys.path_hooks[-1](folder), modules

    def find_spec(self, name: str, target: None = None) -> object:
        return self._finder.find_spec(name, target) if name in self._modules else None


def _start() -> None:
    del sys.path[0], sys.warnoptions[:]
    for folder, modules in eval(sys._xoptions.pop("packages", "{}")).items():
        sys.path.append(folder)
        sys.path_importer_cache[folder] = _OnlyThese(folder, modules)  # type: ignore[assignment]
    # What -S leaves out, less the installed packages
    vars(builtins).update(
        exit=_sitebuiltins.Quitter("exit", "Ctrl-D (i.e. EOF)"),
        quit=_sitebuiltins.Quitter("quit", "Ctrl-D (i.e. EOF)"),
        help=_sitebuiltins._Helper(),
    )
    sys.addaudithook(_hear)


_start()
