from collections.abc import Iterable

from fourfall.messages import Drop, Phase, View
from fourfall.rules import COLUMNS, dropped, has_line, open_columns
from gamed.game import Bot
from protocols.messages import Roster


class FourfallBot(Bot):
    """It wins if it can, gives no win away if it can help it, and likes the middle."""

    def act(self, view: View, roster: Roster) -> Iterable[Drop]:
        team, seats = view.turn, view.sides[view.turn].seats
        people = [o for o in roster.occupants if o.seat in seats and not (o.bot or o.away)]
        if view.phase is not Phase.PLAYING or self.seat not in seats or people:
            return []

        def worth(column: int) -> tuple[bool, bool, float]:
            after = dropped(view.board, column, team)
            replies = (dropped(after, reply, 1 - team) for reply in open_columns(after))
            safe = not any(has_line(board, 1 - team) for board in replies)
            return (
                has_line(after, team),
                safe,
                self.random.uniform(0, 3) - abs(column - COLUMNS // 2),
            )

        return [Drop(max(open_columns(view.board), key=worth))]
