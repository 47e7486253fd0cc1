"""One tick. `client/sim/` repeats the motion, and shared vectors hold the two together."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from gamed.games.endgame.rules import booleits, lives, pickups, pilots, rocks
from gamed.games.endgame.rules.columns import Ints, Vectors
from gamed.games.endgame.rules.events import Event
from gamed.games.endgame.rules.geometry import unit
from gamed.games.endgame.rules.terms import DT, LAG_TICKS, PILOTS
from gamed.games.endgame.rules.world import World


class Controls(NamedTuple):
    """What a pilot does in one tick. An aim may have any length; with none, it stays as it was."""

    keys: int = 0
    x: int = 0
    y: int = 0
    z: int = 0
    speed: int = 0
    lag: int = 0


def step(world: World, controls: Sequence[Controls]) -> list[Event]:
    """`controls` has those of every pilot, room by room."""
    given = np.array(controls, np.int64).reshape(len(world.tick), len(PILOTS), -1)
    world.tick += 1
    for bodies in (world.rocks, world.pickups, world.booleits):
        bodies.changed[...] = False
    _steer(world, keys=given[..., 0], aims=given[..., 1:4].astype(np.float64))
    lives.close_fire(world)
    lives.revive(world)

    for kind in (world.rocks, world.pilots):
        kind.trail[:, :, 1:], kind.trail[:, :, 0] = kind.trail[:, :, :-1], kind.pos
    pilots.walk(world)
    pilots.boost(world)  # First, so that it pushes off the ground before a shot can lift them.
    booleits.shoot(world, speeds=given[..., 4], lags=given[..., 5].clip(0, LAG_TICKS))
    strides = world.pilots.pos - world.pilots.trail[:, :, 0]
    world.pilots.pace[...] = strides / DT + world.pilots.vel
    deaths = booleits.fly(world) + pilots.fall(world)
    rocks.drift(world)
    pickups.drift(world)
    pickups.withdraw_life(world)

    booleits.burn(world)
    deaths = lives.kill(world, deaths + lives.burn(world))
    return [*deaths, *pickups.collect(world), *lives.endings(world)]


def _steer(world: World, keys: Ints, aims: Vectors) -> None:
    crew = world.pilots
    crew.keys[...] = keys * (crew.here & (world.tick > world.laws.start_tick)[:, None])
    aimed = aims.any(axis=2) & crew.here
    crew.aim[aimed] = unit(aims[aimed])
