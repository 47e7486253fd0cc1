"""The ways out of a match before its end: walking out, aborting, resigning and claiming the win."""

from gamed.rooms.match import RoomMatch
from gamed.rooms.prospects import Position
from gamed.rooms.seams import Ending
from gamed.rooms.state import RoomState
from gamed.rooms.store import Store
from gamed.rooms.terms import Terms
from gamed.table import Seat
from protocols.matches import Abort, ClaimWin, Concession, Consequence, PlayOn
from protocols.refusal import Refusal


class Exits:
    """Notes in a match's terms who goes or gives up, and ends the match when that decides it."""

    def __init__(self, room: RoomState, match: RoomMatch, store: Store) -> None:
        self._room = room
        self._match = match
        self._store = store

    def note_going(self, seat: Seat) -> None:
        """They have just left, or dropped."""
        terms = self._match.terms
        if not (terms and seat.player and terms.contends(seat.player)):
            return
        if Position(self._room, terms, seat).goes_early:
            terms.early.add(seat.player)

    def note_absence(self, seat: Seat) -> None:
        terms, player = self._match.terms, seat.player
        if terms and terms.entrants and player and terms.team_of(player) not in terms.out:
            terms.absent.add(player)
            if terms.rated and terms.deserted_early:
                self._store.note_abort(sorted(terms.absent & terms.early))
                self._match.abort()

    def note_return(self, seat: Seat) -> None:
        terms = self._match.terms
        if terms and seat.player and terms.team_of(seat.player) not in terms.retired:
            terms.absent.discard(seat.player)
            terms.early.discard(seat.player)

    def seat_taken(self, seat: Seat) -> None:
        """A member who comes to a fixture late, or back, is one of its entrants from then on."""
        terms, side = self._match.terms, self._room.charter.side_of(seat)
        if terms and terms.side_teams and seat.player and side is not None:
            if not terms.team_of(seat.player):
                terms.entrants.append(seat.score_row(terms.side_teams[side], 0))
            self.note_return(seat)

    def seat_given_up(self, seat: Seat) -> None:
        if seat.player is None:
            return
        if terms := self._match.terms:
            terms.votes.pop(seat.player, None)
            if not seat.away:
                self.note_going(seat)
            if seat.away or len(terms.playing_teams) > 1:  # Nobody need wait for absent rivals.
                self.note_absence(seat)
        self._match.forget(seat.player)

    def ask(self, seat: Seat, command: Ending) -> None:
        if not (terms := self._match.terms) or self._room.game.teams is None:
            raise Refusal("out_of_turn", "No match between teams is under way.")
        own = Position(self._room, terms, seat)
        match command, own.concession:
            case PlayOn(), _:
                terms.votes.pop(own.player, None)
            case ClaimWin(), _ if own.leaving is Consequence.WIN:
                self._room.logic.forfeit(own.team)
            case ClaimWin(), _:
                raise Refusal("out_of_turn", "There is no win to claim.")
            case _ if own.team in terms.sidelined:
                raise Refusal("out_of_turn", "You are out of this match already.")
            case _, Concession.NONE if own.leaving is Consequence.WIN:
                raise Refusal("out_of_turn", "Your rivals have left. Claim the win instead.")
            case _, Concession.NONE:
                raise Refusal("out_of_turn", "This match cannot be resigned. You can leave.")
            case Abort(), Concession.RESIGN:
                raise Refusal("out_of_turn", "This match cannot be aborted now. You can resign.")
            case _, way:
                terms.votes[own.player] = way
        self._store.keep()
        self.review()

    def review(self) -> None:
        """Follows anything that may have decided the match, or changed someone's prospects."""
        self.end_if_decided()
        self._match.tell_prospects()

    def end_if_decided(self) -> None:
        if (terms := self._match.terms) is None:
            return
        if winner := self._left_alone(terms):
            self._room.logic.forfeit(winner)
            return
        room = self._room
        voters = (Position(room, terms, seat) for seat in room.people if seat.player in terms.votes)
        for own in {(one.team, terms.votes[one.player]): one for one in voters}.values():
            if own.agreed and own.agreed == own.voters:
                self._concede(terms, own)
                return

    def _left_alone(self, terms: Terms) -> str | None:
        """
        The team that has won by staying. One of them who leaves then has claimed the win, and a
        team of bots claims it at once.
        """
        here, staying = {seat.player for seat in self._room.people}, terms.playing_teams
        rows = [row for row in terms.entrants if row.team not in terms.sidelined]
        seated = {row.team for row in rows if row.bot or row.player in here}
        claimed = any(row.player not in here | terms.absent for row in rows)
        if len(staying) == 1 and (len(seated) == 1 or (claimed and terms.binding)):
            return min(staying)
        return min(seated) if len(seated) == 1 else None

    def _concede(self, terms: Terms, own: Position) -> None:
        """It counts just as walking out together would, so it is no better a way to cheat."""
        rivals, voters, aborts = own.rival_teams, own.voters, own.concession is Concession.ABORT
        goes_on = len(rivals) > 1 and not aborts
        if not (terms.aborted or goes_on):
            terms.conceded = own.team
        if terms.rated and aborts:
            self._store.note_abort(sorted(voters | (terms.absent & terms.early)))
            terms.aborted = True
        elif terms.binding:
            terms.absent |= voters
        if goes_on:
            self._match.retire(own.team)
        else:
            self._room.logic.forfeit(min(rivals, default=own.team))
