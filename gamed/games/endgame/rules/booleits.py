"""Booleits: their recoil, their flight, and what they hit."""

from math import inf

from gamed.games.endgame.rules import rocks
from gamed.games.endgame.rules.native import Record, native
from gamed.games.endgame.rules.pilots import SHOOT, held, shove
from gamed.games.endgame.rules.terms import CLIP_SLOTS, DT, LAG_TICKS, Cause
from gamed.games.endgame.rules.vector import (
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
from gamed.games.endgame.rules.world import FATES, FLYING

# The sine of the dip of a middling asteroid's horizon. A shot above that is not at the ground, and
# its slight lift would do nothing but trip a walker.
HORIZON = 0.45

_BY_BOOLEIT = FATES.index(Cause.BOOLEIT)


@native
def shoot(world: Record, number: int, asked_speed: int, lag: int) -> None:
    """A shot that is some ticks late is dated back, and leaves from where its shooter was."""
    pilot, laws = world.pilots[number], world.laws
    if not (held(pilot, SHOOT) and pilot.booleits > 0 and pilot.shoot_at <= world.tick):
        return
    speed = 1.0 * min(max(asked_speed, laws.slowest_booleit), laws.fastest_booleit)
    booleit = world.booleits[number * CLIP_SLOTS + pilot.fired % CLIP_SLOTS]
    put(booleit.pos, get(pilot.trail[lag]))
    put(booleit.vel, moved(get(pilot.vel), get(pilot.aim), speed))
    booleit.fired_at, booleit.here, booleit.changed = world.tick - lag, True, True
    pilot.booleits -= 1
    pilot.fired += 1
    pilot.shoot_at = world.tick + laws.shot_ticks

    recoil, up = scaled(get(booleit.vel), -laws.booleit_mass), get(pilot.up)
    dip = -dot(get(pilot.aim), up)
    lift = laws.booleit_mass * speed * dip
    if pilot.ground != FLYING and dip > HORIZON and lift > 0:
        rocks.strike(world.rocks[pilot.ground], moved(recoil, up, -lift))
        pilot.ground, recoil = FLYING, scaled(up, lift)
    shove(world, pilot, recoil)


@native
def fly(world: Record) -> None:
    """
    Moves every booleit through this tick, in which the pilots move at their `pace`.
    A new one that was dated back first flies through the ticks that it missed.
    """
    for ago in range(LAG_TICKS, -1, -1):
        for slot in range(len(world.booleits)):
            booleit = world.booleits[slot]
            missed = world.tick - booleit.fired_at if booleit.changed else 0
            if booleit.here and missed >= ago:
                _fly(world, slot, ago)
        rocks.take_blows(world)


@native
def burn(world: Record) -> None:
    for slot in range(len(world.booleits)):
        booleit = world.booleits[slot]
        if booleit.here and length(get(booleit.pos)) >= world.fire:
            put(booleit.pos, scaled(unit(get(booleit.pos)), world.fire))
            booleit.here, booleit.changed = False, True


@native
def _fly(world: Record, slot: int, ago: int) -> None:
    booleit, laws = world.booleits[slot], world.laws
    pos = get(booleit.pos)
    move(booleit.vel, rocks.pull(world, pos, ago), DT)
    vel = get(booleit.vel)
    rock, rock_time = rocks.first_met(world, pos, vel, laws.booleit_radius, ago, FLYING)
    victim, victim_time = _first_in_the_way(world, slot, pos, vel, ago)
    time = min(rock_time, victim_time)
    move(booleit.pos, vel, min(time, 1.0) * DT)
    if time == inf:
        return
    booleit.here, booleit.changed = False, True
    momentum = scaled(vel, laws.booleit_mass)
    if rock_time < victim_time:
        rocks.strike(world.rocks[rock], momentum)
        return
    pilot = world.pilots[victim]
    shove(world, pilot, momentum)
    if pilot.shielded_until <= world.tick and not pilot.fate:
        pilot.fate, pilot.shot_by = _BY_BOOLEIT, slot // CLIP_SLOTS


@native
def _first_in_the_way(
    world: Record, slot: int, pos: Vector, vel: Vector, ago: int
) -> tuple[int, float]:
    laws, first, earliest = world.laws, 0, inf
    young = world.tick - ago - world.booleits[slot].fired_at < laws.harmless_ticks
    for number in range(len(world.pilots)):
        pilot = world.pilots[number]
        if pilot.here and not (young and number == slot // CLIP_SLOTS):
            start = get(pilot.trail[ago])
            stride = minus(get(pilot.trail[ago - 1]), start) if ago else scaled(get(pilot.pace), DT)
            motion, reach = minus(scaled(vel, DT), stride), laws.pilot_radius + laws.booleit_radius
            time = contact_time(minus(pos, start), motion, reach)
            if time < earliest:
                first, earliest = number, time
    return first, earliest
