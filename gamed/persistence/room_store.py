"""One room's way to storage, and from there to those who listen. No tick waits for it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field, replace

from pydantic_core import to_json
from twisted.internet.defer import Deferred

from gamed.accounts.weights import Rules
from gamed.achievements import Achievement
from gamed.host import Json
from gamed.persistence.blueprints import Blueprints
from gamed.persistence.checkpoints import Checkpoints
from gamed.persistence.health import cannot_save
from gamed.persistence.results import SaveResult, Stored
from gamed.rooms.room import Room
from gamed.rooms.seams import IPlayerEvents
from protocols.messages import Achieved
from storage import boards, rooms
from storage.boards import Ranking
from storage.database import Database, Unavailable
from storage.fixtures import FixtureResult
from storage.matches import Match
from storage.write_queue import WriteQueue
from storage.writes import Advance, PostToBoard, SaveProfile, SetCounter


@dataclass(frozen=True)
class Stores:
    """What all the rooms' stores share. `unerased` hears of a stored result with names to erase."""

    wall: Callable[[], float]
    database: Database
    writes: WriteQueue
    checkpoints: Checkpoints
    blueprints: Blueprints
    unerased: list[Callable[[], None]] = field(default_factory=list)


class RoomStore:
    """A room's `Store`."""

    def __init__(self, stores: Stores, room: Room, events: IPlayerEvents) -> None:
        self._stores = stores
        self._room = room
        self._events = events

    def keep(self) -> None:
        self._stores.checkpoints.keep(self._room)

    def keep_step(self, step: object) -> None:
        self._stores.checkpoints.keep_steps(self._room, step)

    def keep_blueprint(self) -> None:
        self.keep()
        self._stores.blueprints.keep(self._room)

    def keep_result(
        self,
        match: Match,
        places: dict[int, str],
        log: str | None,
        recording: bytes | None,
        seal: str,
        fixture: FixtureResult | None,
        then: Callable[[Match], None],
    ) -> None:
        def stored(outcome: Stored) -> None:
            kept, ratings, decided = outcome
            self._events.match_ended(kept, ratings)
            then(kept)
            if decided:
                self._events.fixture_ended(decided)
            if cast.stale or cast.erased or not cast.whole:
                for listener in self._stores.unerased:
                    listener()

        cast = self._room.cast
        dated = replace(match, finished_at=self._stores.wall())
        rules = Rules.of(self._room.runtime.limits)
        result = SaveResult(dated, self._room.charter.key, log, recording, seal, places, rules)
        result = replace(result, cast=sorted(cast.people), whole_cast=cast.whole)
        result = replace(result, fixture=fixture, deal=self._room.charter.deal)
        if paired := self._room.charter.fixture:
            result = replace(result, delay_seconds=paired.delay_seconds)
        self._stores.checkpoints.keep_result(self._room, result, stored)

    def note_abort(self, leavers: list[int]) -> None:
        self._events.match_aborted(self._room.game.name, leavers)

    def save_profile(self, player: int, profile: Json) -> None:
        game = self._room.game.name
        self._events.profile_changed(player, game, profile)
        self._stores.writes.put(SaveProfile(player, game, to_json(profile).decode()))

    def advance(self, player: int, achievement: Achievement) -> None:
        def stored(answer: tuple[int, int]) -> None:
            before, progress = answer
            goal, level = achievement.goal(progress), achievement.level(progress)
            promoted = level > achievement.level(before)
            news = Achieved(game, name, achievement.title, progress, goal, level, promoted)
            self._events.advanced(player, news)

        game, name = self._room.game.name, achievement.name
        self._stores.writes.put((Advance(player, game, name), stored))

    def counters(self) -> Awaitable[dict[str, int]]:
        return self._stores.database.run(rooms.counters, self._room.charter.id)

    def set_counter(self, name: str, value: int) -> None:
        self._stores.writes.put(SetCounter(self._room.charter.id, name, value))

    def post(self, board: str, player: int, value: int) -> Awaitable[None]:
        stored: Deferred[None] = Deferred()
        write = PostToBoard(self._room.game.name, board, player, value, self._stores.wall())
        self._stores.writes.put((write, lambda _: stored.callback(None)))
        return stored

    async def ranking(self, board: str, player: int | None) -> Ranking:
        game = self._room.game.name
        try:
            return await self._stores.database.run(boards.ranking, game, board, player)
        except Unavailable:
            raise cannot_save() from None
