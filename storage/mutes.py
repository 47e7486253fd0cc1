"""The players who may not speak."""

import json
from collections.abc import Hashable
from dataclasses import dataclass

from storage.batches import Write
from storage.connection import Connection


@dataclass(frozen=True)
class Mute:
    """Of a player, their `devices`, and the `heirs`: the guests who have been made on those."""

    player: int
    until: float | None
    reason: str
    devices: tuple[str, ...] = ()
    heirs: tuple[int, ...] = ()


class SetMute(Write, kind="mute"):
    player: int
    mute: Mute | None

    @property
    def subject(self) -> Hashable:
        return self.player

    def apply(self, db: Connection) -> None:
        db.execute("DELETE FROM mutes WHERE player = ?", (self.player,))
        if mute := self.mute:
            lists = map(json.dumps, (mute.devices, mute.heirs))
            row = (mute.player, mute.until, mute.reason, *lists)
            db.execute("INSERT INTO mutes VALUES (?, ?, ?, ?, ?)", row)


def load(db: Connection) -> list[Mute]:
    rows = db.execute("SELECT player, until, reason, devices, heirs FROM mutes ORDER BY player")
    return [
        Mute(player, until, reason, tuple(json.loads(devices)), tuple(json.loads(heirs)))
        for player, until, reason, devices, heirs in rows
    ]
