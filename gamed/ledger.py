"""Stores what rooms report, and tells the players concerned. No tick waits for it."""

from collections.abc import Callable

from gamed.achievements import Achievement
from gamed.game import Json
from gamed.players import Players
from protocols.messages import Achieved
from protocols.vocabulary import Packet
from storage import achievements, matches, players
from storage.database import Database, log_lost_write


class Ledger:
    def __init__(self, database: Database, players: Players, wall: Callable[[], float]) -> None:
        self._database = database
        self._online = players.online
        self._wall = wall

    def save_profile(self, player: int, game: str, profile: Json) -> None:
        if online := self._online.get(player):
            online.profiles[game] = profile
        self._database.write(players.save_profile, player, game, profile)

    def advance(self, player: int, game: str, achievement: Achievement) -> None:
        def tell(progress: int) -> None:
            if (online := self._online.get(player)) and online.connection:
                news = Achieved(
                    game,
                    achievement.name,
                    achievement.title,
                    progress,
                    achievement.goal(progress),
                    achievement.level(progress),
                    promoted=progress in achievement.levels,
                )
                online.connection.send(Packet(news))

        stored = self._database.run(achievements.advance, player, game, achievement.name)
        stored.addCallbacks(tell, log_lost_write)

    def record_match(
        self,
        game: str,
        room: int,
        key: str,
        scores: list[matches.ScoreRow],
        winner: str | None,
        log: str | None,
    ) -> None:
        match = matches.Match(game, room, self._wall(), scores, winner)
        self._database.write(matches.record, match, key, log)
