"""Lets screens in, and runs the broadcast of each tournament that needs one."""

from pydantic import TypeAdapter
from twisted.internet.interfaces import IDelayedCall

from gamed.accounts.bans import Bans
from gamed.rooms.seams import RoomSummary
from gamed.tournaments.api import TournamentApi
from gamed.tournaments.documents import Live, Tournament
from gamed.tournaments.registry import Registry
from gamed.tournaments.screens.broadcast import Broadcast
from gamed.tournaments.screens.screen import Screen
from gamed.tournaments.screens.tape import Memory, Tape
from gamed.tournaments.services import Services, spawn
from protocols.limits.budget import Budget
from protocols.messages import VOCABULARY
from protocols.refusal import Refusal
from protocols.screens import FollowTeam, Watch, Watching
from protocols.transport.interfaces import Peer
from protocols.vocabulary import Packet, type_of

BEAT_SECONDS = 1
BAN_BEATS = 10  # How often those who watch are checked against the bans.

_LIVE, _PAGE = TypeAdapter(Live), TypeAdapter(Tournament)


class Screens:
    """All screens. They read the documents that HTTP serves, and so share their making."""

    def __init__(
        self, services: Services, budget: Budget, bans: Bans, registry: Registry, api: TournamentApi
    ) -> None:
        self._services = services
        self._budget = budget
        self._bans = bans
        self._registry = registry
        self._api = api
        self._memory = Memory(services.limits)
        self._broadcasts: dict[int, Broadcast] = {}
        self._beats: dict[int, IDelayedCall] = {}
        self._watching: dict[Screen, Broadcast] = {}

    async def admit(self, connection: Peer, watch: Watch) -> Screen:
        limits = self._services.limits
        self._bans.check(None, connection.address, connection.device)
        event = await self._event(watch.tournament, watch.key)
        if not connection.open:
            raise Refusal("disconnected", "The connection closed before it was let in.")
        delay = event.settings.screen_delay_seconds
        broadcast = self._broadcast(event.id, event.watch_key, delay)
        if len(broadcast.screens) >= (most := limits.screens_per_tournament):
            raise Refusal("screens_per_tournament", f"{most} screens are already watching.")
        signs_up = event.settings.listed or watch.key != event.watch_key
        told = event.name, event.game, event.format, delay, signs_up, limits.silence_seconds
        connection.send(Packet(Watching(*told)))
        self._watching[screen := Screen(connection)] = broadcast
        broadcast.follow(screen, 0)
        return screen

    def handle(self, screen: Screen, payload: bytes) -> None:
        if type_of(payload) != FollowTeam.type:
            raise Refusal("watch_only", "This connection can only watch.")
        command = VOCABULARY.decode_command(payload)
        assert isinstance(command, FollowTeam)
        self._watching[screen].follow(screen, command.team)

    def leave(self, screen: Screen) -> None:
        self._watching.pop(screen).remove(screen)
        screen.pay(self._budget)

    def room_changed(self, room: RoomSummary) -> None:
        """A delayed tournament is recorded from its first match on, watched or not."""
        if room.fixture and (conductor := self._registry.of_fixture(room.fixture)):
            event = conductor.held.stored
            if event.is_open and (delay := event.plan.screen_delay_seconds):
                self._broadcast(event.id, event.watch_key, delay)

    def room_reconnected(self, room: RoomSummary) -> None:
        """It is on another node, or has been out of reach."""
        conductor = self._registry.of_fixture(room.fixture) if room.fixture else None
        if conductor and (broadcast := self._broadcasts.get(conductor.held.stored.id)):
            broadcast.restart_feed(room.id)

    def stop(self) -> None:
        for number in list(self._broadcasts):
            self._end(number)

    def _broadcast(self, number: int, key: str, delay: int) -> Broadcast:
        if number not in self._broadcasts:
            clock, services = self._services.clock, self._services
            tape = Tape(clock, self._memory, delay)
            self._broadcasts[number] = Broadcast(clock, services.wall, services.rooms, tape)
            self._beat_in(0, number, key)
        return self._broadcasts[number]

    def _beat_in(self, seconds: float, number: int, key: str) -> None:
        later = self._services.clock.callLater
        self._beats[number] = later(seconds, lambda: spawn(self._beat(number, key)))

    async def _beat(self, number: int, key: str) -> None:
        broadcast = self._broadcasts[number]
        broadcast.beats += 1
        try:
            live = _LIVE.validate_json((await self._api.live(number, key)).content)
            event = None if live.version == broadcast.version else await self._event(number, key)
            if number in self._broadcasts:  # Unless the daemon is stopping.
                broadcast.record(live, event)
        except Refusal as refusal:  # It has been pruned.
            for screen in list(broadcast.screens):
                screen.connection.close(refusal.reason, refusal.detail)
            self._end(number)
        finally:
            self._review(broadcast)
            if not broadcast.wanted:
                self._end(number)
            elif number in self._broadcasts:
                self._beat_in(BEAT_SECONDS, number, key)

    def _review(self, broadcast: Broadcast) -> None:
        for screen in list(broadcast.screens):
            screen.pay(self._budget)
            try:
                if broadcast.beats % BAN_BEATS == 0:
                    self._bans.check(None, screen.connection.address, screen.connection.device)
            except Refusal as refusal:
                screen.connection.close(refusal.reason, refusal.detail)

    async def _event(self, number: int, key: str) -> Tournament:
        return _PAGE.validate_json((await self._api.page(number, key)).content)

    def _end(self, number: int) -> None:
        if broadcast := self._broadcasts.pop(number, None):
            broadcast.stop()
            if (beat := self._beats.pop(number)).active():
                beat.cancel()
