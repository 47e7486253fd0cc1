"""Stores what rooms report, and tells the players concerned. No tick waits for it."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from twisted.internet.interfaces import IReactorTime

from gamed.achievements import Achievement
from gamed.building.blueprints import Blueprints
from gamed.game import Json
from gamed.players import Player, Players
from gamed.ratings import rerate
from protocols.messages import Achieved
from storage import achievements, players, rooms
from storage.checkpoints import Result, Stored
from storage.database import Database
from storage.matches import Match

if TYPE_CHECKING:
    from gamed.checkpoints import Checkpoints
    from gamed.room import Room


class Ledger:
    def __init__(
        self,
        clock: IReactorTime,
        wall: Callable[[], float],
        database: Database,
        checkpoints: "Checkpoints",
        players: Players,
        rerated: Callable[[Player], None],
    ) -> None:
        self.wall = wall
        self.checkpoints = checkpoints
        self.blueprints = Blueprints(clock, wall, database)
        self._database = database
        self._online = players.online
        self._rerated = rerated

    def save_profile(self, player: int, game: str, profile: Json) -> None:
        if online := self._online.get(player):
            online.profiles[game] = profile
        self._database.write(players.save_profile, player, game, profile)

    def counters(self, room: int) -> Awaitable[dict[str, int]]:
        return self._database.run(rooms.counters, room)

    def set_counter(self, room: int, name: str, value: int) -> None:
        self._database.write(rooms.set_counter, room, name, value)

    def advance(self, player: int, game: str, achievement: Achievement) -> None:
        def tell(progress: int) -> None:
            if online := self._online.get(player):
                news = Achieved(
                    game,
                    achievement.name,
                    achievement.title,
                    progress,
                    achievement.goal(progress),
                    achievement.level(progress),
                    promoted=progress in achievement.levels,
                )
                online.send(news)

        self._database.write_then(tell, achievements.advance, player, game, achievement.name)

    def record_match(
        self,
        room: "Room",
        match: Match,
        log: str | None,
        recording: bytes | None,
        then: Callable[[Match], None],
    ) -> None:
        def tell(outcome: Stored) -> None:
            stored, ratings = outcome
            for player, rating in ratings.items():
                if online := self._online.get(player):
                    online.ratings[match.game] = rating
                    self._rerated(online)
            then(stored)

        result = Result(match, room.charter.key, log, recording, rerate if match.rated else None)
        self.checkpoints.keep_result(room, result, tell)
