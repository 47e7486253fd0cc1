from collections.abc import Container
from dataclasses import dataclass
from math import ceil

from gamed.game import Json, Logic
from gamed.state import dumped
from gamed.table import Headline, Seat, Table
from protocols.refusal import Refusal
from protocols.vocabulary import Command

from . import rules
from .messages import VOCABULARY, Accuse, Accused, Again, Phase, Player, Point, View, Walk
from .rules import TEAMS, TICKS_PER_SECOND, Ball, Thief

COUNTDOWN_SECONDS = 4


@dataclass
class State:
    seconds: int
    ball: Ball
    phase: Phase = Phase.WAITING
    ticks_left: int = 0
    winner: int | None = None


class MasqueLogic(Logic):
    name = "The ballroom"
    capacity = len(TEAMS)

    def __init__(self, table: Table, state: State) -> None:
        self.table, self.state = table, state

    @property
    def thieves(self) -> dict[int, Thief]:
        return self.state.ball.thieves

    def join(self, seat: Seat, profile: Json) -> None:
        taken = {thief.side for thief in self.thieves.values()}
        free = [side for side in range(len(TEAMS)) if side not in taken]
        free.sort(key=lambda side: side in self.state.ball.retired)  # Those are out of play.
        chosen = self.table.charter.side_of(seat)
        self._add_thief(seat.id, chosen if chosen in free else free[0])

    def leave(self, seat: Seat) -> None:
        del self.thieves[seat.id]

    def presence_changed(self, seat: Seat) -> None:
        """Whoever drops cannot let go of their keys."""
        self.thieves[seat.id].heading = rules.STILL

    def command(self, seat: Seat, command: Command) -> None:
        table, state = self.table, self.state
        match command:
            case Accuse() if state.phase is Phase.PLAYING:
                caught = rules.accuse(state.ball, self.thieves[seat.id], table.random)
                whose = (number for number, thief in self.thieves.items() if thief is caught)
                table.send(Accused(seat.id, next(whose, None)))
            case Again() if state.phase is Phase.OVER:
                table.check_leader(seat)
                self.state = State(state.seconds, rules.new_ball(table.random))
                for number, thief in state.ball.thieves.items():
                    self._add_thief(number, thief.side)
            case _:
                raise Refusal("out_of_turn", "You cannot do that now.")

    def tick(self) -> None:
        table, state = self.table, self.state
        for seat in table.seats.values():
            for payload in table.inputs(seat).take():
                walk = VOCABULARY.decode_command(payload)
                assert isinstance(walk, Walk)
                self.thieves[seat.id].heading = walk.right - walk.left, walk.down - walk.up
        state.ticks_left = max(0, state.ticks_left - 1)
        if state.phase is Phase.PLAYING:
            rules.step(state.ball, table.random)
        if state.ticks_left == 0:
            self._move_on()
        table.send_frames(self.view, replay=self.replay_view())

    def view(self, seat: Seat | None) -> View:
        """A player knows only their own thief. A spectator knows none, or they could tell."""
        return self._view(known=[seat.id] if seat else [])

    def replay_view(self) -> View:
        return self._view(known=self.thieves)

    def dump(self) -> Json:
        return dumped(self.state)

    def team(self, seat: Seat) -> str:
        return TEAMS[self.thieves[seat.id].side]

    def score_of(self, team: str) -> int:
        return sum(thief.jewels for thief in self.thieves.values() if TEAMS[thief.side] == team)

    def forfeit(self, winner: str) -> None:
        self._finish(TEAMS.index(winner))

    def retire(self, team: str) -> None:
        self.state.ball.retired.append(TEAMS.index(team))

    def plays_on(self) -> bool:
        return self.state.phase is not Phase.OVER

    def _add_thief(self, seat: int, side: int) -> None:
        self.thieves[seat] = Thief(side, rules.disguise(self.state.ball, self.table.random))

    def _view(self, known: Container[int]) -> View:
        state, players = self.state, []
        for seat, thief in self.thieves.items():
            at_large = thief.side not in state.ball.retired
            ashamed = at_large and thief.shame_ticks > 0
            shown = seat in known or ashamed or state.phase is Phase.OVER
            guest = thief.guest if at_large and shown else None
            players.append(Player(seat, thief.side, thief.jewels, ashamed, guest))
        guests = [Point(*guest.spot) for guest in state.ball.guests]
        jewels = [Point(*jewel) for jewel in state.ball.jewels]
        seconds = ceil(state.ticks_left / TICKS_PER_SECOND)
        return View(state.phase, seconds, state.winner, players, guests, jewels)

    def _move_on(self) -> None:
        state = self.state
        if state.phase is Phase.WAITING and len(self.thieves) > 1 and not self.table.draining:
            state.phase, state.ticks_left = Phase.COUNTDOWN, COUNTDOWN_SECONDS * TICKS_PER_SECOND
            self.table.begin_match()
        elif state.phase is Phase.COUNTDOWN:
            state.phase, state.ticks_left = Phase.PLAYING, state.seconds * TICKS_PER_SECOND
        elif state.phase is Phase.PLAYING:
            self._finish(rules.richest(state.ball))

    def _finish(self, winner: int | None) -> None:
        table, state = self.table, self.state
        state.phase, state.ticks_left, state.winner = Phase.OVER, 0, winner
        table.send(self.view(None))  # Now that it is over, nothing is secret.
        rows = [s.score_row(self.team(s), self.thieves[s.id].jewels) for s in table.seats.values()]
        scores = Headline({row.team: row.score for row in rows})
        table.record_match(rows, None if winner is None else TEAMS[winner], headline=scores)
