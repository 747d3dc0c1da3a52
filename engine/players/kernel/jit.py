"""How the kernel's functions are compiled and cached."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast
from zlib import crc32

from numba import config, njit

Function = TypeVar("Function", bound=Callable[..., Any])

# The same functions run as plain Python in a process that is started with NUMBA_DISABLE_JIT.
IS_COMPILED = not config.DISABLE_JIT  # type: ignore[attr-defined]
_SLOWER = 32  # How many times less an uncompiled kernel searches,
_LEAST_SAMPLES = 8  # down to this.

_SOURCES = sorted(Path(__file__).parent.rglob("*.py"))
_EDITION = crc32(b"".join(path.read_bytes() for path in _SOURCES))


def affordable(samples: int) -> int:
    """Returns how many of these guesses the kernel has time to play out."""
    return samples if IS_COMPILED else max(samples // _SLOWER, _LEAST_SAMPLES)


def compiled(function: Function) -> Function:
    """Compiles the function with numba, and caches the result on disk if it can."""
    # numba notices a change to a function's own file, but not to those of the functions that it
    # calls. It names cache files after the function, so this makes any change miss the cache.
    function.__qualname__ += f"_{_EDITION:x}"
    options: dict[str, Any] = {"fastmath": True, "error_model": "numpy", "no_cfunc_wrapper": True}
    try:
        return cast(Function, njit(cache=True, **options)(function))
    except RuntimeError:  # Neither the package nor the user's cache directory can be written.
        return cast(Function, njit(**options)(function))
