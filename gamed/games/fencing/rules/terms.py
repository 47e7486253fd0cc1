"""The words that the rules, the room options and the wire share."""

from enum import StrEnum

TEAMS = ("blue", "red", "green", "gold")  # From bottom left, top right, top left, bottom right.
NO_TEAM = 255
VEIL = "\N{BULLET}"  # In place of a letter that a team has not earned.


class Phase(StrEnum):
    GATHERING = "gathering"
    COUNTDOWN = "countdown"
    PLAYING = "playing"
    OVER = "over"


class Win(StrEnum):
    ENTRIES = "entries"
    SQUARES = "squares"


class Ending(StrEnum):
    TIME = "time"
    GOAL = "goal"
    UNCATCHABLE = "uncatchable"
    FULL = "full"
    FORFEIT = "forfeit"


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


class Mode(StrEnum):
    VERSUS = "versus"
    TOGETHER = "together"
    DAILY = "daily"
