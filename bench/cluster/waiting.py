"""Waiting, on the reactor."""

import time
from inspect import isawaitable

from twisted.internet import reactor
from twisted.internet.defer import Deferred, FirstError, gatherResults
from twisted.internet.task import deferLater

PATIENCE_SECONDS = 60  # Only a run that fails waits this long.


def sleep(seconds):
    return deferLater(reactor, seconds)


async def until(condition, complaint):
    """Gives what the condition gave. It may be a coroutine function, and `complaint` a function."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    while True:
        slow = isawaitable(result := condition())
        if result := await result if slow else result:
            return result
        assert time.monotonic() < deadline, complaint() if callable(complaint) else complaint
        await sleep(0.1 if slow else 0.02)


async def together(coroutines):
    try:
        return await gatherResults([*map(Deferred.fromCoroutine, coroutines)], consumeErrors=True)
    except FirstError as error:
        raise error.subFailure.value from None
