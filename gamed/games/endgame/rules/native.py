"""
Compiles the laws of motion with numba. As numpy calls they cost more than the rest of the daemon.

numba takes 100 MB and most of a second to load, so it is imported at the first call.
"""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache, wraps
from pathlib import Path
from typing import Any, TypeVar, cast

F = TypeVar("F", bound=Callable[..., Any])

# One element of a `Columns`, as numba gives it: its attributes are that class's, for one room.
Record = Any

# Bounds are checked, so that a bad index closes one room and does not end the daemon.
_OPTIONS: dict[str, Any] = {"boundscheck": True, "error_model": "numpy"}
_unregistered: list[Callable[..., Any]] = []


def native(function: F) -> F:
    """Compiled into compiled callers, and plain for others. numba cannot type an `if x := y`."""
    _unregistered.append(function)
    return function


def entry(function: F) -> F:
    """For a compiled function that Python calls."""

    @wraps(function)
    def call(*arguments: Any) -> Any:
        return _compiled(function)(*arguments)

    return cast(F, call)


@cache
def _compiled(function: Callable[..., Any]) -> Any:
    from numba import njit
    from numba.extending import register_jitable

    while _unregistered:
        register_jitable(**_OPTIONS)(_unregistered.pop())
    sources = sorted(Path(__file__).parents[1].rglob("*.py"))
    fingerprint = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()
    # This names the cache's file. By itself numba would not notice a change in another module.
    function.__qualname__ += f"_{fingerprint[:12]}"
    dispatcher = njit(**_OPTIONS)(function)
    with suppress(RuntimeError):  # No folder can be written, so each start compiles.
        dispatcher.enable_caching()
    return dispatcher
