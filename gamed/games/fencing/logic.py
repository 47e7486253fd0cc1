"""A Fencing room: it gathers, picks a puzzle, starts a match, and records it."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from gamed.apart import in_process
from gamed.audience import REPLAY
from gamed.game import Json, Logic
from gamed.games.fencing import hindsight, messages, stragglers
from gamed.games.fencing.bot import Crib
from gamed.games.fencing.picking import Pick, Picker
from gamed.games.fencing.play import Play
from gamed.games.fencing.profiles import Profiles
from gamed.games.fencing.rules.events import Began, Ended
from gamed.games.fencing.rules.lineup import Entrant
from gamed.games.fencing.rules.match import Match
from gamed.games.fencing.rules.terms import TEAMS, Ending, Mode, Win
from gamed.games.fencing.state import LOG_VERSION, Bout, FencingState, Log, setup_for
from gamed.table import DELETED, Headline, ScoreRow, Seat, Table
from protocols.messages import Refused
from protocols.refusal import Refusal
from protocols.vocabulary import Command
from protocols.vocabulary import Event as Message

LOG = TypeAdapter(Log)
FRESH_PER_MINUTE = 3  # For one room. The stock is everyone's, and a match can last a second.

_START, _BEGIN = "start", "begin"
_KINDS = {Mode.TOGETHER: "Crossword", Mode.DAILY: "Daily"}


class FencingLogic(Logic):
    """A room's seats, its host's commands and its starts. `Play` has the match itself."""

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
        self._stragglers = stragglers.Stragglers(table, self._grant)
        self._fresh_at: list[float] = []
        self._play = Play(table, state, self._stragglers, self._record)
        self._stragglers.holdup = state.holdup  # Only now, for a new `Play` clears it.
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
        self._stragglers.presence_changed(seat)
        self._lineup_changed(self._lineup.seated[seat.id])  # The host may be another now.

    def name_changed(self, seat: Seat) -> None:
        entrant = self._lineup.seated[seat.id]
        entrant.name = seat.name
        self._lineup_changed(entrant)

    def forget(self, player: int) -> bool:
        named = [e for e in self._lineup.absent if e.player == player and e.name != DELETED]
        for entrant in named:
            entrant.name = DELETED
            self._lineup_changed(entrant)
        return bool(named)

    def command(self, seat: Seat, command: Command) -> None:
        match command:
            case messages.Write() | messages.Check() | messages.Reveal():
                self._play.move(self._lineup.seated[seat.id], command)
            case messages.Point(square, down):
                self._play.point(self._lineup.seated[seat.id], square, down)
            case messages.Choose(team):
                self._table.check_sides_are_free()
                if self._match:
                    raise Refusal("out_of_turn", "Teams are chosen before a match.")
                self._lineup.choose(seat.id, team)
                self._lineup_changed(self._lineup.seated[seat.id])
            case messages.Start():
                self._check_may_start(seat)
                self._stragglers.wait(seat, "start")
            case messages.Regroup():
                self._check_host(seat)
                self._stragglers.wait(seat, "regroup")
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
        self._play.send_boards()

    def deadline(self, name: str) -> None:
        if name == _START:
            self._start()
        elif name == stragglers.REVIEW:
            self._stragglers.review()
        elif name == _BEGIN and self.holds_seats():
            self._begin()
        elif self._match and self._match.began and not self._match.ended:
            self._play.apply([])  # In a countdown, the referee's deadline is the last match's.

    def view(self, seat: Seat | None) -> messages.Board:
        return self._play.projection().board(self._lineup.seated[seat.id].team if seat else None)

    def replay_view(self) -> messages.Board:
        return self._play.projection().board(REPLAY)

    def replay_extras(self) -> list[Message]:
        return [hindsight.whole(self._match)] if self._match else []

    def forfeit(self, winner: str) -> None:
        assert self._match
        if not self._match.began:
            self._begin()
        self._play.apply([Ended(self._play.now, TEAMS.index(winner), Ending.FORFEIT)])

    def deal_ended(self) -> None:
        if (bout := self._state.bout) and bout.setup.veiled:
            bout.setup = replace(bout.setup, sealed=False, veiled=False)
            self._play.put_on_board(bout)
            self._play.send_boards()
            for seat in self._table.seats.values():
                self._profiles.meet(seat, bout)

    def score_of(self, team: str) -> int:
        assert self._match
        side = self._match.sides[TEAMS.index(team)]
        return side.entries if self._match.setup.win is Win.ENTRIES else side.squares

    def headway_of(self, team: str) -> int:
        assert self._match
        return self._match.sides[TEAMS.index(team)].squares

    def bot_view(self, seat: Seat) -> Crib | None:
        if self._match is None or not self._match.began or self._match.ended:
            return None
        team = self._lineup.seated[seat.id].team
        return Crib(self._match, team, self._state.options.level, self._play.now)

    def team(self, seat: Seat) -> str:
        return TEAMS[self._lineup.seated[seat.id].team]

    def dump(self) -> Json:
        return self._play.dump()

    def catch_up(self, steps: Sequence[Any]) -> None:
        self._play.catch_up(steps)

    @property
    def _match(self) -> Match | None:
        return self._play.match

    @property
    def _versus(self) -> bool:
        return self._state.options.mode is Mode.VERSUS

    def _check_may_sit(self, seat: Seat) -> None:
        if seat.bot and not self._versus:
            raise Refusal("room_full", "This room is for people.")
        newcomer = not seat.bot and all(e.player != seat.player for e in self._lineup.absent)
        if newcomer and self._match and self._match.setup.sealed and not self._lineup.fixed:
            raise Refusal("reserved", "This puzzle is for those who began it. You can watch.")

    def _check_host(self, seat: Seat) -> None:
        self._table.check_leader(seat)
        if self.plays_on():
            raise Refusal("out_of_turn", "A match is under way.")

    def _check_may_start(self, seat: Seat) -> None:
        self._check_host(seat)
        self._table.check_not_draining()

    def _grant(self, wish: stragglers.Wish) -> None:
        """The daemon may have begun to drain while the host waited."""
        if wish == "start" and not self._table.draining:
            self._start()
        else:
            self._regroup()
            self._play.send_boards()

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
        reserved = table.charter.usual_rules and all(table.charter.sides)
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
        starts_at = self._play.now + seconds * 1000
        self._play.put_on_board(Bout(pick.id, starts_at, setup, [], pick.seal, pick.fresh))
        table.set_deadline(_BEGIN, seconds)
        self._play.send_boards()
        known = "" if pick.fresh else "The puzzle is not a fresh one, so somebody may know it."
        table.begin_match(unrated=known if self._versus else "There are no rivals.")

    def _begin(self) -> None:
        assert self._state.bout
        for seat in self._table.seats.values():
            self._profiles.meet(seat, self._state.bout)
        self._play.apply([Began(self._play.now)])

    def _regroup(self) -> None:
        self._table.settle()
        self._play.put_on_board(None)
        self._lineup.regroup()

    def _record(self, match: Match, ended: Ended) -> None:
        scores = [
            ScoreRow(e.player, e.name, e.player is None, TEAMS[e.team], match.squares_of[e.id])
            for e in self._play.projection().scorers
        ]
        entrants = [*self._lineup.seated.values(), *self._lineup.absent]
        log = LOG.dump_json(Log(LOG_VERSION, match.setup, entrants, match.events)).decode()
        winner = None if ended.winner is None else TEAMS[ended.winner]
        assert self._state.bout
        headline = Headline({team: self.score_of(team) for team in TEAMS[: len(match.sides)]})
        self._table.record_match(scores, winner, log, self._state.bout.seal, headline)
        self._table.settle()

    def _lineup_changed(self, entrant: Entrant) -> None:
        if self._match:
            self._play.send_updates([], [entrant], 0)
        else:
            self._lineup.regroup()
            self._play.send_boards()
