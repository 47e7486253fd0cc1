"""The standing rooms, which are always listed: it opens them, and again whenever one closes."""

from twisted.internet.defer import Deferred
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger

from gamed.host import Json
from gamed.rooms.opener import Opener
from gamed.rooms.room import Room
from gamed.table import Charter
from protocols.limits.budget import NOBODY

REOPEN_SECONDS = 5

_log = Logger()


class StandingRooms:
    """
    The standing rooms of every game. `named` has each by its game and name. A `Refusal` from a game
    stops start-up.
    """

    def __init__(self, clock: IReactorTime, opener: Opener) -> None:
        self.named = {
            (game, name): standing
            for game, runtime in opener.runtimes.items()
            for name, standing in runtime.game.standing_rooms(runtime.host).items()
        }
        self._clock = clock
        self._opener = opener
        self._names: dict[int, tuple[str, str]] = {}
        self._reopening: dict[int, IDelayedCall] = {}

    def options(self, game: str) -> dict[int, Json]:
        """Of that game's open ones, by their ids."""
        return {
            number: self.named[names].options.model_dump(mode="json", exclude_unset=True)
            for number, names in self._names.items()
            if names[0] == game and number in self._opener.directory
        }

    async def start(self) -> None:
        for names in self.named:
            self._names[number := await self._opener.ids.standing(*names)] = names
            if number not in self._opener.directory:  # Unless it was restored.
                await self._open(number)

    def room_changed(self, room: Room) -> None:
        if timer := self._reopening.pop(number := room.charter.id, None):
            timer.cancel()
        if room.closed and room.charter.standing and not self._opener.directory.stopped:
            self._reopening[number] = self._clock.callLater(REOPEN_SECONDS, self._reopen, number)

    def stop(self) -> None:
        while self._reopening:
            self._reopening.popitem()[1].cancel()

    async def _open(self, number: int) -> None:
        game, name = self._names[number]
        standing = self.named[game, name]
        charter = Charter(number, standing.bots, standing=name)
        await self._opener.create(game, charter, standing.options, NOBODY)

    def _reopen(self, number: int) -> None:
        del self._reopening[number]
        Deferred.fromCoroutine(self._open(number)).addErrback(
            lambda failure: _log.failure("Room {room} cannot reopen", failure, room=number)
        )
