"""
One tick. What happens every tick is compiled, and what is rare or needs chance is plain Python.

`client/sim/` repeats the motion, and shared vectors hold the two together.
"""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from gamed.games.endgame.rules import booleits, lives, pickups, pilots, rocks
from gamed.games.endgame.rules.columns import Ints
from gamed.games.endgame.rules.events import Event
from gamed.games.endgame.rules.native import Record, entry, native
from gamed.games.endgame.rules.terms import DT, LAG_TICKS, PILOTS
from gamed.games.endgame.rules.vector import get, minus, moved, put, unit
from gamed.games.endgame.rules.world import World


class Controls(NamedTuple):
    """What a pilot does in one tick. An aim may have any length; with none, it stays as it was."""

    keys: int = 0
    x: int = 0
    y: int = 0
    z: int = 0
    speed: int = 0
    lag: int = 0


Row = tuple[int, int, int, int, int, int]  # `Controls` with no names, which is quicker to make.

_KEYS, _X, _Y, _Z, _SPEED, _LAG = range(len(Controls._fields))


def step(world: World, controls: Sequence[Row]) -> list[Event]:
    """`controls` has those of every pilot, room by room."""
    given = np.fromiter(chain.from_iterable(controls), np.int64)
    given = given.reshape(len(world.tick), len(PILOTS), -1)
    _begin(world.records, given)
    lives.revive(world)
    pickups.bring_back(world)
    _advance(world.records, given)
    return [*lives.kill(world), *pickups.collect(world), *lives.endings(world)]


@entry
def _begin(worlds: Record, given: Ints) -> None:
    for room in range(len(worlds)):
        world = worlds[room]
        world.tick += 1
        if world.tick > world.laws.end_tick:
            world.fire = max(world.fire - world.laws.closing_speed * DT, 0.0)
        _forget_changes(world.rocks)
        _forget_changes(world.pickups)
        _forget_changes(world.booleits)
        for number in range(len(world.pilots)):
            _steer(world, world.pilots[number], given[room, number])


@entry
def _advance(worlds: Record, given: Ints) -> None:
    for room in range(len(worlds)):
        _move(worlds[room], given[room])


@native
def _forget_changes(bodies: Record) -> None:
    for slot in range(len(bodies)):
        bodies[slot].changed = False


@native
def _steer(world: Record, pilot: Record, controls: Ints) -> None:
    pilot.keys = controls[_KEYS] if pilot.here and world.tick > world.laws.start_tick else 0
    aim = 1.0 * controls[_X], 1.0 * controls[_Y], 1.0 * controls[_Z]
    if pilot.here and (aim[0] or aim[1] or aim[2]):
        put(pilot.aim, unit(aim))


@native
def _lay_trails(bodies: Record) -> None:
    for slot in range(len(bodies)):
        body = bodies[slot]
        for ago in range(LAG_TICKS, 0, -1):
            put(body.trail[ago], get(body.trail[ago - 1]))
        put(body.trail[0], get(body.pos))


@native
def _move(world: Record, given: Ints) -> None:
    crew, numbers = world.pilots, range(len(world.pilots))
    _lay_trails(world.rocks)
    _lay_trails(crew)
    for n in numbers:
        pilots.walk(world, crew[n])
    rocks.carry_riders(world)
    for n in numbers:  # First, so that it pushes off the ground before a shot can lift them.
        pilots.boost(world, crew[n])
    rocks.take_blows(world)
    for n in numbers:
        booleits.shoot(world, n, given[n, _SPEED], min(max(given[n, _LAG], 0), LAG_TICKS))
    rocks.take_blows(world)
    for n in numbers:
        stride = minus(get(crew[n].pos), get(crew[n].trail[0]))
        put(crew[n].pace, moved(get(crew[n].vel), stride, 1 / DT))
    booleits.fly(world)
    for n in numbers:
        pilots.fall(world, crew[n])
    rocks.take_blows(world)
    rocks.drift(world)
    booleits.burn(world)
    for n in numbers:
        pilots.burn(world, crew[n])
    pickups.drift(world)
