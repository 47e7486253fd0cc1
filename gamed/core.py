"""The daemon without its sockets: players, rooms and games, assembled in one place."""

from collections.abc import Callable, Mapping
from functools import partial
from random import Random

from twisted.internet.defer import DeferredLock
from twisted.internet.interfaces import IReactorTime

from gamed.accounts import Accounts
from gamed.bans import Bans
from gamed.building.estate import Estate
from gamed.checkpoints import Checkpoints
from gamed.directory import Directory
from gamed.game import Host, IGame, Offload
from gamed.ledger import Ledger
from gamed.lobby.lobby import Lobby
from gamed.players import Player, Players
from gamed.pruning import Pruning
from gamed.recovery import restore_rooms
from gamed.room import Venue
from gamed.session import Reception
from gamed.settings import Settings
from gamed.space import Space
from gamed.ticker import Ticker, Timings
from protocols.connection import Gateway
from storage.database import Database


class Core:
    """`clock` is monotonic and times everything; `wall` only dates what is stored."""

    def __init__(
        self,
        clock: IReactorTime,
        wall: Callable[[], float],
        random: Random,
        settings: Settings,
        games: Mapping[str, IGame],
        database: Database,
        offload: Offload,
    ) -> None:
        limits = settings.limits
        self.ready = False
        self.clock = clock
        self.limits = limits
        self.access = settings.access
        self.games = games
        self.database = database
        self.timings = Timings(clock)
        self.bans = bans = Bans(wall, database)
        self.directory = directory = Directory(clock, limits, database, random)
        self.checkpoints = checkpoints = Checkpoints(clock, limits, database)
        directory.observers.append(checkpoints.keep)
        self.players = players = Players(clock, limits, self._is_awaited)
        self.lobby = lobby = Lobby(clock, limits, database, directory, players)
        self.space = space = Space(limits, database)
        self.accounts = accounts = Accounts(
            clock, wall, limits, database, offload, players, bans, space
        )
        ledger = Ledger(clock, wall, database, checkpoints, players, lobby.player_changed)
        self.pruning = Pruning(clock, wall, limits, database, space, players.online)
        directory.observers.append(ledger.blueprints.room_changed)
        self.estate = estate = Estate(
            clock, wall, limits, database, directory, ledger.blueprints, space
        )
        self._starting = DeferredLock()
        reception = Reception(
            clock, limits, players, accounts, directory, lobby, estate, self._starting
        )
        self.gateway = Gateway(clock, limits, settings.access, reception.receive)
        for name, game in games.items():
            host = Host(settings.data, settings.games[name], offload)
            ticker = Ticker(clock, game, self.timings)
            directory.venues[name] = Venue(
                game, host, clock, limits, ledger, ticker, directory.drain, directory.room_changed
            )
        self.translators = {
            dialect.name: partial(dialect.translator, venue.host)
            for venue in directory.venues.values()
            for dialect in venue.game.dialects
            if dialect.name in settings.endpoints
        }
        self._standing = [
            (venue, name, standing)
            for venue in directory.venues.values()
            for name, standing in venue.game.standing_rooms(venue.host).items()
        ]

    async def start(self) -> None:
        async with self._starting:
            names = {(venue.game.name, name) for venue, name, _ in self._standing}
            await self.bans.load()
            await restore_rooms(self.database, self.directory, names)
            await self.lobby.restore_teams()
            for venue, name, standing in self._standing:
                await self.directory.open_standing(venue, name, standing)
            self.directory.reserve_ids()
            self.pruning.start()
            self.ready = True

    async def stop(self) -> None:
        """The rooms are kept as they are with everyone in them, and the database closes last."""
        await self._starting.run(lambda: None)
        self.ready = False
        kept = self.checkpoints.stop()
        gone = self.gateway.close("stopping", "The server is stopping. Your place is saved.")
        self.directory.stop()
        self.lobby.stop()
        self.players.stop()
        self.pruning.stop()
        await gone
        await kept
        await self.database.close()

    def _is_awaited(self, player: Player) -> bool:
        return player in self.lobby.teams.of or bool(self.directory.seating(player.id))
