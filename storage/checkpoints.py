"""What it takes to bring the live rooms back."""

from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import Any, Self

from storage.batches import Loss, Write
from storage.connection import Connection
from storage.sql import marks, replacing

_ROOMS_AT_ONCE = 50  # One statement for them costs little more than one for a single room.


class SaveCheckpoints(Write, kind="checkpoints"):
    """
    A snapshot replaces a room's earlier one, and the steps that followed that. A part of a
    recording that starts at 0 replaces all the earlier parts.
    """

    gone: list[int] = field(default_factory=list)
    snapshots: list[tuple[int, bytes]] = field(default_factory=list)
    steps: list[tuple[int, bytes]] = field(default_factory=list)
    recordings: list[tuple[int, int, bytes]] = field(default_factory=list)

    @property
    def subject(self) -> Hashable:
        return ()

    def following(self, earlier: Self) -> Self:
        replaced = {*self.gone, *(room for room, _ in self.snapshots)}
        begun = {*self.gone, *(room for room, start, _ in self.recordings if not start)}
        return replace(
            self,
            gone=[*{*earlier.gone, *self.gone}],
            snapshots=[s for s in earlier.snapshots if s[0] not in replaced] + self.snapshots,
            steps=[s for s in earlier.steps if s[0] not in replaced] + self.steps,
            recordings=[r for r in earlier.recordings if r[0] not in begun] + self.recordings,
        )

    def slimmed(self, loss: Loss) -> Self:
        if loss is Loss.LIVE_MATCHES:  # An older checkpoint would undo newer edits and results.
            return type(self)([*self.gone, *(room for room, _, _ in self.recordings)])
        return replace(self, recordings=[(room, 0, b"") for room, _, _ in self.recordings])

    def apply(self, db: Connection) -> None:
        db.executemany("DELETE FROM checkpoints WHERE room = ?", zip(self.gone))
        db.executemany(
            "INSERT INTO checkpoints VALUES (?, ?)" + replacing("room", "snapshot"), self.snapshots
        )
        for start in range(0, len(self.snapshots), _ROOMS_AT_ONCE):
            rooms = [room for room, _ in self.snapshots[start : start + _ROOMS_AT_ONCE]]
            db.execute(f"DELETE FROM checkpoint_steps WHERE room IN {marks(rooms)}", rooms)
        db.executemany("INSERT INTO checkpoint_steps (room, steps) VALUES (?, ?)", self.steps)
        db.executemany(
            "DELETE FROM checkpoint_recordings WHERE room = ?",
            [(room,) for room, start, _ in self.recordings if not start],
        )
        db.executemany(
            "INSERT INTO checkpoint_recordings VALUES (?, ?, ?)",
            [r for r in self.recordings if r[2]],
        )


@dataclass(frozen=True)
class Checkpoint:
    room: int
    snapshot: bytes
    steps: list[bytes]
    recording: bytes
    waiting: bool


def load(db: Connection, room: int | None = None) -> list[Checkpoint]:
    """One room's, or all, oldest first: those that have been waiting, and then the rest."""

    def column(query: str, room: int) -> list[Any]:
        return [value for (value,) in db.execute(query, (room,))]

    steps = "SELECT steps FROM checkpoint_steps WHERE room = ? ORDER BY rowid"
    parts = "SELECT part FROM checkpoint_recordings WHERE room = ? ORDER BY start"
    rows = db.execute(
        "SELECT room, snapshot, place IS NOT NULL"
        " FROM checkpoints LEFT JOIN waiting_checkpoints USING (room)"
        + (" ORDER BY place NULLS LAST, room" if room is None else " WHERE room = ?"),
        () if room is None else (room,),
    )
    return [
        Checkpoint(room, snapshot, column(steps, room), b"".join(column(parts, room)), bool(waits))
        for room, snapshot, waits in rows.fetchall()
    ]
