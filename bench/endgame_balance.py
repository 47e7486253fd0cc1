"""`python -m bench.endgame_balance [MATCHES [KEY=VALUE]...]`: how seeded matches of bots go."""

import sys
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from statistics import median, quantiles

from gamed.games.endgame.bots.bot import EndgameBot
from gamed.games.endgame.bots.sight import Sight
from gamed.games.endgame.helm import Helm, controls_at
from gamed.games.endgame.messages import Steer
from gamed.games.endgame.rules.events import Died, Ended, Took
from gamed.games.endgame.rules.step import step
from gamed.games.endgame.rules.terms import PILOTS, TEAMS, TICK_RATE
from gamed.games.endgame.settings import EndgameOptions
from protocols.inputs import Inputs
from protocols.vocabulary import encode, fixed_size


@dataclass
class Outcomes:
    seconds: list = field(default_factory=list)
    winners: Counter = field(default_factory=Counter)
    endings: Counter = field(default_factory=Counter)
    causes: Counter = field(default_factory=Counter)
    pickups: Counter = field(default_factory=Counter)


def events_of(world, levels, seed):
    """Of one match, to its end."""
    bots = [EndgameBot(pilot, Random(f"{seed} {pilot}")) for pilot in PILOTS]
    inputs = [Inputs(Steer.type, fixed_size(Steer)) for _ in PILOTS]
    helms, events = [Helm(each) for each in inputs], []
    while not (events and isinstance(events[-1], Ended)):
        for pilot, bot in zip(world.pilots, bots, strict=True):
            for steer in bot.act(Sight(world, pilot, levels[pilot.id // 2]), None):
                inputs[pilot.id].add(encode(steer))
        events += step(world, controls_at(world.tick + 1, helms))
    return events


def play(seeds, options, levels=None):
    """`levels` has red's and blu's, where they are not the room's."""
    outcomes = Outcomes()
    for seed in seeds:
        world = options.world(seed)
        for event in events_of(world, levels or [options.level] * 2, seed):
            match event:
                case Died(cause=cause):
                    outcomes.causes[cause.value] += 1
                case Took(kind=kind):
                    outcomes.pickups[kind.value] += 1
                case Ended(winner, ending):
                    outcomes.seconds.append(world.tick / TICK_RATE - options.countdown_seconds)
                    outcomes.winners["draw" if winner is None else TEAMS[winner]] += 1
                    outcomes.endings[ending.value] += 1
    return outcomes


if __name__ == "__main__":
    count, *changes = sys.argv[1:] or ["100"]
    found = play(range(1, int(count) + 1), EndgameOptions(**dict(c.split("=") for c in changes)))
    low, *_, high = quantiles(found.seconds, n=10)
    print(f"length: median {median(found.seconds):.0f} s, 8 in 10 from {low:.0f} to {high:.0f} s")
    for name in ("winners", "endings", "causes", "pickups"):
        print(f"{name}: {', '.join(f'{k} {n}' for k, n in getattr(found, name).most_common())}")
