"""
Runs work on an untrusted file in a child process, with limits on time and memory.

In a thread it would hold the interpreter's lock, and so every room.
"""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Callable
from multiprocessing.context import BaseContext
from typing import Any

from gamed.host import T
from gamed.rlimits import limit_memory
from protocols.refusal import Refusal

SECONDS = 10
MEMORY_BYTES = 512 * 1024 * 1024
NICENESS = 5  # A quarter of a core that it shares with the daemon, which is enough to end in time.

_processes: BaseContext = multiprocessing.get_context("spawn")

stopping = threading.Event()  # Once it is set nobody waits, since the daemon waits for its threads.


def in_process(work: Callable[..., T], *args: Any, scale: float = 1) -> T:
    """
    It blocks, so give it to `Host.offload`. The call and its outcome must pickle. It gets `scale`
    times the usual time and memory.
    """
    with _processes.Pool(1, _hold_back, (scale,)) as pool:
        outcome, deadline = pool.apply_async(work, args), time.monotonic() + SECONDS * scale
        while not (outcome.ready() or stopping.is_set()) and time.monotonic() < deadline:
            outcome.wait(0.1)
        try:
            return outcome.get(0)
        except (multiprocessing.TimeoutError, MemoryError):
            raise Refusal("too_costly", "That file takes too long or too much memory.") from None


def _hold_back(scale: float) -> None:
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # After a kill of the daemon, it ends quietly.
    os.nice(NICENESS)
    limit_memory(int(MEMORY_BYTES * scale))
