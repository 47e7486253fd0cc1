"""
Which run of which node has each live room.

A room changes hands only in a transaction of its owner's, or in the one that ends that run.
"""

import json
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from storage import built, checkpoints, erasures, matches, waiting
from storage.batches import Write
from storage.built import Deed
from storage.checkpoints import Checkpoint
from storage.database import Connection
from storage.matches import Match

OPENED, ARRIVING = 0, 1  # As `taking`. Any more is the number of a taking up.


class SetOwner(Write, kind="owner"):
    """A run has the room open, unless another had it first, or has it no longer."""

    room: int
    run: int
    owns: bool

    @property
    def subject(self) -> Hashable:
        return self.room

    def apply(self, db: Connection) -> None:
        if self.owns:
            db.execute(
                "INSERT INTO owners (room, run, taking) VALUES (?1, ?2, ?3) ON CONFLICT (room)"
                " DO UPDATE SET taking = ?3, parcel = ''"
                " WHERE owners.run = ?2 AND owners.taking > ?4",
                (self.room, self.run, OPENED, ARRIVING),
            )
        else:
            db.execute(
                "DELETE FROM owners WHERE room = ? AND run = ? AND taking != ?",
                (self.room, self.run, ARRIVING),
            )


class Transfer(Write, kind="transfer"):
    """Its answer is the run that is to take the room up: the same one, if `target` is going."""

    room: int
    run: int
    target: int
    parcel: str

    @property
    def subject(self) -> Hashable:
        return self.room

    def apply(self, db: Connection) -> int:
        taker = self.target if self.target in _staying(db) else self.run
        db.execute(
            "UPDATE owners SET run = ?, taking = ?, parcel = ?, tried = '[]'"
            " WHERE room = ? AND run = ?",
            (taker, ARRIVING, self.parcel, self.room, self.run),
        )
        return taker


@dataclass(frozen=True)
class Arrived:
    """All that it takes to open a room here. `deleted` are players whom it may still name."""

    checkpoint: Checkpoint
    parcel: str
    deed: Deed | None
    result: Match | None
    deleted: list[int]


def arriving(db: Connection) -> dict[int, int]:
    return dict(db.execute("SELECT room, run FROM owners WHERE taking > ?", (OPENED,)))


def find(db: Connection, rooms: Iterable[int]) -> dict[int, int]:
    """The run of each that is live, or 0 while it is yet to be taken up."""
    query = "SELECT room, run, taking FROM owners WHERE room = ?"
    rows = (row for room in rooms for row in db.execute(query, (room,)).fetchall())
    return {room: run if taking == OPENED else 0 for room, run, taking in rows}


def take(db: Connection, room: int, run: int, taking: int) -> Arrived | None:
    """Each arrival is given once, unless it is asked for again by the same number."""
    row = db.execute(
        "UPDATE owners SET taking = ?1 WHERE room = ?2 AND run = ?3 AND taking IN (?1, ?4)"
        " RETURNING parcel",
        (taking, room, run, ARRIVING),
    ).fetchone()
    if row is None:
        return None
    if not (stored := checkpoints.load(db, room)):  # An operator has discarded it.
        db.execute("DELETE FROM owners WHERE room = ?", (room,))
        return None
    deed, result = built.deed_of(db, room), matches.last_of_room(db, room)
    return Arrived(stored[0], row[0], deed, result, list(erasures.deletions(db)))


def pass_on(db: Connection, room: int, run: int, origin: int, cause: str) -> None:
    """
    For a room that its run cannot load. It goes back to its `origin`, or else to a run that has not
    tried. When all have, it waits for the next that joins.
    """
    query = "SELECT tried FROM owners WHERE room = ? AND run = ? AND taking != ?"
    if (row := db.execute(query, (room, run, ARRIVING)).fetchone()) is None:
        return
    tried = [*json.loads(row[0]), run]
    back = [each for (each,) in db.execute("SELECT run FROM nodes WHERE run = ?", (origin,))]
    if untried := [each for each in back + _staying(db) if each not in tried]:
        db.execute(
            "UPDATE owners SET run = ?, taking = ?, tried = ? WHERE room = ?",
            (untried[0], ARRIVING, json.dumps(tried), room),
        )
    else:
        db.execute("DELETE FROM owners WHERE room = ?", (room,))
        waiting.add(db, room, cause)


def offer_waiting(db: Connection, run: int) -> None:
    """To a run that has just joined. The others have tried them."""
    others = json.dumps([each for each in _staying(db) if each != run])
    query = "SELECT room FROM waiting_checkpoints WHERE room NOT IN (SELECT room FROM owners)"
    db.executemany(
        "INSERT INTO owners (room, run, taking, tried) VALUES (?, ?, ?, ?)",
        [(room, run, ARRIVING, others) for (room,) in db.execute(query).fetchall()],
    )


def share_out(db: Connection, runs: list[int]) -> None:
    """Gives each checkpoint that has no owner to whichever of those runs has the fewest rooms."""
    orphans = db.execute(
        "SELECT room FROM checkpoints"
        " EXCEPT SELECT room FROM owners EXCEPT SELECT room FROM waiting_checkpoints ORDER BY room"
    ).fetchall()
    counts = dict(db.execute("SELECT run, count(*) FROM owners GROUP BY run"))
    shares = []
    for (room,) in orphans if runs else ():
        run = min(runs, key=lambda run: counts.get(run, 0))
        counts[run] = counts.get(run, 0) + 1
        shares.append((room, run, ARRIVING))
    db.executemany("INSERT INTO owners (room, run, taking) VALUES (?, ?, ?)", shares)


def _staying(db: Connection) -> list[int]:
    return [run for (run,) in db.execute("SELECT run FROM nodes WHERE leaving = 0 ORDER BY run")]
