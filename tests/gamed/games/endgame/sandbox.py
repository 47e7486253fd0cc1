"""A world that a test lays out by hand."""

from math import dist

import numpy as np
from hypothesis import strategies as st

from gamed.games.endgame.rules.step import Controls, step
from gamed.games.endgame.rules.terms import DT, LAG_TICKS, Key
from gamed.games.endgame.rules.world import FLYING, Rock
from gamed.games.endgame.settings import EndgameOptions

RED_A, RED_B, BLU_A, BLU_B = range(4)
X, Y, Z = np.eye(3)
ORIGIN = np.zeros(3)
NEVER = 10**6


def unit(vector):
    return np.divide(vector, np.linalg.norm(vector))


def plain(vector):
    """As the rules hold it."""
    return tuple(map(float, vector))


def vectors(size):
    return st.tuples(*[st.floats(-size, size)] * 3).map(np.array)


directions = vectors(1).filter(lambda v: v @ v > 0.01).map(unit)
masses = st.floats(5, 10)


def press(keys=0, aim=ORIGIN, speed=60, lag=0):
    return Controls(int(keys), plain(np.rint(np.multiply(aim, 32_767))), speed, lag)


def random_controls(random):
    keys = random.randrange(64) & ~(Key.BOOST if random.random() < 0.8 else 0)
    aim = [random.uniform(-1, 1) for _ in range(3)]
    return press(keys, aim, random.randrange(256), random.choice([0, 0, 1, 3]))


def put(body, pos, vel):
    """Gives it the trail of having come straight here."""
    body.here, body.pos, body.vel = True, plain(pos), plain(vel)
    body.trail = tuple(plain(pos - np.multiply(vel, DT * (n + 1))) for n in range(LAG_TICKS + 1))


class Sandbox:
    """It starts empty, and what is added has no shield."""

    def __init__(self, **options):
        self.world = world = EndgameOptions(**{"countdown_seconds": 0, **options}).world(1)
        self.rocks, self.pilots, self.pickups = world.rocks, world.pilots, world.pickups
        self.events = []
        self.rocks.clear()
        for pickup in self.pickups:
            pickup.here = False
        for pilot in self.pilots:
            pilot.here, pilot.ground, pilot.back_at = False, FLYING, NEVER
            pilot.vel, pilot.shielded_until = plain(ORIGIN), 0

    @property
    def booleits(self):
        """Those in flight."""
        return [booleit for booleit in self.world.booleits if booleit.here]

    def rock(self, pos=ORIGIN, vel=ORIGIN, mass=7.5, burning=False):
        self.rocks.append(rock := Rock(len(self.rocks)))
        rock.mass, rock.radius, rock.burning = mass, 12 * (mass / 7.5) ** (1 / 3), burning
        put(rock, pos, vel)
        return rock.id

    def stand(self, pilot, rock, up=Y):
        pilot, rock = self.pilots[pilot], self.rocks[rock]
        pilot.ground, pilot.up = rock.id, plain(up)
        put(pilot, rock.pos + np.multiply(up, rock.radius + self.world.laws.pilot_radius), rock.vel)

    def float(self, pilot, pos=ORIGIN, vel=ORIGIN):
        put(self.pilots[pilot], pos, vel)

    def pickup(self, slot, pos):
        """Slot 0 is the extra life, and the next four are boxes."""
        pickup = self.pickups[slot]
        pickup.here, pickup.pos, pickup.vel = True, plain(pos), plain(ORIGIN)

    def run(self, ticks=1, *controls):
        """The controls go by pilot, and those left out are idle."""
        for _ in range(ticks):
            self.events += step(self.world, [*controls, *[Controls()] * (4 - len(controls))])

    def ground(self, pilot=RED_A):
        return None if self.pilots[pilot].ground == FLYING else self.pilots[pilot].ground

    def height(self, pilot=RED_A, rock=0):
        """From the asteroid's centre, in its radii."""
        return dist(self.pilots[pilot].pos, self.rocks[rock].pos) / self.rocks[rock].radius

    def carried(self):
        return [pilot.booleits for pilot in self.pilots]

    def momentum(self):
        """A pilot who has died counts with what they had then."""
        masses = {rock: rock.mass for rock in self.rocks} | dict.fromkeys(self.pilots, 1)
        masses |= dict.fromkeys(self.booleits, self.world.laws.booleit_mass)
        return sum(np.multiply(body.vel, mass) for body, mass in masses.items())
