"""
`python -m bench.plaza_crowd`: a tick of the largest Plaza room, with 4,000 items and 100 walkers.

It runs in the whole core, without sockets. A tick's time is all that half a second costs: the new
walks, of which one in five is to a tile that is walled in, the step, the frame, and any checkpoint.
"""

import gc
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from bench.lobby_crowd import SETTINGS, Counted, Timers
from gamed.games.plaza.messages import Walk
from gamed.games.plaza.rules.geometry import TICK_SECONDS
from gamed.statistics import p99_ms
from protocols.messages import Hello, Join
from tests.rig import Rig

SIDE, ITEMS, WALKERS, TICKS = 64, 4000, 100, 300
WALLED_IN = (SIDE - 1, SIDE - 1)


def room_file(random):
    wall = {(SIDE - 2, SIDE - 1), (SIDE - 2, SIDE - 2), (SIDE - 1, SIDE - 2)}
    tiles = [
        (x, y) for y in range(2, SIDE) for x in range(SIDE) if (x, y) not in {WALLED_IN, *wall}
    ]
    trees = wall | set(random.sample(tiles, 400))
    items = [("tree", tile) for tile in sorted(trees)]
    rugs = [tile for tile in tiles if tile not in trees] + [(x, 1) for x in range(SIDE)]
    items += [("rug", tile) for tile in rugs][: ITEMS - len(items)]
    assert len(items) == ITEMS
    listed = ",\n".join(f'{{ kind = "{kind}", at = [{x}, {y}] }}' for kind, (x, y) in items)
    plan = "\n".join(["0" * SIDE] * SIDE)
    return f'name = "Largest"\ndoor = [0, 0]\nplan = """\n{plan}\n"""\nitems = [{listed}]'


if __name__ == "__main__":
    random, times = Random(1), []
    with TemporaryDirectory() as folder:
        (rooms := Path(folder, "rooms")).mkdir()
        (rooms / "largest.toml").write_text(room_file(random))
        rig = Rig(Path(folder), SETTINGS, Timers())
        gc.freeze()  # As the daemon does.
        room, walkers = rig.standing("largest"), [Counted(rig, "192.0.2.1") for _ in range(WALKERS)]
        for number, walker in enumerate(walkers):
            walker.send(Hello(name=f"Walker {number}"))
            walker.send(Join(room.charter.id))
        rig.clock.advance(TICK_SECONDS)
        avatars, walking = room.logic._world.avatars, 0
        for _ in range(TICKS):
            before = process_time()
            for seat, walker in enumerate(walkers, 1):
                if not avatars[seat].path or random.random() < 0.1:
                    anywhere = random.randrange(SIDE), random.randrange(SIDE)
                    walker.send(Walk(*(WALLED_IN if random.random() < 0.2 else anywhere)))
            for _ in range(5):
                rig.clock.advance(TICK_SECONDS / 5 + 1e-9)
            times.append(process_time() - before)
            walking += sum(bool(avatar.path) for avatar in avatars.values())
    print(f"The first tick, when all {WALKERS} set out: {times.pop(0) * 1000:.1f} ms")
    print(f"Later ticks: median {median(times) * 1000:.1f} ms, p99 {p99_ms(times)} ms")
    print(f"{walking / TICKS:.0f} were walking, on average")
