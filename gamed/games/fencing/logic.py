"""A Fencing room: it gathers, picks a puzzle, runs a match, and tells each team its share."""

from collections.abc import Sequence
from typing import Any

from pydantic import TypeAdapter

from gamed.apart import in_process
from gamed.audience import REPLAY, SPECTATOR
from gamed.game import Json, Logic
from gamed.games.fencing import hindsight, messages, stragglers
from gamed.games.fencing.bot import Crib
from gamed.games.fencing.picking import Pick, Picker
from gamed.games.fencing.profiles import Profiles
from gamed.games.fencing.projection import Projection
from gamed.games.fencing.rules import moves
from gamed.games.fencing.rules.events import Began, Ended, Event, Move
from gamed.games.fencing.rules.lineup import Entrant
from gamed.games.fencing.rules.match import Match, fold
from gamed.games.fencing.rules.referee import Referee
from gamed.games.fencing.rules.terms import TEAMS, Ending, Mode
from gamed.games.fencing.state import LOG_VERSION, Bout, FencingState, Log, setup_for
from gamed.state import dumped
from gamed.table import ScoreRow, Seat, Table
from protocols.messages import Refused
from protocols.refusal import Refusal
from protocols.vocabulary import Command
from protocols.vocabulary import Event as Message

LOG = TypeAdapter(Log)
STEP = TypeAdapter(list[Event])
FRESH_PER_MINUTE = 3  # For one room. The stock is everyone's, and a match can last a second.

_START, _BEGIN, _REFEREE = "start", "begin", "referee"
_KINDS = {Mode.TOGETHER: "Crossword", Mode.DAILY: "Daily"}


