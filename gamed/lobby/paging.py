"""Pages that players follow. What a change costs does not grow with the number who follow."""

from collections.abc import Callable, Collection, Hashable
from itertools import islice
from typing import Generic, Protocol, TypeVar

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from protocols.vocabulary import Event, Packet

PAGE = 20
BATCH_SECONDS = 0.5
SENDS_PER_BATCH = 200  # Past that, the rest hear in the batches that follow.

Topic = TypeVar("Topic", bound=Hashable)
T = TypeVar("T")


class Follower(Protocol):
    """Someone who follows a page."""

    @property
    def send(self) -> Callable[[Packet], None]: ...


def last_page(items: Collection[object]) -> int:
    return max(0, len(items) - 1) // PAGE


def page_of(items: Collection[T], page: int) -> tuple[int, bool, list[T]]:
    """Its number, whether there are more, and what is on it."""
    page = min(page, last_page(items))
    return page, page < last_page(items), list(islice(items, page * PAGE, (page + 1) * PAGE))


class Pages(Generic[Topic]):
    """
    Pages by topic. Each follower follows one topic. It is rendered once for all, and sent only if
    it differs.
    """

    def __init__(self, clock: IReactorTime, render: Callable[[Topic], Event]) -> None:
        self._clock = clock
        self._render = render
        self._topic_of: dict[Follower, Topic] = {}
        self._followers: dict[Topic, dict[Follower, None]] = {}
        self._pages: dict[Topic, Packet] = {}
        self._current: set[Topic] = set()
        self._behind: dict[Follower, None] = {}
        self._batch: IDelayedCall | None = None

    def follow(self, follower: Follower, topic: Topic) -> None:
        self.unfollow(follower)
        self._topic_of[follower] = topic
        self._followers.setdefault(topic, {})[follower] = None
        self._refresh(topic)
        self._send(follower)

    def unfollow(self, follower: Follower) -> None:
        if follower not in self._topic_of:
            return
        topic = self._topic_of.pop(follower)
        self._behind.pop(follower, None)
        del self._followers[topic][follower]
        if not self._followers[topic]:
            del self._followers[topic], self._pages[topic]
            self._current.discard(topic)
        if self._batch and not self._followers:
            self._batch.cancel()
            self._batch = None

    def changed(self) -> None:
        self._current = set()
        self._schedule()

    def _schedule(self) -> None:
        if self._followers and not self._batch:
            self._batch = self._clock.callLater(BATCH_SECONDS, self._publish)

    def _publish(self) -> None:
        self._batch = None
        for topic in self._followers:
            self._refresh(topic)
        for follower in list(islice(self._behind, SENDS_PER_BATCH)):
            self._send(follower)
        if self._behind:
            self._schedule()

    def _refresh(self, topic: Topic) -> None:
        if topic not in self._current:
            self._current.add(topic)
            page = Packet(self._render(topic))
            if topic not in self._pages or self._pages[topic].payload != page.payload:
                self._pages[topic] = page
                self._behind.update(self._followers[topic])

    def _send(self, follower: Follower) -> None:
        self._behind.pop(follower, None)
        follower.send(self._pages[self._topic_of[follower]])
