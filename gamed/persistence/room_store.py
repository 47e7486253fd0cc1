"""Stores what rooms report, and tells the players concerned. No tick waits for it."""

from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from pydantic_core import to_json
from twisted.internet.interfaces import IReactorTime

from gamed.accounts.players import Player, Players
from gamed.achievements import Achievement
from gamed.game import Json
from gamed.persistence.blueprints import Blueprints
from gamed.persistence.results import SaveResult, Stored
from protocols.messages import Achieved
from storage import rooms
from storage.database import Database
from storage.matches import Match
from storage.write_queue import WriteQueue
from storage.writes import Advance, SaveProfile, SetCounter

if TYPE_CHECKING:
    from gamed.persistence.checkpoints import Checkpoints
    from gamed.rooms.room import Room


class Ledger:
    def __init__(
        self,
        clock: IReactorTime,
        wall: Callable[[], float],
        database: Database,
        writes: WriteQueue,
        checkpoints: "Checkpoints",
        players: Players,
        rerated: Callable[[Player], None],
    ) -> None:
        self.wall = wall
        self.checkpoints = checkpoints
        self.blueprints = Blueprints(clock, wall, database, writes)
        self._writes = writes
        self._database = database
        self._online = players.online
        self._rerated = rerated

    def save_profile(self, player: int, game: str, profile: Json) -> None:
        if online := self._online.get(player):
            online.profiles[game] = profile
        self._writes.put(SaveProfile(player, game, to_json(profile).decode()))

    def counters(self, room: int) -> Awaitable[dict[str, int]]:
        return self._database.run(rooms.counters, room)

    def set_counter(self, room: int, name: str, value: int) -> None:
        self._writes.put(SetCounter(room, name, value))

    def advance(self, player: int, game: str, achievement: Achievement) -> None:
        def tell(answer: tuple[int, int]) -> None:
            before, progress = answer
            if online := self._online.get(player):
                news = Achieved(
                    game,
                    achievement.name,
                    achievement.title,
                    progress,
                    achievement.goal(progress),
                    achievement.level(progress),
                    promoted=achievement.level(progress) > achievement.level(before),
                )
                online.send(news)

        self._writes.put((Advance(player, game, achievement.name), tell))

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

        result = SaveResult(match, room.charter.key, log, recording)
        self.checkpoints.keep_result(room, result, tell)
