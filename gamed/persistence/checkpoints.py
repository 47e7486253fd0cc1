"""
Keeps the database up to date with the live rooms, so that a kill costs almost nothing.

A result goes in the same transaction as the next snapshot of its room, so the database never has a
result and also the match that is yet to end in it.
"""

from collections import Counter
from collections.abc import Callable
from math import inf

from pydantic_core import to_json
from twisted.internet.interfaces import IDelayedCall, IReactorTime

from gamed.persistence.results import SaveResult, Stored
from gamed.rooms import snapshot
from gamed.rooms.room import Room
from protocols.limits.budget import SECONDS_PER_BYTE_STORED
from storage.checkpoints import SaveCheckpoints
from storage.write_queue import WriteQueue

TURN_SECONDS = 0.1
SLICE_SECONDS = 0.002  # Of dumping, between two looks at the timers and sockets.
GATHER_SECONDS = 0.03  # The slices that come so soon after a turn share one transaction.
LEAST_SHARE, LONGEST_SLICE_SECONDS = 0.15, 0.03  # A slice that had to wait is longer.
# The running rooms take it in shifts to be written, each every 1.5 s. A transaction costs more than
# a room does, so the shifts are few.
SHIFTS, TURNS_PER_SHIFT = 5, 3
LONG_SHIFTS = 8 * SHIFTS  # For a room that is past its budget, and has reported no change.
# A room that keeps changing is dumped for at most this share of the time, besides its shift.
EAGER_SHARE, LONGEST_PAUSE_SECONDS = 0.01, 1.5
STEPS_PER_SNAPSHOT = 1000  # It bounds what a restore must catch up on.

_NO_NEW_PART = 1, b""  # One at 0 would replace the earlier ones.
_Awaited = tuple[SaveResult, Callable[[Stored], None]]


