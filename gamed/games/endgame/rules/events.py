"""What a tick reports, beyond the motion."""

from dataclasses import dataclass

from gamed.games.endgame.rules.terms import Cause, Ending, PickupKind


@dataclass(frozen=True)
class Died:
    pilot: int
    cause: Cause
    shooter: int | None = None


@dataclass(frozen=True)
class Took:
    pilot: int
    kind: PickupKind


@dataclass(frozen=True)
class Ended:
    winner: int | None
    ending: Ending


Event = Died | Took | Ended
