"""The match on a room's board: it takes the moves, and tells each audience its share."""

from collections.abc import Callable, Sequence
from typing import Any

from pydantic import TypeAdapter

from gamed.audience import REPLAY, SPECTATOR
from gamed.game import Json
from gamed.games.fencing import hindsight, messages
from gamed.games.fencing.projection import Projection, grid_of
from gamed.games.fencing.rules import moves
from gamed.games.fencing.rules.events import Began, Ended, Event, Move
from gamed.games.fencing.rules.lineup import Entrant
from gamed.games.fencing.rules.match import Match, fold
from gamed.games.fencing.rules.referee import Referee
from gamed.games.fencing.state import Bout, FencingState
from gamed.games.fencing.stragglers import Stragglers
from gamed.state import dumped
from gamed.table import Table
from protocols.refusal import Refusal

STEP = TypeAdapter(list[Event])
REFEREE = "referee"  # A deadline's name.


class Play:
    """`match` is there from a countdown until the room regroups. `ended` hears of each end."""

    match: Match | None = None
    _referee: Referee

    def __init__(
        self,
        table: Table,
        state: FencingState,
        stragglers: Stragglers,
        ended: Callable[[Match, Ended], None],
    ) -> None:
        self._table = table
        self._state = state
        self._lineup = state.lineup
        self._stragglers = stragglers
        self._ended = ended
        self.put_on_board(state.bout)

    @property
    def now(self) -> int:
        return round(self._table.now * 1000)

    def projection(self) -> Projection:
        return Projection(self._state, self.match, self._grid, self._table.leader, self.now)

    def put_on_board(self, bout: Bout | None) -> None:
        self._state.bout, self.match = bout, None
        self._grid = grid_of(bout.setup.puzzle) if bout else None
        self._stragglers.forget()
        self._calm_until = 0  # The referee has nothing to do before this, unless somebody moves.
        self._dumped_events: list[Json] = []  # There may be thousands, and none ever changes.
        if bout:
            self.match = fold(bout.setup, bout.events)
            self._referee = Referee(self.match)
            bout.events = self.match.events

    def move(
        self, entrant: Entrant, command: messages.Write | messages.Check | messages.Reveal
    ) -> None:
        match, settings = self._playing(entrant), self._table.host.settings
        if match.moves_of[entrant.id] >= (most := settings.moves_per_player):
            raise Refusal("moves_per_player", f"A player makes at most {most} moves in a match.")
        if match.moves_of_team[entrant.team] >= (most := settings.moves_per_team):
            raise Refusal("moves_per_team", f"A team makes at most {most} moves in a match.")
        move = Move(self.now, entrant.id, entrant.team, command.square, entrant.player is None)
        match command:
            case messages.Write(text=text):
                event: Event = moves.write(match, move, text)
            case messages.Check():
                event = moves.check(match, move)
            case messages.Reveal():
                event = moves.reveal(match, move)
        self._note_acting(match, entrant)
        self.apply([event], entrant)

    def point(self, entrant: Entrant, square: int, down: bool) -> None:
        match = self._playing(entrant)
        moves.check_reach(match, entrant.team, square)
        self._note_acting(match, entrant)
        mates = set(self._lineup.seated) if match.ended else self._lineup.seats(entrant.team)
        self._table.send(messages.Pointed(entrant.seat, square, down), mates - {entrant.seat})

    def apply(self, happened: list[Event], mover: Entrant | None = None) -> None:
        """Applies the events and all that follows from them."""
        match, now = self.match, self.now
        assert match
        for event in happened:
            match.apply(event)
        for event in self._referee.due(now):
            match.apply(event)
            happened.append(event)
        new_phase = any(isinstance(event, Began | Ended) for event in happened)
        if happened:
            self._table.keep_step(happened)
        if mover or not new_phase:
            self.send_updates(happened, [mover] if mover else [], mover.seat if mover else 0)
        if new_phase:
            self.send_boards()
        if (new_phase or not match.ended) and (news := hindsight.news(match, happened)):
            self._table.send(news, {REPLAY})
        if not match.ended:
            self._calm_until = now + self._referee.wait(now)
            self._table.set_deadline(REFEREE, (self._calm_until - now) / 1000)
        elif new_phase:
            self._ended(match, match.ended)
        elif len(match.owners) == len(match.setup.puzzle.through):
            self._stragglers.forget()

    def send_boards(self) -> None:
        """Follows every change that is not an event of the match."""
        self._table.keep()
        projection = self.projection()
        for team, seats in self._audiences().items():
            self._table.send(projection.board(team), seats)

    def send_updates(self, happened: list[Event], entrants: Sequence[Entrant], mover: int) -> None:
        audiences = self._audiences()
        updates = self.projection().updates(audiences, happened, entrants, mover)
        for update, seats in zip(updates, audiences.values(), strict=True):
            self._table.send(update, seats)

    def dump(self) -> Json:
        state = dumped(self._state, exclude={"bout": {"events"}})
        if bout := self._state.bout:
            unseen = bout.events[len(self._dumped_events) :]
            self._dumped_events += STEP.dump_python(unseen, mode="json")
            state["bout"]["events"] = self._dumped_events.copy()
        return state

    def catch_up(self, steps: Sequence[Any]) -> None:
        assert self.match
        for step in steps:
            for event in STEP.validate_python(step):
                self.match.apply(event)
        self._table.set_deadline(REFEREE, 0)

    def _playing(self, entrant: Entrant) -> Match:
        """The match on the board, for someone who acts in it."""
        if (match := self.match) is None or not match.began:
            raise Refusal("out_of_turn", "The match has not begun.")
        if self.now >= self._calm_until and self._referee.due(self.now):
            self.apply([])  # They have come in just ahead of the timer.
        if match.ended and match.setup.sealed:
            raise Refusal(
                "out_of_turn", "Others are still to play this puzzle, so it stays closed."
            )
        return match

    def _note_acting(self, match: Match, entrant: Entrant) -> None:
        if match.ended and len(match.owners) < len(match.setup.puzzle.through):
            self._stragglers.acted(entrant.seat)

    def _audiences(self) -> dict[int | None, set[int]]:
        audiences: dict[int | None, set[int]] = {None: {SPECTATOR}, REPLAY: {REPLAY}}
        for team in range(self._lineup.teams):
            audiences[team] = set()
        for seat, entrant in self._lineup.seated.items():
            audiences[entrant.team].add(seat)
        return audiences
