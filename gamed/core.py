"""The daemon without its sockets: players, rooms and games, assembled in one place."""

from collections.abc import Callable, Mapping
from random import Random

from twisted.internet.interfaces import IReactorTime

from gamed.accounts import Accounts
from gamed.directory import Directory
from gamed.game import Host, IGame, Offload
from gamed.ledger import Ledger
from gamed.lobby.lobby import Lobby
from gamed.players import Player, Players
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
        self.lobby = lobby = Lobby(clock, limits, database, directory)
        self.players = players = Players(clock, limits, self._is_awaited)
        self.accounts = accounts = Accounts(clock, wall, limits, database, offload, players)
        reception = Reception(clock, limits, players, accounts, directory, lobby)
        self.gateway = Gateway(clock, limits, reception.receive)
        self._ledger = ledger = Ledger(clock, wall, limits, database, players, lobby.player_changed)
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
        self._ledger.start()
        self.ready = True

    async def stop(self) -> None:
        """Clients go first, because what their going writes must reach the database."""
        self.ready = False
        gone = self.gateway.close("stopping", "The server is stopping.")
        self.directory.stop()
        self.lobby.stop()
        self.players.stop()
        self._ledger.stop()
        await gone
        await self.database.close()

    def _is_awaited(self, player: Player) -> bool:
        return player in self.lobby.teams.of or bool(self.directory.seating(player.id))
