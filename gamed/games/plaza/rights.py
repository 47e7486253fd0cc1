"""Who may do what in a room: work its furniture, build, import, write and add bots."""

from gamed.games.plaza.rules.furniture import Action
from gamed.games.plaza.rules.plaza import PlazaState
from gamed.table import Seat, Table
from gamed.text import folded
from protocols.refusal import Refusal

_ANYONES_ACTIONS = [Action.KICK, Action.THROW, Action.PRESS]


class Rights:
    def __init__(self, table: Table, state: PlazaState) -> None:
        self._table = table
        self._state = state
        self._named = {*map(folded, state.rights)}

    def actions(self, seat: Seat) -> list[Action]:
        charter, state = self._table.charter, self._state
        if seat.bot or charter.sides:
            return _ANYONES_ACTIONS
        named = folded(seat.name) in self._named
        if seat.player == charter.owner or named or self._table.may_build(seat):
            return list(Action)
        starts = charter.owner is None or state.anyone_starts
        return _ANYONES_ACTIONS + [Action.START] * starts

    def check_builder(self, seat: Seat) -> None:
        if not self._table.may_build(seat):
            raise Refusal("no_rights", "You do not have the right to build here.")

    def check_may_import(self, seat: Seat) -> None:
        if not (self._table.charter.built and seat.player == self._table.charter.owner):
            raise Refusal("no_rights", "Only the owner of a built room can replace it.")
        if self._state.countdown.running:
            raise Refusal("out_of_turn", "Pause the timer, or wait for it to end.")
        self._table.check_can_keep()

    def check_words(self, text: str) -> None:
        try:
            self._table.host.check_words(text)
        except Refusal as refusal:
            raise Refusal(refusal.reason, f"{text!r:.90}: {refusal.detail}") from None

    def check_text(self, seat: int, text: str) -> None:
        self._table.check_not_muted(self._table.seats[seat])
        self.check_words(text)

    def check_more_bots(self, bots: int) -> None:
        if bots > self._state.bots:
            self._table.check_not_full()
