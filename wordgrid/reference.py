"""What our own programs print, for making cases and for checking them."""

from __future__ import annotations

import subprocess
import sys
from collections.abc import Iterable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from wordgrid.course import INPUTS

Run = subprocess.CompletedProcess[bytes]

# Without its __file__, puzzle.py cannot find a missing file in the inputs/ beside it.
_START = """import sys
sys.path[0], name = sys.argv.pop(1), sys.argv.pop(1)
program = __import__(name)
program.__file__ = ""
program.main()
"""


def runs(inputs: Iterable[tuple[str, bytes]], folder: Path) -> list[Run]:
    """Run each (program, standard input) in a folder of dictionaries and grids."""
    python = [sys.executable, "-E", "-S", "-c", _START, str(INPUTS.parent)]

    def run(job: tuple[str, bytes]) -> Run:
        program, stdin = job
        command = [*python, program.removesuffix(".py")]
        return subprocess.run(command, input=stdin, cwd=folder, capture_output=True)

    with ThreadPoolExecutor(4) as pool:
        return list(pool.map(run, inputs))
