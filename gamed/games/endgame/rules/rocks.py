"""Asteroids: their pull, their riders, and how they bounce."""

from math import inf, sqrt
from typing import Final

from gamed.games.endgame.rules.terms import DT
from gamed.games.endgame.rules.vector import (
    TINY,
    ZERO,
    Vector,
    contact_time,
    dot,
    length,
    minus,
    moved,
    scaled,
    unit,
)
from gamed.games.endgame.rules.world import FLYING, Body, Rock, World, was

HEADROOM: Final = 1.0  # Between the fire and a rider's head, until the fire closes in.


def pull(world: World, pos: Vector, ago: int) -> tuple[Vector, float]:
    """
    The asteroids are taken where they were as the tick began, or `ago` ticks before that. It also
    gives a distance within which there is no surface.
    """
    laws, total, clear = world.laws, (0.0, 0.0, 0.0), inf
    radii = laws.gravity_radii
    for rock in world.rocks:
        offset, reach = minus(pos, was(rock.trail, ago)), rock.radius * radii
        if (square := dot(offset, offset)) < reach * reach:
            reach = max(sqrt(square), rock.radius)
            total = moved(total, offset, -laws.gravity * rock.mass / (reach * reach * reach))
        clear = min(clear, reach - rock.radius)
    return total, clear


def top_speed(world: World) -> float:
    square = 0.0
    for rock in world.rocks:
        square = max(square, dot(rock.vel, rock.vel))
    return sqrt(square)


def first_met(
    world: World, pos: Vector, vel: Vector, radius: float, ago: int, but: int
) -> tuple[int, float]:
    """The asteroid that a body meets first, and the share of the tick before that, or infinity."""
    first, earliest = FLYING, inf
    for rock in world.rocks:
        offset, motion = minus(pos, was(rock.trail, ago)), scaled(minus(vel, rock.vel), DT)
        time = contact_time(offset, motion, rock.radius + radius)
        if time < earliest and rock.id != but:
            first, earliest = rock.id, time
    return first, earliest


def strike(rock: Rock, momentum: Vector) -> None:
    """Blows that fall together are summed first, so that their order does not matter."""
    rock.blows = moved(rock.blows, momentum)
    rock.changed = True


def take_blows(world: World) -> None:
    for rock in world.rocks:
        if rock.changed:
            rock.vel, rock.blows = moved(rock.vel, rock.blows, 1 / _load(world, rock)), ZERO
    carry_riders(world)


def carry_riders(world: World) -> None:
    for pilot in world.pilots:
        if pilot.ground != FLYING:
            rock = world.rocks[pilot.ground]
            pilot.pos = moved(rock.pos, pilot.up, rock.radius + world.laws.pilot_radius)
            pilot.vel = rock.vel


def drift(world: World) -> None:
    rocks, laws = world.rocks, world.laws
    for rock in rocks:
        rock.pos = moved(rock.pos, rock.vel, DT)
    for rock in rocks:
        for other in range(rock.id + 1, len(rocks)):
            _collide(world, rock, rocks[other])
    edge = world.fire - (2 * laws.pilot_radius + HEADROOM if world.tick <= laws.end_tick else 0.0)
    for rock in rocks:
        confine(rock, edge - rock.radius, laws.drift_speed)
    carry_riders(world)


def confine(body: Body, limit: float, fastest: float) -> None:
    """
    Turns it back if its centre is past the limit. It comes back no faster than it first drifted,
    or every launch would heat the map for good.
    """
    limit = max(limit, TINY)
    if length(body.pos) > limit:
        outward = unit(body.pos)
        speed = max(dot(body.vel, outward), 0.0)
        body.vel = moved(body.vel, outward, -speed - min(speed, fastest))
        body.pos, body.changed = scaled(outward, limit), True


def _load(world: World, rock: Rock) -> float:
    """An asteroid's mass, with whoever stands on it."""
    load = rock.mass
    for pilot in world.pilots:
        if pilot.ground == rock.id:
            load += 1
    return load


def _collide(world: World, first: Rock, second: Rock) -> None:
    offset, reach = minus(first.pos, second.pos), first.radius + second.radius
    if dot(offset, offset) < reach * reach:
        normal = unit(offset)
        if (closing := dot(minus(second.vel, first.vel), normal)) > 0:
            impulse = 2 * closing / (1 / _load(world, first) + 1 / _load(world, second))
            strike(first, scaled(normal, impulse))
            strike(second, scaled(normal, -impulse))
            take_blows(world)
