"""Long work in Python. In a thread it would hold the interpreter's lock, and so every room."""

import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

from gamed.game import P, T

NICENESS = 10


def in_process(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """It blocks, so give it to `Host.offload`. The call and its outcome must pickle."""
    with ProcessPoolExecutor(1, get_context("spawn"), os.nice, (NICENESS,)) as pool:
        return pool.submit(work, *args, **kwargs).result()
