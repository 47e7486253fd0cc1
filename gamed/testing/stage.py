"""What one room needs around it when there is no daemon: time, a folder, storage and a way in."""

import shutil
import weakref
from collections.abc import Awaitable, Callable, Mapping
from functools import partial
from math import inf
from pathlib import Path
from random import Random
from tempfile import mkdtemp
from typing import Any

from twisted.internet.defer import Deferred
from twisted.internet.task import deferLater
from twisted.python.failure import Failure

from gamed.game import IGame
from gamed.host import Host, T
from gamed.limits import Limits
from gamed.rooms.admission import Admission
from gamed.rooms.drain import Drain
from gamed.rooms.games import options_of
from gamed.rooms.handle import LocalHandle
from gamed.rooms.index import RoomIndex
from gamed.rooms.load_gauge import LoadGauge
from gamed.rooms.room import Room, Runtime
from gamed.rooms.ticker import Timings
from gamed.table import Charter
from gamed.testing.clock import ExactClock
from gamed.testing.room import IdleTicker, StagedRoom
from gamed.testing.store import MemoryStore
from gamed.validation import validate
from protocols.limits.budget import NOBODY, Budget
from protocols.refusal import Refusal

EPOCH = 1_800_000_000  # What `Host.wall` reads at first: 15 January 2027, 08:00 UTC.
SLACK_SECONDS = 1e-6  # Twenty times 0.05 s should come to a second.


class Stage:
    """
    The surroundings of one `room`. Each method returns when all that follows at once has happened,
    and raises whatever the game has raised meanwhile. The data folder is a temporary one, which
    starts as a copy of `data`.
    """

    room: StagedRoom

    def __init__(self, game: IGame, settings: Mapping[str, object], data: Path | None) -> None:
        folder = Path(mkdtemp(prefix="gamed-"))
        weakref.finalize(self, shutil.rmtree, folder, ignore_errors=True)
        if data:
            shutil.copytree(data, folder, dirs_exist_ok=True)
        self.clock = clock = ExactClock()
        checked = validate(game.settings, settings, f"{game.name} settings")
        host = Host(folder, checked, self._offload, lambda: EPOCH + clock.seconds())
        self.store = MemoryStore(clock, host.wall)
        self.runtime = _runtime(game, host, clock, self.store)
        self._ticks = 0

    @property
    def handle(self) -> LocalHandle:
        assert not self.room.closed, "The room has closed, since its game raised an exception."
        return LocalHandle(self.room)

    def open(
        self, kind: type[StagedRoom], charter: Charter, values: Mapping[str, str], seed: int
    ) -> None:
        game = self.runtime.game
        self.room = room = kind(self.runtime, charter, Random(seed), NOBODY)
        room.logic = self._await(game.create(room.table, options_of(game, values)))
        if max(charter.bots, sum(map(len, charter.sides))) > room.logic.capacity:
            raise Refusal("room_full", f"That room seats at most {room.logic.capacity}.")
        self.put_on(room)

    def read_back(self, read: Callable[..., Room]) -> StagedRoom:
        """A new room, which `snapshot.read` or `snapshot.restore` makes of the checkpoint."""
        room = read(self.runtime, *self.store.checkpoint(self.room), deed=None, kind=StagedRoom)
        assert isinstance(room, StagedRoom)
        return room

    def put_on(self, room: StagedRoom) -> None:
        """Makes it the stage's room, if it is not yet, and settles it."""
        self.room, room.listed = room, True
        with room.wall():
            room.settle()
        self.catch_up()

    def wait_for(self, work: Awaitable[T]) -> T:
        try:
            return self._await(work)
        finally:
            self.catch_up()

    def catch_up(self) -> None:
        self.clock.go_to(self.clock.seconds())
        fault, self.room.wall.fault = self.room.wall.fault, None
        if isinstance(fault, Refusal):  # It must not pass for an answer to a command.
            raise AssertionError("The game raised Refusal where nothing can be refused.") from fault
        if fault:
            raise fault
        if not self.room.closed:
            self.store.write(self.room)

    def advance(self, seconds: float) -> None:
        """Stops at each deadline and each tick. Of two that fall together, the tick is second."""
        end = self.clock.seconds() + seconds
        while (due := min(self.clock.next_timer, self._next_tick)) <= end + SLACK_SECONDS:
            self.clock.go_to(due)
            if self._next_tick <= self.clock.seconds():
                self._ticks += 1
                self.room.step()
            self.catch_up()
        self.clock.go_to(end)

    @property
    def _next_tick(self) -> float:
        period, clock = self.runtime.game.tick_seconds, self.room.clock
        if not (period and clock.running):
            return inf
        return self.clock.seconds() - clock.seconds() + round((self._ticks + 1) * period, 9)

    def _offload(self, work: Callable[..., T], /, *args: Any, **kwargs: Any) -> Awaitable[T]:
        return deferLater(self.clock, 0, partial(work, *args, **kwargs))

    def _await(self, work: Awaitable[T]) -> T:
        async def awaited() -> T:
            return await work

        outcomes: list[T | Failure] = []
        Deferred.fromCoroutine(awaited()).addBoth(outcomes.append)
        self.clock.go_to(self.clock.seconds())
        assert outcomes, "The game awaits something that needs a reactor. Use `host.offload`."
        if isinstance(outcome := outcomes[0], Failure):
            outcome.raiseException()
        return outcome


def _runtime(game: IGame, host: Host, clock: ExactClock, store: MemoryStore) -> Runtime:
    """Work takes no time on this clock, so no room is ever past its budget."""
    limits = Limits(abort_seconds=0)  # Or a quick win in a test would have no winner.
    budget = Budget(clock, limits, clock.seconds)
    drain = Drain(clock, RoomIndex(lambda room, player: None))
    load = LoadGauge(clock, limits, budget)
    admission = Admission(drain, load, store, check_voice=lambda player: None)
    ticker = IdleTicker(clock, game, budget, Timings(clock, load.tick_began))
    return Runtime(
        game,
        host,
        clock,
        limits,
        budget,
        admission,
        ticker,
        lambda _: store,
        lambda _: store.keep(),
    )
