"""The measures against a raid that are on."""

from collections.abc import Hashable
from dataclasses import astuple, dataclass

from storage.batches import Write
from storage.connection import Connection
from storage.sql import replacing

_COLUMNS = "until, pace_seconds, reason"


@dataclass(frozen=True)
class Measure:
    """`pace_seconds` is slow mode's time between a player's lines."""

    mode: str
    until: float | None
    pace_seconds: int
    reason: str


class SetMeasure(Write, kind="raid"):
    """With no `measure`, that mode is off."""

    mode: str
    measure: Measure | None

    @property
    def subject(self) -> Hashable:
        return self.mode

    def apply(self, db: Connection) -> None:
        if self.measure:
            query = "INSERT INTO raid_modes VALUES (?, ?, ?, ?)" + replacing("mode", _COLUMNS)
            db.execute(query, astuple(self.measure))
        else:
            db.execute("DELETE FROM raid_modes WHERE mode = ?", (self.mode,))


def load(db: Connection) -> list[Measure]:
    return [Measure(*row) for row in db.execute(f"SELECT mode, {_COLUMNS} FROM raid_modes")]
