"""Asteroids: their pull, their riders, and how they bounce."""

from dataclasses import dataclass

import numpy as np

from gamed.games.endgame.rules.columns import Floats, Ints, Vectors
from gamed.games.endgame.rules.geometry import TINY, contact_time, dot, length, scaled, unit
from gamed.games.endgame.rules.terms import DT, ROCK_SLOTS
from gamed.games.endgame.rules.world import FLYING, Bodies, World

HEADROOM = 1.0  # Between the fire and a rider's head, until the fire closes in.

_FIRST, _SECOND = np.triu_indices(ROCK_SLOTS, 1)


@dataclass(frozen=True)
class Neighbours:
    """Each pair of a small body and an asteroid that is near enough to matter in this tick."""

    body: Ints
    room: Ints
    rock: Ints
    offset: Vectors  # From the asteroid to the body.

    def pull(self, world: World, bodies: int) -> Vectors:
        """The acceleration of each body."""
        rocks, laws, at = world.rocks, world.laws, (self.room, self.rock)
        distance, radius = length(self.offset), rocks.radius[at]
        within = distance < radius * laws.gravity_radii[self.room]
        distance = np.maximum(distance, radius)
        strength = (
            within * laws.gravity[self.room] * rocks.mass[at] / (distance * distance * distance)
        )
        total = np.zeros((bodies, 3))
        np.subtract.at(total, self.body, scaled(self.offset, strength))
        return total

    def contact_times(self, world: World, vel: Vectors, radius: Floats) -> Floats:
        """For each pair, given the velocity of each body and its radius in each room."""
        at = self.room, self.rock
        motion = (vel[self.body] - world.rocks.vel[at]) * DT
        return contact_time(self.offset, motion, world.rocks.radius[at] + radius[self.room])


def neighbours(world: World, room: Ints, pos: Vectors, vel: Vectors, ago: int = 0) -> Neighbours:
    """The asteroids are taken where they were as the tick began, or `ago` ticks before that."""
    rocks, laws = world.rocks, world.laws
    offsets = pos[:, None] - rocks.trail[room, :, ago]
    spare = 2 * DT * length(rocks.vel) + (laws.pilot_radius + laws.booleit_radius)[:, None]
    fields = rocks.radius * laws.gravity_radii[:, None] + spare
    reach = fields[room] + 2 * DT * length(vel)[:, None]
    near = np.einsum("brx,brx->br", offsets, offsets) < reach * reach
    body, rock = (near & rocks.here[room]).nonzero()
    return Neighbours(body, room[body], rock, offsets[body, rock])


def loads(world: World, room: Ints, rock: Ints) -> Floats:
    """The masses of those asteroids, with whoever stands on them."""
    riders: Ints = (world.pilots.ground[room] == rock[:, None]).sum(axis=1)
    return world.rocks.mass[room, rock] + riders


def push(world: World, room: Ints, rock: Ints, momentum: Vectors) -> None:
    if len(room):
        np.add.at(world.rocks.vel, (room, rock), momentum / loads(world, room, rock)[:, None])
        world.rocks.changed[room, rock] = True
        carry_riders(world)


def carry_riders(world: World) -> None:
    pilots, rocks = world.pilots, world.rocks
    room, _ = riders = (pilots.ground != FLYING).nonzero()
    ground = room, pilots.ground[riders]
    height = rocks.radius[ground] + world.laws.pilot_radius[room]
    pilots.pos[riders] = rocks.pos[ground] + scaled(pilots.up[riders], height)
    pilots.vel[riders] = rocks.vel[ground]


def drift(world: World) -> None:
    rocks, laws = world.rocks, world.laws
    rocks.pos += rocks.vel * DT
    _collide(world)
    margin = (world.tick <= laws.end_tick) * (2 * laws.pilot_radius + HEADROOM)
    confine(world, rocks, (world.fire - margin)[:, None] - rocks.radius)
    carry_riders(world)


def confine(world: World, bodies: Bodies, limits: Floats) -> None:
    """
    Turns back those whose centres are past their limits. They come back no faster than they first
    drifted, or every launch would heat the map for good.
    """
    limits = np.maximum(limits, TINY)
    room, _ = out = (bodies.here & (length(bodies.pos) > limits)).nonzero()
    if len(room):
        outward = unit(bodies.pos[out])
        speed = np.maximum(dot(bodies.vel[out], outward), 0)
        bodies.vel[out] -= scaled(outward, speed + np.minimum(speed, world.laws.drift_speed[room]))
        bodies.pos[out] = scaled(outward, limits[out])
        bodies.changed[out] = True


def _collide(world: World) -> None:
    rocks = world.rocks
    offsets = rocks.pos[:, _FIRST] - rocks.pos[:, _SECOND]
    touching = length(offsets) < rocks.radius[:, _FIRST] + rocks.radius[:, _SECOND]
    # One after another, since an asteroid may be in two collisions.
    for room, pair in np.argwhere(touching & rocks.here[:, _FIRST] & rocks.here[:, _SECOND]):
        both = np.array([room, room]), np.array([_FIRST[pair], _SECOND[pair]])
        normal, (first, second) = unit(offsets[room, pair]), rocks.vel[both]
        if (closing := dot(second - first, normal)) > 0:
            impulse = normal * (2 * closing / (1 / loads(world, *both)).sum())
            push(world, *both, np.array([impulse, -impulse]))
