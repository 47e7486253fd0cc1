"""
Keeps the database up to date with the live rooms, so that a kill costs almost nothing.

One batch is written at a time. A result goes in the same batch as the next snapshot of its room,
so the database never has a result and also the match that is yet to end in it.
"""

import json
from collections import Counter, deque
from collections.abc import Callable
from dataclasses import asdict

from pydantic_core import to_json
from twisted.internet.defer import Deferred, DeferredLock
from twisted.internet.interfaces import IDelayedCall, IReactorTime
from twisted.logger import Logger
from twisted.python.failure import Failure

from gamed import snapshot
from gamed.room import Room
from gamed.settings import Limits
from storage import checkpoints
from storage.checkpoints import Batch, Result, Stored
from storage.database import Database

TURN_SECONDS = 0.1
# The running rooms take it in shifts to be written, each every 1.5 s. A transaction costs more than
# a room does, so the shifts are few.
SHIFTS, TURNS_PER_SHIFT = 5, 3
STEPS_PER_SNAPSHOT = 1000  # It bounds what a restore must catch up on.

_Awaited = tuple[Result, Callable[[Stored], None]]

_log = Logger()


class Checkpoints:
    def __init__(self, clock: IReactorTime, limits: Limits, database: Database) -> None:
        self._clock = clock
        self._limits = limits
        self._database = database
        self._running: set[Room] = set()
        self._outdated: set[Room] = set()
        self._gone: set[int] = set()
        self._steps: dict[Room, list[object]] = {}
        self._steps_since_snapshot: Counter[Room] = Counter()
        self._results: deque[_Awaited] = deque()
        self._being_written: list[_Awaited] = []
        self._writing = DeferredLock()
        self._turns = 0
        self._timer: IDelayedCall | None = None
        self._stopped = False

    @property
    def unsaved(self) -> list[Result]:
        return [result for result, _ in (*self._being_written, *self._results)]

    def keep(self, room: Room) -> None:
        """All of it, or its end, is written at the next turn."""
        self._steps.pop(room, None)
        del self._steps_since_snapshot[room]
        self._running.discard(room)
        if not _is_worth_keeping(room):
            self._outdated.discard(room)
            self._gone.add(room.charter.id)
            if room.audience.recorder:
                room.audience.recorder.forget_saved()
        else:
            self._outdated.add(room)
            if room.clock.running:
                self._running.add(room)
        self._schedule()

    def keep_steps(self, room: Room, *steps: object) -> None:
        """They are written at the next turn, with the room's time."""
        self._steps_since_snapshot[room] += 1
        if self._steps_since_snapshot[room] > STEPS_PER_SNAPSHOT or not _is_worth_keeping(room):
            self.keep(room)
        elif room not in self._outdated:
            self._steps.setdefault(room, []).extend(steps)
            self._schedule()

    def keep_result(self, room: Room, result: Result, then: Callable[[Stored], None]) -> None:
        self.keep(room)
        if len(self._being_written) + len(self._results) >= self._limits.unsaved_results:
            log_lost(result, "unsaved_results is reached")
            return
        self._results.append((result, then))
        if self._timer:
            self._timer.reset(0)

    def stop(self) -> Deferred[None]:
        """Writes the rooms as they are now. What happens to them afterwards is not kept."""
        for room in list(self._running):
            self.keep(room)
        written = self._flush()
        self._stopped = True
        if self._timer:
            self._timer.cancel()
            self._timer = None
        return written

    @property
    def _behind(self) -> bool:
        return bool(self._outdated or self._steps or self._gone or self._results)

    def _schedule(self) -> None:
        if (self._running or self._behind) and not (self._timer or self._stopped):
            self._timer = self._clock.callLater(TURN_SECONDS, self._turn)

    def _turn(self) -> None:
        self._turns += 1
        shift, turn = divmod(self._turns, TURNS_PER_SHIFT)
        for room in [] if turn else list(self._running):
            if (room.charter.id + shift) % SHIFTS == 0:
                (self.keep_steps if room.game.stepwise else self.keep)(room)
        self._timer = None
        if self._behind and not self._writing.locked:
            self._flush()
        self._schedule()

    def _flush(self) -> Deferred[None]:
        batch = Batch()
        outdated, self._outdated = self._outdated, set()
        steps, self._steps = self._steps, {}
        for room in (*outdated, *steps):
            with room.contained():
                _add(batch, room, steps.get(room))
        batch.gone, self._gone = list(self._gone), set()
        awaited, self._results = list(self._results), deque()
        batch.results = [result for result, _ in awaited]
        self._being_written += awaited
        return self._writing.run(self._write, batch)

    async def _write(self, batch: Batch) -> None:
        outcomes: list[Stored | Exception]
        try:
            outcomes = await self._database.insist(checkpoints.save, batch)
        except Exception as error:
            _log.failure("Checkpoints could not be written")
            outcomes = [error] * len(batch.results)
        for outcome in outcomes:
            result, then = self._being_written.pop(0)
            if isinstance(outcome, Exception):
                _log.failure("A result could not be stored", Failure(outcome))
                log_lost(result, "it could not be stored")
            else:
                then(outcome)


def log_lost(result: Result, why: str) -> None:
    match = json.dumps(asdict(result.match), default=repr)
    _log.error("A result is lost, because {why}: {match}", why=why, match=match)


def _is_worth_keeping(room: Room) -> bool:
    """An empty standing or built room is made afresh, from its file or its blueprint."""
    return not room.closed and bool(room.people or not (room.charter.standing or room.deed))


def _add(batch: Batch, room: Room, steps: list[object] | None) -> None:
    number, recorder = room.charter.id, room.audience.recorder
    if steps is None:
        batch.snapshots.append((number, to_json(snapshot.dump(room))))
    else:
        batch.steps.append((number, to_json([room.clock.seconds(), *steps])))
    batch.recordings.append((number, *(recorder.take_unsaved() if recorder else (0, b""))))
