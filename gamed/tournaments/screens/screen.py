"""One connection that watches a tournament."""

from gamed.tournaments.screens.feed import Feed
from protocols.limits.budget import SECONDS_PER_BYTE_SENT, Budget
from protocols.messages import Left
from protocols.transport.interfaces import Peer
from protocols.vocabulary import Packet

SECONDS_PER_SEND = 0.000_01

_NO_MATCH = Packet(Left("match_over", "There is no match to show."))
_NO_MEMORY = Packet(Left("screen_delay_bytes", "The server could not keep this part of the match."))


class Screen:
    """
    A watcher, who follows a `team`, or with 0 the liveliest match. It is shown one feed until the
    next has a keyframe. While it is behind in reading it is sent nothing, and then starts afresh.
    """

    def __init__(self, connection: Peer) -> None:
        self.connection = connection
        self.team = 0
        self._owed = 0.0
        self._shown: Feed | None = None
        self._wanted: Feed | None = None
        self._in_step = False
        self._news: dict[int, bytes] = {}

    def pay(self, budget: Budget) -> None:
        """Charges its address for what it has been sent. Measuring each send would cost more."""
        budget.charge(self.connection.payer, self._owed)
        self._owed = 0

    def tell(self, *news: Packet) -> None:
        """Sends each of these that differs from the one that was last sent in its place."""
        for place, packet in enumerate(news):
            if self._news.get(place) != packet.payload and not self.connection.congested:
                self._news[place] = packet.payload
                self._send(packet)

    def want(self, feed: Feed | None) -> None:
        if self._wanted and self._wanted is not self._shown:
            self._wanted.screens.discard(self)
        self._wanted = feed
        if feed:
            feed.screens.add(self)
        elif self._shown:
            self._show(None)
            self._send(_NO_MATCH)

    def awaits(self, feed: Feed) -> bool:
        behind = feed is not self._shown or not self._in_step
        return feed is self._wanted and behind and not self.connection.congested

    def keyframe(self, feed: Feed, packets: list[Packet]) -> None:
        if self.awaits(feed):
            self._show(feed)
            for packet in packets:
                self._send(packet)

    def event(self, feed: Feed, packet: Packet) -> None:
        if feed is self._shown and self._in_step:
            if self.connection.congested:
                self._in_step = False
            else:
                self._send(packet)

    def interrupted(self, feed: Feed) -> None:
        if feed is self._shown:
            self._show(None)
            self._send(_NO_MEMORY)

    def missed(self, feed: Feed) -> None:
        if feed is self._shown:
            self._in_step = False

    def _show(self, feed: Feed | None) -> None:
        if self._shown and self._shown is not self._wanted:
            self._shown.screens.discard(self)
        self._shown, self._in_step = feed, True

    def _send(self, packet: Packet) -> None:
        self._owed += SECONDS_PER_SEND + len(packet.payload) * SECONDS_PER_BYTE_SENT
        self.connection.send(packet)
