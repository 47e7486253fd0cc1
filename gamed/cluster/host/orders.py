"""What the coordinator has each node do to its rooms, besides opening and calling them."""

from collections.abc import Callable

from twisted.internet.defer import Deferred, DeferredLock

from gamed.cluster.host.ownership import Ownership
from gamed.persistence.recovery import make_way
from gamed.rooms.directory import Directory
from gamed.rooms.forgetting import Forgetting, Scrub
from gamed.rooms.room import Room
from gamed.rooms.standing import StandingRooms
from protocols.refusal import Refusal
from storage.database import Database

Muting = tuple[str, float | None]  # What the player is told, and until when.


class Restrictions:
    """This node's copy of who is banned and who is muted. `changed` hear of a player's ban."""

    def __init__(self, wall: Callable[[], float]) -> None:
        self.changed: list[Callable[[int], None]] = []
        self._wall = wall
        self._banned: set[int] = set()
        self._muted: dict[int, Muting] = {}

    def is_banned(self, player: int) -> bool:
        return player in self._banned

    def check_voice(self, player: int) -> None:
        detail, until = self._muted.get(player, ("", None))
        if detail and not (until and until <= self._wall()):
            raise Refusal("muted", detail)

    def replace(self, banned: set[int], muted: dict[int, Muting]) -> None:
        self._muted = muted
        for player in banned ^ self._banned:
            self.set_banned(player, player in banned)

    def set_banned(self, player: int, banned: bool) -> None:
        (self._banned.add if banned else self._banned.discard)(player)
        for listener in self.changed:
            listener(player)

    def set_muted(self, player: int, muting: Muting | None) -> None:
        self._muted.pop(player, None)
        if muting:
            self._muted[player] = muting


class Erasing:
    """Takes deleted names out of this node's rooms, one recording at a time."""

    def __init__(self, forgetting: Forgetting, scrub: Scrub) -> None:
        self._forgetting = forgetting
        self._scrub = scrub
        self._scrubbing = DeferredLock()

    async def forget(self, player: int) -> None:
        self._forgetting.forget(player)
        async with self._scrubbing:
            while await self._forgetting.scrub_next(self._scrub):
                pass

    def room_arrived(self, room: Room, deleted: list[int]) -> None:
        for player in deleted:
            Deferred.fromCoroutine(self.forget(player))


class StandingOpener:
    """Opens a standing room here, unless it is open anywhere."""

    def __init__(
        self,
        database: Database,
        standing: StandingRooms,
        directory: Directory,
        ownership: Ownership,
    ) -> None:
        self._database = database
        self._standing = standing
        self._directory = directory
        self._ownership = ownership

    async def open(self, number: int) -> None:
        if number not in self._standing.names:
            raise Refusal("no_room", "This node has no such standing room.")
        async with self._ownership.claim(number):
            await make_way(self._database, number)
            await self._standing.open(number)
