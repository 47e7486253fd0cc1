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
    """For a function that only compiled code calls. numba cannot type a `:=` in a condition."""
    _unregistered.append(function)
    return function


def entry(function: F) -> F:
    """For a compiled function that Python calls."""
    native(function)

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
    fingerprint = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).digest()

    def run(*arguments: Any) -> Any:
        fingerprint  # noqa: B018  numba's cache notices a changed closure, but no other file.
        return function(*arguments)

    run.__qualname__ = function.__name__  # It names the cache's file.
    dispatcher = njit(**_OPTIONS)(run)
    with suppress(RuntimeError):  # No folder can be written, so each start compiles.
        dispatcher.enable_caching()
    return dispatcher
