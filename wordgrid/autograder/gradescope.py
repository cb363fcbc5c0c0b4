"""What runs on Gradescope: `python3 -m wordgrid.autograder.gradescope /autograder`."""

from __future__ import annotations

import json
import os
import pwd
import sys
import time
from pathlib import Path

from wordgrid import cases
from wordgrid.grade import results
from wordgrid.grade.verdict import Kind, Verdict, judge

_DEADLINE = 540  # seconds; Gradescope scores zero at 600


def _spare_user() -> int | None:
    """Return a user ID that belongs to nobody, as all it runs will be killed."""
    if os.geteuid() != 0:
        print("Not root, so the submission runs with your rights", file=sys.stderr)
        return None
    user = 61_200 + os.getpid() % 4_000
    try:
        while pwd.getpwuid(user):
            user += 1
    except KeyError:
        pass
    return user


def _main(root: Path) -> None:
    deadline = time.monotonic() + _DEADLINE
    settings = json.loads((root / "source/settings.json").read_text())
    visibility = settings["visibility"]
    to_run = cases.load(root / "source/cases")
    verdicts = {case.name: Verdict(case.name, Kind.NOT_RUN) for case in to_run}
    # Visible cases go first, so that they cannot repeat what a hidden one read.
    to_run.sort(key=lambda case: visibility[case.name] != "visible")
    user = _spare_user()
    for case in to_run:
        seconds = min(settings["timeout"], deadline - time.monotonic())
        if seconds <= 0:
            break
        verdicts[case.name] = judge(root / "submission", case, seconds, user)
        # Saved after every case, in one step, in case this process is killed.
        draft = root / "results/draft.json"
        draft.write_text(
            results.as_json((v, visibility[n]) for n, v in verdicts.items())
        )
        draft.replace(root / "results/results.json")


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
