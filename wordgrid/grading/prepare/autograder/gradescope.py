"""What runs on Gradescope, as `python3 gradescope.py /autograder`."""

from __future__ import annotations

import json
import os
import pwd
import sys
import time
from pathlib import Path

from wordgrid.common import saving
from wordgrid.grading import loading
from wordgrid.grading.marker import marking, marks, results
from wordgrid.grading.marker.running import packages, runner
from wordgrid.grading.marker.running.sandbox import systems
from wordgrid.grading.marker.work import contents

_DEADLINE = 540  # seconds; Gradescope scores zero at 600
_SPARE_USERS = range(61_200, 65_200)  # ids that Debian and Ubuntu do not hand out


def _spare_user() -> int | None:
    """Return a user ID that belongs to nobody."""
    if os.geteuid() != 0:
        print("Not root, so the submission runs as you", file=sys.stderr)
        return None
    # Two autograders on one machine must not share a user's files.
    user = _SPARE_USERS[os.getpid() % len(_SPARE_USERS)]
    taken = {account.pw_uid for account in pwd.getpwall()}
    while user in taken:
        user += 1
    return user


def _main(root: Path) -> None:
    settings = json.loads((root / "source/settings.json").read_text())
    visibility: dict[str, str] = settings["visibility"]
    points = marks.Scheme(settings["points"], settings["rubric"])
    plan = loading.load(root / "source/cases").plan
    packages.check(plan.assignment.packages)
    user, deadline = _spare_user(), time.monotonic() + _DEADLINE
    # Gradescope's kernel may lack Landlock. The spare user then guards the files.
    limits = runner.Limits(
        settings["timeout"],
        user,
        systems.of_this_system([root], plan.assignment.packages),
        deadline,
    )
    runner.rehearse(limits)
    # As root, following a student's link could copy the answers for them.
    files = contents.of_folder(root / "submission", follow_links=user is None)
    marked = marking.mark(files, plan, limits, points, visibility)
    text = results.document(marked, visibility)
    saving.write(root / "results/results.json", [text.encode()])


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
