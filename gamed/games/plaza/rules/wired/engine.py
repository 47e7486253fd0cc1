"""
Runs a room's rules.

A trigger and its conditions are judged when the event happens. Effects wait for the start of a
tick, so rules that set each other off advance a step at a time, and never recurse.
"""

from bisect import insort
from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.furniture import Item
from gamed.games.plaza.rules.wired.behaviour import BEHAVIOURS, Condition, Effect, Stage, Trigger
from gamed.games.plaza.rules.wired.checks import CATALOGUE
from gamed.games.plaza.rules.wired.rule import BOX, Step

# For each tick. Past the first, triggers are ignored; past the second, effects run late.
CHECKS_BUDGET = 3000
EFFECTS_BUDGET = 120
MOST_WAITING = 500

_CONDITION_COST = 10  # Besides its items.


@dataclass
class Waiting:
    """An effect, as its place in a box's rule."""

    tick: int
    box: int
    effect: int
    actor: int | None


@dataclass
class Agenda:
    waiting: list[Waiting] = field(default_factory=list)  # Soonest first.
    checks: int = 0
    overloaded: bool = False


class Circuit:
    """A box's rule, ready to run."""

    def __init__(self, stage: Stage, box: Item) -> None:
        def made(step: Step) -> Any:
            return BEHAVIOURS[step.kind](stage, step)

        assert box.rule
        self.box = box
        self.trigger: Trigger = made(box.rule.trigger)
        self.conditions: list[Condition] = [*map(made, box.rule.conditions)]
        self.effects: list[Effect] = [*map(made, box.rule.effects)]
        self.cost = len(self.effects) + sum(
            _CONDITION_COST + len(step.items) for step in box.rule.conditions
        )

    @property
    def channels(self) -> list[tuple[type, int | None]]:
        items = self.trigger.step.items if self.trigger.takes_items else [None]
        return [(self.trigger.event, item) for item in items]


class Wired:
    def __init__(self, stage: Stage, agenda: Agenda) -> None:
        self._stage = stage
        self._world = world = stage.world
        self._agenda = agenda
        self._circuits: dict[int, Circuit] = {}
        self._listening: defaultdict[tuple[type, int | None], list[Circuit]] = defaultdict(list)
        for box in world.of_kind(BOX):
            self._connect(box)
        for kind in {kind.event for kind in CATALOGUE if issubclass(kind, Trigger)}:
            world.subscribe(kind, self._hear)
        world.subscribe(events.TickBegan, self._run_effects)
        world.subscribe(events.Placed, self._placed)
        world.subscribe(events.Removed, lambda event: self._disconnect(event.item))

    def _placed(self, event: events.Placed) -> None:
        self._disconnect(event.item)
        self._connect(event.item)

    def _connect(self, box: Item) -> None:
        if box.rule:
            circuit = self._circuits[box.id] = Circuit(self._stage, box)
            for channel in circuit.channels:
                insort(self._listening[channel], circuit, key=lambda other: other.box.id)

    def _disconnect(self, box: Item) -> None:
        if circuit := self._circuits.pop(box.id, None):
            for channel in circuit.channels:
                self._listening[channel].remove(circuit)
                if not self._listening[channel]:
                    del self._listening[channel]
            self._agenda.waiting = [w for w in self._agenda.waiting if w.box != box.id]

    def _hear(self, event: object) -> None:
        item: Item | None = getattr(event, "item", None)
        for circuit in self._listening.get((type(event), item.id if item else None), ()):
            if not self._afford(1):
                return
            if circuit.trigger.fires(event) and self._afford(circuit.cost):
                self._fire(circuit, event)

    def _fire(self, circuit: Circuit, event: object) -> None:
        actor, waiting = circuit.trigger.actor(event), self._agenda.waiting
        if any(check.holds(actor) == check.step.negated for check in circuit.conditions):
            return
        if len(waiting) + len(circuit.effects) > MOST_WAITING:
            self._overload()
            return
        self._world.publish(events.Fired(circuit.box))
        for number, effect in enumerate(circuit.effects):
            due = self._world.state.ticks + 1 + effect.step.delay_ticks
            job = Waiting(due, circuit.box.id, number, actor.id if actor else None)
            insort(waiting, job, key=lambda other: other.tick)

    def _afford(self, cost: int) -> bool:
        self._agenda.checks += cost
        if self._agenda.checks > CHECKS_BUDGET:
            self._overload()
        return self._agenda.checks <= CHECKS_BUDGET

    def _run_effects(self, _: events.TickBegan) -> None:
        world, agenda, spent = self._world, self._agenda, 0
        agenda.checks, agenda.overloaded = 0, False
        while agenda.waiting and (job := agenda.waiting[0]).tick <= world.state.ticks:
            effect = self._circuits[job.box].effects[job.effect]
            actor = None if job.actor is None else world.avatars.get(job.actor)
            cost = max(1, effect.cost(actor))
            if spent and spent + cost > EFFECTS_BUDGET:
                if job.tick < world.state.ticks:  # Running one tick late is no cause for alarm.
                    self._overload()
                return
            spent += cost
            del agenda.waiting[0]
            if actor or job.actor is None or not effect.needs_actor:
                effect.run(actor)

    def _overload(self) -> None:
        if not self._agenda.overloaded:
            self._agenda.overloaded = True
            self._world.publish(events.Overloaded())