class Checkpoints:
    """
    Dumps the rooms that have changed. During a storage fault changes gather here, and only rooms
    with results are dumped. `removed` hear of checkpoints whose removal has been queued.
    `dumping` hear of a room just before all of it is dumped, inside its wall.
    """

    def __init__(self, clock: IReactorTime, writes: WriteQueue) -> None:
        self.removed: list[Callable[[list[int]], None]] = []
        self.dumping: list[Callable[[Room], None]] = []
        self._clock = clock
        self._writes = writes
        self._running: set[Room] = set()
        self._changed: dict[Room, list[object] | None] = {}  # Its steps, or None for all of it.
        self._due: dict[Room, None] = {}  # Those of them that are written in this turn.
        self._on_shift: set[Room] = set()  # Other steps leave the recording for later.
        self._paused_until: dict[Room, float] = {}
        self._gone: set[int] = set()
        self._steps_since_snapshot: Counter[Room] = Counter()
        self._results: dict[Room, list[_Awaited]] = {}
        self._turns = 0
        self._turned_at = -inf
        self._timer: IDelayedCall | None = None
        self._next_slice: IDelayedCall | None = None
        self._stopped = False

    def keep(self, room: Room) -> None:
        """All of it, or its end, is written at the next turn."""
        if not room.listed:  # A room that fails to open must leave its checkpoint as it was.
            return
        del self._steps_since_snapshot[room]
        self._running.discard(room)
        if not _is_worth_keeping(room):
            self._changed.pop(room, None)
            self._paused_until.pop(room, None)
            self._on_shift.discard(room)
            self._gone.add(room.charter.id)
            if room.audience.recorder:
                room.audience.recorder.forget_saved()
        else:
            self._changed[room] = None
            if room.clock.running:
                self._running.add(room)
        self._schedule()

    def keep_steps(self, room: Room, *steps: object) -> None:
        """They are written at the next turn, with the room's time."""
        if not room.listed:
            return
        self._steps_since_snapshot[room] += 1
        if self._steps_since_snapshot[room] > STEPS_PER_SNAPSHOT or not _is_worth_keeping(room):
            self.keep(room)
        elif (earlier := self._changed.setdefault(room, [])) is not None:
            earlier.extend(steps)
            self._schedule()

    def keep_result(self, room: Room, result: SaveResult, then: Callable[[Stored], None]) -> None:
        self.keep(room)
        self._results.setdefault(room, []).append((result, then))
        self._schedule_slice()

    def let_go(self, room: Room) -> None:
        """Writes all of the room now, however empty it is, and nothing of it afterwards."""
        self._running.discard(room)
        self._gone.discard(room.charter.id)
        del self._steps_since_snapshot[room]
        self._changed[room] = self._due[room] = None
        self._write(inf)
        self._paused_until.pop(room, None)

    def stop(self) -> None:
        """Writes the rooms as they are now. What happens to them afterwards is not kept."""
        for room in list(self._running):
            self.keep(room)
        self._due.update(dict.fromkeys(self._changed))
        self._write(inf)
        self._stopped = True
        for timer in (self._timer, self._next_slice):
            if timer and timer.active():
                timer.cancel()

    def _schedule(self) -> None:
        if (self._running or self._changed or self._gone) and not (self._timer or self._stopped):
            self._timer = self._clock.callLater(TURN_SECONDS, self._turn)

    def _schedule_slice(self) -> None:
        if not (self._stopped or (self._next_slice and self._next_slice.active())):
            self._next_slice = self._clock.callLater(0, self._slice, self._clock.seconds())

    def _turn(self) -> None:
        self._turns, self._turned_at = self._turns + 1, self._clock.seconds()
        shift, turn = divmod(self._turns, TURNS_PER_SHIFT)
        on_shift = [] if turn else [room for room in self._running if _is_on_shift(room, shift)]
        self._on_shift.update(on_shift)
        for room in on_shift:
            (self.keep_steps if room.game.stepwise else self.keep)(room)
        if not self._writes.fault:
            now = self._clock.seconds()
            eager = (room for room in self._changed if self._paused_until.get(room, now) <= now)
            self._due.update(dict.fromkeys([*on_shift, *eager]))
        self._timer = None
        self._slice(self._clock.seconds())
        self._schedule()

    def _slice(self, asked_at: float) -> None:
        now = self._clock.seconds()
        owed = min(LEAST_SHARE * (now - asked_at), LONGEST_SLICE_SECONDS)
        self._write(now + max(SLICE_SECONDS, owed))
        if self._due or self._results:
            self._schedule_slice()

    def _write(self, until: float) -> None:
        changes, results = SaveCheckpoints(), []
        while (self._results or self._due) and self._clock.seconds() <= until:
            room = next(iter(self._results or self._due))
            self._due.pop(room, None)
            if room in self._changed:
                self._dump(changes, room, self._changed.pop(room))
            results += self._results.pop(room, [])
        waiting = {room.charter.id for room in self._results}  # Each goes with its result.
        changes.gone.extend(self._gone - waiting)  # They are deleted before snapshots are written.
        self._gone &= waiting
        if changes.gone or changes.recordings or results:
            self._writes.gather(changes, *results)
        if results or not self._due or self._clock.seconds() > self._turned_at + GATHER_SECONDS:
            self._writes.put()
        for listener in self.removed if changes.gone else ():
            listener(changes.gone)

    def _dump(self, changes: SaveCheckpoints, room: Room, steps: list[object] | None) -> None:
        before, with_recording = room.cost.total, steps is None or room in self._on_shift
        self._on_shift.discard(room)
        with room.wall():
            for listener in self.dumping if steps is None else ():
                listener(room)
            room.cost.call(_add, changes, room, steps, with_recording)
        if steps is None and not (room.closed or room.game.stepwise):
            pause = min((room.cost.total - before) / EAGER_SHARE, LONGEST_PAUSE_SECONDS)
            self._paused_until[room] = self._clock.seconds() + pause


def _is_on_shift(room: Room, shift: int) -> bool:
    place = room.charter.id + shift
    return place % SHIFTS == 0 and (place % LONG_SHIFTS == 0 or room.cost.affords_ticks)


def _is_worth_keeping(room: Room) -> bool:
    """An empty standing or built room is made afresh, from its file or its blueprint."""
    remade = (room.charter.standing or room.deed) and not (room.people or room.hosting.barred)
    return not (room.closed or remade)


def _add(
    changes: SaveCheckpoints, room: Room, steps: list[object] | None, with_recording: bool
) -> None:
    number, recorder = room.charter.id, room.audience.recorder
    dump = to_json(snapshot.dump(room) if steps is None else [room.clock.seconds(), *steps])
    start, part = _NO_NEW_PART
    if with_recording:
        start, part = recorder.take_unsaved() if recorder else (0, b"")
    (changes.snapshots if steps is None else changes.steps).append((number, dump))
    changes.recordings.append((number, start, part))
    room.runtime.budget.add((len(dump) + len(part)) * SECONDS_PER_BYTE_STORED)
