"""The words and fixed numbers that the rules, the room options and the wire share."""

from enum import IntFlag, StrEnum
from typing import Final

TICK_RATE: Final = 20
DT: Final = 1 / TICK_RATE
LAG_TICKS: Final = 3  # The most that is made up to a shooter.

TEAMS = ("red", "blu")
PILOTS = ("redA", "redB", "bluA", "bluB")  # So a pilot's team is `pilot // 2`.

ROCK_SLOTS = 16
PICKUP_SLOTS = 9
CLIP_SLOTS: Final = 40  # One pilot's booleits in flight. One more takes the place of the oldest.
MOST_BOOLEITS = 9999

POSITION_SCALE: Final = 128
AIM_SCALE: Final = 32_767
NOBODY: Final = 255


class Key(IntFlag):
    FORWARD = 1
    BACK = 2
    LEFT = 4
    RIGHT = 8
    BOOST = 16
    SHOOT = 32


class Cause(StrEnum):
    BOOLEIT = "booleit"
    FIRE = "fire"
    BURNING = "burning"


class Ending(StrEnum):
    LIVES = "lives"
    TIME = "time"
    OVERTIME = "overtime"
    FORFEIT = "forfeit"


class PickupKind(StrEnum):
    BOX = "box"
    LIFE = "life"


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"
