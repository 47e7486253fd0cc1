"""Whom a bot shoots at, and where it aims."""

from dataclasses import dataclass
from random import Random

from gamed.games.endgame.bots.sight import Sight
from gamed.games.endgame.rules.terms import Level
from gamed.games.endgame.rules.vector import Vector, moved


@dataclass(frozen=True)
class Skill:
    range: float
    wobble: float  # The deviation of its aim, in radians, at `NEAR` or beyond.
    reaction_ticks: int  # From seeing a rival to the first shot, and about that between shots.
    dodge_chance: float  # Of changing step, at each thought under a rival's eye.


NEAR = 35  # A nearer rival crosses the sky faster, and so is no easier to hit.
SKILLS = {
    Level.EASY: Skill(range=55, wobble=0.19, reaction_ticks=55, dodge_chance=0.03),
    Level.NORMAL: Skill(range=70, wobble=0.115, reaction_ticks=38, dodge_chance=0.2),
    Level.HARD: Skill(range=85, wobble=0.06, reaction_ticks=24, dodge_chance=0.35),
}


def line_of_fire(sight: Sight) -> tuple[Vector, float] | None:
    """The aim that leads the nearest rival who can be hit, and the distance to them."""
    world, speed = sight.world, float(sight.world.laws.fastest_booleit)
    for rival in sight.rivals():
        distance = sight.distance(rival.pos)
        if rival.shielded_until > world.tick or distance > SKILLS[sight.level].range:
            continue
        if shot := sight.intercept(rival.pos, rival.pace, speed):
            aim, seconds = shot
            flight = moved(sight.pilot.vel, aim, speed)
            if not sight.first_rock(flight, seconds, world.laws.booleit_radius):
                return aim, distance
    return None


def wobbled(aim: Vector, distance: float, skill: Skill, random: Random) -> Vector:
    wobble = skill.wobble * min(max(1, NEAR / (distance + 1)), 3)
    return moved(aim, (random.gauss(), random.gauss(), random.gauss()), wobble)
