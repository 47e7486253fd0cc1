"""A new world, from a seed."""

from dataclasses import dataclass
from math import cbrt
from random import Random

from gamed.games.endgame.rules import lives, pickups
from gamed.games.endgame.rules.rocks import HEADROOM
from gamed.games.endgame.rules.terms import PickupKind
from gamed.games.endgame.rules.vector import distance, dot, random_direction, scaled
from gamed.games.endgame.rules.world import Laws, Pickup, Rock, World

MEAN_MASS, MASS_DEVIATION, MASSES = 7.5, 1.2, (5, 10)
DECIMALS = 3  # Clients are told masses, radii and laws in thousandths.


@dataclass(frozen=True)
class Plan:
    """The options that matter only at the start. `rock_radius` is that of the mean mass."""

    fire_radius: float
    lives: int
    rocks: int
    rock_radius: float
    burning: int
    boxes: int


def create(plan: Plan, laws: Laws) -> World:
    world, chance = World(laws), Random(laws.seed)
    world.fire, world.lives = plan.fire_radius, [plan.lives, plan.lives]
    for number in range(plan.rocks):
        world.rocks.append(rock := _rock(world, plan.rock_radius, chance))
        rock.burning = number < plan.burning

    for number, kind in enumerate([PickupKind.LIFE, *[PickupKind.BOX] * plan.boxes]):
        world.pickups.append(pickup := Pickup(number))
        pickup.kind = kind
        pickups.scatter(world, pickup)

    axis = random_direction(chance)
    across = sorted(world.rocks[plan.burning :], key=lambda rock: dot(rock.pos, axis))
    for pilot, place in zip(world.pilots, (0, 1, -1, -2), strict=True):
        lives.place(world, pilot, across[place])
    return world


def draw_mass(chance: Random) -> float:
    while not MASSES[0] <= (mass := chance.gauss(MEAN_MASS, MASS_DEVIATION)) <= MASSES[1]:
        pass
    return round(mass, DECIMALS)


def _rock(world: World, mean_radius: float, chance: Random) -> Rock:
    """The options are refused if they would leave too little space for this to end soon."""
    rock = Rock(len(world.rocks))
    rock.mass = draw_mass(chance)
    rock.radius = round(mean_radius * cbrt(rock.mass / MEAN_MASS), DECIMALS)
    reach = rock.radius + 2 * world.laws.pilot_radius + HEADROOM
    while True:
        pos = scaled(random_direction(chance), (world.fire - reach) * cbrt(chance.random()))
        if all(distance(other.pos, pos) > other.radius + reach for other in world.rocks):
            break
    rock.pos, rock.trail = pos, (pos, pos, pos, pos)
    rock.vel = scaled(random_direction(chance), world.laws.drift_speed * chance.uniform(0.3, 1))
    return rock
