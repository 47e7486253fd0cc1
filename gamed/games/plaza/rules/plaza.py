"""A whole Plaza room as data, and the games that play on it."""

from dataclasses import dataclass, field

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.football import Ball, Football
from gamed.games.plaza.rules.kits import change_kit
from gamed.games.plaza.rules.tag import VARIANTS, Arena, Tag
from gamed.games.plaza.rules.timer import Countdown, Timer
from gamed.games.plaza.rules.wired import Teams, Wired
from gamed.games.plaza.rules.world import World, WorldState


@dataclass
class PlazaState:
    name: str
    world: WorldState
    rights: list[str] = field(default_factory=list)  # Folded names.
    balls: dict[int, Ball] = field(default_factory=dict)
    arenas: dict[str, Arena] = field(default_factory=dict)
    countdown: Countdown = field(default_factory=Countdown)
    teams: Teams = field(default_factory=Teams)


def bring_to_life(state: PlazaState) -> World:
    """A world that changes `state` in place, with every game subscribed to it."""
    world = World(state.world)
    Football(world, state.balls)
    world.subscribe(events.WalkedOn, change_kit)
    for variant in VARIANTS:
        Tag(world, variant, state.arenas.setdefault(variant.name, Arena()))
    Timer(world, state.countdown)
    Wired(world, state.teams)
    return world
