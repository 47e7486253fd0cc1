"""A new world, from a seed."""

from dataclasses import dataclass

import numpy as np

from gamed.games.endgame.rules import lives, pickups
from gamed.games.endgame.rules.geometry import dot, length, random_direction
from gamed.games.endgame.rules.rocks import HEADROOM
from gamed.games.endgame.rules.terms import PickupKind
from gamed.games.endgame.rules.world import FLYING, World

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


def create(plan: Plan, laws: dict[str, float]) -> World:
    world = World.zeros()
    world.laws.fill(laws)
    world.fire[0], world.lives[0], world.pilots.ground[0] = plan.fire_radius, plan.lives, FLYING
    chance = np.random.default_rng(world.laws.seed[0])
    for slot in range(plan.rocks):
        _add_rock(world, slot, plan.rock_radius, chance)
    world.rocks.burning[0, : plan.burning] = True

    for slot, kind in enumerate([PickupKind.LIFE, *[PickupKind.BOX] * plan.boxes]):
        world.pickups.kind[0, slot] = pickups.KINDS.index(kind)
        pickups.scatter(world, 0, slot)

    safe = np.arange(plan.burning, plan.rocks)
    across = safe[np.argsort(dot(world.rocks.pos[0, safe], random_direction(chance)))]
    for pilot, rock in enumerate(across[[0, 1, -1, -2]].tolist()):
        lives.place(world, 0, pilot, rock)
    return world


def draw_mass(chance: np.random.Generator) -> float:
    while not MASSES[0] <= (mass := chance.normal(MEAN_MASS, MASS_DEVIATION)) <= MASSES[1]:
        pass
    return round(mass, DECIMALS)


def _add_rock(world: World, slot: int, mean_radius: float, chance: np.random.Generator) -> None:
    """The options are refused if they would leave too little space for this to end soon."""
    rocks, mass = world.rocks, draw_mass(chance)
    radius = round(mean_radius * (mass / MEAN_MASS) ** (1 / 3), DECIMALS)
    gap = 2 * world.laws.pilot_radius[0] + HEADROOM
    while True:
        pos = random_direction(chance) * (world.fire[0] - radius - gap) * chance.random() ** (1 / 3)
        if (length(rocks.pos[0, :slot] - pos) > rocks.radius[0, :slot] + radius + gap).all():
            break
    at = 0, slot
    rocks.pos[at], rocks.mass[at], rocks.radius[at], rocks.here[at] = pos, mass, radius, True
    rocks.trail[at] = pos
    rocks.vel[at] = random_direction(chance) * world.laws.drift_speed[0] * chance.uniform(0.3, 1)
