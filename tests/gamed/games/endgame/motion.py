"""
`python -m tests.gamed.games.endgame.motion` writes motion.json, the vectors that Python's physics
and the browser's must both give. Run it only when the laws change on purpose.

Each has an `Arena`, the controls from each tick at which they change, and positions on the way.
"""

import json
from pathlib import Path
from random import Random

import numpy as np

from gamed.games.endgame import messages, projection
from gamed.games.endgame.helm import Helm
from gamed.games.endgame.rules.step import Controls, step
from gamed.games.endgame.rules.terms import Key, Level
from gamed.games.endgame.rules.vector import minus, scaled, unit
from gamed.games.endgame.rules.world import FLYING, Laws, Rock, World
from gamed.games.endgame.settings import EndgameOptions
from protocols.vocabulary import encode
from tests.gamed.games.endgame.sandbox import plain, press, random_controls

PATH = Path(__file__).with_name("motion.json")
TICKS, CHECK_TICKS = 160, 20
KINDS = {
    "usual": {"booleits": 99},
    "crowded": {"fire_radius": 80, "asteroids": 16, "drift_speed": 8, "boost_speed": 7},
    "closing": {"seconds": 1, "gravity": 200, "boost_speed": 9, "booleit_mass": 0.1},
    "hopping": {"fire_radius": 160, "boost_speed": 7},
}


def world_of(arena):
    """What a client knows, with no pickups."""
    laws = {
        n.removesuffix("_milli"): v / 1000 if "_milli" in n else v
        for n, v in vars(arena.laws).items()
    }
    del laws["booleit_speed"]
    world, frame = World(Laws(**laws)), arena.frame
    world.fire, world.lives = frame.fire / 128, [5, 5]
    for sent in arena.rocks:
        world.rocks.append(rock := Rock(len(world.rocks)))
        rock.mass, rock.radius = sent.mass_milli / 1000, sent.radius_milli / 1000
    for body, b in zip(world.rocks + world.pilots, frame.rocks + frame.pilots, strict=True):
        body.pos, body.vel = scaled((b.x, b.y, b.z), 1 / 128), scaled((b.vx, b.vy, b.vz), 1 / 128)
    for pilot, sent in zip(world.pilots, frame.pilots, strict=True):
        pilot.ground, pilot.booleits = sent.ground, sent.booleits
        pilot.up = unit(minus(pilot.pos, world.rocks[pilot.ground].pos))
    return world


def follow(vector):
    """The positions of the pilots, asteroids and booleits at each check, and all that happened."""
    world = world_of(messages.VOCABULARY.decode_event(bytes.fromhex(vector["arena"])))
    checks, events, landings = [], [], 0
    for tick in range(1, TICKS + 1):
        if rows := vector["controls"].get(str(tick)):
            controls = [Controls(keys, plain(aim), speed) for keys, *aim, speed in rows]
        flying = [pilot for pilot in world.pilots if pilot.ground == FLYING]
        events += step(world, controls)
        landings += sum(pilot.ground != FLYING for pilot in flying)
        if tick % CHECK_TICKS == 0:
            bodies = (*world.pilots, *world.rocks, *world.booleits)
            checks.append([round(part, 5) for body in bodies if body.here for part in body.pos])
    return checks, events, landings


def row_of(controls):
    return [controls.keys, *map(int, controls.aim), controls.speed]


def hops(world):
    """Each shoots at the ground, and then boosts at it, at a different stage of the hop."""
    aims = [unit(plain(np.roll(pilot.up, 1) / 3 - pilot.up)) for pilot in world.pilots]
    keys = {1: [0] * 4, 2: [Key.SHOOT] * 4}
    keys |= {3 + 6 * n: [Key.BOOST * (pilot == n) for pilot in range(4)] for n in range(4)}
    return {
        str(tick): [row_of(press(*each)) for each in zip(row, aims, strict=True)]
        for tick, row in keys.items()
    }


def invent(options, seed, hopping):
    world, random = options.world(seed), Random(seed)
    frame = projection.whole_frame(world, [Helm(None)] * 4)
    parts = projection.laws(world, 60), projection.rocks(world), projection.pickups(world)
    arena = messages.Arena(
        messages.Phase.PLAYING, Level.EASY, *parts, messages.Crew(0, []), frame, None
    )
    controls = hops(world) if hopping else {}
    for tick in range(25 if hopping else 1, TICKS, 12):
        controls[str(tick)] = [row_of(random_controls(random)) for _ in range(4)]
    return {"arena": encode(arena).hex(), "controls": controls}


def main():
    vectors = {}
    for name, values in KINDS.items():
        options = EndgameOptions(countdown_seconds=0, burning=0, **values)
        for seed in range(1, 2000):
            checks, events, landings = follow(vector := invent(options, seed, name == "hopping"))
            if not events and landings >= 3:  # A client does not foretell deaths.
                vectors[name] = vector | {"positions": checks}
                break
    PATH.write_text(json.dumps(vectors, separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