class FencingLogic(Logic):
    _match: Match | None = None
    _referee: Referee

    def __init__(self, table: Table, state: FencingState) -> None:
        options = state.options
        kind = _KINDS.get(options.mode, "Duel" if options.teams == 2 else "Melee")
        self.name = f"{kind} {table.charter.id}"
        self.capacity = options.team_count * options.team_players
        self._table = table
        self._state = state
        self._lineup = state.lineup
        self._picker = Picker(table.host.data, options)
        self._profiles = Profiles(table, state)
        self._stragglers = stragglers.Stragglers(table)
        self._fresh_at: list[float] = []
        self._put_on_board(state.bout)
        if state.starting:
            table.set_deadline(_START, 0)

    def holds_seats(self) -> bool:
        return self._match is not None and not self._match.ended

    def plays_on(self) -> bool:
        return self._state.starting or self.holds_seats()

    def bots_needed(self) -> int:
        return self._lineup.teams_without_people() if self._versus and self.plays_on() else 0

    def spare_bot(self, bots: Sequence[Seat]) -> Seat:
        return max(bots, key=lambda bot: self._lineup.crowding(bot.id))

    def join(self, seat: Seat, profile: Json) -> None:
        self._check_may_sit(seat)
        side = self._table.charter.side_of(seat)
        entrant = self._lineup.admit(seat.id, seat.player, seat.name, side)
        self._profiles.load(seat, profile)
        if (bout := self._state.bout) and bout.events:
            self._profiles.meet(seat, bout)
        self._lineup_changed(entrant)

    def leave(self, seat: Seat) -> None:
        self._profiles.forget(seat)
        self._lineup_changed(self._lineup.release(seat.id))

    def presence_changed(self, seat: Seat) -> None:
        self._lineup_changed(self._lineup.seated[seat.id])  # The host may be another now.

    def command(self, seat: Seat, command: Command) -> None:
        match command:
            case messages.Write() | messages.Check() | messages.Reveal():
                self._move(self._lineup.seated[seat.id], command)
            case messages.Point(square, down):
                self._point(self._lineup.seated[seat.id], square, down)
            case messages.Choose(team):
                self._table.check_sides_are_free()
                if self._match:
                    raise Refusal("out_of_turn", "Teams are chosen before a match.")
                self._lineup.choose(seat.id, team)
                self._lineup_changed(self._lineup.seated[seat.id])
            case messages.Start():
                self._check_may_start(seat)
                self._stragglers.wait(seat, self._start_or_gather)
            case messages.Regroup():
                self._check_host(seat)
                self._stragglers.wait(seat, self._gather)
            case messages.Agree():
                self._stragglers.agree(seat)

    async def upload(self, seat: Seat, name: str, content: bytes) -> None:
        self._check_host(seat)
        if self._state.chosen and self._state.chosen.seal:
            raise Refusal("no_upload", "This room has been given its puzzle for an event.")
        host = self._table.host
        pick = await host.offload(in_process, self._picker.uploaded, name, content, host.settings)
        self._check_host(seat)  # Again, for the room has not waited.
        self._state.chosen = pick
        self._send_boards()

    def deadline(self, name: str) -> None:
        if name == _START:
            self._start()
        elif name == stragglers.REVIEW:
            self._stragglers.review()
        elif name == _BEGIN and self.holds_seats():
            self._begin()
        elif self._match and self._match.began and not self._match.ended:
            self._play([])  # In a countdown, the referee's deadline is the last match's.

    def view(self, seat: Seat | None) -> messages.Board:
        return self._projection().board(self._lineup.seated[seat.id].team if seat else None)

    def replay_view(self) -> messages.Board:
        return self._projection().board(REPLAY)

    def replay_extras(self) -> list[Message]:
        return [hindsight.whole(self._match)] if self._match else []

    def forfeit(self, winner: str) -> None:
        assert self._match
        if not self._match.began:
            self._begin()
        self._play([Ended(self._now, TEAMS.index(winner), Ending.FORFEIT)])

    def score_of(self, team: str) -> int:
        assert self._match
        return self._match.sides[TEAMS.index(team)].squares

    def bot_view(self, seat: Seat) -> Crib | None:
        if self._match is None or not self._match.began or self._match.ended:
            return None
        team = self._lineup.seated[seat.id].team
        return Crib(self._match, team, self._state.options.level, self._now)

    def team(self, seat: Seat) -> str:
        return TEAMS[self._lineup.seated[seat.id].team]

    def dump(self) -> Json:
        state = dumped(self._state, exclude={"bout": {"events"}})
        if bout := self._state.bout:
            unseen = bout.events[len(self._dumped_events) :]
            self._dumped_events += STEP.dump_python(unseen, mode="json")
            state["bout"]["events"] = self._dumped_events.copy()
        return state

    def catch_up(self, steps: Sequence[Any]) -> None:
        assert self._match
        for step in steps:
            for event in STEP.validate_python(step):
                self._match.apply(event)
        self._table.set_deadline(_REFEREE, 0)

    @property
    def _now(self) -> int:
        return round(self._table.now * 1000)

    @property
    def _versus(self) -> bool:
        return self._state.options.mode is Mode.VERSUS

    def _projection(self) -> Projection:
        return Projection(self._state, self._match, self._table.leader, self._now)

    def _check_may_sit(self, seat: Seat) -> None:
        if seat.bot and not self._versus:
            raise Refusal("room_full", "This room is for people.")
        newcomer = not seat.bot and all(e.player != seat.player for e in self._lineup.absent)
        if newcomer and self._match and self._match.setup.sealed:
            raise Refusal("reserved", "This puzzle is for those who began it. You can watch.")

    def _check_host(self, seat: Seat) -> None:
        self._table.check_leader(seat)
        if self.plays_on():
            raise Refusal("out_of_turn", "A match is under way.")

    def _check_may_start(self, seat: Seat) -> None:
        self._check_host(seat)
        self._table.check_not_draining()

    def _gather(self) -> None:
        self._regroup()
        self._send_boards()

    def _start_or_gather(self) -> None:
        """The daemon may have begun to drain while the host waited."""
        (self._gather if self._table.draining else self._start)()

    def _start(self) -> None:
        table, state = self._table, self._state
        state.starting = True
        table.keep()
        if state.chosen:
            self._count_down(state.chosen)
        else:
            table.when_done(self._pick(), self._count_down, self._found_no_puzzle)

    async def _pick(self) -> Pick:
        """A fresh puzzle, or one from the library if the stock has none for this room."""
        table, picker, offload = self._table, self._picker, self._table.host.offload
        seen, met = list(self._state.seen.values()), list(self._state.met.values())
        players, seed = len(table.seats), table.random.getrandbits(64)
        # Options can end a match at once, so those who chose any get no reserved grid.
        sides = table.charter.sides
        reserved = bool(sides) and all(sides) and not table.charter.options
        self._fresh_at = [at for at in self._fresh_at if at > table.now - 60]
        if len(self._fresh_at) < FRESH_PER_MINUTE and (
            fresh := await offload(picker.fresh, seen, players, reserved)
        ):
            self._fresh_at.append(table.now)
            return fresh
        return await offload(picker.from_library, met, players, seed)

    def _found_no_puzzle(self, refusal: Refusal) -> None:
        self._state.starting = False
        self._table.settle()
        answer = Refused(messages.Start.type, refusal.reason, refusal.detail)
        self._table.send(answer, {self._table.leader} if self._table.leader else None)

    def _count_down(self, pick: Pick) -> None:
        table, state = self._table, self._state
        table.release_away_seats()
        self._regroup()
        state.starting, state.chosen = False, None
        seconds, setup = state.options.countdown_seconds, setup_for(pick, state.options)
        starts_at = self._now + seconds * 1000
        self._put_on_board(Bout(pick.id, starts_at, setup, [], pick.seal, pick.fresh))
        table.set_deadline(_BEGIN, seconds)
        self._send_boards()
        known = "" if pick.fresh else "The puzzle is not a fresh one, so somebody may know it."
        table.begin_match(unrated=known if self._versus else "There are no rivals.")

    def _begin(self) -> None:
        assert self._state.bout
        for seat in self._table.seats.values():
            self._profiles.meet(seat, self._state.bout)
        self._play([Began(self._now)])

    def _regroup(self) -> None:
        self._table.settle()
        self._put_on_board(None)
        self._lineup.regroup()

    def _put_on_board(self, bout: Bout | None) -> None:
        self._state.bout, self._match = bout, None
        self._stragglers.forget()
        self._dumped_events: list[Json] = []  # There may be thousands, and none ever changes.
        if bout:
            self._match = fold(bout.setup, bout.events)
            self._referee = Referee(self._match)
            bout.events = self._match.events

    def _playing(self, entrant: Entrant) -> Match:
        """The match on the board, for someone who acts in it."""
        if (match := self._match) is None or not match.began:
            raise Refusal("out_of_turn", "The match has not begun.")
        if self._referee.due(self._now):  # They have come in just ahead of the timer.
            self._play([])
        if match.ended and match.setup.sealed:
            raise Refusal(
                "out_of_turn", "Others are still to play this puzzle, so it stays closed."
            )
        if match.ended and len(match.owners) < len(match.setup.puzzle.through):
            self._stragglers.acted(entrant.seat)
        return match

    def _move(
        self, entrant: Entrant, command: messages.Write | messages.Check | messages.Reveal
    ) -> None:
        match = self._playing(entrant)
        if match.moves_of[entrant.id] >= (most := self._table.host.settings.moves_per_player):
            raise Refusal("moves_per_player", f"A player makes at most {most} moves in a match.")
        if match.moves_of_team[entrant.team] >= (most := self._table.host.settings.moves_per_team):
            raise Refusal("moves_per_team", f"A team makes at most {most} moves in a match.")
        move = Move(self._now, entrant.id, entrant.team, command.square)
        match command:
            case messages.Write(text=text):
                self._play([moves.write(match, move, text)], entrant)
            case messages.Check():
                self._play([moves.check(match, move)], entrant)
            case messages.Reveal():
                self._play([moves.reveal(match, move)], entrant)

    def _point(self, entrant: Entrant, square: int, down: bool) -> None:
        match = self._playing(entrant)
        moves.check_reach(match, entrant.team, square)
        mates = set(self._lineup.seated) if match.ended else self._lineup.seats(entrant.team)
        self._table.send(messages.Pointed(entrant.seat, square, down), mates - {entrant.seat})

    def _play(self, happened: list[Event], mover: Entrant | None = None) -> None:
        """Applies the events and all that follows from them."""
        match, now = self._match, self._now
        assert match
        for event in happened:
            match.apply(event)
        for event in self._referee.due(now):
            match.apply(event)
            happened.append(event)
        new_phase = any(isinstance(event, Began | Ended) for event in happened)
        if happened:
            self._table.keep_step(STEP.dump_python(happened, mode="json"))
        if mover or not new_phase:
            self._send_updates(happened, [mover] if mover else [], mover.seat if mover else 0)
        if new_phase:
            self._send_boards()
        if (new_phase or not match.ended) and (news := hindsight.news(match, happened)):
            self._table.send(news, {REPLAY})
        if not match.ended:
            self._table.set_deadline(_REFEREE, self._referee.wait(now) / 1000)
        elif new_phase:
            self._record(match, match.ended)
        elif len(match.owners) == len(match.setup.puzzle.through):
            self._stragglers.forget()

    def _record(self, match: Match, ended: Ended) -> None:
        scores = [
            ScoreRow(e.player, e.name, e.player is None, TEAMS[e.team], match.squares_of[e.id])
            for e in self._projection().scorers
        ]
        entrants = [*self._lineup.seated.values(), *self._lineup.absent]
        log = LOG.dump_json(Log(LOG_VERSION, match.setup, entrants, match.events)).decode()
        winner = None if ended.winner is None else TEAMS[ended.winner]
        assert self._state.bout
        self._table.record_match(scores, winner, log, self._state.bout.seal)
        self._table.settle()

    def _lineup_changed(self, entrant: Entrant) -> None:
        if self._match:
            self._send_updates([], [entrant], 0)
        else:
            self._lineup.regroup()
            self._send_boards()

    def _send_boards(self) -> None:
        """Follows every change that is not an event of the match."""
        self._table.keep()
        projection = self._projection()
        for team, seats in self._audiences().items():
            self._table.send(projection.board(team), seats)

    def _send_updates(self, happened: list[Event], entrants: Sequence[Entrant], mover: int) -> None:
        audiences = self._audiences()
        updates = self._projection().updates(audiences, happened, entrants, mover)
        for update, seats in zip(updates, audiences.values(), strict=True):
            self._table.send(update, seats)

    def _audiences(self) -> dict[int | None, set[int]]:
        teams = {team: self._lineup.seats(team) for team in range(self._lineup.teams)}
        return {None: {SPECTATOR}, REPLAY: {REPLAY}} | teams
