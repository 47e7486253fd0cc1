"""A world that a test lays out by hand."""

import numpy as np
from hypothesis import strategies as st

from gamed.games.endgame.rules.geometry import unit
from gamed.games.endgame.rules.step import Controls, step
from gamed.games.endgame.rules.terms import DT, LAG_TICKS, Key
from gamed.games.endgame.rules.world import FLYING
from gamed.games.endgame.settings import EndgameOptions

RED_A, RED_B, BLU_A, BLU_B = range(4)
X, Y, Z = np.eye(3)
ORIGIN = np.zeros(3)
NEVER = 10**6


def vectors(size):
    return st.tuples(*[st.floats(-size, size)] * 3).map(np.array)


directions = vectors(1).filter(lambda v: v @ v > 0.01).map(unit)
masses = st.floats(5, 10)


def press(keys=0, aim=ORIGIN, speed=60, lag=0):
    return Controls(int(keys), *np.rint(np.multiply(aim, 32_767)).astype(int).tolist(), speed, lag)


def random_controls(random):
    keys = random.randrange(64) & ~(Key.BOOST if random.random() < 0.8 else 0)
    aim = [random.uniform(-1, 1) for _ in range(3)]
    return press(keys, aim, random.randrange(256), random.choice([0, 0, 1, 3]))


def coasted(bodies, at):
    """Gives one the trail of having come straight here."""
    bodies.trail[at] = bodies.pos[at] - np.outer(range(1, LAG_TICKS + 2), bodies.vel[at] * DT)


class Sandbox:
    """It starts empty, and what is added has no shield."""

    def __init__(self, **options):
        self.world = world = EndgameOptions(**{"countdown_seconds": 0, **options}).world(1)
        self.rocks, self.pilots, self.booleits = world.rocks, world.pilots, world.booleits
        self.events = []
        self.rocks.here[:] = self.rocks.burning[:] = world.pickups.here[:] = False
        self.pilots.here[:], self.pilots.ground[:], self.pilots.back_at[:] = False, FLYING, NEVER
        self.rocks.vel[:] = self.pilots.vel[:] = self.pilots.shielded_until[:] = 0

    def rock(self, pos=ORIGIN, vel=ORIGIN, mass=7.5, burning=False):
        at, rocks = (0, int(self.rocks.here.sum())), self.rocks
        rocks.pos[at], rocks.vel[at], rocks.mass[at] = pos, vel, mass
        rocks.here[at], rocks.burning[at] = True, burning
        rocks.radius[at] = 12 * (mass / 7.5) ** (1 / 3)
        coasted(rocks, at)
        return at[1]

    def stand(self, pilot, rock, up=Y):
        at = 0, pilot
        self.pilots.here[at], self.pilots.ground[at], self.pilots.up[at] = True, rock, up
        height = self.rocks.radius[0, rock] + self.world.laws.pilot_radius[0]
        self.pilots.pos[at] = self.rocks.pos[0, rock] + np.multiply(up, height)
        self.pilots.vel[at] = self.rocks.vel[0, rock]
        coasted(self.pilots, at)

    def float(self, pilot, pos=ORIGIN, vel=ORIGIN):
        at = 0, pilot
        self.pilots.here[at], self.pilots.pos[at], self.pilots.vel[at] = True, pos, vel
        coasted(self.pilots, at)

    def pickup(self, slot, pos):
        """Slot 0 is the extra life, and the next four are boxes."""
        pickups = self.world.pickups
        pickups.here[0, slot], pickups.pos[0, slot], pickups.vel[0, slot] = True, pos, 0

    def run(self, ticks=1, *controls):
        """The controls go by pilot, and those left out are idle."""
        for _ in range(ticks):
            self.events += step(self.world, [*controls, *[Controls()] * (4 - len(controls))])

    def ground(self, pilot=RED_A):
        return None if self.pilots.ground[0, pilot] == FLYING else self.pilots.ground[0, pilot]

    def height(self, pilot=RED_A, rock=0):
        """From the asteroid's centre, in its radii."""
        offset = self.pilots.pos[0, pilot] - self.rocks.pos[0, rock]
        return np.linalg.norm(offset) / self.rocks.radius[0, rock]

    def momentum(self):
        """A pilot who has died counts with what they had then."""
        flying = self.booleits.vel[self.booleits.here].sum(axis=0)
        rocks = self.rocks.mass[0] @ self.rocks.vel[0]
        return rocks + self.pilots.vel[0].sum(axis=0) + flying * self.world.laws.booleit_mass[0]
