"""What each way out of a match would mean for a player just now, and the telling of it."""

from collections.abc import Iterable
from dataclasses import replace
from math import ceil

from gamed.game import Logic
from gamed.rooms.audience import Member
from gamed.rooms.state import HOLD, RoomState
from gamed.rooms.terms import Terms
from gamed.table import Seat
from protocols.matches import Concession, Consequence, Desertion, Prospects
from protocols.vocabulary import Packet

RETELL = "retell"  # A deadline's name.
GLANCE_SECONDS = 0.24  # Between two looks at the score, at the least.

_NONE = Prospects(Consequence.NOTHING, Concession.NONE, 0, [], None)


class Position:
    """A seated person's place in the match that is under way."""

    def __init__(self, room: RoomState, terms: Terms, seat: Seat) -> None:
        assert seat.player is not None
        self.player = seat.player
        self.team = terms.team_of(seat.player) or room.logic.team(seat) or ""
        self._room = room
        self._terms = terms

    @property
    def goes_early(self) -> bool:
        """Whether these are the first moments, and their team is not behind."""
        room, terms = self._room, self._terms
        if not (terms.rated and terms.is_early(room.clock.seconds())):
            return False
        scores = {row.player: room.logic.headway_of(row.team) for row in terms.entrants}
        return scores.get(self.player) == max(scores.values())

    @property
    def leaving(self) -> Consequence:
        if not (self._terms.binding and self._terms.contends(self.player)):
            return Consequence.NOTHING
        if self._terms.playing_teams == {self.team}:
            return Consequence.WIN
        if self._terms.side_teams and self._mates(away=True) - self._terms.absent != {self.player}:
            return Consequence.NOTHING  # A fixture is lost only with the side's last player.
        return Consequence.ABORT if self._aborts({self.player}) else Consequence.LOSS

    @property
    def rival_teams(self) -> set[str]:
        room, terms = self._room, self._terms
        if terms.entrants:
            return terms.playing_teams - {self.team}
        seated = set(filter(None, map(room.logic.team, room.seats.values())))
        return seated - {self.team, *terms.sidelined}

    @property
    def concession(self) -> Concession:
        """
        There is none in the casual play of a room that lasts, nor against several teams unless the
        game can go on without this one.
        """
        charter, terms = self._room.charter, self._terms
        if terms.aborted:
            return Concession.ABORT
        lasting = charter.standing or charter.built
        if (lasting and not terms.rated) or self.team in ("", *terms.sidelined):
            return Concession.NONE
        rivals = len(self.rival_teams)
        if not rivals or (rivals > 1 and type(self._room.logic).retire is Logic.retire):
            return Concession.NONE
        return Concession.ABORT if self._aborts(self._mates(away=True)) else Concession.RESIGN

    @property
    def voters(self) -> set[int]:
        """Nobody loses a binding match by a team-mate's word while their own seat is held."""
        if self._terms.aborted:
            return {self.player}
        waits = self._terms.binding and self.concession is Concession.RESIGN
        return self._mates(away=waits) - self._terms.absent

    @property
    def agreed(self) -> set[int]:
        way = self.concession
        return {player for player in self.voters if self._terms.votes.get(player) is way}

    @property
    def desertion(self) -> Desertion | None:
        room, terms = self._room, self._terms
        rivals = {row.player for row in terms.entrants if row.player and row.team != self.team}
        if not (rivals and room.clock.running) or self.team in terms.sidelined:
            return None
        playing = set(filter(terms.contends, rivals - terms.absent))
        held = [seat for seat in room.people if seat.player in playing]
        if not all(seat.away for seat in held):
            return None
        now = room.clock.seconds()
        waits = (max(1, ceil(room.clock.deadlines[f"{HOLD}{seat.id}"] - now)) for seat in held)
        seconds = min(max(waits, default=0), 2**16 - 1)
        return Desertion(len(rivals), seconds, terms.aborted or rivals <= terms.early)

    @property
    def team_prospects(self) -> Prospects:
        """All but `leaving`, which alone can differ between team-mates."""
        if (way := self.concession) is Concession.NONE:
            return replace(_NONE, desertion=self.desertion)
        agreed = self.agreed
        seats = [seat.id for seat in self._room.people if seat.player in agreed]
        return Prospects(Consequence.NOTHING, way, len(self.voters), seats, self.desertion)

    def _mates(self, away: bool) -> set[int]:
        """The people seated on their team, with or without those who have dropped."""
        room, terms = self._room, self._terms
        return {
            seat.player
            for seat in room.people
            if seat.player and (away or not seat.away)
            if (terms.team_of(seat.player) or room.logic.team(seat)) == self.team
        }

    def _aborts(self, going: set[int]) -> bool:
        """Whether it is aborted if they go now. Those who have dropped went when they did."""
        if not self.goes_early:
            return False
        terms, early = self._terms, going & self._mates(away=False)
        return replace(terms, absent=terms.absent | going, early=terms.early | early).deserted_early


class Outlook:
    """
    Sends each seated viewer their `Prospects` when those have changed. In a match's first moments
    they hang on the score, whose changes no game reports, so ticks take a `glance` at it.
    """

    def __init__(self, room: RoomState) -> None:
        self._room = room
        self._told: dict[int, Prospects | None] = {}  # By visit, once it has been sent `Stakes`.
        self._headway: dict[str, int] = {}  # By team, in the first moments alone.
        self._next_glance = 0.0

    def restart(self, members: Iterable[Member], rated: bool) -> None:
        """
        They have been sent `Stakes`, which voids all that came before it. In a `rated` match it is
        news even that they have nothing to lose.
        """
        for member in members:
            self._told[member.visit] = None if rated else _NONE

    def glance(self, terms: Terms | None) -> None:
        if self._headway and (now := self._room.clock.seconds()) >= self._next_glance:
            self._next_glance = now + GLANCE_SECONDS
            if _leaders(self._headway_of(self._headway)) != _leaders(self._headway):
                self.tell(terms)

    def tell(self, terms: Terms | None) -> None:
        room, told, self._told = self._room, self._told, {}
        by_team: dict[str, Prospects] = {}
        for visit, before in told.items() if room.game.teams else ():
            member = room.audience.members.get(visit)
            if not (member and (seat := room.seats.get(member.seat))):
                continue
            now = _NONE
            if terms:
                own = Position(room, terms, seat)
                if own.team not in by_team:
                    by_team[own.team] = own.team_prospects
                now = replace(by_team[own.team], leaving=own.leaving)
            self._told[visit] = now
            if now != before:
                member.viewer.send(Packet(now))
        self._follow_score(terms)

    def _follow_score(self, terms: Terms | None) -> None:
        room, now, self._headway = self._room, self._room.clock.seconds(), {}
        if terms and terms.rated and terms.is_early(now):
            self._headway = self._headway_of(row.team for row in terms.entrants)
            wait = terms.early_until - now if room.game.tick_seconds else GLANCE_SECONDS
            room.clock.set(RETELL, wait)

    def _headway_of(self, teams: Iterable[str]) -> dict[str, int]:
        return {team: self._room.logic.headway_of(team) for team in teams}


def _leaders(headway: dict[str, int]) -> list[str]:
    most = max(headway.values())
    return [team for team, its in headway.items() if its == most]
