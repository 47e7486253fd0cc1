"""Writes as data, and batches of them that take effect once however often they are applied."""

import json
from collections.abc import Hashable
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, ClassVar, Self, dataclass_transform

from storage.connection import Connection
from storage.sql import replacing

# A receipt matters while its batch is in doubt, and goes only once so many other writers have
# written since. A cluster has far fewer, and a node that misses so many starts has lost its lease.
KEPT_RECEIPTS = 10_000


class Loss(IntEnum):
    """What a stop gives up for want of space. Each includes those before it."""

    NOTHING = 0
    RECORDINGS = 1
    LIVE_MATCHES = 2  # And the logs of finished ones.


@dataclass_transform(frozen_default=True)
class Write:
    """
    A change that nobody waits for. Subclasses are frozen dataclasses. Their `kind` and fields are
    part of the format of the file of unsaved writes.
    """

    kind: ClassVar[str]
    kinds: ClassVar[dict[str, type["Write"]]] = {}

    def __init_subclass__(cls, kind: str) -> None:
        dataclass(frozen=True)(cls)
        cls.kind, cls.kinds[kind] = kind, cls

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"

    @property
    def subject(self) -> Hashable:
        """What it changes. Writes of one kind and subject merge."""
        raise NotImplementedError

    @property
    def size(self) -> int:
        """About how many bytes it takes from the room for unsaved writes."""
        return 100

    def following(self, earlier: Self) -> Self:
        """One write that does what both would."""
        return self

    def slimmed(self, loss: Loss) -> Self:
        """For a stop that has no space for all of it."""
        return self

    def apply(self, db: Connection) -> int | None:
        """It may give a number, from which `answer` can be had again."""
        raise NotImplementedError

    def answer(self, db: Connection, number: int) -> Any:
        return number


@dataclass(frozen=True)
class Batch:
    """`writer` names one run of the daemon, whose batches are applied in order of `serial`."""

    writer: str
    serial: int
    writes: list[Write]


def apply(db: Connection, batch: Batch) -> list[Any]:
    """Gives each write's answer, or its exception. One that fails does not hold up the rest."""
    query = "SELECT serial, answers FROM receipts WHERE writer = ?"
    serial, stored = db.execute(query, (batch.writer,)).fetchone() or (0, "[]")
    if batch.serial < serial:
        return [None] * len(batch.writes)
    if batch.serial == serial:
        outcomes = json.loads(stored)
    else:
        outcomes = _apply_all(db, batch.writes)
        numbers = json.dumps(outcomes, default=lambda _: None)
        db.execute(
            "INSERT INTO receipts (writer, serial, answers) VALUES (?, ?, ?)"
            + replacing("writer", "serial, answers, rowid"),
            (batch.writer, batch.serial, numbers),
        )
        if not serial:
            db.execute(
                "DELETE FROM receipts WHERE rowid <="
                " (SELECT rowid FROM receipts ORDER BY rowid DESC LIMIT 1 OFFSET ?)",
                (KEPT_RECEIPTS,),
            )
    return [_answer(db, *pair) for pair in zip(batch.writes, outcomes, strict=True)]


def _answer(db: Connection, write: Write, outcome: int | Exception | None) -> Any:
    try:
        return write.answer(db, outcome) if isinstance(outcome, int) else outcome
    except Exception as error:
        if db.is_passing(error):
            raise
        return error


def _apply_all(db: Connection, writes: list[Write]) -> list[int | Exception | None]:
    """If one fails, each half is tried alone. A savepoint for every write would cost more."""
    db.execute("SAVEPOINT writes")
    try:
        outcomes: list[int | Exception | None] = [write.apply(db) for write in writes]
    except Exception as error:
        if db.is_passing(error):
            raise
        db.execute("ROLLBACK TO writes")
        half = len(writes) // 2
        outcomes = (
            _apply_all(db, writes[:half]) + _apply_all(db, writes[half:]) if half else [error]
        )
    db.execute("RELEASE writes")
    return outcomes
