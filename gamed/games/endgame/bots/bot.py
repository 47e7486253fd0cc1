"""A bot thinks five times a second, and holds its keys in between."""

from collections.abc import Iterable
from random import Random

import numpy as np

from gamed.game import Bot
from gamed.games.endgame.bots import gunner, navigator
from gamed.games.endgame.bots.sight import Sight
from gamed.games.endgame.messages import AIM_SCALE, Steer
from gamed.games.endgame.rules.columns import Vectors
from gamed.games.endgame.rules.geometry import unit
from gamed.games.endgame.rules.terms import Key
from protocols.messages import Roster

THOUGHT_TICKS = 4
FEW_BOOLEITS = 1
PATIENCE_TICKS = (60, 160)  # On one asteroid with nobody to shoot at.
STANDOFF = 60  # From a rival to the middle of the asteroid that it would like to shoot from.
STEEP = 0.5  # The sine of the lowest launch that the ground's pull does not bend too far.
STILL = Key(0)

Move = tuple[Key, Vectors]


class EndgameBot(Bot):
    def __init__(self, seat: int, random: Random) -> None:
        super().__init__(seat, random)
        self._phase = random.randrange(THOUGHT_TICKS)
        self._wait_to_shoot = 0
        self._patience = random.randint(*PATIENCE_TICKS)
        self._step = STILL

    def act(self, view: Sight | None, roster: Roster) -> Iterable[Steer]:
        if view is None or view.tick % THOUGHT_TICKS != self._phase:
            return ()
        if not view.world.pilots.here[0, view.pilot]:
            return ()
        keys, aim = self._in_flight(view) if view.ground is None else self._standing(view)
        x, y, z = np.rint(unit(aim) * AIM_SCALE).astype(int).tolist()
        return [Steer(view.tick + 1, keys.value, x, y, z, int(view.world.laws.fastest_booleit[0]))]

    def _standing(self, sight: Sight) -> Move:
        assert sight.ground is not None
        if navigator.is_perilous(sight, sight.ground) and (course := navigator.to_rock(sight)):
            return self._launch(sight, course.aim)
        if shot := self._shot(sight):
            return shot
        slot = navigator.wanted_pickup(sight, sight.booleits <= FEW_BOOLEITS)
        if slot is not None and (course := navigator.to_pickup(sight, slot)):
            return self._launch(sight, course.aim)
        pilots, rivals = sight.world.pilots, sight.rivals()
        if slot is not None:
            goal, standoff = sight.world.pickups.pos[0, slot], 0
        else:
            goal, standoff = pilots.pos[0, rivals[0]] if rivals else np.zeros(3), STANDOFF
        self._patience -= THOUGHT_TICKS
        if self._patience <= 0 and (course := navigator.to_rock(sight, goal, standoff)):
            return self._launch(sight, course.aim)
        toward = unit(goal - sight.pos)
        return (Key.FORWARD if toward @ sight.up < STEEP else STILL), toward

    def _launch(self, sight: Sight, aim: Vectors) -> Move:
        """It walks towards where it is going, until that is high in the sky."""
        if aim @ sight.up < STEEP or not sight.charged:
            return Key.FORWARD, aim
        self._patience = self.random.randint(*PATIENCE_TICKS)
        return Key.BOOST, aim

    def _in_flight(self, sight: Sight) -> Move:
        if sight.charged and not self._is_hopping(sight):
            if navigator.is_in_danger(sight):
                course = navigator.to_rock(sight)
                return Key.BOOST, course.aim if course else -sight.vel
            slot = navigator.wanted_pickup(sight, sight.booleits <= FEW_BOOLEITS)
            if slot is not None and self._will_collect(sight, slot):
                return self._shot(sight) or (STILL, sight.vel)
            course = navigator.to_pickup(sight, slot) if slot is not None else None
            if course or (navigator.is_adrift(sight) and (course := navigator.to_rock(sight))):
                return Key.BOOST, course.aim
        return self._shot(sight) or (STILL, sight.vel)

    def _is_hopping(self, sight: Sight) -> bool:
        """Whether only a shot's recoil has lifted it, and it will come down by itself."""
        rocks = sight.world.rocks
        heights = np.linalg.norm(rocks.pos[0] - sight.pos, axis=1) - rocks.radius[0]
        rock = np.where(rocks.here[0], heights, np.inf).argmin()
        slow = np.linalg.norm(rocks.vel[0, rock] - sight.vel) < 3
        return bool(slow and heights[rock] < 5 and not rocks.burning[0, rock])

    def _will_collect(self, sight: Sight, slot: int) -> bool:
        pickups = sight.world.pickups
        offset, closing = pickups.pos[0, slot] - sight.pos, sight.vel - pickups.vel[0, slot]
        seconds = np.clip(
            offset @ closing / (closing @ closing + 1e-9), 0, navigator.LONGEST_FLIGHT
        )
        return bool(
            np.linalg.norm(offset - closing * seconds) < sight.world.laws.pickup_radius[0] + 1
        )

    def _shot(self, sight: Sight) -> Move | None:
        """With a rival in its sights it takes aim, sidesteps, and fires now and then."""
        skill = gunner.SKILLS[sight.level]
        if not sight.booleits or (line := gunner.line_of_fire(sight)) is None:
            self._wait_to_shoot = min(self._wait_to_shoot + 1, skill.reaction_ticks)
            return None
        aim, distance = line
        if self.random.random() < skill.dodge_chance:
            self._step = self.random.choice([Key.LEFT, Key.RIGHT, Key.FORWARD, STILL])
        self._wait_to_shoot -= THOUGHT_TICKS
        if self._wait_to_shoot > 0:
            return self._step, aim
        self._wait_to_shoot = round(skill.reaction_ticks * self.random.uniform(0.4, 1.6))
        return self._step | Key.SHOOT, gunner.wobbled(aim, distance, skill, self.random)
