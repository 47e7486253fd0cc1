"""
Things that drift about for pilots to fly through. A new kind needs a `PickupKind`, an effect here
and a slot in `genesis`, and then its look in the client and a reason for bots to fetch it.
"""

from collections.abc import Callable
from math import inf

from gamed.games.endgame.rules.columns import places
from gamed.games.endgame.rules.events import Took
from gamed.games.endgame.rules.geometry import random_direction
from gamed.games.endgame.rules.native import Record, native
from gamed.games.endgame.rules.rocks import confine
from gamed.games.endgame.rules.terms import DT, MOST_BOOLEITS, PILOTS, PickupKind
from gamed.games.endgame.rules.vector import (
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
from gamed.games.endgame.rules.world import World

KINDS = list(PickupKind)
RANGE = 0.7  # Of the fire's radius: whoever fetches one has room to turn back.

_LIFE = KINDS.index(PickupKind.LIFE)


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


def bring_back(world: World) -> None:
    for room, slot in places(world.pickups.back_at == world.tick[:, None]):
        scatter(world, room, slot)


def collect(world: World) -> list[Took]:
    pickups, taken = world.pickups, []
    for room, slot in places(pickups.taker):
        at = room, slot
        kind, pilot = KINDS[pickups.kind[at]], int(pickups.taker[at]) - 1
        pickups.back_at[at] = EFFECTS[kind](world, room, pilot)
        pickups.here[at], pickups.changed[at], pickups.taker[at] = False, True, 0
        taken.append(Took(room, pilot, kind))
    return taken


@native
def drift(world: Record) -> None:
    for slot in range(len(world.pickups)):
        pickup = world.pickups[slot]
        if not pickup.here:
            continue
        move(pickup.pos, get(pickup.vel), DT)
        confine(pickup, RANGE * world.fire, world.laws.drift_speed)
        for rock in range(len(world.rocks)):
            _bounce(world, pickup, world.rocks[rock])
        if pickup.kind == _LIFE and world.tick > world.laws.end_tick:
            pickup.here, pickup.changed = False, True  # Overtime is decided by a life lost.
        else:
            pickup.taker = _first_to_touch(world, pickup)


@native
def _bounce(world: Record, pickup: Record, rock: Record) -> None:
    offset, reach = minus(get(pickup.pos), get(rock.pos)), rock.radius + world.laws.pilot_radius
    if rock.here and dot(offset, offset) < reach * reach:
        outward = unit(offset)
        closing = dot(minus(get(rock.vel), get(pickup.vel)), outward)
        move(pickup.vel, outward, 2 * max(closing, 0.0))
        surface = moved(get(rock.pos), outward, reach)
        put(pickup.pos, scaled(unit(surface), min(length(surface), world.fire)))
        pickup.changed = True


@native
def _first_to_touch(world: Record, pickup: Record) -> int:
    """Swept along each pilot's last step. Of two who touch it at once, the nearer has it."""
    taker, best = 0, (inf, 0.0)
    for number in range(len(world.pilots)):
        pilot = world.pilots[number]
        stride = scaled(get(pilot.pace), DT)
        offset = minus(minus(get(pilot.pos), stride), get(pickup.pos))
        time = contact_time(offset, stride, world.laws.pilot_radius + world.laws.pickup_radius)
        if pilot.here and not pilot.fate and (time, length(offset)) < best:
            taker, best = number + 1, (time, length(offset))
    return taker
