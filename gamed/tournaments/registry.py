"""The tournaments that are in memory, and the news that reaches them from below."""

from collections.abc import Callable
from dataclasses import replace

from twisted.logger import Logger

from gamed.accounts.bans import Bans
from gamed.accounts.players import Player
from gamed.rooms.seams import RoomSummary
from gamed.social.channels import Channels
from gamed.text import folded
from gamed.tournaments.conductor import LINGER_SECONDS, Conductor
from gamed.tournaments.held import Held, read
from gamed.tournaments.rules import leaving
from gamed.tournaments.rules.state import Tournament, no_tournament
from gamed.tournaments.services import Services
from protocols.refusal import Refusal
from storage import fixtures, tournaments
from storage.fixtures import FixtureResult

_log = Logger()


class Registry:
    """Those that are open, or ended within the hour. `released` hear the id of each that goes."""

    def __init__(self, services: Services, channels: Channels, bans: Bans) -> None:
        self.conductors: dict[int, Conductor] = {}
        self.released: list[Callable[[int], None]] = []
        self._services = services
        self._channels = channels
        self._bans = bans
        self._last_id = 0

    async def load(self) -> None:
        """Call it before the rooms are restored, so that it hears of them."""
        database, since = self._services.database, self._services.wall() - LINGER_SECONDS
        self._last_id = await database.run(tournaments.last_id)
        for number in await database.run(tournaments.current, since):
            try:
                self._hold(*await self.read(number, None))
            except (Refusal, ValueError):
                _log.failure("Tournament {number} cannot be loaded", number=number)

    async def start(self) -> None:
        """Catches up with the results, bans and erasures that a kill kept from a tournament."""
        for conductor in list(self.conductors.values()):
            held = conductor.held
            awaited = [held.now.fixture_id(call) for call in held.now.calls]
            for result in (await self._services.database.run(fixtures.results, awaited)).values():
                conductor.matches.decided(result)
            for player in held.now.people if held.now.is_open else ():
                if (erased := player not in held.names) or self._bans.of(player):
                    held.change(leaving.expelled, player, erased)
            await self._unlist_erased(held)
            conductor.start(restored=True)

    def stop(self) -> None:
        """Call it before the rooms stop, which must not look like their failing."""
        while self.conductors:
            self.conductors.popitem()[1].stop()

    async def read(self, number: int, key: str | None) -> tuple[Tournament, dict[int, str]]:
        """From storage, with its people's names. With no `key`, none is needed."""
        if (stored := await self._services.database.run(tournaments.load, number, key)) is None:
            raise no_tournament()
        return await self._services.offload(read, stored), stored.names

    def add(self, event: Tournament, names: dict[int, str]) -> Conductor:
        """A new one, which is given its id."""
        self._last_id += 1
        conductor = self._hold(replace(event, id=self._last_id), names)
        conductor.start(restored=False)
        conductor.held.touch()
        return conductor

    def get(self, number: int) -> Conductor | None:
        """A new one is there once it is stored."""
        conductor = self.conductors.get(number)
        return conductor if conductor and conductor.held.stored.version else None

    def of_fixture(self, fixture: str) -> Conductor | None:
        number = fixture.partition(".")[0]
        return self.conductors.get(int(number)) if number.isdecimal() else None

    async def recall(self, number: int) -> Conductor:
        """One that ended long ago is held for an hour again."""
        if number not in self.conductors:
            event, names = await self.read(number, None)
            if number not in self.conductors:
                self._hold(event, names).start(restored=True)
        return self.conductors[number]

    def room_changed(self, room: RoomSummary) -> None:
        if room.fixture and (conductor := self.of_fixture(room.fixture)):
            conductor.matches.room_changed(room)

    def decided(self, result: FixtureResult) -> None:
        if conductor := self.of_fixture(result.fixture):
            conductor.matches.decided(result)

    def player_arrived(self, player: Player) -> None:
        for conductor in self.conductors.values():
            if conductor.held.now.founder == player.id:
                conductor.held.payer = player.payer
            conductor.herald.greet(player)

    def player_renamed(self, player: int, old: str, new: str) -> None:
        for held in self._naming(player):
            held.names[player] = new
            held.touch()

    def player_deleted(self, player: int) -> None:
        for held in self._naming(player):
            del held.names[player]
            held.change(leaving.expelled, player, erased=True)
            held.touch()

    def names_erased(self, player: int, names: list[str]) -> None:
        """A list may hold the name of someone who never took their place."""
        for conductor in self.conductors.values():
            conductor.held.change(leaving.unlisted, set(map(folded, names)))

    def ban_changed(self, player: int) -> None:
        for held in self._naming(player) if self._bans.of(player) else ():
            held.change(leaving.expelled, player, erased=False)

    def _hold(self, event: Tournament, names: dict[int, str]) -> Conductor:
        services = self._services
        held = Held(services.wall, services.writes, event, names)
        conductor = self.conductors[event.id] = Conductor(services, held, self._release)
        self._channels.open(event.channel)
        return conductor

    def _release(self, number: int) -> None:
        conductor = self.conductors.pop(number)
        conductor.stop()
        self._channels.close(conductor.held.now.channel)
        for listener in self.released:
            listener(number)

    def _naming(self, player: int) -> list[Held]:
        return [each.held for each in self.conductors.values() if player in each.held.names]

    async def _unlist_erased(self, held: Held) -> None:
        teams, services = held.now.teams.values(), self._services
        if listed := [place.listed for team in teams for place in team.places if place.listed]:
            names = listed, folded  # They are folded in the database's thread.
            if erased := await services.database.run(tournaments.erased, *names, services.wall()):
                held.change(leaving.unlisted, erased)
