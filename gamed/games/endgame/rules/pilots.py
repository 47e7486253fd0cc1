"""How pilots move: walking, boosting, falling and landing."""

import numpy as np

from gamed.games.endgame.rules import rocks
from gamed.games.endgame.rules.columns import Flags, Floats, Ints, Vectors
from gamed.games.endgame.rules.events import Died
from gamed.games.endgame.rules.geometry import (
    TINY,
    along_surface,
    cross,
    dot,
    earliest,
    length,
    scaled,
    unit,
)
from gamed.games.endgame.rules.terms import DT, Cause, Key
from gamed.games.endgame.rules.world import FLYING, World

# A pilot sinks this far before sticking, so that rounding does not undo a hop.
SKIN = 0.005
# A launch starts this far above the surface, so that a level one is clear of it on any client.
CLEARANCE = 0.1
# With the usual options, one shot lifts a pilot no higher than this, and no faster.
HOP_HEIGHT, HOP_SPEED = 2.5, 4


def held(keys: Ints, key: Key) -> Flags:
    pressed: Flags = keys & key.value != 0
    return pressed


def walk(world: World) -> None:
    pilots, laws = world.pilots, world.laws
    ahead = 1.0 * held(pilots.keys, Key.FORWARD) - held(pilots.keys, Key.BACK)
    aside = 1.0 * held(pilots.keys, Key.RIGHT) - held(pilots.keys, Key.LEFT)
    room, _ = walkers = ((pilots.ground != FLYING) & ((ahead != 0) | (aside != 0))).nonzero()
    if not len(room):
        return
    up = pilots.up[walkers]
    forward = along_surface(pilots.aim[walkers], up)
    way = unit(scaled(forward, ahead[walkers]) + scaled(cross(forward, up), aside[walkers]))
    height = world.rocks.radius[room, pilots.ground[walkers]] + laws.pilot_radius[room]
    pilots.up[walkers] = unit(up + scaled(way, laws.walk_speed[room] * DT / height))
    rocks.carry_riders(world)


def boost(world: World) -> None:
    """From the ground, or from a hop, an aim that is too low is raised to clear the surface."""
    pilots, laws = world.pilots, world.laws
    ready = held(pilots.keys, Key.BOOST) & (pilots.boost_at <= world.tick[:, None])
    room, pilot = boosters = ready.nonzero()
    if not len(room):
        return
    ground, aim, speed = pilots.ground[boosters], pilots.aim[boosters], laws.boost_speed[room]
    standing = ground != FLYING
    launching, up, sinking = _footing(world, room, pilot)
    least = np.clip(sinking / np.maximum(speed, TINY), 0, 1)
    raised = scaled(along_surface(aim, up), np.sqrt(1 - least * least)) + scaled(up, least)
    low = launching & (dot(aim, up) < least)
    thrust = scaled(np.where(low[:, None], raised, aim), speed)
    pilots.boost_at[boosters] = world.tick[room] + laws.boost_ticks[room]
    pilots.ground[boosters] = FLYING
    pilots.vel[boosters] += thrust
    pilots.pos[boosters] += scaled(up, launching * CLEARANCE)
    rocks.push(world, room[standing], ground[standing], -thrust[standing])


def _footing(world: World, room: Ints, pilot: Ints) -> tuple[Flags, Vectors, Floats]:
    """Whether each stands or hops on their nearest asteroid, its up, and how fast they sink."""
    pilots, rocks, each = world.pilots, world.rocks, np.arange(len(room))
    offsets = pilots.pos[room, pilot, None] - rocks.pos[room]
    heights = np.where(rocks.here[room], length(offsets) - rocks.radius[room], np.inf)
    ground = pilots.ground[room, pilot]
    rock = np.where(ground == FLYING, heights.argmin(axis=1), ground)
    up, closing = unit(offsets[each, rock]), rocks.vel[room, rock] - pilots.vel[room, pilot]
    low = heights[each, rock] < world.laws.pilot_radius[room] + HOP_HEIGHT
    return low & (length(closing) < HOP_SPEED), up, dot(closing, up)


def shove(world: World, room: Ints, pilot: Ints, momentum: Vectors) -> None:
    """What a standing pilot is given, the ground shares."""
    ground = world.pilots.ground[room, pilot]
    standing = ground != FLYING
    np.add.at(world.pilots.vel, (room[~standing], pilot[~standing]), momentum[~standing])
    rocks.push(world, room[standing], ground[standing], momentum[standing])


def fall(world: World) -> list[Died]:
    """
    Moves those in flight, before the asteroids drift. Whoever meets an asteroid sticks to it,
    even from another, and dies if it burns.
    """
    pilots = world.pilots
    room, pilot = living = pilots.here.nonzero()
    pos, vel, ground = pilots.pos[living], pilots.vel[living], pilots.ground[living]
    near = rocks.neighbours(world, room, pos, vel)
    vel += scaled(near.pull(world, len(room)), (ground == FLYING) * DT)
    pilots.vel[living], pilots.pos[living] = vel, pos + vel * DT

    times = near.contact_times(world, vel, world.laws.pilot_radius - SKIN)
    met = earliest(near.body, np.where(near.rock == ground[near.body], np.inf, times))
    if not len(met):
        return []
    body, rock = near.body[met], (near.room[met], near.rock[met])
    landers, closing = (room[body], pilot[body]), vel[body] - world.rocks.vel[rock]
    pilots.ground[landers] = near.rock[met]
    pilots.up[landers] = unit(near.offset[met] + scaled(closing, times[met] * DT))
    rocks.push(world, *rock, closing)
    burnt = np.transpose(landers)[world.rocks.burning[rock]]
    return [Died(room, pilot, Cause.BURNING) for room, pilot in burnt.tolist()]
