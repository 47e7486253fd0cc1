"""The audit log."""

from collections.abc import Hashable
from dataclasses import astuple, dataclass
from sqlite3 import Connection

from storage.batches import Write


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
