"""How pilots move: walking, boosting, falling and landing."""

from math import inf, sqrt
from typing import Final

from gamed.games.endgame.rules import rocks
from gamed.games.endgame.rules.terms import DT, Cause, Key
from gamed.games.endgame.rules.vector import (
    TINY,
    Vector,
    along_surface,
    cross,
    distance,
    dot,
    length,
    minus,
    moved,
    scaled,
    unit,
)
from gamed.games.endgame.rules.world import FLYING, Pilot, World

# A pilot sinks this far before sticking, so that rounding does not undo a hop.
SKIN: Final = 0.005
# A launch starts this far above the surface, so that a level one is clear of it on any client.
CLEARANCE: Final = 0.1
# With the usual options, one shot lifts a pilot no higher than this, and no faster.
HOP_HEIGHT: Final = 2.5
HOP_SPEED: Final = 4.0

FORWARD: Final = Key.FORWARD.value
BACK: Final = Key.BACK.value
LEFT: Final = Key.LEFT.value
RIGHT: Final = Key.RIGHT.value
BOOST: Final = Key.BOOST.value
SHOOT: Final = Key.SHOOT.value


def held(pilot: Pilot, key: int) -> float:
    return 1.0 if pilot.keys & key else 0.0


def walk(world: World, pilot: Pilot) -> None:
    ahead, aside = held(pilot, FORWARD) - held(pilot, BACK), held(pilot, RIGHT) - held(pilot, LEFT)
    if pilot.ground != FLYING and (ahead or aside):
        forward = along_surface(pilot.aim, pilot.up)
        way = unit(moved(scaled(forward, ahead), cross(forward, pilot.up), aside))
        height = world.rocks[pilot.ground].radius + world.laws.pilot_radius
        pilot.up = unit(moved(pilot.up, way, world.laws.walk_speed * DT / height))


def boost(world: World, pilot: Pilot) -> None:
    """From the ground, or from a hop, an aim that is too low is raised to clear the surface."""
    if not held(pilot, BOOST) or pilot.boost_at > world.tick:
        return
    aim, speed = pilot.aim, world.laws.boost_speed
    if footing := _footing(world, pilot):
        up, sinking = footing
        least = min(max(sinking / max(speed, TINY), 0.0), 1.0)
        if dot(aim, up) < least:
            aim = moved(scaled(along_surface(aim, up), sqrt(1 - least * least)), up, least)
        pilot.pos = moved(pilot.pos, up, CLEARANCE)
    if pilot.ground != FLYING:
        rocks.strike(world.rocks[pilot.ground], scaled(aim, -speed))
    pilot.boost_at, pilot.ground = world.tick + world.laws.boost_ticks, FLYING
    pilot.vel = moved(pilot.vel, aim, speed)


def _footing(world: World, pilot: Pilot) -> tuple[Vector, float] | None:
    """If they stand or hop on their nearest asteroid: its up, and how fast they sink."""
    nearest, lowest = None, inf
    for rock in world.rocks:
        height = distance(pilot.pos, rock.pos) - rock.radius
        if rock.id == pilot.ground or (pilot.ground == FLYING and height < lowest):
            nearest, lowest = rock, height
    if nearest is None or lowest >= world.laws.pilot_radius + HOP_HEIGHT:
        return None
    up, closing = unit(minus(pilot.pos, nearest.pos)), minus(nearest.vel, pilot.vel)
    return (up, dot(closing, up)) if length(closing) < HOP_SPEED else None


def shove(world: World, pilot: Pilot, momentum: Vector) -> None:
    """What a standing pilot is given, the ground shares."""
    if pilot.ground == FLYING:
        pilot.vel = moved(pilot.vel, momentum)
    else:
        rocks.strike(world.rocks[pilot.ground], momentum)


def fall(world: World, pilot: Pilot) -> None:
    """
    Moves one who is in flight, before the asteroids drift. Whoever meets an asteroid sticks to it,
    even from another, and dies if it burns.
    """
    if not pilot.here:
        return
    pos, radius = pilot.pos, world.laws.pilot_radius - SKIN
    if pilot.ground == FLYING:
        pilot.vel = moved(pilot.vel, rocks.pull(world, pos, 0)[0], DT)
    pilot.pos = moved(pos, pilot.vel, DT)
    met, time = rocks.first_met(world, pos, pilot.vel, radius, 0, pilot.ground)
    if time < inf:
        rock, pilot.ground = world.rocks[met], met
        closing = minus(pilot.vel, rock.vel)
        pilot.up = unit(moved(minus(pos, rock.pos), closing, time * DT))
        rocks.strike(rock, closing)
        if rock.burning:
            pilot.fate = pilot.fate or Cause.BURNING


def burn(world: World, pilot: Pilot) -> None:
    if pilot.here and length(pilot.pos) >= world.fire - world.laws.pilot_radius:
        pilot.fate = pilot.fate or Cause.FIRE
