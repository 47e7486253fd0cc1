"""Puts someone out of a room, at its host's word or because its host has blocked them."""

from gamed.rooms.audience import Member
from gamed.rooms.room import Room
from gamed.text import folded
from protocols.refusal import Refusal


def put_out(room: Room, member: Member, folded_name: str) -> None:
    if member.entrant.id != room.hosting.host:
        raise Refusal("not_host", "Only the room's host can do that.")
    if room.match.rated:
        raise Refusal("reserved", "Nobody can be put out during a rated match.")
    guests = room.hosting.guests(member.entrant.id)
    player = next((one for one, name in guests.items() if folded(name) == folded_name), None)
    if player is None:
        raise Refusal("no_player", "Nobody of that name is here for you to put out.")
    room.hosting.bar(player, room.runtime.limits.put_out_seconds)
    _remove(room, player)


def follow_block(room: Room, blocker: int, player: int) -> None:
    hosting = room.hosting
    if blocker in hosting.keepers and player in hosting.guests(blocker) and not room.match.rated:
        _remove(room, player)


def _remove(room: Room, player: int) -> None:
    if member := room.audience.of(player):
        member.viewer.evicted("put_out", "The host has put you out of the room.")
        room.leave(member)
    else:
        room.release(room.seat_of(player))
