"""
Endgame's messages. Pilots 0-3 are redA, redB, bluA and bluB. Positions and velocities are in
128ths of a unit, directions in 32,767ths, and a field that ends in `_milli` in thousandths.
"""

from enum import StrEnum

from gamed.games.endgame.rules.terms import AIM_SCALE as AIM_SCALE
from gamed.games.endgame.rules.terms import NOBODY as NOBODY
from gamed.games.endgame.rules.terms import POSITION_SCALE as POSITION_SCALE
from gamed.games.endgame.rules.terms import Cause, Ending, Level, PickupKind
from protocols.schema import I16, U8, U16, U32
from protocols.vocabulary import Command, Event, Part, Vocabulary


class Phase(StrEnum):
    GATHERING = "gathering"
    PLAYING = "playing"
    OVER = "over"


class Steer(Command, type=0x8001):
    """
    Your controls from `tick` on; send one a tick. `keys` is the sum of those held: 1 forward,
    2 back, 4 left, 8 right, 16 boost, 32 shoot. `x`, `y` and `z` point where you look, and `speed`
    is your booleits'. `Pilot.ack` is the answer.
    """

    tick: U32
    keys: U8
    x: I16
    y: I16
    z: I16
    speed: U8


class Choose(Command, type=0x8002):
    """Change team between matches: 0 is red and 1 is blu. The answer is `Crew`."""

    team: U8


class Start(Command, type=0x8003):
    """The host starts a match, with bots in the empty seats. The answer is `Arena`."""


class Laws(Part):
    """The room's options. Keys count after `start_tick`, and the time is up at `end_tick`."""

    start_tick: U32
    end_tick: U32
    gravity_milli: U32
    gravity_radii_milli: U32
    pilot_radius_milli: U32
    walk_speed_milli: U32
    boost_speed_milli: U32
    boost_ticks: U16
    respawn_ticks: U16
    shield_ticks: U16
    booleit_mass_milli: U32
    booleit_radius_milli: U32
    slowest_booleit: U8
    booleit_speed: U8
    fastest_booleit: U8
    shot_ticks: U16
    harmless_ticks: U16
    box_booleits: U16
    pickup_radius_milli: U32
    drift_speed_milli: U32
    closing_speed_milli: U32


class Rock(Part):
    """What never changes of an asteroid."""

    mass_milli: U32
    radius_milli: U32
    burning: bool


class Body(Part):
    """
    An asteroid, pickup or booleit. Once it is gone, `here` is 0 and the position is where it
    ended. Booleits 0-39 are pilot 0's, 40-79 pilot 1's, and so on.
    """

    id: U8
    here: U8
    x: I16
    y: I16
    z: I16
    vx: I16
    vy: I16
    vz: I16


class Pilot(Part):
    """
    `ground` is the asteroid underfoot, or 255. Each `_wait` is the ticks until that can happen; a
    `life_wait` of 0 means alive. `clip` is the place, among their 40, of their next booleit. `ack`
    is the tick of their newest `Steer`, less this frame's: below 0, their inputs are coming late.
    """

    x: I16
    y: I16
    z: I16
    vx: I16
    vy: I16
    vz: I16
    aim_x: I16
    aim_y: I16
    aim_z: I16
    keys: U8
    ground: U8
    booleits: U16
    clip: U8
    boost_wait: U8
    shot_wait: U8
    life_wait: U8
    shield_ticks: U16
    ack: I16


class Frame(Event, type=0x8002):
    """
    One for each tick, 20 a second. It has every pilot, but other bodies only when they do what
    coasting would not foretell, and once a second besides. `fire` is the fire's radius.
    """

    tick: U32
    fire: U16
    red_lives: U8
    blu_lives: U8
    pilots: list[Pilot]
    rocks: list[Body]
    pickups: list[Body]
    booleits: list[Body]


class Member(Part):
    """Who flies a pilot, or a `seat` of 0 for nobody. `hits` counts the rivals' lives taken."""

    seat: U32
    name: str
    bot: bool
    hits: U16
    deaths: U16


class Crew(Event, type=0x8003):
    """A member for each pilot, sent at every change. `host` is the seat that may start, or 0."""

    host: U32
    members: list[Member]


class Result(Part):
    """`winner` is 255 for a draw."""

    winner: U8
    ending: Ending


class Arena(Event, type=0x8001):
    """
    The whole view, sent again at each change of phase. Its `frame` has every body that is here.
    `rocks` and `pickups` go by id. A match's first ticks are its countdown.
    """

    phase: Phase
    level: Level
    laws: Laws
    rocks: list[Rock]
    pickups: list[PickupKind]
    crew: Crew
    frame: Frame
    result: Result | None


class LifeLost(Event, type=0x8004):
    """`shooter` is a pilot, or 255."""

    pilot: U8
    cause: Cause
    shooter: U8


class Collected(Event, type=0x8005):
    """A pilot has taken a pickup."""

    pilot: U8
    kind: PickupKind


class Brief(Event, type=0x8006):
    """
    It follows the host's `Arena` before the first match of a room that has a `briefing`: the first
    `flight`, or else the help. While they are the only person there, the room waits for `Start`.
    """

    flight: bool


VOCABULARY = Vocabulary(globals())
