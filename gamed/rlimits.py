"""The system's limits on this process."""

import resource
import sys
from contextlib import suppress

_MACOS_OPEN_MAX = 10_240


def allow_most_files() -> None:
    """Raises the soft limit on open files as far as the system lets it go."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    # macOS has no hard limit, but does not take that for the soft one.
    most = max(soft, _MACOS_OPEN_MAX) if hard == resource.RLIM_INFINITY else hard
    with suppress(ValueError, OSError):  # Linux refuses even the hard one if fs.nr_open is lower.
        resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))


def limit_memory(most_bytes: int) -> None:
    """Bounds what this process can allocate, on Linux. Others need not count `mmap` in it."""
    if sys.platform == "linux":
        soft, _ = resource.getrlimit(resource.RLIMIT_DATA)
        most = most_bytes if soft == resource.RLIM_INFINITY else min(soft, most_bytes)
        resource.setrlimit(resource.RLIMIT_DATA, (most, most))
