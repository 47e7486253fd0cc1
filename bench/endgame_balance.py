"""`python -m bench.endgame_balance [MATCHES [KEY=VALUE]...]`: how seeded matches of bots go."""

import sys
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from statistics import median, quantiles

from gamed.games.endgame.bots.bot import EndgameBot
from gamed.games.endgame.bots.sight import Sight
from gamed.games.endgame.rules.events import Died, Ended, Took
from gamed.games.endgame.rules.helm import Helm
from gamed.games.endgame.rules.step import Controls, step
from gamed.games.endgame.rules.terms import PILOTS, TEAMS, TICK_RATE
from gamed.games.endgame.rules.world import World
from gamed.games.endgame.settings import EndgameOptions


@dataclass
class Outcomes:
    seconds: list = field(default_factory=list)
    winners: Counter = field(default_factory=Counter)
    endings: Counter = field(default_factory=Counter)
    causes: Counter = field(default_factory=Counter)
    pickups: Counter = field(default_factory=Counter)


class Match:
    def __init__(self, seed, options, levels):
        self.world, self.levels = options.world(seed), levels
        self.crew = [(EndgameBot(pilot, Random(f"{seed} {pilot}")), Helm()) for pilot in PILOTS]

    def controls(self, tick):
        for pilot, (bot, helm) in enumerate(self.crew):
            for s in bot.act(Sight(self.world, tick, pilot, self.levels[pilot // 2]), None):
                helm.receive(s.tick, Controls(s.keys, s.x, s.y, s.z, s.speed), tick + 1)
            yield helm.at(tick + 1)


def play(seeds, options, levels=None):
    """`levels` has red's and blu's, where they are not the room's."""
    matches = [Match(seed, options, levels or [options.level] * 2) for seed in seeds]
    outcomes, tick = Outcomes(), 0
    while matches:
        worlds = [match.world for match in matches]
        batch = World.zeros(len(worlds)).copy_from(worlds)
        events = step(batch, [controls for match in matches for controls in match.controls(tick)])
        batch.copy_to(worlds)
        tick += 1
        for event in events:
            match event:
                case Died(cause=cause):
                    outcomes.causes[cause.value] += 1
                case Took(kind=kind):
                    outcomes.pickups[kind.value] += 1
                case Ended(room, winner, ending):
                    outcomes.seconds.append(tick / TICK_RATE - options.countdown_seconds)
                    outcomes.winners["draw" if winner is None else TEAMS[winner]] += 1
                    outcomes.endings[ending.value] += 1
                    matches[room] = None
        matches = [match for match in matches if match]
    return outcomes


if __name__ == "__main__":
    count, *changes = sys.argv[1:] or ["100"]
    found = play(range(1, int(count) + 1), EndgameOptions(**dict(c.split("=") for c in changes)))
    low, *_, high = quantiles(found.seconds, n=10)
    print(f"length: median {median(found.seconds):.0f} s, 8 in 10 from {low:.0f} to {high:.0f} s")
    for name in ("winners", "endings", "causes", "pickups"):
        print(f"{name}: {', '.join(f'{k} {n}' for k, n in getattr(found, name).most_common())}")
