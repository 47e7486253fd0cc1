"""A public channel of chat. What a line costs at once does not grow with the number who follow."""

from collections import deque
from itertools import islice

from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.accounts.players import Player
from gamed.lobby.blocking import hears
from gamed.lobby.paging import SENDS_PER_BATCH
from gamed.social.chat_record import ChatRecord, Line
from protocols.chat import ChatLine, ChatLines
from protocols.vocabulary import Packet
from storage.players import DELETED

RECENT_LINES = 40
BATCH_SECONDS = 0.2

_Packets = dict[tuple[bool, tuple[Line, ...]], Packet]


class ChannelFeed:
    """
    A channel's recent lines, and its followers. Changes are counted, and each follower is at some
    count. A batch brings those who have waited longest up to date, and those who need the same
    lines share a packet.
    """

    def __init__(self, clock: IReactorTime, record: ChatRecord, name: str) -> None:
        self.name = name
        self.followers: dict[Player, int | None] = {}  # None for one who needs the whole.
        self._clock = clock
        self._record = record
        self._recent: deque[Line] = deque(maxlen=RECENT_LINES)
        self._changes: deque[Line] = deque(maxlen=RECENT_LINES)  # The newest first.
        self._count = 0
        self._batch: IDelayedCall | None = None
        self.recall()

    def recall(self) -> None:
        """Takes its recent lines from the record."""
        self._recent.clear()
        self._recent += (one for one in self._record if one.place == self.name and not one.removed)

    def follow(self, player: Player) -> None:
        self.followers[player] = None
        self._update(player, {})

    def unfollow(self, player: Player) -> None:
        self.followers.pop(player, None)
        if self._batch and not self.followers:
            self._batch.cancel()
            self._batch = None

    def post(self, player: Player, text: str) -> None:
        """Its author, who must be a follower, gets it at once."""
        line = self._record.add(self._record.next_id(), self.name, player, text, None)
        self._recent.append(line)
        self._note([line])
        self._update(player, {})

    def lines_changed(self, lines: list[Line]) -> None:
        own = [line for line in lines if line.place == self.name]
        if any(line.removed for line in own):
            self.recall()  # Or a flood that was removed would leave it empty.
        self._note(own)

    def _note(self, lines: list[Line]) -> None:
        self._changes.extendleft(lines)
        self._count += len(lines)
        self._schedule()

    def _schedule(self) -> None:
        if not self._batch and self._behind(1):
            self._batch = self._clock.callLater(BATCH_SECONDS, self._publish)

    def _behind(self, most: int) -> list[Player]:
        first = islice(self.followers.items(), most)
        return [player for player, count in first if count != self._count]

    def _publish(self) -> None:
        self._batch = None
        packets: _Packets = {}
        for player in self._behind(SENDS_PER_BATCH):
            self._update(player, packets)
        self._schedule()

    def _update(self, player: Player, packets: _Packets) -> None:
        count = self.followers.pop(player)
        self.followers[player] = self._count  # At the back of the queue.
        missed = RECENT_LINES + 1 if count is None else self._count - count
        if whole := missed > RECENT_LINES:
            lines = [one for one in self._recent if one in self._record and _is_shown(one, player)]
        else:
            lines = [*dict.fromkeys(islice(self._changes, missed))][::-1]
        shown = tuple(line for line in lines if line.removed or hears(player, line.author))
        if (whole or shown) and player.connection:
            if (whole, shown) not in packets:
                packets[whole, shown] = Packet(self._event(whole, shown))
            player.connection.send(packets[whole, shown])

    def _event(self, whole: bool, lines: tuple[Line, ...]) -> ChatLines:
        said = [ChatLine(one.id, one.author.name, one.text) for one in lines if not one.removed]
        return ChatLines(self.name, whole, said, [one.id for one in lines if one.removed])


def _is_shown(line: Line, player: Player) -> bool:
    """It is no longer known who blocked a deleted player, so only staff are shown their lines."""
    return line.author.name != DELETED or bool(player.role)
