"""Brings an open room into line with a deed that has changed."""

from dataclasses import replace

from gamed.rooms.access import FRIENDS_ONLY, shuts_out
from gamed.rooms.room import Room
from storage.built import Deed, Friend


def entrust(room: Room, deed: Deed, player: int, friend: Friend | None) -> None:
    """Makes a player a friend of the room, or no friend."""
    built_before = deed.lets_build(player)
    if friend:
        deed.friends[player] = friend
    else:
        deed.friends.pop(player, None)
    enforce(room, deed)
    if (member := room.audience.of(player)) and deed.lets_build(player) != built_before:
        with room.wall():
            room.audience.send_view(member)


def enforce(room: Room, deed: Deed) -> None:
    """Puts out those whom the deed does not admit, and shows it to the rest."""
    if room.charter.key and not deed.key:
        room.match.result = None  # What was played in private stays so.
    room.charter = replace(room.charter, key=deed.key)
    with room.wall():
        for member in room.audience:
            if shuts_out(deed, member.entrant.id):
                member.viewer.evicted(*FRIENDS_ONLY)
                room.leave(member)
        for seat in room.people:
            if shuts_out(deed, seat.player):
                room.release(seat)
        room.renamed()
