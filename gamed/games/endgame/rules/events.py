"""What a tick reports, beyond the motion."""

from dataclasses import dataclass

from gamed.games.endgame.rules.terms import Cause, Ending, PickupKind


@dataclass(frozen=True)
class Died:
    room: int
    pilot: int
    cause: Cause
    shooter: int | None = None


@dataclass(frozen=True)
class Took:
    room: int
    pilot: int
    kind: PickupKind


@dataclass(frozen=True)
class Ended:
    room: int
    winner: int | None
    ending: Ending


Event = Died | Took | Ended
