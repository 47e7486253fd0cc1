"""Brings a room into line with a player's new name."""

from dataclasses import replace

from gamed.rooms.room import Room


def rename(room: Room, player: int, name: str) -> None:
    if (member := room.audience.of(player)) and member.entrant.name != name:
        member.entrant = replace(member.entrant, name=name)
        room.hosting.show()
    if (seat := room.seat_of(player)) and seat.name != name:
        old, seat.name = seat.name, name
        if room.match.terms:
            room.cast.add(seat)
        room.logic.name_changed(seat)
        room.settle()
        room.match.seat_renamed(seat, old)
