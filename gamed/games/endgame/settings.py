"""The options of one Endgame room."""

from dataclasses import fields
from enum import StrEnum
from math import ceil
from typing import Self

from pydantic import Field, model_validator

from gamed.games.endgame.rules import genesis
from gamed.games.endgame.rules.terms import (
    MOST_BOOLEITS,
    PICKUP_SLOTS,
    PILOTS,
    ROCK_SLOTS,
    TICK_RATE,
    Level,
)
from gamed.games.endgame.rules.world import Laws, World
from gamed.validation import HOSTED, Model, advanced

FULLEST = 0.12  # The share of the arena that asteroids, with room to walk round them, may take.


class Briefing(StrEnum):
    """What the host's page shows before the room's first match."""

    NONE = "none"
    HELP = "help"
    FLIGHT = "flight"


class EndgameOptions(Model):
    level: Level = Field(Level.NORMAL, title="Bots' level", json_schema_extra=HOSTED)
    wait: bool = Field(False, title="Wait for me to start", json_schema_extra=HOSTED)
    """To invite friends and choose teams first."""
    seconds: int = Field(480, ge=1, le=86_400, title="Time limit, in seconds")
    lives: int = Field(5, ge=1, le=99, title="Lives for each team")
    burning: int = Field(1, ge=0, le=ROCK_SLOTS - len(PILOTS), title="Burning asteroids")

    briefing: Briefing = Field(
        Briefing.NONE,
        title="Before the first match",
        json_schema_extra={"advanced": True, **HOSTED},
    )
    seed: int = advanced("Seed of the map, or 0 for any", 0, 0, 2**32 - 1)
    countdown_seconds: int = advanced("Countdown, in seconds", 3, 0, 9)
    fire_radius: float = advanced("Radius of the fire", 110, 40, 240)
    closing_speed: float = advanced("Speed of the fire in overtime", 2, 0.5, 20)
    asteroids: int = advanced("Asteroids", 12, len(PILOTS), ROCK_SLOTS)
    asteroid_radius: float = advanced("Radius of a middling asteroid", 12, 5, 30)
    drift_speed: float = advanced("Asteroids' speed at the start, at most", 2, 0, 10)
    gravity: float = advanced("Gravity", 80, 0, 400)
    gravity_radii: float = advanced("Reach of gravity, in radii", 3, 1, 6)
    player_radius: float = advanced("Radius of a player", 1.5, 0.5, 3)
    walk_speed: float = advanced("Walking speed", 6, 0, 20)
    respawn_seconds: float = advanced("Seconds to come back", 3, 0.05, 10)
    shield_seconds: float = advanced("Seconds of shield", 3, 0, 10)
    boost_speed: float = advanced("Speed of a boost", 14, 0, 30)
    boost_seconds: float = advanced("Seconds to recharge a boost", 2, 0.5, 10)
    booleits: int = advanced("Booleits at the start and on coming back", 10, 0, MOST_BOOLEITS)
    booleit_mass: float = advanced("Mass of a booleit", 0.03, 0, 0.1)
    booleit_radius: float = advanced("Radius of a booleit", 0.3, 0, 2)
    slowest_booleit: int = advanced("Booleit speed: least", 30, 10, 120)
    booleit_speed: int = advanced("Booleit speed: at first", 60, 10, 120)
    fastest_booleit: int = advanced("Booleit speed: greatest", 90, 10, 120)
    shots_per_second: float = advanced("Shots a second, at most", 5, 0.1, 10)
    harmless_seconds: float = advanced("Seconds that a booleit spares its shooter", 0.5, 0.3, 10)
    boxes: int = advanced("Booleit boxes", 4, 0, PICKUP_SLOTS - 1)
    box_booleits: int = advanced("Booleits in a box", 5, 1, 999)
    box_seconds: float = advanced("Seconds until a box is back", 10, 0.05, 600)
    pickup_radius: float = advanced("Reach of a pickup", 4, 0, 10)

    @model_validator(mode="after")
    def _make_a_world(self) -> Self:
        if not self.slowest_booleit <= self.booleit_speed <= self.fastest_booleit:
            raise ValueError("booleit_speed must be from slowest_booleit to fastest_booleit")
        if self.asteroids - self.burning < len(PILOTS):
            raise ValueError(f"at least {len(PILOTS)} asteroids must not be burning")
        extent = 1.1 * self.asteroid_radius + self.player_radius + 0.5
        if self.asteroids * extent**3 > FULLEST * self.fire_radius**3:
            raise ValueError("that many asteroids of that radius do not fit in the fire_radius")
        return self

    def world(self, seed: int) -> World:
        plan = genesis.Plan(
            self.fire_radius,
            self.lives,
            self.asteroids,
            self.asteroid_radius,
            self.burning,
            self.boxes,
        )
        laws = {
            "seed": self.seed or seed,
            "start_tick": _ticks(self.countdown_seconds),
            "end_tick": _ticks(self.countdown_seconds + self.seconds),
            "pilot_radius": self.player_radius,
            "shot_ticks": _ticks(1 / self.shots_per_second),
            **{f"{name}_ticks": _ticks(getattr(self, f"{name}_seconds")) for name in _TIMES},
            **{name: getattr(self, name) for name in _AS_THEY_ARE},
        }
        return genesis.create(
            plan, Laws(**{n: round(v, genesis.DECIMALS) for n, v in laws.items()})
        )


_TIMES = ("boost", "respawn", "shield", "harmless", "box")
_AS_THEY_ARE = EndgameOptions.model_fields.keys() & {law.name for law in fields(Laws)} - {"seed"}


def _ticks(seconds: float) -> int:
    return ceil(round(seconds * TICK_RATE, 6))
