"""Keeps connected players up to date with their friends, and with where those are."""

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.accounts.bans import Bans
from gamed.accounts.players import Player, Players
from gamed.lobby.presence import Presence
from gamed.rooms.index import RoomIndex
from gamed.rooms.seams import RoomSummary
from protocols.friends import Contact, FriendMoved, FriendRoom, Friends
from protocols.lobby import Notice
from storage import friends
from storage.database import Database, DatabaseClosed, Unavailable
from storage.friends import Circle

BATCH_SECONDS = 0.5


class _List:
    """One follower's circle, with the banned, and the friends as they were last sent."""

    def __init__(self, circle: Circle, contacts: list[Contact]) -> None:
        self.circle = circle
        self.contacts = {contact.player: contact for contact in contacts}


class FriendLists:
    """
    The lists that players follow. A coming or going reaches only the lists that have that player,
    so its cost does not grow with the crowd, and it asks nothing of the database.
    """

    def __init__(
        self,
        clock: IReactorTime,
        database: Database,
        players: Players,
        presence: Presence,
        index: RoomIndex,
        bans: Bans,
    ) -> None:
        self._clock = clock
        self._database = database
        self._online = players.online
        self._present = presence.present
        self._index = index
        self._bans = bans
        self._lists: dict[int, _List] = {}  # By follower.
        self._followers: dict[int, set[int]] = {}  # By whom their lists have.
        self._seated: dict[int, set[int]] = {}  # By room.
        self._moved: set[int] = set()
        self._batch: IDelayedCall | None = None
        presence.arrived.append(lambda player: self._move({player.id}))
        presence.departed.append(self._departed)
        index.observers.append(self._room_changed)
        players.renamed.append(lambda player, *names: self._reload_followers(player))
        players.deleted.append(self._reload_followers)
        bans.changed.append(self._reload_followers)

    async def follow(self, player: Player) -> None:
        """Sends their list as it is stored, and then its changes."""
        circle = await self._database.run(friends.circle, player.id)
        if player in self._present:
            self._show(player.id, circle)

    def changed(self, player: int, news: Notice | None = None) -> None:
        """What is stored of their list has changed."""
        if news and player in self._online:
            self._online[player].send(news)
        if player in self._lists:
            following = Deferred.fromCoroutine(self.follow(self._online[player]))
            following.addErrback(lambda failure: failure.trap(Unavailable, DatabaseClosed))

    def part(self, one: int, other: int) -> None:
        """Takes each off the other's list, without waiting for storage."""
        for follower, gone in ((one, other), (other, one)):
            if follower in self._followers.get(gone, ()):
                self._show(follower, self._lists[follower].circle.without({gone}))

    def _reload_followers(self, player: int) -> None:
        for follower in list(self._followers.get(player, ())):
            self.changed(follower)

    def _show(self, follower: int, circle: Circle) -> None:
        self._forget(follower)
        shown = circle.without({one for one in circle.everyone if self._is_hidden(one, follower)})
        contacts = [self._contact(*friend) for friend in shown.friends.items()]
        self._lists[follower] = _List(circle, contacts)
        for other in circle.everyone:
            self._followers.setdefault(other, set()).add(follower)
        asking, asked = list(shown.asking.values()), list(shown.asked.values())
        self._online[follower].send(Friends(contacts, asking, asked))

    def _is_hidden(self, other: int, follower: int) -> bool:
        """A block may not be stored yet, and then neither is the end of their friendship."""
        blocks_back = other in self._online and follower in self._online[other].blocked
        return bool(self._bans.of(other) or blocks_back or other in self._online[follower].blocked)

    def _forget(self, follower: int) -> None:
        if old := self._lists.pop(follower, None):
            for other in old.circle.everyone:
                self._followers[other].remove(follower)
                if not self._followers[other]:
                    del self._followers[other]

    def _contact(self, player: int, name: str) -> Contact:
        here = self._online.get(player) in self._present
        room = self._index.seating(player) if here else None
        if room is None or room.private:
            return Contact(player, name, here, None)
        listing = room.listing
        free_seat = not listing.reserved and listing.players < listing.capacity
        return Contact(
            player, name, here, FriendRoom(room.id, listing.game, listing.name, free_seat)
        )

    def _departed(self, player: Player) -> None:
        self._forget(player.id)
        self._move({player.id})
        if self._batch and not self._lists:
            self._batch.cancel()
            self._batch, self._moved = None, set()

    def _room_changed(self, room: RoomSummary) -> None:
        seated = set() if room.closed else set(room.people)
        self._move(self._seated.pop(room.id, set()) | seated)
        if seated:
            self._seated[room.id] = seated

    def _move(self, players: set[int]) -> None:
        self._moved.update(player for player in players if player in self._followers)
        if self._moved and not self._batch:
            self._batch = self._clock.callLater(BATCH_SECONDS, self._publish)

    def _publish(self) -> None:
        moved, self._moved, self._batch = self._moved, set(), None
        for player in moved:
            for follower in list(self._followers.get(player, ())):
                contacts = self._lists[follower].contacts if follower in self._lists else {}
                if (old := contacts.get(player)) and (
                    new := self._contact(player, old.name)
                ) != old:
                    contacts[player] = new
                    self._online[follower].send(FriendMoved(new))
