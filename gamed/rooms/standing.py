"""The standing rooms, which are always listed: it opens them, and again whenever one closes."""

from collections.abc import Container

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger

from gamed.game import Standing
from gamed.host import Json
from gamed.rooms.opener import Opener
from gamed.rooms.room import Room
from gamed.table import Charter
from protocols.limits.budget import NOBODY

REOPEN_SECONDS = 5

_log = Logger()


class StandingRooms:
    """
    The standing rooms of every game. `named` has each by its game and name, and `names` those by
    its id. A `Refusal` from a game stops start-up.
    """

    def __init__(self, clock: IReactorTime, opener: Opener) -> None:
        self.named: dict[tuple[str, str], Standing] = {}
        self.names: dict[int, tuple[str, str]] = {}
        self._clock = clock
        self._opener = opener
        self._reopening: dict[int, IDelayedCall] = {}

    def read(self) -> None:
        self.named = {
            (game, name): standing
            for game, runtime in self._opener.runtimes.items()
            for name, standing in runtime.game.standing_rooms(runtime.host).items()
        }

    def options(self, game: str, among: Container[int]) -> dict[int, Json]:
        """Of those of that game, by their ids."""
        return {
            number: self.named[names].options.model_dump(mode="json", exclude_unset=True)
            for number, names in self.names.items()
            if names[0] == game and number in among
        }

    async def load_ids(self) -> None:
        for names in self.named:
            self.names[await self._opener.ids.standing(*names)] = names

    async def open(self, number: int) -> None:
        game, name = self.names[number]
        standing = self.named[game, name]
        charter = Charter(number, standing.bots, standing=name)
        await self._opener.create(game, charter, standing.options, NOBODY)

    async def start(self) -> None:
        await self.load_ids()
        for number in self.names:
            if number not in self._opener.directory:  # Unless it was restored.
                await self.open(number)

    def room_changed(self, room: Room) -> None:
        if timer := self._reopening.pop(number := room.charter.id, None):
            timer.cancel()
        if room.closed and room.charter.standing and not self._opener.directory.stopped:
            self._reopening[number] = self._clock.callLater(REOPEN_SECONDS, self._reopen, number)

    def stop(self) -> None:
        while self._reopening:
            self._reopening.popitem()[1].cancel()

    def _reopen(self, number: int) -> None:
        del self._reopening[number]
        Deferred.fromCoroutine(self.open(number)).addErrback(
            lambda failure: _log.failure("Room {room} cannot reopen", failure, room=number)
        )
