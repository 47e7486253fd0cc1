"""A room is data: all of it can be written out as JSON and read back."""

from dataclasses import asdict
from random import Random

from pydantic import TypeAdapter

from gamed.contest import Terms
from gamed.game import Json
from gamed.room import Room, Venue
from gamed.table import Charter, Seat

VERSION = 1

_TERMS: TypeAdapter[Terms | None] = TypeAdapter(Terms | None)


def dump(room: Room) -> Json:
    return {
        "version": VERSION,
        "game": room.game.name,
        "charter": asdict(room.charter),
        "seconds": room.clock.seconds(),
        "deadlines": dict(room.clock.deadlines),
        "random": room.random.getstate(),
        "seats": [asdict(seat) for seat in room.seats.values()],
        "last_seat": room.last_seat,
        "terms": _TERMS.dump_python(room.contest.terms, mode="json"),
        "state_version": room.game.state_version,
        "state": room.logic.dump(),
    }


def restore(venue: Venue, snapshot: Json) -> Room:
    """The room is paused, and its people's seats are held for them."""
    if snapshot["version"] != VERSION:
        raise ValueError(f"a room of format {snapshot['version']} cannot be read")
    room = Room(venue, Charter(**snapshot["charter"]), Random())
    algorithm, words, gaussian = snapshot["random"]
    room.random.setstate((algorithm, tuple(words), gaussian))
    room.clock.restore(snapshot["seconds"], snapshot["deadlines"])
    room.seats.update((seat["id"], Seat(**seat)) for seat in snapshot["seats"])
    room.last_seat = snapshot["last_seat"]
    room.logic = venue.game.restore(room.table, snapshot["state_version"], snapshot["state"])
    if terms := _TERMS.validate_python(snapshot["terms"]):
        room.contest.take_up(terms)
    for seat in room.people:
        if not seat.away:
            room.hold(seat)
    return room
