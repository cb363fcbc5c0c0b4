"""Keeps release 1.0's import paths working. The package itself never uses them."""

import sys
from importlib import import_module
from importlib.machinery import ModuleSpec
from types import ModuleType

_HOMES = {
    "wordgrid.board": "wordgrid.solve.board",
    "wordgrid.finding": "wordgrid._moved.finding",
    "wordgrid.generate.dice": "wordgrid.dice",
    "wordgrid.grade.results": "wordgrid.grade.marking.results",
    "wordgrid.grade.runner": "wordgrid.grade.running.runner",
    "wordgrid.grade.verdict": "wordgrid.grade.running.verdict",
    "wordgrid.gradescope": "wordgrid.autograder.gradescope",
    "wordgrid.layout": "wordgrid.solve.layout",
    "wordgrid.results": "wordgrid.grade.marking.results",
    "wordgrid.runner": "wordgrid.grade.running.runner",
    "wordgrid.svg": "wordgrid.solve.svg",
    "wordgrid.verdict": "wordgrid.grade.running.verdict",
    "wordgrid.wordlist": "wordgrid._moved.wordlist",
}


class _Forwarder:
    """Answers an import of an old path with the very module at the new one."""

    def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
        return ModuleSpec(name, self) if name in _HOMES else None  # type: ignore[arg-type]

    def create_module(self, spec: ModuleSpec) -> None:
        """Leave it to Python to make a blank module, which is then replaced."""

    def exec_module(self, blank: ModuleType) -> None:
        sys.modules[blank.__name__] = import_module(_HOMES[blank.__name__])


sys.meta_path.append(_Forwarder())
