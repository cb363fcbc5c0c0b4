"""A clone's commits and their files, read with git and without changing anything.

Only git's low-level commands are used. They read the stored bytes, so a student's
.gitattributes can neither drop a file nor rewrite one, as it could in `git archive`.
"""

from __future__ import annotations

import io
import os
import posixpath
import re
import shutil
import subprocess
from datetime import datetime, timezone
from functools import cache, lru_cache, partial
from hashlib import sha1
from pathlib import Path
from typing import NamedTuple

from wordgrid.common.console import last_line, printable
from wordgrid.grading.grade.collecting.submission import Revision
from wordgrid.grading.marker.program import Unmarked
from wordgrid.grading.marker.work import contents
from wordgrid.grading.marker.work.contents import Entry, Listing

_LINK, _SUBMODULE = "120000", "160000"  # modes in a tree
_LATEST_TIME = 32_503_680_000  # the year 3000; Python cannot show much later ones
# Starting git is what takes time, so a commit's small files are read in one go.
_SMALL, _MOST_SMALL = 100_000, 300  # bytes, and files
_KEPT_COMMITS = 4  # whose small files stay in memory: those being graded just now


class _Blob(NamedTuple):
    mode: str
    id: str
    size: int


class _Commit(NamedTuple):
    time: datetime
    parents: list[str]


def commits(folder: Path | None) -> list[Revision]:
    """Return the student's own commits, children first; none, if it is no clone."""
    if not folder or not _is_clone(folder):
        return []
    try:
        branches = _branches(folder)
        tips, tagged = _tips(folder, branches)
    except Unmarked as error:
        if _is_unused(folder):
            return []
        raise Unmarked(f"{error}; is its head missing? Clone it again") from None
    history = _history(folder, [*tips, *tagged])
    until = _when_left_behind(history, tips)
    main_line = _first_parents(history, tips[0]) if tips else set()
    names = _branch_names(history, tips, branches)
    return [
        Revision(
            name=f"commit {id}",
            time=commit.time,
            files=cache(partial(_files, folder, id)),
            until=until.get(id),
            is_main=id in main_line,
            branch=names.get(id, ""),
            parent=f"commit {commit.parents[0]}" if commit.parents else "",
        )
        for id, commit in reversed(history.items())
    ]


def _branches(folder: Path) -> dict[str, str]:
    """Return the commit at which each of the student's own branches ends, by its ref.

    Of several remotes only origin is theirs, as upstream may be the staff's.
    """
    listing = _git(folder, "for-each-ref", "--format=%(refname) %(objectname)")
    refs = dict(line.split() for line in os.fsdecode(listing).split("\n") if line)
    remotes = {ref.split("/")[2] for ref in refs if ref.startswith("refs/remotes/")}
    remote = remotes.pop() if len(remotes) == 1 else "origin"
    own = "refs/heads/", f"refs/remotes/{remote}/"
    return {x: refs[x] for x in refs if x.startswith(own) and not x.endswith("/HEAD")}


def _branch_names(
    history: dict[str, _Commit], tips: list[str], branches: dict[str, str]
) -> dict[str, str]:
    """Return the branch that each commit was made on, as far as that is known."""
    names: dict[str, str] = {}
    ends: dict[str, str] = {}
    for ref in sorted(branches, key=lambda ref: branches[ref] not in tips[:1]):
        if branches[ref] in history:
            name = ends.setdefault(branches[ref], printable(ref.split("/", 2)[2]))
            names = dict.fromkeys(_first_parents(history, branches[ref]), name) | names
    return names | ends


def has_one_branch(folder: Path) -> bool:
    """Tell whether a clone fetched just one branch, as --depth 1 has it do."""
    settings = os.fsdecode(_git(folder, "config", "--local", "--list"))
    fetched = re.findall(r"(?m)^remote\..*\.fetch=(.*)", settings)
    return bool(fetched) and not any("*" in each for each in fetched)


def _tips(folder: Path, branches: dict[str, str]) -> tuple[list[str], list[str]]:
    """Return the branches' ends, HEAD first, and the commits that only tags keep."""

    def listed(*arguments: str) -> list[str]:
        return _git(folder, "rev-list", *arguments, "--").decode().split()

    if _is_a_worktree(folder):  # Its branches may be those of a whole class.
        return listed("--no-walk", "HEAD"), []
    tips = listed("--no-walk=unsorted", "HEAD", *branches)
    return tips, listed("--tags", "--not", "HEAD", "--branches", "--remotes")


def _is_a_worktree(folder: Path) -> bool:
    """Tell whether a folder is from `git worktree add`, and so shares its history."""
    if (folder / ".git").is_dir():
        return False
    own, common = _git(
        folder, "rev-parse", "--git-dir", "--git-common-dir"
    ).splitlines()
    return own != common


def _history(folder: Path, tips: list[str]) -> dict[str, _Commit]:
    """Return the commits, parents first. None is taken to be older than its parents."""
    options = ["--topo-order", "--reverse", "--format=%H %ct %P", "--stdin"]
    # Git prints a line "commit ID" above each line that is asked for.
    listing = _git(folder, "rev-list", *options, stdin="\n".join([*tips, ""]).encode())
    lines = listing.decode().splitlines()[1::2]
    history: dict[str, _Commit] = {}
    for line in lines:
        id, seconds, *parents = line.split(" ")
        parents = [parent for parent in parents if parent]
        # Git leaves out a date that it cannot read.
        stamp = min(int(seconds), _LATEST_TIME) if seconds.isdigit() else 0
        times = [history[parent].time for parent in parents]
        times.append(datetime.fromtimestamp(stamp, timezone.utc))
        history[id] = _Commit(max(times), parents)
    return history


