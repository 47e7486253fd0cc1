"""The browser's netcode in Node, joined to a real room by a simulated link on a fake clock."""

import json
import subprocess
from collections import deque
from contextlib import contextmanager
from pathlib import Path
from random import Random

from bundle import ESBUILD, ROOT
from gamed.games.endgame.messages import LifeLost
from gamed.games.endgame.rules.terms import Key
from protocols.lobby import Option
from protocols.messages import Entered, Open
from protocols.vocabulary import FIRST_GAME_TYPE, encode

CLIENT = ROOT / "gamed/games/endgame/client"
ENTRY = """
export { decode, encode } from "./messages.gen";
export { Prediction } from "./net/prediction";
export { step } from "./sim/step";
export { worldOf } from "./sim/world";
"""
SLICE_MS = 10


@contextmanager
def node(folder):
    """Gives a function that makes a request of driver.mjs."""
    module = folder / "netcode.mjs"
    flags = ["--bundle", "--format=esm", "--log-level=warning", f"--outfile={module}"]
    subprocess.run([ESBUILD, *flags], input=ENTRY, text=True, cwd=CLIENT, check=True)
    command = ["node", Path(__file__).with_name("driver.mjs"), module]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as child:

        def ask(request, **arguments):
            print(json.dumps({"request": request, **arguments}), file=child.stdin, flush=True)
            return json.loads(child.stdout.readline())

        yield ask


class Link:
    """
    Each message takes half the round trip, give or take the jitter, and none overtakes another.
    The player walks, turns, boosts and shoots at random, against three bots.
    """

    def __init__(self, rig, ask, seed=1, round_trip_ms=100, jitter_ms=20):
        self.rig, self.ask, self.random = rig, ask, Random(seed)
        self.delay = lambda: round_trip_ms / 2 + self.random.uniform(-jitter_ms, jitter_ms)
        self.player = rig.guest(f"Ada {seed}")
        options = {"seed": seed, "lives": 99, "booleits": 500}
        self.player.send(Open("endgame", [Option(k, str(v)) for k, v in options.items()], bots=4))
        self.room = rig.directory.rooms[self.player.last(Entered).room]
        self.corrections, self.shown, self.hit_at, self.stamps = {}, None, [], []
        self.controls = {"keys": 0, "aim": {"x": 1, "y": 0, "z": 0}, "speed": 60}
        self._up, self._down, self._heard = deque(), deque(), 0

    @property
    def ms(self):
        return self.rig.clock.seconds() * 1000

    def run(self, seconds, stalled=False, hidden=False, steady=False):
        """A stalled link holds everything back. A hidden tab hears, but its timers stop."""
        for _ in range(round(seconds * 1000 / SLICE_MS)):
            while self._up and self._up[0][0] <= self.ms and not stalled:
                self.player.send(self._up.popleft()[1])
            self.rig.advance(SLICE_MS / 1000)
            self._listen()
            moments = []
            while self._down and self._down[0][0] <= self.ms and not stalled:
                moments.append({"ms": self.ms, "hex": self._down.popleft()[1]})
            if not steady:
                self._fidget()
            moments += [] if hidden else [{"ms": self.ms, "controls": self.controls}]
            answer = self.ask("live", moments=moments)
            self._up += ((ms + self.delay(), bytes.fromhex(sent)) for ms, sent in answer["sent"])
            self.stamps += (int(sent[4:12], 16) for _, sent in answer["sent"])
            self.corrections |= dict(answer["corrections"])
            self.shown = answer["shown"] or self.shown

    def _listen(self):
        for event in self.player.events[self._heard :]:
            if event.type >= FIRST_GAME_TYPE:
                self._down.append((self.ms + self.delay(), encode(event).hex()))
            if isinstance(event, LifeLost) and event.pilot == 0:
                self.hit_at.append(self.room.logic._world.tick)
        self._heard = len(self.player.events)

    def _fidget(self):
        random, controls = self.random, self.controls
        if random.random() < 0.02:
            taps = Key.BOOST * (random.random() < 0.15) | Key.SHOOT * (random.random() < 0.3)
            controls["keys"] = random.randrange(16) | int(taps)
        aim = {axis: value + random.gauss(0, 0.03) for axis, value in controls["aim"].items()}
        size = sum(value * value for value in aim.values()) ** 0.5
        controls["aim"] = {axis: value / size for axis, value in aim.items()}
