"""Whom a bot shoots at, and where it aims."""

from dataclasses import dataclass
from random import Random

import numpy as np

from gamed.games.endgame.bots.sight import Sight, intercept
from gamed.games.endgame.rules.columns import Vectors
from gamed.games.endgame.rules.terms import Level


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


def line_of_fire(sight: Sight) -> tuple[Vectors, float] | None:
    """The aim that leads the nearest rival who can be hit, and the distance to them."""
    pilots, laws = sight.world.pilots, sight.world.laws
    speed = float(laws.fastest_booleit[0])
    for rival in sight.rivals():
        pos = pilots.pos[0, rival]
        if (
            pilots.shielded_until[0, rival] > sight.tick
            or sight.distance(pos) > SKILLS[sight.level].range
        ):
            continue
        if shot := intercept(pos - sight.pos, pilots.pace[0, rival] - sight.vel, speed):
            aim, seconds = shot
            if not sight.first_rock(sight.vel + aim * speed, seconds, laws.booleit_radius[0]):
                return aim, sight.distance(pos)
    return None


def wobbled(aim: Vectors, distance: float, skill: Skill, random: Random) -> Vectors:
    wobble = skill.wobble * min(max(1, NEAR / (distance + 1)), 3)
    error: Vectors = np.array([random.gauss(0, wobble) for _ in aim])
    return aim + error
