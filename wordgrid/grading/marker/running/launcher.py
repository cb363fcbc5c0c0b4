"""A small process that starts runs for the grader, one at a time, on POSIX.

Limits can be set only between fork() and exec(), and forking the grader itself costs
half as much again as a short program does. Each run is still a fresh Python.
This file is run by itself, so it imports nothing else of ours.

A request is a byte that carries some descriptors, and then a dict of the arguments of
`_become`. The replies are the run's process id with any error, and then its status.
The constants are from Linux's prctl.h, capability.h and landlock.h.
"""

from __future__ import annotations

import ctypes
import marshal
import os
import resource
import socket
import struct

_SET_SECCOMP, _MODE_FILTER, _SET_NO_NEW_PRIVS = 22, 2, 38
_CAPABILITIES_VERSION, _CAPABILITIES_BYTES = 0x20080522, 24
_RESTRICT_SELF = 446  # on x86-64 and Arm alike
_INSTRUCTION_BYTES = 8
_MOST_DESCRIPTORS = 4  # the three standard streams, and any Landlock ruleset

_libc = ctypes.CDLL(None)


class _Program(ctypes.Structure):
    """A seccomp filter as the kernel takes it: struct sock_fprog."""

    _fields_ = [("length", ctypes.c_ushort), ("instructions", ctypes.c_char_p)]


def _become(
    descriptors: list[int],
    command: list[str],
    folder: str,
    environment: dict[str, str],
    limits: list[tuple[int, int]],
    user: int | None,
    seccomp_filter: bytes,
) -> None:
    """Turn this process into a run. If any step fails, nothing is executed."""
    os.setsid()
    for stream, descriptor in enumerate(descriptors[:3]):
        os.dup2(descriptor, stream)
    os.chdir(folder)
    if user is not None:
        os.setgroups([])
        os.setgid(user)
        os.setuid(user)
    for kind, amount in limits:
        try:  # noqa: SIM105
            resource.setrlimit(kind, (amount, amount))
        except (ValueError, OSError):  # A rehearsal tells of it.
            pass
    if seccomp_filter:
        _confine(seccomp_filter, rulesets=descriptors[3:])
    os.execve(command[0], command, environment)


def _confine(seccomp_filter: bytes, rulesets: list[int]) -> None:
    # Give up root's capabilities, and every way of gaining any.
    this_process = struct.pack("=Ii", _CAPABILITIES_VERSION, 0)
    _check(_libc.capset(this_process, bytes(_CAPABILITIES_BYTES)))
    _check(_libc.prctl(*map(ctypes.c_ulong, (_SET_NO_NEW_PRIVS, 1, 0, 0, 0))))
    for ruleset in rulesets:
        _check(_libc.syscall(*map(ctypes.c_long, (_RESTRICT_SELF, ruleset, 0))))
    # The filter comes last, as it would refuse those calls.
    program = _Program(len(seccomp_filter) // _INSTRUCTION_BYTES, seccomp_filter)
    arguments = _SET_SECCOMP, _MODE_FILTER, ctypes.addressof(program), 0, 0
    _check(_libc.prctl(*map(ctypes.c_ulong, arguments)))


def _check(result: int) -> None:
    if result < 0:
        raise OSError("the system refused to confine a run")


def _serve(channel: socket.socket) -> None:
    stream = channel.makefile("rb")
    while descriptors := socket.recv_fds(channel, 1, _MOST_DESCRIPTORS)[1]:
        request = marshal.loads(marshal.load(stream))
        for descriptor in descriptors:
            os.set_inheritable(descriptor, False)
        complaints, complain = os.pipe()  # exec() closes it.
        child = os.fork()
        if child == 0:
            try:
                _become(descriptors, **request)
            except BaseException as error:
                os.write(complain, str(error).encode(errors="replace") or b"failed")
            os._exit(1)
        for descriptor in (*descriptors, complain):
            os.close(descriptor)
        channel.sendall(marshal.dumps((child, os.read(complaints, 1_000))))
        os.close(complaints)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        channel.sendall(marshal.dumps(status))


if __name__ == "__main__":
    _serve(socket.socket(fileno=0))
