"""What a bot sees: the same bodies as a player's frames hold, read straight from the world."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from gamed.games.endgame.rules.columns import Vectors
from gamed.games.endgame.rules.geometry import length
from gamed.games.endgame.rules.terms import Level
from gamed.games.endgame.rules.vector import contact_time, dot
from gamed.games.endgame.rules.world import FLYING, World


@dataclass(frozen=True)
class Sight:
    """It is made every tick, so it looks nothing up until it is asked."""

    world: World
    tick: int
    pilot: int
    level: Level

    @cached_property
    def pos(self) -> Vectors:
        pos: Vectors = self.world.pilots.pos[0, self.pilot]
        return pos

    @cached_property
    def vel(self) -> Vectors:
        vel: Vectors = self.world.pilots.vel[0, self.pilot]
        return vel

    @cached_property
    def up(self) -> Vectors:
        up: Vectors = self.world.pilots.up[0, self.pilot]
        return up

    @cached_property
    def ground(self) -> int | None:
        ground = int(self.world.pilots.ground[0, self.pilot])
        return None if ground == FLYING else ground

    @property
    def booleits(self) -> int:
        return int(self.world.pilots.booleits[0, self.pilot])

    @property
    def charged(self) -> bool:
        return bool(self.world.pilots.boost_at[0, self.pilot] <= self.tick + 1)

    def rivals(self) -> list[int]:
        """Those who are alive, nearest first."""
        pilots = self.world.pilots
        living = (p for p in range(4) if p // 2 != self.pilot // 2 and pilots.here[0, p])
        return sorted(living, key=lambda rival: self.distance(pilots.pos[0, rival]))

    def distance(self, pos: Vectors) -> float:
        return float(length(pos - self.pos))

    def first_rock(self, vel: Vectors, seconds: float, margin: float) -> tuple[int, float] | None:
        """The asteroid that a straight flight from here would meet, and after how long."""
        rocks = self.world.rocks
        offsets, motions = self.pos - rocks.pos[0], (vel - rocks.vel[0]) * seconds
        reaches = rocks.radius[0] + margin
        paths = zip(offsets.tolist(), motions.tolist(), reaches.tolist(), strict=True)
        ahead = [
            (contact_time(offset, motion, reach), rock)
            for rock, (offset, motion, reach) in enumerate(paths)
            if dot(offset, motion) < 0 and rocks.here[0, rock]
        ]
        time, rock = min(ahead, default=(np.inf, 0))
        return (rock, time * seconds) if time <= 1 else None

    def seconds_to_fire(self, pos: Vectors, vel: Vectors) -> float:
        """For a straight flight, were the fire to stay as it is."""
        edge = self.world.fire[0] - self.world.laws.pilot_radius[0]
        speed, outward = vel @ vel + 1e-9, pos @ vel
        room = max(outward * outward + speed * (edge * edge - pos @ pos), 0)
        return float((np.sqrt(room) - outward) / speed)


def intercept(offset: Vectors, drift: Vectors, speed: float) -> tuple[Vectors, float] | None:
    """
    Which way to throw something at `speed`, so that it meets a target at `offset` that moves by
    `drift` from the thrower, and how long that takes.
    """
    distance = float(np.sqrt(offset @ offset)) + 1e-9
    toward = offset / distance
    receding = float(drift @ toward)
    sideways = drift - toward * receding
    if (spare := speed * speed - float(sideways @ sideways)) <= 0 or spare**0.5 <= receding:
        return None
    return (sideways + toward * spare**0.5) / speed, distance / (spare**0.5 - receding)
