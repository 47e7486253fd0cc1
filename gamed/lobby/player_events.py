"""Passes what rooms do to players on to those who are logged in, and to the lobby."""

from collections.abc import Callable

from zope.interface import implementer

from gamed.accounts.players import Player, Players
from gamed.host import Json
from gamed.lobby.aborts import Aborts
from gamed.rooms.seams import IPlayerEvents
from protocols.lobby import Notice
from protocols.messages import Achieved
from storage.fixtures import FixtureResult
from storage.matches import Match
from storage.ratings import Rating


@implementer(IPlayerEvents)
class PlayerEvents:
    """The one `IPlayerEvents`. `decided` hear of each fixture's result, once it is stored."""

    def __init__(self, players: Players, aborts: Aborts, rerated: Callable[[Player], None]) -> None:
        self.decided: list[Callable[[FixtureResult], None]] = []
        self._online = players.online
        self._aborts = aborts
        self._rerated = rerated

    def profile_changed(self, player: int, game: str, profile: Json) -> None:
        if online := self._online.get(player):
            online.profiles[game] = profile

    def advanced(self, player: int, news: Achieved) -> None:
        if online := self._online.get(player):
            online.send(news)

    def match_aborted(self, game: str, leavers: list[int]) -> None:
        online = [self._online[player] for player in leavers if player in self._online]
        self._aborts.note(online, game)
        for player in online:
            wait = self._aborts.wait(player)
            cost = f"You can play again in {wait} s." if wait else "Doing that often means a wait."
            player.send(Notice("aborted", f"You aborted the match, so it is unrated. {cost}"))

    def match_ended(self, match: Match, ratings: dict[int, Rating]) -> None:
        for player, rating in ratings.items():
            if online := self._online.get(player):
                online.ratings[match.game] = rating
                self._rerated(online)

    def fixture_ended(self, result: FixtureResult) -> None:
        for listener in self.decided:
            listener(result)
