"""A fixture's two sides as its room sees them: who sits on each, their teams, and the result."""

from dataclasses import replace

from gamed.game import Logic
from gamed.rooms.state import RoomState
from gamed.rooms.terms import Terms
from gamed.table import Charter, Seat
from protocols.refusal import Refusal
from storage.fixtures import FixtureResult
from storage.matches import ScoreRow

UNRATED = "It is a tournament match."


def seats_on(room: RoomState, side: int) -> list[Seat]:
    return [seat for seat in room.seats.values() if room.charter.side_of(seat) == side]


def with_player(charter: Charter, side: int, player: int) -> Charter:
    assert charter.fixture
    both = list(charter.fixture.sides)
    both[side] = replace(both[side], players=[*both[side].players, player])
    fixture = replace(charter.fixture, sides=both)
    return replace(charter, fixture=fixture, sides=[one.players for one in both])


def terms_of(room: RoomState) -> Terms:
    """For a match that begins now. A side that has no players is entered as one of its bots."""
    teams, entrants = [], []
    for side, players in enumerate(room.charter.sides):
        seats = seats_on(room, side)
        teams.append(team := room.logic.team(seats[0]) or "")
        entered = [seat for seat in seats if not seat.bot] if players else seats[:1]
        entrants += [seat.score_row(team, 0) for seat in entered]
    return Terms(UNRATED, entrants, side_teams=teams)


def giving_way(room: RoomState, terms: Terms | None, player: int) -> Seat | None:
    """
    Whose seat a member who comes now takes, if their side is full: a bot's, or else that of
    someone who has stayed away. It raises `Refusal` if there is no place for them.
    """
    fixture, side = room.charter.fixture, room.charter.side_of_player(player)
    if fixture is None or side is None or room.decided:
        raise Refusal("reserved", "This match is for the teams that were paired. You can watch.")
    if len(seats := seats_on(room, side)) < fixture.sides[side].size:
        return None
    if bots := [seat for seat in seats if seat.bot]:
        return room.logic.spare_bot(bots)
    if absent := [seat for seat in seats if terms and seat.player in terms.absent]:
        return absent[0]
    raise Refusal("team_full", "Your team has all its players in this match. You can watch.")


def scores_of(room: RoomState, terms: Terms) -> list[int]:
    return [room.logic.score_of(team) for team in terms.side_teams]


def result_of(
    room: RoomState, terms: Terms, rows: list[ScoreRow], winner: str | None
) -> FixtureResult:
    """A side that gave up cannot win. In a game that keeps no score, a side has its best row's."""
    assert room.charter.fixture
    teams, scores = terms.side_teams, scores_of(room, terms)
    if type(room.logic).score_of is Logic.score_of:
        scores = [max((row.score for row in rows if row.team == one), default=0) for one in teams]
    gave_up = [team not in terms.staying_teams for team in teams]
    if any(gave_up):
        winner = min(terms.staying_teams, default=None)
    side = teams.index(winner) if winner in teams else None
    return FixtureResult(room.charter.fixture.id, side, scores, gave_up)
