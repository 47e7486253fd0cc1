"""What a bot sees: the same bodies as a player's frames hold, read straight from the world."""

from math import inf, sqrt
from typing import final

from gamed.games.endgame.rules.terms import Level
from gamed.games.endgame.rules.vector import (
    TINY,
    Vector,
    contact_time,
    distance,
    dot,
    length,
    minus,
    moved,
    scaled,
)
from gamed.games.endgame.rules.world import FLYING, Pilot, Rock, World


@final
class Sight:
    """The world, as one pilot has it around them."""

    def __init__(self, world: World, pilot: Pilot, level: Level) -> None:
        self.world = world
        self.pilot = pilot
        self.level = level

    @property
    def ground(self) -> Rock | None:
        return None if self.pilot.ground == FLYING else self.world.rocks[self.pilot.ground]

    @property
    def charged(self) -> bool:
        return self.pilot.boost_at <= self.world.tick + 1

    def rivals(self) -> list[Pilot]:
        """Those who are alive, nearest first."""
        living = [p for p in self.world.pilots if p.here and p.id // 2 != self.pilot.id // 2]
        return sorted(living, key=lambda rival: self.distance(rival.pos))

    def distance(self, pos: Vector) -> float:
        return distance(pos, self.pilot.pos)

    def first_rock(self, vel: Vector, seconds: float, margin: float) -> Rock | None:
        """The asteroid that a straight flight from here would meet within that time."""
        first, earliest = None, inf
        for rock in self.world.rocks:
            offset, motion = minus(self.pilot.pos, rock.pos), scaled(minus(vel, rock.vel), seconds)
            time = contact_time(offset, motion, rock.radius + margin)
            if time < earliest and dot(offset, motion) < 0:
                first, earliest = rock, time
        return first

    def seconds_to_fire(self) -> float:
        """For a straight flight, were the fire to stay as it is."""
        pos, vel = self.pilot.pos, self.pilot.vel
        edge = self.world.fire - self.world.laws.pilot_radius
        speed, outward = dot(vel, vel) + TINY, dot(pos, vel)
        room = max(outward * outward + speed * (edge * edge - dot(pos, pos)), 0.0)
        return (sqrt(room) - outward) / speed

    def intercept(self, pos: Vector, vel: Vector, speed: float) -> tuple[Vector, float] | None:
        """Which way to throw something at `speed` to meet that target, and how long it takes."""
        offset, drift = minus(pos, self.pilot.pos), minus(vel, self.pilot.vel)
        gap = length(offset) + TINY
        toward = scaled(offset, 1 / gap)
        receding = dot(drift, toward)
        sideways = moved(drift, toward, -receding)
        if (spare := speed * speed - dot(sideways, sideways)) <= 0 or sqrt(spare) <= receding:
            return None
        aim = scaled(moved(sideways, toward, sqrt(spare)), 1 / speed)
        return aim, gap / (sqrt(spare) - receding)
