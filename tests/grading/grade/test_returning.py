"""The manual's loop for returning reports, run as it is printed."""

import os
import re
import shutil

import pytest

from support import run, sample

ENV = {"GIT_CONFIG_GLOBAL": os.devnull}
for role in ("AUTHOR", "COMMITTER"):
    ENV |= {f"GIT_{role}_NAME": "A Marker", f"GIT_{role}_EMAIL": "a@example.com"}


@pytest.mark.parametrize("shell", ["sh", "zsh"])
def test_reports_are_added_and_nothing_else_changes(shell, submit, tmp_path):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")

    def git(folder, *words):
        done = run("git", *words, cwd=tmp_path / folder, env=ENV)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def branches(folder):
        return set(git(folder, "for-each-ref", "refs/heads").splitlines())

    def returned():
        (loop,) = re.findall(r"(?s)```sh\n(for clone .*?)```", sample("docs/staff.md"))
        assert "force" not in loop
        assert run(shell, "-c", loop, cwd=tmp_path, env=ENV).returncode == 0
        return branches("a.git") - before["a.git"]

    clone = "clones/p4 a"
    # The staff's own repository encloses a folder that is no clone.
    for folder, remote in ((".", "staff.git"), (clone, "a.git")):
        submit("work", "funcs.py", folder)
        git(".", "init", "--bare", remote), git(folder, "init")
        git(folder, "add", "funcs.py"), git(folder, "commit", "-m", "Work")
        git(folder, "remote", "add", "origin", tmp_path / remote)
        git(folder, "push", "origin", "HEAD", "HEAD:refs/heads/report")
    submit("work", "funcs.py", "clones/p4-plain")
    submit("For a", "p4 a.txt", "notes"), submit("For plain", "p4-plain.txt", "notes")
    before = {each: branches(each) for each in (".", "staff.git", clone, "a.git")}

    (first,) = returned()
    assert git("a.git", "show", f"{first.split()[-1]}:REPORT.txt") == "For a"
    assert returned() == {first}
    submit("Regraded", "p4 a.txt", "notes")
    assert len(returned()) == 2 and before.pop("a.git") < branches("a.git")
    assert before == {each: branches(each) for each in before}
