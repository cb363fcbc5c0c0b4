"""`wordgrid generate`: its arguments, and what it does with them."""

from __future__ import annotations

from argparse import ArgumentParser, Namespace
from collections.abc import Iterable
from pathlib import Path

from wordgrid import generate, staff_side
from wordgrid.dice import random_seed


def add_arguments(parser: ArgumentParser) -> None:
    """Describe the command line."""
    add = parser.add_argument
    add("course", choices=staff_side.names())
    add(
        "--count",
        type=int,
        default=generate.FULL_SET,
        metavar="N",
        help="default: %(default)s, a full set",
    )
    add("--seed", metavar="S", help="any text; keep it from students; default: random")
    add("--out", type=Path, required=True, metavar="DIR", help="where the cases go")
    add(
        "--solution",
        type=Path,
        metavar="DIR",
        help="take the expected outputs from your own solution; default: ours",
    )


def run(options: Namespace) -> Iterable[str]:
    """Return the output, in pieces."""
    seed = random_seed() if options.seed is None else options.seed
    generate.generate(
        options.course, options.count, seed, options.out, options.solution
    )
    told = f", with --seed {seed}" if options.seed is None else ""
    return [f"Wrote {options.count} cases to {options.out}{told}\n"]
