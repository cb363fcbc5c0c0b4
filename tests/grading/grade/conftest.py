"""Clones to grade, and a way to grade them."""

import os

import pytest

from support import run, table, wordgrid


@pytest.fixture
def commit(tmp_path):
    """Commit some files to a student's repository at some time; return the commit.

    Any git commands that are given are run first.
    """

    def commit(name, time, files, before=()):
        folder = tmp_path / "clones" / name
        folder.mkdir(parents=True, exist_ok=True)
        who = ["-c", "user.name=A Student", "-c", "user.email=a@example.com"]
        env = {"GIT_COMMITTER_DATE": time, "GIT_CONFIG_GLOBAL": os.devnull}

        def git(command):
            done = run("git", *who, *command.split(), cwd=folder, env=env)
            assert done.returncode == 0, done.stderr
            return done.stdout.strip()

        for command in ["-c init.defaultBranch=main init", *before]:
            git(command)
        for file, text in files.items():
            (folder / file).write_text(text)
        git("add -A")
        git("commit --allow-empty -m Work")
        return git("rev-parse HEAD")

    return commit


@pytest.fixture
def grade(case_folder, tmp_path):
    """Grade with a roster's text; return the process and the CSV's rows by name."""
    cases = case_folder("puzzle0")

    def grade(people, *options, path="clones"):
        (tmp_path / "roster.csv").write_bytes(people.encode())
        done = wordgrid(
            *["grade", tmp_path / path, "--cases", cases],
            *(["--roster", tmp_path / "roster.csv"] if people else []),
            *options,
            *["--csv", tmp_path / "scores.csv", "--feedback", tmp_path / "notes"],
            env={"TZ": "UTC"},
        )
        scores = tmp_path / "scores.csv"
        rows = table(scores) if scores.exists() else []
        return done, {row["submission"]: row for row in rows}

    return grade
