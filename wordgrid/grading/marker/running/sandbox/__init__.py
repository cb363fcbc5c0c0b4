"""Confine a run to its own folder, with no network and no other process.

    systems            chooses this system's sandbox
    paths              what Python must still be able to read
    landlock, seccomp  Linux: the first guards files, and the second all the rest
    macos              a profile for sandbox-exec

`running/launcher.py` puts a run into it. Nothing here is taken on trust:
`running/probe.py` tries it before any grading.
"""
