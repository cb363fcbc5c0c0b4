"""The `wordgrid` command."""

from __future__ import annotations

import argparse
import io
import os
import signal
import sys
from collections.abc import Callable, Iterable
from itertools import islice
from pathlib import Path
from typing import NoReturn

from wordgrid import __version__, autograder, cases, files, generate, grade, solve
from wordgrid.grade import results
from wordgrid.solve import layout, svg

_TIMEOUT = 10  # seconds for a case, unless staff choose otherwise
_Output = Iterable[str]


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}; see --help\n")


def _solve(options: argparse.Namespace) -> _Output:
    if options.svg:
        files.check_output(options.svg, ".svg", [options.puzzle, options.words or ""])
    if options.puzzle == "-" and os.isatty(0):
        print("Type or paste the puzzle, then end the input (Ctrl-D).", file=sys.stderr)
    search = layout.load(options.puzzle, options.words)
    with files.blame(options.puzzle):
        solution = solve.Solution(search)
    for note in search.notes:
        print(f"wordgrid: ambiguous layout: {note}", file=sys.stderr)
    if options.svg:
        with open(options.svg, "w", encoding="utf-8", newline="\n") as picture:
            picture.writelines(svg.draw(solution))
    if options.json:
        return solve.as_json(solution, options.leftover)
    plain = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
    return solve.as_text(solution, os.isatty(1) and not plain, options.leftover)


def _generate(options: argparse.Namespace) -> _Output:
    generate.generate(options.course, options.count, options.seed, options.out)
    return [f"Wrote {options.count} cases to {options.out}\n"]


def _grade(options: argparse.Namespace) -> _Output:
    if os.name != "posix":
        raise ValueError("grading needs Linux, macOS or WSL")
    if options.results and len(options.submissions) > 1:
        raise ValueError("--results takes one submission; use --csv for a class")
    for folder in options.submissions:
        if not folder.exists() or (len(options.submissions) == 1 and folder.is_file()):
            raise ValueError(f"{folder}: not a folder")
    for path, suffix in ((options.results, ".json"), (options.csv, ".csv")):
        if path:
            files.check_output(path, suffix)
    to_run = cases.load(options.cases)
    scores = grade.grade(options.submissions, to_run, options.timeout)
    first = next(iter(scores.values()))
    if options.results:
        options.results.write_text(results.as_json((v, "visible") for v in first))
    if options.csv:
        options.csv.write_bytes(grade.as_csv(scores, to_run))
    return grade.table(scores) if len(scores) > 1 else grade.explanations(first)


def _autograder(options: argparse.Namespace) -> _Output:
    files.check_output(options.out, ".zip")
    to_run = cases.load(options.cases)
    seconds = autograder.time_limit(len(to_run), options.timeout, _TIMEOUT)
    archive = autograder.build(to_run, seconds, options.visibility, options.visible)
    options.out.write_bytes(archive)
    return [f"Wrote {options.out}: {len(to_run)} cases, {seconds:g} s for each\n"]


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) < float("inf"):
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a positive number of seconds")


def _parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="wordgrid",
        description="Solve word searches; make and grade cases for two courses.",
        epilog="examples:",
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "--version", action="version", version=f"wordgrid {__version__}"
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)

    def command(
        action: Callable[[argparse.Namespace], _Output], about: str, example: str
    ) -> Callable[..., object]:
        """Add a command, and return the way to add its arguments."""
        name = action.__name__.lstrip("_")
        example = f"\n  wordgrid {name} {example}"
        parser.epilog = f"{parser.epilog}{example}"
        child = commands.add_parser(
            name,
            help=about,
            description=about,
            epilog=f"example:{example}",
            formatter_class=parser.formatter_class,
        )
        child.set_defaults(action=action)
        return child.add_argument

    add = command(_solve, "find words in eight directions", "puzzle.txt --svg key.svg")
    add("puzzle", nargs="?", default="-", metavar="PUZZLE", help="default: stdin")
    add("words", nargs="?", metavar="WORDS", help="the words, if not in PUZZLE")
    add("--json", action="store_true", help="print JSON")
    add("--svg", type=Path, metavar="FILE", help="also draw an answer key")
    add("--leftover", action="store_true", help="show the letters that no word uses")

    add = command(
        _generate, "write fresh cases", "cpe101 --count 20 --seed 7 --out cases"
    )
    add("course", choices=generate.COURSES)
    add("--count", type=int, default=20, metavar="N", help="default: 20, a full set")
    add("--seed", required=True, metavar="S", help="any text; keep it from students")
    add("--out", type=Path, required=True, metavar="DIR", help="where the cases go")

    about = "run submissions on cases (this is no sandbox)"
    add = command(_grade, about, "class/* --cases cases --csv scores.csv")
    add("submissions", type=Path, nargs="+", metavar="SUBMISSION", help="a folder")
    add("--cases", type=Path, required=True, metavar="DIR", help="a case folder")
    each = f"for each case; default: {_TIMEOUT}"
    add("--timeout", type=_seconds, default=_TIMEOUT, metavar="SECONDS", help=each)
    add("--results", type=Path, metavar="FILE", help="write Gradescope's results.json")
    add("--csv", type=Path, metavar="FILE", help="write the scores as a spreadsheet")

    about = "build a Gradescope autograder"
    add = command(_autograder, about, "--cases cases --out autograder.zip")
    add("--cases", type=Path, required=True, metavar="DIR", help="a case folder")
    add("--out", type=Path, required=True, metavar="FILE", help="the zip to write")
    add("--timeout", type=_seconds, metavar="SECONDS", help=f"{each}, or what fits")
    when = "when students see results; default: visible"
    add("--visibility", choices=results.VISIBILITIES, default="visible", help=when)
    samples = "cases to show at once anyway, such as 'puzzle[0-2]'; may be repeated"
    add("--visible", action="append", default=[], metavar="PATTERN", help=samples)
    return parser


def main() -> None:
    """Run a command. Bad input ends it with one line on standard error."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that runs are ended
    try:
        options = _parser().parse_args()
        pieces = iter(options.action(options))
        while batch := "".join(islice(pieces, 1000)):
            print(batch, end="", flush=True)
    except KeyboardInterrupt:
        sys.exit(130)
    except ValueError as error:
        sys.exit(f"wordgrid: {error}")
    except OSError as error:
        # Discard what is unwritten, or Python complains about it on leaving.
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            sys.exit(141)
        name = f"{error.filename}: " if error.filename else ""
        sys.exit(f"wordgrid: {name}{error.strerror}")
