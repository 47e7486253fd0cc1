"""One room: its seats, and a match from its start to its result."""

from dataclasses import dataclass, field

from gamed.game import Json, Logic
from gamed.state import dumped
from gamed.table import Seat, Table
from protocols.refusal import Refusal
from protocols.vocabulary import Command

from . import rules
from .messages import Again, Mark, Phase, View
from .rules import SQUARES, TEAMS, Board, Options


@dataclass
class State:
    """All that the room must remember. What is not in here is lost in a restart."""

    options: Options
    seats: list[int | None] = field(default_factory=lambda: [None] * len(TEAMS))  # By side.
    phase: Phase = Phase.WAITING
    board: Board = field(default_factory=lambda: [None] * SQUARES)
    turn: int = 0
    seconds_left: int = 0
    winner: int | None = None


class TurngameLogic(Logic):
    name = "Turngame"
    capacity = len(TEAMS)

    def __init__(self, table: Table, state: State) -> None:
        self.table, self.state = table, state

    def join(self, seat: Seat, profile: Json) -> None:
        """The seat gets the side that the lobby chose for it, or else a free one."""
        free = [side for side, taken in enumerate(self.state.seats) if taken is None]
        chosen = self.table.charter.side_of(seat)
        self.state.seats[chosen if chosen in free else free[0]] = seat.id

    def leave(self, seat: Seat) -> None:
        self.state.seats[self._side_of(seat)] = None

    def command(self, seat: Seat, command: Command) -> None:
        match command:
            case Mark(square):
                self._mark(self._side_of(seat), square)
            case Again():
                self.table.check_leader(seat)
                if self.state.phase is not Phase.OVER:
                    raise Refusal("out_of_turn", "This match is not over.")
                self.state = State(self.state.options, self.state.seats, turn=self.state.turn)
        self.table.send_frames(self.view)

    def tick(self) -> None:
        state = self.state
        if state.phase is Phase.WAITING and None not in state.seats and not self.table.draining:
            state.phase, state.seconds_left = Phase.PLAYING, state.options.turn_seconds
            self.table.begin_match()
        elif state.phase is Phase.PLAYING:
            state.seconds_left -= 1
            if state.seconds_left == 0:
                self._finish(winner=1 - state.turn)
        self.table.send_frames(self.view)

    def view(self, seat: Seat | None) -> View:
        """What that seat may see. Nothing is secret here, so all see the same."""
        state = self.state
        return View(
            phase=state.phase,
            seats=list(state.seats),
            board=list(state.board),
            line=rules.winning_squares(state.board),
            turn=state.turn,
            seconds_left=state.seconds_left,
            winner=state.winner,
        )

    def dump(self) -> Json:
        return dumped(self.state)

    def team(self, seat: Seat) -> str:
        return TEAMS[self._side_of(seat)]

    def forfeit(self, winner: str) -> None:
        """The other side has resigned, or has left a rated match."""
        self._finish(TEAMS.index(winner))

    def plays_on(self) -> bool:
        return self.state.phase is not Phase.OVER

    def _side_of(self, seat: Seat) -> int:
        return self.state.seats.index(seat.id)

    def _mark(self, side: int, square: int) -> None:
        state = self.state
        if state.phase is not Phase.PLAYING or side != state.turn:
            raise Refusal("out_of_turn", "It is not your turn.")
        state.board = rules.marked(state.board, square, side)
        state.turn, state.seconds_left = 1 - side, state.options.turn_seconds
        if rules.winning_squares(state.board):
            self._finish(winner=side)
        elif not rules.free_squares(state.board):
            self._finish(winner=None)

    def _finish(self, winner: int | None) -> None:
        self.state.phase, self.state.winner = Phase.OVER, winner
        self.table.send_frames(self.view)  # First, so that the replay has the result.
        seats = self.table.seats.values()
        rows = [s.score_row(self.team(s), int(self._side_of(s) == winner)) for s in seats]
        self.table.record_match(rows, None if winner is None else TEAMS[winner])
