"""Booleits: their recoil, their flight, and what they hit."""

from math import inf
from typing import Final

from gamed.games.endgame.rules import rocks
from gamed.games.endgame.rules.pilots import SHOOT, held, shove
from gamed.games.endgame.rules.terms import CLIP_SLOTS, DT, LAG_TICKS, Cause
from gamed.games.endgame.rules.vector import contact_time, dot, length, minus, moved, scaled, unit
from gamed.games.endgame.rules.world import FLYING, Booleit, Pilot, World, was

# The sine of the dip of a middling asteroid's horizon. A shot above that is not at the ground, and
# its slight lift would do nothing but trip a walker.
HORIZON: Final = 0.45


def shoot(world: World, pilot: Pilot, asked_speed: int, lag: int) -> None:
    """A shot that is some ticks late is dated back, and leaves from where its shooter was."""
    laws = world.laws
    if not (held(pilot, SHOOT) and pilot.booleits > 0 and pilot.shoot_at <= world.tick):
        return
    speed = float(min(max(asked_speed, laws.slowest_booleit), laws.fastest_booleit))
    booleit = _booleit(world.booleits, pilot.id * CLIP_SLOTS + pilot.fired % CLIP_SLOTS)
    booleit.pos, booleit.vel = was(pilot.trail, lag), moved(pilot.vel, pilot.aim, speed)
    booleit.fired_at, booleit.changed = world.tick - lag, True
    pilot.booleits -= 1
    pilot.fired += 1
    pilot.shoot_at = world.tick + laws.shot_ticks

    recoil, dip = scaled(booleit.vel, -laws.booleit_mass), -dot(pilot.aim, pilot.up)
    lift = laws.booleit_mass * speed * dip
    if pilot.ground != FLYING and dip > HORIZON and lift > 0:
        rocks.strike(world.rocks[pilot.ground], moved(recoil, pilot.up, -lift))
        pilot.ground, recoil = FLYING, scaled(pilot.up, lift)
    shove(world, pilot, recoil)


def fly(world: World) -> None:
    """
    Moves every booleit through this tick, in which the pilots move at their `pace`.
    A new one that was dated back first flies through the ticks that it missed.
    """
    if late := [one for one in world.booleits if one.changed and one.fired_at < world.tick]:
        for ago in range(LAG_TICKS, 0, -1):
            drift = rocks.top_speed(world)
            for booleit in late:
                if booleit.here and world.tick - booleit.fired_at >= ago:
                    _fly(world, booleit, ago, drift)
            rocks.take_blows(world)
    drift = rocks.top_speed(world)
    for booleit in world.booleits:
        if booleit.here:
            _fly(world, booleit, 0, drift)
    rocks.take_blows(world)


def burn(world: World) -> None:
    for booleit in world.booleits:
        if booleit.here and length(booleit.pos) >= world.fire:
            booleit.pos = scaled(unit(booleit.pos), world.fire)
            booleit.here, booleit.changed = False, True


def _booleit(booleits: list[Booleit], id: int) -> Booleit:
    """A new one, unless the last with that id is still in flight."""
    place = 0
    while place < len(booleits) and booleits[place].id < id:
        place += 1
    if place == len(booleits) or booleits[place].id != id:
        booleits.insert(place, Booleit(id))
    return booleits[place]


def _fly(world: World, booleit: Booleit, ago: int, drift: float) -> None:
    """No asteroid is faster than `drift`."""
    laws, pos = world.laws, booleit.pos
    pull, clear = rocks.pull(world, pos, ago)
    vel = booleit.vel = moved(booleit.vel, pull, DT)
    rock, rock_time = FLYING, inf
    if clear <= (length(vel) + drift) * DT + laws.booleit_radius:
        rock, rock_time = rocks.first_met(world, pos, vel, laws.booleit_radius, ago, FLYING)
    victim, victim_time = _first_in_the_way(world, booleit, ago)
    time = min(rock_time, victim_time)
    booleit.pos = moved(pos, vel, min(time, 1.0) * DT)
    if time == inf:
        return
    booleit.here, booleit.changed = False, True
    momentum = scaled(vel, laws.booleit_mass)
    if rock_time < victim_time:
        rocks.strike(world.rocks[rock], momentum)
        return
    pilot = world.pilots[victim]
    shove(world, pilot, momentum)
    if pilot.shielded_until <= world.tick and pilot.fate is None:
        pilot.fate, pilot.shot_by = Cause.BOOLEIT, booleit.id // CLIP_SLOTS


def _first_in_the_way(world: World, booleit: Booleit, ago: int) -> tuple[int, float]:
    laws, first, earliest = world.laws, 0, inf
    young = world.tick - ago - booleit.fired_at < laws.harmless_ticks
    reach = laws.pilot_radius + laws.booleit_radius
    for pilot in world.pilots:
        if pilot.here and not (young and pilot.id == booleit.id // CLIP_SLOTS):
            start = was(pilot.trail, ago)
            stride = minus(was(pilot.trail, ago - 1), start) if ago else scaled(pilot.pace, DT)
            motion = minus(scaled(booleit.vel, DT), stride)
            if (time := contact_time(minus(booleit.pos, start), motion, reach)) < earliest:
                first, earliest = pilot.id, time
    return first, earliest
