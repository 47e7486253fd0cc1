"""The daemon without its sockets: players, rooms and games, assembled in one place."""

from collections.abc import Callable, Mapping
from random import Random

from twisted.internet.interfaces import IReactorTime

from gamed.directory import Directory
from gamed.game import Host, IGame, Offload
from gamed.ledger import Ledger
from gamed.players import Players
from gamed.room import Venue
from gamed.session import Reception
from gamed.settings import Settings
from gamed.ticker import Lateness, Ticker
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
        self.games = games
        self.database = database
        self.lateness = Lateness(clock)
        self.directory = directory = Directory(clock, limits, database, random)
        self.players = Players(clock, wall, limits, database, directory.seating)
        self.gateway = Gateway(
            clock, limits, Reception(clock, limits, self.players, directory).receive
        )
        ledger = Ledger(database, self.players, wall)
        for name, game in games.items():
            host = Host(settings.data, database, settings.games[name], offload)
            ticker = Ticker(clock, game, self.lateness)
            directory.venues[name] = Venue(
                game, host, clock, limits, ledger, ticker, directory.room_changed
            )
        self._standing = [
            (venue, name, standing)
            for venue in directory.venues.values()
            for name, standing in venue.game.standing_rooms(venue.host).items()
        ]

    async def start(self) -> None:
        for venue, name, standing in self._standing:
            await self.directory.open_standing(venue, name, standing)
        self.ready = True

    async def stop(self) -> None:
        """Clients go first, because what their going writes must reach the database."""
        self.ready = False
        gone = self.gateway.close("stopping", "The server is stopping.")
        self.directory.stop()
        self.players.stop()
        await gone
        await self.database.close()
