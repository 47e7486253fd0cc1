"""Two rooms that are treated alike, except that one of them keeps being dumped and restored."""

from collections.abc import Callable
from contextlib import suppress
from random import Random

from pydantic_core import to_jsonable_python

from gamed.audience import SPECTATOR
from gamed.rooms import snapshot
from gamed.testing.checks.finding import Finding, differences, in_any_order
from gamed.testing.checks.room import CheckedRoom, fingerprint
from gamed.testing.checks.showing import check_shown
from gamed.testing.room import StagedRoom
from gamed.testing.table import MemoryTable, Setup
from protocols.refusal import Refusal
from protocols.vocabulary import encode

UNTICKED_SECONDS = 0.5  # A step, in a game that has no tick.

_OWN_CHANCE = (
    "Take chance from `table.random`, or a bot's `self.random`, and time from `table.now`. Keep"
    " nothing that changes in a module, a class or the `Game`."
)
_WHOLE_DUMP = (
    "Keep all that matters in what `dump` gives, and let `restore` take it back unchanged, with no"
    " new deadline and no draw."
)
_EACH_CHANGE = (
    "A `stepwise` game must call `table.keep` or `table.keep_step` at each change. `catch_up` must"
    " repeat the steps, and set again the deadlines that they set."
)


class Divergence(Finding):
    """The twins differ, which may be a restore's doing."""


class Twins:
    """
    The `unbroken` table and the `restored` one, each with a spectator. They must stay the same.
    Restores come often at first and then more seldom, so that slow bots get to play.
    """

    def __init__(self, setup: Setup, restoring: bool) -> None:
        self.step_seconds = setup.game.tick_seconds or UNTICKED_SECONDS
        self.steps = self.restores = 0
        self.unbroken, self.restored = MemoryTable(setup, CheckedRoom), MemoryTable(setup)
        assert isinstance(self.unbroken.stage.room, CheckedRoom)
        self.room = self.unbroken.stage.room
        self._fate = Random(setup.seed)
        self._restoring = restoring
        self._restore_at = 2
        self._last_restore: tuple[float, str] | None = None  # When, and what it asks of a game.
        self._spectator = self.unbroken.watch()
        self.restored.watch()
        self._sent_at: list[float] = []

    def both(self, act: Callable[[MemoryTable], object]) -> None:
        for table in (self.unbroken, self.restored):
            with suppress(Refusal):
                act(table)
        if self._spectator.events:
            self._spectator.events.clear()
            self._sent_at.append(self.unbroken.now)

    def step(self) -> None:
        self.steps += 1
        self.both(lambda table: table.advance(self.step_seconds))
        seats = list(self.room.seats)
        self._compare([SPECTATOR, *self._fate.sample(seats, min(1, len(seats)))])
        if self.steps >= self._restore_at:
            self._restore_at = self.steps + self._fate.randint(1, 3 + self.steps // 3)
            self.restore()

    def restore(self) -> None:
        """As when a cluster moves a room: nobody drops, and the inputs that wait go with it."""
        if not self._restoring:
            return
        stage = self.restored.stage
        old, from_steps = stage.room, stage.room.game.stepwise and self._fate.random() < 0.7
        if not from_steps:
            stage.store.keep()
        self._last_restore = self.unbroken.now, _EACH_CHANGE if from_steps else _WHOLE_DUMP
        try:
            new = stage.read_back(snapshot.read)
        except Exception as error:
            cause = "The room cannot be dumped and restored, so a restart would lose it."
            evidence = f"{type(error).__name__}: {error}".splitlines()[:3]
            raise Finding(cause, evidence, self._last_restore[1]) from error
        if from_steps:  # Steps hold what was drawn, and not the source.
            new.random.setstate(old.random.getstate())
        _hand_over(old, new)
        stage.put_on(new)
        self.room.renew_bots()
        self.unbroken.stage.put_on(self.room)
        self.restores += 1
        self._compare([])  # A view may rightly wait for the next tick.

    def check_spectator(self) -> None:
        check_shown(self.room, "spectators", self.room.changes, self._sent_at)

    def _compare(self, viewers: list[int]) -> None:
        one, other = (_observed(table, viewers) for table in (self.unbroken, self.restored))
        if one == other:
            return
        one, other = to_jsonable_python(one), to_jsonable_python(other)
        if in_any_order(one["dump()"]) == in_any_order(other["dump()"]):
            del one["dump()"], other["dump()"]
        if one == other:
            return
        if self._last_restore is None:
            evidence = differences(one, other, "in one", "in the other")
            raise Finding("Two rooms with the same seed played differently.", evidence, _OWN_CHANCE)
        at, mend = self._last_restore
        evidence = differences(one, other, "in the twin", "in the restored room")
        cause = f"A room that was restored at {at:.2f} s did not go on as its twin did."
        raise Divergence(cause, evidence, mend)


def _hand_over(old: StagedRoom, new: StagedRoom) -> None:
    """Gives the new room what a checkpoint lacks."""
    new.match.recall(old.match.memory(), old.match.result)
    for seat, inputs in old.inputs.items():
        for payload in inputs.take():
            new.inputs_of(new.seats[seat]).add(payload)
    for member in old.let_go():
        new.audience.members[member.visit] = member
    for seat in new.seats:  # Any seat might be a person's, who is now sent their view.
        for event in new.whole_view(seat):
            encode(event)


def _observed(table: MemoryTable, viewers: list[int]) -> dict[str, object]:
    room, result = table.stage.room, table.result
    observed: dict[str, object] = {"dump()": room.logic.dump()}
    for seat in viewers:
        observed[f"view({f'seat {seat}' if seat else None})"] = room.view(seat)
    return observed | {"result": result, "table.random": fingerprint(room.random)}
