"""Booleits: their recoil, their flight, and what they hit."""

import numpy as np

from gamed.games.endgame.rules import rocks
from gamed.games.endgame.rules.columns import Floats, Ints, Vectors
from gamed.games.endgame.rules.events import Died
from gamed.games.endgame.rules.geometry import contact_time, dot, earliest, length, scaled, unit
from gamed.games.endgame.rules.pilots import held, shove
from gamed.games.endgame.rules.terms import CLIP_SLOTS, DT, Cause, Key
from gamed.games.endgame.rules.world import FLYING, World

# The sine of the dip of a middling asteroid's horizon. A shot above that is not at the ground, and
# its slight lift would do nothing but trip a walker.
HORIZON = 0.45


def shoot(world: World, speeds: Ints, lags: Ints) -> None:
    """A shot that is some ticks late is dated back, and leaves from where its shooter was."""
    pilots, laws, booleits = world.pilots, world.laws, world.booleits
    loaded = (pilots.booleits > 0) & (pilots.shoot_at <= world.tick[:, None])
    room, pilot = shooters = (held(pilots.keys, Key.SHOOT) & loaded).nonzero()
    if not len(room):
        return
    speed = np.clip(speeds[shooters], laws.slowest_booleit[room], laws.fastest_booleit[room])
    muzzle, lag = scaled(pilots.aim[shooters], speed), lags[shooters]
    shots = room, pilot * CLIP_SLOTS + pilots.fired[shooters] % CLIP_SLOTS
    booleits.pos[shots] = pilots.trail[room, pilot, lag]
    booleits.vel[shots] = pilots.vel[shooters] + muzzle
    booleits.fired_at[shots] = world.tick[room] - lag
    booleits.here[shots] = booleits.changed[shots] = True
    pilots.booleits[shooters] -= 1
    pilots.fired[shooters] += 1
    pilots.shoot_at[shooters] = world.tick[room] + laws.shot_ticks[room]

    mass, ground, up = laws.booleit_mass[room], pilots.ground[shooters], pilots.up[shooters]
    recoil, standing = scaled(booleits.vel[shots], -mass), ground != FLYING
    dip = -dot(pilots.aim[shooters], up)
    lift = (standing & (dip > HORIZON)) * mass * speed * dip
    pilots.ground[shooters] = np.where(lift > 0, FLYING, ground)
    pilots.vel[shooters] += np.where(standing[:, None], scaled(up, lift), recoil)
    rocks.push(world, room[standing], ground[standing], (recoil - scaled(up, lift))[standing])


def fly(world: World) -> list[Died]:
    """
    Moves every booleit through this tick, in which the pilots move at their `pace`.
    A new one that was dated back first flies through the ticks that it missed.
    """
    booleits, deaths = world.booleits, []
    room, slot = fresh = (booleits.here & booleits.changed).nonzero()
    missed = world.tick[room] - booleits.fired_at[fresh]
    for ago in range(missed.max(initial=0), 0, -1):
        late = (missed >= ago) & booleits.here[fresh]
        deaths += _fly(world, room[late], slot[late], ago)
    room, slot = booleits.here.nonzero()
    return deaths + _fly(world, room, slot, 0)


def burn(world: World) -> None:
    booleits = world.booleits
    room, slot = flying = booleits.here.nonzero()
    out = length(booleits.pos[flying]) >= world.fire[room]
    burnt = room[out], slot[out]
    booleits.pos[burnt] = scaled(unit(booleits.pos[burnt]), world.fire[room[out]])
    booleits.here[burnt], booleits.changed[burnt] = False, True


def _fly(world: World, room: Ints, slot: Ints, ago: int) -> list[Died]:
    if not len(room):
        return []
    booleits, pilots, laws = world.booleits, world.pilots, world.laws
    pos, vel = booleits.pos[room, slot], booleits.vel[room, slot]
    near = rocks.neighbours(world, room, pos, vel, ago)
    vel += near.pull(world, len(room)) * DT
    booleits.vel[room, slot], booleits.pos[room, slot] = vel, pos + vel * DT

    body, pilot, pilot_times = _pilots_in_the_way(world, room, slot, pos, ago)
    times = np.concatenate([pilot_times, near.contact_times(world, vel, laws.booleit_radius)])
    bodies, targets = np.concatenate([body, near.body]), np.concatenate([pilot, near.rock])
    if not len(met := earliest(bodies, times)):
        return []
    body, target, on_pilot = bodies[met], targets[met], met < len(pilot)
    room, slot = spent = room[body], slot[body]
    booleits.pos[spent] = pos[body] + scaled(vel[body], times[met] * DT)
    booleits.here[spent], booleits.changed[spent] = False, True
    momentum = scaled(vel[body], laws.booleit_mass[room])
    rocks.push(world, room[~on_pilot], target[~on_pilot], momentum[~on_pilot])
    if not on_pilot.any():
        return []
    shove(world, room[on_pilot], target[on_pilot], momentum[on_pilot])
    return [
        Died(room, pilot, Cause.BOOLEIT, slot // CLIP_SLOTS)
        for room, pilot, slot in np.transpose([room, target, slot])[on_pilot].tolist()
        if pilots.shielded_until[room, pilot] <= world.tick[room]
    ]


def _pilots_in_the_way(
    world: World, room: Ints, slot: Ints, pos: Vectors, ago: int
) -> tuple[Ints, Ints, Floats]:
    """Pairs of a booleit and a pilot who is close to it, and the time at which they touch."""
    booleits, pilots, laws = world.booleits, world.pilots, world.laws
    vel, reach = booleits.vel[room, slot], (laws.pilot_radius + laws.booleit_radius)[room]
    starts = pilots.trail[:, :, ago]
    pace = (pilots.trail[:, :, ago - 1] - starts) / DT if ago else pilots.pace
    offsets = pos[:, None] - starts[room]
    span = (reach + 2 * DT * length(vel))[:, None] + 2 * DT * length(pace)[room]
    close = np.einsum("bpx,bpx->bp", offsets, offsets) < span * span
    young = world.tick[room] - ago - booleits.fired_at[room, slot] < laws.harmless_ticks[room]
    close[young, slot[young] // CLIP_SLOTS] = False
    body, pilot = (close & pilots.here[room]).nonzero()
    motion = (vel[body] - pace[room[body], pilot]) * DT
    return body, pilot, contact_time(offsets[body, pilot], motion, reach[body])
