"""The state of one match."""

from dataclasses import dataclass
from random import Random
from typing import Final, final

from gamed.games.endgame.rules.terms import PILOTS, TEAMS, Cause, PickupKind
from gamed.games.endgame.rules.vector import ZERO, Vector

FLYING: Final = -1  # The `ground` of a pilot who stands on nothing.

# Where a body was at the start of this tick, and of each earlier one that a shot can be dated to.
Trail = tuple[Vector, Vector, Vector, Vector]


def was(trail: Trail, ago: int) -> Vector:
    now, one, two, three = trail
    return now if ago == 0 else one if ago == 1 else two if ago == 2 else three


def extended(trail: Trail, pos: Vector) -> Trail:
    return pos, trail[0], trail[1], trail[2]


@final
@dataclass
class Laws:
    """A room's options, with times in ticks."""

    seed: int = 0
    start_tick: int = 0
    end_tick: int = 0
    gravity: float = 0.0
    gravity_radii: float = 0.0
    pilot_radius: float = 0.0
    walk_speed: float = 0.0
    boost_speed: float = 0.0
    boost_ticks: int = 0
    respawn_ticks: int = 0
    shield_ticks: int = 0
    booleits: int = 0
    booleit_mass: float = 0.0
    booleit_radius: float = 0.0
    slowest_booleit: int = 0
    fastest_booleit: int = 0
    shot_ticks: int = 0
    harmless_ticks: int = 0
    box_booleits: int = 0
    box_ticks: int = 0
    pickup_radius: float = 0.0
    drift_speed: float = 0.0
    closing_speed: float = 0.0


class Body:
    """`changed` says that it did, in the last tick, what coasting would not foretell."""

    def __init__(self, id: int) -> None:
        self.id = id
        self.pos: Vector = ZERO
        self.vel: Vector = ZERO
        self.here = True
        self.changed = False


@final
class Rock(Body):
    def __init__(self, id: int) -> None:
        super().__init__(id)
        self.trail: Trail = ZERO, ZERO, ZERO, ZERO
        self.blows: Vector = ZERO  # Momentum that it is about to take.
        self.mass = 0.0
        self.radius = 0.0
        self.burning = False


@final
class Pickup(Body):
    def __init__(self, id: int) -> None:
        super().__init__(id)
        self.kind = PickupKind.BOX
        self.back_at = 0  # The tick at which it reappears, or 0.


@final
class Booleit(Body):
    """Each pilot has `CLIP_SLOTS` ids in a row, and uses them in turn."""

    def __init__(self, id: int) -> None:
        super().__init__(id)
        self.fired_at = 0


@final
class Pilot(Body):
    """One who stands has the velocity of the ground. `pace` is how they really moved last tick."""

    def __init__(self, id: int) -> None:
        super().__init__(id)
        self.trail: Trail = ZERO, ZERO, ZERO, ZERO
        self.pace: Vector = ZERO
        self.up: Vector = ZERO
        self.aim: Vector = ZERO
        self.keys = 0
        self.ground = FLYING
        self.booleits = 0
        self.fired = 0
        self.boost_at = 0
        self.shoot_at = 0
        self.shielded_until = 0
        self.back_at = 0
        self.fate: Cause | None = None  # What has doomed them in this tick.
        self.shot_by = 0


@final
class World:
    """Bodies are in the order of their ids. A booleit is listed until the tick after its end."""

    def __init__(self, laws: Laws) -> None:
        self.laws = laws
        self.tick = 0
        self.fire = 0.0
        self.lives = [0 for _ in TEAMS]
        self.rocks: list[Rock] = []
        self.pickups: list[Pickup] = []
        self.booleits: list[Booleit] = []
        self.pilots = [Pilot(number) for number in range(len(PILOTS))]

    def chance(self, subject: int) -> Random:
        """It keeps no state, so a world is whole without it."""
        return Random(f"{self.laws.seed} {self.tick} {subject}")
