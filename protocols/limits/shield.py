"""Work that goes on when its caller gives up."""

from collections.abc import Coroutine
from typing import Any, TypeVar

from twisted.internet.defer import Deferred

T = TypeVar("T")


def shielded(work: Coroutine[Deferred[Any], Any, T]) -> Deferred[T]:
    """Starts `work`. Cancelling the answer, as a hang-up or a time-out does, leaves it running."""
    answer: Deferred[T] = Deferred()
    Deferred.fromCoroutine(work).chainDeferred(answer)
    return answer
