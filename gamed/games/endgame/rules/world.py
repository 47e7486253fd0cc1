"""The state of any number of matches. The first index of every array is the room."""

from typing import Annotated

import numpy as np

from gamed.games.endgame.rules.columns import Columns, Flags, Floats, Ints, Vectors
from gamed.games.endgame.rules.terms import (
    CLIP_SLOTS,
    LAG_TICKS,
    PICKUP_SLOTS,
    PILOTS,
    ROCK_SLOTS,
    TEAMS,
    Cause,
)

FLYING = -1  # The `ground` of a pilot who stands on nothing.
FATES = (None, *Cause)

# Where a body was at the start of this tick, and of each earlier one that a shot can be dated to.
Trails = Annotated[Vectors, np.float64, (LAG_TICKS + 1, 3)]


class Laws(Columns):
    """A room's options, with times in ticks."""

    seed: Ints
    start_tick: Ints
    end_tick: Ints
    gravity: Floats
    gravity_radii: Floats
    pilot_radius: Floats
    walk_speed: Floats
    boost_speed: Floats
    boost_ticks: Ints
    respawn_ticks: Ints
    shield_ticks: Ints
    booleits: Ints
    booleit_mass: Floats
    booleit_radius: Floats
    slowest_booleit: Ints
    fastest_booleit: Ints
    shot_ticks: Ints
    harmless_ticks: Ints
    box_booleits: Ints
    box_ticks: Ints
    pickup_radius: Floats
    drift_speed: Floats
    closing_speed: Floats


class Bodies(Columns):
    """`changed` marks those that did, in the last tick, what coasting would not foretell."""

    pos: Vectors
    vel: Vectors
    here: Flags
    changed: Flags


class Rocks(Bodies):
    trail: Trails
    blows: Vectors  # Momentum that it is about to take.
    mass: Floats
    radius: Floats
    burning: Flags


class Pickups(Bodies):
    kind: Ints  # A place in `PickupKind`.
    back_at: Ints  # The tick at which it reappears, or 0.
    taker: Ints  # The pilot who touched it in this tick, counted from 1.


class Booleits(Bodies):
    """Each pilot has `CLIP_SLOTS` in a row, and uses them in turn."""

    fired_at: Ints


class Pilots(Columns):
    """One who stands has the velocity of the ground. `pace` is how they really moved last tick."""

    pos: Vectors
    vel: Vectors
    pace: Vectors
    trail: Trails
    up: Vectors
    aim: Vectors
    keys: Ints
    ground: Ints
    booleits: Ints
    fired: Ints
    boost_at: Ints
    shoot_at: Ints
    shielded_until: Ints
    back_at: Ints
    here: Flags
    fate: Ints  # What has doomed them in this tick, as a place in `FATES`.
    shot_by: Ints


class World(Columns):
    laws: Annotated[Laws, Laws, ()]
    tick: Ints
    fire: Floats
    lives: Annotated[Ints, np.int64, (len(TEAMS),)]
    rocks: Annotated[Rocks, Rocks, (ROCK_SLOTS,)]
    pickups: Annotated[Pickups, Pickups, (PICKUP_SLOTS,)]
    booleits: Annotated[Booleits, Booleits, (len(PILOTS) * CLIP_SLOTS,)]
    pilots: Annotated[Pilots, Pilots, (len(PILOTS),)]

    def chance(self, room: int, subject: int) -> np.random.Generator:
        """It keeps no state, so a tick that is tried again draws the same."""
        return np.random.default_rng([self.laws.seed[room], self.tick[room], subject])
