"""Stores what rooms report, and tells the players concerned. No tick waits for it."""

from collections.abc import Callable

from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import LoopingCall

from gamed.achievements import Achievement
from gamed.game import Json
from gamed.players import Player, Players
from gamed.ratings import rerate
from gamed.settings import Limits
from protocols.messages import Achieved
from storage import achievements, matches, players, recordings
from storage.database import Database, log_lost_write
from storage.matches import Match
from storage.ratings import Rating

PRUNE_SECONDS = 600


class Ledger:
    def __init__(
        self,
        clock: IReactorTime,
        wall: Callable[[], float],
        limits: Limits,
        database: Database,
        players: Players,
        rerated: Callable[[Player], None],
    ) -> None:
        self.wall = wall
        self._limits = limits
        self._database = database
        self._online = players.online
        self._rerated = rerated
        self._pruning = LoopingCall(self._prune)
        self._pruning.clock = clock

    def start(self) -> None:
        self._pruning.start(PRUNE_SECONDS)

    def stop(self) -> None:
        if self._pruning.running:
            self._pruning.stop()

    def save_profile(self, player: int, game: str, profile: Json) -> None:
        if online := self._online.get(player):
            online.profiles[game] = profile
        self._database.write(players.save_profile, player, game, profile)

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

        stored = self._database.run(achievements.advance, player, game, achievement.name)
        stored.addCallbacks(tell, log_lost_write)

    def record_match(
        self,
        match: Match,
        room_key: str,
        log: str | None,
        recording: bytes | None,
        then: Callable[[Match], None],
    ) -> None:
        def tell(outcome: tuple[Match, dict[int, Rating]]) -> None:
            stored, ratings = outcome
            for player, rating in ratings.items():
                if online := self._online.get(player):
                    online.ratings[match.game] = rating
                    self._rerated(online)
            then(stored)

        rater = rerate if match.rated else None
        storing = self._database.run(matches.record, match, room_key, log, recording, rater)
        storing.addCallbacks(tell, log_lost_write)

    def _prune(self) -> None:
        oldest = self.wall() - self._limits.replay_days * 86_400
        self._database.write(recordings.prune, oldest, self._limits.replay_store_bytes)