def _when_left_behind(
    history: dict[str, _Commit], tips: list[str]
) -> dict[str, datetime]:
    """Return the time of each commit's last child, unless a branch still ends at it."""
    until: dict[str, datetime] = {}
    for commit in history.values():
        for parent in commit.parents:
            until[parent] = max(until.get(parent, commit.time), commit.time)
    for tip in tips:
        until.pop(tip, None)
    return until


def _first_parents(history: dict[str, _Commit], head: str) -> set[str]:
    """Return a branch as the student had it, without others that were merged in."""
    line = [head]
    while parents := history[line[-1]].parents:
        line.append(parents[0])
    return set(line)


def _is_unused(folder: Path) -> bool:
    """Tell whether nothing was ever committed, as opposed to having been lost."""
    kinds = _git(
        folder, "cat-file", "--batch-all-objects", "--batch-check=%(objecttype)"
    )
    return b"commit" not in kinds and not _git(folder, "for-each-ref")


def is_shallow(folder: Path) -> bool:
    """Tell whether a clone was made without its whole history."""
    return _git(folder, "rev-parse", "--is-shallow-repository").strip() == b"true"


def _is_clone(folder: Path) -> bool:
    """Tell whether it has a .git of its own: a folder, or git's file that names one."""
    return (folder / ".git").exists() and not (folder / ".git").is_symlink()


def _git(folder: Path, *arguments: str, stdin: bytes = b"") -> bytes:
    git = shutil.which("git")
    if not git:
        raise ValueError("a due date for clones needs git, which is not installed")
    environment = {k: v for k, v in os.environ.items() if not k.startswith("GIT_")}
    # A partial clone would fetch what it lacks, and so change.
    environment |= {"GIT_NO_LAZY_FETCH": "1", "GIT_ALLOW_PROTOCOL": ""}
    done = subprocess.run(
        # Given --git-dir, git cannot fall back on an enclosing repository.
        [git, f"--git-dir={folder / '.git'}", "--no-replace-objects", *arguments],
        input=stdin,
        capture_output=True,
        env=environment,
        start_new_session=True,  # A Ctrl-C is ours to handle, and no failure of git.
    )
    if done.returncode:
        cause = last_line(done.stderr.decode(errors="replace"))
        raise Unmarked(f"git cannot read its clone: {cause[:150]}")
    return done.stdout


def _files(folder: Path, commit: str) -> Listing:
    """Return a commit's files, as `contents.of_folder` would list them checked out."""
    blobs = _tree(folder, commit)
    small = tuple(x.id for x in blobs.values() if 0 < x.size <= _SMALL)[:_MOST_SMALL]
    entries = {
        name: Entry(blob.size, partial(_read, folder, blob.id, small), id=blob.id)
        for name, blob in blobs.items()
    }
    listing: Listing = {}
    for name, blob in blobs.items():
        if blob.mode == _SUBMODULE:
            listing |= contents.nested_repository(name)
        elif blob.mode != _LINK:
            listing[name] = entries[name]
        else:
            pointer = os.fsdecode(entries[name].read()) if blob.size <= _SMALL else ""
            target = posixpath.normpath(
                posixpath.join(posixpath.dirname(name), pointer)
            )
            if target.startswith("/") or target.split("/")[0] == "..":
                listing |= contents.outward_link(name)
            elif target in blobs and blobs[target].mode not in (_LINK, _SUBMODULE):
                listing[name] = entries[target]
            else:
                listing |= contents.unfollowed_link(name)
    return listing


def _tree(folder: Path, commit: str) -> dict[str, _Blob]:
    """Return what a commit holds, less hidden folders and virtual environments."""
    blobs = {}
    for record in _git(folder, "ls-tree", "-r", "-l", "-z", commit).split(b"\0")[:-1]:
        about, _, path = record.partition(b"\t")
        mode, _, id, size = about.decode().split()
        if mode != _SUBMODULE and not size.isdigit():
            raise Unmarked("its clone lacks some of its files")
        name = path.decode(errors="replace").replace("\\", "/")
        blobs[name] = _Blob(mode, id, int(size) if size.isdigit() else 0)
    plain = contents.plain(dict.fromkeys(blobs, contents.NOTHING))
    return {name: blobs[name] for name in plain}


def is_unchanged(on_disk: Entry, committed: Entry) -> bool:
    """Tell whether a file is as it was committed, but for its line ends."""
    data = on_disk.read()
    if id_of(data) == committed.id:  # That spares a run of git.
        return True
    return data.splitlines() == committed.read().splitlines()


def id_of(data: bytes) -> str:
    """Return git's name for a file's bytes."""
    return sha1(b"blob %d\0%s" % (len(data), data), usedforsecurity=False).hexdigest()


def _read(folder: Path, id: str, small: tuple[str, ...]) -> bytes:
    if id in small:
        return _read_together(folder, small)[id]
    return _git(folder, "cat-file", "blob", id)


@lru_cache(maxsize=_KEPT_COMMITS)
def _read_together(folder: Path, ids: tuple[str, ...]) -> dict[str, bytes]:
    """Return some blobs. Git gives each as a line "ID blob SIZE", its bytes and \\n."""
    wanted = "".join(f"{id}\n" for id in ids).encode()
    stream = io.BytesIO(_git(folder, "cat-file", "--batch", stdin=wanted))
    blobs = {}
    for id in ids:
        size = stream.readline().split()[-1]
        if not size.isdigit():
            raise Unmarked("its clone lacks some of its files")
        blobs[id] = stream.read(int(size))
        stream.readline()
    return blobs
