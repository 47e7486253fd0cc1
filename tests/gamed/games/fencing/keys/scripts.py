"""Scripts of keys, and the two clients that play them."""

import json
import subprocess
from collections import deque
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from unicodedata import normalize
from unittest.mock import patch

from bundle import ESBUILD, ROOT
from gamed.games.fencing.rules.terms import Phase
from gamed.games.fencing.terminal.pen import Pen
from gamed.games.fencing.terminal.sheet import Entry

CLIENT = ROOT / "gamed/games/fencing/client"
ENTRY = """
export { skipping, typesWholeWords } from "./input/settings";
export { Solver } from "./input/solver";
export { commands } from "./messages.gen";
export { Match } from "./model/match";
"""


@dataclass
class Script:
    """
    The grid is one row: `word`, a block, and the word `after`. The referee's answers take `lag`
    milliseconds. A step is a wait in milliseconds, and then one of:

    - "key" and a letter, "check", "backspace", "tab" or "wait";
    - "follow", which types what belongs in the cursor's square;
    - "rival" and a square, which someone else then claims.
    """

    word: list[str]
    claimed: list[int]
    steps: list[tuple]
    skips: bool = True
    lag: int = 0
    after: str = "ZZZ"


@dataclass
class Outcome:
    misses: list[int]
    open: list[int]
    waiting: bool  # Whether the solver is asked about letters that are held.
    cursor: int


def key_for(answer):
    return normalize("NFD", answer)[0]


def page(folder):
    """Gives a function that plays scripts in Node."""
    module = folder / "solver.mjs"
    flags = ["--bundle", "--format=esm", "--log-level=warning", f"--outfile={module}"]
    flags.append(f"--alias:@gamed={ROOT}/web/client")
    subprocess.run([ESBUILD, *flags], input=ENTRY, text=True, cwd=CLIENT, check=True)

    def play(scripts):
        command = ["node", Path(__file__).with_name("page.mjs"), module]
        output = subprocess.check_output(command, input=json.dumps(scripts, default=vars).encode())
        return [Outcome(**one) for one in json.loads(output)]

    return play


def terminal(scripts):
    with patch.object(Pen, "skips"):
        return [Terminal(script).play() for script in scripts]


class Terminal:
    """The pen's stage and sheet, with a referee behind them."""

    board = SimpleNamespace(phase=Phase.PLAYING, rules=SimpleNamespace(autocheck=True))

    def __init__(self, script):
        self.script, self.answers = script, [*script.word, "", *script.after]
        self.ms, self.wire, self.misses, self.marks = 0, deque(), [], {}
        self.owned = set(script.claimed)
        self.owners = self.letters = {square: self.answers[square] for square in script.claimed}
        Pen.skips = script.skips
        self.pen = Pen(self, Entry(False, 1, tuple(range(len(script.word))), ""), self)

    def now(self):
        return self.ms / 1000

    def send(self, write):
        if write.square in self.owned or write.text == key_for(self.answers[write.square]):
            self.claim(write.square)
        else:
            self.misses.append(write.square)
            self.marks[write.square] = write

    def claim(self, square):
        self.owned.add(square)
        self.wire.append((self.ms + self.script.lag, square))

    def wait(self, ms):
        until = self.ms + ms
        while self.wire and self.wire[0][0] <= until:
            self.ms, square = self.wire.popleft()
            self.letters[square] = self.answers[square]
            self.pen.look()
        self.ms = until
        self.pen.look()

    def play(self):
        pen, followed = self.pen, set()
        for ms, action, *what in self.script.steps:
            self.wait(ms)
            if action == "follow" and pen.square not in followed:
                followed.add(pen.square)
                pen.write(key_for(self.answers[pen.square]))
            elif action not in ("follow", "wait"):
                {"key": pen.write, "rival": self.claim, "check": pen.check}[action](*what)
        unclaimed = [s for s, answer in enumerate(self.answers) if answer and s not in self.owned]
        return Outcome(self.misses, unclaimed, pen.stuck, pen.square)
