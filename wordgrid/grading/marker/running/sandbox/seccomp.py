"""The system calls that a confined Python may make on Linux. All others fail.

The system's libseccomp builds the filter, as it knows each processor's numbers.
The constants are those of <seccomp.h>.
"""

from __future__ import annotations

import ctypes
import errno
import os
import tempfile
from collections.abc import Iterator

_LIBRARY = "libseccomp.so.2"
_ALLOW, _FAIL_WITH = 0x7FFF0000, 0x00050000  # The second takes an errno, or 0.
_MASKED_EQUAL = 7
_CLONE_THREAD = 0x10000
_WHOLE_INT = 0xFFFFFFFF

# A name that this processor lacks is passed over. Landlock guards those with a path.
_ALWAYS = """
read readv pread64 write writev pwrite64 lseek _llseek close close_range dup dup2 dup3
pipe pipe2 sendfile sendfile64 copy_file_range fsync fdatasync ftruncate ftruncate64
fadvise64 stat lstat fstat stat64 lstat64 fstat64 newfstatat fstatat64 statx statfs
fstatfs access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd chdir
fchdir umask mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 symlink
symlinkat flock

brk mmap mmap2 munmap mremap mprotect madvise msync

execve exit exit_group arch_prctl set_tls set_thread_area set_tid_address
set_robust_list rseq futex futex_time64 sched_yield sched_getaffinity restart_syscall

rt_sigaction rt_sigprocmask rt_sigreturn sigreturn rt_sigtimedwait sigaltstack alarm
setitimer getitimer pause

poll ppoll select pselect6 epoll_create1 epoll_ctl epoll_wait epoll_pwait getsockname
sendto recvfrom

time times gettimeofday clock_gettime clock_gettime64 clock_getres nanosleep
clock_nanosleep clock_nanosleep_time64

getpid getppid gettid getuid geteuid getgid getegid getuid32 geteuid32 getgid32
getegid32 getgroups getpgrp getrlimit ugetrlimit getrusage getrandom uname sysinfo
"""
# Calls that do nothing, and the errno that they give.
_ANSWERED = {
    # Landlock does not guard these, and shutil.copy needs them to succeed.
    "chmod fchmod fchmodat fchmodat2 utimensat": 0,
    "listxattr llistxattr flistxattr": errno.EOPNOTSUPP,
    # Its flags cannot be seen. On this answer glibc makes its threads with clone.
    "clone3": errno.ENOSYS,
}


class _Condition(ctypes.Structure):
    """That an argument's bits under a mask have a value: struct scmp_arg_cmp."""

    _fields_ = [
        ("argument", ctypes.c_uint),
        ("comparison", ctypes.c_int),
        ("mask", ctypes.c_uint64),
        ("value", ctypes.c_uint64),
    ]


def _allowed_if() -> Iterator[tuple[str, _Condition]]:
    """Yield the calls that are allowed with some arguments only."""
    import fcntl  # Windows lacks two of these.
    import socket
    import termios

    def has(argument: int, value: int, mask: int = _WHOLE_INT) -> _Condition:
        return _Condition(argument, _MASKED_EQUAL, mask, value)

    yield "clone", has(0, _CLONE_THREAD, mask=_CLONE_THREAD)
    yield "prlimit64", has(0, 0)  # on itself
    # asyncio needs a pair. One for datagrams could be aimed at any address.
    yield "socketpair", has(1, socket.SOCK_STREAM, mask=0xF)
    # Before its version 3, Landlock lets O_TRUNC empty a file not opened to write.
    writing = [os.O_WRONLY, os.O_RDWR]
    for mode in [os.O_RDONLY, *writing, *(each | os.O_TRUNC for each in writing)]:
        yield "open", has(1, mode, mask=os.O_ACCMODE | os.O_TRUNC)
        yield "openat", has(2, mode, mask=os.O_ACCMODE | os.O_TRUNC)
    locks = ("GETLK", "SETLK", "SETLKW")  # as sqlite3 takes on its file
    # Other requests can reach other processes, as F_SETOWN does.
    for name in ("DUPFD", "DUPFD_CLOEXEC", "GETFD", "SETFD", "GETFL", "SETFL", *locks):
        for call in ("fcntl", "fcntl64"):
            yield call, has(1, getattr(fcntl, f"F_{name}"))
    for name in ("TCGETS", "TIOCGWINSZ", "FIOCLEX", "FIONCLEX", "FIONBIO"):
        yield "ioctl", has(1, getattr(termios, name))


def compiled() -> bytes:
    """Return the filter's instructions."""
    try:
        library = ctypes.CDLL(_LIBRARY)
    except OSError:
        raise ValueError(f"this system lacks {_LIBRARY}") from None
    library.seccomp_init.restype = ctypes.c_void_p
    context = ctypes.c_void_p(library.seccomp_init(_FAIL_WITH | errno.EPERM))

    def add(action: int, name: str, *conditions: _Condition) -> None:
        number = library.seccomp_syscall_resolve_name(name.encode())
        if number >= 0:
            array = (_Condition * len(conditions))(*conditions)
            _check(
                library.seccomp_rule_add_array(
                    context, action, number, len(array), array
                )
            )

    try:
        for name in _ALWAYS.split():
            add(_ALLOW, name)
        for name, condition in _allowed_if():
            add(_ALLOW, name, condition)
        for names, answer in _ANSWERED.items():
            for name in names.split():
                add(_FAIL_WITH | answer, name)
        with tempfile.TemporaryFile() as file:
            _check(library.seccomp_export_bpf(context, file.fileno()))
            file.seek(0)
            return file.read()
    finally:
        library.seccomp_release(context)


def _check(result: int) -> None:
    if result < 0:
        raise ValueError("this system refuses a seccomp filter")
