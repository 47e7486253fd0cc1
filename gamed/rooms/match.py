"""A room's match as the core sees it: what is at stake, the recording, and the result."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from gamed.audience import SPECTATOR
from gamed.limits import Limits
from gamed.rooms import sides
from gamed.rooms.audience import Member
from gamed.rooms.cast import Cast
from gamed.rooms.prospects import RETELL, Outlook
from gamed.rooms.recorder import KEYFRAME_SECONDS, Recorder
from gamed.rooms.seams import Entrant
from gamed.rooms.state import CLOSING, RoomState
from gamed.rooms.store import Store
from gamed.rooms.terms import Terms, place_of
from gamed.table import Seat
from protocols.matches import InFixture, Resigned
from protocols.messages import Aborted, Finished, Rerating, Stakes
from protocols.screens import PlayingAs
from protocols.vocabulary import Event, Packet, encode
from storage.fixtures import FixtureResult
from storage.matches import Headline, Match, ScoreRow

KEYFRAME, REMATCH, SETTLE = "keyframe", "rematch", "settle"
BOTS_LINGER_SECONDS = 10  # For those who watch a fixture of bots to see how it ended.

_DESERTED = "A side left as the match began."
_CALLED_OFF = "A side called it off as it began."
_CUT_SHORT = "The match was over too soon."


class Memory(NamedTuple):
    """What a move must carry, and a crash may lose."""

    number: int
    has_result: bool
    rematch: dict[int, list[str]]
    rematched: bool


class RoomMatch:
    """
    A room's matches, one after another. `terms` are those of the one under way, `number` counts
    them, and `result` is the last one's once it is stored.
    """

    def __init__(
        self, room: RoomState, limits: Limits, store: Store, changed: Callable[[], None]
    ) -> None:
        self.terms: Terms | None = None
        self.number = 0
        self.result: Match | None = None
        self._room = room
        self._limits = limits
        self._store = store
        self._changed = changed
        self._outlook = Outlook(room)
        self._rematch: dict[int, list[str]] = {}  # Who wants one, and whom they speak for.
        self._rematched = False
        self._places: dict[int, str] = {}  # Of those who are seated.

    @property
    def rated(self) -> bool:
        """Whether a rated match is under way."""
        return bool(self.terms and self.terms.rated)

    @property
    def aborted(self) -> bool:
        """Whether the match under way is an aborted one, if it ends now."""
        return bool(self.terms and (self.terms.aborted or self._is_cut_short(self.terms)))

    @property
    def open_to_rematch(self) -> bool:
        """Whether its match is over, and no rematch has been agreed on."""
        over = self.terms is None and bool(self.number or self.result)
        return over and not (self._rematched or self._room.charter.fixture)

    def begin(self, unrated: str) -> None:
        room = self._room
        entrants = [seat.score_row(room.logic.team(seat) or "", 0) for seat in room.people]
        if room.game.teams is None:
            unrated = "This game has no ratings."
        elif room.bot_seats:
            unrated = "Bots are playing."
        elif room.charter.key:
            unrated = "The room is private."
        elif not unrated and len({entrant.team for entrant in entrants}) < 2:
            unrated = "There are no rivals."
        self.terms, self.result = Terms(unrated, []), None
        if room.charter.fixture:
            self.terms = sides.terms_of(room)
            room.clock.set(SETTLE, 0)  # A side may not have come.
        elif not unrated:
            until = room.clock.seconds() + self._limits.abort_seconds
            self.terms = Terms("", entrants, places=dict(self._places), early_until=until)
        self.number += 1
        room.cast = Cast()
        room.cast.add(*room.people)
        recorder = self._start_recorder(room.clock.seconds())
        recorder.send(encode(replace(room.entered(SPECTATOR), name=room.logic.name, key="")))
        self._record_view(recorder)
        room.clock.set(KEYFRAME, KEYFRAME_SECONDS)
        self.announce()
        self._changed()

    def resume(self, terms: Terms, began: float, recording: bytes) -> None:
        self.terms, self.number = terms, self.number + 1
        if recording:
            self._record_view(self._start_recorder(began, recording))

    def memory(self) -> Memory:
        return Memory(self.number, self.result is not None, self._rematch, self._rematched)

    def recall(self, memory: Memory, last: Match | None) -> None:
        """After a move. `last` is the room's latest stored match."""
        self.number, self.result = memory.number, last if memory.has_result else None
        self._rematch, self._rematched = memory.rematch, memory.rematched

    def unrate(self, why: str) -> None:
        if self.terms and self.rated:
            self.terms = Terms(why, [], retired=self.terms.retired, out=self.terms.out)
            self.announce()
            self._changed()

    def abort(self) -> None:
        """A side has deserted it. It goes on, unrated, while the game holds their seats."""
        assert self.terms
        self.terms.aborted, self.terms.unrated = True, _DESERTED
        self.announce()
        self._changed()

    def retire(self, team: str) -> None:
        """That team has resigned, and the others play on."""
        assert self.terms
        self.terms.retired.append(team)
        self._room.audience.send_unrecorded(self._retirements(self.terms))
        self._room.logic.retire(team)

    def knock_out(self, rows: list[ScoreRow]) -> None:
        if self.terms:
            self.terms.knock_out(rows)
            self._room.clock.set(SETTLE, 0)  # One team may be left, and prospects have changed.

    def tell_prospects(self) -> None:
        self._outlook.tell(self.terms)

    def tick(self) -> None:
        self._outlook.glance(self.terms)

    def keyframe(self) -> None:
        if (recorder := self._room.audience.recorder) and recorder.changed:
            self._record_view(recorder)
        self._room.clock.set(KEYFRAME, KEYFRAME_SECONDS)

    def note_place(self, entrant: Entrant) -> None:
        """Only the first counts in a match, or a move could change the stakes."""
        place = self._places[entrant.id] = place_of(entrant.payer)
        if self.terms and self.rated:
            self.terms.places.setdefault(entrant.id, place)

    def forget(self, player: int) -> None:
        """They have given up their seat."""
        self._places.pop(player, None)
        if self._rematch.pop(player, None):
            self.announce()

    def wish_rematch(self, seat: Seat, speakers: dict[int, list[str]]) -> list[str]:
        """Gives the names of all who are willing, or none if that player had asked already."""
        if seat.player is None or seat.player in self._rematch:
            return []
        self._rematch = {one: speakers.get(one, []) for one in (*self._rematch, seat.player)}
        self._rematched = len(self._willing()) == sum(map(len, self._room.charter.sides))
        self._room.clock.set(REMATCH, self._limits.request_seconds)
        self.announce()
        return self._willing()

    def seat_renamed(self, seat: Seat, old: str) -> None:
        for names in self._rematch.values():
            names[:] = [seat.name if name == old else name for name in names]
        if self.result:
            rows = [
                replace(row, name=seat.name) if row.player == seat.player else row
                for row in self.result.scores
            ]
            self.result = replace(self.result, scores=rows)
            self.announce()

    def forget_rematch(self) -> None:
        self._rematch = {}
        self.announce()

    def call_off(self) -> None:
        self.terms = self._room.audience.recorder = None
        self._room.clock.cancel(KEYFRAME)
        self._room.clock.cancel(RETELL)
        self.tell_prospects()
        self._changed()

    def finish(
        self,
        scores: list[ScoreRow],
        winner: str | None,
        log: str | None,
        seal: str,
        headline: Headline,
    ) -> None:
        room = self._room
        if recorder := room.audience.recorder:
            self._record_view(recorder)
        terms = self.terms or Terms("", [])
        scores, aborted = terms.with_walkouts(scores), self.aborted
        result = self._decide(terms, scores, winner) if terms.side_teams else None
        if result:
            winner = None if result.winner is None else terms.side_teams[result.winner]
        contested = winner is not None or any(row.score or row.walked_out for row in scores)
        rated = terms.rated and contested and not aborted  # Even a draw earns a newcomer points.
        match = Match(room.game.name, room.charter.id, 0, scores, winner, rated, aborted=aborted)
        winner = None if aborted else winner
        match = replace(match, winner=winner, headline=headline)
        match = replace(match, conceded=terms.conceded, retired=terms.retired)
        self.call_off()
        recording = recorder.finish() if recorder else None
        self._store.keep_result(match, terms.places, log, recording, seal, result, self._stored)
        room.clock.set(SETTLE, 0)  # Its bots may be needed no longer.

    def announce(self) -> None:
        for news in self.news():
            self._room.audience.send_unrecorded(news)
        if self.terms:
            self._outlook.restart(self._room.audience, self.rated)
            self.tell_prospects()

    def announce_to(self, member: Member) -> None:
        for news in self.news():
            member.viewer.send(Packet(news))
        self._outlook.restart([member], self.rated)
        self.tell_prospects()

    def news(self) -> list[Event]:
        if not (fixture := self._room.charter.fixture):
            return self._match_news()
        teams = [PlayingAs(self.terms.side_teams)] if self.terms else []
        return [InFixture([side.name for side in fixture.sides]), *teams, *self._match_news()]

    def _decide(self, terms: Terms, scores: list[ScoreRow], winner: str | None) -> FixtureResult:
        room, linger = self._room, self._limits.abandoned_room_seconds
        room.decided = True
        room.clock.set(CLOSING, linger if any(room.charter.sides) else BOTS_LINGER_SECONDS)
        return sides.result_of(room, terms, scores, winner)

    def _is_cut_short(self, terms: Terms) -> bool:
        """
        Whether rules that its players chose, such as a limit of one second, have ended it early. A
        quick result by the game's usual rules is a true one, and so is a forfeit from behind.
        """
        room, charter = self._room, self._room.charter
        usual = charter.usual_rules or any(charter.options == m.options for m in room.game.modes)
        early = terms.is_early(room.clock.seconds())
        return terms.rated and early and not usual and len(terms.staying_teams) > 1

    def _start_recorder(self, began: float, so_far: bytes = b"") -> Recorder:
        room = self._room
        recorder = Recorder(room.clock.seconds, self._limits.recording_bytes, began, so_far)
        room.audience.recorder = recorder
        return recorder

    def _record_view(self, recorder: Recorder) -> None:
        logic = self._room.logic
        recorder.keyframe([self._room.roster(), logic.replay_view(), *logic.replay_extras()])

    def _stored(self, match: Match) -> None:
        if self.terms is None:  # Unless the next has begun.
            self.result = match
            self._changed()
            self.announce()

    def _match_news(self) -> list[Event]:
        if self.terms:
            retirements = [self._retirements(self.terms)] if self.terms.retired else []
            stakes = Stakes(self.rated, self.terms.unrated)
            return [stakes, *retirements] if self._room.game.teams else []
        if self.result is None:
            return []
        ratings = [
            Rerating(row.name, row.rating, row.change, row.walked_out)
            for row in self.result.scores
            if row.rating is not None and row.change is not None
        ]
        finished = Finished(self.result.id, ratings, self._willing())
        return [*_how_it_ended(self.result), finished]

    def _retirements(self, terms: Terms) -> Resigned:
        team = self._room.logic.team
        return Resigned([seat.name for seat in self._room.people if team(seat) in terms.retired])

    def _willing(self) -> list[str]:
        return sorted({name for names in self._rematch.values() for name in names})


def _how_it_ended(match: Match) -> list[Event]:
    """Nothing, for one that was played out or forfeited."""
    if match.aborted and match.conceded:
        return [Aborted(_CALLED_OFF)]
    if match.aborted:
        return [Aborted(_DESERTED if any(row.walked_out for row in match.scores) else _CUT_SHORT)]
    teams = [*match.retired, *filter(None, [match.conceded])]
    names = [row.name for row in match.scores if row.team in teams and not row.bot]
    return [Resigned(names)] if teams else []
