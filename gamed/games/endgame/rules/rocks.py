"""Asteroids: their pull, their riders, and how they bounce."""

from math import inf, sqrt

from gamed.games.endgame.rules.native import Record, native
from gamed.games.endgame.rules.terms import DT, ROCK_SLOTS
from gamed.games.endgame.rules.vector import (
    TINY,
    ZERO,
    Vector,
    contact_time,
    dot,
    get,
    length,
    minus,
    move,
    moved,
    put,
    scaled,
    unit,
)
from gamed.games.endgame.rules.world import FLYING

HEADROOM = 1.0  # Between the fire and a rider's head, until the fire closes in.


@native
def pull(world: Record, pos: Vector, ago: int) -> Vector:
    """The asteroids are taken where they were as the tick began, or `ago` ticks before that."""
    laws, total = world.laws, ZERO
    for slot in range(ROCK_SLOTS):
        rock = world.rocks[slot]
        offset, reach = minus(pos, get(rock.trail[ago])), rock.radius * laws.gravity_radii
        if rock.here and dot(offset, offset) < reach * reach:
            distance = max(sqrt(dot(offset, offset)), rock.radius)
            strength = laws.gravity * rock.mass / (distance * distance * distance)
            total = moved(total, offset, -strength)
    return total


@native
def first_met(
    world: Record, pos: Vector, vel: Vector, radius: float, ago: int, but: int
) -> tuple[int, float]:
    """The asteroid that a body meets first, and the share of the tick before that, or infinity."""
    first, earliest = FLYING, inf
    for slot in range(ROCK_SLOTS):
        rock = world.rocks[slot]
        if rock.here and slot != but:
            offset, motion = minus(pos, get(rock.trail[ago])), scaled(minus(vel, get(rock.vel)), DT)
            time = contact_time(offset, motion, rock.radius + radius)
            if time < earliest:
                first, earliest = slot, time
    return first, earliest


@native
def strike(rock: Record, momentum: Vector) -> None:
    """Blows that fall together are summed first, so that their order does not matter."""
    move(rock.blows, momentum, 1.0)
    rock.changed = True


@native
def take_blows(world: Record) -> None:
    for slot in range(ROCK_SLOTS):
        rock = world.rocks[slot]
        if rock.changed:
            move(rock.vel, get(rock.blows), 1 / _load(world, slot))
            put(rock.blows, ZERO)
    carry_riders(world)


@native
def carry_riders(world: Record) -> None:
    for number in range(len(world.pilots)):
        pilot = world.pilots[number]
        if pilot.ground != FLYING:
            rock = world.rocks[pilot.ground]
            height = rock.radius + world.laws.pilot_radius
            put(pilot.pos, moved(get(rock.pos), get(pilot.up), height))
            put(pilot.vel, get(rock.vel))


@native
def drift(world: Record) -> None:
    rocks, laws = world.rocks, world.laws
    for slot in range(ROCK_SLOTS):
        move(rocks[slot].pos, get(rocks[slot].vel), DT)
    for first in range(ROCK_SLOTS):
        for second in range(first + 1, ROCK_SLOTS):
            _collide(world, first, second)
    edge = world.fire - (world.tick <= laws.end_tick) * (2 * laws.pilot_radius + HEADROOM)
    for slot in range(ROCK_SLOTS):
        confine(rocks[slot], edge - rocks[slot].radius, laws.drift_speed)
    carry_riders(world)


@native
def confine(body: Record, limit: float, fastest: float) -> None:
    """
    Turns it back if its centre is past the limit. It comes back no faster than it first drifted,
    or every launch would heat the map for good.
    """
    limit = max(limit, TINY)
    if body.here and length(get(body.pos)) > limit:
        outward = unit(get(body.pos))
        speed = max(dot(get(body.vel), outward), 0.0)
        move(body.vel, outward, -speed - min(speed, fastest))
        put(body.pos, scaled(outward, limit))
        body.changed = True


@native
def _load(world: Record, slot: int) -> float:
    """An asteroid's mass, with whoever stands on it."""
    load: float = world.rocks[slot].mass
    for number in range(len(world.pilots)):
        load += world.pilots[number].ground == slot
    return load


@native
def _collide(world: Record, one: int, other: int) -> None:
    first, second = world.rocks[one], world.rocks[other]
    offset, reach = minus(get(first.pos), get(second.pos)), first.radius + second.radius
    if first.here and second.here and dot(offset, offset) < reach * reach:
        normal = unit(offset)
        closing = dot(minus(get(second.vel), get(first.vel)), normal)
        if closing > 0:
            impulse = 2 * closing / (1 / _load(world, one) + 1 / _load(world, other))
            strike(first, scaled(normal, impulse))
            strike(second, scaled(normal, -impulse))
            take_blows(world)
