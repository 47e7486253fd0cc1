"""
Things that drift about for pilots to fly through. A new kind needs a `PickupKind`, an effect here
and a place in `genesis`, and then its look in the client and a reason for bots to fetch it.
"""

from collections.abc import Callable
from math import cbrt, inf
from typing import Final

from gamed.games.endgame.rules.events import Event, Took
from gamed.games.endgame.rules.rocks import confine
from gamed.games.endgame.rules.terms import DT, MOST_BOOLEITS, PILOTS, PickupKind
from gamed.games.endgame.rules.vector import (
    contact_time,
    dot,
    length,
    minus,
    moved,
    random_direction,
    scaled,
    unit,
)
from gamed.games.endgame.rules.world import Pickup, Pilot, Rock, World

RANGE: Final = 0.7  # Of the fire's radius: whoever fetches one has room to turn back.


def _box(world: World, pilot: Pilot) -> int:
    pilot.booleits = min(pilot.booleits + world.laws.box_booleits, MOST_BOOLEITS)
    return world.tick + world.laws.box_ticks


def _life(world: World, pilot: Pilot) -> int:
    world.lives[pilot.id // 2] += 1
    return 0


# Each gives the pilot their due, and returns the tick at which it reappears, or 0 for never.
EFFECTS: dict[PickupKind, Callable[[World, Pilot], int]] = {
    PickupKind.BOX: _box,
    PickupKind.LIFE: _life,
}


def scatter(world: World, pickup: Pickup) -> None:
    """If that is inside an asteroid, its next drift puts it on the surface."""
    chance = world.chance(len(PILOTS) + pickup.id)
    pickup.pos = scaled(random_direction(chance), world.fire * RANGE * cbrt(chance.random()))
    pickup.vel = scaled(random_direction(chance), world.laws.drift_speed / 2)
    pickup.here = pickup.changed = True


def bring_back(world: World) -> None:
    for pickup in world.pickups:
        if pickup.back_at == world.tick:
            scatter(world, pickup)


def drift(world: World, events: list[Event]) -> None:
    """Moves each, and gives it to whoever touches it."""
    for pickup in world.pickups:
        if not pickup.here:
            continue
        pickup.pos = moved(pickup.pos, pickup.vel, DT)
        confine(pickup, RANGE * world.fire, world.laws.drift_speed)
        for rock in world.rocks:
            _bounce(world, pickup, rock)
        if world.tick > world.laws.end_tick and pickup.kind is PickupKind.LIFE:
            pickup.here, pickup.changed = False, True  # Overtime is decided by a life lost.
        elif taker := _first_to_touch(world, pickup):
            pickup.back_at = EFFECTS[pickup.kind](world, taker)
            pickup.here, pickup.changed = False, True
            events.append(Took(taker.id, pickup.kind))


def _bounce(world: World, pickup: Pickup, rock: Rock) -> None:
    offset, reach = minus(pickup.pos, rock.pos), rock.radius + world.laws.pilot_radius
    if dot(offset, offset) < reach * reach:
        outward = unit(offset)
        closing = dot(minus(rock.vel, pickup.vel), outward)
        pickup.vel = moved(pickup.vel, outward, 2 * max(closing, 0.0))
        surface = moved(rock.pos, outward, reach)
        pickup.pos, pickup.changed = scaled(unit(surface), min(length(surface), world.fire)), True


def _first_to_touch(world: World, pickup: Pickup) -> Pilot | None:
    """Swept along each pilot's last step. Of two who touch it at once, the nearer has it."""
    taker, best = None, (inf, 0.0)
    for pilot in world.pilots:
        stride = scaled(pilot.pace, DT)
        offset = minus(minus(pilot.pos, stride), pickup.pos)
        time = contact_time(offset, stride, world.laws.pilot_radius + world.laws.pickup_radius)
        if time < inf and pilot.here and (time, length(offset)) < best:
            taker, best = pilot, (time, length(offset))
    return taker
