"""Who in a room hears a line of chat."""

from gamed.rooms.audience import Member
from gamed.rooms.state import RoomState
from protocols.messages import Said
from protocols.refusal import Refusal


def say(room: RoomState, member: Member, text: str, to_team: bool, line: int) -> list[int]:
    """Gives the players to whom it was sent."""
    seat, hearers = room.seats.get(member.seat), None
    stranger = room.charter.side_of_player(member.entrant.id) is None and not member.entrant.staff
    if room.charter.fixture and stranger:
        raise Refusal("spectating", "Only its two teams can chat in a tournament's match.")
    if to_team:
        if seat is None or (team := room.logic.team(seat)) is None:
            raise Refusal("no_team", "You are not on a team.")
        hearers = {other.id for other in room.seats.values() if room.logic.team(other) == team}
    said = Said(member.seat, member.entrant.name, text, to_team, line)
    players = room.audience.send_chat(said, member.entrant.id, hearers)
    if seat and not to_team:
        room.logic.said(seat, text)
    return players
