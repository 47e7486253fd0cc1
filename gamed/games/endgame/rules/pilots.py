"""How pilots move: walking, boosting, falling and landing."""

from math import inf, sqrt

from gamed.games.endgame.rules import rocks
from gamed.games.endgame.rules.native import Record, native
from gamed.games.endgame.rules.terms import DT, ROCK_SLOTS, Cause, Key
from gamed.games.endgame.rules.vector import (
    TINY,
    Vector,
    along_surface,
    cross,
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
from gamed.games.endgame.rules.world import FATES, FLYING

# A pilot sinks this far before sticking, so that rounding does not undo a hop.
SKIN = 0.005
# A launch starts this far above the surface, so that a level one is clear of it on any client.
CLEARANCE = 0.1
# With the usual options, one shot lifts a pilot no higher than this, and no faster.
HOP_HEIGHT, HOP_SPEED = 2.5, 4

FORWARD, BACK, LEFT, RIGHT, BOOST, SHOOT = map(int, Key)
_BY_FIRE, _BY_BURNING = FATES.index(Cause.FIRE), FATES.index(Cause.BURNING)


@native
def held(pilot: Record, key: int) -> float:
    return 1.0 if pilot.keys & key else 0.0


@native
def walk(world: Record, pilot: Record) -> None:
    ahead, aside = held(pilot, FORWARD) - held(pilot, BACK), held(pilot, RIGHT) - held(pilot, LEFT)
    if pilot.ground != FLYING and (ahead or aside):
        up = get(pilot.up)
        forward = along_surface(get(pilot.aim), up)
        way = unit(moved(scaled(forward, ahead), cross(forward, up), aside))
        height = world.rocks[pilot.ground].radius + world.laws.pilot_radius
        put(pilot.up, unit(moved(up, way, world.laws.walk_speed * DT / height)))


@native
def boost(world: Record, pilot: Record) -> None:
    """From the ground, or from a hop, an aim that is too low is raised to clear the surface."""
    if not held(pilot, BOOST) or pilot.boost_at > world.tick:
        return
    aim, speed = get(pilot.aim), world.laws.boost_speed
    launching, up, sinking = _footing(world, pilot)
    if launching:
        least = min(max(sinking / max(speed, TINY), 0.0), 1.0)
        if dot(aim, up) < least:
            aim = moved(scaled(along_surface(aim, up), sqrt(1 - least * least)), up, least)
        move(pilot.pos, up, CLEARANCE)
    if pilot.ground != FLYING:
        rocks.strike(world.rocks[pilot.ground], scaled(aim, -speed))
    pilot.boost_at, pilot.ground = world.tick + world.laws.boost_ticks, FLYING
    move(pilot.vel, aim, speed)


@native
def _footing(world: Record, pilot: Record) -> tuple[bool, Vector, float]:
    """Whether they stand or hop on their nearest asteroid, its up, and how fast they sink."""
    pos, nearest, lowest = get(pilot.pos), 0, inf
    for slot in range(ROCK_SLOTS):
        rock = world.rocks[slot]
        height = length(minus(pos, get(rock.pos))) - rock.radius
        if slot == pilot.ground or (pilot.ground == FLYING and rock.here and height < lowest):
            nearest, lowest = slot, height
    rock = world.rocks[nearest]
    up, closing = unit(minus(pos, get(rock.pos))), minus(get(rock.vel), get(pilot.vel))
    low = lowest < world.laws.pilot_radius + HOP_HEIGHT
    return low and length(closing) < HOP_SPEED, up, dot(closing, up)


@native
def shove(world: Record, pilot: Record, momentum: Vector) -> None:
    """What a standing pilot is given, the ground shares."""
    if pilot.ground == FLYING:
        move(pilot.vel, momentum, 1.0)
    else:
        rocks.strike(world.rocks[pilot.ground], momentum)


@native
def fall(world: Record, pilot: Record) -> None:
    """
    Moves one who is in flight, before the asteroids drift. Whoever meets an asteroid sticks to it,
    even from another, and dies if it burns.
    """
    if not pilot.here:
        return
    pos, radius = get(pilot.pos), world.laws.pilot_radius - SKIN
    if pilot.ground == FLYING:
        move(pilot.vel, rocks.pull(world, pos, 0), DT)
    vel = get(pilot.vel)
    move(pilot.pos, vel, DT)
    met, time = rocks.first_met(world, pos, vel, radius, 0, pilot.ground)
    if time < inf:
        rock, pilot.ground = world.rocks[met], met
        closing = minus(vel, get(rock.vel))
        put(pilot.up, unit(moved(minus(pos, get(rock.pos)), closing, time * DT)))
        rocks.strike(rock, closing)
        if rock.burning:
            doom(pilot, _BY_BURNING)


@native
def burn(world: Record, pilot: Record) -> None:
    if pilot.here and length(get(pilot.pos)) >= world.fire - world.laws.pilot_radius:
        doom(pilot, _BY_FIRE)


@native
def doom(pilot: Record, fate: int) -> None:
    """A pilot dies once, of the first cause."""
    if not pilot.fate:
        pilot.fate = fate
