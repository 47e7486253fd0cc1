"""A whole Plaza room as data, and the games that play on it."""

from dataclasses import dataclass, field
from functools import partial
from random import Random

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.banzai import Banzai, Prizes
from gamed.games.plaza.rules.cup import Cup, Tie
from gamed.games.plaza.rules.football import Football
from gamed.games.plaza.rules.freeze import Battle, Freeze
from gamed.games.plaza.rules.gestures import Act
from gamed.games.plaza.rules.kits import change_kit
from gamed.games.plaza.rules.pads import Pads
from gamed.games.plaza.rules.rolling import Ball, Rolling
from gamed.games.plaza.rules.switches import use_switch
from gamed.games.plaza.rules.tag import VARIANTS, Arena, Tag
from gamed.games.plaza.rules.teams import Standings, Teams
from gamed.games.plaza.rules.themes import PARK
from gamed.games.plaza.rules.timer import Countdown, Timer
from gamed.games.plaza.rules.wired.behaviour import Stage
from gamed.games.plaza.rules.wired.engine import Agenda, Wired
from gamed.games.plaza.rules.world import World, WorldState


@dataclass
class PlazaState:
    name: str
    world: WorldState
    rights: list[str] = field(
        default_factory=list
    )  # Names as typed: folded, they may not fit a file.
    anyone_starts: bool = False
    bots: int = 0
    prizes: Prizes = field(default_factory=Prizes)
    balls: dict[int, Ball] = field(default_factory=dict)
    arenas: dict[str, Arena] = field(default_factory=dict)
    countdown: Countdown = field(default_factory=Countdown)
    teams: Standings = field(default_factory=Standings)
    departing: list[int] = field(default_factory=list)
    battle: Battle = field(default_factory=Battle)
    tie: Tie = field(default_factory=Tie)
    agenda: Agenda = field(default_factory=Agenda)
    acts: dict[int, Act] = field(default_factory=dict)
    matches: int = 0  # How many have finished.
    theme: str = PARK


def bring_to_life(state: PlazaState, random: Random) -> Stage:
    """A world that changes `state` in place, with every game subscribed to it."""
    world, countdown = World(state.world, random), state.countdown
    rolling = Rolling(world, state.balls)
    world.subscribe(events.WalkedOn, partial(change_kit, world))
    world.subscribe(events.Used, partial(use_switch, world))
    for variant in VARIANTS:
        Tag(world, variant, state.arenas.setdefault(variant.name, Arena()))
    Timer(world, countdown)
    teams = Teams(world, state.teams, countdown)
    Football(world, rolling, Cup(world, teams, countdown, rolling, state.tie))
    Pads(world, state.departing)
    Banzai(world, teams, countdown, rolling, state.prizes)
    Freeze(world, teams, countdown, state.battle)
    stage = Stage(world, teams, countdown)
    Wired(stage, state.agenda)  # Last, so that it hears of no use that a game refuses.
    return stage
