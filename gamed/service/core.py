"""The daemon without its sockets: players, rooms and games, assembled in one place."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random

from twisted.internet.defer import DeferredLock
from twisted.internet.interfaces import IReactorTime
from twisted.logger import Logger

from gamed.accounts.bans import Bans
from gamed.accounts.logins import Logins
from gamed.accounts.players import Player, Players
from gamed.building.built_rooms import BuiltRooms
from gamed.game import Host, IGame, Offload
from gamed.lobby.lobby import Lobby
from gamed.persistence.checkpoints import Checkpoints
from gamed.persistence.pruning import Pruning
from gamed.persistence.recovery import restore_rooms
from gamed.persistence.room_store import Ledger
from gamed.persistence.space import Space
from gamed.rooms.admission import Admission
from gamed.rooms.directory import Directory
from gamed.rooms.drain import Drain
from gamed.rooms.load_gauge import LoadGauge
from gamed.rooms.room import Runtime
from gamed.rooms.ticker import Ticker, Timings
from gamed.service.settings import Settings
from gamed.sessions.session import Services
from protocols.limits.budget import Budget
from protocols.transport.connection import Gateway
from storage import batches
from storage.database import Database
from storage.unsaved import UnsavedFile
from storage.write_queue import WriteQueue, report

_log = Logger()


class Core:
    """`clock` is monotonic and times everything; `wall` only dates what is stored."""

    def __init__(
        self,
        clock: IReactorTime,
        wall: Callable[[], float],
        random: Random,
        settings: Settings,
        games: Mapping[str, IGame],
        budget: Budget,
        database: Database,
        unsaved: UnsavedFile,
        offload: Offload,
    ) -> None:
        limits = settings.limits
        self.ready = False
        self.clock = clock
        self.limits = limits
        self.access = settings.access
        self.games = games
        self.database = database
        self.writes = writes = WriteQueue(clock, database, budget.stored)
        self._unsaved = unsaved
        self.space = space = Space(limits, database)
        load = LoadGauge(clock, limits, budget)
        self.admission = admission = Admission(limits, Drain(clock), load, writes, space)
        self.timings = Timings(clock, load.tick_began)
        self.bans = bans = Bans(wall, database, writes)
        self.directory = directory = Directory(clock, limits, database, admission, budget, random)
        self.checkpoints = checkpoints = Checkpoints(clock, writes)
        directory.observers.append(checkpoints.keep)
        self.players = players = Players(clock, limits, self._is_awaited)
        self.lobby = lobby = Lobby(clock, limits, database, writes, directory, players)
        self.logins = logins = Logins(
            clock, wall, limits, database, writes, budget, offload, players, bans, space
        )
        ledger = Ledger(clock, wall, database, writes, checkpoints, players, lobby.player_changed)
        self.pruning = Pruning(clock, wall, limits, database, space, players.online)
        directory.observers.append(ledger.blueprints.room_changed)
        self.built_rooms = built_rooms = BuiltRooms(
            clock, wall, limits, database, directory, ledger.blueprints, space
        )
        self._starting = DeferredLock()
        services = Services(
            clock, limits, budget, players, logins, directory, lobby, built_rooms, self._starting
        )
        self.gateway = Gateway(clock, limits, settings.access, budget, services.receive)
        for name, game in games.items():
            host = Host(settings.data, settings.games[name], offload)
            ticker = Ticker(clock, game, self.timings)
            directory.runtimes[name] = Runtime(
                game, host, clock, limits, ledger, ticker, admission, budget, directory.room_changed
            )
        self.translators = {
            dialect.name: partial(dialect.translator, runtime.host)
            for runtime in directory.runtimes.values()
            for dialect in runtime.game.dialects
            if dialect.name in settings.endpoints
        }
        self._standing = [
            (runtime, name, standing)
            for runtime in directory.runtimes.values()
            for name, standing in runtime.game.standing_rooms(runtime.host).items()
        ]

    async def start(self) -> None:
        async with self._starting:
            names = {(runtime.game.name, name) for runtime, name, _ in self._standing}
            await self._apply_unsaved()
            await self.bans.load()
            await restore_rooms(self.database, self.directory, names)
            await self.lobby.restore_teams()
            for runtime, name, standing in self._standing:
                await self.directory.open_standing(runtime, name, standing)
            self.directory.reserve_ids()
            self.pruning.start()
            self.ready = True

    async def stop(self) -> None:
        """The rooms are kept as they are with everyone in them, and the database closes last."""
        await self._starting.run(lambda: None)
        self.ready = False
        self.checkpoints.stop()
        gone = self.gateway.close("stopping", "The server is stopping. Your place is saved.")
        self.directory.stop()
        self.lobby.stop()
        self.players.stop()
        self.pruning.stop()
        await gone
        await self.writes.drained()
        await self.database.close()

    def set_aside_unsaved(self) -> None:
        """For a stop that cannot wait any longer."""
        if waiting := self.writes.unsaved():
            loss = self._unsaved.write(waiting)
            _log.warn(
                "{count} writes wait in {path} for the next start{but}",
                count=len(self.writes),
                path=str(self._unsaved.path),
                but=f", but there was no space for {loss.name.lower().replace('_', ' ')}"
                if loss
                else "",
            )

    async def _apply_unsaved(self) -> None:
        for batch in self._unsaved.read():
            outcomes = await self.database.run(batches.apply, batch)
            for write, outcome in zip(batch.writes, outcomes, strict=True):
                report(write, None, outcome)
            _log.info("Stored {count} writes from the last stop", count=len(batch.writes))
        self._unsaved.clear()

    def _is_awaited(self, player: Player) -> bool:
        # What is stored of them may be out of date during a fault.
        held = player in self.lobby.teams.of or self.directory.seating(player.id)
        return bool(held or self.writes.fault)
