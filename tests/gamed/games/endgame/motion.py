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
from gamed.games.endgame.frames import frames
from gamed.games.endgame.rules.geometry import unit
from gamed.games.endgame.rules.step import Controls, step
from gamed.games.endgame.rules.terms import Key, Level
from gamed.games.endgame.rules.world import FLYING, World
from gamed.games.endgame.settings import EndgameOptions
from protocols.vocabulary import encode
from tests.gamed.games.endgame.sandbox import press, random_controls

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
    world, frame = World.zeros(), arena.frame
    laws = {
        n.removesuffix("_milli"): v / 1000 if "_milli" in n else v
        for n, v in vars(arena.laws).items()
    }
    del laws["booleit_speed"]
    world.laws.fill(laws)
    world.fire[0], world.lives[0] = frame.fire / 128, 5
    rocks, pilots = world.rocks, world.pilots
    for bodies, sent in ((rocks, frame.rocks), (pilots, frame.pilots)):
        rows = np.array([[b.x, b.y, b.z, b.vx, b.vy, b.vz] for b in sent]) / 128
        bodies.pos[0, : len(sent)], bodies.vel[0, : len(sent)] = rows[:, :3], rows[:, 3:]
        bodies.here[0, : len(sent)] = True
    for slot, rock in enumerate(arena.rocks):
        rocks.mass[0, slot], rocks.radius[0, slot] = (
            rock.mass_milli / 1000,
            rock.radius_milli / 1000,
        )
    pilots.ground[0] = [pilot.ground for pilot in frame.pilots]
    pilots.booleits[0] = [pilot.booleits for pilot in frame.pilots]
    pilots.up[0] = unit(pilots.pos[0] - rocks.pos[0, pilots.ground[0]])
    return world


def follow(vector):
    """The positions of the pilots, asteroids and booleits at each check, and all that happened."""
    world = world_of(messages.VOCABULARY.decode_event(bytes.fromhex(vector["arena"])))
    checks, events, landings = [], [], 0
    for tick in range(1, TICKS + 1):
        if str(tick) in vector["controls"]:
            controls = [Controls(*row) for row in vector["controls"][str(tick)]]
        flying = world.pilots.ground == FLYING
        events += step(world, controls)
        landings += (flying & (world.pilots.ground != FLYING)).sum()
        if tick % CHECK_TICKS == 0:
            kinds = (world.pilots, world.rocks, world.booleits)
            checks.append(np.concatenate([k.pos[k.here] for k in kinds]).round(5).ravel().tolist())
    return checks, events, landings


def hops(world):
    """Each shoots at the ground, and then boosts at it, at a different stage of the hop."""
    aims = [unit(np.roll(up, 1) / 3 - up) for up in world.pilots.up[0]]
    keys = {1: [0] * 4, 2: [Key.SHOOT] * 4}
    keys |= {3 + 6 * n: [Key.BOOST * (pilot == n) for pilot in range(4)] for n in range(4)}
    return {
        str(tick): [press(*each)[:5] for each in zip(row, aims, strict=True)]
        for tick, row in keys.items()
    }


def invent(options, seed, hopping):
    world, random = options.world(seed), Random(seed)
    (frame,) = frames(world, [0] * 4, whole=True)
    parts = projection.laws(world, 60), projection.rocks(world), projection.pickups(world)
    arena = messages.Arena(
        messages.Phase.PLAYING, Level.EASY, *parts, messages.Crew(0, []), frame, None
    )
    controls = hops(world) if hopping else {}
    for tick in range(25 if hopping else 1, TICKS, 12):
        controls[str(tick)] = [random_controls(random)[:5] for _ in range(4)]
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
