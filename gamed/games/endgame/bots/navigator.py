"""Where a bot goes. A course is the aim of the boost that takes it there."""

from gamed.games.endgame.bots.sight import Sight
from gamed.games.endgame.rules.terms import PickupKind
from gamed.games.endgame.rules.vector import TINY, Vector, distance, dot, length, minus, moved
from gamed.games.endgame.rules.world import Body, Pickup, Rock

LONGEST_FLIGHT = 8.0  # In seconds, as are the rest.
WARNING = 3.0
LIFE_RANGE = 45  # In units: the extra life is not worth a longer trip.


def course(sight: Sight, target: Body) -> Vector | None:
    """None if it is too far or too fast, or another asteroid is in the way."""
    laws = sight.world.laws
    found = sight.intercept(target.pos, target.vel, laws.boost_speed)
    if found is None or found[1] > LONGEST_FLIGHT:
        return None
    aim, seconds = found
    flight = moved(sight.pilot.vel, aim, laws.boost_speed)
    clear = sight.first_rock(flight, seconds, laws.pilot_radius) in (None, target, sight.ground)
    # Arriving faster than one boost can undo would carry a miss into the fire.
    return aim if clear and length(flight) < 1.4 * laws.boost_speed else None


def to_rock(sight: Sight, goal: Vector | None = None, standoff: float = 0) -> Vector | None:
    """To the safe asteroid that is quickest to reach, or one about `standoff` from `goal`."""

    def detour(rock: Rock) -> float:
        far = sight.distance(rock.pos)
        return far if goal is None else far / 2 + abs(distance(rock.pos, goal) - standoff)

    others = (rock for rock in sorted(sight.world.rocks, key=detour) if rock is not sight.ground)
    safe = (rock for rock in others if not is_perilous(sight, rock))
    return next(filter(None, (course(sight, rock) for rock in safe)), None)


def wanted_pickup(sight: Sight, short_of_booleits: bool) -> Pickup | None:
    for pickup in sorted(sight.world.pickups, key=lambda one: sight.distance(one.pos)):
        near = sight.distance(pickup.pos) < LIFE_RANGE
        if pickup.here and (near if pickup.kind is PickupKind.LIFE else short_of_booleits):
            return pickup
    return None


def is_perilous(sight: Sight, rock: Rock) -> bool:
    """Whether it burns, or will soon meet one that does, or the closing fire."""
    world, soon = sight.world, _soon(rock)
    reach = rock.radius + 2 * world.laws.pilot_radius + 2
    if any(r.burning and distance(_soon(r), soon) < r.radius + reach for r in world.rocks):
        return True
    return world.tick > world.laws.end_tick and length(soon) + reach > world.fire


def is_adrift(sight: Sight) -> bool:
    """Whether this flight ends anywhere but on a safe asteroid, or takes too long to."""
    landing = sight.first_rock(sight.pilot.vel, LONGEST_FLIGHT, 0)
    return landing is None or landing.burning


def is_in_danger(sight: Sight) -> bool:
    """Whether the fire or a burning asteroid is only seconds ahead."""
    if landing := sight.first_rock(sight.pilot.vel, WARNING, 2 * sight.world.laws.pilot_radius):
        return landing.burning
    return sight.seconds_to_fire() < WARNING


def is_hopping(sight: Sight) -> bool:
    """Whether only a shot's recoil has lifted it, and it will come down by itself."""
    rock = min(sight.world.rocks, key=lambda one: sight.distance(one.pos) - one.radius)
    low = sight.distance(rock.pos) - rock.radius < 5
    return low and distance(rock.vel, sight.pilot.vel) < 3 and not rock.burning


def will_collect(sight: Sight, pickup: Pickup) -> bool:
    offset, closing = minus(pickup.pos, sight.pilot.pos), minus(sight.pilot.vel, pickup.vel)
    seconds = min(max(dot(offset, closing) / (dot(closing, closing) + TINY), 0.0), LONGEST_FLIGHT)
    return length(moved(offset, closing, -seconds)) < sight.world.laws.pickup_radius + 1


def _soon(rock: Rock) -> Vector:
    return moved(rock.pos, rock.vel, WARNING / 2)
