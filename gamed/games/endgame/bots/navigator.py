"""Where a bot goes, and the boosts that take it there."""

from dataclasses import dataclass

import numpy as np

from gamed.games.endgame.bots.sight import Sight, intercept
from gamed.games.endgame.rules.columns import Vectors
from gamed.games.endgame.rules.geometry import length
from gamed.games.endgame.rules.pickups import KINDS
from gamed.games.endgame.rules.terms import PickupKind

LONGEST_FLIGHT = 8.0  # In seconds, as are the rest.
WARNING = 3.0
LIFE_RANGE = 45  # In units: the extra life is not worth a longer trip.


@dataclass(frozen=True)
class Course:
    """A boost, and how long it takes to arrive."""

    aim: Vectors
    seconds: float


def to_pickup(sight: Sight, slot: int) -> Course | None:
    pickups = sight.world.pickups
    return _course(sight, pickups.pos[0, slot], pickups.vel[0, slot], None)


def to_rock(sight: Sight, goal: Vectors | None = None, standoff: float = 0) -> Course | None:
    """To the safe asteroid that is quickest to reach, or one about `standoff` from `goal`."""
    rocks = sight.world.rocks
    detours = length(rocks.pos[0] - sight.pos)
    if goal is not None:
        detours = detours / 2 + np.abs(length(rocks.pos[0] - goal) - standoff)
    others = (r for r in np.argsort(detours).tolist() if rocks.here[0, r] and r != sight.ground)
    safe = (rock for rock in others if not is_perilous(sight, rock))
    courses = (_course(sight, rocks.pos[0, rock], rocks.vel[0, rock], rock) for rock in safe)
    return next(filter(None, courses), None)


def wanted_pickup(sight: Sight, short_of_booleits: bool) -> int | None:
    pickups = sight.world.pickups
    distances = length(pickups.pos[0] - sight.pos)
    for slot in np.argsort(distances).tolist():
        is_life = KINDS[pickups.kind[0, slot]] is PickupKind.LIFE
        if pickups.here[0, slot] and (
            distances[slot] < LIFE_RANGE if is_life else short_of_booleits
        ):
            return int(slot)
    return None


def is_perilous(sight: Sight, rock: int) -> bool:
    """Whether it burns, or will soon meet one that does, or the closing fire."""
    world, rocks = sight.world, sight.world.rocks
    soon = rocks.pos[0] + rocks.vel[0] * WARNING / 2
    reach = rocks.radius[0, rock] + 2 * world.laws.pilot_radius[0] + 2
    if (rocks.burning[0] & (length(soon - soon[rock]) < rocks.radius[0] + reach)).any():
        return True
    closing = sight.tick > world.laws.end_tick[0]
    return bool(closing and length(soon[rock]) + reach > world.fire[0])


def is_adrift(sight: Sight) -> bool:
    """Whether this flight ends anywhere but on a safe asteroid, or takes too long to."""
    landing = sight.first_rock(sight.vel, LONGEST_FLIGHT, 0)
    return landing is None or bool(sight.world.rocks.burning[0, landing[0]])


def is_in_danger(sight: Sight) -> bool:
    """Whether the fire or a burning asteroid is only seconds ahead."""
    margin = 2 * sight.world.laws.pilot_radius[0]
    if landing := sight.first_rock(sight.vel, WARNING, margin):
        return bool(sight.world.rocks.burning[0, landing[0]])
    return sight.seconds_to_fire(sight.pos, sight.vel) < WARNING


def _course(sight: Sight, pos: Vectors, vel: Vectors, rock: int | None) -> Course | None:
    """None if it is too far or too fast, or another asteroid is in the way."""
    laws = sight.world.laws
    speed = float(laws.boost_speed[0])
    found = intercept(pos - sight.pos, vel - sight.vel, speed)
    if found is None or found[1] > LONGEST_FLIGHT:
        return None
    aim, seconds = found
    flight = sight.vel + aim * speed
    met = sight.first_rock(flight, seconds, laws.pilot_radius[0])
    clear = met is None or met[0] in (rock, sight.ground)
    # Arriving faster than one boost can undo would carry a miss into the fire.
    return Course(aim, seconds) if clear and length(flight) < 1.4 * speed else None
