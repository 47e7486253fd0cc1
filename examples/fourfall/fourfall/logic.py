from dataclasses import dataclass, field

from fourfall import rules
from fourfall.messages import Again, Drop, Phase, Side, View
from gamed.game import Json, Logic
from gamed.state import dumped
from gamed.table import Seat, Table
from protocols.refusal import Refusal
from protocols.vocabulary import Command


@dataclass
class State:
    seconds: int
    teams: dict[int, int] = field(default_factory=dict)  # By seat.
    phase: Phase = Phase.WAITING
    board: rules.Board = field(default_factory=lambda: [[] for _ in range(rules.COLUMNS)])
    clocks: list[int] = field(default_factory=lambda: [0, 0])
    turn: int = 0
    winner: int | None = None


class FourfallLogic(Logic):
    name = "Four in a row"
    capacity = 6

    def __init__(self, table: Table, state: State) -> None:
        self.table, self.state = table, state

    def join(self, seat: Seat, profile: Json) -> None:
        side, taken = self.table.charter.side_of(seat), list(self.state.teams.values())
        self.state.teams[seat.id] = min((0, 1), key=taken.count) if side is None else side

    def leave(self, seat: Seat) -> None:
        del self.state.teams[seat.id]

    def tick(self) -> None:
        state = self.state
        if state.phase is Phase.PLAYING:
            state.clocks[state.turn] -= 1
            if not state.clocks[state.turn]:
                self._finish(1 - state.turn)
        elif state.phase is Phase.WAITING and len(set(state.teams.values())) == 2:
            self._begin()
        self.table.send_frame(self.view(None))

    def command(self, seat: Seat, command: Command) -> None:
        state, team = self.state, self.state.teams[seat.id]
        match command:
            case Drop(column) if state.phase is Phase.PLAYING and team == state.turn:
                state.board, state.turn = rules.dropped(state.board, column, team), 1 - team
                self.table.send_frame(self.view(None))
                if (won := rules.has_line(state.board, team)) or not rules.open_columns(
                    state.board
                ):
                    self._finish(team if won else None)
            case Again() if state.phase is Phase.OVER:
                self.table.check_leader(seat)
                self.state = State(state.seconds, state.teams, turn=state.turn)
            case _:
                raise Refusal("out_of_turn", "It is not your turn.")

    def forfeit(self, winner: str) -> None:
        self._finish(rules.TEAMS.index(winner))

    def team(self, seat: Seat) -> str:
        return rules.TEAMS[self.state.teams[seat.id]]

    def plays_on(self) -> bool:
        return self.state.phase is not Phase.OVER

    def view(self, seat: Seat | None) -> View:
        state = self.state
        seats = [[seat for seat, its in state.teams.items() if its == team] for team in (0, 1)]
        sides = [*map(Side, seats, state.clocks)]
        return View(state.phase, state.board, sides, state.turn, state.winner)

    def dump(self) -> Json:
        return dumped(self.state)

    def _begin(self) -> None:
        if not self.table.draining:
            self.state.phase, self.state.clocks = Phase.PLAYING, [self.state.seconds // 2] * 2
            self.table.begin_match()

    def _finish(self, winner: int | None) -> None:
        table, state = self.table, self.state
        state.phase, state.winner = Phase.OVER, winner
        table.send(self.view(None))
        seats = table.seats.values()
        rows = [s.score_row(self.team(s), int(state.teams[s.id] == winner)) for s in seats]
        table.record_match(rows, None if winner is None else rules.TEAMS[winner])
