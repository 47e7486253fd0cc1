"""Tells the people of one tournament where they stand, wherever they are."""

from dataclasses import replace
from itertools import islice

from twisted.internet.interfaces import IDelayedCall

from gamed.accounts.players import Player
from gamed.tournaments.entries import Entries
from gamed.tournaments.held import Held
from gamed.tournaments.matches import Matches
from gamed.tournaments.services import Services
from protocols.lobby import Notice
from protocols.tournaments import NOTICE, EntryStage, TournamentEntry

PEOPLE_PER_BATCH = 32
BATCH_SECONDS = 0.01

_URGENT = {EntryStage.CHECK_IN_DUE, EntryStage.COUNTDOWN, EntryStage.WAITING, EntryStage.PLAYING}
_NEWS = {*_URGENT, EntryStage.OUT, EntryStage.OVER}


class Herald:
    """An entry is sent when it has changed, to a few people in each turn of the reactor."""

    def __init__(self, services: Services, held: Held, matches: Matches) -> None:
        self._services = services
        self._held = held
        self._matches = matches
        self._told: dict[int, tuple[TournamentEntry, float]] = {}
        self._outdated: dict[int, None] = {}
        self._batch: IDelayedCall | None = None
        self._seen: object = None
        self._entries: Entries | None = None

    def step(self) -> None:
        self._look()
        if self._outdated and not self._batch:
            self._send_batch()

    def stop(self) -> None:
        if self._batch:
            self._batch.cancel()
            self._batch = None

    def greet(self, player: Player) -> None:
        """They have just connected."""
        self._told.pop(player.id, None)
        if player.id in self._held.names:
            self.tell(player)

    def tell(self, player: Player) -> None:
        self._look()
        self._send(player)

    def _look(self) -> None:
        held, matches = self._held, self._matches
        if (seen := (held.stored.version, matches.stages, matches.delay)) != self._seen:
            self._seen, self._entries = seen, None
            self._outdated |= dict.fromkeys([*held.names, *self._told])

    def _send_batch(self) -> None:
        self._batch = None
        for number in list(islice(self._outdated, PEOPLE_PER_BATCH)):
            del self._outdated[number]
            if (player := self._services.online.get(number)) and player.connection:
                self._send(player)
            else:
                self._told.pop(number, None)
        if self._outdated:
            self._batch = self._services.clock.callLater(BATCH_SECONDS, self._send_batch)

    def _send(self, player: Player) -> None:
        held, matches = self._held, self._matches
        if self._entries is None:
            self._entries = Entries(held.stored, held.names, matches.stages, matches.delay)
        entry, until = self._entries.of(player.id, self._services.clock.seconds())
        gist = (replace(entry, seconds=0, detail="") if until else entry), until
        before = self._told.pop(player.id, None)
        if has_part := bool(entry.team or entry.director):
            self._told[player.id] = gist
        if gist != before and (has_part or before):
            player.send(entry)
            if self._is_news(player, entry, before[0] if before else None):
                player.send(Notice(NOTICE, f"{entry.name}: {entry.detail}"))

    def _is_news(
        self, player: Player, entry: TournamentEntry, last: TournamentEntry | None
    ) -> bool:
        """Someone who has been taken to their match needs no word of it."""
        if (room := self._services.index.seating(player.id)) and room.id == entry.room:
            return False
        if last is None:
            return entry.stage in _URGENT
        return entry.stage in _NEWS and (entry.stage, entry.rival) != (last.stage, last.rival)
