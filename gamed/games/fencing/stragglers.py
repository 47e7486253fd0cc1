"""Those who are still finishing the grid after a match, for whom the host's next step waits."""

from collections.abc import Callable
from dataclasses import dataclass, field
from math import inf
from typing import Literal

from gamed.games.fencing import messages
from gamed.table import Seat, Table
from protocols.refusal import Refusal

IDLE_SECONDS = 45  # Whoever has done nothing for this long has stopped.
NOTED_SECONDS = 1  # Acts are noted no more often, since each note is a checkpoint.
LONGEST_WAIT_SECONDS = 300
REVIEW = "stragglers"  # A deadline's name.

Wish = Literal["start", "regroup"]


@dataclass
class Holdup:
    """The host's wish, and who holds it up. All are seats."""

    acted_at: dict[int, float] = field(default_factory=dict)
    agreed: set[int] = field(default_factory=set)
    wish: Wish | None = None
    host: int = 0
    wished_at: float = 0


class Stragglers:
    """Calls `grant` with the host's wish once nobody holds it up."""

    def __init__(self, table: Table, grant: Callable[[Wish], None]) -> None:
        self.holdup = Holdup()
        self._table = table
        self._grant = grant

    def acted(self, seat: int) -> None:
        if self._table.now >= self.holdup.acted_at.get(seat, -inf) + NOTED_SECONDS:
            self.holdup.acted_at[seat] = self._table.now
            self._table.keep()

    def forget(self) -> None:
        """The grid is full, or gone."""
        if self.holdup.acted_at:
            self.holdup.acted_at.clear()
            self._table.keep()

    def presence_changed(self, seat: Seat) -> None:
        """A wish goes with its host, so a restart wipes nobody's grid."""
        if seat.away and seat.id == self.holdup.host:
            self.holdup.wish = None

    def wait(self, host: Seat, wish: Wish) -> None:
        holdup = self.holdup
        if holdup.wish is None:
            holdup.wished_at = self._table.now
            holdup.agreed.clear()
        holdup.host, holdup.wish = host.id, wish
        self.review()

    def agree(self, seat: Seat) -> None:
        if self.holdup.wish is None:
            raise Refusal("out_of_turn", "Nobody is waiting for you.")
        self.holdup.agreed.add(seat.id)
        self._table.set_deadline(REVIEW, 0)

    def review(self) -> None:
        table, holdup, wish = self._table, self.holdup, self.holdup.wish
        table.keep()
        if wish is None or table.leader != holdup.host:
            holdup.wish = None
            table.send(messages.Waiting([]))
        elif (seats := self._busy()) and table.now < holdup.wished_at + LONGEST_WAIT_SECONDS:
            table.send(messages.Waiting(seats))
            table.set_deadline(REVIEW, 1)
        else:
            holdup.wish = None
            self._grant(wish)

    def _busy(self) -> list[int]:
        holdup = self.holdup
        since, spared = self._table.now - IDLE_SECONDS, holdup.agreed | {holdup.host}
        acting = (seat for seat, at in holdup.acted_at.items() if at > since)
        return [seat for seat in acting if seat in self._table.seats and seat not in spared]
