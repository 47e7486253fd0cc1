"""Reading a stranger's file. In a thread it would hold the interpreter's lock, and every room."""

import multiprocessing
import resource
from collections.abc import Callable
from typing import Any

from gamed.game import T
from protocols.refusal import Refusal

SECONDS = 10
MEMORY_BYTES = 512 * 1024 * 1024


def in_process(work: Callable[..., T], *args: Any) -> T:
    """It blocks, so give it to `Host.offload`. The call and its outcome must pickle."""
    limit = resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES)
    with multiprocessing.get_context("spawn").Pool(1, resource.setrlimit, limit) as pool:
        try:
            return pool.apply_async(work, args).get(SECONDS)
        except (multiprocessing.TimeoutError, MemoryError):
            raise Refusal(
                "too_costly", "That file takes too long or too much memory to read."
            ) from None
