"""
`python -m bench.plaza_crowd`: a tick of the largest Plaza room, with 4,000 items and 100 walkers.

It runs in the whole core, without sockets. It times the tick, with its rules and its frame, and
all that its half second costs: also the new walks, of which one in five is to a tile that is walled
in, and any checkpoint.
It runs again with a Banzai match on every tile, and the most WIRED rules, which set each other off.
"""

import gc
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from time import process_time

from bench.lobby_crowd import SETTINGS, Counted, Timers
from gamed.admin.statistics import p99_ms
from gamed.games.plaza.blueprint import as_toml
from gamed.games.plaza.messages import Walk
from gamed.games.plaza.rules.furniture import COLOURS
from gamed.games.plaza.rules.geometry import TICK_SECONDS
from protocols.messages import Hello, Join
from tests.rig import Rig

SIDE, ITEMS, WALKERS, RULES, TICKS = 64, 4000, 100, 200, 300
WALLED_IN = (SIDE - 1, SIDE - 1)


def room_file(random, wired):
    wall = {(SIDE - 2, SIDE - 1), (SIDE - 2, SIDE - 2), (SIDE - 1, SIDE - 2)}
    tiles = [
        (x, y) for y in range(2, SIDE) for x in range(SIDE) if (x, y) not in {WALLED_IN, *wall}
    ]
    trees = wall | set(random.sample(tiles, 400))
    items = [{"kind": "tree", "at": tile} for tile in sorted(trees)]
    open_tiles = [tile for tile in tiles if tile not in trees] + [(x, 1) for x in range(SIDE)]
    items += [{"kind": "banzai_tile" if wired else "rug", "at": tile} for tile in open_tiles]
    del items[ITEMS:]
    if wired:
        wire(random, items)
    assert len(items) == ITEMS
    plan = "\n".join(["0" * SIDE] * SIDE)
    return as_toml({"name": "Largest", "door": [0, 0], "plan": plan, "items": items})


def wire(random, items):
    """Spinners move, are walked on, teleport people onto more spinners, and score."""
    for number, tile in enumerate(random.sample(items[403:], 700)):
        tile.update(kind="spinner", label=f"group {number % 10}")

    def group():
        return [f"group {random.randrange(10)}"]

    for box in items[:RULES]:
        triggers = [
            {"kind": "periodically", "number": 1},
            {"kind": "walks_on", "items": group()},
            {"kind": "walks_off", "items": group()},
            {"kind": "score_reached", "number": random.randint(1, 200)},
        ]
        box["kind"], box["when"] = "wired_rule", random.choice(triggers)
        box["provided"] = [{"kind": "in_state", "items": group(), "number": 0}]
        box["then"] = [
            {"kind": "move", "items": group(), "choice": "at random"},
            {"kind": "teleport", "items": group()},
            {"kind": "give_score"},
            {"kind": "message", "text": "Again!", "choice": "to everyone"},
        ]


def timed(function, times):
    def call():
        before = process_time()
        function()
        times.append(process_time() - before)

    return call


def summary(times):
    most = max(times) * 1000
    return f"median {median(times) * 1000:.1f} ms, p99 {p99_ms(times)} ms, most {most:.1f} ms"


def measure(wired):
    random, times, ticks = Random(1), [], []
    with TemporaryDirectory() as folder:
        (rooms := Path(folder, "rooms")).mkdir()
        (rooms / "largest.toml").write_bytes(room_file(random, wired))
        rig = Rig(Path(folder), SETTINGS, Timers())
        gc.freeze()  # As the daemon does.
        room, walkers = rig.standing("largest"), [Counted(rig, "192.0.2.1") for _ in range(WALKERS)]
        for number, walker in enumerate(walkers):
            walker.send(Hello(name=f"Walker {number}"))
            walker.send(Join(room.charter.id))
        state, walking, overloaded = room.logic._state, 0, 0
        state.countdown.seconds, state.countdown.running = TICKS, wired
        state.teams.members.update({seat: COLOURS[seat % 4] for seat in room.seats if wired})
        rig.clock.advance(TICK_SECONDS)
        avatars, room.tick = state.world.avatars, timed(room.tick, ticks)
        for _ in range(TICKS):
            rig.database.stall()  # The daemon's SQLite has a thread of its own.
            before = process_time()
            for seat, walker in enumerate(walkers, 1):
                if not avatars[seat].path or random.random() < 0.1:
                    anywhere = random.randrange(SIDE), random.randrange(SIDE)
                    walker.send(Walk(*(WALLED_IN if random.random() < 0.2 else anywhere)))
            for _ in range(5):
                rig.clock.advance(TICK_SECONDS / 5 + 1e-9)
            times.append(process_time() - before)
            rig.database.release()
            walking += sum(bool(avatar.path) for avatar in avatars.values())
            overloaded += state.agenda.overloaded
    print(f"With {RULES if wired else 'no'} rules, and {len(state.teams.members)} on teams:")
    print(f"  A tick: {summary(ticks)}")
    print(f"  The first half second, when all {WALKERS} set out: {times.pop(0) * 1000:.1f} ms")
    print(f"  A later one: {summary(times)}")
    print(f"  {walking / TICKS:.0f} were walking, on average; {overloaded} ticks met the budget")


if __name__ == "__main__":
    measure(wired=False)
    measure(wired=True)
