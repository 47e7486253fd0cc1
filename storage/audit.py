"""The audit log."""

from collections.abc import Hashable
from dataclasses import astuple, dataclass
from typing import Any

from storage.batches import Write
from storage.connection import Connection
from storage.players import DELETED

PAGE = 50

_SHOWN = "id", "at", "by", "action", "name", "subject", "reason", "until"
_NOT_HIDDEN = (
    "(action != 'resolve' OR coalesce((SELECT role FROM players WHERE id = a.player), 0) < ?)"
)


@dataclass(frozen=True)
class Entry:
    """
    One action. `subject` is what else it was on, such as a room or a range of addresses. It never
    holds a player's name.
    """

    at: float
    actor: int | None
    action: str
    player: int | None
    subject: str
    reason: str
    until: float | None


class AddEntry(Write, kind="audit"):
    """`nonce` keeps two equal entries from merging."""

    entry: Entry
    nonce: str

    @property
    def subject(self) -> Hashable:
        return self.nonce

    def apply(self, db: Connection) -> None:
        db.execute("INSERT INTO audit VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", astuple(self.entry))


def page(
    db: Connection,
    rank: int,
    player: int | None,
    actor: int | None,
    action: str | None,
    before: int | None,
) -> list[dict[str, Any]]:
    """
    The newest entries that pass each filter which is given. `by` is None for the operator. The
    closing of a report is left out for a reader whose `rank` hides that report from them.
    """
    filters = {"player = ?": player, "actor = ?": actor, "action = ?": action, "a.id < ?": before}
    given = {test: value for test, value in filters.items() if value is not None}
    given[_NOT_HIDDEN] = rank
    rows = db.execute(
        f"SELECT id, at, {_name_of('actor')}, action, {_name_of('player')}, subject, reason, until"
        f" FROM audit a WHERE {' AND '.join(given)} ORDER BY id DESC LIMIT {PAGE}",
        list(given.values()),
    )
    return [dict(zip(_SHOWN, row, strict=True)) for row in rows]


def _name_of(column: str) -> str:
    """A deleted player keeps their number, by which they can still be named."""
    name = f"(SELECT name FROM players WHERE id = a.{column})"
    return f"CASE WHEN a.{column} != 0 THEN coalesce({name}, '{DELETED} #' || a.{column}) END"
