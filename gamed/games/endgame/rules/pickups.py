"""
Things that drift about for pilots to fly through. A new kind needs a `PickupKind`, an effect here
and a slot in `genesis`, and then its look in the client and a reason for bots to fetch it.
"""

from collections.abc import Callable

import numpy as np

from gamed.games.endgame.rules.events import Took
from gamed.games.endgame.rules.geometry import (
    contact_time,
    dot,
    length,
    random_direction,
    scaled,
    unit,
)
from gamed.games.endgame.rules.rocks import confine
from gamed.games.endgame.rules.terms import DT, MOST_BOOLEITS, PILOTS, PickupKind
from gamed.games.endgame.rules.world import World

KINDS = list(PickupKind)
RANGE = 0.7  # Of the fire's radius: whoever fetches one has room to turn back.


def _box(world: World, room: int, pilot: int) -> int:
    carried = world.pilots.booleits[room, pilot] + world.laws.box_booleits[room]
    world.pilots.booleits[room, pilot] = min(carried, MOST_BOOLEITS)
    return int(world.tick[room] + world.laws.box_ticks[room])


def _life(world: World, room: int, pilot: int) -> int:
    world.lives[room, pilot // 2] += 1
    return 0


# Each gives the pilot their due, and returns the tick at which it reappears, or 0 for never.
EFFECTS: dict[PickupKind, Callable[[World, int, int], int]] = {
    PickupKind.BOX: _box,
    PickupKind.LIFE: _life,
}


def scatter(world: World, room: int, slot: int) -> None:
    """If that is inside an asteroid, its next drift puts it on the surface."""
    pickups, chance = world.pickups, world.chance(room, len(PILOTS) + slot)
    distance = world.fire[room] * RANGE * chance.random() ** (1 / 3)
    pickups.pos[room, slot] = random_direction(chance) * distance
    pickups.vel[room, slot] = random_direction(chance) * world.laws.drift_speed[room] / 2
    pickups.here[room, slot] = pickups.changed[room, slot] = True


def drift(world: World) -> None:
    pickups, rocks = world.pickups, world.rocks
    for room, slot in np.argwhere(pickups.back_at == world.tick[:, None]).tolist():
        scatter(world, room, slot)
    pickups.pos += scaled(pickups.vel, pickups.here * DT)
    confine(world, pickups, np.broadcast_to(RANGE * world.fire[:, None], pickups.here.shape))

    offsets = pickups.pos[:, :, None] - rocks.pos[:, None]
    reach = rocks.radius + world.laws.pilot_radius[:, None]
    inside = (length(offsets) < reach[:, None]) & pickups.here[..., None] & rocks.here[:, None]
    for room, slot, rock in np.argwhere(inside).tolist():
        outward = unit(offsets[room, slot, rock])
        closing = dot(rocks.vel[room, rock] - pickups.vel[room, slot], outward)
        pickups.vel[room, slot] += 2 * np.maximum(closing, 0) * outward
        surface = rocks.pos[room, rock] + outward * reach[room, rock]
        pickups.pos[room, slot] = unit(surface) * np.minimum(length(surface), world.fire[room])
        pickups.changed[room, slot] = True


def withdraw_life(world: World) -> None:
    """Overtime is decided by a life lost, not by one found."""
    pickups, overtime = world.pickups, world.tick > world.laws.end_tick
    gone = pickups.here & (pickups.kind == KINDS.index(PickupKind.LIFE)) & overtime[:, None]
    pickups.here[gone], pickups.changed[gone] = False, True


def collect(world: World) -> list[Took]:
    """Swept along each pilot's last step. Of two pilots, the first to touch has it."""
    pickups, pilots, laws = world.pickups, world.pilots, world.laws
    step = pilots.pace[:, None] * DT
    offsets = pilots.pos[:, None] - step - pickups.pos[:, :, None]
    times = contact_time(offsets, step, (laws.pilot_radius + laws.pickup_radius)[:, None, None])
    times[~(pickups.here[..., None] & pilots.here[:, None])] = np.inf
    taken = []
    for room, slot in np.argwhere(np.isfinite(times).any(axis=2)).tolist():
        first, *_ = np.lexsort([length(offsets[room, slot]), times[room, slot]]).tolist()
        kind = KINDS[pickups.kind[room, slot]]
        pickups.back_at[room, slot] = EFFECTS[kind](world, room, first)
        pickups.here[room, slot], pickups.changed[room, slot] = False, True
        taken.append(Took(room, first, kind))
    return taken
