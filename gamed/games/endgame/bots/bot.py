"""A bot thinks five times a second, and holds its keys in between."""

from collections.abc import Iterable
from random import Random

from gamed.game import Bot
from gamed.games.endgame.bots import gunner, navigator
from gamed.games.endgame.bots.sight import Sight
from gamed.games.endgame.messages import AIM_SCALE, Steer
from gamed.games.endgame.rules.terms import Key
from gamed.games.endgame.rules.vector import ZERO, Vector, dot, minus, scaled, unit
from gamed.games.endgame.rules.world import Rock
from protocols.messages import Roster

THOUGHT_TICKS = 4
FEW_BOOLEITS = 1
PATIENCE_TICKS = (60, 160)  # On one asteroid with nobody to shoot at.
STANDOFF = 60  # From a rival to the middle of the asteroid that it would like to shoot from.
STEEP = 0.5  # The sine of the lowest launch that the ground's pull does not bend too far.
STILL = Key(0)

Move = tuple[Key, Vector]


class EndgameBot(Bot):
    def __init__(self, seat: int, random: Random) -> None:
        super().__init__(seat, random)
        self._phase = random.randrange(THOUGHT_TICKS)
        self._wait_to_shoot = 0
        self._patience = random.randint(*PATIENCE_TICKS)
        self._step = STILL

    def act(self, view: Sight | None, roster: Roster) -> Iterable[Steer]:
        if view is None or view.world.tick % THOUGHT_TICKS != self._phase or not view.pilot.here:
            return ()
        keys, aim = self._standing(view, view.ground) if view.ground else self._in_flight(view)
        x, y, z = map(round, scaled(unit(aim), AIM_SCALE))
        return [Steer(view.world.tick + 1, keys.value, x, y, z, view.world.laws.fastest_booleit)]

    def _standing(self, sight: Sight, ground: Rock) -> Move:
        if navigator.is_perilous(sight, ground) and (course := navigator.to_rock(sight)):
            return self._launch(sight, course)
        if shot := self._shot(sight):
            return shot
        pickup = navigator.wanted_pickup(sight, sight.pilot.booleits <= FEW_BOOLEITS)
        if pickup and (course := navigator.course(sight, pickup)):
            return self._launch(sight, course)
        if pickup:
            goal, standoff = pickup.pos, 0
        else:
            goal, standoff = next((rival.pos for rival in sight.rivals()), ZERO), STANDOFF
        self._patience -= THOUGHT_TICKS
        if self._patience <= 0 and (course := navigator.to_rock(sight, goal, standoff)):
            return self._launch(sight, course)
        toward = unit(minus(goal, sight.pilot.pos))
        return (Key.FORWARD if dot(toward, sight.pilot.up) < STEEP else STILL), toward

    def _launch(self, sight: Sight, aim: Vector) -> Move:
        """It walks towards where it is going, until that is high in the sky."""
        if dot(aim, sight.pilot.up) < STEEP or not sight.charged:
            return Key.FORWARD, aim
        self._patience = self.random.randint(*PATIENCE_TICKS)
        return Key.BOOST, aim

    def _in_flight(self, sight: Sight) -> Move:
        vel = sight.pilot.vel
        if sight.charged and not navigator.is_hopping(sight):
            if navigator.is_in_danger(sight):
                return Key.BOOST, navigator.to_rock(sight) or scaled(vel, -1)
            pickup = navigator.wanted_pickup(sight, sight.pilot.booleits <= FEW_BOOLEITS)
            if pickup and navigator.will_collect(sight, pickup):
                return self._shot(sight) or (STILL, vel)
            course = navigator.course(sight, pickup) if pickup else None
            if course or (navigator.is_adrift(sight) and (course := navigator.to_rock(sight))):
                return Key.BOOST, course
        return self._shot(sight) or (STILL, vel)

    def _shot(self, sight: Sight) -> Move | None:
        """With a rival in its sights it takes aim, sidesteps, and fires now and then."""
        skill = gunner.SKILLS[sight.level]
        if not sight.pilot.booleits or (line := gunner.line_of_fire(sight)) is None:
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
