"""A profile for macOS's sandbox-exec. Of the rules that match, the last one wins."""

from __future__ import annotations

import sys
from pathlib import Path

from wordgrid.grading.marker.running.sandbox.paths import View

PROGRAM = "/usr/bin/sandbox-exec"

# Not all of /System, which leads to people's homes, nor every sysctl, as some show
# other processes' environments. So does process-info, which `default` does not cover.
_BASE = """(version 1)
(deny default)
(deny process-info*)
(allow signal process-info* (target self))
(allow sysctl-read
  (sysctl-name-prefix "hw.")
  (sysctl-name "kern.ostype" "kern.osrelease" "kern.osversion" "kern.version"
    "kern.hostname" "kern.osproductversion" "kern.usrstack64" "kern.argmax"
    "kern.maxfilesperproc" "kern.secure_kernel" "vm.pagesize"))
(allow file-read-metadata)
(allow file-read* (literal "/"))
(allow file-read* file-write-data (literal "/dev/null") (subpath "/dev/fd"))
(allow file-read* file-map-executable
  (subpath "/System/Library/Frameworks")
  (subpath "/System/Library/PrivateFrameworks")
  (subpath "/System/Volumes/Preboot/Cryptexes"))
"""
_RUN = "allow file-read* file-map-executable process-exec"
_HIDE = "deny file-read-data file-map-executable process-exec"
_OWN = "allow file-read* file-write*"
# What a framework build starts in its own place, and the library that that loads.
_FRAMEWORK = ("Resources", "Python", "Python3")


def command(view: View, folder: Path) -> tuple[str, ...]:
    """Return what goes before a command, to confine it to a folder."""
    prefix = Path(sys.base_prefix).resolve()
    readable = [*view.readable, *(prefix / name for name in _FRAMEWORK)]
    rules = [(path, _RUN) for path in readable]
    rules += [(path, _HIDE) for path in view.hidden]
    rules = [*sorted(rules), (folder, _OWN)]  # A folder comes before what is in it.

    # As a parameter, a path needs no quoting.
    profile, parameters = _BASE, []
    for number, (path, action) in enumerate(rules):
        profile += f'({action} (subpath (param "PATH_{number}")))\n'
        parameters.append(f"-DPATH_{number}={path}")
    return (PROGRAM, "-p", profile, *parameters, "--")
