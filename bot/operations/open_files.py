"""The system's limit on open files. Each open page counts as one."""

import sys
from contextlib import suppress

WANTED = 65536
ENOUGH = 8192  # For 1,000 tables, with watchers and sockets that have yet to be found dead.


def raise_limit() -> int | None:
    """Raises this process's limit as far as is allowed, and returns it. Windows has none."""
    if sys.platform == "win32":
        return None
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft == resource.RLIM_INFINITY:
        return None
    for wanted in (WANTED, ENOUGH):  # macOS refuses much less than its stated maximum.
        limit = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, limit), hard))
            return max(soft, limit)
    return soft
