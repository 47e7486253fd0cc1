"""Those who are still finishing the grid after a match, for whom the host's next step waits."""

from collections.abc import Callable

from gamed.games.fencing import messages
from gamed.table import Seat, Table
from protocols.refusal import Refusal

IDLE_SECONDS = 45  # Whoever has done nothing for this long has stopped.
LONGEST_WAIT_SECONDS = 300
REVIEW = "stragglers"  # A deadline's name.


class Stragglers:
    """The host's wish, and who holds it up. A restart forgets both, and so wipes nobody's grid."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._acted_at: dict[int, float] = {}
        self._agreed: set[int] = set()
        self._wish: Callable[[], None] | None = None
        self._host, self._wished_at = 0, 0.0

    def acted(self, seat: int) -> None:
        self._acted_at[seat] = self._table.now

    def forget(self) -> None:
        """The grid is full, or gone."""
        self._acted_at.clear()

    def wait(self, host: Seat, wish: Callable[[], None]) -> None:
        if self._wish is None:
            self._wished_at = self._table.now
            self._agreed.clear()
        self._host, self._wish = host.id, wish
        self.review()

    def agree(self, seat: Seat) -> None:
        if self._wish is None:
            raise Refusal("out_of_turn", "Nobody is waiting for you.")
        self._agreed.add(seat.id)
        self._table.set_deadline(REVIEW, 0)

    def review(self) -> None:
        table, wish = self._table, self._wish
        if wish is None or table.leader != self._host:
            self._wish = None
            table.send(messages.Waiting([]))
        elif (seats := self._busy()) and table.now < self._wished_at + LONGEST_WAIT_SECONDS:
            table.send(messages.Waiting(seats))
            table.set_deadline(REVIEW, 1)
        else:
            self._wish = None
            wish()

    def _busy(self) -> list[int]:
        since, spared = self._table.now - IDLE_SECONDS, self._agreed | {self._host}
        acting = (seat for seat, at in self._acted_at.items() if at > since)
        return [seat for seat in acting if seat in self._table.seats and seat not in spared]
