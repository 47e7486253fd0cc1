"""A room's storage, in memory."""

import json
from collections import Counter, defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Any

from pydantic_core import to_json
from twisted.internet.interfaces import IReactorTime
from twisted.internet.task import deferLater

from gamed.achievements import Achievement
from gamed.host import Json
from gamed.rooms import snapshot
from gamed.rooms.room import Room
from storage.boards import SHOWN, Place, Ranking
from storage.fixtures import FixtureResult
from storage.matches import Match


class MemoryStore:
    """
    A `Store` that is never full. As in the daemon, all that it keeps goes through JSON, and its
    answers come later. `names` and `profiles` are by player.
    """

    def __init__(self, clock: IReactorTime, wall: Callable[[], float]) -> None:
        self.names: dict[int, str] = {}
        self.profiles: dict[int, Json] = {}
        self.achievements: dict[int, Counter[str]] = defaultdict(Counter)
        self.results: list[Match] = []
        self.recording: bytes | None = None  # The last result's.
        self._clock = clock
        self._wall = wall
        self._boards: dict[str, dict[int, int]] = defaultdict(dict)
        self._unwritten: list[object] | None = None  # Steps, or None for all of the room.
        self._dump = b""
        self._later: list[bytes] = []

    def write(self, room: Room) -> None:
        """Writes what the room has asked to keep."""
        if self._unwritten is None:
            self._dump, self._later = to_json(snapshot.dump(room)), []
        elif self._unwritten:
            self._later.append(to_json([room.clock.seconds(), *self._unwritten]))
        self._unwritten = []

    def checkpoint(self, room: Room) -> tuple[Json, list[list[Any]], bytes]:
        """The dump, the steps since and the recording that a kill would leave, at best."""
        if not room.game.stepwise:
            self.keep()
        self.write(room)
        recording = b""
        if recorder := room.audience.recorder:
            recorder.forget_saved()
            _, recording = recorder.take_unsaved()
        later = [*map(json.loads, self._later), [room.clock.seconds()]]
        return json.loads(self._dump), later, recording

    def keep(self) -> None:
        self._unwritten = None

    def keep_step(self, step: object) -> None:
        if self._unwritten is not None:
            self._unwritten.append(step)

    def keep_blueprint(self) -> None:
        self.keep()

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
        number = len(self.results) + 1
        stored = replace(match, id=number, finished_at=self._wall(), replay=bool(recording))
        self.results.append(stored)
        self.recording = recording
        self.keep()
        self._clock.callLater(0, then, stored)

    def note_abort(self, leavers: list[int]) -> None:
        pass  # Only the lobby holds it against them.

    def save_profile(self, player: int, profile: Json) -> None:
        self.profiles[player] = json.loads(to_json(profile))

    def advance(self, player: int, achievement: Achievement) -> None:
        self.achievements[player][achievement.name] += 1

    def counters(self) -> Awaitable[dict[str, int]]:
        return deferLater(self._clock, 0, lambda: {})

    def set_counter(self, name: str, value: int) -> None:
        pass  # Only a standing room has any.

    def post(self, board: str, player: int, value: int) -> Awaitable[None]:
        self._boards[board].setdefault(player, value)
        return deferLater(self._clock, 0, lambda: None)

    def ranking(self, board: str, player: int | None) -> Awaitable[Ranking]:
        values = self._boards[board]
        places = {
            one: Place(1 + sum(other < value for other in values.values()), self.names[one], value)
            for one, value in sorted(values.items(), key=lambda entry: entry[1])
        }
        ranking = Ranking(len(places), [*places.values()][:SHOWN], places.get(player or 0))
        return deferLater(self._clock, 0, lambda: ranking)

    def check_write(self) -> None:
        pass

    check_growth = check_result = check_write
